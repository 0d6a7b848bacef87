// Adds the panel, and reloads the page when it is stale. The server sets `markup`, and sets `shown`
// to the version of the page that it sent.

// In a shadow root, so that the site's styles and the panel's do not meet.
const host = document.createElement("div");
host.id = "sf-preview";
const root = host.attachShadow({ mode: "open" });
root.innerHTML = markup;
const showProblems = listProblems(root.getElementById("problems"));
const documents = offerDocuments(root);

// The page grows by the bar's height, so that its foot can be scrolled into view.
const bar = root.getElementById("bar");
new ResizeObserver(() => (host.style.height = `${bar.offsetHeight}px`)).observe(bar);

const poll = async () => {
  try {
    const state = await (await fetch(`/.preview${location.pathname}`)).json();
    // Search fills its menus as it loads the index; until then, any index will do.
    if (!document.querySelector(".sf-results option + option")) shown.search = state.search;
    const isStale = state.page !== shown.page || state.search !== shown.search;
    if (!host.isConnected) document.body.append(host);
    showProblems(state);
    documents.update(state);
    if (state.builds !== shown.builds && isStale && !documents.isBusy()) {
      addEventListener("pagehide", documents.keepForReload); // the form can be used until then
      return location.reload();
    }
  } catch {
    // The server has stopped; carry on if it comes back.
  }
  setTimeout(poll, 200);
};
poll();
