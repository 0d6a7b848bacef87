"""The house style, which shows any paper whichever fields it lacks."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import Author, Paper
from scholarfolio.model.text import Span, Text, merged
from scholarfolio.references.style import (
    MAX_AUTHORS,
    Cite,
    Manner,
    Reference,
    collaboration,
    marks,
    role_symbols,
)

_COMMA = Span("text", ", ")
_Part = str | tuple[Span, ...]
_MAX_EDITORS = 3


class HouseStyle:
    name = ""
    numbered = False
    stamp = "house"

    def __init__(self, labels: Labels, manner: Manner | None = None) -> None:
        self._labels, self.manner = labels, manner or Manner()
        # A paper is in lists, CVs, search and the feed.
        self._details: dict[tuple[str, str], Text] = {}

    def prepare(self, papers: Iterable[Paper]) -> None:
        """Do nothing, since this style gains nothing from a batch."""

    def reference(
        self, paper: Paper, ours: Mapping[Author, str], limit: int | None = MAX_AUTHORS
    ) -> Reference:
        names = [span for name in self._names(paper, ours, limit) for span in (_COMMA, *name)][1:]
        authors = Text.joined((Text(tuple(names)), Text.of(after_names(paper, self._labels))), " ")
        return Reference(authors, paper.title, self.details(paper))

    def short(self, cites: Sequence[Cite]) -> list[Reference]:
        def one(cite: Cite) -> Reference:
            rest = filter(None, (year_of(cite.paper, self._labels), cite.after))
            after = Text.of(", " + ", ".join(rest))
            return Reference(Text(), cited_names(cite, self._labels), after, punctuated=True)

        return [*map(one, cites)]

    def details(self, paper: Paper) -> Text:
        """Return the part of a paper's reference that follows the title."""
        if (key := (paper.key, paper.year_letter)) not in self._details:
            self._details[key] = details(paper, self._labels)
        return self._details[key]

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


def cited_names(cite: Cite, labels: Labels) -> Text:
    """Name a paper's authors as a sentence does, or give its title if it has none."""
    paper = cite.paper
    if not (names := [person.family for person in paper.byline]):
        return Text.of(collaboration(paper, labels)) or paper.title
    if cite.naming.with_initials and (given := paper.byline[0].given):
        names[0] = " ".join([*(f"{letter}." for letter in given if letter.isupper()), names[0]])
    shown = cite.naming.shown or (2 if len(names) == 2 and not paper.more_authors else 1)
    if len(names) > shown or paper.more_authors:
        return Text.of(f"{', '.join(names[:shown])} {labels('et al.')}")
    return Text.of(_with_and(names, labels))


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
    year = years(paper, labels)
    named = f"{paper.venue.plain} {paper.series}"
    is_said = re.search(rf"(?<![\d.:/]){re.escape(year)}(?!\d|[./]\d)", named)
    if paper.year_letter and not year:
        parts.append(year_of(paper, labels))
    else:
        parts.append(year + paper.year_letter if paper.year_letter or not is_said else "")
        parts.append(labels(paper.status))
    if any(original := paper.original):
        title = Text((Span("emph", children=Text.of(original.title).spans),))
        facts = (title, *map(Text.of, (original.publisher, original.place, original.year)))
        before, _, after = labels("first published: {edition}").partition("{edition}")
        edition = Text.joined((each for each in facts if each.plain), ", ")
        parts.append((Span("text", before), *edition.spans, Span("text", after)))
    texts = (Text.of(part) if isinstance(part, str) else Text(part) for part in parts if part)
    spans = Text.joined(texts, ", ").spans
    return Text(merged(span for span in spans if span.plain))


def years(paper: Paper, labels: Labels) -> str:
    """Write a paper's year, or its span of years."""
    last = "" if paper.last_year is None else f"–{paper.last_year or labels('present')}"
    return f"{paper.year or ''}{last}"


def year_of(paper: Paper, labels: Labels) -> str:
    """Write what a citation gives as a paper's year: "2020a", "in press" or "n.d.-b"."""
    if paper.year:
        return years(paper, labels) + paper.year_letter
    return "-".join(filter(None, (labels(paper.status or "n.d."), paper.year_letter)))


