"""The rows of a spreadsheet as text, and reading them from a .csv file."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from scholarfolio.model.problems import UserError
from scholarfolio.storage.saved_text import read_saved_text

MAX_ROWS, MAX_COLUMNS = 5000, 100
HEADER_ROWS = 20  #: the row of headings is among this many
_SEPARATORS = ",;\t|"


class Sheet(NamedTuple):
    name: str
    #: Each row that is not empty, with its number, which in a .csv file is that of its line.
    rows: list[tuple[int, list[str]]]
    has_hidden: bool = False  #: some rows or columns were hidden, and are left out


def read_csv(path: Path, count_headings: Callable[[list[str]], int]) -> Sheet:
    """Read a file with the separator that gives one of its first rows the most known headings."""
    text = read_saved_text(path)

    def headings(separator: str) -> int:
        rows = islice(_csv_rows(text, separator, path, strict=False), HEADER_ROWS)
        return max((count_headings(row) for _, row in rows), default=0)

    rows = _csv_rows(text, max(_SEPARATORS, key=headings), path, strict=True)
    return Sheet(path.stem, list(islice(rows, MAX_ROWS + 1)))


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
