// A page that is opened from a search hit marks the words found, and shows the passage that has most of them.
{
  const address = new URL(location);
  const words = address.searchParams.get("mark")?.split(" ").filter(Boolean) ?? [];

  /** A pattern for any of the words, but not inside a longer word of a script that has spaces. */
  const patternOf = () => {
    const isSpaced = (letter) => letter.search(sfMatch.UNSPACED) < 0;
    const letter = `(?!${sfMatch.UNSPACED.source})[\\p{L}\\p{N}]`;
    const sources = words
      .sort((a, b) => b.length - a.length)
      .map((word) => {
        const letters = [...word];
        const [before, after] = [isSpaced(letters[0]) ? `(?<!${letter})` : "", isSpaced(letters.at(-1)) ? `(?!${letter})` : ""];
        return before + word.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&") + after;
      });
    return new RegExp(sources.join("|"), "giu");
  };

  const markIn = (scope) => {
    // Papers and entries have hits of their own, and a copied reference must not get a mark.
    const skipped = "script, style, svg, math, select, textarea, [hidden], .sf-publications, :has(> .sf-copy)";
    const isOwn = ({ parentElement: parent }) => !parent.closest(skipped) && (parent.closest(".sf-entry") ?? scope).contains(scope);
    const [walker, texts, pattern] = [document.createTreeWalker(scope, NodeFilter.SHOW_TEXT), [], patternOf()];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      const found = [...text.data.matchAll(pattern)];
      if (!found.length || !isOwn(text)) continue;
      for (const { index, 0: word } of found.reverse()) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        range.surroundContents(Object.assign(document.createElement("mark"), { className: "sf-found" }));
      }
    }
    return [...scope.querySelectorAll(".sf-found")];
  };

  /** The first mark of the passage that has the most different words. */
  const bestOf = (marks) => {
    const passages = new Map();
    for (const mark of marks) {
      const passage = mark.closest("p, li, tr, dt, pre, div, section") ?? mark;
      if (!passages.has(passage)) passages.set(passage, { mark, found: new Set() });
      passages.get(passage).found.add(mark.textContent.toLowerCase());
    }
    return [...passages.values()].sort((a, b) => b.found.size - a.found.size)[0]?.mark;
  };

  /** Open the dropdowns and tabs that hold a mark. */
  const uncover = (mark) => {
    for (let holder = mark; holder; holder = holder.parentElement) {
      if (holder.matches("details")) holder.open = true;
      if (holder.matches(".sd-tab-content")) holder.previousElementSibling.control.checked = true;
    }
  };

  if (words.length) {
    address.searchParams.delete("mark");
    sfPlace.setAddress(address);
    const best = bestOf(markIn(sfPlace.target() ?? document.querySelector("main, [role=main]") ?? document.body));
    if (best) {
      uncover(best);
      sfPlace.reveal(best, "center");
    }
  }
}
