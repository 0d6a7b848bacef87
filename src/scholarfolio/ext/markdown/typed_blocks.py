"""Marking where each block of a page starts, with its text, if the page has translations.

A translation gets one more block at its end, which no open fence or comment can take in.
"""

import re

from docutils import nodes
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from myst_parser.mdit_to_docutils.base import DocutilsRenderer
from sphinx import addnodes

from scholarfolio.ext.compat import editions
from scholarfolio.ext.core.nodes import locate
from scholarfolio.ext.core.state import edition_of
from scholarfolio.model.outline import Typed

_TOKEN = "scholarfolio_block"
LAST_DIRECTIVE = "scholarfolio-original"
#: Appended to a translation, whose last block is then the directive that completes the page.
ENDING = f"\n\n```{{{LAST_DIRECTIVE}}}\n```"
_ATTRIBUTES = re.compile(r"\s*\{.*\}\s*")


class BlockMark(nodes.Invisible, nodes.Element):
    """The start of a block. ``typed`` holds its text, and ``links`` the page's link definitions."""


def plugin(md: MarkdownIt) -> None:
    md.core.ruler.before("normalize", "take_ending", _take_ending)
    md.core.ruler.push("add_ending", _add_ending)
    md.core.ruler.push("typed_blocks", _mark_blocks)
    md.add_render_rule(f"render_{_TOKEN}", _render_mark, "docutils")


def _take_ending(state: StateCore) -> None:
    if ENDING in state.src:
        state.src, state.env[LAST_DIRECTIVE] = state.src.replace(ENDING, "\n"), True


def _add_ending(state: StateCore) -> None:
    if state.env.pop(LAST_DIRECTIVE, False):
        line, info = state.src.count("\n"), f"{{{LAST_DIRECTIVE}}}"
        state.tokens.append(Token("fence", "code", 0, map=[line, line], markup="```", info=info))


def _mark_blocks(state: StateCore) -> None:
    document = state.md.options.get("document")
    if state.inlineMode or document is None or not edition_of(document.settings.env).is_translated:
        return
    lines, tokens = state.src.split("\n"), []
    for token in state.tokens:
        if token.map and not token.level and token.nesting >= 0 and token.type != "front_matter":
            first, end = token.map
            while token.attrs and first and _ATTRIBUTES.fullmatch(lines[first - 1]):
                first -= 1
            tokens.append(
                Token(_TOKEN, "", 0, map=[first, end], content="\n".join(lines[first:end]))
            )
        tokens.append(token)
    state.tokens = tokens


def _render_mark(renderer: DocutilsRenderer, token: SyntaxTreeNode) -> None:
    holder, document = renderer.current_node, renderer.document
    if token.map and isinstance(holder, nodes.document | nodes.section | addnodes.only):
        where = locate(document.settings.env, document["source"], token.map[0])
        typed = Typed(token.content, where, editions.addressing(renderer))
        holder.append(BlockMark(typed=typed, links=editions.link_definitions(renderer)))
