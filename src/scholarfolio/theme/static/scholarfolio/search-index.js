// Finding and ranking records in the index that outputs/search/index.py writes.
// Any request that fails makes its caller fail, so no result is ever made from part of the index.

class SfSearchIndex {
  // How well a key answers a word. "Tides" is "tide" with an ending; "natural" only has the stem of "nature".
  static #FIT = { same: 1, ending: 0.7, stem: 0.55, start: 0.4 };

  #files = new Map();
  #stems = new Map();

  static async open(address) {
    const index = new SfSearchIndex();
    index.address = address;
    Object.assign(index, await index.#fetch(address, { cache: "no-cache" }));
    index.records = index.records.map(([kind, people, weight, titleLength, textStart, authorsEnd, length]) => ({
      kind: index.kinds[kind],
      people: people.map((person) => index.people[person]),
      isPerson: textStart > titleLength + 1, // names stand between the title and the texts
      ...{ weight, titleLength, textStart, authorsEnd, length },
    }));
    index.meanLength = index.records.reduce((sum, { length }) => sum + length, 0) / index.records.length;
    await new Promise((onload, onerror) => {
      const src = new URL(index.stemmer, address);
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
    });
    return index;
  }

  /** Start fetching what these terms need. A failure is left for `search` to meet. */
  preload(terms) {
    for (const term of terms) this.#readings(term).catch(() => {});
  }

  /** The `hits` that hold every term, best first, and the terms that are `absent` from the site. */
  async search(terms, { kind, person }) {
    const readings = await Promise.all(terms.map((term) => this.#readings(term)));
    const holders = readings.map((each) => this.#holders(each));
    const rarities = holders.map(({ size }) => Math.log(1 + (this.records.length - size + 0.5) / (size + 0.5)));
    const isWanted = this.records.map(
      (record, number) =>
        (!kind || record.kind === kind) &&
        (!person || record.people.includes(person)) &&
        holders.every((records) => records.has(number)),
    );
    const found = readings.map((each) => this.#locate(each, isWanted));
    const hits = this.records.flatMap((record, number) => {
      if (!isWanted[number]) return [];
      const places = found.map((records) => records.get(number));
      return { ...record, number, places, score: this.#score(record, places, rarities) };
    });
    return { hits: hits.sort((a, b) => b.score - a.score), absent: terms.filter((_, n) => !holders[n].size) };
  }

  /** The hit, with its link, title and texts. */
  async read(hit) {
    const batch = await this.#file(this.recordFiles[Math.floor(hit.number / this.recordsInFile)]);
    const [link, title, ...texts] = batch[hit.number % this.recordsInFile];
    return { ...hit, link, title, texts };
  }

  /** What an absent term may have been meant as: the site's commonest word among the nearest. */
  async nearest({ typed, words }) {
    if (typed.search(sfMatch.UNSPACED) >= 0) {
      // Words that were typed without spaces, and stand apart on the site.
      const apart = Intl.Segmenter ? [...new Intl.Segmenter("zh", { granularity: "word" }).segment(typed)] : [];
      return apart.map(({ segment }) => segment).join(" ");
    }
    const [word] = words;
    if (words.length > 1 || !/^\p{L}{4,}$/u.test(word)) return "";
    let best = "";
    let limit = word.length < 8 ? 1 : 2;
    for (const other of await this.#file(this.spellings)) {
      if (Math.abs(other.length - word.length) > limit) continue;
      const distance = SfSearchIndex.#distance(word, other, limit);
      if (distance <= limit) [best, limit] = [other, distance - 1];
      if (!limit) break;
    }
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

  /** BM25, raised by words in the title, among the authors or in the order typed. A person named leads. */
  #score(record, places, rarities) {
    const damping = 1.2 * (0.6 + (0.4 * record.length) / this.meanLength);
    const inTitle = new Set();
    let [score, inOrder, isNamed] = [0, 0, record.isPerson];
    for (const [n, fits] of places.entries()) {
      let [count, best, titleFit, isAuthor, follows] = [0, 0, 0, false, false];
      for (const [place, fit] of fits) {
        count += fit;
        best = Math.max(best, fit);
        follows ||= places[n - 1]?.has(place - 1);
        if (place < record.textStart) titleFit = Math.max(titleFit, fit);
        else isAuthor ||= place < record.authorsEnd && fit === 1;
        if (place < record.titleLength && fit === 1) inTitle.add(place);
      }
      const prominence = isAuthor ? 4 : (titleFit ** 2 * record.weight) / 5;
      score += rarities[n] * (best ** 2 * (1 + count / (count + damping)) + prominence);
      inOrder += follows ? 1 / places.length : 0;
      isNamed &&= titleFit === 1 || (titleFit > 0 && places.length > 1);
    }
    return score * (1 + inOrder) * (1 + inTitle.size / (record.titleLength || 1)) * (isNamed ? 100 : 1);
  }

  /** The one or two ways to read a term as a row of words, with the keys that answer each word. */
  #readings({ words, pieces, isShort, isDoi }) {
    const joined = words.map((word, n) => this.#answers(word, { goesOn: n === words.length - 1 && !isDoi, isShort }));
    const split = pieces?.map((piece) => this.#answers(piece, {}));
    return Promise.all([joined, split].filter(Boolean).map((reading) => Promise.all(reading)));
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

  /** The keys for the word itself, for others of its stem, and if it `goesOn`, for those it starts. */
  async #answers(word, { goesOn, isShort }) {
    const FIT = SfSearchIndex.#FIT;
    const stem = this.#stem(word);
    // A stem may end in letters that its words lack: "studi" is the stem of "study".
    const keys = await this.#keysFrom(word.slice(0, Math.max(3, stem.length - 2)));
    const staysShort = isShort && keys.some(([key]) => key.split(" ")[0] === word);
    const fitOf = (other) => {
      if (other === word) return FIT.same;
      if (staysShort) return sfMatch.isWhole(other, word) ? FIT.ending : 0;
      return goesOn && other.startsWith(word) ? FIT.start : 0;
    };
    const formFitOf = (other) => {
      if (other === word || staysShort || word.length < 3 || this.#stem(other) !== stem) return 0;
      return other.startsWith(word) || word.startsWith(other) ? FIT.ending : FIT.stem;
    };
    return keys.flatMap(([key, pairs]) => {
      const [other, places = 1] = key.split(" ");
      const [fit, formFit, length] = [fitOf(other), formFitOf(other), Number(places)];
      const answers = fit ? [{ fit, length, pairs }] : [];
      return formFit ? [...answers, { fit: formFit, length, pairs: this.#outsideNames(pairs) }] : answers;
    });
  }

  /** These records and places, less those in a name. A name has no other forms: Roberts is not Robert. */
  #outsideNames(pairs) {
    const kept = [];
    for (let n = 0; n < pairs.length; n += 2) {
      const { isPerson, textStart, authorsEnd, length } = this.records[pairs[n]];
      const place = pairs[n + 1];
      if (place < textStart ? !isPerson : place >= authorsEnd && place < length) kept.push(pairs[n], place);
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

  #stem(word) {
    if (!this.#stems.has(word)) this.#stems.set(word, sfStemmer.stemWord(word));
    return this.#stems.get(word);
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
