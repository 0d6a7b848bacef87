"""The option ``:mark:``, which marks the authors who are in a group or are someone's mentees."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.spellings import NameIndex
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.facts import Query
from scholarfolio.model.links import Ref
from scholarfolio.model.paper import Author, Paper
from scholarfolio.model.person import Person
from scholarfolio.model.slugs import fold

MENTEES = "mentees"
_SYMBOLS = "‡§¶‖#◊°+"
#: What follows the name in a title such as "Li Wen, PhD student".
_AFTER_NAME = re.compile(r"\s*(?:[,:;(（]|\s[-–—]\s).*")


def mark_authors(papers: Sequence[Paper], query: Query, catalog: Catalog) -> list[Paper]:
    """Copy the papers, giving each marked author a role, and each role a symbol."""
    if not query.marks:
        return list(papers)
    groups = [_Group(name, query, catalog) for name in query.marks]
    taken = {mark for paper in papers for name in paper.byline for mark in name.symbols}
    taken.update(symbol for paper in papers for _, symbol in paper.role_symbols)
    free = [*(s for s in _SYMBOLS if s not in taken), *(f"({n})" for n in "abcdefghij")]
    symbols = tuple(zip((group.role for group in groups), free, strict=False))

    def marked(paper: Paper) -> Paper:
        ids = catalog.named_in(paper)
        found = [(a, g.role) for a in paper.byline for g in groups if g.has(a, ids.get(a))]
        return replace(paper, marked=tuple(found), role_symbols=symbols + paper.role_symbols)

    return [marked(paper) for paper in papers]


class _Group:
    """The people that one value of the option stands for."""

    def __init__(self, typed: str, query: Query, catalog: Catalog) -> None:
        wanted, outsiders = fold(typed), list[Person]()
        people = [
            person
            for person in catalog.people.values()
            if fold(person.group) == wanted
            or (wanted == "alumni" and person.has_left(catalog.today))
        ]
        #: What the legend calls them, as a label.
        self.role = {MENTEES: "Mentee", "alumni": "Alumni"}.get(wanted, typed)
        if wanted == MENTEES:
            people, outsiders = _mentees(query, catalog)
        self._ids = {person.id for person in people}
        self._outsiders = NameIndex(outsiders)

    def has(self, author: Author, person_id: str | None) -> bool:
        return person_id in self._ids if person_id else self._outsiders.fit(author) is not None


def _mentees(query: Query, catalog: Catalog) -> tuple[list[Person], list[Person]]:
    """Return the site's people whom the owners mentor, and the mentees known only by a title."""
    owner = None if query.everyone else catalog.owner_of(query.docname)
    owners = catalog.people_in(query.people) or ([owner] if owner else catalog.researchers)
    refs, outsiders = list[Ref](), []
    for entry in catalog.entries:
        if (
            ENTRY_KINDS[entry.kind].people == "mentees"
            and catalog.owner_of(entry.docname) in owners
        ):
            name = _AFTER_NAME.sub("", catalog.say(entry.title))
            refs += [*entry.people, Ref("person", name, entry.location, entry.docname)]
            refs += [p for p in entry.title if isinstance(p, Ref) and p.kind == "person"]
            others = [f"{each.given} {each.family}".strip() for each in entry.names]
            refs += [Ref("person", each, entry.location, entry.docname) for each in others]
            outsiders += [Person(each, each, entry.location) for each in (name, *others)]
    return catalog.people_in(refs), outsiders
