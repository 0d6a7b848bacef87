// The search box and the search page. The index is not loaded until someone searches.

for (const form of document.querySelectorAll(".sf-search")) {
  const STEP = 10; // hits shown at a time
  const PAUSE = 80; // milliseconds without typing, before a search
  const PATIENCE = 300; // milliseconds for which the last hits stay while the next are fetched
  const EXCERPT = 180; // characters, roughly
  const isPage = form.classList.contains("sf-search-page");
  const root = new URL(form.dataset.root, location);
  const { q: input, kind, person } = form.elements;
  const [panel, hits, status, hint, retry, more] = [".sf-results", "ol", "[role=status]", ".sf-hint", ".sf-retry", ".sf-more"].map(
    (selector) => form.querySelector(selector),
  );
  let opening;
  let latest = 0;

  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  const writeAddress = () => {
    const filled = [...new FormData(form)].filter(([, value]) => value);
    if (isPage) history.replaceState(null, "", `?${new URLSearchParams(filled)}`);
  };

  /** Give a menu these choices. It keeps its own if that is among them. */
  const offer = (select, values, chosen = select.value) => {
    const sorted = [...values].sort((a, b) => a.localeCompare(b));
    select.replaceChildren(select.options[0], ...sorted.map((value) => new Option(value, value)));
    select.value = values.includes(chosen) ? chosen : "";
    select.hidden = values.length < 2 && !select.value;
  };

  const open = async () => {
    const index = await SfSearchIndex.open(new URL(form.dataset.index, location));
    offer(kind, index.kinds);
    offer(person, index.people);
    writeAddress();
    return index;
  };

  /** Some of a hit's texts, from just before the first term that its title lacks. */
  const excerptOf = ({ texts, textStart, length: textEnd, places }) => {
    const marked = new Set(places.flatMap((fits) => [...fits.keys()]));
    const firsts = places.map((fits) => [...fits.keys()].reduce((a, b) => Math.min(a, b)));
    const wanted = firsts.find((place) => place >= textStart && place < textEnd) ?? textStart;
    const pieces = [];
    let [place, length, isThere] = [textStart, 0, false];
    const cut = new RegExp(`(\\s+|${sfMatch.UNSPACED.source})`, "u");
    for (const text of texts) {
      if (pieces.length) pieces.push(" · ");
      for (const piece of text.split(cut).filter(Boolean)) {
        if (isThere && length > EXCERPT) return [...pieces, "…"];
        const count = /^[a-z]+$/i.test(piece) ? 1 : piece === " " ? 0 : sfMatch.words(piece).flat().length;
        const isMarked = Array.from({ length: count }).some((_, n) => marked.has(place + n));
        place += count;
        if (!isThere && place > wanted) {
          isThere = true;
          if (length > EXCERPT * 0.7) {
            pieces.splice(0, Math.max(0, pieces.length - 12), "…");
            length = EXCERPT * 0.2;
          }
        }
        pieces.push(isMarked ? element("mark", {}, piece) : piece);
        length += piece.length;
      }
      place++;
    }
    return pieces;
  };

  const rowOf = (hit) => {
    const people = person.hidden || hit.people[0] === hit.title ? [] : hit.people;
    const row = element(
      "li",
      {},
      element("a", { href: new URL(`./${hit.link}`, root) }, hit.title),
      element("p", {}, element("span", { className: "sf-badge" }, hit.kind), people.join(", ")),
      element("p", {}, ...excerptOf(hit)),
    );
    row.normalize();
    return row;
  };

  const say = (message, rows = []) => {
    status.textContent = message;
    hits.replaceChildren(...rows);
    hint.replaceChildren();
    more.hidden = retry.hidden = true;
  };

  /** Name the words that the site lacks, and offer a spelling of the query that finds something. */
  const explain = async (index, terms, absent, isCurrent) => {
    const line = (label, words) => {
      const [before, after = ""] = label.split("{words}");
      hint.append(element("span", {}, before, words, after));
    };
    line(form.dataset.absent, absent.map(({ typed }) => typed).join(", "));
    const words = await Promise.all(terms.map((term) => (absent.includes(term) ? index.nearest(term) : term.typed)));
    if (words.includes("")) return;
    const query = words.join(" ");
    const found = await index.search(sfMatch.terms(query), { kind: kind.value, person: person.value });
    if (!found.hits.length || !isCurrent()) return;
    const onclick = () => {
      input.value = query;
      input.focus();
      changed();
    };
    line(form.dataset.nearest, element("button", { type: "button", onclick }, query));
  };

  const search = async (count = STEP, pause = 0) => {
    const ticket = ++latest;
    const isCurrent = () => ticket === latest;
    hits.removeAttribute("aria-busy");
    panel.hidden = !(input.value.trim() || (isPage && (kind.value || person.value)));
    if (panel.hidden) return say("");
    if (location.protocol === "file:") return say(form.dataset.offline);
    if (!hits.children.length) say(form.dataset.loading);
    const slow = count === STEP && setTimeout(() => isCurrent() && say(form.dataset.loading), PATIENCE);
    hits.setAttribute("aria-busy", true);
    const used = (opening ??= open());
    try {
      const paused = new Promise((resume) => setTimeout(resume, pause));
      const terms = sfMatch.terms(input.value);
      const index = await used;
      // One letter starts much of the index, and is most often just the first of a word.
      index.preload(terms.filter(({ typed }) => typed.length > 1));
      await paused;
      if (!isCurrent()) return;
      const found = await index.search(terms, { kind: kind.value, person: person.value });
      const all = terms.length || !input.value.trim() ? found.hits : [];
      const read = await Promise.all(all.slice(0, count).map((hit) => index.read(hit)));
      if (!isCurrent()) return;
      clearTimeout(slow);
      say(all.length ? form.dataset.count.replace("{count}", all.length) : form.dataset.none, read.map(rowOf));
      more.hidden = all.length <= count;
      // "Nothing found" is true even if the spellings cannot be had.
      if (found.absent.length) await explain(index, terms, found.absent, isCurrent).catch(() => (opening = null));
    } catch {
      // The next try starts afresh, since the site may have been published again.
      if (opening === used) opening = null;
      if (!isCurrent()) return;
      say(form.dataset.failed);
      retry.hidden = false;
    } finally {
      clearTimeout(slow);
      if (isCurrent()) hits.removeAttribute("aria-busy");
    }
  };

  const changed = () => {
    writeAddress();
    search(STEP, PAUSE);
  };

  const readAddress = () => {
    const asked = new URLSearchParams(isPage ? location.search : "");
    if (isPage) input.value = asked.get("q") ?? "";
    // Until the index gives the choices, a menu has the one that the address asks for.
    for (const select of [kind, person]) offer(select, [asked.get(select.name)].filter(Boolean), asked.get(select.name));
    opening = null;
    if (isPage) search();
  };

  form.addEventListener("input", changed);
  retry.addEventListener("click", () => {
    input.focus();
    search();
  });
  more.addEventListener("click", async () => {
    const count = hits.children.length;
    await search(count + STEP);
    hits.children[count]?.querySelector("a").focus();
  });
  readAddress();

  form.addEventListener("keydown", (event) => {
    const stops = [input, ...panel.querySelectorAll("li a, .sf-hint button")];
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
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      search();
    });
    addEventListener("popstate", readAddress);
    input.focus();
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
