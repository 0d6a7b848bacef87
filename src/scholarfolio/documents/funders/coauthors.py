"""The table of co-authors and collaborators that NSF asks for."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from scholarfolio.bibliography.fields.names import is_team
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.lists import is_in
from scholarfolio.content.spellings import (
    NameIndex,
    Spelling,
    author_spelling,
    given_names_agree,
    is_initial,
    letters,
)
from scholarfolio.documents.funders.names import (
    Named,
    affiliation_of,
    family_first,
    name_of,
    named_person,
)
from scholarfolio.documents.sheets import Rows
from scholarfolio.documents.tally import note_on
from scholarfolio.model.dates import Date, When, Window
from scholarfolio.model.entry import Entry
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Author, Paper
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Problem

HEADER = (
    "4",
    "Name:",
    "Organizational Affiliation",
    "Optional  (email, Department)",
    "Last Active",
)
#: Each spelling, with its person's id if it has one, and its papers.
_Names = list[tuple[tuple[Author, str], list[Paper]]]


class CoauthorTable(NamedTuple):
    rows: Rows  #: a header, and a row for each person
    notes: list[Problem]  #: on what could not be placed
    papers: list[Paper]  #: with ``entries``, what the rows are made from
    entries: list[Entry]


@dataclass(eq=False)
class _Colleague:
    name: Author  #: the fullest spelling
    person: Person | None = None
    spellings: list[Spelling] = field(default_factory=list)
    papers: dict[str, Paper] = field(default_factory=dict)
    dates: list[Date] = field(default_factory=list)  #: of joint grants and projects
    institutions: dict[str, str] = field(default_factory=dict)  #: by a paper's key

    def row(self, today: datetime.date) -> Sequence[str]:
        person, shown = self.person, family_first(self.name)
        newest = max(self.institutions, key=lambda key: self.papers[key].recency, default="")
        latest = self.institutions.get(newest, "")
        about = affiliation_of(person, today) or latest, person.email if person else ""
        return "A:" if self.papers else "C:", shown, *about, self._last_active(today)

    def _last_active(self, today: datetime.date) -> str:
        """Return the latest joint date, or "" while a joint paper has yet to get its date."""
        whens = [When.of(paper.date) for paper in self.papers.values() if paper.status]
        if any(not when or when.is_upcoming(today) for when in whens):
            return ""
        dates = [*self.dates, *(paper.date for paper in self.papers.values() if paper.date)]
        return max(dates, key=lambda date: date.first).iso if dates else ""

    def by_institution(self) -> list["_Colleague"]:
        """Part the papers into those of namesakes: groups with no institution in common."""
        groups: list[tuple[set[str], list[str]]] = []
        for key in sorted(self.institutions, key=lambda key: self.papers[key].recency):
            places = set(self.institutions[key].casefold().split("; "))
            joined = [group for group in groups if group[0] & places]
            groups = [group for group in groups if group not in joined]
            keys = [each for _, found in joined for each in found]
            groups.append((places.union(*(group[0] for group in joined)), [*keys, key]))
        if self.person or len(groups) < 2:
            return [self]
        groups[-1][1].extend(key for key in self.papers if key not in self.institutions)
        return [
            replace(
                self,
                papers={key: self.papers[key] for key in keys},
                institutions={k: self.institutions[k] for k in keys if k in self.institutions},
            )
            for _, keys in groups
        ]


def coauthor_rows(catalog: Catalog, owner: Person | None, window: Window) -> CoauthorTable:
    papers = catalog.papers_by_person.get(owner.id, []) if owner else catalog.papers
    undated = (paper for paper in papers if not (paper.date or paper.status))
    notes = [note_on(paper, "has no date, so its authors are left out") for paper in undated]
    papers = [paper for paper in papers if is_in(window, paper, catalog.today)]
    notes += (
        note_on(p, 'ends in "and others"; add the rest by hand') for p in papers if p.more_authors
    )
    known = _coauthors(catalog, _names(catalog, papers, owner, notes), notes)
    entries = _add_collaborators(known, catalog, owner, window, notes)
    for colleague in known.values():
        if colleague.person:
            colleague.name = max(colleague.name, name_of(colleague.person), key=_fullness)
    rows: list[Sequence[str]] = []
    for colleague in (each for each in known.values() if not owner or each.person is not owner):
        rows += _rows(colleague, catalog.today, notes)
    rows.sort(key=lambda row: (row[0], letters(row[1]), row))
    return CoauthorTable([HEADER, *rows], notes, papers, entries)


def _add_collaborators(
    known: dict[str, _Colleague],
    catalog: Catalog,
    owner: Person | None,
    window: Window,
    notes: list[Problem],
) -> list[Entry]:
    """Add the people of grants and projects to the colleagues, and return those grants."""
    now, entries = Date(catalog.today.year, catalog.today.month), []
    for item in _joint_work(catalog, owner):
        others = [Named(name_of(person), person) for person in catalog.people_of(item)]
        if isinstance(item, Entry):
            others += [named_person(name, item, catalog) for name in item.names]
        others = [each for each in others if not owner or each.person is not owner]
        if others and not item.when.periods:
            message = "this has no date, so its people are left out"
            notes.append(Problem(item.location, message, "note"))
        if others and window.holds(item.when):
            for named in others:
                dates = _collaborator(known, named).dates
                dates.append(min(item.when.end or now, now, key=lambda date: date.first))
            if isinstance(item, Entry):
                entries.append(item)
                message = 'this ends in "and others"; add the rest by hand'
                notes += [Problem(item.location, message, "note")] if item.more_names else []
    return entries


def _collaborator(known: dict[str, _Colleague], named: Named) -> _Colleague:
    """Find the one colleague whom a collaborator's name fits, or else add a colleague."""
    if named.person:
        return known.setdefault(named.person.id, _Colleague(named.name, named.person))
    name = Author(named.plain, named.name.family, named.name.given, named.name.suffix)
    alike = _alike((each for each in known.values() if each.spellings), name, set())
    if len(alike) > 1:  # "D. Pellow" may have been left apart from both Dana and Derek
        alike = [each for each in alike if _fullness(each.name)[0]]
    if len(alike) != 1:
        return known.setdefault(f"\0{len(known)}", _Colleague(name, None, [author_spelling(name)]))
    alike[0].name = max(alike[0].name, name, key=_fullness)
    return alike[0]


