"""Reporting a problem from a rule of Markdown, through a token that shows nothing."""

from collections.abc import Callable
from typing import Any

from docutils import nodes
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from myst_parser.mdit_to_docutils.base import DocutilsRenderer

from scholarfolio.ext.core.nodes import locate
from scholarfolio.model.problems import Problem, ProblemKind

_PROBLEM = "scholarfolio_problem"


def plugin(md: MarkdownIt) -> None:
    md.add_render_rule(f"render_{_PROBLEM}", _render_problem, "docutils")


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
