"""An entry as one row: the cells of a table, and the title of a one-line entry."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.entry_lines import EntryLines, Medium, Piece, compose_lines, others
from scholarfolio.content.statuses import STATUSES, mark_of, status_of
from scholarfolio.i18n.formats import format_when
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.entry import ENTRY_KINDS, FIELDS, Entry
from scholarfolio.model.facts import Query
from scholarfolio.model.person import Person
from scholarfolio.model.text import shorten

_HEADINGS = {each.name: each.heading for each in FIELDS}
_HEADINGS |= {"text": "Details", "start": "Start", "end": "End"}


def columns_of(query: Query, entries: Sequence[Entry]) -> list[str]:
    """Return a table's columns. It gets ``status`` if nothing else would show a proposal as one."""
    dated = ["when"] if any(entry.when for entry in entries) else []
    placed = ["at"] if any("at" in entry.values for entry in entries) else []
    columns = list(query.columns) or [*dated, "title", *placed]
    is_unmarked = {"when", "status"}.isdisjoint(columns) and any(e.status for e in entries)
    return [*columns, "status"] if is_unmarked else columns


def column_heading(name: str, kinds: Iterable[str], labels: Labels) -> str:
    """Label a column in the words of its entries' kind, if they have just one."""
    rows = (ENTRY_KINDS[kind] for kind in kinds)
    own = {{"with": kind.others[1], **dict(kind.columns)}.get(name) for kind in rows}
    return labels((own.pop() if len(own) == 1 else None) or _HEADINGS[name])


@dataclass
class Row(Generic[Piece]):
    """One entry's cells, on a page or in a document that is ``owner``'s."""

    entry: Entry
    owner: Person | None
    catalog: Catalog
    labels: Labels
    medium: Medium[Piece]

    @cached_property
    def lines(self) -> EntryLines[Piece]:
        return compose_lines(self.entry, None, self.owner, self.catalog, self.labels, self.medium)

    def title(self) -> list[Piece]:
        """Name the entry by its title, or else by its text."""
        return self.lines.title or self._words(shorten(self._text()))

    def one_line(self) -> EntryLines[Piece]:
        """Return the entry's lines, cut down to a title and its facts."""
        people = (each for _, found in self.lines.speakers for each in found)
        names = self._names(each for each in people if isinstance(each, Person | str))
        facts = [names, *self.lines.facts] if names else self.lines.facts
        return self.lines._replace(
            title=self.title(), facts=facts, speakers=[], notes=[], related=[], links=[]
        )

    def cells(self, columns: Sequence[str]) -> list[list[Piece]]:
        return [self._cell(name, marks_date="status" not in columns) for name in columns]

    def _cell(self, name: str, *, marks_date: bool) -> list[Piece]:
        entry, catalog, labels, link = self.entry, self.catalog, self.labels, self.medium.link
        match name:
            case "title":
                cell = self.title()
            case "when":
                mark = labels(mark_of(entry, catalog.today)) if marks_date else ""
                dates = format_when(entry.when, labels, with_times=entry.shows_time)
                cell = self._words(" · ".join(filter(None, (dates, mark))))
            case "status":
                cell = self._words(labels(STATUSES.get(status_of(entry, catalog.today), "")))
            case "people":
                people = (
                    catalog.people_of(entry) if not self.owner else catalog.people_in(entry.people)
                )
                cell = self._names(person for person in people if person is not self.owner)
            case "with":
                cell = self._names(others(entry, catalog, labels))
            case "papers":
                cell = self._joined(
                    (link(p, p.title.plain) for p in catalog.papers_in(entry.papers)), "; "
                )
            case "projects":
                cell = self._joined(
                    link(p, catalog.title(p)) for p in catalog.projects_in(entry.projects)
                )
            case "links":
                cell = self.medium.markdown(name)
            case "tags":
                cell = self._words(", ".join(map(labels.tag, entry.tags)))
            case "text":
                cell = self._words(self._text())
            case _:
                links = (link(each, text) for each, text in self.lines.links if each.kind == name)
                cell = self.lines.values.get(name) or self._joined(links)
        return cell

    def _text(self) -> str:
        return " ".join(self.catalog.say(self.entry.body).split())

    def _words(self, text: str) -> list[Piece]:
        return [self.medium.words(text)] if text else []

    def _names(self, people: Iterable[Person | str]) -> list[Piece]:
        link = self.medium.link
        return self._joined(
            self._words(p) if isinstance(p, str) else link(p, p.name) for p in people
        )

    def _joined(self, parts: Iterable[list[Piece]], separator: str = ", ") -> list[Piece]:
        return [piece for part in parts for piece in (self.medium.words(separator), *part)][1:]
