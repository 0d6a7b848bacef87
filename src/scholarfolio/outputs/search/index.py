"""The files of the search index. A search fetches ``index.json`` and a few of the others.

Each piece of a word has a numbered place in its record: the title, the names, the texts, and then
the words that a hit does not show. A place is left empty after each text, so that no phrase runs
from one into the next. A key is a piece, or the rest of a word from one of its pieces with how many
places that takes: "multimodal 2".
"""

import json
from array import array
from codecs import utf_16_be_encode
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import accumulate
from typing import NamedTuple

from scholarfolio.i18n.languages import Languages, own_name
from scholarfolio.model.person import distinct_names
from scholarfolio.outputs.search.records import SearchRecord
from scholarfolio.outputs.search.words import plain_word, spellings_of, spelt_out, words_of
from scholarfolio.storage.cache import Cache, digest

FOLDER = "_search"
_RECORDS_IN_FILE = 8

#: About how many numbers a file of keys holds.
_NUMBERS_IN_FILE = 12_000
#: No more pieces are joined than this, since a web address may have hundreds.
_MOST_PIECES = 8

#: For each key, pairs of numbers in one flat array: a record, and a word's place in it.
_Places = Mapping[str, "array[int]"]
#: Where a record's title ends, its texts start, and its authors, texts and unshown names end.
_Bounds = tuple[int, int, int, int, int]


def search_files(
    parts: Sequence[Sequence[SearchRecord]], stemmer: str, languages: Languages, cache: Cache
) -> dict[str, bytes]:
    """Make the index's files, by path. ``stemmer`` is a script that defines ``sfStemmer``.

    The words of each part are indexed apart, so that editing a page leaves the papers' as they are.
    """
    files: dict[str, bytes] = {"stemmer.js": stemmer.encode()}

    def store(data: bytes) -> str:
        """Name a file after its content, so that a browser never mixes two builds' files."""
        files[name := f"{digest(data)[:10]}.json"] = data
        return name

    records = [record for part in parts for record in part]
    firsts = accumulate(map(len, parts), initial=0)
    words = [_place_words(part, first, cache) for part, first in zip(parts, firsts, strict=False)]
    kinds: dict[str, int] = {}
    people = distinct_names(person for record in records for person in record.people)
    numbers = {person_id: number for number, person_id in enumerate(people)}
    rows = [
        [
            kinds.setdefault(record.kind, len(kinds)),
            [numbers[person.id] for person in record.people],
            record.weight,
            *bounds,
        ]
        for record, bounds in zip(records, (b for each in words for b in each.bounds), strict=True)
    ]
    shown = [[record.link, record.title, *record.shown_texts] for record in records]
    counts = sum((each.spellings for each in words), Counter())
    spellings = sorted(sorted(counts), key=counts.__getitem__, reverse=True)
    up = "../" * (1 + languages.is_later)
    index = {
        "kinds": list(kinds),
        "people": list(people.values()),
        "records": rows,
        "recordsInFile": _RECORDS_IN_FILE,
        "recordFiles": [
            store(_compact_json(shown[start : start + _RECORDS_IN_FILE]))
            for start in range(0, len(shown), _RECORDS_IN_FILE)
        ],
        "keyFiles": [[[key, store(data)] for key, data in each.files] for each in words],
        "spellings": store(_compact_json(spellings)),
        "otherLanguages": [
            [own_name(code), f"{up}{languages.folder(code)}{FOLDER}/index.json"]
            for code in languages.codes
            if code != languages.current
        ],
    }
    files["index.json"] = _compact_json(index)
    return {f"{languages.folder()}{FOLDER}/{name}": data for name, data in files.items()}


class Words(NamedTuple):
    bounds: list[_Bounds]
    files: list[tuple[str, bytes]]  #: each file's first key, and its content
    spellings: Counter[str]  #: the words to offer for a mistyped one


def _place_words(records: Sequence[SearchRecord], first: int, cache: Cache) -> Words:
    """Index the words of some records, which are numbered from ``first``."""
    texts = [record.all_texts for record in records]

    def make() -> Words:
        index, numbered = _Index(), enumerate(zip(records, texts, strict=True), first)
        bounds = [index.add(*each, number) for number, each in numbered]
        files = [(next(iter(keys)), _compact_json(keys)) for keys in _in_batches(index.places)]
        spellings: dict[str, int] = defaultdict(int)
        for chunk, count in index.chunks.items():
            for word in spellings_of(chunk):
                spellings[word] += count
        return Words(bounds, files, Counter(spellings))

    stamps = (
        digest(str(len(record.names)), record.authors, *own, *record.addresses)
        for record, own in zip(records, texts, strict=True)
    )
    return cache.remember(make, "words", str(first), *stamps)


class _Index:
    def __init__(self) -> None:
        self.places: _Places = defaultdict(partial(array, "I"))
        self.chunks: Counter[str] = Counter()  #: the words as they were typed
        #: The places of each chunk that is one key, as most are.
        self._plain: dict[str, array[int]] = {}

    def add(self, record: SearchRecord, texts: Sequence[str], number: int) -> _Bounds:
        starts, place, find_plain = [], 0, self._plain.get
        typed: list[str] = []
        for text in texts:
            starts.append(place)
            typed += (chunks := text.split())
            for chunk in chunks:
                if pairs := find_plain(chunk):
                    pairs.append(number)  # faster than making a tuple, for each word of the site
                    pairs.append(place)
                    place += 1
                else:
                    place += self._add_chunk(chunk, number, place)
            place += 1
        for address in record.addresses:
            self.places[address].extend((number, place))
        self.chunks.update(typed)
        first = 1 + len(record.names)
        after_authors = first + 1 if record.authors else first
        return starts[1] - 1, starts[first], starts[after_authors], starts[-2], starts[-1]

    def _add_chunk(self, chunk: str, number: int, place: int) -> int:
        """Add a text that has no space, and return how many places it takes."""
        keys, length = _keys(chunk)
        for key, offset in keys:
            self.places[key].extend((number, place + offset))
        if len(keys) == length == 1:
            self._plain[chunk] = self.places[keys[0][0]]
        return length


@lru_cache(maxsize=65536)
def _keys(chunk: str) -> tuple[list[tuple[str, int]], int]:
    """Return the keys and their places for a text with no space, and how many places it takes."""
    if word := plain_word(chunk):
        return [(word, 0)], 1
    keys, place = [], 0
    for pieces in words_of(chunk):
        for n, piece in enumerate(pieces):
            keys.append((piece, place))
            if len(rest := pieces[n : n + _MOST_PIECES]) > 1:
                keys.append((f"{''.join(rest)} {len(rest)}", place))
            place += 1
    if not chunk.isascii() and (spelt := spelt_out(chunk)) != chunk.lower():
        keys += [key for key in _keys(spelt)[0] if key not in keys]
    return keys, place


def _in_batches(places: _Places) -> Iterator[dict[str, list[int]]]:
    """Split the keys into files, in the order in which JavaScript compares strings."""
    batch: dict[str, list[int]] = {}
    size = 0
    for key in sorted(places, key=lambda key: utf_16_be_encode(key)[0]):
        batch[key] = places[key].tolist()
        size += len(places[key]) + 3
        if size >= _NUMBERS_IN_FILE:
            yield batch
            batch, size = {}, 0
    if batch:
        yield batch


def _compact_json(value: object) -> bytes:
    text = json.dumps(value, ensure_ascii=False, check_circular=False, separators=(",", ":"))
    return text.encode(errors="replace")
