"""The list {entries}, on a page and in a document."""

from collections.abc import Sequence

from docutils import nodes

from scholarfolio.content.list_totals import total_of
from scholarfolio.content.lists import Groups, group_entries, select_entries, with_sizes
from scholarfolio.content.totals import total_line
from scholarfolio.documents import content
from scholarfolio.documents.model import Content
from scholarfolio.ext.compat.myst_names import div
from scholarfolio.ext.core.canvas import Canvas, Nodes
from scholarfolio.ext.features.entries import table
from scholarfolio.ext.features.entries.in_documents import gather_entries, gather_total
from scholarfolio.ext.features.entries.subheadings import Subheadings
from scholarfolio.ext.features.entries.trimming import trimmed
from scholarfolio.ext.gathering.gatherer import Gatherer
from scholarfolio.model.dates import Date, Window
from scholarfolio.model.entry import Entry
from scholarfolio.model.facts import Query

OPTIONS: tuple[str, ...] = (
    "people", "limit", "since", "until", "tags", "status", "type", "sort", "group-by", "counted",
    "brief", "layout", "columns", "total",
)  # fmt: skip
LAYOUTS = ("list", "compact", "table")


def draw(query: Query, canvas: Canvas) -> Nodes:
    """Copy the listed entries onto the page, where ``draw_timelines`` later draws them."""
    made: Nodes = []
    for heading, parts in _groups(query, canvas):
        body = [node for name, part in parts for node in _draw_part(name, part, query, canvas)]
        made += canvas.section(heading, div("sf-entries", *body)) if heading else body
    if query.total and (line := total_line(total_of(canvas.catalog, query), canvas.labels)):
        made.append(nodes.paragraph("", line, classes=["sf-total"]))
    return made


def _draw_part(subheading: str, entries: Sequence[Entry], query: Query, canvas: Canvas) -> Nodes:
    made: Nodes = [nodes.rubric(subheading, subheading)] if subheading else []
    if query.layout == "table":
        return [*made, table.draw(entries, query, canvas)]
    copies = canvas.copies(entries)
    is_mixed = len(query.types) > 1 and query.group_by != "type"
    for entry, copy in zip(entries, copies, strict=True):
        copy["listed"] = entry  # which may lack dates and facts that this list does not show
        # News says for itself what it is, but a grant's title could be a talk's.
        copy["names_kind"] = is_mixed and entry.kind not in ("news", "entry")
        trimmed(copy, query)
    return [*made, div("sf-brief", *copies)] if query.layout == "compact" else [*made, *copies]


def gather(query: Query, into: Gatherer) -> Content:
    _note_undated(query, into)
    gather_part = table.gather if query.layout == "table" else gather_entries
    made: Content = []
    for heading, parts in _groups(query, into):
        lists = (content.under(name, gather_part(part, into, query)) for name, part in parts)
        made += content.under(heading, [node for each in lists for node in each])
    if query.total:
        total = total_of(into.catalog, query)
        into.problems += total.problems
        made += gather_total(total, into)
    return made


def _note_undated(query: Query, into: Gatherer) -> None:
    """Record the entries that a list's window or status leaves out for want of a date."""
    entries = select_entries(into.catalog, query.at_any_time)
    into.note_undated(entries, query.window)
    if query.statuses:
        this_year = Window(Date(into.catalog.today.year))
        into.note_undated([entry for entry in entries if not entry.status], this_year)


def _groups(query: Query, on: Canvas | Gatherer) -> list[tuple[str, Groups[Entry]]]:
    """Return a list's entries under its headings, and within those under their subheadings."""
    groups = with_sizes(group_entries(on.catalog, query, on.labels), query)
    if query.group_by != "type":
        return [(heading, [("", found)]) for heading, found in groups]
    subheadings = Subheadings(on.fragments, on.catalog, on.labels)
    return [(heading, subheadings.group(found, by_type=True)) for heading, found in groups]
