"""A paper as an item of CSL-JSON, which citation managers and other sites read."""

from collections.abc import Sequence
from typing import Any

from scholarfolio.model.paper import PAPER_TYPES, Author, Paper

_SEASONS = {"Spring": 1, "Summer": 2, "Fall": 3, "Autumn": 3, "Winter": 4}


def csl_item(paper: Paper, page: str, people: Sequence[str]) -> dict[str, Any]:
    """``page`` is the path of the paper's page from the site's root; ``people`` are ids."""
    # CSL calls a school or an institution the publisher.
    is_body = paper.type in ("thesis", "report")
    is_issue = paper.type in ("journal", "review", "conference")
    item = {
        "id": paper.key,
        "type": PAPER_TYPES[paper.type].csl,
        "title": paper.title.plain,
        "author": [_name(person) for person in paper.authors],
        "editor": [_name(person) for person in paper.editors],
        "translator": [_name(person) for person in paper.translators],
        "issued": _issued(paper),
        "status": paper.status,
        "container-title": "" if is_body else paper.venue.plain,
        "collection-title": paper.series,
        "genre": paper.genre,
        "volume": paper.volume,
        "issue" if is_issue else "number": paper.number,
        "chapter-number": paper.chapter,
        "page": paper.pages.replace("–", "-"),
        "edition": paper.edition,
        "version": paper.version,
        "publisher": (is_body and paper.venue.plain) or paper.publisher,
        "publisher-place": paper.place,
        "DOI": paper.doi,
        "ISBN": paper.isbn,
        "ISSN": paper.issn,
        "URL": paper.url,
        "abstract": paper.abstract.plain,
        "note": paper.note.plain,
        "keyword": ", ".join(paper.tags),
        "custom": {"page": page, "people": list(people)}
        | ({"arxiv": paper.arxiv} if paper.arxiv else {}),
    }
    return {name: value for name, value in item.items() if value}


def _name(person: Author) -> dict[str, str]:
    if not person.given:
        return {"literal": person.display}
    parts = {"family": person.family, "given": person.given, "suffix": person.suffix}
    return {name: value for name, value in parts.items() if value}


def _issued(paper: Paper) -> dict[str, Any]:
    if not (date := paper.date):
        return {}
    return {"date-parts": [list(date.parts)]} | (
        {"season": _SEASONS[date.term]} if date.term else {}
    )
