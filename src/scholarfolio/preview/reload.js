// Added to each page by the preview server, which sets `shown` to the version that it sent.

const panel = document.createElement("pre");
panel.id = "sf-problems";
panel.setAttribute("role", "alert");
panel.style.cssText = `position:fixed;inset:auto 0 0;z-index:99;max-height:35vh;margin:0;overflow:auto;
  padding:.75rem 1.25rem;background:#7f1d1d;color:#fff;font:.85rem/1.6 monospace;white-space:pre-wrap`;

const poll = async () => {
  try {
    const state = await (await fetch(`/.preview${location.pathname}`)).json();
    // Search fills its menus as it loads the index; until then, any index will do.
    if (!document.querySelector(".sf-results option + option")) shown.search = state.search;
    const isStale = state.page !== shown.page || state.search !== shown.search;
    if (state.builds !== shown.builds && isStale) return location.reload();
    const text = state.problems.join("\n");
    if (panel.textContent !== text) panel.textContent = text;
    if (!text) panel.remove();
    else if (!panel.isConnected) document.body.append(panel);
  } catch {
    // The server has stopped; carry on if it comes back.
  }
  setTimeout(poll, 200);
};
poll();
