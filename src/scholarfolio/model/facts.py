"""What reading one page's body records."""

from dataclasses import dataclass

from scholarfolio.model.entry import Entry
from scholarfolio.model.problems import Problem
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
    mentions: tuple[Ref, ...] = ()  #: roles
    problems: tuple[Problem, ...] = ()
