"""A heading's own name, as in ``## Ausbildung {#education}``.

The name is an anchor of its page alone. A label would clash with the same name in a colleague's CV.
"""

import re
from itertools import pairwise

from docutils import nodes
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.tree import SyntaxTreeNode
from myst_parser.mdit_to_docutils.base import DocutilsRenderer

from scholarfolio.ext.compat import myst_names

#: Straight after a link, a span or code, the braces are that element's attributes.
_NAME = re.compile(r"(?<=[^\s\])`\\])\s*\{\s*#([^\s{}]+)\s*\}$|\s+\{\s*#([^\s{}]+)\s*\}$")
_KEY = "scholarfolio_name"


def plugin(md: MarkdownIt) -> None:
    md.core.ruler.after("block", "heading_names", _take_names)
    md.add_render_rule("render_heading", _render_heading, "docutils")


def _take_names(state: StateCore) -> None:
    for opening, words in pairwise(state.tokens):
        if opening.type == "heading_open" and (found := _NAME.search(words.content)):
            opening.meta[_KEY] = found[1] or found[2]
            words.content = words.content[: found.start()]


def _render_heading(renderer: DocutilsRenderer, token: SyntaxTreeNode) -> None:
    holder = renderer.current_node
    renderer.render_heading(token)
    heading = holder[-1] if renderer.current_node is holder else renderer.current_node
    if (name := token.meta.get(_KEY)) and isinstance(heading, nodes.Element):
        heading["named"] = name


def add_names(doctree: nodes.document) -> None:
    """Make each heading's name an anchor, once no later heading can want that id."""
    for heading in (*doctree.findall(nodes.section), *doctree.findall(nodes.rubric)):
        if "named" in heading:
            myst_names.add_anchor(doctree, heading, heading["named"])
