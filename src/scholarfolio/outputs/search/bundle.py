"""Pagefind's files, trimmed to those we use and made the same on every run."""

import gzip
import json
import re
from typing import Any

import cbor2

from scholarfolio.storage.cache import digest

#: Pagefind also makes its own search boxes.
_UNUSED = re.compile(r"pagefind-(?:.*ui|highlight)\.")
_ENTRY = "pagefind-entry.json"
_MARK = b"pagefind_dcd"


def settled(made: dict[str, bytes]) -> dict[str, bytes]:
    """Pagefind's files with their filters sorted, and renamed after that content."""
    files = {name: data for name, data in made.items() if not _UNUSED.match(name)}
    entry = json.loads(files[_ENTRY])
    for language in entry["languages"].values():
        meta = _load(files.pop(f"pagefind.{language['hash']}.pf_meta"))
        filters = meta[3]
        for named in filters:
            name, values = _load(files.pop(f"filter/{named[1]}.pf_filter"))
            named[1] = _store(files, "filter/{}.pf_filter", [name, sorted(values)])
        filters.sort()
        language["hash"] = _store(files, "pagefind.{}.pf_meta", meta)
    files[_ENTRY] = json.dumps(entry, sort_keys=True).encode()
    return {f"pagefind/{name}": data for name, data in files.items()}


def _load(data: bytes) -> Any:
    return cbor2.loads(gzip.decompress(data).removeprefix(_MARK))


def _store(files: dict[str, bytes], pattern: str, value: object) -> str:
    data = gzip.compress(_MARK + cbor2.dumps(value), mtime=0)
    name = digest(data)[:10]
    files[pattern.format(name)] = data
    return name
