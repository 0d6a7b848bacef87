"""A publication, as read from a .bib file."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from scholarfolio.model.dates import Date
from scholarfolio.model.links import Link
from scholarfolio.model.problems import Location
from scholarfolio.model.text import Text


class PaperType(NamedTuple):
    name: str  #: what one is called
    heading: str
    csl: str  #: its type in CSL
    ris: str
    schema: str = "ScholarlyArticle"  #: its type at schema.org
    scholar: str = ""  #: Google Scholar's tag for its venue, after ``citation_``


#: The types of paper, in the order in which lists grouped by type show them.
PAPER_TYPES = {
    "book": PaperType("Book", "Books", "book", "BOOK", "Book"),
    "journal": PaperType(
        "Journal article", "Journal articles", "article-journal", "JOUR", scholar="journal_title"
    ),
    "conference": PaperType(
        "Conference paper",
        "Conference papers",
        "paper-conference",
        "CPAPER",
        scholar="conference_title",
    ),
    "chapter": PaperType(
        "Book chapter", "Book chapters", "chapter", "CHAP", "Chapter", "inbook_title"
    ),
    "preprint": PaperType("Preprint", "Preprints", "article", "UNPB"),
    "report": PaperType(
        "Report", "Reports", "report", "RPRT", scholar="technical_report_institution"
    ),
    "thesis": PaperType("Thesis", "Theses", "thesis", "THES", "Thesis", "dissertation_institution"),
    "review": PaperType("Review", "Reviews", "review", "JOUR", scholar="journal_title"),
    "dataset": PaperType("Dataset", "Datasets", "dataset", "DATA", "Dataset"),
    "software": PaperType("Software", "Software", "software", "COMP", "SoftwareSourceCode"),
    "patent": PaperType("Patent", "Patents", "patent", "PAT", "CreativeWork"),
    "other": PaperType("Publication", "Other publications", "document", "GEN"),
    "manuscript": PaperType(
        "Manuscript", "Manuscripts in progress", "manuscript", "UNPB", "CreativeWork"
    ),
}
#: The statuses of work that is going to appear. Any other is that of work not yet accepted.
ACCEPTED = ("in press", "forthcoming", "accepted", "conditionally accepted")
#: The ``author+an`` roles whose symbols are fixed. Others are in ``Paper.role_symbols``.
ROLE_SYMBOLS = {"equal": "*", "corresponding": "†"}
#: A longer list of names is whole only on the paper's page and in exports.
MANY_AUTHORS = 100


class Author(NamedTuple):
    """A name on a paper, as a tuple: a library may hash and store a million of them."""

    display: str  #: as a reader sees it: given name first, no marks
    family: str  #: with its particle; the whole name for a team or an unsplit CJK name
    given: str = ""
    suffix: str = ""
    symbols: str = ""  #: marks typed into the name, such as ``*``
    roles: tuple[str, ...] = ()  #: from ``author+an``, such as ``equal``


class Original(NamedTuple):
    """The first edition of a work that is reprinted or translated."""

    year: str = ""  #: or a span of years
    title: str = ""
    publisher: str = ""
    place: str = ""


@dataclass(frozen=True, slots=True)
class Citations:
    """A paper's figures from OpenAlex on one day."""

    count: int
    date: Date
    title: str = ""  #: OpenAlex's title, which tells a reader of the file which paper is meant
    work: str = ""  #: the paper's id at OpenAlex, such as ``W123``
    open_access: str = ""  #: the address of a free copy
    retracted: bool = False
    institutions: tuple[tuple[str, str], ...] = ()  #: by each author's ``display``


