"""Merging the copies of an entry, and telling apart other entries that share a key."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from scholarfolio.bibliography.fields.names import read_names
from scholarfolio.bibliography.keys import slug_for, stand_in_key
from scholarfolio.bibliography.latex.reading import plain_text
from scholarfolio.bibliography.syntax.entries import BibFile, RawEntry
from scholarfolio.bibliography.syntax.expansion import split_keys
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import Problem, quoted

#: Copies of an entry may disagree on these without anything being lost.
_BOOKKEEPING = {"file", "timestamp", "urldate", "owner", "groups", "date-added", "date-modified"}
_LISTS = {"keywords", "people", "ids"}


def merge_copies(entries: Sequence[RawEntry], problems: list[Problem]) -> list[RawEntry]:
    """Merge the copies of each entry, and give other entries a key whose slug is unique."""
    kept: list[RawEntry] = []
    first: dict[str, RawEntry] = {}
    copies: dict[tuple[str, ...], RawEntry] = {}
    keys = _FreeKeys(entry.key for entry in entries)
    for entry in entries:
        if not entry.key:
            entry.key = keys.fresh(stand_in_key(plain_text(entry.fields.get("title", "")[:200])))
        entry.files, slug = (entry.file,), slug_for(entry.key)
        if (earlier := first.setdefault(slug, entry)) is not entry:
            copies.setdefault(_identity(earlier), earlier)
            if (same := copies.setdefault(_identity(entry), entry)) is not entry:
                _merge(same, entry, problems)
                continue
            key = keys.fresh(entry.key)
            case = "" if entry.key == earlier.key else " (keys ignore case)"
            cause = f"is already the key of another work, at {earlier.location()}{case}"
            remedy = f"give this one its own (for now it is {quoted(key)})"
            problems.append(entry.flaw(f"{cause}; {remedy}"))
            entry.key = key
        kept.append(entry)
    _claim_old_keys(kept, problems)
    return kept


def hide_copies(files: Sequence[BibFile], problems: list[Problem]) -> None:
    """Remove the copies of hidden entries, and report entries that only resemble a hidden one."""
    if not (hidden := [entry for file in files for entry in file.hidden]):
        return
    copies = {_identity(entry): entry for entry in hidden}
    alike = {trait: entry for entry in hidden for trait in _traits(entry)}
    for file in files:
        entries, file.entries = file.entries, []
        for entry in entries:
            if same := copies.get(_identity(entry)):
                cause = f"is left out too, since its copy at {same.location()} is hidden"
                problems.append(entry.problem(f"{cause}; to show it, delete that copy", "", "note"))
                continue
            file.entries.append(entry)
            if trait := next((each for each in _traits(entry) if each in alike), None):
                message = (
                    f"is shown, though it has the {trait[0]} of the hidden entry at "
                    f"{alike[trait].location()}; to hide it too, add hidden = {{true}}"
                )
                problems.append(entry.problem(message, "", "note"))


def _traits(entry: RawEntry) -> list[tuple[str, str]]:
    """List the values by which two entries may be the same work, each after its name."""
    title, doi = (_letters_of(entry.fields.get(name, "")[:1000]) for name in ("title", "doi"))
    traits = {"title": title, "DOI": doi, "key": entry.key.lower()}
    return [(name, value) for name, value in traits.items() if value]


class _FreeKeys:
    def __init__(self, keys: Iterable[str]) -> None:
        self._taken = set(map(slug_for, keys))
        self._tried: Counter[str] = Counter()

    def fresh(self, stem: str) -> str:
        key = stem
        while slug_for(key) in self._taken:
            self._tried[stem.lower()] += 1
            key = f"{stem}-{self._tried[stem.lower()] + 1}"
        self._taken.add(slug_for(key))
        return key


def _letters_of(value: str) -> str:
    return re.sub(r"\W", "", plain_text(value).casefold())


def _identity(entry: RawEntry) -> tuple[str, ...]:
    """Return an entry's slug, title, venue and year. A preprint may share all else."""
    get = entry.fields.get
    venue = get("journal") or get("journaltitle") or get("booktitle") or ""
    year = get("year") or get("date", "")[:4]
    facts = (_letters_of(value[:1000]) for value in (get("title", ""), venue, year))
    return slug_for(entry.key), *facts


def _say_the_same(name: str, one: str, other: str) -> bool:
    if len(other) > 2 * len(one) + 100:  # Also keeps many copies of a long field linear.
        return False
    if name in ("author", "editor"):
        one, other = (" ".join(p.display for p in read_names(v).people) for v in (one, other))
    return _letters_of(one) == _letters_of(other)


def _merge(entry: RawEntry, copy: RawEntry, problems: list[Problem]) -> None:
    entry.files = tuple(dict.fromkeys((*entry.files, copy.file)))
    fields = entry.fields
    for name, value in copy.fields.items():
        if not fields.get(name):
            fields[name] = value
        elif not value or value == fields[name] or name in _BOOKKEEPING:
            continue
        elif name in _LISTS and len(fields[name]) < 10_000:
            fields[name] += f", {value}"
        elif not _say_the_same(name, value, fields[name]):
            cause = f"is also at {entry.location()}, with a different {name}"
            problems.append(copy.flaw(f"{cause}; make them agree, or keep one", name))


def _claim_old_keys(entries: Sequence[RawEntry], problems: list[Problem]) -> None:
    owners = {slug_for(entry.key): entry for entry in entries}
    for entry in entries:
        for key in split_keys(entry.fields.get("ids", "")):
            if (owner := owners.get(slug_for(key))) is None:
                owners[slug_for(key)] = entry
                entry.old_keys.append(key)
            elif owner is not entry:
                message = (
                    f"has {quoted(key)} in its ids, but that belongs to the entry at "
                    f"{owner.location()}; remove it from one of them"
                )
                problems.append(entry.problem(message, "ids"))


def shared_dois(papers: Iterable[Paper], entries: Iterable[RawEntry]) -> list[Problem]:
    """Report the papers that repeat a DOI. ``entries`` are the papers' own, in the same order."""
    first: dict[str, Paper] = {}
    return [
        entry.flaw(
            f"has the same DOI as {quoted(other.key)} at {other.location}; "
            "keep one entry, or correct the DOI"
        )
        for paper, entry in zip(papers, entries, strict=True)
        if paper.doi and (other := first.setdefault(paper.doi.lower(), paper)) is not paper
    ]
