"""The house style, which shows any paper whichever fields it lacks."""

from collections.abc import Iterable, Iterator, Mapping

from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import Author, Paper
from scholarfolio.model.text import Span, Text
from scholarfolio.references.bylines import collaboration, marks, role_symbols
from scholarfolio.references.house_details import details
from scholarfolio.references.style import MAX_AUTHORS, Reference

_COMMA = Span("text", ", ")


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
    order = [*(role for role in meanings if role in used), *(r for r in used if r not in meanings)]
    return [(used[role], meanings.get(role) or labels(role)) for role in order if used[role]]