@dataclass(frozen=True, slots=True)
class Paper:
    key: str  #: unique on the site
    slug: str  #: unique too: the page is ``papers/<slug>/``
    location: Location
    files: tuple[str, ...]  #: every .bib file that holds this entry
    title: Text
    type: str = "other"  #: a key of PAPER_TYPES
    category: str = ""  #: the owner's own heading, which overrides the type's
    old_keys: tuple[str, ...] = ()  #: biblatex's ``ids``

    authors: tuple[Author, ...] = ()
    more_authors: bool = False  #: ``and others``
    editors: tuple[Author, ...] = ()
    translators: tuple[Author, ...] = ()
    book_authors: tuple[Author, ...] = ()  #: who wrote the book that this is a part of
    collaboration: str = ""
    people: tuple[str, ...] = ()  #: as typed: an id adds, ``-id`` removes
    people_line: int = 0  #: where ``people`` is typed
    #: Each further role of its authors, with the symbol that it has throughout the library.
    role_symbols: tuple[tuple[str, str], ...] = ()
    marked: tuple[tuple[Author, str], ...] = ()  #: the roles that one list's ``:mark:`` adds

    date: Date | None = None
    last_year: int | None = None  #: the end of work that spans years; 0 while it goes on
    year_letter: str = ""  #: the "a" of 2020a, which one list adds
    status: str = ""  #: "in press", "submitted": the stage of work that has not appeared

    venue: Text = field(default_factory=Text)  #: journal, book, school, institution or server
    main_title: Text = field(default_factory=Text)  #: of the whole work, if this is one volume
    issue_title: str = ""  #: of a journal's special issue
    original: Original = field(default_factory=Original)
    abbr: str = ""
    genre: str = ""  #: "PhD thesis", "Technical report"
    volume: str = ""
    volumes: str = ""  #: how many the work has
    number: str = ""  #: a patent's starts with the code of its country
    pages: str = ""
    chapter: str = ""
    series: str = ""
    edition: str = ""
    version: str = ""
    publisher: str = ""
    place: str = ""

    doi: str = ""
    arxiv: str = ""
    isbn: str = ""
    issn: str = ""
    url: str = ""
    #: The links, in the order shown: ``doi``, ``arxiv``, ``url``, ``pdf``, ``code``, ...
    links: tuple[Link, ...] = ()
    preview: str = ""  #: the thumbnail
    link_lines: tuple[tuple[str, int], ...] = ()  #: where each field that may name a file is typed

    abstract: Text = field(default_factory=Text)
    note: Text = field(default_factory=Text)  #: with al-folio's ``additional_info``
    annotation: Text = field(default_factory=Text)  #: a remark on the authors
    award_name: str = ""  #: the distinction in a word or two
    award: Text = field(default_factory=Text)  #: more about it, if there is more
    tags: tuple[str, ...] = ()
    selected: bool = False
    citations: Citations | None = None  #: from sync-citations.json, once the site is linked

    entry_type: str = "misc"  #: as typed after the "@", in lower case
    #: The BibTeX fields offered to readers, as LaTeX: self-contained, and with nothing private.
    fields: tuple[tuple[str, str], ...] = ()

    @property
    def year(self) -> int | None:
        return self.date.year if self.date else None

    @property
    def is_forthcoming(self) -> bool:
        return self.status in ACCEPTED

    @property
    def is_unpublished(self) -> bool:
        """Whether the paper is neither accepted, nor out as a dated preprint."""
        is_posted = self.type == "preprint" and self.date is not None
        is_pending = bool(self.status) and not self.is_forthcoming and not is_posted
        return is_pending or self.type == "manuscript"

    @property
    def own_pdf(self) -> str:
        """The path of the paper's PDF if that is a file of the site, or else ""."""
        files = (link.target for link in self.links if link.kind == "pdf" and link.is_file)
        return next((file for file in files if file.lower().endswith(".pdf")), "")

    @property
    def has_institution_as_venue(self) -> bool:
        return self.type in ("thesis", "report")

    @property
    def has_length_as_pages(self) -> bool:
        return self.type in ("book", "thesis") and self.pages.isdigit()

    @property
    def recency(self) -> tuple[int, tuple[int, ...]]:
        """A rank that rises with the date. Forthcoming work is highest, unpublished lowest."""
        stage = -1 if self.is_unpublished else int(self.is_forthcoming)
        return stage, self.date.parts if self.date else ()

    @property
    def creators(self) -> tuple[Author, ...]:
        """The people whose paper it is: its authors and translators, or else its editors."""
        return self.authors + self.translators or self.editors

    def roles_of(self, author: Author) -> tuple[str, ...]:
        if not self.marked:
            return author.roles
        return author.roles + tuple(role for name, role in self.marked if name == author)

    @property
    def byline(self) -> tuple[Author, ...]:
        """The people whose names open the paper's reference."""
        return self.authors or self.translators or self.editors


def distinct_authors(papers: Iterable[Paper]) -> list[Author]:
    """List each name on some papers once, in order. A collaboration's papers repeat thousands."""
    return list(dict.fromkeys(chain.from_iterable(paper.creators for paper in papers)))


def chief_authors(names: Sequence[Author], ours: Container[Author]) -> list[Author]:
    """Return the first hundred names, and the site's own people among the rest."""
    return [*names[:MANY_AUTHORS], *filter(ours.__contains__, names[MANY_AUTHORS:])]
