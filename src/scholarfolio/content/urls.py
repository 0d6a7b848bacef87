"""The address of every page, file, person, paper and entry."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from urllib.parse import quote, urljoin

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.reading.site_files.private import is_private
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
    """A maker of absolute addresses, or after ``on``, of relative ones. "" means no address."""

    catalog: Catalog
    uri: Callable[[str], str]  #: from a page's name to its quoted address from the site's root
    base: str = ""  #: ends in a slash, or is empty when the site does not know where it is
    up: str | None = None  #: the way from a page to the site's root
    languages: Languages = ONE_LANGUAGE
    own_files: frozenset[str] = frozenset()  #: the files of which each language has its own
    _relative: dict[str, "Urls"] = field(default_factory=dict, init=False, compare=False)

    def on(self, docname: str) -> "Urls":
        """Return the addresses to write into this page."""
        return self.reached_by("../" * self.uri(docname).count("/"))

    def reached_by(self, up: str) -> "Urls":
        """Return relative addresses for a page from which ``up`` leads to the site's root."""
        if up not in self._relative:
            self._relative[up] = replace(self, up=up)
        return self._relative[up]

    def path(self, docname: str) -> str:
        """Return a page's ``uri`` as people share it: ``papers/x/``, without ``index.html``."""
        uri = self.uri(docname)
        return uri.removesuffix("index.html") if f"/{uri}".endswith("/index.html") else uri

    def page(self, docname: str) -> str:
        if is_private(docname):
            return ""
        if self.up is None:
            return self._from_base(self.path(docname))
        return self.up + (self.uri(docname) or "./")

    def page_in(self, code: str, docname: str) -> str:
        """Return the address of a page in another language."""
        here, there = self.languages.folder(), self.languages.folder(code)
        if self.up is None:
            return self._from_base(there + self.path(docname).removeprefix(here))
        return self.up + (there + self.uri(docname).removeprefix(here) or "./")

    def placed(self, path: str) -> str:
        """Return a file's path in the output: in the language's folder, unless all share it."""
        return self.languages.folder() + path if path in self.own_files else path

    def file(self, path: str) -> str:
        if is_private(path):
            return ""
        path = quote(self.placed(path))
        return self._from_base(path) if self.up is None else self.up + path

    def _from_base(self, path: str) -> str:
        return self.base + path if self.base else ""

    def to(self, item: Target) -> str:
        """Return an item's address. A person or paper with no page leads elsewhere on the web."""
        match item:
            case Person():
                return (self.page(item.docname) if item.docname else "") or item.url
            case Paper():
                has_page = self.catalog.is_publication(item) and not is_private(item.location.file)
                own = self.page(paper_page(item)) if has_page else ""
                return own or next((link.target for link in item.links if not link.is_file), "")
            case Page():
                return self.page(item.docname)
            case Entry():
                return f"{page}#{quote(item.anchor)}" if (page := self.page(item.docname)) else ""
            case Link() if item.is_file:
                linked = self.catalog.page_at(item)
                if linked and item.target in linked.files[1:]:
                    address = self.page_in(self.languages.of_file(item.target), linked.docname)
                else:
                    address = self.to(linked) or self.file(item.target)
                return address + self.ending(item) if address else ""
        return item.target if item else ""

    @staticmethod
    def ending(link: Link) -> str:
        """Return the query and fragment of a link to a file."""
        return quote(link.fragment, "#?=&%/:,;+@")

    def absolute(self, docname: str, address: str) -> str:
        """Return the absolute form of an address that works from the page ``docname``."""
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
        is_on_web = self.base and not is_private(path)
        return urljoin(self.base + self.uri(docname), address) if is_on_web else ""
