"""The page that is being drawn, and the docutils nodes that components draw with."""

from collections.abc import Iterable

from docutils import nodes

from scholarfolio.content.urls import Target
from scholarfolio.ext.core.nodes import new_section
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.core.templates import View
from scholarfolio.model.entry import Entry
from scholarfolio.model.paper import Paper
from scholarfolio.model.text import Span
from scholarfolio.references.style import Style, linked_citation

Nodes = list[nodes.Node]
_INLINE = {
    "emph": nodes.emphasis,
    "strong": nodes.strong,
    "sub": nodes.subscript,
    "sup": nodes.superscript,
    "code": nodes.literal,
}


class Canvas(View):
    def __init__(self, edition: Edition, docname: str, document: nodes.document) -> None:
        super().__init__(edition.site, edition.templates, docname)
        self.edition, self.fragments, self.document = edition, edition.fragments, document
        self.filters = 0  #: how many lists with a filter it has so far

    def html(self, template: str, macro: str, *arguments: object) -> nodes.raw:
        return raw(self.render(template, macro, *arguments))

    def section(self, heading: str, content: nodes.Node) -> Nodes:
        """Put content under a heading. On the website, the page's contents then list it."""
        if not heading:
            return [content]
        if not self.site.is_website:
            return [nodes.rubric(heading, heading), content]
        return [new_section(self.document, heading, "group", content)]

    def link_to(self, item: Target, *words: nodes.Node) -> nodes.Element:
        return link(self.urls.to(item), *words)

    def copies(self, entries: Iterable[Entry]) -> list[nodes.Element]:
        """Copy entries that were typed on other pages."""
        return [self.fragments.copy(*entry.place, self.docname) for entry in entries]

    def citation(self, paper: Paper, style: Style) -> Nodes:
        return from_spans(linked_citation(style, paper, self.labels).spans)


def raw(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


def link(address: str, *words: nodes.Node) -> nodes.Element:
    if not address:
        return nodes.inline("", "", *words)
    return nodes.reference("", "", *words, refuri=address, internal=":" not in address)


def bullets(lines: Iterable[Nodes]) -> nodes.bullet_list:
    """Make a plain list, for builders other than HTML."""
    items = (nodes.list_item("", nodes.paragraph("", "", *line)) for line in lines)
    return nodes.bullet_list("", *items)


def from_spans(spans: Iterable[Span], *, links: bool = True) -> Nodes:
    made: Nodes = []
    for span in spans:
        children = from_spans(span.children, links=links)
        if not children:
            made.append(nodes.Text(span.text))
        elif span.kind == "link" and links:
            made.append(nodes.reference("", "", *children, refuri=span.source))
        else:
            made.append(_INLINE.get(span.kind, nodes.inline)("", "", *children))
    return made
