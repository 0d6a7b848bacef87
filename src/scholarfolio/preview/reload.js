// Added to each page by the preview server, which sets `shown` to the version that it sent.

// In a shadow root, so that the site's styles and the panel's do not meet.
const host = document.createElement("div");
host.id = "sf-problems";
host.attachShadow({ mode: "open" }).innerHTML = `<style>
  details { position: fixed; inset: auto 0 0 auto; z-index: 99; border-radius: .4rem 0 0;
    background: #334155; color: #fff; font: .85rem/1.6 monospace; direction: ltr }
  details[open] { left: 0; border-radius: 0 }
  details:has([role=alert]) { background: #7f1d1d }
  summary { padding: .4rem 1.25rem; cursor: pointer; font-weight: bold }
  section { max-height: 25vh; overflow: auto; padding: 0 1.25rem }
  pre { margin: 0 0 .5rem; font: inherit; white-space: pre-wrap; overflow-wrap: anywhere }
  pre:empty { display: none }
  @media print { details { display: none } }
</style><details lang="en"><summary></summary><section><pre></pre><pre></pre></section></details>`;
const [panel, summary, problemList, noteList] =
  host.shadowRoot.querySelectorAll("details, summary, pre");

// The page grows by the panel's height, so that its foot can be scrolled into view.
new ResizeObserver(() => (host.style.height = `${panel.offsetHeight}px`)).observe(panel);

// The choice outlasts reloads. Until there is one, problems open the panel and notes do not.
const choice = () => `sf-preview-${problemList.textContent ? "problems" : "notes"}`;
summary.addEventListener("click", () => sessionStorage.setItem(choice(), !panel.open));

const counted = ({ length }, noun) => length && `${length} ${noun}${length > 1 ? "s" : ""}`;

let showing = "";
const show = ({ problems, notes }) => {
  const findings = JSON.stringify([problems, notes]);
  if (findings === showing) return;
  showing = findings;
  const counts = [counted(problems, "problem"), counted(notes, "note")].filter(Boolean);
  summary.textContent = counts.join(", ");
  problemList.role = problems.length ? "alert" : null;
  problemList.textContent = problems.join("\n");
  noteList.textContent = notes.map((note) => `Note: ${note}`).join("\n");
  panel.open = JSON.parse(sessionStorage.getItem(choice())) ?? problems.length > 0;
  if (!counts.length) host.remove();
  else if (!host.isConnected) document.body.append(host);
};

const poll = async () => {
  try {
    const state = await (await fetch(`/.preview${location.pathname}`)).json();
    // Search fills its menus as it loads the index; until then, any index will do.
    if (!document.querySelector(".sf-results option + option")) shown.search = state.search;
    const isStale = state.page !== shown.page || state.search !== shown.search;
    if (state.builds !== shown.builds && isStale) return location.reload();
    show(state);
  } catch {
    // The server has stopped; carry on if it comes back.
  }
  setTimeout(poll, 200);
};
poll();