def _rows(colleague: _Colleague, today: datetime.date, notes: list[Problem]) -> list[Sequence[str]]:
    """Give a row to each namesake, unless the years show that one person may have moved."""
    parts = colleague.by_institution()
    if len(parts) == 1:
        return [colleague.row(today)]
    rows = [part.row(today) for part in parts]
    years = [[part.papers[key].year or today.year for key in part.institutions] for part in parts]
    doubt = f'names "{colleague.name.display}", who is at {" and at ".join(row[2] for row in rows)}'
    paper = next(iter(parts[-1].papers.values()))
    if all(max(earlier) < min(later) for earlier, later in pairwise(years)):
        notes.append(
            note_on(paper, f"{doubt}; only the latest has a row, so add one for a namesake")
        )
        return [colleague.row(today)]
    notes.append(note_on(paper, f"{doubt}; each has a row, so delete one for one person who moved"))
    return rows


def _coauthors(catalog: Catalog, names: _Names, notes: list[Problem]) -> dict[str, _Colleague]:
    """Merge the names into colleagues, and add a note for each doubt.

    One of the site's people is filed under their id, and anyone else under a key of no meaning.
    """
    known: dict[str, _Colleague] = {}
    # The others, by family name and by whole name: "Di Martino" is split in several ways.
    others: dict[str, list[_Colleague]] = defaultdict(list)
    for (name, person_id), found in names:
        if not person_id and not name.given and is_team(name.display):
            notes.append(note_on(found[0], f'names the team "{name.display}", which is left out'))
            continue
        keys = {paper.key for paper in found}
        handles = {letters(name.family), letters(name.display)}
        namesakes = dict.fromkeys(each for handle in sorted(handles) for each in others[handle])
        alike = [] if person_id else _alike(namesakes, name, keys)
        turned = others[letters(name.family + name.given)] if name.given and not alike else []
        if doubts := alike if len(alike) > 1 else turned:
            choices = " or ".join(each.name.display for each in doubts)
            notes.append(note_on(found[0], f'names "{name.display}", who may be {choices}'))
        colleague = known.get(person_id) or (alike[0] if len(alike) == 1 else None)
        if not colleague:
            colleague = _Colleague(name, catalog.people.get(person_id))
            known[person_id or f"\0{len(known)}"] = colleague
            if not person_id:
                for handle in handles:
                    others[handle].append(colleague)
        colleague.spellings.append(author_spelling(name))
        colleague.papers |= {paper.key: paper for paper in found}
        colleague.institutions.update(_institutions(name, found))
        for key, count in Counter(paper.key for paper in found).items():
            if count > 1:
                twice = f'names "{name.display}" more than once; add a row for each namesake'
                notes.append(note_on(colleague.papers[key], twice))
    return known


