"""The dates of a sheet, which a spreadsheet may have written in its own way."""

import re
from collections.abc import Iterable

from scholarfolio.content.reading.date_tokens import full_year

_IN_FIGURES = re.compile(r"(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)(?: 0?0:00(?::00)?)?")
_WITH_TIME = re.compile(r"(\d\d?[/.-]\d\d?[/.-](?:\d{4}|\d\d)),? (\d\d?:\d\d.*)")
#: Excel's "Oct-19" and "1-Mar-24".
_WITH_NAME = re.compile(r"(?:(\d\d?)-)?([^\W\d]{3,4})-(\d\d)")
_WHOLE_NUMBER = re.compile(r"(\d{4})[.,]0|(\d{4}-\d\d-\d\d)[ T]00:00(?::00)?")


def is_day_first(cells: Iterable[str]) -> bool | None:
    """Tell from a day above 12 how a sheet orders days and months. Return None if that is open."""
    figures = [(int(f[1]), int(f[3])) for f in map(_IN_FIGURES.match, cells) if f]
    orders = {first > 12 for first, second in figures if (first > 12) != (second > 12)}
    return orders.pop() if len(orders) == 1 else None


def as_typed_date(cell: str, *, day_first: bool | None) -> str:
    """Write a cell's date as a person would type it in ``when``."""
    if (found := _WITH_TIME.fullmatch(cell)) and not _IN_FIGURES.fullmatch(cell):
        return f"{as_typed_date(found[1], day_first=day_first)} {found[2]}"
    if found := _IN_FIGURES.fullmatch(cell):
        year = found[4] if len(found[4]) == 4 else full_year(found[4])
        if day_first is None:
            return f"{found[1]}{found[2]}{found[3]}{found[2]}{year}"
        day, month = (found[1], found[3]) if day_first else (found[3], found[1])
        return f"{year}-{int(month):02}-{int(day):02}"
    if found := _WITH_NAME.fullmatch(cell):
        return f"{found[1] or ''} {found[2]} {full_year(found[3])}".strip()
    return (found[1] or found[2]) if (found := _WHOLE_NUMBER.fullmatch(cell)) else cell
