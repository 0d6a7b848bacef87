"""The rows of a spreadsheet as text, from a .xlsx or a .csv file."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from scholarfolio.cv_import.readers.limits import MAX_BYTES
from scholarfolio.model.dates import MONTHS
from scholarfolio.model.problems import UserError
from scholarfolio.model.typed_text import without_controls
from scholarfolio.storage.saved_text import read_saved_text

MAX_ROWS, MAX_COLUMNS = 5000, 100
#: A sheet's name, and its rows. Each row has its number, which in a .csv file is that of its line.
Sheet = tuple[str, list[tuple[int, list[str]]]]


def read_sheets(path: Path) -> list[Sheet]:
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path} is larger than {MAX_BYTES // 1_000_000} MB; give fewer rows")
    sheets = _read_xlsx(path) if path.suffix.lower() == ".xlsx" else [(path.stem, _read_csv(path))]
    if sum(len(rows) for _, rows in sheets) > MAX_ROWS:
        raise UserError(f"{path} has more than {MAX_ROWS:,} rows; add them in several parts")
    return sheets


def _read_csv(path: Path) -> list[tuple[int, list[str]]]:
    text = read_saved_text(path)
    # The right separator is the one that parts the most cells in the first rows.
    tables = (list(islice(_csv_rows(text, each, path, strict=False), 20)) for each in ",;\t|")
    widths = [sum(len(row) for _, row in rows if len(row) > 1) for rows in tables]
    return list(_csv_rows(text, ",;\t|"[widths.index(max(widths))], path, strict=True))


def _csv_rows(
    text: str, separator: str, path: Path, *, strict: bool
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for row in reader:
            cells = [re.sub(r"^'(?=[=+@-])", "", cell).strip() for cell in row]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        if strict:
            raise UserError(
                f"{path}:{line}: a quotation mark is not closed, or has text after it; "
                "save the sheet again, as .xlsx"
            ) from None


def _read_xlsx(path: Path) -> list[Sheet]:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > 5 * MAX_BYTES:
                raise UserError(f"{path} is too large; copy its rows into a new file")
        with warnings.catch_warnings(action="ignore"):  # on features that are not read
            book = openpyxl.load_workbook(path, read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            tables = [list(s.iter_rows(max_row=4 * MAX_ROWS, max_col=MAX_COLUMNS)) for s in shown]
            book.close()
    except UserError:
        raise
    except Exception:  # openpyxl has no one error for a damaged file
        raise UserError(
            f"{path} is damaged or has a password; open it, and save it again without one"
        ) from None
    texts = ([[_shown(c.value, c.number_format or "") for c in row] for row in t] for t in tables)
    return [
        (sheet.title, [(number, row) for number, row in enumerate(rows, 1) if any(row)])
        for sheet, rows in zip(shown, texts, strict=True)
    ]


def _shown(value: object, form: str) -> str:
    """Write a cell as Excel shows it: "Sep 2024" is stored as a day, and "$5,000" as a number."""
    if isinstance(value, datetime.date):
        letters = re.sub(r'\[.*?\]|".*?"', "", form).lower()
        if "d" in letters:
            return f"{value:%Y-%m-%d}"
        return f"{MONTHS[value.month - 1]} {value.year}" if "m" in letters else str(value.year)
    if isinstance(value, int | float) and not isinstance(value, bool):
        currency = re.search(r"\[\$([^]-]+)|(?<!\[)([$€£¥])", form)
        number = round(value * (100 if "%" in form else 1), 6)
        digits = f"{int(number) if number % 1 == 0 else number:{',' if currency else ''}}"
        return f"{currency[1] or currency[2] if currency else ''}{digits}{'%' * ('%' in form)}"
    return "" if value is None else without_controls(str(value)).strip()
