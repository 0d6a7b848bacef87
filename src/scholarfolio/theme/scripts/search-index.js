// Finding and ranking records in the index that outputs/search/index.py writes.
// Any request that fails makes its caller fail, so no result is ever made from part of the index.

class SfSearchIndex {
  // How well a key answers a word. "Tides" is a form of "tide", and "tid" is its start.
  static #FIT = { same: 1, form: 0.7, start: 0.4 };

  #files = new Map();
  #others;
  #bareSpellings;

  static async open(address) {
    const index = new SfSearchIndex();
    index.address = address;
    const loading = [index.#fetch(address, { cache: "no-cache" }), sfMatch.loadStemmer(address)];
    const [contents, stemmer] = await Promise.all(loading);
    Object.assign(index, contents, { stemmer });
    index.records = index.records.map(([kind, people, weight, titleLength, textStart, authorsEnd, length, namesEnd]) => ({
      kind: index.kinds[kind],
      people: people.map((person) => index.people[person]),
      isPerson: textStart > titleLength + 1, // names stand between the title and the texts
      ...{ weight, titleLength, textStart, authorsEnd, length, namesEnd },
    }));
    index.meanLength = index.records.reduce((sum, { length }) => sum + length, 0) / index.records.length;
    return index;
  }

  /** The indexes of the site's other languages, each with its `language`'s name. */
  others() {
    const open = async ([language, path]) => Object.assign(await SfSearchIndex.open(new URL(path, this.address)), { language });
    return (this.#others ??= Promise.all(this.otherLanguages.map(open)));
  }

  /** Start fetching what these terms need. A failure is left for `search` to meet. */
  preload(terms) {
    for (const term of terms) this.#readings(term).catch(() => {});
  }

  /**
   * The `hits` that hold every term, best first, and the terms that are `absent` from the index.
   * `standIns` has the commonest words that were found for each term that is itself absent.
   */
  async search(terms) {
    const readings = await Promise.all(terms.map((term, n) => this.#readings(term, sfMatch.honoured(terms, n))));
    const holders = readings.map((each) => this.#holders(each));
    const rarities = holders.map(({ size }) => Math.log(1 + (this.records.length - size + 0.5) / (size + 0.5)));
    const isWanted = this.records.map((_, number) => holders.every((records) => records.has(number)));
    const found = readings.map((each) => this.#locate(each, isWanted));
    const hits = this.records.flatMap((record, number) => {
      if (!isWanted[number]) return [];
      const places = found.map((records) => records.get(number));
      return { ...record, index: this, number, places, score: this.#score(record, places, rarities) };
    });
    // An honorific is not to blame for a name that is absent.
    const absent = terms.filter((_, n) => !holders[n].size && holders[terms.indexOf(sfMatch.honoured(terms, n))]?.size !== 0);
    const standIns = readings.flatMap((each, n) => (terms[n].isInitial || terms[n].isHonorific ? [] : this.#standIns(each, isWanted)));
    return { hits: hits.sort((a, b) => b.score - a.score), absent, standIns };
  }

  /** The papers that a pasted reference cites. The one with most of its words is first. */
  async cited(query) {
    const cites = sfMatch.citing(query);
    if (!cites) return [];
    const words = new Set(sfMatch.words(query).flat());
    const found = await Promise.all([...words].map(async (word) => this.#matches(await this.#answers(word, {}))));
    const likely = this.records.flatMap((record, number) => {
      const held = found.filter((records) => records.has(number));
      const inTitle = held.flatMap((records) => [...records.get(number).keys()]).filter((place) => place < record.titleLength);
      const isLikely = record.authorsEnd > record.textStart && inTitle.length > record.titleLength / 2;
      return isLikely ? this.read({ ...record, index: this, number, places: [], score: held.length }) : [];
    });
    const isCited = ({ title, texts: [authors] }) => cites({ title, names: sfMatch.words(authors).flat() });
    return (await Promise.all(likely)).filter(isCited).sort((a, b) => b.score - a.score);
  }

  /** Up to three words that answer a term in the wanted records, unless the term itself does. */
  #standIns(readings, isWanted) {
    const countOf = ({ pairs }) => pairs.filter((number, n) => n % 2 === 0 && isWanted[number]).length;
    const isSame = (answer) => answer.fit === 1 && countOf(answer);
    if (readings.some((reading) => reading.every((answers) => answers.some(isSame)))) return [];
    const answers = readings.flatMap((reading) => reading.at(-1).map((answer) => ({ ...answer, count: countOf(answer) })));
    const found = answers.filter(({ fit, count }) => fit < 1 && count).sort((a, b) => b.count - a.count);
    // "Retrieval" speaks for "retrieval-guided", whose key has no hyphen.
    const shortest = Math.min(...found.map(({ length }) => length));
    return [...new Set(found.filter(({ length }) => length === shortest).map(({ word }) => word))].slice(0, 3);
  }

  /** These keys as the site spells them, with their accents. */
  async spell(keys) {
    const all = await this.#spellings();
    return [...new Set(keys.map((key) => all.find(({ bare }) => bare === key)?.spelling ?? key))];
  }

  async #spellings() {
    const all = await this.#file(this.spellings);
    const bareOf = (spelling) => (/^[a-z]+$/.test(spelling) ? spelling : sfMatch.words(spelling).flat().join(""));
    return (this.#bareSpellings ??= all.map((spelling) => ({ spelling, bare: bareOf(spelling) })));
  }

  /** The hit, with its link, title and texts. */
  async read(hit) {
    const batch = await this.#file(this.recordFiles[Math.floor(hit.number / this.recordsInFile)]);
    const [link, title, ...texts] = batch[hit.number % this.recordsInFile];
    return { ...hit, link, title, texts };
  }

  /** What an absent term may have been meant as: the site's commonest word among the nearest, or else that it starts, or two words. */
  async nearest({ typed, readings: [words] }) {
    if (typed.search(sfMatch.UNSPACED) >= 0) {
      // Words that were typed without spaces, and stand apart on the site.
      const apart = Intl.Segmenter ? [...new Intl.Segmenter("zh", { granularity: "word" }).segment(typed)] : [];
      return apart.map(({ segment }) => segment).join(" ");
    }
    const [word] = words;
    if (words.length > 1 || !/^\p{L}{3,}$/u.test(word)) return "";
    const all = await this.#spellings();
    const limit = word.length < 4 ? 0 : word.length < 8 ? 1 : 2;
    let [best, least] = [all.find(({ bare }) => bare.startsWith(word))?.spelling ?? "", Infinity];
    for (const { spelling, bare } of all) {
      if (Math.abs(bare.length - word.length) > limit) continue;
      const distance = SfSearchIndex.#distance(word, bare, limit);
      if (distance > limit) continue;
      // Accents decide between two that are as near: "Fördrung" is Förderung, and not Forderung.
      const cost = distance + SfSearchIndex.#distance(typed.toLowerCase().normalize(), spelling, 3) / 100;
      if (cost < least) [best, least] = [spelling, cost];
    }
    const isWord = (part) => part.length > 2 && all.some(({ bare }) => bare === part);
    const cut = best ? -1 : [...word].findIndex((_, n) => isWord(word.slice(0, n)) && isWord(word.slice(n)));
    if (cut > 0) best = `${word.slice(0, cut)} ${word.slice(cut)}`;
    return /^\p{Lu}/u.test(typed) ? best.replace(/^./u, (first) => first.toUpperCase()) : best;
  }

  /** How many letters must be added, dropped, changed or swapped, or any number over the limit. */
  static #distance(one, other, limit) {
    let same = 0;
    while (same < one.length && one[same] === other[same]) same++;
    const [a, b] = [one.slice(same), other.slice(same)];
    if (!a || !b) return a.length + b.length;
    if (!limit) return 1;
    const after = (m, n) => SfSearchIndex.#distance(a.slice(m), b.slice(n), limit - 1);
    const swapped = a[0] === b[1] && a[1] === b[0] ? after(2, 2) : limit;
    return 1 + Math.min(after(1, 0), after(0, 1), after(1, 1), swapped);
  }

  /**
   * BM25, raised by words in the title, among the people (most of all the first author) or in the order
   * typed. A person named leads. Next come the records that the query describes: by title, people and kind alone.
   */
  #score(record, places, rarities) {
    const damping = 1.2 * (0.6 + (0.4 * record.length) / this.meanLength);
    const inTitle = new Set();
    let [score, inOrder, isNamed, isDescribed] = [0, 0, record.isPerson, true];
    for (const [n, fits] of places.entries()) {
      let [count, best, titleFit, standing, follows] = [0, 0, 0, 0, false];
      for (const [place, fit] of fits) {
        count += fit;
        best = Math.max(best, fit);
        follows ||= places[n - 1]?.has(place - 1);
        if (place < record.textStart) titleFit = Math.max(titleFit, fit);
        else if (place >= record.length) standing = Math.max(standing, 2 * fit ** 2);
        else if (place < record.authorsEnd && fit === 1) standing = Math.max(standing, place < record.textStart + 2 ? 5 : 4);
        if (place < record.titleLength && fit === 1) inTitle.add(place);
      }
      const prominence = Math.max(standing, (titleFit ** 2 * record.weight) / 5);
      score += rarities[n] * (best ** 2 * (1 + count / (count + damping)) + prominence);
      inOrder += follows ? 1 / places.length : 0;
      isNamed &&= titleFit === 1 || (titleFit > 0 && places.length > 1);
      isDescribed &&= titleFit === 1 || standing > 0;
    }
    const rank = isNamed ? 100 : isDescribed ? 3 * Math.min(2, inTitle.size || 1) : 1;
    return score * (1 + inOrder) * (1 + inTitle.size / (record.titleLength || 1)) * rank;
  }

  /** The ways to read a term as a row of words, with the keys that answer each word. An honorific may be read as its `name`. */
  async #readings({ readings, address, goesOn, isIdentifier }, name) {
    const answersTo = (word, n, row) => this.#answers(word, { goesOn: goesOn && n === row.length - 1, hasForms: !isIdentifier });
    const rows = readings.map((row) => row.map(answersTo));
    if (address) rows.push([this.#answers(address, {})]);
    const [own, named] = await Promise.all([Promise.all(rows.map((row) => Promise.all(row))), name ? this.#readings(name) : []]);
    const inNames = (answer) => ({ ...answer, pairs: this.#where(answer.pairs, { isName: true }) });
    return [...own, ...named.map((row) => row.map((answers) => answers.map(inNames)))];
  }

  /** The numbers of the records that hold a term. A single word needs no look at its places. */
  #holders(readings) {
    if (readings.flat().length > 1) return new Set(this.#locate(readings).keys());
    const numbers = new Set();
    for (const { pairs } of readings[0][0]) for (let n = 0; n < pairs.length; n += 2) numbers.add(pairs[n]);
    return numbers;
  }

  /** For each wanted record that holds a term: its places there, each with how well it fits. */
  #locate(readings, isWanted) {
    const found = new Map();
    for (const reading of readings) {
      const [first, ...others] = reading.map((answers) => this.#matches(answers, isWanted));
      for (const [number, starts] of first) {
        for (const [start, match] of starts) {
          // Each word must begin where the one before it ends.
          let { fit, end } = match;
          for (const records of others) {
            const next = records.get(number)?.get(end);
            [fit, end] = next ? [Math.min(fit, next.fit), next.end] : [0, -1];
          }
          if (!fit) continue;
          const fits = found.get(number) ?? found.set(number, new Map()).get(number);
          for (let place = start; place < end; place++) fits.set(place, Math.max(fit, fits.get(place) ?? 0));
        }
      }
    }
    return found;
  }

  /** By record and place, the best of these answers to a word. */
  #matches(answers, isWanted) {
    const found = new Map();
    for (const { fit, length, pairs } of answers) {
      for (let n = 0; n < pairs.length; n += 2) {
        if (isWanted && !isWanted[pairs[n]]) continue;
        const [number, place] = [pairs[n], pairs[n + 1]];
        const matches = found.get(number) ?? found.set(number, new Map()).get(number);
        if (fit > (matches.get(place)?.fit ?? 0)) matches.set(place, { fit, end: place + length });
      }
    }
    return found;
  }

  /** The keys for the word itself, for its other forms, and if it `goesOn`, for words that it starts. */
  async #answers(typed, { goesOn, hasForms }) {
    const FIT = SfSearchIndex.#FIT;
    const forms = hasForms && sfMatch.formsOf(typed, this.stemmer);
    return (await this.#keysFrom(forms ? forms.start : typed)).flatMap(([key, pairs]) => {
      const [word, places = 1] = key.split(" ");
      const answer = { word, length: Number(places), pairs };
      if (word === typed) return { ...answer, fit: FIT.same };
      const answers = goesOn && word.startsWith(typed) ? [{ ...answer, fit: FIT.start }] : [];
      if (!forms || !forms.has(word)) return answers;
      // A name has no other forms: Roberts is not Robert.
      return [...answers, { ...answer, fit: FIT.form, pairs: this.#where(pairs, { isName: false }) }];
    });
  }

  /** Those of these records and places that are in a name, or those that are not. */
  #where(pairs, { isName }) {
    const kept = [];
    for (let n = 0; n < pairs.length; n += 2) {
      const { isPerson, textStart, authorsEnd, length, namesEnd } = this.records[pairs[n]];
      const place = pairs[n + 1];
      const inName = place < textStart ? isPerson : place < authorsEnd || (place >= length && place < namesEnd);
      if (inName === isName) kept.push(pairs[n], place);
    }
    return kept;
  }

  /** Each key that starts with these letters, with its records and places. */
  async #keysFrom(start) {
    const wanted = this.keyFiles.flatMap((files) =>
      files.filter(([first], n) => first.startsWith(start) || (first < start && !(files[n + 1]?.[0] <= start))),
    );
    const batches = await Promise.all(wanted.map(([, name]) => this.#file(name)));
    return batches.flatMap((batch) => Object.entries(batch).filter(([key]) => key.startsWith(start)));
  }

  #file(name) {
    if (!this.#files.has(name)) this.#files.set(name, this.#fetch(new URL(name, this.address)));
    return this.#files.get(name);
  }

  async #fetch(address, options) {
    const reply = await fetch(address, options);
    if (!reply.ok) throw new Error(`${address}: ${reply.status}`);
    return reply.json();
  }
}
