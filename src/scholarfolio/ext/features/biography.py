"""A person's biography: finding the text that opens their page, and copying it to another page."""

import re
from collections.abc import Iterable

from docutils import nodes
from sphinx import addnodes
from sphinxcontrib.bibtex.nodes import bibliography

from scholarfolio.ext.core.canvas import Nodes
from scholarfolio.ext.core.fragments import Fragments
from scholarfolio.ext.core.nodes import CardNode, EntryNode, ListNode, is_invisible
from scholarfolio.model.html_syntax import depth_change, whole_element

#: The elements in which people wrap Markdown, so that the end tag is in a later node.
_CONTAINERS = "div|details|center|section|aside|blockquote|table|figure|[uod]l"
_WHOLE_PAGE = re.compile(
    rf"{whole_element('script|style')}|<(?:link|meta|base)\b[^<>]*>", re.DOTALL | re.IGNORECASE
)


def biography_of(content: Iterable[nodes.Node]) -> Nodes:
    """Return a page's first nodes, up to a heading, list or block, and with no tag left open."""
    found: Nodes = []
    depth = whole = 0
    for node in content:
        if not _is_prose(node):
            break
        found.append(node)
        if isinstance(node, nodes.raw):
            depth += depth_change(node.astext(), _CONTAINERS)
        if depth < 0:
            break
        whole = whole if depth else len(found)
    return found[:whole]


def _is_prose(node: nodes.Node) -> bool:
    if isinstance(node, nodes.section | nodes.rubric | nodes.transition):
        return False
    return not any(
        isinstance(each, ListNode | EntryNode | CardNode) or "block" in each
        for each in node.findall(nodes.Element)
    )


def copy_biography(fragments: Fragments, docname: str) -> nodes.container:
    """Copy the biography on a person's page, without what that page does not show."""
    section = next(fragments.doctree(docname).findall(nodes.section))
    shown = (node for node in section.children[1:] if not _stays_behind(node))
    copy = nodes.container("", *(node.deepcopy() for node in biography_of(shown)))
    for node in list(copy.findall(_stays_behind)):
        if isinstance(node, nodes.title | nodes.entry):  # a box or a row needs its parts
            node.clear()
        elif isinstance(node, nodes.Element) and node in node.parent.children:
            node.parent.remove(node)
    _remove_styles_and_scripts(copy)
    return copy


def _remove_styles_and_scripts(copy: nodes.container) -> None:
    """Remove the HTML that would act on the whole of another page. It may span several nodes."""
    texts = list(copy.findall(nodes.Text))
    html = "".join(t if isinstance(t.parent, nodes.raw) else " " * len(t) for t in texts)
    unwanted = {place for found in _WHOLE_PAGE.finditer(html) for place in range(*found.span())}
    start = 0
    for text in texts if unwanted else ():
        kept = (each for place, each in enumerate(text, start) if place not in unwanted)
        index = next(n for n, each in enumerate(text.parent.children) if each is text)
        text.parent[index] = nodes.Text("".join(kept))
        start += len(text)


def _stays_behind(node: nodes.Node) -> bool:
    """Tell whether a node is invisible, or serves its own page as a whole."""
    is_hero = isinstance(node, nodes.Element) and node.get("block") == "hero"
    is_contents = isinstance(node, nodes.topic) and "contents" in node["classes"]
    is_index = is_contents or isinstance(node, addnodes.toctree | bibliography)
    return is_hero or is_index or is_invisible(node)
