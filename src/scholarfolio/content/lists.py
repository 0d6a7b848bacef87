"""Answering a list's Query from the Catalog: its items, their groups, and its further pages."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple, TypeVar

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.entry_order import in_order, is_oldest_first
from scholarfolio.content.statuses import has_status
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.dates import Date, When, Window
from scholarfolio.model.entry import SECTIONS, Entry
from scholarfolio.model.facts import Query
from scholarfolio.model.page import Page
from scholarfolio.model.paper import PAPER_TYPES, Paper
from scholarfolio.model.person import Person
from scholarfolio.model.slugs import alphabetical, fold, tag_slug

Item = TypeVar("Item")
#: Items under their headings, in order. An empty heading is not shown.
Groups = list[tuple[str, list[Item]]]

#: A longer list of papers continues on further pages.
PART_SIZE = 1000
#: The shortest list that gets a filter.
FILTER_FROM = 10


def select_papers(catalog: Catalog, query: Query) -> list[Paper]:
    papers = _whose(catalog, query, catalog.papers, catalog.papers_by_person)
    if query.papers:
        # Keys typed by hand are shown whoever's they are, unless `people` says otherwise.
        theirs = {paper.key for paper in papers}
        papers = [p for p in catalog.papers_in(query.papers) if not query.people or p.key in theirs]
    if query.types or query.tags or query.window or query.while_members:
        papers = [
            paper
            for paper in papers
            if _any_of(query.types, [paper.category or paper.type])
            and _has_tag(query, paper)
            and is_in(query.window, paper, catalog.today)
            and (not query.while_members or _by_a_member(catalog, paper))
        ]
    if query.unless_selected and any(paper.selected for paper in papers):
        return []
    selected = [paper for paper in papers if paper.selected or not query.selected]
    if query.unless_selected or (query.or_latest and not selected):
        selected = [paper for paper in papers if not paper.is_unpublished]
    return _in_order(selected, query)


def _in_order(papers: list[Paper], query: Query) -> list[Paper]:
    """Sort papers as a list asks, and cut them to its limit."""
    if query.sort == "oldest":
        papers = sorted(papers, key=_age_rank)
    elif query.sort:
        papers = sorted(papers, key=lambda paper: paper.recency, reverse=True)
    if query.sort != "citations":
        return papers[: query.limit]
    top = sorted(papers, key=lambda p: -p.citations.count if p.citations else 0)[: query.limit]
    if query.group_by == "year":  # the headings stay in their order
        top.sort(key=_year_rank)
    return top


def _age_rank(paper: Paper) -> tuple[int, bool, tuple[int, ...]]:
    """Rank a paper from the earliest: published, then forthcoming, then unpublished work."""
    stage, date = paper.recency
    return (0, 1, -1).index(stage), not date, date


def _year_rank(paper: Paper) -> tuple[int, int]:
    stage = paper.recency[0]
    return -stage, 0 if stage else -(paper.year or 0)


def is_in(window: Window, paper: Paper, today: datetime.date) -> bool:
    """Tell whether a paper is in a window of dates.

    Forthcoming work is in every window that has no end. If it is undated, it counts as today's.
    """
    if not window or (paper.status and not window.until):
        return True
    now = Date(today.year, today.month, today.day)
    return window.holds(When.of(paper.date or (now if paper.status else None)))


def _by_a_member(catalog: Catalog, paper: Paper) -> bool:
    """Tell whether one of a paper's authors was a member at the paper's date."""
    stays = (Window(person.joined.start, person.until.end) for person in catalog.members_on(paper))
    return any(is_in(stay, paper, catalog.today) for stay in stays)


def group_papers(papers: Sequence[Paper], by: str, labels: Labels) -> Groups[Paper]:
    groups: dict[str, list[Paper]] = {}
    if by == "type":
        groups = {labels(each.heading): [] for each in PAPER_TYPES.values()}
    for paper in papers:
        heading = {"type": type_heading, "year": year_heading}.get(by)
        groups.setdefault(heading(paper, labels) if heading else "", []).append(paper)
    if by == "type":  # after the owner's own categories
        for last in (labels(PAPER_TYPES[name].heading) for name in ("other", "manuscript")):
            groups[last] = groups.pop(last)
    return [(heading, found) for heading, found in groups.items() if found]


def type_heading(paper: Paper, labels: Labels) -> str:
    return paper.category or labels(PAPER_TYPES[paper.type].heading)


def year_heading(paper: Paper, labels: Labels) -> str:
    if paper.is_unpublished:
        return labels(PAPER_TYPES["manuscript"].heading)
    return labels("Forthcoming") if paper.is_forthcoming else str(paper.year or labels("Undated"))


def select_pages(catalog: Catalog, query: Query) -> list[Page]:
    return [
        page
        for page in _whose(catalog, query, catalog.projects_and_posts, catalog.pages_by_person)
        if f"{page.kind}s" == query.name and _has_tag(query, page) and query.window.holds(page.when)
    ][: query.limit]


def select_entries(catalog: Catalog, query: Query) -> list[Entry]:
    entries = matching_entries(catalog, query)
    return (outermost(entries) if shows_nested(query) else entries)[: query.limit]


def matching_entries(catalog: Catalog, query: Query) -> list[Entry]:
    """Return a list's entries in its order, with the nested ones and with no limit."""
    entries = [
        replace(entry, when=query.window.trim(entry.when)) if query.window else entry
        for entry in _whose(catalog, query, catalog.entries, catalog.entries_by_person)
        if entry.kind in query.types
        and entry.docname != query.docname
        and _has_tag(query, entry)
        and _shares_a_word(query.entry_types, entry.types)
        and _has_status(query, entry, catalog.today)
        and query.window.holds(entry.when)
    ]
    return in_order(entries, query, catalog.today)


