"""What Sphinx looks up outside a page as it writes the page, and a digest of each such source."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from docutils import nodes
from sphinx.addnodes import download_reference, pending_xref
from sphinxcontrib.bibtex.nodes import bibliography

from scholarfolio.ext.compat import bibtex, sphinx_names
from scholarfolio.ext.core.nodes import CardNode, EntryNode, ListNode, PageBreakNode, Part, ref_of
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.features.papers.cited_works import FootnoteReference
from scholarfolio.model.facts import Lookup
from scholarfolio.storage.cache import digest

_OURS = EntryNode | CardNode | ListNode | PageBreakNode | Part
#: What a link of each of Sphinx's domains looks up. MyST gives "doc" to a link to a typed page.
_BY_DOMAIN: dict[str, Lookup] = {"doc": "names", "std": "names", "math": "names", "cite": "cited"}


def lookups_of(elements: Iterable[nodes.Element], *, names_files: bool) -> frozenset[Lookup]:
    """Find what a page with these nodes looks up. A named file may be a paper's page."""
    found = frozenset(filter(None, map(_lookup_of, elements)))
    return found | {"library"} if names_files else found


def _lookup_of(node: nodes.Element) -> Lookup | None:
    if isinstance(node, _OURS) or ref_of(node):
        return None
    if isinstance(node, pending_xref):
        is_any_address = not node["refdomain"] or node["reftype"] == "doc"
        return "library" if is_any_address else _BY_DOMAIN.get(node["refdomain"], "unknown")
    if isinstance(node, download_reference | bibliography | FootnoteReference) or "files" in node:
        return "library"
    if not type(node).__module__.startswith((nodes.__name__, "sphinx_design.")):
        return "unknown"
    is_named = isinstance(node, nodes.image | nodes.citation | nodes.citation_reference)
    return "names" if is_named or "block" in node else None


class LookupStamps:
    def __init__(self, edition: Edition) -> None:
        self._edition, self._site = edition, edition.site

    def needs_library(self, name: str) -> bool:
        """Tell whether a page may change with any paper, or with a list on another page."""
        looks_up = self._site.catalog.facts[name].looks_up
        return "library" in looks_up or ("cited" in looks_up and not self._cites_papers_pages)

    def stamps_of(self, name: str) -> Iterator[str]:
        catalog = self._site.catalog
        if catalog.facts[name].looks_up:
            yield self._names
        if self.needs_library(name):
            yield self._library
        yield from map(catalog.stamp_of, self._site.cited.get(name, ()))

    def all_stamps(self) -> tuple[str, str]:
        return self._names, self._library

    @cached_property
    def _cites_papers_pages(self) -> bool:
        """Whether each citation is made from its own papers, since the site has no bibliography."""
        edition = self._edition
        is_ours = bibtex.uses_our_citations(edition.app.config)
        return is_ours and not bibtex.bibliographies(edition.env)

    @cached_property
    def _names(self) -> str:
        editions = filter(None, (self._edition, self._edition.original))
        return digest(*(name for each in editions for name in sphinx_names.link_targets(each.env)))

    @cached_property
    def _library(self) -> str:
        site = self._site
        papers = map(site.catalog.stamp_of, site.catalog.papers_by_key.values())
        made = sorted(site.page_names | site.file_names)
        return digest(*papers, *made, *bibtex.citation_state(self._edition.env))
