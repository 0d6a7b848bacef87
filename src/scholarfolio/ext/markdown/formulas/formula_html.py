"""Mathematics in pages as MathML. Sphinx's default would load MathJax from another host."""

from html import escape

from docutils import nodes
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from scholarfolio.ext.core.nodes import latex_of
from scholarfolio.maths.mathml import to_mathml


def _markup(node: nodes.Element, *, block: bool) -> str:
    return to_mathml(latex_of(node), block=block) or f"<code>{escape(node.astext())}</code>"


def inline(writer: HTML5Translator, node: nodes.math) -> None:
    writer.body.append(_markup(node, block=False))
    raise nodes.SkipNode


def block(writer: HTML5Translator, node: nodes.math_block) -> None:
    writer.body.append(writer.starttag(node, "div", CLASS="math notranslate"))
    if number := node.get("number"):
        number = number if node.get("fixed_number") else get_node_equation_number(writer, node)
        writer.body.append(f'<span class="eqno">({escape(str(number))})</span>')
    # A wide formula scrolls in a box of its own, so that its number stays in view.
    writer.body.append(f'<div class="math-wrapper">{_markup(node, block=True)}</div></div>\n')
    raise nodes.SkipNode
