"""A paper's facts under the names where citation styles look for them, apart from names and date."""

import re

from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import Paper
from scholarfolio.model.text import Text

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
#: Styles have their own words for these.
_KINDS = ("Preprint", "Dataset", "Software", "Patent")


def variables(paper: Paper, labels: Labels) -> dict[str, Text]:
    """Unlike ``csl_item``, this is for print: it keeps formatting, and says nothing twice."""
    venue, publisher = paper.venue, Text.of(paper.publisher)
    # CSL calls a school, an institution or a preprint server the publisher.
    if paper.type in ("thesis", "report", "preprint") or (
        paper.type in ("dataset", "software", "other") and not publisher
    ):
        venue, publisher = Text(), venue or publisher
    is_periodical = paper.type in ("journal", "review")
    series, number, issue = paper.series, paper.number, ""
    if paper.type == "preprint" and paper.arxiv and publisher.plain == "arXiv":
        number = f"arXiv:{paper.arxiv}"
    elif is_periodical or (paper.type == "conference" and paper.volume):
        number, issue = "", number
    elif series and paper.type in ("book", "chapter", "conference"):
        series, number = f"{series} {number}".strip(), ""
    is_length = paper.type in ("book", "thesis") and paper.pages.isdigit()
    words = {
        "collection-title": "" if is_periodical and len(series) > 12 else series,
        "genre": "" if paper.genre in _KINDS else labels(paper.genre),
        "status": labels(paper.status),
        "volume": "" if paper.type == "preprint" else paper.volume,
        "issue": issue,
        "number": number,
        "chapter-number": paper.chapter,
        "page": "" if is_length or paper.type == "preprint" else paper.pages.replace("–", "-"),
        "edition": _edition(paper.edition),
        "version": paper.version,
        "publisher-place": paper.place,
        "DOI": paper.doi,
        "ISBN": paper.isbn,
        "ISSN": paper.issn,
        "URL": paper.url or _arxiv_address(paper),
    }
    found = {"title": paper.title, "container-title": venue, "publisher": publisher}
    found |= {name: Text.of(value) for name, value in words.items()}
    return {name: value for name, value in found.items() if value}


def _arxiv_address(paper: Paper) -> str:
    is_only_there = paper.arxiv and paper.type == "preprint"
    return f"https://arxiv.org/abs/{paper.arxiv}" if is_only_there else ""


def _edition(edition: str) -> str:
    """A bare number where there is one, since styles add "th ed." themselves."""
    word = re.sub(r"(?i)[ .]+(ed|edn|edition)\.?$", "", edition).lower()
    if word in _ORDINALS:
        return str(_ORDINALS.index(word) + 1)
    found = re.fullmatch(r"(\d+)(st|nd|rd|th|\.)?", word)
    return found[1] if found else edition
