"""Formulas that Markdown leaves in the wrong place: in HTML, in a paragraph, or as text."""

import html
import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from docutils import nodes

from scholarfolio.ext.core.nodes import ancestors
from scholarfolio.maths.delimiters import ENVIRONMENT, Found, pieces
from scholarfolio.maths.respelling import is_command
from scholarfolio.model.html_syntax import COMMENT, TAG, whole_element

_NO_PROSE = "script|style|pre|code|kbd|samp|textarea|svg|math|iframe|video|audio|object"
_MARKUP = re.compile(f"({COMMENT}|{whole_element(_NO_PROSE)}|{TAG})", re.DOTALL | re.IGNORECASE)
#: A dollar sign that starts no price, or an environment that starts its line.
_OPENED = re.compile(rf"\$(?!\d[\w.,]*+(?!\s*[\\=+^]))|^{ENVIRONMENT.pattern}", re.MULTILINE)
_VERBATIM = (nodes.FixedTextElement, nodes.literal, nodes.math, nodes.raw, nodes.system_message)


def find_in_html(doctree: nodes.document) -> None:
    for raw in list(doctree.findall(nodes.raw)):
        if raw["format"] == "html" and re.search(r"[$\\]", raw.astext()):
            made = list(_html_and_formulas(raw))
            if any(not isinstance(node, nodes.raw) for node in made):
                raw.replace_self(made)


def _html_and_formulas(raw: nodes.raw) -> Iterator[nodes.Element]:
    def placed(node: nodes.Element) -> nodes.Element:
        node.source, node.line = raw.source, raw.line
        return node

    markup = ""
    for n, text in enumerate(_MARKUP.split(raw.astext())):
        if n % 3 == 2:  # split gives words, then markup, then the name of a tag in that markup
            continue
        for piece in [text] if n % 3 else pieces(text):
            if isinstance(piece, str):
                markup += piece
                continue
            latex = html.unescape(piece.latex)
            yield placed(nodes.raw("", markup, format="html"))
            if piece.block:
                yield placed(nodes.math_block(latex, latex, nowrap=False, number=None))
            else:
                yield placed(nodes.math(latex, latex))
            markup = ""
    yield placed(nodes.raw("", markup, format="html"))


def lift_displays(doctree: nodes.document) -> None:
    """Split a paragraph at each display. Set one in a heading, link or emphasis in line."""
    for block in list(doctree.findall(nodes.math_block)):
        if isinstance(block.parent, nodes.paragraph):
            _part_paragraph(block.parent)
        elif isinstance(block.parent, nodes.TextElement):
            inline = nodes.math(block.rawsource, block.astext())
            inline.source, inline.line = block.source, block.line
            block.replace_self(inline)


def replace_by_parts(whole: nodes.math_block, parts: list[str | Found]) -> list[nodes.math_block]:
    """Replace a display by the displays in it and the words between. Return the displays."""
    paragraph = nodes.paragraph()
    for part in parts:
        if isinstance(part, str):
            paragraph += nodes.Text(part)
            continue
        kind = nodes.math_block if part.block else nodes.math
        paragraph += kind(part.latex, part.latex, latex=part.latex, nowrap=False, number=None)
    for node in paragraph.findall(nodes.Element):
        node.source, node.line = whole.source, whole.line
    blocks = list(paragraph.findall(nodes.math_block))
    whole.replace_self(paragraph)
    _part_paragraph(paragraph)
    return blocks


def _part_paragraph(paragraph: nodes.paragraph) -> None:
    made: list[nodes.Node] = []
    runs = groupby(list(paragraph.children), lambda node: isinstance(node, nodes.math_block))
    for is_display, run in runs:
        if is_display:
            made += run
        elif (part := nodes.paragraph("", "", *run)).astext().strip():
            if isinstance(part[0], nodes.Text):
                part[0] = nodes.Text(str(part[0]).lstrip())
            part.source, part.line = paragraph.source, paragraph.line
            made.append(part)
    paragraph.replace_self(made)


def remove(formula: nodes.Element) -> None:
    """Remove a formula, and its paragraph too if that has nothing else."""
    parent = formula.parent
    parent.remove(formula)
    is_blank = all(isinstance(n, nodes.Text) and not n.strip() for n in parent.children)
    if isinstance(parent, nodes.paragraph) and is_blank and not parent["ids"]:
        parent.parent.remove(parent)


class Leftover(NamedTuple):
    passage: nodes.Element
    command: str  #: the first command of LaTeX in the passage
    is_certain: bool  #: false if the passage may only be speaking of the command


def leftovers(doctree: nodes.document) -> Iterator[Leftover]:
    """Yield each passage that shows LaTeX, as when a formula is not closed."""
    seen = set()
    for text in doctree.findall(nodes.Text):
        if "\\" not in text or any(isinstance(each, _VERBATIM) for each in ancestors(text)):
            continue
        passage = next((e for e in ancestors(text) if not isinstance(e, nodes.Inline)), text.parent)
        for found in re.finditer(r"(?<![\w:\\])\\([A-Za-z]{2,})(?![A-Za-z\\])", text.astext()):
            if is_command(found[1]) and id(passage) not in seen:
                seen.add(id(passage))
                yield Leftover(passage, found[0], bool(_OPENED.search(text.astext())))
