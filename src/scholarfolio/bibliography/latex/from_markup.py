"""Titles and abstracts with HTML, JATS or MathML in them -> LaTeX."""

import re

from scholarfolio.bibliography.latex.markup import TAG_STYLES
from scholarfolio.bibliography.latex.tags import Element, parse_tags
from scholarfolio.bibliography.latex.writing import (
    STYLES,
    formula,
    from_plain,
    without_dollar_pairs,
)

_COMMANDS = {tag: STYLES[style] for tag, style in TAG_STYLES.items() if style in STYLES}
_HEADINGS = {"title", "h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = {"p", "br", "hr", "div", "sec", "li", "list-item", "td", "th", "label", *_HEADINGS}
_NOT_TEXT = {"script", "style", "annotation", "annotation-xml"}
#: MathML's layouts, each with the LaTeX that its children go into.
_LAYOUTS = {
    "msub": "{%s}_{%s}",
    "msup": "{%s}^{%s}",
    "msubsup": "{%s}_{%s}^{%s}",
    "munder": "{%s}_{%s}",
    "munderover": "{%s}_{%s}^{%s}",
    "mfrac": r"\frac{%s}{%s}",
    "mroot": "{%s}^{1/%s}",
}
_ACCENTS = {
    "¯‾―_\u0304\u0305": "overline",
    "^ˆ\u0302": "hat",
    "~˜∼\u0303": "tilde",
    "→\u20d7": "vec",
}
_IN_MATH = {
    **{ord(c): "\\" + c for c in "#$%&_"},
    **dict.fromkeys(range(0x2061, 0x2065), ""),  # invisible operators
    ord("{"): r"\lbrace ",
    ord("}"): r"\rbrace ",
    ord("\\"): r"\backslash ",
    ord("^"): r"\wedge ",
    ord("~"): r"\sim ",
}


def from_markup(marked_up: str) -> str:
    return without_dollar_pairs(" ".join(_latex(parse_tags(marked_up)).split()))


def abstract_from_markup(marked_up: str) -> str:
    """Without the heading "Abstract", which the page supplies."""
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
        return formula(_math(node)) or from_plain(node.text)
    if node.name in ("tex-math", "tex"):
        source = node.text.rpartition(r"\begin{document}")[2].partition(r"\end{document}")[0]
        return formula(source.strip().strip("$")) or from_plain(source)
    inner = _content(node)
    if node.name in _COMMANDS and (core := inner.strip()):
        return inner.replace(core, f"\\{_COMMANDS[node.name]}{{{core}}}")
    if node.name in _HEADINGS and inner.strip()[-1:].isalnum():
        return f" {inner.strip()}: "
    return f" {inner} " if node.name in _BLOCKS else inner


def _content(node: Element) -> str:
    """Publishers indent their XML, which would part "CO" from its subscript, and that from ","."""
    children = list(node.children)
    for n, child in enumerate(children):
        if isinstance(child, str):
            following = children[n + 1] if n + 1 < len(children) else ""
            if isinstance(following, Element) and following.name in ("sub", "sup"):
                child = child.rstrip() if "\n" in child[len(child.rstrip()) :] else child
            children[n] = re.sub(r"^\n\s*(?=[,.;:)-])", "", child)
    return "".join(map(_latex, children))


def _math(node: Element) -> str:
    if node.name in _NOT_TEXT:
        return ""
    if not node.elements:
        text = node.text.strip().translate(_IN_MATH)
        if node.name == "mtext" and text:
            return rf"\textrm{{{from_plain(node.text)}}}"
        return rf"\mathrm{{{text}}}" if len(text) > 1 and text.isalpha() else text
    parts = [_math(child) for child in node.elements]
    if node.name in _LAYOUTS and _LAYOUTS[node.name].count("%s") == len(parts):
        return _LAYOUTS[node.name] % tuple(parts)
    if node.name == "mover" and len(parts) == 2:
        mark = node.elements[1].text.strip()
        accent = next((name for marks, name in _ACCENTS.items() if mark and mark in marks), "")
        return f"\\{accent}{{{parts[0]}}}" if accent else _LAYOUTS["msup"] % tuple(parts)
    if node.name == "mmultiscripts":
        return _scripts(parts, [child.name for child in node.elements])
    if node.name == "mfenced":
        return f"({','.join(parts)})"
    return rf"\sqrt{{{''.join(parts)}}}" if node.name == "msqrt" else "".join(parts)


def _scripts(parts: list[str], names: list[str]) -> str:
    """An isotope, say: a base, its scripts in pairs, and then those that go before it."""

    def written(scripts: list[str]) -> str:
        return "".join(f"{{}}{'_^'[n % 2]}{{{s}}}" for n, s in enumerate(scripts) if s)

    split = names.index("mprescripts") if "mprescripts" in names else len(names)
    return written(parts[split + 1 :]) + parts[0] + written(parts[1:split])