def journal_series(paper: Paper, labels: Labels) -> str:
    """Name the run of a journal in which its volumes are counted, as in "3rd ser." or "n.s."."""
    series = paper.series
    if re.fullmatch(r"[0-9]{1,2}", series):
        return labels("{number} ser.", number=_ordinal(series, labels))
    known = {"newseries": labels("n.s."), "oldseries": labels("o.s.")}
    # Exporters also put the name of a theme or of a publisher's programme here.
    is_run = len(series) <= 12 or re.fullmatch(r"(?i)\w+ (s[eé]ries?|folge|reihe)", series)
    return known.get(series) or (series if is_run else "")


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
    series = journal_series(paper, labels) if paper.type != "preprint" else ""
    series = "" if _is_said_in(series, paper.venue.plain) else series
    return [
        (*_venue(paper), Span("text", f" {issue}" if issue and not series else "")),
        *((series, issue) if series else ()),
        "" if volume else _numbered(paper.number, labels),
        paper.pages if volume else _pages(paper.pages, labels),
        labels("special issue: {title}", title=paper.issue_title) if paper.issue_title else "",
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
    if paper.main_title:
        whole = "vol. {number} of {title}" if paper.volume else "part of {title}"
        before, _, after = labels(whole, number=paper.volume).partition("{title}")
        title = Span("emph", children=paper.main_title.spans)
        parts.append((Span("text", before), title, Span("text", after)))
    parts += (
        *_other_contributors(paper, labels, editors=paper.type != "conference"),
        _edition(paper.edition, labels),
        labels("version {number}", number=paper.version) if paper.version else "",
        _counted_volumes(paper, labels),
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
    """Name the book's authors, editors and translators who are not in the byline."""
    leads, words = paper.byline, []
    if paper.book_authors and paper.book_authors != leads:
        words.append(labels("by {names}", names=_listed(paper.book_authors, labels)))
    if editors and paper.authors and paper.editors and paper.editors == paper.translators:
        both = labels("edited and translated by {names}", names=_listed(paper.editors, labels))
        return [*words, both]
    if editors and paper.editors and leads is not paper.editors:
        words.append(labels("edited by {names}", names=_listed(paper.editors, labels)))
    if paper.translators and paper.authors:
        words.append(labels("translated by {names}", names=_listed(paper.translators, labels)))
    return words


def _listed(people: Sequence[Author], labels: Labels) -> str:
    if len(people) > _MAX_EDITORS:
        return f"{people[0].display} {labels('et al.')}"
    return _with_and([person.display for person in people], labels)


def _with_and(names: Sequence[str], labels: Labels) -> str:
    *others, last = names
    return labels("{names} and {last}", names=", ".join(others), last=last) if others else last


def _counted_volumes(paper: Paper, labels: Labels) -> str:
    is_count = paper.volumes.isdecimal()
    if paper.volumes == "1":
        return ""
    return labels("{count} vols.", count=paper.volumes) if is_count else paper.volumes


def _in_series(paper: Paper, number: str, labels: Labels) -> list[str]:
    series = "" if _is_said_in(paper.series, paper.venue.plain) else paper.series
    volume = "" if paper.main_title else paper.volume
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
        return labels("{number} ed.", number=_ordinal(edition, labels))
    is_ordinal = re.fullmatch(r"\w+(?:st|nd|rd|th)|\d+\.|[Rr]evised", edition)
    return labels("{number} ed.", number=edition) if is_ordinal else edition


def _ordinal(number: str, labels: Labels) -> str:
    """Write a number as it stands before "edition" or "series"."""
    if not labels.language.startswith("en"):
        ending = {"de": ".", "es": ".ª", "fr": "e" if number != "1" else "re"}
        return number + ending.get(labels.language[:2], "")
    teen = int(number) % 100 in (11, 12, 13)
    return number + ("th" if teen else {"1": "st", "2": "nd", "3": "rd"}.get(number[-1], "th"))
