"""Finding the sections that hold only lists, and taking the empty ones off a page."""

from collections import ChainMap
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from docutils import nodes
from sphinx import addnodes
from sphinx.environment import BuildEnvironment

from scholarfolio.content.emptiness import empty_sections, is_empty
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
    if not section or not section.queries:
        return None
    return replace(section, anchor=next(iter(node["ids"]), ""))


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
    for topic in list(document.findall(nodes.topic)) if removed else ():
        if not shorten_contents(topic, removed):
            topic.parent.replace(topic, nodes.target(ids=topic["ids"]))


def shorten_contents(topic: nodes.topic, anchors: Collection[str]) -> bool:
    """Take sections out of a topic that is a {contents}, and return whether to show the topic."""
    if "contents" not in topic["classes"]:
        return True
    _remove_items(topic, anchors)
    return topic.next_node(nodes.list_item) is not None


def _remove_items(contents: nodes.Element, anchors: Collection[str]) -> None:
    for link in list(contents.findall(nodes.reference)):
        if (link.get("refid") or link.get("anchorname", "").removeprefix("#")) in anchors:
            item = link.parent.parent
            (items := item.parent).remove(item)
            if not items.children and items.parent:
                items.parent.remove(items)


def shorten_sphinx_contents(edition: Edition, env: BuildEnvironment) -> None:
    """Hide the empty sections from toctrees and from other themes' contents, while writing."""
    catalog, tocs, counts = edition.site.catalog, {}, {}
    for name in catalog.facts:
        if anchors := {each.anchor for each in empty_sections(catalog, name, edition.labels)}:
            tocs[name] = env.tocs[name].deepcopy()
            _remove_items(tocs[name], anchors)
            counts[name] = len(list(tocs[name].findall(nodes.reference)))
    env.tocs = ChainMap(tocs, env.tocs)  # type: ignore[assignment]
    env.toc_num_entries = ChainMap(counts, env.toc_num_entries)  # type: ignore[assignment]


def restore_sphinx_contents(env: BuildEnvironment) -> None:
    for name in ("tocs", "toc_num_entries"):
        if isinstance(shortened := getattr(env, name), ChainMap):
            setattr(env, name, shortened.maps[1])
