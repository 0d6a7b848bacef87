"""The files of the search index. A search fetches ``index.json`` and a few of the others.

Each piece of a word has a numbered place in its record: the title, the names, then the texts, with
a place left empty after each, so that no phrase runs from one into the next. A key is a piece, or
the rest of a word from one of its pieces with how many places that takes: "multimodal 2".
"""

import json
import pickle
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from scholarfolio.outputs.search.records import SearchRecord
from scholarfolio.outputs.search.words import words_of
from scholarfolio.storage.cache import Cache, digest

FOLDER = "_search"
#: About how many numbers a file of keys holds.
_NUMBERS_IN_FILE = 12_000
_RECORDS_IN_FILE = 8
#: No more pieces are joined than this, since a web address may have hundreds.
_MOST_PIECES = 8

#: For each key, pairs of numbers in one flat list: a record, and a word's place in it.
_Places = Mapping[str, list[int]]


def search_files(records: Sequence[SearchRecord], stemmer: str, cache: Cache) -> dict[str, bytes]:
    """By their paths from the site's root. ``stemmer`` is a script that defines ``sfStemmer``."""
    inputs = _json([record._replace(people=[]) for record in records])
    people = _json([[person.name for person in record.people] for record in records])
    stored = cache.fetch(lambda: pickle.dumps(_files(records, stemmer)), inputs, people, stemmer)
    files: dict[str, bytes] = pickle.loads(stored)
    return {f"{FOLDER}/{name}": data for name, data in files.items()}


def _files(records: Sequence[SearchRecord], stemmer: str) -> dict[str, bytes]:
    files: dict[str, bytes] = {}

    def store(data: bytes, suffix: str = "json") -> str:
        """Named after its content, so that a browser never mixes the files of two builds."""
        files[name := f"{digest(data)[:10]}.{suffix}"] = data
        return name

    kinds: dict[str, int] = {}
    people: dict[str, int] = {}
    places: _Places = defaultdict(list)
    rows = [
        [
            kinds.setdefault(record.kind, len(kinds)),
            [people.setdefault(person.name, len(people)) for person in record.people],
            record.weight,
            *_add_words(record, number, places),
        ]
        for number, record in enumerate(records)
    ]
    shown = [[record.link, record.title, *_texts(record)] for record in records]
    commonest = sorted(places, key=lambda key: (-len(places[key]), key))
    spellings = list(filter(str.isalpha, dict.fromkeys(key.split()[0] for key in commonest)))
    index = {
        "kinds": list(kinds),
        "people": list(people),
        "records": rows,
        "recordsInFile": _RECORDS_IN_FILE,
        "recordFiles": [
            store(_json(shown[start : start + _RECORDS_IN_FILE]))
            for start in range(0, len(shown), _RECORDS_IN_FILE)
        ],
        "keyFiles": [[next(iter(keys)), store(_json(keys))] for keys in _in_batches(places)],
        "spellings": store(_json(spellings)),
        "stemmer": store(stemmer.encode(), "js"),
    }
    return files | {"index.json": _json(index)}


def _add_words(record: SearchRecord, number: int, places: _Places) -> tuple[int, int, int, int]:
    """Returns where the title ends, the texts start, the authors end, and the texts end."""
    starts, place = [], 0
    for text in (record.title, *record.names, *_texts(record)):
        starts.append(place)
        for pieces in words_of(text):
            for n, piece in enumerate(pieces):
                places[piece].extend((number, place))
                if len(rest := pieces[n : n + _MOST_PIECES]) > 1:
                    places[f"{''.join(rest)} {len(rest)}"].extend((number, place))
                place += 1
        place += 1
    starts.append(place)
    first_text = 1 + len(record.names)
    return starts[1] - 1, starts[first_text], starts[first_text + bool(record.authors)], place


def _texts(record: SearchRecord) -> list[str]:
    return [text for text in (record.authors, *record.texts) if text]


def _in_batches(places: _Places) -> Iterator[_Places]:
    """In the order in which JavaScript compares strings."""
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


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
