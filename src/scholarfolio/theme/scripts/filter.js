// The instant filter on long publication lists. Its state lives in the address.

async function sfFetchPage(address) {
  const reply = await fetch(address);
  if (!reply.ok) throw new Error(`${address}: ${reply.status}`);
  // A template runs and loads nothing, and is quicker to fill than DOMParser's document.
  const template = Object.assign(document.createElement("template"), { innerHTML: await reply.text() });
  return { page: template.content, base: reply.url };
}

for (const filter of document.querySelectorAll(".sf-filter")) {
  const STEP = 200; // rows shown at a time from a split list
  const list = filter.parentElement;
  const { suffix, total } = filter.dataset;
  const controls = [...filter.querySelectorAll("input, select")];
  const bars = [...filter.querySelectorAll(".sf-chart button")];
  const year = controls.find((control) => control.name === "year");
  const [status, empty, retry, reset, download] = ["[role=status]", ".sf-empty", ".sf-retry", ".sf-reset", ".sf-download"].map(
    (selector) => filter.querySelector(selector),
  );
  const pagers = [...list.querySelectorAll(".sf-pager")];
  const isActive = () => controls.some((control) => control.value.trim());
  /** Whether a menu's option stands for this value. One tag may have several spellings. */
  const standsFor = (option, value) =>
    (option.dataset.spellings ?? option.value).toLowerCase().split("\n").includes(value.toLowerCase());
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // The papers

  /** A list's sections, or if it has no headings, its one run of rows. */
  const blocksOf = (within) => [...within.querySelectorAll(":scope > :is(section, .sf-papers)")];
  const hashOf = (block) => `#${encodeURIComponent(block.id)}`;
  const titleOf = (block) => (block.matches("section") ? block.firstElementChild.firstChild : null);
  /** The heading as it first was, whatever number it shows now. */
  const headingOf = (block) => (block.dataset.heading ??= titleOf(block)?.textContent ?? "");

  /** A row's words, in the form that `sfMatch.holders` takes. Few queries need its title, names or addresses. */
  const wordsOf = (row) => {
    const read = (selector, ...attributes) => {
      const words = attributes.map((name) => row.getAttribute(name));
      row.querySelectorAll(selector).forEach((part) => words.push(part.textContent));
      const text = words.join(" ");
      return sfMatch.plain([text, ...(text.match(/[äöüøå]/i) ? text.split(" ").map(sfMatch.spelledOut) : [])].join(" "));
    };
    let names;
    return {
      text: read(".sf-badge, .sf-paper-main > :not(.sf-actions, .sf-number), .sf-abstract", "data-words", "data-tag", "data-year"),
      get title() {
        return row.querySelector(".sf-paper-title")?.textContent ?? "";
      },
      get names() {
        return (names ??= read(".sf-authors").split(/[\s-]+/));
      },
      get addresses() {
        return [...row.querySelectorAll('a[href^="http"]')].map((link) => sfMatch.addressWord(link.getAttribute("href")));
      },
    };
  };

  /** `base` is the address of the page that the rows are from. */
  const papersOf = (blocks, base) =>
    blocks.flatMap((block) => {
      const heading = headingOf(block);
      return [...block.querySelectorAll(".sf-paper")].map((row) => Object.assign(wordsOf(row), { row, base, heading }));
    });

  const blocks = blocksOf(list);
  let own, whole, loading;
  // The other forms of a word are those that search finds. English needs no stemmer.
  const searchIndex = !/^en\b/.test(document.documentElement.lang) && document.querySelector(".sf-search")?.dataset.index;
  let stemmer = searchIndex ? undefined : null;
  const ownPapers = () => (own ??= papersOf(blocks, document.baseURI));

  /** The papers of another part. This page's own are not fetched. */
  const loadPart = async (link) => {
    if (link.hasAttribute("aria-current")) return null;
    const { page, base } = await sfFetchPage(link.href);
    const same = [...page.querySelectorAll(".sf-filter")].find((other) => other.dataset.list === filter.dataset.list);
    return papersOf(blocksOf(same.parentElement), base);
  };

  /** Every paper of the list, in order. After a failure, the next call asks again. */
  const loadWhole = async () => {
    if (!pagers.length) return ownPapers();
    try {
      loading ??= Promise.all([...pagers[0].querySelectorAll("a")].map(loadPart));
      return (whole ??= (await loading).flatMap((papers) => papers ?? ownPapers()));
    } catch (error) {
      loading = null;
      throw error;
    }
  };

  const matching = (papers) => {
    const [words, ...menus] = controls;
    const chosen = menus.filter(({ value }) => value).map((menu) => [menu.name, menu.selectedOptions[0]]);
    const has = (row, [name, option]) => row.dataset[name]?.split("\n").some((each) => standsFor(option, each));
    return sfMatch.holders(words.value, papers, stemmer).filter(({ row }) => chosen.every((choice) => has(row, choice)));
  };

  // What is shown

  const contents = [...document.querySelectorAll(".toc-tree a")];
  const entryOf = (block) => contents.find((link) => link.hash === hashOf(block))?.parentElement;
  const entries = blocks.map(entryOf);
  let standIns = []; // the blocks, entries and button that stand for a split list's own

  const hide = (node, hidden) => {
    if (node && node.hidden !== hidden) node.hidden = hidden;
  };

  /** In a list whose headings say how many papers they have, make them say that of these papers. */
  const recount = (block, entry, found) => {
    const heading = headingOf(block);
    if (!heading || !("counted" in filter.dataset)) return;
    const count = found.filter((paper) => paper.heading === heading).length;
    const text = isActive() ? heading.replace(/\d+(?=\)$)/, count) : heading;
    for (const node of [titleOf(block), entry?.firstElementChild]) if (node) node.textContent = text;
  };

  /** Show this page's own rows, as far as they are among these papers. */
  const showOwn = (found) => {
    if (standIns.length) standIns[0].before(...blocks);
    for (const node of standIns.splice(0)) node.remove();
    const shown = new Set(found);
    const headings = new Set(found.map(({ heading }) => heading));
    for (const paper of ownPapers()) hide(paper.row, !shown.has(paper));
    for (const [n, block] of blocks.entries()) {
      for (const node of [block, entries[n]]) hide(node, !headings.has(headingOf(block)));
      recount(block, entries[n], found);
    }
  };

  const copyOf = ({ row, base }) => {
    const copy = document.importNode(row, true);
    copy.hidden = false;
    for (const name of ["href", "src"]) {
      for (const each of copy.querySelectorAll(`[${name}]`)) {
        const address = each.getAttribute(name);
        if (!/^\w+:/.test(address)) each.setAttribute(name, new URL(address, base));
      }
    }
    return copy;
  };

  /** A block like this page's own, for papers of any part. */
  const blockFor = (heading, papers) => {
    const rows = (blocks[0].querySelector(".sf-papers") ?? blocks[0]).cloneNode();
    rows.hidden = false;
    rows.append(...papers.map((paper) => (paper.copy ??= copyOf(paper))));
    if (!heading) return rows;
    const id = blocks.find((block) => headingOf(block) === heading)?.id || `sf-list${suffix}-${heading.replace(/\s/g, "-")}`;
    const section = element("section", { id });
    section.append(element(blocks[0].firstElementChild.tagName, { textContent: heading }), rows);
    return section;
  };

  /** Show papers from every part of a split list, in place of this page's own. */
  const showAcross = (found, count) => {
    const groups = new Map();
    for (const paper of found.slice(0, count)) {
      if (!groups.has(paper.heading)) groups.set(paper.heading, []);
      groups.get(paper.heading).push(paper);
    }
    const more = element("button", { className: "sf-button sf-more", type: "button", textContent: filter.dataset.more });
    more.hidden = found.length <= count;
    more.onclick = () => {
      showAcross(found, count + STEP);
      found[count].copy.querySelector("a, summary")?.focus();
    };
    const made = [...groups].map((group) => blockFor(...group));
    (standIns[0] ?? blocks[0]).before(...made, more);
    for (const node of [...blocks, ...standIns]) node.remove();
    standIns = [...made, more];
    for (const entry of entries) hide(entry, true);
    for (const block of made) {
      const entry = element("li");
      entry.append(element("a", { href: hashOf(block), textContent: headingOf(block) }));
      recount(block, entry, found);
      if (!entries[0]) continue;
      entries[0].before(entry);
      standIns.push(entry);
    }
  };

  /** `countOf` gives a bar's number. Without it, there is nothing to count or to download. */
  const report = (message, countOf) => {
    status.textContent = message;
    for (const bar of bars) {
      const count = countOf?.(bar) ?? 0;
      bar.firstElementChild.textContent = count || "";
      bar.style.setProperty("--sf-shown", count);
      bar.setAttribute("aria-pressed", bar.value === year?.value);
    }
    retry.hidden = message !== filter.dataset.failed;
    retry.onclick = () => apply();
    reset.hidden = !isActive();
    download.hidden = !countOf;
    empty.hidden = true;
  };

  const counted = (shown) => filter.dataset.count.replace("{shown}", shown).replace("{total}", total);

  let latest = 0;
  /** `count` is how many of a split list's matches to show. */
  const apply = async (count = STEP) => {
    const ticket = ++latest;
    for (const pager of pagers) pager.hidden = isActive() && Boolean(whole);
    if (!isActive()) {
      if (own) showOwn(own);
      return report(counted(total), (bar) => Number(bar.style.getPropertyValue("--sf-all")));
    }
    if (stemmer === undefined) {
      stemmer = await sfMatch.loadStemmer(new URL(searchIndex, document.baseURI)).catch(() => null);
      if (ticket !== latest) return;
    }
    if (pagers.length && !whole) {
      const arriving = loadWhole().catch(() => false);
      showOwn(matching(ownPapers()));
      report(filter.dataset.loading);
      const isLoaded = await arriving;
      if (ticket !== latest) return;
      return isLoaded ? apply(count) : report(filter.dataset.failed);
    }
    const found = matching(whole ?? ownPapers());
    if (pagers.length) showAcross(found, count);
    else showOwn(found);
    const years = found.map(({ row }) => row.dataset.year);
    report(counted(found.length), found.length ? (bar) => years.filter((each) => each === bar.value).length : null);
    empty.hidden = found.length > 0;
  };

  // The address

  const writeAddress = () => {
    const address = new URL(location);
    for (const { name, value } of controls) {
      if (value) address.searchParams.set(name + suffix, value);
      else address.searchParams.delete(name + suffix);
    }
    if (address.href !== location.href) sfPlace.setAddress(address);
  };

  /** Returns whether any control has changed. A choice that the list lacks leaves the address. */
  const readAddress = () => {
    const asked = new URLSearchParams(location.search);
    const state = () => JSON.stringify(controls.map(({ value }) => value));
    const before = state();
    const wanted = (control) => asked.get(control.name + suffix) ?? "";
    for (const control of controls) {
      const chosen = [...(control.options ?? [])].find((option) => standsFor(option, wanted(control)));
      control.value = control.options ? (chosen?.value ?? "") : wanted(control);
    }
    if (controls.some((control) => control.value !== wanted(control))) writeAddress();
    return state() !== before;
  };

  const changed = async () => {
    const isTargetShown = () => blocksOf(list).some((block) => !block.hidden && hashOf(block) === location.hash);
    const wasShown = isTargetShown();
    writeAddress();
    await apply();
    // The address names no section that the filter has taken away.
    if (wasShown && !isTargetShown()) sfPlace.setAddress(location.pathname + location.search);
    place.forget();
  };

  // The reader's place. The browser would look for it before the list is filtered.

  const place = sfPlace.follow(`list${suffix}`, list, () => (isActive() ? [...list.querySelectorAll(".sf-paper:not([hidden])")] : []));

  /** Filter as the address asks. Then go to the reader's place, or else the address's anchor, or else the list. */
  const arrive = async () => {
    const count = place.count();
    await apply(Math.max(STEP, count));
    if (count && place.restore()) return;
    const target = location.hash ? sfPlace.target() : isActive() && !scrollY && filter;
    if (target) sfPlace.reveal(target, "start");
  };

  // The download

  /** A row with very many authors leaves its BibTeX to the paper's page. */
  const bibtexOf = async ({ row, base }) => {
    const link = () => new URL(row.querySelector('a[href$="#bibtex"]').getAttribute("href"), base);
    const holder = row.querySelector(".sf-bibtex") ? row : (await sfFetchPage(link())).page;
    return `${holder.querySelector(".sf-bibtex pre").textContent}\n`;
  };

  const save = async () => {
    try {
      const texts = await Promise.all(matching(await loadWhole()).map(bibtexOf));
      const href = URL.createObjectURL(new Blob([texts.join("\n")], { type: "application/x-bibtex" }));
      element("a", { href, download: "publications.bib" }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      if (!retry.hidden) apply();
    } catch {
      status.textContent = filter.dataset.failed;
      retry.hidden = false;
      retry.onclick = save;
    }
  };

  filter.addEventListener("input", changed);
  // The other parts load while the reader starts to type. A failure is left for `apply` to meet.
  controls[0].addEventListener("focus", () => loadWhole().catch(() => {}));
  download.addEventListener("click", save);
  reset.addEventListener("click", () => {
    for (const control of controls) control.value = "";
    controls[0].focus();
    changed();
  });
  for (const bar of bars) {
    bar.addEventListener("click", () => {
      year.value = year.value === bar.value ? "" : bar.value;
      changed();
    });
  }
  addEventListener("popstate", () => (readAddress() ? arrive() : place.restore()));
  if (readAddress()) arrive();
}

// An anchor that is a BibTeX key leads to its paper's row, as in the lists of other site generators.
{
  const rowIn = (page, key) =>
    [...page.querySelectorAll(".sf-paper")].find((row) => row.querySelector(".sf-bibtex pre")?.textContent.match(/\{(.*),/)?.[1] === key);

  const showPaper = async () => {
    const key = sfPlace.anchor();
    if (!key || sfPlace.target()) return;
    const row = rowIn(document, key);
    if (row) return sfPlace.reveal(row, "start");
    for (const part of document.querySelector(".sf-pager")?.querySelectorAll("a:not([aria-current])") ?? []) {
      const { page } = await sfFetchPage(part.href);
      if (rowIn(page, key)) return location.replace(part.href + location.hash);
    }
  };
  const tryToShow = () => showPaper().catch(() => {}); // without the other parts, the list stays at its top
  addEventListener("hashchange", tryToShow);
  if (performance.getEntriesByType("navigation")[0]?.type === "navigate") tryToShow();
}
