"""The HTML, JATS and MathML that publishers and reference managers leave in fields."""

import html
import re
from html.entities import html5

from scholarfolio.bibliography.syntax.braces import balance
from scholarfolio.model.text import SpanKind

TAG_STYLES: dict[str, SpanKind] = {
    "i": "emph", "em": "emph", "italic": "emph", "cite": "emph",
    "b": "strong", "strong": "strong", "bold": "strong",
    "sub": "sub", "inf": "sub", "subscript": "sub", "sup": "sup", "superscript": "sup",
    "sc": "smallcaps", "scp": "smallcaps", "tt": "code", "code": "code", "monospace": "code",
    "a": "link", "ext-link": "link",
}  # fmt: skip
BLOCK_TAGS = {"p", "br", "div", "sec", "title", "li", "ul", "ol", "list", "list-item", "h3", "h4"}
_SILENT_TAGS = {
    "span", "u", "underline", "font", "small", "roman", "emphasis", "abstract", "uri", "xref",
    "inline-formula", "disp-formula", "formula", "tex", "tex-math", "alternatives",
    "named-content", "styled-content", "inline-graphic", "math",
}  # fmt: skip
_NAMES = "|".join(sorted({*TAG_STYLES, *BLOCK_TAGS, *_SILENT_TAGS}))
_ATTRIBUTES = r"""(?:\s++[\w:-]++\s*+=\s*+(?:"[^"<>]*+"|'[^'<>]*+'|[^\s"'<>]++))*+\s*+/?"""
#: Only names that we know make a tag: "<5 cm", "a<b and c>d" and "List<T>" are text.
_INSIDE = rf"/?(?:(?:jats|mml|ns\d):[\w-]++|(?i:{_NAMES})(?![\w-])){_ATTRIBUTES}"
TAG = f"<{_INSIDE}>"
_BRACKET = r"\{{\\text{0}\}}|\\text{0}(?:\{{\}}| )?|\{{?\$(?:{1}|\\{0})\$\}}?"
_ESCAPED_TAG = re.compile(
    rf"(?:{_BRACKET.format('less', '<')})\{{?({_INSIDE})\}}?(?:{_BRACKET.format('greater', '>')})"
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
_LAYOUTS = {
    "msub": "{}_{}", "msup": "{}^{}", "msubsup": "{}_{}^{}", "mfrac": r"\frac{}{}",
    "munder": r"\underset{1}{0}", "mover": r"\overset{1}{0}",
}  # fmt: skip
_SPECIAL = {
    "$": r"\$",
    "\\": r"\textbackslash{}",
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
}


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
        raw = _MATHML.sub(lambda found: _mathml(found[2]), _HEADING.sub("", raw))
    return raw


def has_markup(raw: str) -> bool:
    return undo_escapes(raw) != raw or ("<" in raw and re.search(TAG, raw) is not None)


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
    return _SPECIAL.get(text, text if text.isprintable() else " ")


def _mathml(markup: str) -> str:
    stack: list[list[str]] = [[]]
    for closing, name, empty, text in re.findall(
        r"<(/?)(?:mml:)?([\w-]++)[^<>]*?(/?)>|([^<]++)", markup
    ):
        if text.strip():
            stack[-1].append(text.strip())
        elif name and not closing and not empty:
            stack.append([])
        elif empty:
            stack[-1].append("")
        elif closing and len(stack) > 1:
            children = stack.pop()
            stack[-1].append(_element(name, children))
    latex = "".join(part for level in stack for part in level)
    return rf"\({latex}\)" if latex else ""


def _element(name: str, children: list[str]) -> str:
    joined = "".join(children)
    layout = _LAYOUTS.get(name, "")
    if layout and len(children) == layout.count("{"):
        return layout.format(*(f"{{{child}}}" for child in children))
    if name == "msqrt":
        return rf"\sqrt{{{joined}}}"
    if name == "mtext" or (name == "mi" and len(joined) > 1):
        return rf"\mathrm{{{joined}}}"
    return "" if name.startswith("annotation") else joined
