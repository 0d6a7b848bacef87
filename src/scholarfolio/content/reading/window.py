"""Reading ``since`` and ``until``, which are dates or are counted back from today."""

import calendar
import datetime
import re
from collections.abc import Mapping

from scholarfolio.content import clock
from scholarfolio.content.reading.when import read_when
from scholarfolio.model.dates import Date, When, Window

_COUNTS = {
    "a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
    "nine": 9, "ten": 10, "eleven": 11, "twelve": 12,
}  # fmt: skip
_AGO = re.compile(rf"today|([0-9]{{1,3}}|{'|'.join(_COUNTS)}) ?(year|month)s? ago")
_LIKE_AGO = re.compile(r"\b(?:ago|years?|months?|weeks?|days?|yesterday|tomorrow)\b")


def read_window(
    typed: Mapping[str, str], language: str, today: datetime.date | None = None
) -> tuple[Window, dict[str, str], dict[str, str]]:
    """Read ``since`` and ``until``, from a list's options or from the command line.

    With the window come, by the name of the end, what is wrong with an end and what is doubtful.
    """
    ends: dict[str, Date | None] = {}
    complaints, doubts, moves = {}, {}, False
    for name, text in typed.items():
        words = " ".join(text.casefold().split())
        counted = day_counted_back(words, today or clock.today())
        when, complaint = (When.of(counted), "") if counted else read_when(text, language)
        moves |= bool(counted)
        if when.doubt:
            doubts[name] = when.doubt
        if when.periods:
            ends[name] = when.start if name == "since" else when.end
        elif _LIKE_AGO.search(words):
            advice = "write it like today, 5 years ago, 18 months ago or Apr 2025"
            complaints[name] = f'cannot be "{text}"; {advice}'
        elif words not in ("present", "now") or name == "since":
            complaints[name] = complaint or "needs a date; write it like 2021 or Apr 2025"
    window = Window(ends.get("since"), ends.get("until"), moves)
    if window.since and window.until and window.since.first > window.until.last:
        complaints["until"] = f'"{typed["until"]}" is before "{typed["since"]}"; swap the two'
    return window, complaints, doubts


def day_counted_back(words: str, today: datetime.date) -> Date | None:
    """Read "today", "5 years ago" or "18 months ago". A day that a month lacks is its last."""
    if not (found := _AGO.fullmatch(words)):
        return None
    count = _COUNTS.get(found[1]) or int(found[1] or 0)
    months = today.year * 12 + today.month - 1 - count * (12 if found[2] == "year" else 1)
    year, month = months // 12, months % 12 + 1
    return Date(year, month, min(today.day, calendar.monthrange(year, month)[1]))
