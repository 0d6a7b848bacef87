"""A paper in the terms of CSL, for both publications.json and the printed reference."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from scholarfolio.bibliography.identifiers import arxiv_url
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import PAPER_TYPES, Author, Paper
from scholarfolio.model.text import Span, Text
from scholarfolio.references.house import journal_series
from scholarfolio.references.style import collaboration

SEASONS = {"Spring": 1, "Summer": 2, "Fall": 3, "Autumn": 3, "Winter": 4}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
#: Genres that only repeat a type of CSL, for which styles have their own words.
_KINDS = ("Preprint", "Dataset", "Software", "Patent")


def csl_item(paper: Paper, page: str, people: Sequence[str]) -> dict[str, Any]:
    """Return a paper as CSL-JSON, given the path of its page and the ids of its people."""
    english, year = Labels(), paper.original.year
    first_years = [[int(each)] for each in year.split("–") if re.fullmatch("[0-9]{3,4}–?", each)]
    original = {"date-parts": first_years} if first_years else filled({"literal": year})
    item = {
        "id": paper.key,
        "type": PAPER_TYPES[paper.type].csl,
        **{role: [*map(_name, group)] for role, group in names(paper, english).items()},
        "issued": _issued(paper),
        **{name: value.plain for name, value in variables(paper, english).items()},
        "original-date": original,
        "abstract": paper.abstract.plain,
        "note": paper.note.plain,
        "keyword": ", ".join(paper.tags),
        "custom": {"page": page, "people": list(people)} | filled({"arxiv": paper.arxiv}),
    }
    return filled(item)


def names(paper: Paper, labels: Labels) -> dict[str, Sequence[Author]]:
    """Return a paper's people by role, the byline first, or else its collaboration as author."""
    if not paper.byline and (team := collaboration(paper, labels)):
        return {"author": [Author(team, team)]}
    roles = {"author": paper.authors, "translator": paper.translators, "editor": paper.editors}
    return filled(
        roles
        | {"container-author": () if paper.book_authors == paper.authors else paper.book_authors}
    )


def variables(paper: Paper, labels: Labels) -> dict[str, Text]:
    """Return the variables of a paper's reference, apart from its names and its own date."""
    venue, publisher = Text.joined((paper.main_title, paper.venue), ": "), Text.of(paper.publisher)
    # CSL calls a school, an institution or a preprint server the publisher.
    if paper.type in ("thesis", "report", "preprint") or (
        paper.type in ("dataset", "software", "other") and not publisher
    ):
        venue, publisher = Text(), venue or publisher
    # arXiv gives every paper a DOI, which names no version.
    arxiv = re.sub(r"v\d+$", "", paper.arxiv) if publisher.plain == "arXiv" else ""
    is_in_journal, original = paper.type in ("journal", "review"), paper.original
    # Exporters fill a preprint's volume and pages with its id.
    volume, pages = ("", "") if paper.type == "preprint" else (paper.volume, paper.pages)
    words = {
        "collection-title": journal_series(paper, labels) if is_in_journal else paper.series,
        "volume-title": paper.issue_title,
        "genre": "" if paper.genre in _KINDS else labels(paper.genre),
        "status": labels(paper.status),
        "volume": volume,
        "number-of-volumes": paper.volumes,
        **(
            {"number": f"arXiv:{paper.arxiv}"} if arxiv else {_number_variable(paper): paper.number}
        ),
        "chapter-number": paper.chapter,
        "number-of-pages" if paper.has_length_as_pages else "page": _pages(pages),
        "edition": _edition(paper.edition),
        "version": paper.version,
        "publisher-place": paper.place,
        "original-date": original.year,
        "original-title": original.title,
        "original-publisher": original.publisher,
        "original-publisher-place": original.place,
        "DOI": paper.doi or (f"10.48550/arXiv.{arxiv}" if arxiv else ""),
        "ISBN": paper.isbn,
        "ISSN": paper.issn,
        "URL": paper.url or (arxiv_url(paper.arxiv) if arxiv else ""),
    }
    found = {"title": _without_stop(paper.title), "container-title": venue, "publisher": publisher}
    return filled(found | {name: Text.of(value) for name, value in words.items()})


def filled(values: dict[str, Any]) -> dict[str, Any]:
    """Drop the keys whose values are empty, as each of our JSON exports does."""
    return {name: value for name, value in values.items() if value}


@lru_cache(maxsize=65536)
def spaced(given: str) -> str:
    """Set the initials in given names apart, as engines need: "J.R." and "JR" give "J. R."."""
    words = re.sub(r"\.(?=\w)", ". ", re.sub("[‐‑]", "-", given)).split()
    return " ".join(
        " ".join(f"{letter}." for letter in word)
        if word.isupper() and word.isalpha() and len(word) <= (3 if len(words) == 1 else 2)
        else word
        for word in words
    )


def _issued(paper: Paper) -> dict[str, Any]:
    if not (date := paper.date):
        return {}
    last = [[paper.last_year]] if paper.last_year else []
    return filled({"date-parts": [list(date.parts), *last], "season": SEASONS.get(date.term)})


def _without_stop(title: Text) -> Text:
    """Drop the full stop that PubMed adds to a title. An abbreviation keeps its own."""
    if not title or title.spans[-1].kind != "text":
        return title
    words = re.sub(r"(?:(?<=[^\s.]{4})|(?<=[A-Z]{2}))\.$", "", title.spans[-1].text)
    return Text((*title.spans[:-1], Span("text", words)))


def _name(person: Author) -> dict[str, str]:
    if not person.given:
        return {"literal": person.display}
    given = spaced(person.given)
    given = person.given if given.replace(".", "") == person.given.replace(".", "") else given
    return filled({"family": person.family, "given": given, "suffix": person.suffix})


def _number_variable(paper: Paper) -> str:
    """Tell what BibTeX's ``number`` counts: an issue, a book in a series, or the work itself."""
    if paper.type in ("journal", "review") or (paper.type == "conference" and paper.volume):
        return "issue"
    is_in_series = paper.series and paper.type in ("book", "chapter", "conference")
    return "collection-number" if is_in_series else "number"


def _pages(pages: str) -> str:
    """Write a range's last page in full, as in 2259-2265, since styles shorten it themselves."""
    first, _, last = pages.partition("–")
    if first.isdecimal() and last.isdecimal() and len(last) < len(first):
        whole = first[: -len(last)] + last
        return f"{first}-{whole if whole > first else last}"
    return pages.replace("–", "-")


def _edition(edition: str) -> str:
    """Reduce an edition to its number, if it has one, since styles add "th ed." themselves."""
    word = re.sub(r"(?i)[ .]+(ed|edn|edition)\.?$", "", edition).lower()
    if word in _ORDINALS:
        return str(_ORDINALS.index(word) + 1)
    found = re.fullmatch(r"(\d+)(st|nd|rd|th|\.)?", word)
    return found[1] if found else edition
