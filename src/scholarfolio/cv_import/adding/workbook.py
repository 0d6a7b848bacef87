"""The sheets of an Excel file, with each cell as Excel shows it."""

import datetime
import re
import warnings
import zipfile
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.datetime import to_excel

from scholarfolio.cv_import.adding.sheet_rows import MAX_COLUMNS, MAX_ROWS, Sheet
from scholarfolio.model.dates import MONTHS
from scholarfolio.model.problems import UserError
from scholarfolio.model.typed_text import without_controls

#: openpyxl keeps every cell in memory, and makes one for each that a merge or a link covers.
_MAX_UNPACKED, _MAX_COVERED = 30_000_000, 200_000
_COVERED = re.compile(rb"""<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?\bref\s*=\s*["']([^"']*)""")
#: What stands in a cell whose formula was never worked out. Excel's own errors look alike.
_NO_RESULT = "#N/A"


def read_workbook(path: Path) -> list[Sheet]:
    try:
        _refuse_large(path)
        with warnings.catch_warnings(action="ignore"):  # on features that are not read
            results, formulas = (
                openpyxl.load_workbook(path, data_only=each, keep_links=False)
                for each in (True, False)
            )
        shown = (sheet for sheet in results.worksheets if sheet.sheet_state == "visible")
        return [_read_sheet(sheet, formulas[sheet.title], path) for sheet in shown]
    except UserError:
        raise
    except Exception:  # openpyxl has no one error for a damaged file
        raise UserError(
            f"{path} is damaged or has a password; open it, and save it again without one"
        ) from None


def _too_large(path: Path) -> UserError:
    return UserError(f"{path} is too large; copy its rows, {MAX_ROWS:,} at most, into a new file")


def _refuse_large(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        if sum(part.file_size for part in parts) > _MAX_UNPACKED:
            raise _too_large(path)
        ranges = [found for part in parts for found in _COVERED.findall(archive.read(part))]
    covered = 0
    for typed in ranges:
        left, top, right, bottom = range_boundaries(typed.decode())
        covered += ((right or 16_384) - (left or 1) + 1) * ((bottom or 2**20) - (top or 1) + 1)
    if covered > _MAX_COVERED:
        raise _too_large(path)


def _read_sheet(sheet: Any, formulas: Any, path: Path) -> Sheet:
    """Read a sheet without its hidden rows and columns."""
    if sheet.max_row > 4 * MAX_ROWS:
        raise _too_large(path)
    hidden = [each for each in sheet.column_dimensions.values() if each.hidden]
    every = range(1, min(sheet.max_column, MAX_COLUMNS) + 1)
    columns = [n for n in every if not any(each.min <= n <= each.max for each in hidden)]
    # A value that is merged downwards is that of each row.
    tops = {
        (row, merged.min_col): merged.min_row
        for merged in sheet.merged_cells.ranges
        for row in range(merged.min_row, merged.max_row + 1)
    }
    rows, has_hidden = [], len(columns) < len(every)
    for number in range(1, sheet.max_row + 1):
        places = [(tops.get((number, column), number), column) for column in columns]
        cells = [_text(sheet.cell(*place), formulas.cell(*place)) for place in places]
        if not any(cell for cell, place in zip(cells, places, strict=True) if place[0] == number):
            continue
        if sheet.row_dimensions[number].hidden:
            has_hidden = True
        else:
            rows.append((number, cells))
    return Sheet(sheet.title, rows, has_hidden)


def _text(cell: Any, formula: Any) -> str:
    if cell.value is None:
        return _NO_RESULT if formula.data_type == "f" and cell.data_type == "n" else ""
    form = cell.number_format or ""
    if isinstance(cell.value, datetime.date):
        return _date(cell.value, re.sub(r'\[.*?\]|".*?"', "", form).lower())
    if isinstance(cell.value, int | float) and not isinstance(cell.value, bool):
        return _number(cell.value, form)
    return without_controls(str(cell.value)).strip()


def _date(value: datetime.date, form: str) -> str:
    """Write a date at the precision that it is shown with: "Sep 2024" is stored as a day."""
    if value.year == 1905:  # a year that was typed into a column of dates, and so counts days
        return str(int(to_excel(value)))
    if "d" in form:
        time = f"{value: %H:%M}".removeprefix(" 00:00") if "h" in form else ""
        return f"{value:%Y-%m-%d}{time}"
    if "m" not in form:
        return str(value.year)
    # Excel makes a month of the academic year "2009-10", so that stays in doubt.
    may_be_years = value.month == (value.year + 1) % 100
    return f"{value:%Y-%m}" if may_be_years else f"{MONTHS[value.month - 1]} {value.year}"


def _number(value: float, form: str) -> str:
    """Write a number with the currency or the percent sign that only its format has."""
    form = form.partition(";")[0]
    sign = re.search(r'\[\$([^]-]+)|(?<!\[)([$€£¥₹])|"\s*([A-Z]{3})\s*"', form)
    number = round(value * (100 if "%" in form else 1), 6)
    digits = f"{int(number) if number % 1 == 0 else number:{',' if sign else ''}}"
    currency = next(filter(None, sign.groups())) if sign else ""
    return f"{currency}{' ' * currency.isalpha()}{digits}{'%' * ('%' in form)}"
