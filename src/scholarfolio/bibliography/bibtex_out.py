"""Writing BibTeX. What readers are offered is complete, fit for LaTeX, and has nothing private."""

import re
from collections.abc import Iterable, Mapping

from scholarfolio.bibliography.fields.links import PaperLinks
from scholarfolio.bibliography.fields.name_writing import name_list
from scholarfolio.bibliography.fields.names import Names
from scholarfolio.bibliography.latex.escaping import escape
from scholarfolio.bibliography.latex.exporter_escapes import has_markup
from scholarfolio.bibliography.latex.reading import read_latex
from scholarfolio.bibliography.latex.symbols import JOURNALS
from scholarfolio.bibliography.latex.writing import from_spans
from scholarfolio.bibliography.limits import MAX_FORMULA_CHARS
from scholarfolio.bibliography.syntax.braces import balance
from scholarfolio.bibliography.syntax.entries import RawEntry
from scholarfolio.bibliography.syntax.exporters import is_citation_count
from scholarfolio.bibliography.syntax.grammar import MONTH_NAMES
from scholarfolio.maths.delimiters import formula_in_latex
from scholarfolio.model.dates import Date
from scholarfolio.model.paper import Paper

# Only known fields are offered: any other may be a private note or a path on the owner's disk.
_PROSE = frozenset(
    """title subtitle titleaddon shorttitle booktitle booksubtitle maintitle eventtitle journal
    journaltitle journalsubtitle shortjournal series volume volumes number issue part chapter pages
    pagetotal numpages eid articleno article-number edition version publisher organization
    institution school address location venue howpublished type entrysubtype note addendum year
    month day pubstate collaboration reportnumber language langid keywords holder mainsubtitle
    issuetitle issuesubtitle origyear origtitle origpublisher origlocation
    """.split()  # noqa: SIM905
)
_VERBATIM = frozenset(
    """date eventdate origdate urldate isbn issn eprint eprinttype eprintclass archiveprefix
    primaryclass pmid pmcid hal_id author+an editor+an""".split()  # noqa: SIM905
)
OFFERED_FIELDS = _PROSE | _VERBATIM
_TOKEN = re.compile(
    r"\\(?:url|href|path|ensuremath)\s*\{(?:[^{}]|\{[^{}]*+\})*+\}|(?P<math>\$\$?|\\[(\[])"
    r"|\\(?P<command>[A-Za-z]++)|\\.|(?P<bare>[&%#_^])"
)


def bibtex_of(paper: Paper) -> str:
    """Write the BibTeX entry that readers are offered for a paper."""
    return format_entry(paper.entry_type, paper.key, dict(paper.fields))


def bibtex_file(papers: Iterable[Paper]) -> str:
    return "\n".join(bibtex_of(paper) + "\n" for paper in papers)


def format_entry(type: str, key: str, fields: Mapping[str, str]) -> str:
    """Lay out raw values as one entry, without a final newline. Empty fields are left out."""
    present = {name: value.strip() for name, value in fields.items() if value.strip()}
    width = max(map(len, present), default=0)
    lines = [f"  {name:<{width}} = {delimited(name, value)}," for name, value in present.items()]
    return "\n".join([f"@{type}{{{key},", *lines, "}"])


def delimited(name: str, value: str) -> str:
    """Write a field's value as it stands after the "=": in braces, or as a month's macro."""
    if name == "month" and value in MONTH_NAMES:
        return value[:3].lower()  # The macro lets a style abbreviate or translate it.
    return "{" + balance(value) + "}"


def public_fields(
    entry: RawEntry, names: Mapping[str, Names], links: PaperLinks, date: Date | None
) -> tuple[tuple[str, str], ...]:
    fields = {}
    for name, value in entry.fields.items():
        if name in names:
            people, more, regular, _ = names[name]
            fields[name] = _for_latex(value) if regular else name_list(people, more=more)
        elif name == "note" and (is_citation_count(value) or entry.has_extra_as_note):
            continue
        elif name in _PROSE:
            fields[name] = _for_latex(value)
        elif name in _VERBATIM:
            fields[name] = value
        elif name in ("doi", "url"):
            fields[name] = links.doi if name == "doi" else links.url
    if date and not fields.keys() & {"year", "date"}:
        fields["year"] = str(date.year)
    if date and date.month and not date.day and fields.get("month", "").strip(".").isalnum():
        fields["month"] = MONTH_NAMES[date.month - 1]
    if links.arxiv and not fields.get("eprint"):
        fields["eprint"] = links.arxiv
        if "eprinttype" not in fields:
            fields["archiveprefix"] = "arXiv"
    return tuple((name, value.strip()) for name, value in fields.items() if value.strip())


def _for_latex(value: str) -> str:
    """Rewrite a value's HTML, ADS macros and special characters so that LaTeX accepts it."""
    if not re.search(r"[&%#_^$<\\\n]", value):
        return value
    if has_markup(value):
        return from_spans(read_latex(value).text.spans, lambda span: rf"\({span.source}\)")
    pieces, position = [], 0
    while token := _TOKEN.search(value, position):
        text, end = token[0], token.end()
        if token["math"] and (formula := formula_in_latex(value, token.start(), MAX_FORMULA_CHARS)):
            text = value[token.start() : (end := formula.end)]
        elif token["bare"] or text.startswith("$"):
            text = escape(text)
        elif token["command"] in JOURNALS:
            text = escape(JOURNALS[token["command"]])
        pieces += [value[position : token.start()], text]
        position = end
    return ("".join(pieces) + value[position:]).replace("\n\n", " ")
