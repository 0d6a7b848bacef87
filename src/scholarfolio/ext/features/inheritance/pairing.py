"""Pairing the sections and items of a translation's doctree with those of its original."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import product
from operator import and_
from typing import TypeVar

from docutils import nodes

from scholarfolio.content import counterparts
from scholarfolio.content.counterparts import Pairs, Record
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.features.inheritance.sections import items_in, read_sections, record_of
from scholarfolio.ext.markdown.audience.readings import is_shown
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.facts import Query
from scholarfolio.model.outline import Heading, Item, Key, Outline, Section
from scholarfolio.model.problems import Problem
from scholarfolio.model.slugs import slugify

T = TypeVar("T")
#: The id that docutils gives a heading that is repeated, or has no Latin letters.
_NUMBERED = re.compile(r"id\d+")


def outlines(edition: Edition) -> list[Outline]:
    """Return the original's outline for this reading's audience, and then any other audience's."""
    if not edition.original or edition.current_source.file == edition.current_page.files[0]:
        return []
    first, docname = edition.original.domain, edition.env.docname
    both = [first.facts[docname]]
    if docname in first.printed:
        is_for_print = is_shown(edition, on_web=False, in_print=True)
        both.insert(0 if is_for_print else 1, first.printed[docname].facts)
    return [facts.outline for facts in both if facts.outline]


class Pairing:
    """A translation beside its original. ``own`` is the translation's, ``their`` the original's.

    The original's lists hold what any audience sees, so that a translation of a hidden passage
    is known as that.
    """

    def __init__(self, edition: Edition, document: nodes.document, seen: list[Outline]) -> None:
        self.labels, self.outline = edition.labels, seen[0]
        self._first_labels = (edition.original or edition).labels
        self.own_sections = read_sections(edition, document)
        self.own_items = [
            (number, item)
            for number, section in enumerate(self.own_sections)
            for node in section.content
            for item in items_in(node)
        ]
        keys = _joined([[each.key for each in outline.sections[1:]] for outline in seen])
        numbers = {key: number for number, key in enumerate(keys, 1)}
        self.their_headings, self.their_items = _of_all_audiences(seen, numbers)
        #: By their numbers, the original's sections that this audience sees.
        self.shown: dict[int, Section] = {
            numbers[each.key] if n else 0: each
            for n, each in enumerate(self.outline.sections)
            if each.is_visible or not n
        }
        self.shown_items = {i.key: i for s in self.shown.values() for i in s.items if i.is_visible}
        self._skipped = "\n".join(edition.reading.skipped)
        #: The kinds and years of entries that no audience sees, less those hidden here too.
        self._hidden = reduce(and_, (each.hidden for each in seen))
        self._hidden = self._hidden - counterparts.hidden_entries(edition.reading.skipped)
        self._pair()

    def _pair(self) -> None:
        own = [record_of(node) for _, node in self.own_items]
        theirs = [item.record for _, item in self.their_items]
        self.scores = counterparts.likenesses(own, theirs, self.labels)
        self.items: Pairs = counterparts.pair_items(self.scores, lambda *_: True, {})
        headings = [each.heading for each in self.own_sections]
        self.sections, self.problems = counterparts.pair_named_headings(
            headings, self.their_headings
        )
        for signs in (self._same_words(), self._same_items()):
            counterparts.pair_by_sign(self.sections, signs)
        self._pair_by_kind()
        hidden = {*range(len(self.their_headings))} - self.shown.keys()
        unlike = {*self._other_labels()}
        sure, alike = set(self.sections), counterparts.spelt_alike(headings, self.their_headings)
        counterparts.pair_by_sign(self.sections, alike)
        self._spelt = self.sections.keys() - sure
        counterparts.pair_by_place(self.sections, headings, self.their_headings, hidden, unlike)
        self._unsure = self.sections.keys() - sure
        trusted = [
            {n: each for n, each in row.items() if not each.is_by_date_alone or self._fits(own, n)}
            for own, row in enumerate(self.scores)
        ]
        self.items = {}
        for is_near in (lambda *_: True, self._in_same_section, self._in_same_audience):
            self.items = counterparts.pair_items(trusted, is_near, self.items)

    def guesses(self) -> list[tuple[Heading, Heading]]:
        """List the pairs that only order or a near spelling made, where an item depends on that."""
        theirs, filled = self.their_headings, {section for section, _ in self.their_items}
        for number in reversed(range(len(theirs))):
            filled |= {theirs[number].parent} if number in filled else set()
        pairs = {n: self.sections[n] for n in self._unsure if self.sections[n] in filled}
        placed = Counter(theirs[their].parent for n, their in pairs.items() if n not in self._spelt)
        return [
            (self.own_sections[own].heading, theirs[their])
            for own, their in sorted(pairs.items())
            if (own != their if own in self._spelt else placed[theirs[their].parent] > 1)
        ]

    def _fits(self, own: int, their: int) -> bool:
        """Tell whether a date is enough to pair two entries.

        It is not in another section, or if the original has hidden an entry of that kind and year.
        """
        section, node = self.own_items[own]
        if (start := node["entry"].when.start) and self._hidden[node["entry"].kind, start.year]:
            return False
        return not self.sections.get(section) or self._in_same_section(own, their)

    def _in_same_section(self, own: int, their: int) -> bool:
        return self.sections.get(self.own_items[own][0]) == self.their_items[their][0]

    def _in_same_audience(self, own: int, their: int) -> bool:
        """Prefer what this audience sees, if the translation hides such an item of its own too."""
        opening = self.own_items[own][1]["opening"].lstrip(":`~. ")
        is_shown = self.their_items[their][1].key in self.shown_items
        hides_one = opening.split(maxsplit=1)[0] in self._skipped
        return is_shown and hides_one and self._in_same_section(own, their)

    def _same_words(self) -> Iterator[tuple[int, int]]:
        """Yield the headings that share words or a label, or whose words a label translates."""

        def spellings(heading: Heading) -> set[str]:
            labels = (name for name in heading.anchors if not _NUMBERED.fullmatch(name))
            return {slugify(heading.words), *labels}

        ours = [spellings(each.heading) for each in self.own_sections]
        for their, heading in enumerate(self.their_headings):
            theirs = {*spellings(heading), slugify(self.labels.typed(heading.words))} - {""}
            yield from ((own, their) for own, each in enumerate(ours) if each & theirs)

    def _pair_by_kind(self) -> None:
        """Pair each heading that is a kind's label with the one section that has that kind."""
        known, theirs = set(self.sections), self.their_headings
        signs = (
            (own, their)
            for own, kind in self._own_kinds().items()
            for their in self.shown
            if bool(self.own_sections[own].heading.parent) == bool(theirs[their].parent)
            and kind in self._kinds_in(their)
        )
        counterparts.pair_by_sign(self.sections, signs)
        for own, their in self.sections.items():
            if own not in known and own != their and len(self.own_sections) == len(theirs):
                message = (
                    f'this heading is taken to translate "{theirs[their].words}", though it stands '
                    f'where "{theirs[own].words}" does; end this line with '
                    f"{name_of(theirs[their])} or {name_of(theirs[own])}"
                )
                self.problems.append(
                    Problem(self.own_sections[own].heading.location, message, "page")
                )

    def _own_kinds(self) -> dict[int, str]:
        """Map each of the translation's headings that is the label of a kind to that kind."""
        kinds = {slugify(self.labels(kind.heading)): name for name, kind in ENTRY_KINDS.items()}
        slugs = (slugify(each.heading.words) for each in self.own_sections)
        return {
            n: kinds[slug] for n, slug in enumerate(slugs) if kinds.get(slug, "entry") != "entry"
        }

    def _other_labels(self) -> Iterator[tuple[int, int]]:
        """Yield the pairs of headings that are the labels of two different kinds."""
        kinds = {slugify(self._first_labels(k.heading)): name for name, k in ENTRY_KINDS.items()}
        for (own, kind), their in product(self._own_kinds().items(), self.shown):
            other = kinds.get(slugify(self.their_headings[their].words), kind)
            if other != kind and kind not in self._kinds_in(their):
                yield own, their

    def _kinds_in(self, section: int) -> set[str]:
        """Return the kinds of the outermost entries in a section and the sections under it."""
        records = (item.record for block in self.shown[section].blocks for item in block.items)
        kinds = {kind for each in records for kind in _kinds_of(each)}
        below = (n for n in self.shown if n and self.their_headings[n].parent == section)
        return kinds.union(*map(self._kinds_in, below))

    def _same_items(self) -> Iterator[tuple[int, int]]:
        for own, their in self.items.items():
            yield self.own_items[own][0], self.their_items[their][0]


