// The reader's place: what Back must restore is kept in the history's entry, under a key for each script.

const sfPlace = (() => {
  const PAUSE = 100; // milliseconds without a move, before the place is noted

  const recall = (key) => history.state?.[key];

  const keep = (key, value) => {
    // Browsers limit how often the entry may be written.
    if (JSON.stringify(value) !== JSON.stringify(recall(key))) history.replaceState({ ...history.state, [key]: value }, "");
  };

  const setAddress = (address) => history.replaceState(history.state, "", address);

  const anchor = () => new URLSearchParams(`a=${location.hash.slice(1).replace(/[&+]/g, encodeURIComponent)}`).get("a");
  const target = () => document.getElementById(anchor());

  let turn = 0; // a later scroll of ours, or any move of the reader's, ends the one before
  for (const event of ["wheel", "keydown", "pointerdown"]) addEventListener(event, () => turn++, { capture: true, passive: true });

  /** Scroll again in each frame until the page rests. A long list's rows get their true height only once in view. */
  const settle = async (scroll) => {
    const own = ++turn;
    for (let [frame, still] = [0, 0]; own === turn && frame < 60 && still < 6; frame++) {
      const before = scrollY;
      scroll();
      still = Math.abs(scrollY - before) < 1 ? still + 1 : 0;
      await new Promise(requestAnimationFrame);
    }
  };

  /** Bring an element into view, unless it starts in the upper part of the window. */
  const reveal = (element, block) => {
    const { top } = element.getBoundingClientRect();
    if (top < 0 || top > innerHeight * 0.6) settle(() => element.scrollIntoView({ block, behavior: "instant" }));
  };

  /**
   * Keep the reader's place among the rows that a script shows in a list. While there is one, the browser's
   * own return is off: it aims at the page before the rows came, and its smooth scroll outlasts ours.
   */
  const follow = (name, list, rowsOf) => {
    const kept = () => recall("places")?.[name];
    const set = (place) => {
      const places = { ...recall("places"), [name]: place };
      if (place || kept()) keep("places", places);
      history.scrollRestoration = Object.values(places).some(Boolean) ? "manual" : "auto";
    };
    let isAway = Boolean(kept()); // until the rows are back, the window is not at the reader's place
    const note = () => {
      if (isAway) return;
      const rows = rowsOf();
      const row = rows.find((each) => each.getBoundingClientRect().bottom > 0) ?? rows.at(-1);
      set(row && { index: rows.indexOf(row), top: row.getBoundingClientRect().top, count: rows.length });
    };
    // Rows also move with no scroll, as they get their true height. A link may be followed at any moment.
    let timer;
    const noteAtRest = () => {
      clearTimeout(timer);
      timer = setTimeout(note, PAUSE);
    };
    addEventListener("scroll", noteAtRest);
    new ResizeObserver(noteAtRest).observe(list);
    addEventListener("click", note, { capture: true });
    return {
      /** How many rows were shown. */
      count: () => kept()?.count ?? 0,
      /** Drop the place, as when other rows are shown. */
      forget() {
        isAway = false;
        set();
      },
      /** Return to the place, and tell whether there is one. */
      restore() {
        const place = kept();
        const row = place && rowsOf()[place.index];
        isAway = false;
        if (row) settle(() => scrollBy({ top: row.getBoundingClientRect().top - place.top, behavior: "instant" }));
        return Boolean(row);
      },
    };
  };

  return { recall, keep, setAddress, anchor, target, reveal, follow };
})();
