"""Where links lead from a file that is read away from the site. "" means nowhere."""

from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import urljoin

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.urls import Urls, paper_page
from scholarfolio.model.links import Link, has_scheme
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person


@dataclass(frozen=True)
class Links:
    catalog: Catalog
    addresses: Urls
    _by_key: dict[str, str] = field(default_factory=dict)

    def to(self, item: Person | Paper | Page | Link | None) -> str:
        if isinstance(item, Link):
            item = self.catalog.page_at(item) or item
        if isinstance(item, Link):
            return self.addresses.absolute_file(item.target) if item.is_file else item.target
        if isinstance(item, Paper):
            if item.key not in self._by_key:
                self._by_key[item.key] = self._paper(item)
            return self._by_key[item.key]
        if isinstance(item, Person):
            return (item.docname and self.addresses.absolute(item.docname)) or item.url
        return self.addresses.absolute(item.docname) if item else ""

    def _paper(self, paper: Paper) -> str:
        if self.addresses.base and self.catalog.is_publication(paper):
            return self.addresses.absolute(paper_page(paper))
        return next((link.target for link in paper.links if not link.is_file), "")

    def typed_on(self, docname: str, address: str) -> str:
        """For an address that works from that page."""
        if has_scheme(address):
            return address
        if address.startswith("//"):
            return f"https:{address}"
        try:
            path = urljoin(f"/{self.addresses.uri(docname)}", address)
        except ValueError:
            return ""
        if paper := self._papers.get(path.removesuffix("#").removesuffix("index.html")):
            return self.to(paper)
        here = self.addresses.base and self.addresses.base + self.addresses.uri(docname)
        return here and urljoin(here, address)

    @cached_property
    def _papers(self) -> dict[str, Paper]:
        return {f"/papers/{paper.slug}/": paper for paper in self.catalog.papers}
