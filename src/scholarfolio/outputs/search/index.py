"""The files of the search index. A search fetches ``index.json`` and a few of the others.

Each piece of a word has a numbered place in its record: the title, the names, then the texts, with
a place left empty after each, so that no phrase runs from one into the next. A key is a piece, or
the rest of a word from one of its pieces with how many places that takes: "multimodal 2".
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from scholarfolio.outputs.search.records import SearchRecord
from scholarfolio.outputs.search.words import words_of
from scholarfolio.storage.cache import Cache, digest

FOLDER = "_search"
_RECORDS_IN_FILE = 8

#: About how many numbers a file of keys holds.
_NUMBERS_IN_FILE = 12_000
#: No more pieces are joined than this, since a web address may have hundreds.
_MOST_PIECES = 8

#: For each key, pairs of numbers in one flat list: a record, and a word's place in it.
_Places = Mapping[str, list[int]]


def search_files(
    parts: Sequence[Sequence[SearchRecord]], stemmer: str, cache: Cache
) -> dict[str, bytes]:
    """Make the index's files, by path. ``stemmer`` is a script that defines ``sfStemmer``.

    The words of each part are indexed apart, so that editing a page leaves the papers' as they are.
    """
    files: dict[str, bytes] = {}

    def store(data: bytes, suffix: str = "json") -> str:
        """Name a file after its content, so that a browser never mixes two builds' files."""
        files[name := f"{digest(data)[:10]}.{suffix}"] = data
        return name

    records = [record for part in parts for record in part]
    firsts = accumulate(map(len, parts), initial=0)
    words = [_place_words(part, first, cache) for part, first in zip(parts, firsts, strict=False)]
    kinds: dict[str, int] = {}
    people: dict[str, int] = {}
    rows = [
        [
            kinds.setdefault(record.kind, len(kinds)),
            [people.setdefault(person.name, len(people)) for person in record.people],
            record.weight,
            *bounds,
        ]
        for record, bounds in zip(records, (b for each in words for b in each.bounds), strict=True)
    ]
    shown = [[record.link, record.title, *record.shown_texts] for record in records]
    counts = sum((each.counts for each in words), Counter())
    commonest = sorted(counts, key=lambda key: (-counts[key], key))
    spellings = list(filter(str.isalpha, dict.fromkeys(key.split()[0] for key in commonest)))
    index = {
        "kinds": list(kinds),
        "people": list(people),
        "records": rows,
        "recordsInFile": _RECORDS_IN_FILE,
        "recordFiles": [
            store(_compact_json(shown[start : start + _RECORDS_IN_FILE]))
            for start in range(0, len(shown), _RECORDS_IN_FILE)
        ],
        "keyFiles": [[[key, store(data)] for key, data in each.files] for each in words],
        "spellings": store(_compact_json(spellings)),
        "stemmer": store(stemmer.encode(), "js"),
    }
    files["index.json"] = _compact_json(index)
    return {f"{FOLDER}/{name}": data for name, data in files.items()}


class Words(NamedTuple):
    #: For each record: where the title ends, the texts start, the authors end, and the texts end.
    bounds: list[tuple[int, int, int, int]]
    files: list[tuple[str, bytes]]  #: each file's first key, and its content
    counts: Counter[str]


def _place_words(records: Sequence[SearchRecord], first: int, cache: Cache) -> Words:
    """Index the words of some records, which are numbered from ``first``."""

    def make() -> Words:
        places: _Places = defaultdict(list)
        bounds = [_add_record(each, number, places) for number, each in enumerate(records, first)]
        files = [(next(iter(keys)), _compact_json(keys)) for keys in _in_batches(places)]
        return Words(bounds, files, Counter({key: len(pairs) for key, pairs in places.items()}))

    stamps = (digest(str(len(each.names)), each.authors, *each.all_texts) for each in records)
    return cache.remember(make, "words", str(first), *stamps)


def _add_record(record: SearchRecord, number: int, places: _Places) -> tuple[int, int, int, int]:
    starts, place = [], 0
    for text in record.all_texts:
        starts.append(place)
        for keys, length in map(_keys, text.split()):
            for key, offset in keys:
                places[key].extend((number, place + offset))
            place += length
        place += 1
    first = 1 + len(record.names)
    after_authors = first + 1 if record.authors else first
    return starts[1] - 1, starts[first], starts[after_authors], starts[-1]


@lru_cache(maxsize=65536)
def _keys(chunk: str) -> tuple[list[tuple[str, int]], int]:
    """Return the keys and their places for a text with no space, and how many places it takes."""
    keys, place = [], 0
    for pieces in words_of(chunk):
        for n, piece in enumerate(pieces):
            keys.append((piece, place))
            if len(rest := pieces[n : n + _MOST_PIECES]) > 1:
                keys.append((f"{''.join(rest)} {len(rest)}", place))
            place += 1
    return keys, place


def _in_batches(places: _Places) -> Iterator[_Places]:
    """Split the keys into files, in the order in which JavaScript compares strings."""
    batch: dict[str, list[int]] = {}
    size = 0
    for key in sorted(places, key=lambda key: key.encode("utf-16-be")):
        batch[key] = places[key]
        size += len(places[key]) + 3
        if size >= _NUMBERS_IN_FILE:
            yield batch
            batch, size = {}, 0
    if batch:
        yield batch


def _compact_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
