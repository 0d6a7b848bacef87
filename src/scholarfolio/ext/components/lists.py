"""The list directives."""

from collections.abc import Collection
from typing import Protocol

from docutils import nodes

from scholarfolio.content.reading.directives.queries import read_query
from scholarfolio.documents.model import Content
from scholarfolio.ext.components import entries, page_cards, people, publications
from scholarfolio.ext.components.canvas import Canvas, Nodes
from scholarfolio.ext.documents.gatherer import Gatherer
from scholarfolio.ext.nodes import ListNode
from scholarfolio.ext.read.directives import OwnOptionsDirective
from scholarfolio.ext.state import edition_of
from scholarfolio.model.query import Query


class ListModule(Protocol):
    """The names that the module of a list defines."""

    OPTIONS: tuple[str, ...]

    @property
    def LAYOUTS(self) -> Collection[str]:
        """The values that ``:layout:`` takes, the default first."""

    def draw(self, query: Query, canvas: Canvas) -> Nodes:
        """Draw the list on a page, under any builder."""

    def gather(self, query: Query, into: Gatherer) -> Content:
        """Gather the list into a document."""


LISTS: dict[str, ListModule] = {
    "publications": publications,
    "projects": page_cards,
    "posts": page_cards,
    "entries": entries,
    "people": people,
}


class ListDirective(OwnOptionsDirective):
    def run(self) -> list[nodes.Node]:
        name = self.name.lower()
        argument, options = self.read(LISTS[name].OPTIONS)
        language = edition_of(self.env).language_of(options.location.file)
        query = read_query(name, argument, options, language, LISTS[name].LAYOUTS)
        if any(line.strip() for line in self.content) and not options.problems:
            message = f"{{{name}}} takes no text; move it outside the fences"
            options.complain(options.location, message)
        # What an unclosed list swallowed is still shown.
        return [*self.finish(ListNode(query=query), options), *self.parse_content_to_nodes()]
