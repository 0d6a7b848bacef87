"""A paper as a reference, in parts that a page and a CV can both lay out."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import ROLE_SYMBOLS, Author, Paper
from scholarfolio.model.text import Span, Text

_Part = tuple[Span, ...]
_MAX_EDITORS = 3


@dataclass(frozen=True, slots=True)
class Name:
    author: Author
    marks: str = ""


@dataclass(frozen=True, slots=True)
class Gap:
    count: int  #: of the names folded away here


@dataclass(frozen=True, slots=True)
class Byline:
    items: tuple[Name | Gap, ...] = ()
    tail: str = ""  #: follows the names after a space: "et al.", "(eds.)"


def byline(
    paper: Paper, ours: Collection[Author], labels: Labels, limit: int | None = 10
) -> Byline:
    """Past ``limit`` names, show the first few, the last and ``ours``, and fold the rest."""
    people = _leads(paper)
    shown = set(range(len(people)))
    if limit is not None and len(people) > limit:
        shown = {*range(max(1, limit // 2)), len(people) - 1}
        shown.update(n for n, person in enumerate(people) if person in ours)
    symbols = _symbols(paper)
    items: list[Name | Gap] = []
    previous = -1
    for n in sorted(shown):
        if n - previous > 2:
            items.append(Gap(n - previous - 1))
        # One name takes no more room than the gap that would stand for it.
        for person in people[n - (n - previous == 2) : n + 1]:
            marks = [symbols[role] for role in person.roles if role in symbols]
            items.append(
                Name(person, person.symbols + "".join(m for m in marks if m not in person.symbols))
            )
        previous = n
    return Byline(tuple(items), _tail(paper, labels))


def _leads(paper: Paper) -> tuple[Author, ...]:
    return paper.authors or paper.translators or paper.editors


def _symbols(paper: Paper) -> dict[str, str]:
    return ROLE_SYMBOLS | dict(paper.role_symbols)


def _tail(paper: Paper, labels: Labels) -> str:
    people = _leads(paper)
    words = [labels("et al.")] if paper.more_authors and people else []
    if paper.translators and not paper.authors:
        words.append(labels("(trans.)"))
    elif people and not paper.authors:
        words.append(labels("(eds.)") if len(people) > 1 or paper.more_authors else labels("(ed.)"))
    team = paper.collaboration
    if team and not any(team.casefold() in person.display.casefold() for person in people):
        if not re.search("collaboration|consortium|team|group", team, re.IGNORECASE):
            team = labels("{name} Collaboration", name=team)
        words.append(f"({team})" if people else team)
    return " ".join(words)


def legend(papers: Iterable[Paper], labels: Labels) -> list[tuple[str, str]]:
    """Each symbol that ``author+an`` gives to a name on these papers, with its meaning."""
    meanings = {
        "equal": labels("Equal contribution"),
        "corresponding": labels("Corresponding author"),
    }
    used = {
        role: _symbols(paper).get(role, "")
        for paper in papers
        for person in _leads(paper)
        for role in person.roles
    }
    order = [*(role for role in meanings if role in used), *(r for r in used if r not in meanings)]
    return [(used[role], meanings.get(role) or labels(role)) for role in order if used[role]]


def details(paper: Paper, labels: Labels) -> Text:
    """All of a reference that follows its authors and title, with no final full stop."""
    is_periodical = paper.type in ("journal", "review", "preprint") and bool(paper.venue)
    parts = _in_periodical(paper, labels) if is_periodical else _elsewhere(paper, labels)
    year = str(paper.year or "")
    named = f"{paper.venue.plain} {paper.series}"
    if year and not re.search(rf"(?<![\d.:/]){year}(?!\d|[./]\d)", named):
        parts += _words(year)
    parts += _words(_status(paper.status, labels))
    spans: list[Span] = []
    for part in parts:
        spans += (Span("text", ", "), *part) if spans else part
    return Text(_merged(spans))


def _words(*texts: str) -> list[_Part]:
    return [(Span("text", text),) for text in texts if text]


def _merged(spans: Iterable[Span]) -> _Part:
    merged: list[Span] = []
    for span in spans:
        if merged and span.kind == merged[-1].kind == "text":
            merged[-1] = Span("text", merged[-1].text + span.text)
        elif span.plain:
            merged.append(span)
    return tuple(merged)


def _venue(paper: Paper) -> _Part:
    *spans, last = paper.venue.spans
    if last.kind == "text":
        last = Span("text", last.text.rstrip(" ,;:"))
        # A full stop after a year or a long word is no abbreviation's.
        last = Span("text", re.sub(r"(?:(?<=\d{4})|(?<=[^\W\d]{9}))\.$", "", last.text))
    is_body = paper.type in ("thesis", "report")  # A school is not a title.
    return (*spans, last) if is_body else (Span("emph", children=(*spans, last)),)


def _in_periodical(paper: Paper, labels: Labels) -> list[_Part]:
    """As in "Polar Notes 12(3), 45–67"."""
    if paper.venue.plain == "arXiv" and paper.arxiv:
        return [(*_venue(paper), Span("text", f":{paper.arxiv}"))]
    volume = paper.volume
    repeated = not paper.number.isdigit() and paper.number in volume  # "16 Suppl 8", "Suppl 8"
    issue = f"{volume}({paper.number})" if volume and not repeated else volume
    parts = [(*_venue(paper), Span("text", f" {issue}" if issue else ""))]
    if paper.number and not volume:
        parts += _words(_numbered(paper.number, labels))
    parts += _words(paper.pages if volume else _pages(paper.pages, labels))
    return parts + _words(*_helpers(paper, labels, editors=False))


def _elsewhere(paper: Paper, labels: Labels) -> list[_Part]:
    said = paper.venue.plain
    genre = _genre(paper.genre, labels)
    number = paper.number
    if genre and number and not paper.volume and not paper.series:
        genre, number = (genre if number in genre else f"{genre} {number}"), ""
    parts = _words("" if _within(paper.genre, said) and number == paper.number else genre)
    if paper.venue and not (parts and _within(said, paper.genre)):
        venue = _venue(paper)
        if paper.type == "chapter" and not said.startswith("In Proc"):
            before, _, after = labels("In {book}").partition("{book}")
            venue = (Span("text", before), *venue, Span("text", after))
        parts.append(venue)
    parts += _words(
        *_helpers(paper, labels, editors=paper.type != "conference"),
        _edition(paper.edition, labels),
        paper.version and labels("version {number}", number=paper.version),
        *_in_series(paper, number, labels),
        labels("ch. {number}", number=paper.chapter) if paper.chapter.isdigit() else paper.chapter,
        ""
        if paper.type in ("book", "thesis") and paper.pages.isdigit()
        else _pages(paper.pages, labels),
    )
    for name in (paper.publisher, paper.place):
        if not _within(name, said):
            parts += _words(name)
            said += f" {name}"
    return parts


def _within(text: str, other: str) -> bool:
    """Whether ``other`` already says ``text``, in whole words."""
    inner, outer = (" ".join(re.findall(r"\w+", each.casefold())) for each in (text, other))
    return f" {inner} " in f" {outer} "


def _helpers(paper: Paper, labels: Labels, *, editors: bool) -> list[str]:
    """Those who are not in the byline."""
    leads, words = _leads(paper), []
    if editors and paper.editors and leads is not paper.editors:
        words.append(labels("edited by {names}", names=_listed(paper.editors, labels)))
    if paper.translators and paper.authors:
        words.append(labels("translated by {names}", names=_listed(paper.translators, labels)))
    return words


def _listed(people: Sequence[Author], labels: Labels) -> str:
    *others, last = (person.display for person in people)
    if len(people) > _MAX_EDITORS:
        return f"{others[0]} {labels('et al.')}"
    return labels("{names} and {last}", names=", ".join(others), last=last) if others else last


def _in_series(paper: Paper, number: str, labels: Labels) -> list[str]:
    series = "" if _within(paper.series, paper.venue.plain) else paper.series
    volume = paper.volume
    if series and volume.startswith(series):
        series = ""
    if series and (volume or number) and not series[-1].isdigit():
        return [
            f"{series} {volume}({number})" if volume and number else f"{series} {volume or number}"
        ]
    if re.fullmatch(r"\d.*|[IVXL]+", volume):
        volume = labels("vol. {number}", number=volume)
    return [series, volume, _numbered(number, labels)]


def _numbered(number: str, labels: Labels) -> str:
    return labels("no. {number}", number=number) if number[:1].isdigit() else number


def _pages(pages: str, labels: Labels) -> str:
    if re.search("[–,+]", pages):
        return labels("pp. {pages}", pages=pages)
    # Anything longer is an article's number.
    is_page = re.fullmatch(r"\d{1,4}|[ivxl]+", pages)
    return labels("p. {page}", page=pages) if is_page else pages


def _edition(edition: str, labels: Labels) -> str:
    if re.fullmatch(r"[0-9]{1,3}", edition):
        if not labels.language.startswith("en"):
            ending = {"de": ".", "es": ".ª", "fr": "e" if edition != "1" else "re"}
            return labels("{number} ed.", number=edition + ending.get(labels.language[:2], ""))
        teen = int(edition) % 100 in (11, 12, 13)
        edition += "th" if teen else {"1": "st", "2": "nd", "3": "rd"}.get(edition[-1], "th")
    is_ordinal = re.fullmatch(r"\w+(?:st|nd|rd|th)|\d+\.|[Rr]evised", edition)
    return labels("{number} ed.", number=edition) if is_ordinal else edition


def _genre(genre: str, labels: Labels) -> str:
    # Spelt out, here and below, so that the labels can be found for translation.
    return genre and {
        "PhD thesis": labels("PhD thesis"),
        "Master's thesis": labels("Master's thesis"),
        "Bachelor's thesis": labels("Bachelor's thesis"),
        "Thesis": labels("Thesis"),
        "Technical report": labels("Technical report"),
        "Research report": labels("Research report"),
        "Working paper": labels("Working paper"),
        "Preprint": labels("Preprint"),
        "Dataset": labels("Dataset"),
        "Software": labels("Software"),
        "Patent": labels("Patent"),
        "Patent application": labels("Patent application"),
    }.get(genre, genre)


def _status(status: str, labels: Labels) -> str:
    return status and {
        "in press": labels("in press"),
        "forthcoming": labels("forthcoming"),
        "accepted": labels("accepted"),
        "under review": labels("under review"),
        "submitted": labels("submitted"),
        "in preparation": labels("in preparation"),
    }.get(status, status)
