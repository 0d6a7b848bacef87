"""A paper's facts, apart from names and date, in the variables where styles look for them."""

import re

from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import Paper
from scholarfolio.model.text import Span, Text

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
    # arXiv gives every paper a DOI, which names no version.
    arxiv = re.sub(r"v\d+$", "", paper.arxiv) if publisher.plain == "arXiv" else ""
    if arxiv:
        number = paper.arxiv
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
        "page": "" if is_length or paper.type == "preprint" else _pages(paper.pages),
        "edition": _edition(paper.edition),
        "version": paper.version,
        "publisher-place": paper.place,
        "DOI": paper.doi or (f"10.48550/arXiv.{arxiv}" if arxiv else ""),
        "ISBN": paper.isbn,
        "ISSN": paper.issn,
        "URL": paper.url or (f"https://arxiv.org/abs/{paper.arxiv}" if arxiv else ""),
    }
    found = {"title": _without_stop(paper.title), "container-title": venue, "publisher": publisher}
    found |= {name: Text.of(value) for name, value in words.items()}
    return {name: value for name, value in found.items() if value}


def _without_stop(title: Text) -> Text:
    """Without the full stop that PubMed adds to a title. An abbreviation keeps its own."""
    if not title or title.spans[-1].kind != "text":
        return title
    words = re.sub(r"(?:(?<=[^\s.]{4})|(?<=[A-Z]{2}))\.$", "", title.spans[-1].text)
    return Text((*title.spans[:-1], Span("text", words)))


def _pages(pages: str) -> str:
    """With the last page in full, as in 2259-2265, since styles shorten it in their own ways."""
    first, _, last = pages.partition("–")
    if first.isdecimal() and last.isdecimal() and len(last) < len(first):
        whole = first[: -len(last)] + last
        return f"{first}-{whole if whole > first else last}"
    return pages.replace("–", "-")


def _edition(edition: str) -> str:
    """A bare number where there is one, since styles add "th ed." themselves."""
    word = re.sub(r"(?i)[ .]+(ed|edn|edition)\.?$", "", edition).lower()
    if word in _ORDINALS:
        return str(_ORDINALS.index(word) + 1)
    found = re.fullmatch(r"(\d+)(st|nd|rd|th|\.)?", word)
    return found[1] if found else edition
