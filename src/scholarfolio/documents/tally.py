"""Counting papers for an exported document: each once, and with a note wherever that is a guess."""

from calendar import monthrange
from collections import defaultdict
from collections.abc import Sequence

from scholarfolio.bibliography.duplicates import Identity, is_provisional, look_alike, share_an_id
from scholarfolio.model.dates import Date, Window
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import Location, Problem
from scholarfolio.model.text import shorten


class Tally:
    """The papers of one document, over all of its lists."""

    def __init__(self) -> None:
        self.notes: list[Problem] = []
        self._counted: dict[object, dict[str, Identity]] = defaultdict(dict)  # by title and by id

    def count(self, papers: Sequence[Paper], window: Window) -> list[Paper]:
        """Return one list's papers, each under the key that the document first met it by."""
        kept: dict[str, Paper] = {}
        for paper in papers:
            if first := self._earlier_copy(paper):
                same = f'looks the same as "{first.key}" at {first.location}'
                self.notes.append(note_on(paper, f"{same}, so it is left out; keep one entry"))
                kept.setdefault(first.key, first)
                continue
            kept[paper.key] = paper
            if paper.date and not paper.status and _reaches_outside(paper.date, window):
                doubt = f"{paper.date.iso}, so it is counted but may be outside the period"
                self.notes.append(note_on(paper, f"is dated only {doubt}; give it a fuller date"))
        return list(kept.values())

    def _earlier_copy(self, paper: Paper) -> Paper | None:
        this = Identity.of(paper)
        shelves = [self._counted[handle] for handle in (this.title, *this.ids)]
        for other in (each for shelf in shelves for each in shelf.values()):
            # Two entries in one file are its owner's choice, as are a preprint and its article.
            if (
                set(paper.files).isdisjoint(other.paper.files)
                and is_provisional(paper) == is_provisional(other.paper)
                and (share_an_id(this, other) or look_alike(this, other))
            ):
                return other.paper
        for shelf in shelves:
            shelf[paper.key] = this
        return None


def note_on(paper: Paper, message: str) -> Problem:
    return Problem(paper.location, f'"{paper.key}" {message}', "note")


def undated_note(where: Location, title: str) -> Problem:
    return Problem(where, f'"{shorten(title, 80)}" has no date, so it is left out', "note")


def _reaches_outside(date: Date, window: Window) -> bool:
    year, month, day = date.last
    last = year, month, min(day, monthrange(year, month)[1])
    since, until = window.since, window.until
    return bool((since and date.first < since.first) or (until and last > until.last))
