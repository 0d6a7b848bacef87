"""Showing a person's biography, the text that opens their own page, on another page."""

from docutils import nodes
from sphinx import addnodes
from sphinxcontrib.bibtex.nodes import bibliography

from scholarfolio.ext.core.fragments import Fragments
from scholarfolio.ext.core.nodes import is_invisible
from scholarfolio.ext.features.profile import biography_of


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
    return copy


def _stays_behind(node: nodes.Node) -> bool:
    """Tell whether a node is invisible, or serves its own page as a whole."""
    is_hero = isinstance(node, nodes.Element) and node.get("block") == "hero"
    return is_hero or is_invisible(node) or isinstance(node, addnodes.toctree | bibliography)
