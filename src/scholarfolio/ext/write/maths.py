"""Mathematics in pages as MathML. Sphinx's default would load MathJax from another host."""

from collections.abc import Iterator
from html import escape

from docutils import nodes
from sphinx.environment import BuildEnvironment
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from scholarfolio.ext.read.roles import locate
from scholarfolio.maths.mathml import to_mathml
from scholarfolio.model.problems import Problem
from scholarfolio.model.text import shorten


def unreadable_maths(env: BuildEnvironment, doctree: nodes.document) -> Iterator[Problem]:
    for node in doctree.findall(lambda each: isinstance(each, nodes.math | nodes.math_block)):
        if to_mathml(node.astext(), block=isinstance(node, nodes.math_block)) is None:
            yield Problem(
                locate(env, node.source, node.line),
                f'the formula "{shorten(node.astext(), 60)}" is shown as typed; check its braces, '
                r"use only standard LaTeX commands, and write \$ for a dollar sign",
                "page",
            )


def _markup(node: nodes.Element, *, block: bool) -> str:
    return to_mathml(node.astext(), block=block) or f"<code>{escape(node.astext())}</code>"


def inline(writer: HTML5Translator, node: nodes.math) -> None:
    writer.body.append(_markup(node, block=False))
    raise nodes.SkipNode


def block(writer: HTML5Translator, node: nodes.math_block) -> None:
    writer.body.append(writer.starttag(node, "div", CLASS="math notranslate"))
    if node.get("number"):
        writer.body.append(f'<span class="eqno">({get_node_equation_number(writer, node)})</span>')
    writer.body.append(f"{_markup(node, block=True)}</div>\n")
    raise nodes.SkipNode
