"""The spreadsheets that ``export`` writes: entries, support, trainees and NSF's two tables."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from scholarfolio.documents.entry_sheet import entry_rows
from scholarfolio.documents.funders.advisers import adviser_rows
from scholarfolio.documents.funders.coauthors import coauthor_rows
from scholarfolio.documents.funders.selection import Selection
from scholarfolio.documents.funders.support import support_parts, support_rows
from scholarfolio.documents.funders.trainees import trainee_rows, trainees_with_papers
from scholarfolio.documents.sheets import Rows, write_csv, write_xlsx
from scholarfolio.ext.commands.export_request import ExportRequest
from scholarfolio.ext.commands.export_result import Made
from scholarfolio.ext.core.nodes import part_of
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.features.entries.subheadings import Subheadings
from scholarfolio.model.dates import Date, Window
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location, Problem, counted

#: NSF asks for the co-authors of this many years.
_COAUTHOR_YEARS = 4


class _Sheets(NamedTuple):
    by_name: dict[str, Rows]
    counts: list[str]
    entries: Sequence[Entry]  #: with ``papers``, what the rows are made from
    papers: Sequence[Paper] = ()


def export_sheet(
    edition: Edition, request: ExportRequest, person: Person | None, window: Window
) -> Made:
    selection = Selection(edition.site.catalog.for_print, person, window)
    made = _MAKERS[request.name](edition, selection)
    first, *others = made.by_name.values()
    is_excel = request.ending == ".xlsx"
    if not is_excel and any(len(rows) > 1 for rows in others):
        message = "a .csv file holds one table, so advisers and advisees are left out; write .xlsx"
        selection.notes.append(Problem(Location(""), message, "note"))
    data = write_xlsx(made.by_name) if is_excel else write_csv(first)
    words = " ".join(cell for rows in made.by_name.values() for row in rows for cell in row)
    counts = made.counts if is_excel else made.counts[:1]
    return Made(data, counts, selection.window, selection.notes, made.papers, made.entries, words)


def _entries(edition: Edition, selection: Selection) -> _Sheets:
    entries = selection.in_window(selection.everything)
    entries.sort(key=lambda entry: [*ENTRY_KINDS].index(entry.kind))
    parts = {
        e.place: part_of(edition.in_print.fragments.original(*e.place), "links") for e in entries
    }
    links = {place: part.rawsource for place, part in parts.items() if part is not None}
    rows = entry_rows(entries, selection.catalog, links)
    return _Sheets({"Entries": rows}, [counted(len(entries), "entry", "entries")], entries)


def _support(edition: Edition, selection: Selection) -> _Sheets:
    parts = support_parts(selection)
    grants = [grant for part in parts for grant in part.grants]
    rows = support_rows(parts, selection, edition.labels)
    return _Sheets({"Support": rows}, [counted(len(grants), "entry", "entries")], grants)


def _trainees(edition: Edition, selection: Selection) -> _Sheets:
    trainees = trainees_with_papers(selection)
    rows = trainee_rows(trainees, selection.catalog, edition.labels)
    entries = [*{each.entry.place: each.entry for each in trainees}.values()]
    papers = [*{paper.key: paper for each in trainees for paper in each.papers}.values()]
    counts = [counted(len(trainees), "trainee", "trainees")]
    return _Sheets({"Trainees": rows}, counts, entries, papers)


def _coauthors(edition: Edition, selection: Selection) -> _Sheets:
    catalog, window = selection.catalog, selection.window
    end = window.until.last if window.until else catalog.today.timetuple()
    selection.window = replace(window, since=window.since or Date(end[0] - _COAUTHOR_YEARS, end[1]))
    if catalog.is_sole(catalog.researchers):
        selection.owner = catalog.root_researcher
    table = coauthor_rows(catalog, selection.owner, selection.window)
    selection.notes += table.notes
    subheadings = Subheadings(edition.in_print.fragments, catalog, edition.labels)
    advisers, entries = adviser_rows(selection, subheadings.typed_over)
    counts = [counted(len(table.rows) - 1, "person", "people")]
    if len(advisers) > 1:
        counts.append(counted(len(advisers) - 1, "adviser or advisee", "advisers and advisees"))
    sheets = {"Table 4": table.rows, "Table 3": advisers}
    return _Sheets(sheets, counts, [*table.entries, *entries], table.papers)


_MAKERS: dict[str, Callable[[Edition, Selection], _Sheets]] = {
    "entries": _entries,
    "support": _support,
    "trainees": _trainees,
    "coauthors": _coauthors,
}
