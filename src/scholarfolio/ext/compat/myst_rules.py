"""Adding our own rules to MyST's Markdown parser, which has no hook for them."""

from collections.abc import Callable
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode
from myst_parser.mdit_to_docutils.base import DocutilsRenderer
from myst_parser.parsers import mdit

from scholarfolio.ext.compat.patches import Patch

#: On an inline token: the offset after it, and how many lines its paragraph has had by then.
_END = "scholarfolio_end"


def parser_patches(
    add_rules: Callable[[MarkdownIt], None], add_formula_rules: Callable[..., None]
) -> list[Patch]:
    """Return the patches that add our rules to each parser, in place of two of MyST's plugins."""

    def add_all(count_words: Callable[..., None], md: MarkdownIt, **options: Any) -> None:
        count_words(md, **options)
        md.inline.ruler.before("text", "note_line", _note_line)
        md.add_render_rule("render_inline", _render_at_own_lines, "docutils")
        add_rules(md)

    return [
        Patch(mdit, "wordcount_plugin", add_all),  # which every parser gets
        Patch(mdit, "dollarmath_plugin", lambda _, md, **options: add_formula_rules(md, **options)),
    ]


def _note_line(state: StateInline, silent: bool) -> bool:
    """Record where the latest token ended. This rule runs first, and matches nothing."""
    if not silent and state.tokens and _END not in state.tokens[-1].meta:
        ends = (token.meta[_END] for token in reversed(state.tokens) if _END in token.meta)
        start, lines = next(ends, (0, 0))
        state.tokens[-1].meta[_END] = state.pos, lines + state.src.count("\n", start, state.pos)
    return False


def _render_at_own_lines(renderer: DocutilsRenderer, inline: SyntaxTreeNode) -> None:
    """Give each token its own line, where MyST would give the paragraph's first line."""
    if inline.token and inline.token.map and "\n" in inline.content:
        first, lines = inline.token.map[0], 0
        for token in inline.token.children or ():
            token.map = [first + lines, first + lines + 1]
            lines = token.meta.get(_END, (0, lines))[1]
    renderer.render_inline(inline)
