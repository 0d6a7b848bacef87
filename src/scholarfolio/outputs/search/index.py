"""The files of the search index. A search fetches ``index.json`` and a few of the others."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from scholarfolio.outputs.search.places import compact_json, place_words
from scholarfolio.outputs.search.records import SearchRecord
from scholarfolio.storage.cache import Cache, digest

FOLDER = "_search"
_RECORDS_IN_FILE = 8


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
    words = [place_words(part, first, cache) for part, first in zip(parts, firsts, strict=False)]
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
            store(compact_json(shown[start : start + _RECORDS_IN_FILE]))
            for start in range(0, len(shown), _RECORDS_IN_FILE)
        ],
        "keyFiles": [[[key, store(data)] for key, data in each.files] for each in words],
        "spellings": store(compact_json(spellings)),
        "stemmer": store(stemmer.encode(), "js"),
    }
    files["index.json"] = compact_json(index)
    return {f"{FOLDER}/{name}": data for name, data in files.items()}