def name_of(heading: Heading) -> str:
    """Return what a translation types to name this heading."""
    return f"{{#{heading.named or slugify(heading.words) or heading.anchors[0]}}}"


def _kinds_of(record: Record) -> tuple[str, ...]:
    if isinstance(record, Entry):
        return (record.kind,)
    return record.types if isinstance(record, Query) and record.name == "entries" else ("",)


def _of_all_audiences(
    seen: list[Outline], by_key: dict[Key, int]
) -> tuple[list[Heading], list[tuple[int, Item]]]:
    """Join the audiences' headings, and their items, each with the number of its section."""
    headings = {0: seen[0].sections[0].heading}
    items: dict[Key, tuple[int, Item]] = {}
    for outline in reversed(seen):
        numbers = [0, *(by_key[each.key] for each in outline.sections[1:])]
        for number, section in zip(numbers, outline.sections, strict=True):
            headings[number] = replace(section.heading, parent=numbers[section.heading.parent])
            items |= {item.key: (number, item) for item in section.items}
    keys = _joined([[item.key for each in o.sections for item in each.items] for o in seen])
    return [headings[n] for n in sorted(headings)], [items[key] for key in keys]


def _joined(sequences: list[list[T]]) -> list[T]:
    """Join sequences that share members, so that each keeps its order."""
    joined = list(dict.fromkeys(sequences[0]))
    for sequence in sequences[1:]:
        place = 0
        for member in sequence:
            if member not in joined:
                joined.insert(place, member)
            place = joined.index(member) + 1
    return joined
