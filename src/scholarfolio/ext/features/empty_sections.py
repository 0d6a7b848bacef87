"""Finding the sections that hold only lists, and taking the empty ones off a page."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any

from docutils import nodes
from sphinx import addnodes

from scholarfolio.content.emptiness import is_empty
from scholarfolio.ext.compat import html_builder
from scholarfolio.ext.core.canvas import Canvas, Nodes
from scholarfolio.ext.core.nodes import ListNode, PageBreakNode, linked_page
from scholarfolio.ext.core.plain_text import phrase
from scholarfolio.ext.core.state import Edition
from scholarfolio.model.facts import ListSection, Query
from scholarfolio.model.links import Phrase

_UNSEEN = (
    nodes.title,
    nodes.comment,
    nodes.target,
    nodes.system_message,
    nodes.meta,
    PageBreakNode,
)


def list_sections(
    doctree: nodes.document, docname: str
) -> Iterator[tuple[nodes.section, ListSection]]:
    """Yield each section that holds only lists, except the first, which is the page's title."""
    if doctree.next_node(ListNode):
        for node in list(doctree.findall(nodes.section))[1:]:
            if section := as_list_section(node, docname):
                yield node, section


def as_list_section(node: nodes.section, docname: str) -> ListSection | None:
    """Describe a section that holds only lists. A lone heading, or a picture, says something."""
    if _is_band(node.parent) and node.parent.next_node(nodes.image):
        return None
    section = _described(phrase(node.children[:1]), split_at_band(node)[0], docname)
    return section if section and section.queries else None


def split_at_band(node: nodes.section) -> tuple[Nodes, Nodes]:
    """Split a section's own content from the bands after it, which docutils also puts inside."""
    own = list(takewhile(lambda child: not _is_band(child), node.children))
    return own, node.children[len(own) :]


def _is_band(node: nodes.Node) -> bool:
    return isinstance(node, nodes.container) and node.get("block") == "band"


def whole_page(doctree: nodes.document, docname: str) -> ListSection | None:
    """Describe a page that has nothing under its title, or only lists."""
    title = doctree.next_node(nodes.section)
    parts = (each for n in doctree.children for each in (title.children if n is title else [n]))
    return _described((), parts, docname)


def _described(heading: Phrase, content: Iterable[nodes.Node], docname: str) -> ListSection | None:
    queries: list[Query] = []
    links: list[tuple[str, Phrase]] = []
    for node in content:
        if isinstance(node, ListNode):
            queries.append(node["query"])
        elif isinstance(node, nodes.section | addnodes.only) or _is_band(node):
            is_section = isinstance(node, nodes.section)
            inner = _described((), node.children, docname)
            if not inner or (is_section and not inner.queries):
                return None
            queries += inner.queries
            links += inner.links
        elif isinstance(node, nodes.paragraph) and (page := _sole_link(node, docname)):
            links.append((page, phrase([node])))
        elif not _is_unseen(node):
            return None
    return ListSection(heading, tuple(queries), tuple(links))


def _is_unseen(node: nodes.Node) -> bool:
    """Tell whether a node shows nothing. A comment that was taken out leaves empty HTML."""
    return isinstance(node, _UNSEEN) or (isinstance(node, nodes.raw) and not node.astext().strip())


def _sole_link(paragraph: nodes.paragraph, docname: str) -> str:
    """Return the page that a paragraph links to, if that link is all that it has."""
    link = paragraph.children[0] if len(paragraph.children) == 1 else None
    if not isinstance(link, addnodes.pending_xref) or link.next_node(nodes.image):
        return ""
    return linked_page(link, docname)


def remove_empty_sections(canvas: Canvas) -> None:
    """Replace each empty section with its anchors, so that a link to one still finds the page."""
    document, removed = canvas.document, list[str]()
    for node, section in list_sections(document, canvas.docname):
        if {*node["ids"]} & {*removed} or not is_empty(canvas.catalog, section, canvas.labels):
            continue
        (own, rest), block = split_at_band(node), node.parent if _is_band(node.parent) else node
        inner = (each for child in own for each in child.findall(nodes.Element))
        anchors = list(dict.fromkeys(a for each in (block, node, *inner) for a in each["ids"]))
        block.parent.replace(block, [nodes.target(ids=anchors), *rest])
        removed += anchors
    document["sf_removed"] = removed


def shorten_contents(
    edition: Edition, name: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Take the removed sections out of Sphinx's contents of a page, which other themes show."""
    if doctree is not None and (anchors := doctree.get("sf_removed")) and "toc" in context:
        context |= html_builder.contents_without(edition.app.builder, name, anchors)
