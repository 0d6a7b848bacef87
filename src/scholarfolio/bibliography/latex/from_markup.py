"""Titles and abstracts with HTML, JATS or MathML in them, as LaTeX."""

import re

from scholarfolio.bibliography.latex.escaping import without_dollar_pairs
from scholarfolio.bibliography.latex.mathml import mathml_to_latex
from scholarfolio.bibliography.latex.tags import (
    BLOCK_TAGS,
    HEADING_TAGS,
    TAG_STYLES,
    Element,
    parse_tags,
)
from scholarfolio.bibliography.latex.writing import STYLES, formula, from_plain

_COMMANDS = {tag: STYLES[style] for tag, style in TAG_STYLES.items() if style in STYLES}
_BLOCKS = {*BLOCK_TAGS, "td", "th", "label"}
_NOT_TEXT = {"script", "style", "annotation", "annotation-xml"}


def from_markup(marked_up: str) -> str:
    return without_dollar_pairs(" ".join(_latex(parse_tags(marked_up)).split()))


def abstract_from_markup(marked_up: str) -> str:
    """Convert an abstract to LaTeX, without the heading "Abstract", which the page supplies."""
    return re.sub(r"(?i)^(?:abstract|summary)[:.] ", "", from_markup(marked_up))


def _latex(node: Element | str) -> str:
    if isinstance(node, str):
        return from_plain(node)
    if node.name in _NOT_TEXT:
        return ""
    if node.name == "alternatives" and node.elements:  # one formula, as TeX, MathML and a picture
        forms = sorted(node.elements, key=lambda form: form.name != "math")
        return next(filter(None, map(_latex, forms)), "")
    if node.name == "math":
        return formula(mathml_to_latex(node)) or from_plain(node.text)
    if node.name in ("tex-math", "tex"):
        source = node.text.rpartition(r"\begin{document}")[2].partition(r"\end{document}")[0]
        return formula(source.strip().strip("$")) or from_plain(source)
    inner = _content(node)
    if node.name in _COMMANDS and (core := inner.strip()):
        return inner.replace(core, f"\\{_COMMANDS[node.name]}{{{core}}}")
    if node.name in HEADING_TAGS and inner.strip()[-1:].isalnum():
        return f" {inner.strip()}: "
    return f" {inner} " if node.name in _BLOCKS else inner


def _content(node: Element) -> str:
    """Convert an element's children, without the indentation before a script or punctuation."""
    children = list(node.children)
    for n, child in enumerate(children):
        if isinstance(child, str):
            following = children[n + 1] if n + 1 < len(children) else ""
            if isinstance(following, Element) and following.name in ("sub", "sup"):
                child = child.rstrip() if "\n" in child[len(child.rstrip()) :] else child
            children[n] = re.sub(r"^\n\s*(?=[,.;:)-])", "", child)
    return "".join(map(_latex, children))
