// The search box and the search page, on Pagefind. Nothing is loaded until someone searches.

for (const form of document.querySelectorAll(".sf-search")) {
  const STEP = 10;
  const isPage = form.classList.contains("sf-search-page");
  const root = new URL(form.dataset.root, location);
  const { q: input, kind, person } = form.elements;
  const [panel, hits, status, more] = [".sf-results", "ol", "[role=status]", ".sf-more"].map((selector) =>
    form.querySelector(selector),
  );
  const asked = new URLSearchParams(isPage ? location.search : "");
  let engine;
  let latest = 0;

  const load = async () => {
    const pagefind = await import(new URL("pagefind/pagefind.js", root));
    await pagefind.options({ excerptLength: 32 });
    const filters = await pagefind.filters();
    for (const select of [kind, person]) {
      const values = Object.keys(filters[select.name] ?? {}).sort((a, b) => a.localeCompare(b));
      select.append(...values.map((value) => new Option(value, value, false, value === asked.get(select.name))));
      select.hidden = values.length < 2;
    }
    return pagefind;
  };

  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  // Pagefind escapes only some of an excerpt, so take just its text and marks.
  const excerptOf = (hit) => {
    const pieces = hit.excerpt.split(/<\/?mark>/).map((piece) => piece.replaceAll("&lt;", "<").replaceAll("&gt;", ">"));
    // It may open with the title, which is shown above it.
    const whole = pieces.join("");
    const { title } = hit.meta;
    let skip = whole.startsWith(title) ? title.length + whole.slice(title.length).match(/^\.?\s*/)[0].length : 0;
    return pieces.map((piece, index) => {
      const text = piece.slice(skip);
      skip = Math.max(0, skip - piece.length);
      return index % 2 && text ? element("mark", {}, text) : text;
    });
  };

  const show = async (results, count, ticket) => {
    const found = await Promise.all(results.slice(0, count).map((result) => result.data()));
    if (ticket !== latest) return;
    const rows = found.map((hit) => {
      const people = person.hidden || hit.filters.person?.[0] === hit.meta.title ? [] : (hit.filters.person ?? []);
      return element(
        "li",
        {},
        element("a", { href: new URL(`.${hit.raw_url}`, root) }, hit.meta.title),
        element("p", {}, element("span", { className: "sf-badge" }, hit.filters.kind[0]), people.join(", ")),
        element("p", {}, ...excerptOf(hit)),
      );
    });
    hits.replaceChildren(...rows);
    status.textContent = results.length ? form.dataset.count.replace("{count}", results.length) : form.dataset.none;
    more.hidden = results.length <= count;
    more.onclick = async () => {
      await show(results, count + STEP, ticket);
      hits.children[count]?.querySelector("a").focus();
    };
  };

  const search = async () => {
    const ticket = ++latest;
    panel.hidden = !input.value.trim();
    if (panel.hidden) return;
    try {
      if (location.protocol === "file:") throw new Error("no server");
      const pagefind = await (engine ??= load());
      const chosen = [kind, person].filter((select) => select.value);
      const filters = Object.fromEntries(chosen.map(({ name, value }) => [name, value]));
      const reply = await pagefind.debouncedSearch(input.value, { filters }, 80);
      if (reply) await show(reply.results, STEP, ticket);
    } catch {
      kind.hidden = person.hidden = true;
      status.textContent = location.protocol === "file:" ? form.dataset.offline : form.dataset.failed;
    }
  };

  form.addEventListener("input", () => {
    if (isPage) {
      const filled = [...new FormData(form)].filter(([, value]) => value);
      history.replaceState(null, "", `?${new URLSearchParams(filled)}`);
    }
    search();
  });

  form.addEventListener("keydown", (event) => {
    const stops = [input, ...hits.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && stops.includes(event.target) && !event.isComposing) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key === "Escape" && !isPage) {
      input.focus();
      panel.hidden = true;
    }
  });

  if (isPage) {
    form.addEventListener("submit", (event) => event.preventDefault());
    input.value = asked.get("q") ?? "";
    input.focus();
    search();
  } else {
    input.addEventListener("focus", () => (panel.hidden = !input.value.trim()));
    hits.addEventListener("click", (event) => (panel.hidden = Boolean(event.target.closest("a"))));
    for (const name of ["pointerdown", "focusin"]) {
      document.addEventListener(name, (event) => (panel.hidden ||= !form.contains(event.target)));
    }
  }

  document.addEventListener("keydown", (event) => {
    // On Read the Docs, "/" opens its own search.
    const slashIsFree = !document.querySelector('meta[name^="readthedocs-"], script[src*="readthedocs-addons"]');
    const isTyping = event.target.closest?.("input, select, textarea, [contenteditable]");
    const withKey = event.ctrlKey || event.metaKey;
    if (withKey ? event.key === "k" : event.key === "/" && slashIsFree && !isTyping) {
      event.preventDefault();
      input.focus();
      input.select();
    }
  });
}
