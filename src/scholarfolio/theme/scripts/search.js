// The search box and the search page. The index is not loaded until someone searches.

for (const form of document.querySelectorAll(".sf-search")) {
  const STEP = 10; // hits shown at a time
  const PAUSE = 80; // milliseconds without typing, before a search
  const PATIENCE = 300; // milliseconds for which the last hits stay while the next are fetched
  const EXCERPT = 180; // characters, roughly
  const MOST_MARKS = 20; // different words in the address of a hit
  const isPage = form.classList.contains("sf-search-page");
  const root = new URL(form.dataset.root, document.baseURI);
  const { q: input, kind, person } = form.elements;
  const [panel, hits, status, hint, retry, more] = [".sf-results", "ol", "[role=status]", ".sf-hint", ".sf-retry", ".sf-more"].map(
    (selector) => form.querySelector(selector),
  );
  let opening;
  let latest = 0;
  let isTyping = false; // until Enter, the last word may be unfinished

  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  const writeAddress = () => {
    const filled = [...new FormData(form)].filter(([, value]) => value);
    if (isPage) sfPlace.setAddress(`${location.pathname}?${new URLSearchParams(filled)}`);
  };

  /** Give a menu these choices. It keeps its own if that is among them. */
  const offer = (select, values, chosen = select.value) => {
    const sorted = [...values].sort((a, b) => a.localeCompare(b));
    select.replaceChildren(select.options[0], ...sorted.map((value) => new Option(value, value)));
    select.value = values.includes(chosen) ? chosen : "";
    select.hidden = values.length < 2 && !select.value;
  };

  const open = async () => {
    const index = await SfSearchIndex.open(new URL(form.dataset.index, document.baseURI));
    offer(kind, index.kinds);
    offer(person, index.people);
    writeAddress();
    return index;
  };

  /** A hit's texts, cut at spaces. Each piece has the place at which it ends, and whether it was found. */
  function* piecesOf({ texts, textStart, places }) {
    const cut = new RegExp(`(\\s+|${sfMatch.UNSPACED.source})`, "u");
    let end = textStart;
    for (const [n, text] of texts.entries()) {
      if (n) yield { piece: " · ", end: end++ };
      for (const piece of text.split(cut).filter(Boolean)) {
        const count = /^[a-z]+$/i.test(piece) ? 1 : piece === " " ? 0 : sfMatch.words(piece).flat().length;
        const isFound = Array.from({ length: count }).some((_, at) => places.some((fits) => fits.has(end + at)));
        yield { piece, end: (end += count), isFound };
      }
    }
  }

  /** The first place in a hit's texts of a term that its title lacks. */
  const firstInText = ({ places, textStart, length }) =>
    places.map((fits) => [...fits.keys()].reduce((a, b) => Math.min(a, b))).find((place) => place >= textStart && place < length);

  /** Some of a hit's texts, from just before the first term that its title lacks. */
  const excerptOf = (hit) => {
    const wanted = firstInText(hit) ?? hit.textStart;
    const pieces = [];
    let [length, isThere] = [0, false];
    for (const { piece, end, isFound } of piecesOf(hit)) {
      if (isThere && length > EXCERPT) return [...pieces, "…"];
      if (!isThere && end > wanted) {
        isThere = true;
        if (length > EXCERPT * 0.7) {
          pieces.splice(0, Math.max(0, pieces.length - 12), "…");
          length = EXCERPT * 0.2;
        }
      }
      pieces.push(isFound ? element("mark", {}, piece) : piece);
      length += piece.length;
    }
    return pieces;
  };

  /** A hit's address. If its title lacks a term, the address names the words for marks.js to show. */
  const addressOf = (hit) => {
    const address = new URL(`./${hit.link}`, root);
    if (firstInText(hit) === undefined || address.hash.startsWith("#:~:")) return address;
    const found = Array.from(piecesOf(hit), ({ piece, isFound }) => (isFound ? piece : " ")).join("");
    const words = found.split(/\s+/).map((word) => word.replace(/^\p{P}+|(?!#)\p{P}+$/gu, ""));
    address.searchParams.set("mark", [...new Set(words)].filter(Boolean).slice(0, MOST_MARKS).join(" "));
    return address;
  };

  const rowOf = (hit) => {
    const people = person.hidden || hit.people[0] === hit.title ? [] : hit.people;
    const badges = [hit.kind, hit.index.language].filter(Boolean).map((text) => element("span", { className: "sf-badge" }, text));
    const row = element(
      "li",
      {},
      element("a", { href: addressOf(hit) }, hit.title),
      element("p", {}, ...badges, people.join(", ")),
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

  /**
   * Search the reader's language, and the site's others if that has no hit. A word that is still being
   * typed stands for the words that it starts, but only if it finds nothing as it is. The last resort is
   * to read the query as a pasted reference.
   */
  const find = async (index, query, terms) => {
    const isUnfinished = isTyping && terms.length > 0 && query.endsWith(terms.at(-1).typed);
    const tries = isUnfinished ? [terms, [...terms.slice(0, -1), sfMatch.unfinished(terms.at(-1))]] : [terms];
    let absent = terms;
    for (const indexes of [() => [index], () => index.others()]) {
      for (const asked of tries) {
        const found = await Promise.all((await indexes()).map((each) => each.search(asked)));
        absent = absent.filter(({ typed }) => found.every((each) => each.absent.some((term) => term.typed === typed)));
        const all = found.flatMap((each) => each.hits);
        if (all.length) return { all, absent, standIns: found.flatMap((each) => each.standIns) };
      }
    }
    const cited = await index.cited(query);
    return { all: cited, absent: cited.length ? [] : absent, standIns: cited.slice(0, 1).map(({ title }) => title) };
  };

  const isChosen = (hit) => (!kind.value || hit.kind === kind.value) && (!person.value || hit.people.includes(person.value));

  const addHint = (label, words) => {
    const [before, after = ""] = label.split("{words}");
    hint.append(element("span", {}, before, words, after));
  };

  /** A button in a hint, which makes a change and searches again. */
  const buttonFor = (text, change) => {
    const onclick = () => {
      change();
      input.focus();
      changed();
    };
    return element("button", { type: "button", onclick }, text);
  };

  /** Say which words were found in place of those typed. Their accents come later, if they can be had. */
  const nameStandIns = (index, keys) => {
    const words = new Text(keys.join(", "));
    addHint(form.dataset.instead, words);
    index.spell(keys).then((spelt) => (words.data = spelt.join(", ")), () => (opening = null));
  };

  /** Name the words that the site lacks, and offer a spelling of the query that finds something. */
  const explain = async (index, terms, absent, isCurrent) => {
    addHint(form.dataset.absent, absent.map(({ typed }) => typed).join(", "));
    const words = await Promise.all(terms.map((term) => (absent.includes(term) ? index.nearest(term) : term.typed)));
    if (words.includes("")) return;
    const query = words.join(" ");
    const found = await index.search(sfMatch.terms(query));
    if (found.hits.length && isCurrent()) addHint(form.dataset.nearest, buttonFor(query, () => (input.value = query)));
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
      const found = await find(index, input.value, terms);
      const all = terms.length || !input.value.trim() ? found.all.filter(isChosen) : [];
      const read = await Promise.all(all.slice(0, count).map((hit) => hit.index.read(hit)));
      if (!isCurrent()) return;
      clearTimeout(slow);
      say(all.length ? form.dataset.count.replace("{count}", all.length) : form.dataset.none, read.map(rowOf));
      more.hidden = all.length <= count;
      if (all.length && found.standIns.length) nameStandIns(all[0].index, found.standIns);
      if (terms.length && all.length < found.all.length) {
        const showAll = buttonFor(form.dataset.all, () => (kind.value = person.value = ""));
        addHint(`${form.dataset.excluded.replace("{count}", found.all.length - all.length)} `, showAll);
      }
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
    if (isPage) sfPlace.keep("search", { isTyping });
    writeAddress();
    search(STEP, PAUSE);
  };

  /** Note what Back must show again. The search page's address holds its query too. */
  const remember = () => {
    const state = { ...Object.fromEntries(new FormData(form)), isTyping, count: hits.children.length };
    sfPlace.keep("search", input.value || isPage ? { ...state, isOpen: !panel.hidden, scrolled: panel.scrollTop } : undefined);
  };

  const restore = async () => {
    const kept = sfPlace.recall("search") ?? {};
    const asked = isPage ? Object.fromEntries(new URLSearchParams(location.search)) : kept;
    input.value = asked.q ?? (isPage ? "" : input.value);
    isTyping = kept.isTyping ?? !isPage;
    // Until the index gives the choices, a menu has the one that is asked for.
    for (const select of [kind, person]) offer(select, [asked[select.name]].filter(Boolean), asked[select.name]);
    opening = null;
    if (!isPage && !kept.isOpen) return;
    await search(Math.max(STEP, kept.count ?? 0));
    if (isPage) place.restore();
    else panel.scrollTop = kept.scrolled;
  };

  const place = isPage && sfPlace.follow("hits", hits, () => [...hits.children]);
  form.addEventListener("input", ({ target }) => {
    isTyping ||= target === input;
    changed();
  });
  document.addEventListener("click", remember, { capture: true });
  retry.addEventListener("click", () => {
    input.focus();
    search();
  });
  more.addEventListener("click", async () => {
    const count = hits.children.length;
    await search(count + STEP);
    hits.children[count]?.querySelector("a").focus();
    remember();
  });
  restore();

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
      isTyping = false;
      search();
      remember();
    });
    addEventListener("popstate", restore);
    input.focus({ preventScroll: true });
  } else {
    form.addEventListener("submit", remember);
    // The browser may bring the page back as it was left, with the hits closed by the click on one.
    const reopen = () => sfPlace.recall("search")?.isOpen && restore();
    addEventListener("pageshow", ({ persisted }) => persisted && reopen());
    addEventListener("popstate", reopen);
    input.addEventListener("focus", () => {
      panel.hidden = !input.value.trim();
      if (!panel.hidden && !status.textContent) search();
    });
    hits.addEventListener("click", (event) => (panel.hidden = Boolean(event.target.closest("a"))));
    for (const name of ["pointerdown", "focusin"]) {
      document.addEventListener(name, (event) => (panel.hidden ||= !form.contains(event.target)));
    }
  }

  document.addEventListener("keydown", (event) => {
    // On Read the Docs, "/" opens its own search.
    const slashIsFree = !document.querySelector('meta[name^="readthedocs-"], script[src*="readthedocs-addons"]');
    const isInField = event.target.closest?.("input, select, textarea, [contenteditable]");
    const withKey = event.ctrlKey || event.metaKey;
    if (withKey ? event.key === "k" : event.key === "/" && slashIsFree && !isInField) {
      event.preventDefault();
      input.focus();
      input.select();
    }
  });
}
