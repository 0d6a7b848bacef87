"""The frame of a Word table: its columns, merged cells, rules and repeated header."""

from collections.abc import Iterator
from typing import Any

from docx.shared import Pt
from docx.table import _Cell

from scholarfolio.documents import model
from scholarfolio.documents.measures import FittedTable, placed_cells
from scholarfolio.documents.word.styles import BARE_TABLE, TABLE
from scholarfolio.documents.word.xml import border, element, twips


def add_table(holder: Any, node: model.Table, fitted: FittedTable, left: float) -> Any:
    """Add an empty table, which starts ``left`` points from the margin."""
    table = _add(holder, len(node.head + node.rows), fitted.widths, left)
    table.style = TABLE
    for y, row in enumerate(table._tbl.tr_lst):  # noqa: SLF001
        if not fitted.has_long_rows:
            row.get_or_add_trPr().append(element("<w:cantSplit/>"))
        if y < len(node.head):
            row.get_or_add_trPr().append(element("<w:tblHeader/>"))
    return table


def add_row(holder: Any, widths: list[float], left: float) -> list[Any]:
    """Add a table of one row with no rules or padding, and return its empty cells."""
    table = _add(holder, 1, widths, left)
    table.style = BARE_TABLE
    return [*map(_emptied, table.rows[0].cells)]


def _add(holder: Any, rows: int, widths: list[float], left: float) -> Any:
    table = holder.add_table(rows, len(widths))
    if isinstance(holder, _Cell):  # python-docx follows such a table with a paragraph
        holder._tc.remove(holder._tc[-1])  # noqa: SLF001
    table.autofit, made = False, table._tbl  # noqa: SLF001
    whole = element(f'<w:tblW w:w="{twips(sum(widths))}" w:type="dxa"/>')
    made.tblPr.replace(made.tblPr.find(whole.tag), whole)
    whole.addnext(element(f'<w:tblInd w:w="{twips(left)}" w:type="dxa"/>'))
    for parts in (table.columns, *(row.tc_lst for row in made.tr_lst)):
        for part, width in zip(parts, widths, strict=True):
            part.width = Pt(width)
    return table


def _emptied(cell: Any) -> Any:
    """Take out the paragraph that a new cell has."""
    cell._tc.clear_content()  # noqa: SLF001
    return cell


def cells_to_fill(
    table: Any, node: model.Table, accent: str
) -> Iterator[tuple[Any, model.Cell, float, bool]]:
    """Merge a table's cells. Yield each with its content, its width, and whether it is a header."""
    grid = [row.cells for row in table.rows]
    for y, x, cell in placed_cells(node):
        target, last = grid[y][x], (y + cell.rows - 1, x + cell.columns - 1)
        if last != (y, x):
            target = target.merge(table.cell(*last))
        rules = '<w:top w:val="nil"/>' if node.head and y == 0 else ""
        rules += border("bottom", 0.75, accent) if last[0] == len(node.head) - 1 else ""
        if rules:
            target._tc.get_or_add_tcPr().append(element(f"<w:tcBorders>{rules}</w:tcBorders>"))  # noqa: SLF001
        yield _emptied(target), cell, target.width.pt, y < len(node.head)
