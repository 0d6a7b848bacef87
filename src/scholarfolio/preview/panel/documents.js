// Sets up the button and the form that download documents.
const offerDocuments = (root) => {
  const [toggle, form, fields, more, download, cancel, outcome] =
    ["toggle", "documents", "fields", "more", "download", "cancel", "outcome"].map((id) => root.getElementById(id));
  const choices = keepChoices(form);
  const STOPPED = { summary: "The preview does not answer.", messages: ["Start it again, and then try once more."], isRefused: true };
  let state, said, running, savedAt = 0;

  const ask = async (what, values, signal) => {
    const headers = { "X-Preview-Secret": state.secret };
    const reply = await fetch(`/.documents/${what}`, { method: "POST", headers, body: JSON.stringify(values), signal });
    return reply.json();
  };

  const say = ({ summary = "", messages = [], isRefused = false }) => {
    said = { summary, messages, isRefused };
    outcome.classList.toggle("refused", isRefused);
    outcome.firstChild.textContent = summary;
    outcome.lastChild.replaceChildren(...messages.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
    outcome.scrollIntoView({ block: "nearest" });
  };

  const show = (isOpen) => {
    form.hidden = !isOpen;
    toggle.setAttribute("aria-expanded", isOpen);
  };

  const loadOffers = async () => {
    try {
      choices.offer(await ask("offers", { page: state.name }));
      fields.hidden = false;
      if (said?.summary === STOPPED.summary) say({});
    } catch {
      say(STOPPED);
    }
  };

  const save = (name, data) => {
    const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    savedAt = Date.now();
  };

  const askBeforeLeaving = (event) => event.preventDefault();
  const setRunning = (controller) => {
    running = controller;
    if (root.activeElement === cancel) download.focus();
    cancel.hidden = !running;
    download.setAttribute("aria-disabled", Boolean(running)); // `disabled` would drop the focus
    (running ? addEventListener : removeEventListener)("beforeunload", askBeforeLeaving);
  };

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (running) return;
    setRunning(new AbortController());
    say({ summary: "Making the file…" });
    try {
      const { name, data, summary, messages } = await ask("export", choices.values(), running.signal);
      show(true); // the notes say what the file lacks, so they must be seen
      say({ summary: name ? summary : "No file was made.", messages, isRefused: !name });
      if (name) save(name, data);
    } catch {
      show(true);
      say(running.signal.aborted ? { summary: "Cancelled." } : STOPPED);
    }
    setRunning(null);
  });
  cancel.addEventListener("click", () => running.abort());
  toggle.addEventListener("click", () => {
    show(form.hidden);
    if (!form.hidden) loadOffers();
  });
  root.addEventListener("keydown", (event) => {
    // Outside the shadow root, a field looks like any element, and "/" would go to the site's search.
    if (form.contains(event.target)) event.stopPropagation();
    if (event.key !== "Escape" || form.hidden) return;
    show(false);
    toggle.focus();
  });

  // What the form showed is stored only for the moment of a reload, since notes may be private.
  const before = JSON.parse(sessionStorage.getItem("sf-preview-form"));
  sessionStorage.removeItem("sf-preview-form");
  const reopen = async () => {
    await loadOffers();
    show(before.isOpen);
    more.open = before.hasMore;
    if (before.said) say(before.said);
    (form.elements[before.focus] ?? root.getElementById(before.focus))?.focus();
  };
  let reopening = null;

  return {
    update(latest) {
      const isFirst = !state;
      state = latest;
      // In a frame, another site could hide the form under a button of its own.
      toggle.hidden = !state.secret || window !== top;
      if (isFirst && before && !toggle.hidden) reopening = reopen().finally(() => (reopening = null));
    },
    // Whether a reload would lose something. A browser needs a moment to take a file over.
    isBusy: () => Boolean(running || reopening) || Date.now() - savedAt < 1000,
    keepForReload() {
      if (form.hidden && !said) return;
      const focus = root.activeElement?.name || root.activeElement?.id || "";
      sessionStorage.setItem("sf-preview-form", JSON.stringify({ isOpen: !form.hidden, hasMore: more.open, said, focus }));
    },
  };
};
