"""The site as documents see it: its pages' doctrees, and the names that their links resolve to."""

from contextlib import AbstractContextManager, nullcontext
from functools import cached_property

from docutils import nodes
from sphinx.builders import Builder
from sphinx.util import logging

from scholarfolio.ext.audience.invisible_html import without_invisible
from scholarfolio.ext.compat import bibtex, second_reading
from scholarfolio.ext.components.fragments import Fragments
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.nodes import ListNode
from scholarfolio.model.query import Query


class InPrint:
    def __init__(self, builder: Builder) -> None:
        self._builder, self._domain = builder, domain_of(builder.env)
        self.fragments = Fragments(builder, self._doctree)

    def _doctree(self, docname: str) -> nodes.document:
        env = self._builder.env
        if docname in self._domain.printed:
            return without_invisible(second_reading.doctree_set_aside(env, docname))
        return without_invisible(env.get_doctree(docname))

    def lists_kept_off(self, docname: str) -> list[Query]:
        """Find the lists that a page has on the web alone, in this language or in the original."""
        printed = {node["query"] for node in self.fragments.doctree(docname).findall(ListNode)}
        own = [query for query in self._domain.facts[docname].queries if query not in printed]
        first = self._domain.first
        return own + (domain_of(first).in_print.lists_kept_off(docname) if first else [])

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
            bibtex.list_citations_again(self._builder)
        return names
