"""The list directives."""

from typing import Protocol

from scholarfolio.documents.model import Content
from scholarfolio.ext.components import entries, page_cards, people, publications
from scholarfolio.ext.components.canvas import Canvas, Nodes
from scholarfolio.ext.documents.gatherer import Gatherer
from scholarfolio.model.query import Query


class ListModule(Protocol):
    """What the module of a list has."""

    OPTIONS: tuple[str, ...]

    def draw(self, query: Query, canvas: Canvas) -> Nodes:
        """The list on a page, under any builder."""

    def gather(self, query: Query, into: Gatherer) -> Content:
        """The list in a document."""


LISTS: dict[str, ListModule] = {
    "publications": publications,
    "projects": page_cards,
    "posts": page_cards,
    "entries": entries,
    "people": people,
}
