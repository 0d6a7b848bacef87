"""Writing text as a field's value, which cannot leave its field or do more than typeset."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from scholarfolio.bibliography.latex import symbols
from scholarfolio.bibliography.latex.escaping import escape, without_dollar_pairs
from scholarfolio.bibliography.latex.mathml import mathml_to_latex
from scholarfolio.bibliography.latex.reading import STYLE_COMMANDS, read_latex
from scholarfolio.bibliography.latex.tags import (
    BLOCK_TAGS,
    HEADING_TAGS,
    TAG_STYLES,
    Element,
    parse_tags,
)
from scholarfolio.bibliography.limits import MAX_FORMULA_CHARS
from scholarfolio.bibliography.syntax.braces import balance
from scholarfolio.maths.delimiters import formula_in_latex, rewrite
from scholarfolio.model.text import Span
from scholarfolio.model.typed_text import with_real_symbols

#: Each style, with the first command that is read as it.
_STYLES = {style: command for command, style in reversed(STYLE_COMMANDS.items())}
#: Controls, lone surrogates, private use, and what hides or reorders text. Joiners are kept.
_UNSEEN = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2066-\u2069\ud800-\uf8ff\ufeff\ufffe\uffff]"
)
#: What no formula may hold, since readers copy these entries into their own LaTeX documents.
_NOT_MATHEMATICS = re.compile(
    r"\^\^|\$|(?<!\\)[&#%@]|\\[()\[\]]|\\$|\\(?:input|include\w*|[egx]?def|let|csname|catcode|write"
    r"|read|open\w+|\w*command|usepackage|document\w+|begin|end|href|url|verb|special"
    r"|futurelet|expandafter|noexpand|global|long|char)(?![A-Za-z])"
)
_COMMANDS = {tag: _STYLES[style] for tag, style in TAG_STYLES.items() if style in _STYLES}
_BLOCKS = {*BLOCK_TAGS, "td", "th", "label"}
_NOT_TEXT = {"script", "style", "annotation", "annotation-xml"}


def from_plain(text: str) -> str:
    """Write text in which each character means itself, except in a formula. Outer spaces stay."""
    written = rewrite(_visible(text), escape, lambda typed, latex: formula(latex) or escape(typed))
    return without_dollar_pairs(written)


def from_tex(text: str) -> str:
    """Write arXiv's mixture of plain text and TeX, in which "%" is no comment and "<p>" no tag."""
    untagged = re.sub(r"<(?=[/A-Za-z])", "<{}", _visible(text).strip())
    spans = read_latex(untagged, links=False).text.spans
    return without_dollar_pairs(from_spans(spans, _checked_formula))


def formula(source: str) -> str:
    """Write a formula with its delimiters, or "" if it is broken or does more than typeset."""
    source = symbols.normalise(_visible(source))
    if not source or balance(source) != source or _NOT_MATHEMATICS.search(source):
        return ""
    if symbols.unknown_commands(source):
        return ""
    reads_back = formula_in_latex(f"${source}$0", 0, MAX_FORMULA_CHARS) is not None
    return f"${source}$" if reads_back else rf"\({source}\)"


def from_spans(spans: Iterable[Span], write_formula: Callable[[Span], str]) -> str:
    """Write formatted text with its styles as commands. A link keeps only its words."""
    written = ""
    for span in spans:
        if span.kind == "math":
            written += write_formula(span)
        elif span.kind in _STYLES:
            written += f"\\{_STYLES[span.kind]}{{{from_spans(span.children, write_formula)}}}"
        else:
            written += escape(_visible(span.text)) + from_spans(span.children, write_formula)
    return written


def _checked_formula(span: Span) -> str:
    return formula(span.source.replace("<{}", "<")) or escape(_visible(span.text))


def _visible(text: str) -> str:
    spaced = re.sub(r"\s", " ", with_real_symbols(text))
    return re.sub(" +", " ", unicodedata.normalize("NFC", _UNSEEN.sub("", spaced)))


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
