"""The house style, which shows any paper whichever fields it lacks."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import Author, Paper
from scholarfolio.model.text import Span, Text, merged
from scholarfolio.references.style import MAX_AUTHORS, Reference, collaboration, marks, role_symbols

_COMMA = Span("text", ", ")
_Part = str | tuple[Span, ...]
_MAX_EDITORS = 3


class HouseStyle:
    numbered = False
    stamp = "house"

    def __init__(self, labels: Labels) -> None:
        self._labels = labels
        self._details: dict[str, Text] = {}  # a paper is in lists, CVs, search and the feed

    def prepare(self, papers: Iterable[Paper]) -> None:
        """Do nothing, since this style gains nothing from a batch."""

    def reference(
        self, paper: Paper, ours: Mapping[Author, str], limit: int | None = MAX_AUTHORS
    ) -> Reference:
        names = [span for name in self._names(paper, ours, limit) for span in (_COMMA, *name)][1:]
        authors = Text.joined((Text(tuple(names)), Text.of(after_names(paper, self._labels))), " ")
        return Reference(authors, paper.title, self.details(paper))

    def details(self, paper: Paper) -> Text:
        """Return the part of a paper's reference that follows the title."""
        if paper.key not in self._details:
            self._details[paper.key] = details(paper, self._labels)
        return self._details[paper.key]

    def _names(
        self, paper: Paper, ours: Mapping[Author, str], limit: int | None
    ) -> Iterator[tuple[Span, ...]]:
        """Yield the names. Past ``limit``, fold all but the first few, the last and ``ours``."""
        people = paper.byline
        if limit is None or len(people) <= limit:
            yield from (_name(person, paper, ours) for person in people)
            return
        shown = {*range(max(1, limit // 2)), len(people) - 1}
        kept = {*ours, *dict(paper.marked)}
        shown.update(n for n, person in enumerate(people if kept else ()) if person in kept)
        previous = -1
        for n in sorted(shown):
            if n - previous > 2:
                yield (Span("gap", self._labels("{count} more", count=n - previous - 1)),)
            # One name takes no more room than the gap that would stand for it.
            if n - previous == 2:
                yield _name(people[n - 1], paper, ours)
            yield _name(people[n], paper, ours)
            previous = n


def each_name(paper: Paper, ours: Mapping[Author, str]) -> list[Text]:
    return [Text(_name(person, paper, ours)) for person in paper.byline]


def _name(person: Author, paper: Paper, ours: Mapping[Author, str]) -> tuple[Span, ...]:
    whose = ours.get(person, "")
    name = Span("person" if whose else "text", person.display, source=whose)
    return name, *marks(person, paper)


def after_names(paper: Paper, labels: Labels) -> str:
    """Write what follows a paper's names: "et al.", "(eds.)" or a collaboration."""
    people = paper.byline
    words = [labels("et al.")] if paper.more_authors and people else []
    if paper.translators and not paper.authors:
        words.append(labels("(trans.)"))
    elif people and not paper.authors:
        words.append(labels("(eds.)") if len(people) > 1 or paper.more_authors else labels("(ed.)"))
    if team := collaboration(paper, labels):
        words.append(f"({team})" if people else team)
    return " ".join(words)


def legend(papers: Iterable[Paper], labels: Labels) -> list[tuple[str, str]]:
    """List each symbol that ``author+an`` gives to a name on these papers, with its meaning."""
    meanings = {
        "equal": labels("Equal contribution"),
        "corresponding": labels("Corresponding author"),
    }
    used = {
        role: role_symbols(paper).get(role, "")
        for paper in papers
        for person in paper.byline
        if person.roles or paper.marked
        for role in paper.roles_of(person)
    }
    order = filter(used.get, meanings | used)
    return [(used[role], meanings.get(role) or labels(role)) for role in order]


def details(paper: Paper, labels: Labels) -> Text:
    """Write the part of a reference that follows its title, with no final full stop."""
    is_periodical = paper.type in ("journal", "review", "preprint") and bool(paper.venue)
    parts = _in_periodical(paper, labels) if is_periodical else _outside_periodical(paper, labels)
    year = str(paper.year or "")
    if paper.last_year is not None:
        year += f"–{paper.last_year or labels('present')}"
    named = f"{paper.venue.plain} {paper.series}"
    if year and not re.search(rf"(?<![\d.:/]){re.escape(year)}(?!\d|[./]\d)", named):
        parts.append(year)
    parts.append(labels(paper.status))
    texts = (Text.of(part) if isinstance(part, str) else Text(part) for part in parts if part)
    spans = Text.joined(texts, ", ").spans
    return Text(merged(span for span in spans if span.plain))


def _venue(paper: Paper) -> tuple[Span, ...]:
    *spans, last = paper.venue.spans
    if last.kind == "text":
        # A full stop after a year or a long word is no abbreviation's.
        words = re.sub(r"(?:(?<=\d{4})|(?<=[^\W\d]{9}))\.$", "", last.text.rstrip(" ,;:"))
        last = Span("text", words)
    venue = (*spans, last)
    return venue if paper.has_institution_as_venue else (Span("emph", children=venue),)


def _in_periodical(paper: Paper, labels: Labels) -> list[_Part]:
    """Write where a paper is in a periodical, as in "Polar Notes 12(3), 45–67"."""
    if paper.venue.plain == "arXiv" and paper.arxiv:
        return [(*_venue(paper), Span("text", f":{paper.arxiv}"))]
    volume = paper.volume
    repeated = not paper.number.isdigit() and paper.number in volume  # "16 Suppl 8", "Suppl 8"
    issue = f"{volume}({paper.number})" if volume and not repeated else volume
    return [
        (*_venue(paper), Span("text", f" {issue}" if issue else "")),
        "" if volume else _numbered(paper.number, labels),
        paper.pages if volume else _pages(paper.pages, labels),
        *_other_contributors(paper, labels, editors=False),
    ]


def _outside_periodical(paper: Paper, labels: Labels) -> list[_Part]:
    said = paper.venue.plain
    genre = labels(paper.genre)
    number = paper.number
    if genre and number and not paper.volume and not paper.series:
        genre, number = (genre if number in genre else f"{genre} {number}"), ""
    genre = "" if _is_said_in(paper.genre, said) and number == paper.number else genre
    parts: list[_Part] = [genre]
    if paper.venue and not (genre and _is_said_in(said, paper.genre)):
        venue = _venue(paper)
        if paper.type == "chapter" and not said.startswith("In Proc"):
            before, _, after = labels("In {book}").partition("{book}")
            venue = (Span("text", before), *venue, Span("text", after))
        parts.append(venue)
    parts += (
        *_other_contributors(paper, labels, editors=paper.type != "conference"),
        _edition(paper.edition, labels),
        labels("version {number}", number=paper.version) if paper.version else "",
        *_in_series(paper, number, labels),
        labels("ch. {number}", number=paper.chapter) if paper.chapter.isdigit() else paper.chapter,
        "" if paper.has_length_as_pages else _pages(paper.pages, labels),
    )
    for name in (paper.publisher, paper.place):
        if not _is_said_in(name, said):
            parts.append(name)
            said += f" {name}"
    return parts


def _is_said_in(text: str, other: str) -> bool:
    """Tell whether ``other`` already says ``text``, in whole words."""
    inner, outer = (" ".join(re.findall(r"\w+", each.casefold())) for each in (text, other))
    return f" {inner} " in f" {outer} "


def _other_contributors(paper: Paper, labels: Labels, *, editors: bool) -> list[str]:
    """Name the editors and translators who are not in the byline."""
    leads, words = paper.byline, []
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
    series = "" if _is_said_in(paper.series, paper.venue.plain) else paper.series
    volume = paper.volume
    if series and volume.startswith(series):
        series = ""
    if series and (volume or number) and not series[-1].isdigit():
        place = f"{volume}({number})" if volume and number else volume or number
        return [f"{series} {place}"]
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
