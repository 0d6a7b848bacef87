"""A service's text -> a field value that stays inside its field, and only ever typesets text."""

import re
import unicodedata
from collections.abc import Iterable

from scholarfolio.bibliography.bibtex_out import escape
from scholarfolio.bibliography.latex import maths
from scholarfolio.bibliography.latex.reading import read_latex
from scholarfolio.bibliography.syntax.braces import balance
from scholarfolio.model.text import Span

STYLES = {
    "emph": "emph",
    "strong": "textbf",
    "smallcaps": "textsc",
    "code": "texttt",
    "sub": "textsubscript",
    "sup": "textsuperscript",
}
#: Controls, lone surrogates, private use, and what hides or reorders text. Joiners are spelling.
_UNSEEN = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2066-\u2069\ud800-\uf8ff\ufeff\ufffe\uffff]"
)
#: Readers copy these entries into their own LaTeX documents.
_NOT_MATHEMATICS = re.compile(
    r"\^\^|\$|(?<!\\)[&#%@]|\\[()\[\]]|\\$|\\(?:input|include\w*|[egx]?def|let|csname|catcode|write"
    r"|read|open\w+|\w*command|usepackage|document\w+|begin|end|href|url|verb|special)(?![A-Za-z])"
)
#: Publishers put TeX between dollars, and prices after one.
_DOLLARS = re.compile(r"\$\$([^$]{1,2000})\$\$|\$(?!\s)([^$]{1,2000})(?<!\s)\$(?!\d)")


def from_plain(text: str) -> str:
    """Every character means itself, except in a formula. Spaces at either end stay."""
    text, written, position = _visible(text), "", 0
    for found in _DOLLARS.finditer(text):
        source = found[1] or found[2]
        if re.search(r"[\\_^=]|^[A-Za-z]\S*$", source) and (latex := formula(source)):
            written += escape(text[position : found.start()]) + latex
            position = found.end()
    return written + escape(text[position:])


def from_tex(text: str) -> str:
    """arXiv's mixture of plain text and TeX, in which "%" is never a comment nor "<p>" a tag."""
    untagged = re.sub(r"<(?=[/A-Za-z])", "<{}", _visible(text).strip())
    return without_dollar_pairs(_written(read_latex(untagged, links=False).text.spans))


def without_dollar_pairs(latex: str) -> str:
    """``escape`` sees one piece at a time, and two escaped dollars may read as a formula."""
    return latex.replace(r"\$", r"\textdollar{}") if latex.count(r"\$") > 1 else latex


def formula(source: str) -> str:
    """Delimited mathematics, or "" if this is not that."""
    source = maths.normalise(_visible(source))
    if not source or balance(source) != source or _NOT_MATHEMATICS.search(source):
        return ""
    if maths.unknown_commands(source):
        return ""
    reads_back = maths.find_formula(f"{source}$0", "$", 0) is not None
    return f"${source}$" if reads_back else rf"\({source}\)"


def _written(spans: Iterable[Span]) -> str:
    written = ""
    for span in spans:
        if span.kind == "math":
            written += formula(span.source.replace("<{}", "<")) or escape(_visible(span.text))
        elif span.kind in STYLES:
            written += f"\\{STYLES[span.kind]}{{{_written(span.children)}}}"
        else:
            written += escape(_visible(span.text)) + _written(span.children)
    return written


def _visible(text: str) -> str:
    spaced = re.sub(r"\s", " ", text)
    return re.sub(" +", " ", unicodedata.normalize("NFC", _UNSEEN.sub("", spaced)))
