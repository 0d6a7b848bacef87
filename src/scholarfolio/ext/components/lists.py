"""The list directives."""

from collections.abc import Collection
from typing import Protocol

from scholarfolio.documents.model import Content
from scholarfolio.ext.components import entries, page_cards, people, publications
from scholarfolio.ext.components.canvas import Canvas, Nodes
from scholarfolio.ext.documents.gatherer import Gatherer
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