def _has_status(query: Query, entry: Entry, today: datetime.date) -> bool:
    return has_status(entry, query.statuses, today) if query.statuses else not entry.status


def shows_nested(query: Query) -> bool:
    """Tell whether a list leaves nested entries in their parents, and does not list them apart."""
    return query.group_by == "none" and not query.brief and query.layout in ("", "list")


def group_entries(catalog: Catalog, query: Query, labels: Labels) -> Groups[Entry]:
    """Select a list's entries, and put them under the headings that it asks for."""
    entries = select_entries(catalog, query)
    direction = 1 if is_oldest_first(entries, query, catalog.today) else -1

    def heading(entry: Entry) -> str:
        if query.group_by == "year":
            return str(entry.when.start.year) if entry.when.start else labels("Undated")
        return labels(SECTIONS[entry.section].heading) if query.group_by == "type" else ""

    def place(entry: Entry) -> tuple[int, int | str]:
        if query.group_by == "year":
            return (0, direction * entry.when.start.year) if entry.when.start else (1, 0)
        return (query.types.index(entry.kind), entry.status) if query.group_by == "type" else (0, 0)

    return [(name, list(found)) for name, found in groupby(sorted(entries, key=place), heading)]


def with_sizes(groups: Groups[Item], query: Query) -> Groups[Item]:
    """Add each group's size to its heading, if the list asks for that."""
    return [
        (f"{name} ({len(items)})" if name and query.counted else name, items)
        for name, items in groups
    ]


def outermost(entries: Sequence[Entry]) -> list[Entry]:
    """Return the entries that are not nested in another of these entries."""
    shown = {entry.place: entry for entry in entries}
    parents = ((entry, shown.get(entry.parent_place)) for entry in entries)
    return [entry for entry, parent in parents if not (parent and entry.stays_in(parent))]


def select_people(catalog: Catalog, query: Query, labels: Labels) -> Groups[Person]:
    """Group people: the root researcher's group, then by lowest ``order``, and alumni last."""
    listed = catalog.people_in(query.people) if query.people else directory(catalog)
    current: dict[str, list[Person]] = {}
    alumni: list[Person] = []
    spelling = {"none": ""}
    for person in listed:
        gone = person.has_left(catalog.today)
        if _any_of(query.groups, ["alumni", labels("Alumni")] if gone else [person.group]):
            group = spelling.setdefault(fold(person.group), person.group)
            (alumni if gone else current.setdefault(group, [])).append(person)
    alumni.sort(key=lambda person: person.until.recency, reverse=True)
    # People with no group lead, since under a heading they would seem to belong to it.
    groups = [*sorted(current.items(), key=lambda g: bool(g[0])), (labels("Alumni"), alumni)]
    shown = {person.id for person in [p for _, found in groups for p in found][: query.limit]}
    groups = [(name, [p for p in found if p.id in shown]) for name, found in groups]
    return [
        ("" if len(query.groups) == 1 else labels.typed(name), found)
        for name, found in groups
        if found
    ]


def directory(catalog: Catalog) -> list[Person]:
    """Return the people whom a directory lists, in its order."""
    people = [person for person in catalog.people.values() if fold(person.group) != "none"]
    return sorted(
        people,
        key=lambda p: (
            p.folder != "",
            p.order is None,
            p.order or 0,
            _seniority(p),
            alphabetical(p.name),
        ),
    )


