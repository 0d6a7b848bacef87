"""A page of the site, as far as its place and front matter describe it."""

from dataclasses import dataclass, field
from typing import Literal

from scholarfolio.model.dates import When
from scholarfolio.model.design import DesignChoice
from scholarfolio.model.links import Link, Ref
from scholarfolio.model.problems import Location
from scholarfolio.model.text import Text

LOOKS = ("classic", "sidebar")
#: The name of the page that a host shows for an address that has none.
ERROR_PAGE = "404"
PageKind = Literal["page", "profile", "project", "post", "paper"]
#: The forms in which a page can be offered, each with the ending of its file.
DOWNLOADS = {"pdf": ".pdf", "docx": ".docx", "embed": ".embed.html"}


@dataclass(frozen=True, slots=True)
class Affiliation:
    name: str
    authors: frozenset[int]  #: positions from 1; empty if none were given


@dataclass(frozen=True, slots=True)
class Page:
    docname: str
    location: Location
    kind: PageKind = "page"
    owner: str | None = None  #: the researcher whose tree holds it
    label: str = ""  #: ``title:``, the name in navigation
    rich_label: Text = field(default_factory=Text)  #: the same, with its markup and formulas
    summary: str = ""
    rich_summary: Text = field(default_factory=Text)  #: the same, with its markup and formulas
    when: When = When()
    people: tuple[Ref, ...] = ()
    papers: tuple[Ref, ...] = ()
    image: str = ""  #: from the site's root
    focus: str = ""  #: of the image: a key of FOCUS_POINTS
    links: tuple[Link, ...] = ()
    tags: tuple[str, ...] = ()
    order: float | None = None
    downloads: tuple[str, ...] = ()  #: keys of DOWNLOADS
    max_pages: tuple[int, Location] | None = None  #: its PDF's limit, and where that is typed
    design: DesignChoice = field(default_factory=DesignChoice)  #: of its documents
    affiliations: tuple[Affiliation, ...] = ()  #: on a paper's own page
    nav: bool = True
    hide_if_empty: bool = False
    look: str = ""  #: one of LOOKS, if it is typed here
    redirects: tuple[tuple[str, Location], ...] = ()
    # Only in a site with several languages:
    language: str = ""  #: the language of the page's text
    languages: tuple[str, ...] = ()  #: every language in which the page is typed
    files: tuple[str, ...] = ()  #: the source file in each of those languages, the original first

    @property
    def is_project_or_post(self) -> bool:
        return self.kind in ("project", "post")

    @property
    def name(self) -> str:
        """The file's name, or its folder's for an ``index``: a project's id."""
        return self.docname.removesuffix("/index").rpartition("/")[2]
