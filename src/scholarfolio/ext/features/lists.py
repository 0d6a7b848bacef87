"""The table of lists, and the directive that all lists share."""

from collections.abc import Collection
from typing import Protocol

from docutils import nodes

from scholarfolio.content.reading.directives import read_query
from scholarfolio.documents.model import Content
from scholarfolio.ext.core.canvas import Canvas, Nodes
from scholarfolio.ext.core.nodes import ListNode
from scholarfolio.ext.features import blog, people
from scholarfolio.ext.features.entries import entry_list
from scholarfolio.ext.features.own_options import OwnOptionsDirective
from scholarfolio.ext.features.papers import publications
from scholarfolio.ext.gathering.gatherer import Gatherer
from scholarfolio.model.facts import Query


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
    "projects": blog,
    "posts": blog,
    "entries": entry_list,
    "people": people,
}


class ListDirective(OwnOptionsDirective):
    def run(self) -> list[nodes.Node]:
        name = self.name.lower()
        argument, options = self.read(LISTS[name].OPTIONS)
        language = self.edition.language_of(options.location.file)
        query = read_query(name, argument, options, language, LISTS[name].LAYOUTS)
        if any(line.strip() for line in self.content) and not options.problems:
            message = f"{{{name}}} takes no text; move it outside the fences"
            options.complain(options.location, message)
        # What an unclosed list swallowed is still shown.
        return [*self.finish(ListNode(query=query), options), *self.parse_content_to_nodes()]
