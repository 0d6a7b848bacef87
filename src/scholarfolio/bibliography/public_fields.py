"""The BibTeX offered to readers: complete in itself, fit for LaTeX, and with nothing private."""

import re
from collections.abc import Iterable, Mapping

from scholarfolio.bibliography.bibtex_out import MONTH_NAMES, escape
from scholarfolio.bibliography.fields.links import PaperLinks
from scholarfolio.bibliography.fields.names import Names
from scholarfolio.bibliography.latex import markup, maths
from scholarfolio.bibliography.latex import reading as latex
from scholarfolio.bibliography.latex.symbols import JOURNALS
from scholarfolio.bibliography.syntax.entries import RawEntry
from scholarfolio.model.dates import Date
from scholarfolio.model.paper import Author
from scholarfolio.model.text import Span

# Only known fields are offered: any other may be a private note or a path on the owner's disk.
_PROSE = frozenset(
    """title subtitle titleaddon shorttitle booktitle booksubtitle maintitle eventtitle journal
    journaltitle journalsubtitle shortjournal series volume volumes number issue part chapter pages
    pagetotal numpages eid articleno article-number edition version publisher organization
    institution school address location venue howpublished type entrysubtype note addendum year
    month day pubstate collaboration reportnumber language langid keywords bookauthor holder
    """.split()  # noqa: SIM905
)
_VERBATIM = frozenset(
    """date eventdate origdate urldate isbn issn eprint eprinttype eprintclass archiveprefix
    primaryclass pmid pmcid hal_id author+an editor+an""".split()  # noqa: SIM905
)
_COMMANDS = {
    "emph": "emph", "strong": "textbf", "sub": "textsubscript", "sup": "textsuperscript",
    "smallcaps": "textsc", "code": "texttt",
}  # fmt: skip
_TOKEN = re.compile(
    r"\\(?:url|href|path|ensuremath)\s*\{(?:[^{}]|\{[^{}]*+\})*+\}|(?P<math>\$\$?|\\[(\[])"
    r"|\\(?P<command>[A-Za-z]++)|\\.|(?P<bare>[&%#_^])"
)


def public_fields(
    entry: RawEntry, names: Mapping[str, Names], addresses: PaperLinks, date: Date | None
) -> tuple[tuple[str, str], ...]:
    fields = {}
    for name, value in entry.fields.items():
        if name in names:
            fields[name] = _for_latex(value) if names[name].regular else _name_list(names[name])
        elif name in _PROSE:
            fields[name] = _for_latex(value)
        elif name in _VERBATIM:
            fields[name] = value
        elif name in ("doi", "url"):
            fields[name] = addresses.doi if name == "doi" else addresses.url
    if date and date.month and not date.day and fields.get("month", "").strip(".").isalnum():
        fields["month"] = MONTH_NAMES[date.month - 1]
    if addresses.arxiv and not fields.get("eprint"):
        fields["eprint"] = addresses.arxiv
        if "eprinttype" not in fields:
            fields["archiveprefix"] = "arXiv"
    return tuple((name, value.strip()) for name, value in fields.items() if value.strip())


def _name_list(names: Names) -> str:
    return " and ".join([*map(_name, names.people), *["others"] * names.more])


def _name(person: Author) -> str:
    if not person.given:
        return "{" + escape(person.display) + "}"
    parts = (escape(part) for part in (person.family, person.suffix, person.given) if part)
    return ", ".join(f"{{{p}}}" if re.search(r"[,;&]|\band\b", p, re.I) else p for p in parts)


def _for_latex(value: str) -> str:
    """As typed, but for HTML, ADS's macros and the characters that would stop LaTeX."""
    if not re.search(r"[&%#_^$<\\\n]", value):
        return value
    if markup.has_markup(value):
        return _spans(latex.read_latex(value).text.spans)
    pieces, position = [], 0
    while token := _TOKEN.search(value, position):
        text, end = token[0], token.end()
        if token["math"] and (formula := maths.find_formula(value, text, end)):
            text = value[token.start() : (end := formula[1])]
        elif token["bare"] or text.startswith("$"):
            text = escape(text)
        elif token["command"] in JOURNALS:
            text = escape(JOURNALS[token["command"]])
        pieces += [value[position : token.start()], text]
        position = end
    return ("".join(pieces) + value[position:]).replace("\n\n", " ")


def _spans(spans: Iterable[Span]) -> str:
    return "".join(map(_span, spans))


def _span(span: Span) -> str:
    if span.kind == "math":
        return rf"\({span.source}\)"
    if span.kind in _COMMANDS:
        return f"\\{_COMMANDS[span.kind]}{{{_spans(span.children)}}}"
    return escape(span.text) + _spans(span.children)
