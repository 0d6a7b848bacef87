// The instant filter on long publication lists. Its state lives in the address.

for (const filter of document.querySelectorAll(".sf-filter")) {
  const STEP = 200; // rows shown at a time from a list's further parts
  const list = filter.parentElement;
  const controls = [...filter.querySelectorAll("input, select")];
  const bars = [...filter.querySelectorAll(".sf-chart button")];
  const year = controls.find((control) => control.name === "year");
  const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

  const describe = (row) => {
    const parts = row.querySelectorAll(".sf-badge, .sf-paper-main > p, .sf-abstract");
    const words = [...parts].map((part) => part.textContent);
    return { row, text: fold([...words, row.dataset.names, row.dataset.tag].join(" ")) };
  };
  let here, further;

  const loadFurther = async () => {
    const parts = (filter.dataset.parts ?? "").split(" ").filter(Boolean);
    const loaded = parts.map(async (part) => {
      const reply = await fetch(part);
      if (!reply.ok) throw new Error(`${part}: ${reply.status}`);
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      return [...page.querySelectorAll(".sf-paper")].map((row) => ({ ...describe(row), base: reply.url }));
    });
    return (await Promise.all(loaded)).flat();
  };

  const test = () => {
    const { q, ...facets } = Object.fromEntries(controls.map(({ name, value }) => [name, value]));
    const words = fold(q).split(/\s+/).filter(Boolean);
    const chosen = Object.entries(facets).filter(([, value]) => value);
    return ({ row, text }) =>
      words.every((word) => text.includes(word)) &&
      chosen.every(([name, value]) => row.dataset[name]?.split("\n").includes(value));
  };

  const extra = list.querySelector(".sf-papers").cloneNode();
  const more = Object.assign(document.createElement("button"), { className: "sf-more", type: "button" });
  more.textContent = filter.dataset.more;

  const showFurther = (found, count) => {
    const rows = found.slice(0, count).map(({ row, base }) => {
      const copy = row.cloneNode(true);
      for (const name of ["href", "src"]) {
        for (const each of copy.querySelectorAll(`[${name}]`)) {
          each.setAttribute(name, new URL(each.getAttribute(name), base));
        }
      }
      return copy;
    });
    extra.replaceChildren(...rows);
    more.hidden = found.length <= count;
    more.onclick = () => showFurther(found, count + STEP);
  };

  const report = (shown) => {
    const status = filter.querySelector("[role=status]");
    status.textContent = filter.dataset.count.replace("{shown}", shown).replace("{total}", filter.dataset.total);
  };

  const apply = async () => {
    here ??= [...list.querySelectorAll(".sf-paper")].map(describe);
    const matches = test();
    for (const paper of here) {
      const hidden = !matches(paper);
      if (paper.row.hidden !== hidden) paper.row.hidden = hidden;
    }
    for (const section of list.querySelectorAll("section")) {
      section.hidden = !section.querySelector(".sf-paper:not([hidden])");
    }
    for (const bar of bars) bar.setAttribute("aria-pressed", bar.value === year.value);
    const isActive = () => controls.some((control) => control.value.trim());
    const shown = () => here.filter((paper) => !paper.row.hidden).length;
    report(isActive() ? shown() : filter.dataset.total);

    const pager = list.querySelector(".sf-pager");
    if (!pager) return;
    // If the other parts cannot be had, their links stay.
    const others = await (further ??= loadFurther().catch(() => null));
    if (!others) return;
    const found = isActive() ? others.filter(test()) : [];
    pager.before(extra, more);
    pager.hidden = isActive();
    showFurther(found, STEP);
    if (isActive()) report(shown() + found.length);
  };

  const changed = () => {
    const address = new URL(location);
    for (const { name, value } of controls) {
      if (value) address.searchParams.set(name + filter.dataset.suffix, value);
      else address.searchParams.delete(name + filter.dataset.suffix);
    }
    history.replaceState(null, "", address);
    apply();
  };

  filter.addEventListener("input", changed);
  for (const bar of bars) {
    bar.addEventListener("click", () => {
      year.value = year.value === bar.value ? "" : bar.value;
      changed();
    });
  }

  const asked = new URLSearchParams(location.search);
  for (const control of controls) {
    control.value = asked.get(control.name + filter.dataset.suffix) ?? "";
    if (control.selectedIndex < 0) control.value = "";
  }
  if (controls.some((control) => control.value)) apply();
}
