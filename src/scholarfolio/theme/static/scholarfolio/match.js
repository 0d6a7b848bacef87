// What it means for a text to hold what a reader typed. Search and the list filter both use this.
// outputs/search/words.py splits the indexed texts in the same way, and a test compares the two.

const sfMatch = (() => {
  const LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", æ: "ae", œ: "oe", þ: "th", ß: "ss", ς: "σ" };
  const LETTER = /[øłđðħıæœþßςʹʻʼʾʿ]/g;
  // Accents, but for the one that makes й; Hebrew's and Arabic's vowel marks; the soft hyphen.
  const ACCENT = /[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f\u0670\u00ad](?<!и\u0306)/g;
  // The ranges are the scripts of India and South-East Asia, whose vowels are marks.
  const PUNCTUATION = /[^\p{L}\p{N}\s\u0900-\u0963\u0966-\u0eff\u1000-\u1049\u1780-\u17d3]+/gu;
  // Scripts in which a word can start anywhere, so that each character counts as one.
  const UNSPACED =
    /[\u0e00-\u0eff\u1000-\u1049\u1780-\u17d3\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\u{20000}-\u{3ffff}]/gu;
  // A Greek letter that stands for itself, as in α-synuclein, is read as its name.
  const LONE_GREEK = /(?<![α-ω])[α-ω](?![α-ω])/g;
  const GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho " +
    "sigma sigma tau upsilon phi chi psi omega"
  ).split(" ");
  // The signs in C++ and C#, which are part of the name.
  const SIGN = /\+\+(?<=[A-Za-z]\+\+)|#(?<=(?<![A-Za-z0-9])[A-Za-z]#)(?![A-Za-z0-9])/g;
  // The comma in 10,000.
  const THOUSANDS = /,(?<=\d,)(?<!\d{4},)(?=\d{3}(?!\d))/g;
  // A DOI or an arXiv id, and what is pasted along with it.
  const DOI = /^10\.\d{4,}\/\S/;
  const AROUND_DOI = /(?:\S*doi\.org\/|\bdoi:?\s*)(10\.[^\s?#]*)\S*/gi;
  const AROUND_ARXIV =
    /(?:\S*arxiv(?:\.org\/\w+\/|[.:]?\s*))?(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?\/\d{7})(?:v\d+)?(?:\.pdf)?(?:[?#]\S*)?(?!\S)/gi;

  const plainBeyondAscii = (text) =>
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(ACCENT, "")
      .replace(LETTER, (letter) => LETTERS[letter] ?? "-")
      .replace(LONE_GREEK, (letter) => `-${GREEK_NAMES[letter.charCodeAt() - 0x3b1]}-`)
      .normalize("NFC")
      .replace(PUNCTUATION, "-")
      .replace(UNSPACED, " $& ");

  /** The text in bare lower-case letters, with hyphens for its punctuation. */
  const plain = (text) =>
    text
      .replace(SIGN, (sign) => (sign === "#" ? "sharp" : "plusplus"))
      .replace(THOUSANDS, "")
      .toLowerCase()
      .replace(/[^\0-~]+/g, plainBeyondAscii) // which is too slow for all of a long list
      .replace(/[!-/:-@[-`{-~]+/g, "-")
      .replace(/(\d)-+(?=\d)/g, "$1 "); // pages 20–24 are not the year 2024

  /** Each word as its pieces: "multi-modal" has two. */
  const words = (text) =>
    plain(text)
      .split(/\s+/)
      .map((word) => word.split("-").filter(Boolean))
      .filter((pieces) => pieces.length);

  /**
   * What was typed between spaces. A text holds a term if it has its `words` in a row, of which the
   * last may go on; or else, for "fine-tuning" to find "fine tuning", its whole `pieces` in a row.
   *
   * A term that `isShort` does not go on, wherever it is found as a word of its own: "AI" is then
   * not "aim", nor "Wen Li" Wenjie Liu. A plural or a number may still follow it.
   * A term that `isDoi` never goes on, since a longer DOI is another paper's.
   */
  const terms = (query) =>
    query
      .replace(AROUND_DOI, (_, doi) => doi.replace(/%[0-7][\da-f]/gi, decodeURIComponent))
      .replace(AROUND_ARXIV, "$1")
      .split(/\s+/)
      .map((typed) => ({ typed, found: words(typed) }))
      .filter(({ found }) => found.length)
      .map(({ typed, found }, index, all) => {
        const joined = found.map((pieces) => pieces.join(""));
        const pieces = found.flat();
        const short = index < all.length - 1 ? /^\p{L}{2,3}$/u : /^\p{L}{2}$/u;
        const isShort = joined.length === 1 && short.test(joined[0]);
        return { typed, words: joined, pieces: pieces.length > joined.length ? pieces : null, isShort, isDoi: DOI.test(typed) };
      });

  /** Whether a word is this short term, and not just one that starts with it. */
  const isWhole = (word, short) => /^(?:s?$|\d)/.test(word.slice(short.length));

  /** A test of whether a `plain` text holds the query. `texts` are all that will be tested. */
  const holding = (query, texts) => {
    const end = "(?![^\\s-])"; // of a word or of one of its pieces
    const patterns = terms(query).map((term) => {
      const pattern = (source) => new RegExp(`(?<![^\\s-])(?:${source})`);
      const joined = term.words.map((word) => [...word].join("-*")).join("[\\s-]+");
      const split = term.pieces ? `|${term.pieces.join("[\\s-]+")}${end}` : "";
      const isAlone = (alone) => texts.some((text) => alone.test(text));
      return term.isShort && isAlone(pattern(joined + end))
        ? pattern(`${joined}(?:s?${end}|\\d)${split}`)
        : pattern(joined + (term.isDoi ? end : "") + split);
    });
    return (text) => patterns.every((pattern) => pattern.test(text));
  };

  return { plain, words, terms, isWhole, holding, UNSPACED };
})();
