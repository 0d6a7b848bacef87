"""Adding our own rules to MyST's Markdown parser, and what their tokens become."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from docutils import nodes
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.wordcount import wordcount_plugin
from myst_parser.mdit_to_docutils.base import DocutilsRenderer
from myst_parser.parsers import mdit

from scholarfolio.ext.read.roles import locate
from scholarfolio.model.problems import Problem, ProblemKind

_PROBLEM = "scholarfolio_problem"
#: On an inline token: the offset after it, and how many lines its paragraph has had by then.
_END = "scholarfolio_end"


@contextmanager
def in_every_parser(plugin: Callable[[MarkdownIt], None]) -> Iterator[None]:
    """MyST has no hook for adding rules, but gives each parser the plugin that counts words."""

    def plugins(md: MarkdownIt, **options: Any) -> None:
        wordcount_plugin(md, **options)
        md.inline.ruler.before("text", "note_line", _note_line)
        md.add_render_rule("render_inline", _render_at_own_lines, "docutils")
        md.add_render_rule(f"render_{_PROBLEM}", _render_problem, "docutils")
        plugin(md)

    before = vars(mdit)["wordcount_plugin"]
    vars(mdit)["wordcount_plugin"] = plugins
    try:
        yield
    finally:
        vars(mdit)["wordcount_plugin"] = before


def problem_token(message: str, kind: ProblemKind = "page", line: int | None = None) -> Token:
    """Make a token that shows nothing and reports a problem. Only a block needs its ``line``."""
    lines = None if line is None else [line, line + 1]
    return Token(_PROBLEM, "", 0, content=message, info=kind, map=lines, block=line is not None)


def push_problem(state: StateInline, message: str, kind: ProblemKind = "page") -> None:
    token = state.push(_PROBLEM, "", 0)
    token.content, token.info = message, kind


def wrap_fences(
    md: MarkdownIt, why_not: Callable[[Token, nodes.document, Callable[[], None]], str]
) -> None:
    """Have a function run each fence. If it returns a message instead, that is reported."""

    def render(renderer: DocutilsRenderer, node: SyntaxTreeNode) -> None:
        def run() -> None:
            getattr(renderer, f"render_{node.type}")(node)

        if node.token and (message := why_not(node.token, renderer.document, run)):
            refusal = problem_token(message, line=node.token.map[0] if node.token.map else 1)
            _render_problem(renderer, SyntaxTreeNode([refusal], create_root=False))

    for name in ("render_fence", "render_colon_fence"):
        md.add_render_rule(name, render, "docutils")


def _render_problem(renderer: DocutilsRenderer, token: SyntaxTreeNode) -> None:
    node = nodes.paragraph() if token.block else nodes.inline()
    renderer.add_line_and_source_path(node, token)
    if env := renderer.sphinx_env:
        kind: Any = token.info
        node["problems"] = (Problem(locate(env, node.source, node.line), token.content, kind),)
    renderer.current_node += node


def _note_line(state: StateInline, silent: bool) -> bool:
    """Record where the latest token ended. This rule runs first, and matches nothing."""
    if not silent and state.tokens and _END not in state.tokens[-1].meta:
        ends = (token.meta[_END] for token in reversed(state.tokens) if _END in token.meta)
        start, lines = next(ends, (0, 0))
        state.tokens[-1].meta[_END] = state.pos, lines + state.src.count("\n", start, state.pos)
    return False


def _render_at_own_lines(renderer: DocutilsRenderer, inline: SyntaxTreeNode) -> None:
    """MyST gives all that is in a paragraph the paragraph's first line."""
    if inline.token and inline.token.map and "\n" in inline.content:
        first, lines = inline.token.map[0], 0
        for token in inline.token.children or ():
            token.map = [first + lines, first + lines + 1]
            lines = token.meta.get(_END, (0, lines))[1]
    renderer.render_inline(inline)
