"""Choosing one person's entries for a funder's list, with a note on each that is left out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from scholarfolio.content.catalog import Catalog
from scholarfolio.documents.tally import undated_note
from scholarfolio.model.dates import Window
from scholarfolio.model.entry import Entry
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Problem
from scholarfolio.model.text import shorten


@dataclass
class Selection:
    """The records of an ``owner``, or with None of the whole site, as documents see them."""

    catalog: Catalog
    owner: Person | None
    window: Window
    notes: list[Problem] = field(default_factory=list)

    @property
    def everything(self) -> Sequence[Entry]:
        catalog = self.catalog
        return catalog.entries_by_person.get(self.owner.id, []) if self.owner else catalog.entries

    def of_kind(self, kind: str) -> list[Entry]:
        """Return the entries of a kind at any time, and note those that are nobody's."""
        for entry in self.catalog.entries if self.owner else ():
            if entry.kind == kind and not self.catalog.holders_of(entry):
                remedy = "move it to a page in its holder's folder"
                self.note(entry, f"is on nobody's page, so it is left out; {remedy}")
        return [entry for entry in self.everything if entry.kind == kind]

    def in_window(self, entries: Iterable[Entry]) -> list[Entry]:
        kept = []
        for entry in entries:
            if self.window.holds(entry.when):
                kept.append(entry)
            elif not entry.when.periods:
                self.note_undated(entry)
        return kept

    def note_undated(self, entry: Entry) -> None:
        self.notes.append(undated_note(entry.location, self.catalog.say(entry.title or entry.body)))

    def note(self, entry: Entry, message: str) -> None:
        title = shorten(self.catalog.say(entry.title or entry.body), 80)
        self.notes.append(Problem(entry.location, f'"{title}" {message}', "note"))
