"""Where each word stands in some records, as the files that a search looks words up in.

Each piece of a word has a numbered place in its record: the title, the names, then the texts, with
a place left empty after each, so that no phrase runs from one into the next. A key is a piece, or
the rest of a word from one of its pieces with how many places that takes: "multimodal 2".
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from scholarfolio.outputs.search.records import SearchRecord
from scholarfolio.outputs.search.words import words_of
from scholarfolio.storage.cache import Cache, digest

#: About how many numbers a file of keys holds.
_NUMBERS_IN_FILE = 12_000
#: No more pieces are joined than this, since a web address may have hundreds.
_MOST_PIECES = 8

#: For each key, pairs of numbers in one flat list: a record, and a word's place in it.
_Places = Mapping[str, list[int]]


class Words(NamedTuple):
    #: For each record: where the title ends, the texts start, the authors end, and the texts end.
    bounds: list[tuple[int, int, int, int]]
    files: list[tuple[str, bytes]]  #: each file's first key, and its content
    counts: Counter[str]


def place_words(records: Sequence[SearchRecord], first: int, cache: Cache) -> Words:
    """Index the words of some records, which are numbered from ``first``."""
    stamps = (
        digest(str(len(each.names)), each.authors, *_all_texts(each), each.other_authors)
        for each in records
    )
    return cache.remember(lambda: _words(records, first), "words", str(first), *stamps)


def _words(records: Sequence[SearchRecord], first: int) -> Words:
    places: _Places = defaultdict(list)
    bounds = [_add_record(each, number, places) for number, each in enumerate(records, first)]
    files = [(next(iter(keys)), compact_json(keys)) for keys in _in_batches(places)]
    return Words(bounds, files, Counter({key: len(pairs) for key, pairs in places.items()}))


def _all_texts(record: SearchRecord) -> tuple[str, ...]:
    return record.title, *record.names, *record.shown_texts


def _add_record(record: SearchRecord, number: int, places: _Places) -> tuple[int, int, int, int]:
    starts, place = [], 0
    for text in (*_all_texts(record), record.other_authors):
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


def compact_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
