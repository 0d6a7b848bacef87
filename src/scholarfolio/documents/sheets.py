"""Writing rows of text as CSV or as an Excel file, in which no cell is ever a formula."""

import csv
import datetime
import io
from collections.abc import Mapping, Sequence

import xlsxwriter

from scholarfolio.model.problems import UserError
from scholarfolio.model.text import shorten

#: A header, and the rows under it.
Rows = list[Sequence[str]]

#: In characters.
_LONGEST_CELL, _WIDEST_COLUMN = 32_767, 50


def write_csv(rows: Rows) -> bytes:
    """Write CSV, with an apostrophe before each cell that would be taken for a formula."""
    starts = tuple("=+-@\t\r＝＋－＠")
    safe = ([f"'{cell}" if cell.startswith(starts) else cell for cell in row] for row in rows)
    csv.writer(text := io.StringIO()).writerows(safe)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read it as UTF-8


def write_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    """Write an Excel file of these sheets, by name, in which every cell is text."""
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        book.set_properties({"created": datetime.datetime(2000, 1, 1)})
        style = {"num_format": "@", "text_wrap": True, "valign": "top"}
        head, text = (book.add_format({**style, "bold": on}) for on in (True, False))
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for y, row in enumerate(rows):
                for x, cell in enumerate(row):
                    sheet.write_string(y, x, _fitting(cell), text if y else head)
            for x, column in enumerate(zip(*rows, strict=True)):
                longest = max(len(line) for cell in column for line in cell.split("\n"))
                sheet.set_column(x, x, min(longest, _WIDEST_COLUMN) + 2)
            sheet.freeze_panes(1, 0)
    return file.getvalue()


def _fitting(cell: str) -> str:
    if len(cell) > _LONGEST_CELL:
        raise UserError(
            f'"{shorten(cell, 60)}" is over Excel\'s limit of {_LONGEST_CELL:,} characters in a '
            "cell; shorten it, or write a .csv file"
        )
    return cell