def _names(
    catalog: Catalog, papers: Sequence[Paper], owner: Person | None, notes: list[Problem]
) -> _Names:
    """Return the spellings on these papers, the fullest first, without the owner's other ones."""
    found = defaultdict(list)
    owners = _owners_spellings(catalog, papers, owner, notes) if owner else set()
    for paper in papers:
        ids = catalog.named_in(paper)
        for name in (each for each in paper.creators if each.display not in owners):
            bare = Author(name.display, name.family, name.given, name.suffix)
            found[bare, ids.get(name, "")].append(paper)
    return sorted(found.items(), key=lambda item: _fullness(item[0][0]), reverse=True)


def _owners_spellings(
    catalog: Catalog, papers: Sequence[Paper], owner: Person, notes: list[Problem]
) -> set[str]:
    """Find the one name like the owner's, as Matthew for Matt, on papers that do not name them."""
    unnamed = [paper for paper in papers if owner.id not in catalog.named_in(paper).values()]
    keys = {paper.key for paper in unnamed}
    beside = {name.display for p in papers if p.key not in keys for name in p.creators}
    index, spellings = NameIndex([owner]), set[str]()
    for paper in unnamed:
        ours = catalog.named_in(paper)
        names = [n for n in paper.creators if n not in ours and n.display not in beside]
        alike = [name.display for name in names if index.resembled(name)]
        if len(alike) == 1 and alike[0] not in spellings:
            spellings.add(alike[0])
            taken = f'names "{alike[0]}", who is taken to be {owner.name} and left out'
            notes.append(note_on(paper, f"{taken}; if that is right, add it to their aliases"))
        elif len(alike) != 1 and not paper.more_authors and any(name.given for name in names):
            doubt = f"does not name {owner.name}, who may be in the table under another name"
            notes.append(note_on(paper, f"{doubt}; if so, add it to their aliases"))
    return spellings


def _fullness(name: Author) -> tuple[int, int, bool]:
    given = author_spelling(name).given
    return sum(not is_initial(each) for each in given), len(given), not name.display.isascii()


def _alike(namesakes: Iterable[_Colleague], name: Author, papers: set[str]) -> list[_Colleague]:
    """Return the colleagues whom a name could stand for. Two names on one paper are two people."""
    others = [each for each in namesakes if papers.isdisjoint(each.papers)]
    own = author_spelling(name)

    def fits(other: Spelling) -> bool:
        return own.family == other.family and given_names_agree(own, other)

    same = [each for each in others if "".join(own.exact) == "".join(each.spellings[0].exact)]
    return same or [each for each in others if all(map(fits, each.spellings))]


def _institutions(name: Author, papers: Sequence[Paper]) -> Iterator[tuple[str, str]]:
    """Yield an author's institution on each paper for which ``sync --citations`` saved one."""
    for paper in papers:
        saved = dict(paper.citations.institutions) if paper.citations else {}
        if name.display in saved:
            yield paper.key, saved[name.display]


def _joint_work(catalog: Catalog, owner: Person | None) -> Iterator[Entry | Page]:
    """Yield the grants and projects whose people NSF counts as collaborators."""
    entries = catalog.entries_by_person.get(owner.id, []) if owner else catalog.entries
    pages = catalog.pages_by_person.get(owner.id, []) if owner else catalog.projects_and_posts
    yield from (
        entry for entry in entries if entry.kind == "grant" and (entry.people or entry.names)
    )
    yield from (page for page in pages if page.kind == "project" and page.people)
