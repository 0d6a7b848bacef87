"""The facts that are recorded as one page's body is read, with what its lists ask for."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from scholarfolio.model.dates import Window
from scholarfolio.model.entry import PROPOSALS, Entry
from scholarfolio.model.links import Phrase, Ref
from scholarfolio.model.outline import Outline
from scholarfolio.model.problems import Location, Problem

#: What a page's links, pictures and citations are resolved from. "names" are titles, labels,
#: numbers and files. "cited" are the page's own papers, and "library" all papers and citations.
Lookup = Literal["names", "cited", "library", "unknown"]


@dataclass(frozen=True, slots=True)
class Query:
    """The options of one list directive, which say what the list holds."""

    name: str  #: the directive's name
    docname: str
    location: Location
    people: tuple[Ref, ...] = ()
    everyone: bool = False  #: ``:people: all``
    limit: int | None = None
    group_by: str = "year"
    sort: str = ""  #: "date", "oldest", "start" or "citations"; empty is the list's usual order
    selected: bool = False
    or_latest: bool = False  #: with ``selected``: all papers, if none is selected
    unless_selected: bool = False  #: no papers, if any is selected
    papers: tuple[Ref, ...] = ()
    types: tuple[str, ...] = ()  #: types of paper, or kinds of entry
    entry_types: tuple[str, ...] = ()  #: values of an entry's ``type``
    statuses: tuple[str, ...] = ()  #: of entries, with "" for undated ones; empty is no proposals
    window: Window = Window()  #: ``:since:`` and ``:until:``
    tags: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    while_members: bool = False
    style: str = ""  #: empty for the site's
    style_line: int = 0  #: the line of ``:style:``
    numbered: str = ""  #: "up", "down" or "none"; empty leaves it to the style
    marks: tuple[str, ...] = ()  #: names of groups, or "mentees"
    counted: bool = False  #: each heading says how many items it has
    brief: bool = False  #: entries have no text, links or nested entries
    total: bool = False  #: the entries' amounts are added up
    layout: str = ""  #: empty for the list's usual one
    columns: tuple[str, ...] = ()  #: of a table of entries, by the names of their fields

    @property
    def at_any_time(self) -> "Query":
        """The same list with no window and no limit, and with what it drops for want of a date."""
        undated = ("",) if {*self.statuses} - {*PROPOSALS} else ()
        return replace(self, window=Window(), limit=None, statuses=self.statuses + undated)


@dataclass(frozen=True, slots=True)
class ListSection:
    """A section that holds only lists, and perhaps links to other pages on lines of their own."""

    heading: Phrase
    queries: tuple[Query, ...]  #: its lists, with those of its subsections
    links: tuple[tuple[str, Phrase], ...]  #: each page that it links to, with the link's words
    anchor: str = ""


@dataclass(frozen=True, slots=True)
class Summary:
    """A ``{paper}`` card. Its body stays in the doctree, under ``anchor``."""

    paper: Ref
    anchor: str
    text: Phrase


@dataclass(frozen=True, slots=True)
class LinkedFile:
    path: str  #: from the site's root
    location: Location


@dataclass(frozen=True, slots=True)
class MissingFile:
    """A file that a bare address names and the site lacks. It is no problem if a build makes it."""

    name: str  #: as typed
    problem: Problem


@dataclass(frozen=True, slots=True)
class Facts:
    """Everything that other pages and outputs need to know of one page's body."""

    title: Phrase = ()
    text: Phrase = ()  #: the prose, without entries and cards
    lead: Phrase = ()  #: its first paragraph
    images: tuple[str, ...] = ()  #: the images in its text, from the site's root
    entries: tuple[Entry, ...] = ()
    invisible_entries: tuple[Entry, ...] = ()  #: in hidden HTML, and so on this page alone
    outline: Outline | None = None  #: only of a page that has translations
    summaries: tuple[Summary, ...] = ()
    queries: tuple[Query, ...] = ()
    list_sections: tuple[ListSection, ...] = ()  #: the outer ones before those inside them
    only_lists: ListSection | None = None  #: the whole page, if it has nothing, or only lists
    linked_pages: tuple[str, ...] = ()  #: once for each link
    linked_labels: tuple[str, ...] = ()  #: the targets of links that may name a label
    addresses: tuple[str, ...] = ()  #: of links that Sphinx does not look up, as typed
    mentions: tuple[Ref, ...] = ()  #: made with roles such as {person}
    files: tuple[LinkedFile, ...] = ()  #: named by links and raw HTML
    pictures: tuple[LinkedFile, ...] = ()  #: every image, invisible ones too
    missing: tuple[MissingFile, ...] = ()
    included: bool = False  #: another page includes this one, and so holds its entries
    problems: tuple[Problem, ...] = ()
    characters: tuple[str, ...] = ()  #: those of its text, beyond ASCII, for the fonts
    formula_characters: str = ""
    looks_up: frozenset[Lookup] = frozenset({"unknown"})  #: as Sphinx writes the page

    @property
    def shown_papers(self) -> list[Ref]:
        """The papers that its cards and lists name."""
        listed = [ref for query in self.queries for ref in query.papers]
        return [summary.paper for summary in self.summaries] + listed

    def map_entries(self, change: Callable[[Entry], Entry]) -> "Facts":
        """Return these facts with each entry changed, whether it is visible or not."""
        entries, invisible = map(change, self.entries), map(change, self.invisible_entries)
        return replace(self, entries=tuple(entries), invisible_entries=tuple(invisible))
