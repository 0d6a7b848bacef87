"""Undoing what publishers and reference managers do to a field: entities, escapes and MathML."""

import html
import re
from html.entities import html5

from scholarfolio.bibliography.latex.escaping import escape
from scholarfolio.bibliography.latex.mathml import mathml_to_latex
from scholarfolio.bibliography.latex.tags import KNOWN_TAG, parse_tags
from scholarfolio.bibliography.syntax.braces import balance

_BRACKET = r"\{{\\text{0}\}}|\\text{0}(?:\{{\}}| )?|\{{?\$(?:{1}|\\{0})\$\}}?"
_ESCAPED_TAG = re.compile(
    rf"(?:{_BRACKET.format('less', '<')})\{{?({KNOWN_TAG})\}}?(?:{_BRACKET.format('greater', '>')})"
)
_ENTITY = re.compile(r"(?:\{\\&\}|\\?&)(?:amp;){0,5}(?:\{\\#\}|\\?(?=#))?(#?\w{1,32});")
_MATHML = re.compile(r"<((?:mml:)?math)\b[^<>]*+>((?:[^<]++|<(?!/?\1\b)){0,2000}+)</\1>")
#: Zotero and Springer escape a title's formula as if it were prose: ``\${\textbackslash}alpha\$``.
_ESCAPED_FORMULA = re.compile(r"((?:\{\\\$\}|\\\$){1,2}+)((?:[^$]){1,500}?)\1(?!\d)")
_UNESCAPES = (
    (r"\{\\(?:text)?backslash\}|\\(?:text)?backslash(?: |\{\})?", "\ue000"),
    (r"\{\\textasciicircum\}|\\textasciicircum(?: |\{\})?|\\\^\{\}", "^"),
    (r"\{\\_\}|\\_", "_"),
    (r"\{\\([{}])\}|\\([{}])", r"\1\2"),
    ("\ue000", r"\\"),
)
#: PubMed Central wraps each formula in a whole LaTeX document.
_DOCUMENT_HEAD = re.compile(r"\\documentclass.{0,600}?(?=\\begin\{document\})")
_HEADING = re.compile(r"^<(jats:title|title|h\d)>\s*(?:abstract|summary)\W?</\1>", re.IGNORECASE)


def undo_escapes(raw: str) -> str:
    """Turn entities into characters, disguised tags into tags, and other formulas into LaTeX."""
    if "&" in raw:
        raw = _ENTITY.sub(_character, raw)
    if "\\$" in raw:
        raw = _ESCAPED_FORMULA.sub(_formula, raw)
    if "\\documentclass" in raw:
        raw = _DOCUMENT_HEAD.sub("", raw)
    if "less" in raw or "$<$" in raw:
        raw = _ESCAPED_TAG.sub(r"<\1>", raw)
    if "<" in raw:
        raw = _MATHML.sub(_mathml, _HEADING.sub("", raw))
    return raw


def has_markup(raw: str) -> bool:
    return undo_escapes(raw) != raw or ("<" in raw and re.search(f"<{KNOWN_TAG}>", raw) is not None)


def _formula(escaped: re.Match[str]) -> str:
    source = escaped[2]
    for pattern, replacement in _UNESCAPES:
        source = re.sub(pattern, replacement, source)
    has_commands = re.search(r"backslash|circum|\\\^\{\}", escaped[2])
    is_compact = re.fullmatch(r"[A-Za-z][^\s\\]*", source)  # "k", "O(n)", "H_0"
    return (
        f"${source}$" if (has_commands or is_compact) and balance(source) == source else escaped[0]
    )


def _character(entity: re.Match[str]) -> str:
    name = "#" + entity[1] if r"{\#}" in entity[0] else entity[1]
    if not re.fullmatch(r"#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}", name) and f"{name};" not in html5:
        return entity[0].replace("amp;", "")
    text = html.unescape(f"&{name};")
    if text in ("$", "\\", "{", "}"):
        return escape(text)
    return text if text.isprintable() else " "


def _mathml(found: re.Match[str]) -> str:
    latex = mathml_to_latex(parse_tags(found[0]), in_latex=True)
    return rf"\({latex}\)" if latex else ""
