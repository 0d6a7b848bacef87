"""Telling which parts of a CV a site already has, however they are spread over fields."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scholarfolio.content.catalog import Catalog
from scholarfolio.cv_import.outcome import Part
from scholarfolio.importers.markup import myst
from scholarfolio.model.dates import When
from scholarfolio.model.entry import Entry
from scholarfolio.model.slugs import without_accents
from scholarfolio.starter.entries import EntryDraft

#: The fields that tell two entries of one title and year apart.
_TELLING = ("at", "where", "number", "role", "type")


class _Words(NamedTuple):
    kind: str
    title: frozenset[str]
    facts: frozenset[str]  #: those of the telling fields
    every: frozenset[str]
    when: When


def find_known_entries(
    parts: Sequence[Part], entries: Iterable[Entry], catalog: Catalog
) -> dict[Part, Entry]:
    """Pair parts with the site's entries. Each entry has one part: a CV may repeat a talk."""
    by_year: dict[int, dict[int, tuple[Entry, _Words]]] = defaultdict(dict)
    for number, entry in enumerate(entries):
        values = {name: catalog.say(phrase) for name, phrase in entry.values.items()}
        names = [*(each.display for each in entry.names), *map(catalog.name_of, entry.people)]
        words = _words(entry.kind, values, [catalog.say(entry.body), *names], entry.when)
        by_year[_year(entry.when)][number] = entry, words
    drafts = {
        part: _words_of_draft(part.result) for part in parts if isinstance(part.result, EntryDraft)
    }
    known: dict[Part, Entry] = {}
    for agree in (_are_equal, _are_alike):
        for part, words in drafts.items():
            free = by_year[_year(words.when)]
            found = (
                () if part in known else (n for n, each in free.items() if agree(words, each[1]))
            )
            if (first := next(iter(found), None)) is not None:
                known[part] = free.pop(first)[0]
    return known


def letters(markdown: str) -> str:
    """Return a text's letters and digits, so that its markup and its line breaks do not count."""
    return re.sub(
        r"</?su[bp]>|&#\d+;|\]\([^()\s]*\)|[\W_]+", "", without_accents(markdown.casefold())
    )


def _words_of_draft(draft: EntryDraft) -> _Words:
    values = {"title": draft.title, **draft.options}
    values.pop("when", "")
    plain = {name: myst.plain(value) for name, value in values.items()}
    return _words(draft.kind, plain, [myst.plain(draft.body)], draft.when)


def _words(kind: str, values: dict[str, str], others: list[str], when: When) -> _Words:
    def words_in(texts: Iterable[str]) -> frozenset[str]:
        text = without_accents(" ".join(texts).casefold()).replace(".", "")
        return frozenset(re.findall(r"[^\W_]+", text)) - {"and", "at", "in", "of", "the"}

    title = words_in([values.get("title") or others[0]])
    facts = words_in(values.get(name, "") for name in _TELLING)
    return _Words(kind, title, facts, words_in([*values.values(), *others]), when)


def _year(when: When) -> int:
    return when.start.year if when.start else 0


def _are_equal(one: _Words, other: _Words) -> bool:
    return one[:3] == other[:3] and one.when.periods == other.when.periods


def _are_alike(one: _Words, other: _Words) -> bool:
    """Tell whether each has the other's title's words, and one has most of the other's facts."""
    starts = (each.when.start.parts if each.when.start else () for each in (one, other))
    terms = {each.when.start.term for each in (one, other) if each.when.start} - {""}
    if len(terms) > 1 or any(a != b for a, b in zip(*starts, strict=False)):
        return False
    if not (one.title <= other.every and other.title <= one.every):
        return False
    if one.kind != other.kind and len(one.title) < 3:
        return False
    pairs = ((one, other), (other, one))
    return any(len(a.facts & b.every) >= 0.8 * len(a.facts) for a, b in pairs)
