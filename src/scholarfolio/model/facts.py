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
    on_web: bool = True


@dataclass(frozen=True, slots=True)
class LinkedFile:
    path: str  #: from the site's root
    location: Location
    on_web: bool  #: if not, only a document can show the link
    entry: str  #: the anchor of the entry that holds the link, if one does


@dataclass(frozen=True, slots=True)
class MissingFile:
    """What raw HTML loads and the site's folder lacks. It is no problem if the build makes it."""

    name: str  #: as typed
    problem: Problem


@dataclass(frozen=True, slots=True)
class TypedEntry:
    """An entry's own lines, for a translation of its page that holds no entries."""

    text: str
    location: Location
    section: int  #: which of the page's sections holds it
    sections: int  #: how many there are
    on_web: bool
    in_documents: bool


@dataclass(frozen=True, slots=True)
class Facts:
    title: Phrase = ()
    text: Phrase = ()  #: the prose, without entries and cards
    lead: Phrase = ()  #: its first paragraph
    images: tuple[str, ...] = ()  #: those in its text, from the site's root
    entries: tuple[Entry, ...] = ()
    typed_entries: tuple[TypedEntry, ...] = ()  #: only of a page that has translations
    summaries: tuple[Summary, ...] = ()
    queries: tuple[Query, ...] = ()
    web_queries: tuple[Query, ...] = ()  #: without those inside {only} cv and the like
    linked_pages: frozenset[str] = frozenset()
    mentions: tuple[Ref, ...] = ()  #: roles
    files: tuple[LinkedFile, ...] = ()  #: named by links and raw HTML
    downloads: tuple[LinkedFile, ...] = ()  #: those that Sphinx copies to _downloads
    missing: tuple[MissingFile, ...] = ()
    hidden_anchors: frozenset[str] = frozenset()  #: those of passages that are not on the web
    has_hidden: bool = False  #: its source has comments, or passages that are not on the web
    included: bool = False  #: another page includes this one, and so holds its entries
    problems: tuple[Problem, ...] = ()
    has_formulas: bool = False
    needs_sphinx: bool = True  #: it has links, pictures or the like, which Sphinx looks up