_SENIORITY = (
    ("faculty", "principal", "professor", "lead", "head", "director"),
    ("staff", "scientist", "researcher", "postdoc", "fellow"),
    ("phd", "ph.d", "doctoral", "graduate"),
    ("master", "msc", "student", "undergrad"),
)


def _seniority(person: Person) -> tuple[int, tuple[str, str]]:
    """Rank a person's group for when no ``order`` is given: senior groups come first."""
    words = fold(person.group).split()
    ranks = (n for n, stems in enumerate(_SENIORITY) if any(w.startswith(stems) for w in words))
    return next(ranks, len(_SENIORITY)), alphabetical(person.group)


def _whose(
    catalog: Catalog, query: Query, everything: Sequence[Item], by_person: Mapping[str, list[Item]]
) -> Sequence[Item]:
    """Return the items of the people whom a list names, or else its page's owner's, or else all."""
    owner = catalog.owner_of(query.docname)
    if query.everyone or not (query.people or owner):
        return everything
    people = catalog.people_in(query.people) if query.people or not owner else [owner]
    if len(people) == 1:
        return by_person.get(people[0].id, [])
    theirs = {_identity(item) for person in people for item in by_person.get(person.id, [])}
    return [item for item in everything if _identity(item) in theirs]


def _identity(item: object) -> object:
    """Identify an item. Those who share an entry may each have a copy of their own."""
    return item.place if isinstance(item, Entry) else id(item)


def _has_tag(query: Query, item: Paper | Page | Entry) -> bool:
    return _shares_a_word(query.tags, item.tags)


def _shares_a_word(wanted: Sequence[str], words: Iterable[str]) -> bool:
    return not wanted or not {*map(tag_slug, wanted)}.isdisjoint(map(tag_slug, words))


def _any_of(wanted: Sequence[str], values: Iterable[str]) -> bool:
    return not wanted or not set(map(fold, wanted)).isdisjoint(map(fold, values))


def automatic_list(catalog: Catalog, page: Page) -> Query | None:
    """Make the full list for a profile, unless lists that a visitor can reach show every paper."""
    if page.kind != "profile":
        return None
    listed = {
        paper.key
        for each in catalog.pages.values()
        if each.owner == page.owner and not each.is_project_or_post
        for query in catalog.facts[each.docname].queries
        if query.name == "publications" and (each is page or _is_reachable(catalog, each))
        for paper in select_papers(catalog, query)
    }
    if all(paper.key in listed for paper in catalog.papers_by_person.get(page.owner or "", ())):
        return None
    return Query("publications", page.docname, page.location)


def paper_lists(catalog: Catalog, docname: str) -> list[Query]:
    """Return a page's lists of papers: those that were typed, and those that it gets unasked."""
    if not (page := catalog.pages.get(docname)):
        return []
    found = (
        *catalog.facts[docname].queries,
        automatic_list(catalog, page),
        catalog.linked_papers(page),
    )
    return [query for query in found if query and query.name == "publications"]


def _is_reachable(catalog: Catalog, page: Page) -> bool:
    """Tell whether a page is in the navigation, or another page links to it."""
    if page.nav:
        return not catalog.facts[page.docname].included
    others = [each for each in catalog.pages.values() if each is not page]
    if any(page.docname in catalog.facts[each.docname].linked_pages for each in others):
        return True
    links = [link for each in others for link in each.links]
    links += [link for person in catalog.people.values() for link in person.links]
    return any(catalog.page_at(link) is page for link in links)


class ListPart(NamedTuple):
    docname: str  #: the first part stays on the page where the list was typed
    papers: list[Paper]


def has_filter(query: Query, count: int) -> bool:
    """Tell whether a list gets a filter. Papers that were picked one by one need none."""
    return count > PART_SIZE or (count >= FILTER_FROM and not (query.selected or query.papers))


def split_long_lists(catalog: Catalog, labels: Labels) -> dict[Query, list[ListPart]]:
    if len(catalog.papers) <= PART_SIZE:
        return {}
    parts = {}
    for docname, facts in catalog.facts.items():
        filters = 0
        for query in (*facts.queries, automatic_list(catalog, catalog.pages[docname])):
            if not query or query.name != "publications":
                continue
            papers = select_papers(catalog, query)
            if has_filter(query, len(papers)):
                filters += 1
            stem = f"{docname}-part{filters if filters > 1 else ''}"
            if len(papers) > PART_SIZE:
                groups = group_papers(papers, query.group_by, labels)
                papers = [paper for _, found in groups for paper in found]
                parts[query] = [
                    ListPart(f"{stem}-{n}" if start else docname, papers[start : start + PART_SIZE])
                    for n, start in enumerate(range(0, len(papers), PART_SIZE), 1)
                ]
    return parts
