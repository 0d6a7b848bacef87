"""The site as documents see it: its pages' doctrees, and the names that their links resolve to."""

from contextlib import AbstractContextManager, nullcontext
from functools import cached_property

from docutils import nodes
from sphinx.builders import Builder
from sphinx.util import logging

from scholarfolio.content.catalog import Catalog
from scholarfolio.ext.compat import bibtex, second_reading
from scholarfolio.ext.core.domain import domain_of
from scholarfolio.ext.core.fragments import Fragments
from scholarfolio.ext.core.nodes import ListNode
from scholarfolio.ext.core.site import makes_website
from scholarfolio.model.facts import Query


class InPrint:
    def __init__(self, builder: Builder, catalog: Catalog, original: "InPrint | None") -> None:
        self._catalog, self._original = catalog, original
        self._builder, self._domain = builder, domain_of(builder.env)
        self.fragments = Fragments(builder, self._doctree)

    def _doctree(self, docname: str) -> nodes.document:
        env = self._builder.env
        if docname in self._domain.printed:
            return _without_invisible(second_reading.doctree_set_aside(env, docname))
        return _without_invisible(env.get_doctree(docname))

    def web_only_lists(self, docname: str) -> list[Query]:
        """Find the lists that a page has on the web alone, in this language or in the original."""
        printed = {node["query"] for node in self.fragments.doctree(docname).findall(ListNode)}
        own = [query for query in self._domain.facts[docname].queries if query not in printed]
        return own + (self._original.web_only_lists(docname) if self._original else [])

    def resolving_links(self) -> AbstractContextManager[None]:
        """Have Sphinx know the labels and citations of documents, in place of the web's."""
        if not self._domain.printed:
            return nullcontext()
        return second_reading.using_names(self._builder.env, self._names)

    @cached_property
    def _names(self) -> second_reading.Names:
        env, pages = self._builder.env, self._domain.printed
        names = second_reading.names_with(env, {name: pages[name].names for name in sorted(pages)})
        with second_reading.using_names(env, names), logging.suppress_logging():
            bibtex.list_citations_again(
                self._builder, self._catalog, is_website=makes_website(self._builder)
            )
        return names


def _without_invisible(doctree: nodes.document) -> nodes.document:
    """Remove from this doctree the nodes that its HTML makes invisible."""
    for node in [each for each in doctree.findall(nodes.Element) if each.get("invisible")]:
        for anchor in node["ids"]:
            doctree.ids.pop(anchor, None)
        if isinstance(node, nodes.title | nodes.entry):  # a section or a row needs its parts
            node.clear()
        elif not node.parent.get("invisible"):
            node.parent.remove(node)
    return doctree
