"""The table of lists, and the directive that all lists share."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Protocol

from docutils import nodes

from scholarfolio.content.reading.queries import read_query
from scholarfolio.documents.model import Content
from scholarfolio.ext.core.canvas import Canvas, Nodes
from scholarfolio.ext.core.nodes import ListNode
from scholarfolio.ext.features import blog, people
from scholarfolio.ext.features.entries import entry_list
from scholarfolio.ext.features.own_options import OwnOptionsDirective
from scholarfolio.ext.features.papers import publications
from scholarfolio.ext.gathering.gatherer import Gatherer
from scholarfolio.model.facts import Query
from scholarfolio.model.slugs import tag_slug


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
        query = read_query(
            name, argument, options, language, LISTS[name].LAYOUTS, self.edition.today
        )
        if query.window.moves:
            self.env.note_reread()
        if self.edition.original and language == self.edition.languages.current:
            query = _in_first_language(query, self.edition.settings.labels)
        if any(line.strip() for line in self.content) and not options.problems:
            message = f"{{{name}}} takes no text; move it outside the fences"
            options.complain(options.location, message)
        # What an unclosed list swallowed is still shown.
        return [*self.finish(ListNode(query=query), options), *self.parse_content_to_nodes()]


def _in_first_language(query: Query, labels: Mapping[str, str]) -> Query:
    """Replace each tag, group and type that a label has translated with the word that pages use."""
    originals = {tag_slug(words): label for label, words in labels.items()}
    tags, groups, marks, types = (
        tuple(originals.get(tag_slug(word), word) for word in words)
        for words in (query.tags, query.groups, query.marks, query.entry_types)
    )
    return replace(query, tags=tags, groups=groups, marks=marks, entry_types=types)
