"""Papers in the RIS format, which EndNote and universities' repositories read."""

from collections.abc import Iterable, Iterator

from scholarfolio.bibliography.identifiers import arxiv_url
from scholarfolio.model.paper import PAPER_TYPES, Author, Paper


def ris(papers: Iterable[Paper]) -> str:
    """Write papers as RIS. Each value is put on one line, so that no text can start a field."""
    return "".join(map(_record, papers))


def _record(paper: Paper) -> str:
    lines = (f"{tag}  - {' '.join(value.split())}\r\n" for tag, value in _fields(paper) if value)
    return "".join(lines) + "ER  - \r\n\r\n"


def _fields(paper: Paper) -> Iterator[tuple[str, str]]:
    is_body = paper.has_institution_as_venue
    first, _, last = paper.pages.partition("–")
    yield "TY", PAPER_TYPES[paper.type].ris
    yield "ID", paper.key
    yield from (("AU", _name(person)) for person in paper.authors)
    yield "AU", "et al." if paper.more_authors else ""
    # Of other types, A2 is a series' editor, or an author whom the paper cites.
    editor = "A2" if paper.type in ("book", "chapter", "conference") else "ED"
    for tag, people in ((editor, paper.editors), ("A4", paper.translators)):
        yield from ((tag, _name(person)) for person in people)
    yield from {
        "TI": paper.title.plain,
        "T2": "" if is_body else paper.venue.plain,
        "T3": paper.series,
        "PY": str(paper.year or ""),
        "DA": paper.date.iso.replace("-", "/") if paper.date and paper.date.month else "",
        "VL": paper.volume,
        "IS": paper.number,
        "SP": first,
        "EP": last,
        "ET": paper.edition or paper.version,
        "M3": paper.genre,
        "PB": paper.venue.plain if is_body and paper.venue else paper.publisher,
        "CY": paper.place,
        "SN": paper.isbn or paper.issn,
        "DO": paper.doi,
        "AB": paper.abstract.plain,
        "N1": "; ".join(filter(None, (paper.status, paper.note.plain))),
    }.items()
    preprint = arxiv_url(paper.arxiv) if paper.arxiv else ""
    yield from (("UR", url) for url in dict.fromkeys((paper.url, preprint)))
    yield from (("KW", tag) for tag in paper.tags)


def _name(person: Author) -> str:
    return ", ".join(filter(None, (person.family, person.given, person.suffix)))
