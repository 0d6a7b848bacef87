"""The address of every page, file, person, paper and entry."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import quote, urljoin

from scholarfolio.content.catalog import Catalog
from scholarfolio.i18n.languages import ONE_LANGUAGE, Languages
from scholarfolio.model.entry import Entry
from scholarfolio.model.links import Link, has_scheme
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person

Target = Person | Paper | Page | Entry | Link | None


def paper_page(paper: Paper) -> str:
    return f"papers/{paper.slug}/index"


@dataclass(frozen=True)
class Urls:
    """Absolute addresses, or after ``on``, relative ones. "" means that there is none."""

    catalog: Catalog
    uri: Callable[[str], str]  #: from a page's name to its quoted address from the site's root
    base: str = ""  #: ends in a slash, or is empty when the site does not know where it is
    up: str | None = None  #: the way from a page to the site's root
    languages: Languages = ONE_LANGUAGE
    own_files: frozenset[str] = frozenset()  #: those that each language has its own of

    def on(self, docname: str) -> "Urls":
        """The addresses to write into this page."""
        return self.reached_by("../" * self.uri(docname).count("/"))

    def reached_by(self, up: str) -> "Urls":
        """Relative addresses, for a page from which this is the way to the site's root."""
        if up not in self._relative:
            self._relative[up] = replace(self, up=up)
        return self._relative[up]

    @cached_property
    def _relative(self) -> dict[str, "Urls"]:
        return {}

    def path(self, docname: str) -> str:
        """As ``uri``, in the form that people share: ``papers/x/``, not ``papers/x/index.html``."""
        uri = self.uri(docname)
        return uri.removesuffix("index.html") if f"/{uri}".endswith("/index.html") else uri

    def page(self, docname: str) -> str:
        if self.up is None:
            return self.base and self.base + self.path(docname)
        return self.up + (self.uri(docname) or "./")

    def page_in(self, code: str, docname: str) -> str:
        """The same page in another language."""
        here, there = self.languages.folder(), self.languages.folder(code)
        if self.up is None:
            return self.base and self.base + there + self.path(docname).removeprefix(here)
        return self.up + (there + self.uri(docname).removeprefix(here) or "./")

    def placed(self, path: str) -> str:
        """Where a file is in the output: in the language's folder, unless all share it."""
        return self.languages.folder() + path if path in self.own_files else path

    def file(self, path: str) -> str:
        path = self.placed(path)
        return self.base and self.base + quote(path) if self.up is None else self.up + quote(path)

    def to(self, item: Target) -> str:
        """A person or paper with no page to reach leads to its address elsewhere on the web."""
        match item:
            case Person():
                return (item.docname and self.page(item.docname)) or item.url
            case Paper():
                own = self.catalog.is_publication(item) and self.page(paper_page(item))
                return own or next((link.target for link in item.links if not link.is_file), "")
            case Page():
                return self.page(item.docname)
            case Entry():
                return (page := self.page(item.docname)) and f"{page}#{quote(item.anchor)}"
            case Link() if item.is_file:
                linked = self.catalog.page_at(item)
                if linked and item.target in linked.files[1:]:
                    address = self.page_in(self.languages.of_file(item.target), linked.docname)
                else:
                    address = self.to(linked) or self.file(item.target)
                return address and address + self.ending(item)
        return item.target if item else ""

    @staticmethod
    def ending(link: Link) -> str:
        """The query and fragment of a link to a file."""
        return quote(link.fragment, "#?=&%/:,;+@")

    def absolute(self, docname: str, address: str) -> str:
        """The absolute form of an address that works from that page."""
        if has_scheme(address):
            return address
        if address.startswith("//"):
            return f"https:{address}"
        try:
            path = urljoin(f"/{self.uri(docname)}", address)
        except ValueError:
            return ""
        slug = path.removesuffix("#").removesuffix("index.html")
        slug = slug.removeprefix(f"/{self.languages.folder()}papers/")
        if paper := self.catalog.papers_by_slug.get(slug.removesuffix("/")):
            return self.to(paper)
        return self.base and urljoin(self.base + self.uri(docname), address)
