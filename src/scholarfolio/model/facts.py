"""What reading one page's body records."""

from dataclasses import dataclass

from scholarfolio.model.entry import Entry
from scholarfolio.model.problems import Location, Problem
from scholarfolio.model.query import Query
from scholarfolio.model.refs import Phrase, Ref


@dataclass(frozen=True, slots=True)
class Summary:
    """A ``{paper}`` card. Its body stays in the doctree, under ``anchor``."""

    paper: Ref
    anchor: str
    text: Phrase


@dataclass(frozen=True, slots=True)
class Facts:
    title: Phrase = ()
    text: Phrase = ()  #: the prose, without entries and cards
    lead: Phrase = ()  #: its first paragraph
    entries: tuple[Entry, ...] = ()
    summaries: tuple[Summary, ...] = ()
    queries: tuple[Query, ...] = ()
    web_queries: tuple[Query, ...] = ()  #: without those inside {only} cv and the like
    linked_pages: frozenset[str] = frozenset()
    mentions: tuple[Ref, ...] = ()  #: roles
    files: tuple[tuple[str, Location], ...] = ()  #: named in raw HTML
    included: bool = False  #: another page includes this one, and so holds its entries
    problems: tuple[Problem, ...] = ()
