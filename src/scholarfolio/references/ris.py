"""Papers in the RIS format, which EndNote and universities' repositories read."""

from collections.abc import Iterable, Iterator

from scholarfolio.model.paper import PAPER_TYPES, Author, Paper


def ris(papers: Iterable[Paper]) -> str:
    """Each value is on one line, so that no text can start a field."""
    lines = (
        f"{tag}  - {' '.join(value.split())}\r\n" + "\r\n" * (tag == "ER")
        for paper in papers
        for tag, value in _fields(paper)
        if value or tag == "ER"
    )
    return "".join(lines)


def _fields(paper: Paper) -> Iterator[tuple[str, str]]:
    is_body = paper.type in ("thesis", "report")  # whose venue is a school or an institution
    first, _, last = paper.pages.partition("–")
    yield "TY", PAPER_TYPES[paper.type].ris
    yield "ID", paper.key
    yield from (("AU", _name(person)) for person in paper.authors)
    yield "AU", "et al." * paper.more_authors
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
        "PB": (is_body and paper.venue.plain) or paper.publisher,
        "CY": paper.place,
        "SN": paper.isbn or paper.issn,
        "DO": paper.doi,
        "AB": paper.abstract.plain,
        "N1": "; ".join(filter(None, (paper.status, paper.note.plain))),
    }.items()
    preprint = paper.arxiv and f"https://arxiv.org/abs/{paper.arxiv}"
    yield from (("UR", url) for url in dict.fromkeys((paper.url, preprint)))
    yield from (("KW", tag) for tag in paper.tags)
    yield "ER", ""


def _name(person: Author) -> str:
    return ", ".join(filter(None, (person.family, person.given, person.suffix)))
