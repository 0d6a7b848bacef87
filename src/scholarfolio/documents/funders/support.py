"""Current, pending and completed support, each with its total."""

from collections.abc import Sequence
from typing import NamedTuple

from scholarfolio.content.entry_cells import column_heading
from scholarfolio.content.statuses import status_of
from scholarfolio.content.totals import Total, add_up, including_entries, total_line
from scholarfolio.documents.entry_sheet import cell_of
from scholarfolio.documents.funders.selection import Selection
from scholarfolio.documents.sheets import Rows
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.entry import Entry

#: Each part's label, with the statuses of its grants.
_PARTS = {
    "Current support": ("current", "upcoming"),
    "Pending support": ("pending",),
    "Completed support": ("past",),
}
_COLUMNS = (
    *("title", "at", "number", "type", "role", "start", "end", "amount", "share", "effort"),
    *("people", "with", "note", "text"),
)


class SupportPart(NamedTuple):
    heading: str  #: a label
    grants: list[Entry]
    total: Total


def support_parts(selection: Selection) -> list[SupportPart]:
    today, grants = selection.catalog.today, selection.of_kind("grant")
    # A pending grant is pending now, whatever its dates.
    pending = [grant for grant in grants if grant.status == "pending"]
    grants = pending + selection.in_window(each for each in grants if each.status != "pending")
    included_in = including_entries(grants)
    for grant in grants:
        if not (status := status_of(grant, today)):
            selection.note_undated(grant)
        elif status == "unfunded":
            selection.note(grant, "is unfunded, so it is left out")
    for entry in selection.everything:
        is_dated_outside = entry.when.periods and not selection.window.holds(entry.when)
        if entry.money and entry.kind != "grant" and not is_dated_outside:
            selection.note(entry, "has an amount but is no {grant}, so it is left out")
    parts = []
    for heading, statuses in _PARTS.items():
        found = [grant for grant in grants if status_of(grant, today) in statuses]
        counted = []
        for grant in found:
            if (whole := included_in.get(grant.place)) and whole not in found:
                selection.note(grant, "is part of a grant in another section, whose total has it")
            else:
                counted.append(grant)
        parts.append(SupportPart(heading, found, total := add_up(counted)))
        selection.notes += total.problems
        for grant in total.without_amount:
            selection.note(grant, "has no amount, so it is listed but is not in the total")
    return parts


def support_rows(parts: Sequence[SupportPart], selection: Selection, labels: Labels) -> Rows:
    """Return a row for each grant, and after each part's grants a row with their total."""
    catalog = selection.catalog
    rows: Rows = [
        (labels("Status"), *(column_heading(name, ["grant"], labels) for name in _COLUMNS))
    ]
    for part in parts:
        for grant in part.grants:
            cells = {name: cell_of(grant, name, catalog) for name in _COLUMNS}
            partners = (each for each in catalog.people_of(grant) if each is not selection.owner)
            cells["people"] = "; ".join(each.name for each in partners)
            rows.append((labels(part.heading), *cells.values()))
        if line := total_line(part.total, labels) if part.grants else labels("None"):
            rows.append((labels(part.heading), line, *[""] * (len(_COLUMNS) - 1)))
    return rows
