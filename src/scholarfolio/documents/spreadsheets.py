"""Rows of text as a spreadsheet, in which no cell is ever a formula."""

import csv
import datetime
import io
from collections.abc import Sequence

import xlsxwriter

Rows = list[Sequence[str]]


def write_csv(rows: Rows) -> bytes:
    """Write CSV, with an apostrophe before each cell that would be taken for a formula."""
    starts = tuple("=+-@\t\r＝＋－＠")
    safe = ([f"'{cell}" if cell.startswith(starts) else cell for cell in row] for row in rows)
    csv.writer(text := io.StringIO()).writerows(safe)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read it as UTF-8


def write_xlsx(rows: Rows) -> bytes:
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        book.set_properties({"created": datetime.datetime(2000, 1, 1)})
        sheet = book.add_worksheet()
        head, text = (book.add_format({"num_format": "@", "bold": on}) for on in (True, False))
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                sheet.write_string(y, x, cell, text if y else head)
        sheet.autofit()
        sheet.freeze_panes(1, 0)
    return file.getvalue()
