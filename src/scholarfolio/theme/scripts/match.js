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
  const SPELT_OUT = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa" };
  // A DOI, bare or in any address, and what publishers put after it.
  const DOI = /(?<![\w.])10\.\d{4,}\/[^\s?#&"]+|(?<=nature\.com\/articles\/)[^\s?#]+/i;
  const AFTER_DOI =
    /(?:\/(?:abstract|full|fulltext|html|meta|e?pdf|references|summary)?|\.(?:abstract|full|full-text|html|long|pdf)|(?<=\/.+\/.+)\/\d{6,}|(?<=^10\.(?:1101|64898)\/.*\d)v\d+|[.,;)\]>])$/i;
  const ARXIV = /(?<=^|[\s/:(]|arxiv\.?)(?:\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?\/\d{7})(?=(?:v\d+)?(?:\.pdf)?[.,;/)]*(?:$|[?#[]))/i;
  const ADDRESS = /^(?:https?:\/\/|www\.|[\w.-]+\.[a-z]{2,}(?:\/|$))/i;
  // The parts of a web address that may differ between two links to one page.
  const AROUND_ADDRESS = /^(?:https?:\/\/)?(?:www\.)?|[?&]utm_.*|#.*|(?:\/index\.html|\.pdf)(?=#|$)/gi;
  // The article in l'écluse, the endings of Lin's and Lin等, and the letter of a citation's 2024a.
  const ATTACHED = /^(?:[cdjlmnst]|qu|un|(?:a|da|de|ne|su)ll)['’](?=\p{L}{2})|['’]s$|(?<=[a-z])等人?$|(?<=(?:19|20)\d\d)[a-h](?=\W*$)/giu;
  // Words that only join a name, a kind and a topic, as in "papers by Lin et al. on tides", or lead to a number.
  const JOINER = /(?<=^|\s)(?:et\.?\s*al\b\S*|u\.\s?a\.|等人?|about|and|by|et|from|of|on|the|und|von|with|(?:vol|no|pp)\.(?=\s+\d))(?=\s|$)/giu;
  const HONORIFIC =
    /^(?:(?:assoc|asst|dame|do[ck]tor|dott|dra?|frau|habil|herr|ing|miss|mme|mrs?|m[sx]|pr|prof|professor(?:in)?|sir)[.-]*)+$/i;
  // What a reference may have on each side of a title. Two spaces are left where a part was cut out.
  const AROUND_TITLE = /[.,;?!"“”„‘«»()[\]。，《》「」]|['’](?!\p{L})|(?<=\s)['\s]/u;
  // English plurals that end otherwise than in a plain "s", each with its singular's ending. Only the
  // stems named take some of them, since "ammonia" is not of "ammonium" nor "mini" of "minus".
  const PLURALS = [
    [/ies$/, "y"],
    [/(?<=..[eoy]s|^ax|^cris|^oas)es$/, "is"],
    [/(?<=...)ices$/, "ix"],
    [/(?<=...)ices$/, "ex"],
    [/(?<=[ae]l|ol|lea|oa|oo|ar|thie)ves$/, "f"],
    [/(?<=^li|kni|wi)ves$/, "fe"],
    [/(?<=...)ae$/, "a"],
    [/(?<=..ma)ta$/, ""],
    [/(?<=criteri|phenomen|automat|^tax|hedr|chondri|gangli)a$/, "on"],
    [/(?<=dat|medi|ctr|bacteri|[nxt]im|strat|quant|cul|end|rrat|libri|posi|nni|ment|continu|theli|cili|gell|^ov|^ser|sept|^atri)a$/, "um"],
    [/(?<=nucle|..[ou]l|cill|fung|^[fl]oc|radi|alumn|cact|syllab|camp|cocc|bronch|thalam|^gyr|sulc|^tor|termin|papyr|thesaur)i$/, "us"],
  ];
  const IRREGULAR = {
    ...{ mice: "mouse", lice: "louse", geese: "goose", feet: "foot", teeth: "tooth", men: "man", women: "woman" },
    ...{ children: "child", corpora: "corpus", genera: "genus", apices: "apex" },
  };
  // The languages that write Gezeitenlabor as one word, and those that pile up endings.
  const COMPOUNDS = ["da", "de", "fi", "hu", "nl", "no", "sv"];
  const LONG_ENDINGS = ["fi", "hu", "tr"];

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
      .replace(SIGN, (sign) => (sign === "#" ? "sharp" : "-plusplus"))
      .replace(THOUSANDS, "")
      .toLowerCase()
      .replace(/[^\0-~]+/g, plainBeyondAscii) // which is too slow for all of a long list
      .replace(/[!-/:-@[-`{-~]+/g, "-")
      .replace(/([a-z]{2})(?=\d)/g, "$1-") // COVID19 is COVID-19
      .replace(/(\d)-+(?=\d)/g, "$1 "); // pages 20–24 are not the year 2024

  /** Each word as its pieces: "multi-modal" has two. */
  const words = (text) =>
    plain(text)
      .split(/\s+/)
      .map((word) => word.split("-").filter(Boolean))
      .filter((pieces) => pieces.length);

  /** Write Müller as mueller, and Århus as aarhus. */
  const spelledOut = (text) =>
    text
      .normalize()
      .toLowerCase()
      .replace(/[äöüøå]/g, (letter) => SPELT_OUT[letter]);

  /** Make one word of a web address. Its slash keeps any typed word from finding it. */
  const addressWord = (address) => `/${words(address.replace(AROUND_ADDRESS, "")).flat().join("")}`;

  const joined = (text) => words(text).map((pieces) => pieces.join(""));

  /** The DOI or arXiv id in a text with no space. A DOI comes with and without each doubtful ending. */
  const identifiersIn = (typed) => {
    const text = typed.replace(/%[0-7][\da-f]/gi, decodeURIComponent);
    const dois = [...(text.match(DOI) ?? [])];
    if (!dois.length || /arxiv/i.test(text)) return [...(text.match(ARXIV) ?? [])];
    while (AFTER_DOI.test(dois.at(-1))) dois.push(dois.at(-1).replace(AFTER_DOI, ""));
    return dois.filter((doi) => !/^10\.\d+\/?$/.test(doi));
  };

  const termOf = (typed) => {
    const identifiers = identifiersIn(typed);
    const spellings = identifiers.length ? identifiers : [typed, spelledOut(typed), typed.replace(ATTACHED, "")];
    const rows = spellings.flatMap((text) => [joined(text), words(text).flat()]).filter((row) => row.length);
    const readings = [...new Map(rows.map((row) => [row.join(" "), row])).values()];
    const address = ADDRESS.test(typed) ? addressWord(typed) : "";
    const isInitial = /^-*\p{L}-*$/u.test(plain(typed));
    const isHonorific = HONORIFIC.test(typed);
    return { typed, readings, address, isIdentifier: identifiers.length > 0, isInitial, isHonorific, goesOn: isInitial };
  };

  /** The term, also read as one word with each neighbour: both halves of "data set" find "dataset". */
  const withCompounds = (term, n, all) => {
    const pairs = [all[n - 1], term].map((first, at) => [first, all[n + at]].map((each) => each?.readings[0].join(" ") ?? ""));
    const compounds = pairs.filter((pair) => pair.every((word) => /^\p{L}{2,}$/u.test(word))).map((pair) => [pair.join("")]);
    return { ...term, readings: [...term.readings, ...compounds] };
  };

  /** The term that the one at `n` is an honorific of, if any. A text that has it in a name holds both. */
  const honoured = (all, n) => all[n].isHonorific && all.slice(n).find((term) => !term.isHonorific);

  /**
   * What was typed between spaces. A text holds a term if it has the words of one of its `readings` in
   * a row, or links to its `address`. If the term `goesOn`, as an initial does, its last word may be
   * the start of a longer one. A DOI or arXiv id stands for all that was pasted along with it.
   */
  const terms = (query) => {
    const termsOf = (text) =>
      text
        .split(/\s+/)
        .map(termOf)
        .filter(({ readings }) => readings.length)
        .map(withCompounds);
    const all = termsOf(query);
    const choices = [all.filter((term) => term.isIdentifier), termsOf(query.replace(JOINER, " "))];
    return choices.find((some) => some.length) ?? all;
  };

  /**
   * If the query may be a pasted reference, a test of whether it cites a paper: it has the whole `title`
   * between stops or quotes, and one of the words of the authors' `names`. The rest varies with the style.
   */
  const citing = (query) => {
    if (!/[.。]/.test(query) || !/\d{4}|[.。]\W*$/.test(query)) return null;
    const lettersOf = (text) => words(text).flat().join("");
    const parts = query.split(AROUND_TITLE).map(lettersOf).filter(Boolean);
    const [letters, typed] = [parts.join(""), new Set(words(query).flat())];
    let end = 0;
    const bounds = [0, ...parts.map((part) => (end += part.length))];
    return (paper) => {
      const title = lettersOf(paper.title);
      const isThere = title && bounds.some((start) => letters.startsWith(title, start) && bounds.includes(start + title.length));
      return isThere && paper.names.some((name) => typed.has(name) && !/^(?:[a-z]|and|et|al|\d.*)$/.test(name));
    };
  };

  /** The term as one that is not yet typed to its end. A longer DOI would be another paper's. */
  const unfinished = (term) => ({ ...term, goesOn: !term.isIdentifier });

  /** What an English word may be the plural or a tense of, and the word itself, in American spelling. */
  const basesOf = (word) => {
    const bases = [word, ...PLURALS.filter(([plural]) => plural.test(word)).map((rule) => word.replace(...rule))];
    if (Object.hasOwn(IRREGULAR, word)) bases.push(IRREGULAR[word]);
    const [, root, ending] = word.match(/^(.*[aeiouy].*)((?<!e)ed|ing)$/) ?? [];
    if (/[^s]s$/.test(word) && !/^(?:news|lens|does)$/.test(word)) {
      bases.push(...[/s$/, /(?<=ss|x|z|ch|sh|..o|.[ai]as|..us)es$/].map((plural) => word.replace(plural, "")));
    } else if (ending) {
      bases.push(`${root}e`, root.match(/^(.*([^aeiousfz]))\2$/)?.[1] ?? "");
      // "Caring" is not of "car", which would double its last letter.
      if (!/^[^aeiou]*[aeiou][^aeiouwxy]$/.test(root)) bases.push(root, root.replace(/i$/, "y"));
    }
    return bases
      .filter((base) => base === word || /^(?:.{3}|[^aeiou]{2})/.test(base))
      .map((base) =>
        base
          .replace(/(?<=.{3}[iy])s(?=(?:e|er|ation)$)/, "z")
          .replace(/(?<=.{3})our(?=(?:al|hood|ite)?$)/, "or")
          .replace(/(?<=.{3})tre$/, "ter"),
      );
  };

  const knownBases = new Map();
  const keptBasesOf = (word) => knownBases.get(word) ?? knownBases.set(word, basesOf(word)).get(word);

  const sharedLength = (one, other) => [...one, ""].findIndex((letter, n) => letter !== other[n]);

  /**
   * A word's other forms: the letters that they all `start` with, and a test of whether it `has` one.
   * English forms count on every site, as papers are mostly in English. In the `stemmer`'s language,
   * a form has the same stem and differs in at most three letters at its end, or is a compound of the word.
   */
  const formsOf = (word, stemmer) => {
    const [bases, stem] = [basesOf(word), stemmer?.stemWord(word)];
    const longestEnding = LONG_ENDINGS.includes(stemmer?.language) ? Infinity : 3;
    const isNear = (other) => Math.max(word.length, other.length) - sharedLength(word, other) <= longestEnding;
    const isInflected = (other) => word.length > 2 && isNear(other) && stemmer.stemWord(other) === stem;
    const isCompound = (other) =>
      COMPOUNDS.includes(stemmer.language) && word.length > 4 && other.length > word.length + 3 && other.startsWith(word);
    const has = (other) =>
      keptBasesOf(other).some((base) => bases.includes(base)) || (Boolean(stemmer) && (isInflected(other) || isCompound(other)));
    const irregular = Object.entries(IRREGULAR).find((pair) => pair.includes(word));
    const shared = irregular ? sharedLength(...irregular) : Math.max(word.length < 6 ? 2 : 3, word.length - 7);
    return { start: word.slice(0, shared), has };
  };

  /** Load the stemmer that stands beside a search index. English has none. */
  const loadStemmer = (index) =>
    new Promise((resolve, onerror) => {
      const [src, onload] = [new URL("stemmer.js", index), () => resolve(sfStemmer)];
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
    });

  /**
   * The items that hold the query. Each has its `plain` text, its `title`, the words of its `names`, which
   * have no other forms, and the `addresses` that it links to. A word that no item holds counts as unfinished,
   * and so does the last word if no item holds the whole query. The last resort is the items that it cites.
   */
  const holders = (query, items, stemmer) => {
    const [start, end] = ["(?<![^\\s-])", "(?![^\\s-])"]; // of a word or of one of its pieces
    const testOf = ({ readings, address, goesOn }) => {
      const rows = readings.map((row) => row.map((word) => [...word].join("-*")).join("[\\s-]+"));
      const same = new RegExp(`${start}(?:${rows.join("|")})${goesOn ? "" : end}`);
      const others = readings.map((row) => {
        const forms = formsOf(row.at(-1), stemmer);
        const before = row.slice(0, -1).map((word) => `${word}[\\s-]+`);
        const pattern = new RegExp(`${start}${before.join("")}(?=(${[...forms.start].join("-?")}\\S*))`, "g");
        const known = new Map();
        const has = (word) => known.get(word) ?? known.set(word, forms.has(word)).get(word);
        // The word may be the first piece of what is found, or all of its pieces.
        return (item) =>
          [...item.text.matchAll(pattern)].some(
            ([, found]) => (has(found.split("-")[0]) || has(found.replaceAll("-", ""))) && !item.names.includes(found.split("-")[0]),
          );
      });
      return (item) => same.test(item.text) || others.some((test) => test(item)) || (address && item.addresses.includes(address));
    };
    const among = (some, term) => some.filter(testOf(term));
    const found = terms(query).reduce((some, term, n, all) => {
      if (honoured(all, n)) {
        const [holds, isName] = [testOf(term), testOf(unfinished(honoured(all, n)))];
        return some.filter((item) => holds(item) || isName({ text: item.names.join(" "), names: item.names, addresses: [] }));
      }
      const whole = among(some, term);
      const isWhole = whole.length || (n < all.length - 1 && items.some(testOf(term)));
      return isWhole ? whole : among(some, unfinished(term));
    }, items);
    const cites = !found.length && citing(query);
    return cites ? items.filter(cites) : found;
  };

  return { plain, words, spelledOut, addressWord, terms, honoured, citing, unfinished, formsOf, loadStemmer, holders, UNSPACED };
})();
