"""A list of entries as a table, on a page and in a document."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from docutils import nodes

from scholarfolio.content.entry_cells import Row, column_heading, columns_of
from scholarfolio.documents import content, model
from scholarfolio.documents.model import Content
from scholarfolio.ext.core.canvas import Canvas, Nodes, raw
from scholarfolio.ext.features.entries import in_documents, timeline
from scholarfolio.ext.gathering.gatherer import Gatherer
from scholarfolio.model.entry import FIELDS, Entry
from scholarfolio.model.facts import Query

_MONEY = {each.name for each in FIELDS if each.is_money}


def draw(entries: Sequence[Entry], query: Query, canvas: Canvas) -> nodes.table:
    kinds = {entry.kind for entry in entries}
    headings = {n: column_heading(n, kinds, canvas.labels) for n in columns_of(query, entries)}
    head = _row({name: [nodes.Text(heading)] for name, heading in headings.items()})
    copies = zip(entries, canvas.copies(entries), strict=True)
    body = nodes.tbody("", *(_row(_cells(*each, headings, canvas)) for each in copies))
    widths = (nodes.colspec(colwidth=1) for _ in headings)
    group = nodes.tgroup("", *widths, nodes.thead("", head), body, cols=len(headings))
    classes = ["sf-entry-table", "colwidths-auto"]
    return nodes.table("", group, classes=classes, has_events="event" in kinds)


def _cells(
    entry: Entry, copy: nodes.Element, headings: Mapping[str, str], canvas: Canvas
) -> dict[str, Nodes]:
    """Draw an entry's cells. Most carry their heading, for a screen too narrow for columns."""
    owner, medium = canvas.catalog.owner_of(canvas.docname), timeline.medium_of(copy, canvas)
    row = Row(entry, owner, canvas.catalog, canvas.labels, medium)
    cells = dict(zip(headings, row.cells([*headings]), strict=True))
    for name, cell in cells.items():
        if name == "when":
            cell[:] = timeline.dates(entry, canvas, is_marked="status" not in headings)
        elif cell and name == "title":
            cell[:] = [timeline.linked_title(nodes.inline("", "", *cell), entry, canvas)]
        elif cell:
            cell.insert(0, raw(f'<span data-heading="{escape(headings[name])}"></span>'))
    return cells


def _row(cells: Mapping[str, Nodes]) -> nodes.row:
    row = nodes.row()
    for name, cell in cells.items():
        classes = [f"sf-column-{name}", *(["text-right"] if name in _MONEY else [])]
        row += nodes.entry("", nodes.paragraph("", "", *cell), classes=classes)
    return row


def gather(entries: Sequence[Entry], into: Gatherer, query: Query) -> Content:
    columns, here, rows = columns_of(query, entries), into.docname, []

    def row_of(cells: Iterable[Content]) -> list[model.Cell]:
        return [
            model.Cell(content.merged(cell), 1, 1, "right" if name in _MONEY else "")
            for name, cell in zip(columns, cells, strict=True)
        ]

    for entry in entries:
        into.docname = entry.docname
        into.shown_entries.add(entry.place)
        into.note_links(tuple(each for each in entry.links if each[0].kind in columns))
        medium = in_documents.medium_of(into.fragments.original(*entry.place), into)
        rows.append(
            row_of(Row(entry, into.person, into.catalog, into.labels, medium).cells(columns))
        )
    into.docname = here
    kinds = {entry.kind for entry in entries}
    head = row_of([column_heading(name, kinds, into.labels)] for name in columns)
    sections = sorted({entry.section for entry in entries})
    return [content.EntryTable(len(columns), [], [head], rows, sections=sections)]
