"""A paper's date, and its status if it has not appeared yet."""

import calendar
import re

from scholarfolio.bibliography.fields.reader import FieldReader
from scholarfolio.bibliography.keys import quoted
from scholarfolio.model.dates import TERMS, Date

#: How each month begins in English, German, French, Spanish, Portuguese, Italian and Dutch.
_MONTHS = [
    re.compile(pattern)
    for pattern in (
        "jan|jän|ene|gen", "feb|f[eé]v", "m[aä]r|mrz|maa|mrt", "a[pvb]r", "ma[yig]|mei",
        "jun|juin|giu", "jul|juil|lug", "aug|ao[uû]|ago", "se[pt]", "o[ckut]t",
        "nov", "d[eé][cz]|dic",
    )
]  # fmt: skip
#: Each label, with the ways in which people and biblatex's ``pubstate`` write it.
STATUSES = {
    "in press": "in ?press",
    "forthcoming": "forthcoming|to appear|to be published",
    "accepted": "accepted(?: for publication)?",
    "under review": "(?:under|in) (?:review|revision)",
    "submitted": "submitted(?: for publication)?|(?:in|under) submission",
    "in preparation": "in ?prep(?:aration)?",
}
#: Web of Science gives no year until a paper is in an issue.
EARLY_ACCESS = ("earlyaccessdate", "early access date")
#: Its short names for the seasons.
_SEASONS = {"spr": "Spring", "sum": "Summer", "fal": "Fall", "win": "Winter"}
_STATUS = [(label, re.compile(rf"\W*(?:{ways})\W*", re.I)) for label, ways in STATUSES.items()]
_ISO = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?!\d)(?:[-/.](\d\d?)(?!\d))?)?(?![\d.-])")
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_UNDATED = re.compile(r"\W*(?:n\.? ?d|no date|undated|o\. ?j|s\. ?[dfa])?\W*", re.IGNORECASE)


def status_in(text: str) -> str:
    """The label for text that says nothing but "in press" or the like."""
    if not text or len(text) > 40:
        return ""
    return next((label for label, ways in _STATUS if ways.fullmatch(text)), "")


def read_date(reader: FieldReader) -> tuple[Date | None, str]:
    """The date, and the status of forthcoming work."""
    status = status_in(reader.plain("pubstate")) or status_in(reader.plain("status"))
    date = None
    for name in ("date", "year"):
        typed = reader.plain(name)
        if typed and not date:
            date = _dated(reader, name, typed)
        if not typed.isdigit():
            status = status or status_in(_YEAR.sub("", typed))
    if not date and (name := reader.which(*EARLY_ACCESS)):
        date = _dated(reader, name, reader.plain(name))
    return date, status


def _dated(reader: FieldReader, name: str, typed: str) -> Date | None:
    year = _YEAR.search(typed)
    if not year:
        if not status_in(typed) and not _UNDATED.fullmatch(typed[:40]):
            reader.report(
                name,
                f'has the {name} {quoted(typed)}; write four figures, or words such as "in press"',
                "date",
            )
        return None
    month, day, term = 0, 0, ""
    rest = typed.replace(year[0], " ", 1)
    if iso := _ISO.match(typed):
        month, day = int(iso[2] or 0), int(iso[3] or 0)
        if month > 12 and not day:  # 2020-21, a span of years
            month = 0
    elif re.search(r"[^\W\d]{3}", rest):
        month, day, term = _month(rest)
    elif name == "date" and not _YEAR.search(rest) and re.search(r"\d", rest):
        reader.report(name, f"has the date {quoted(typed)}; write it as year-month-day", "date")
    if not (month or term) and (typed_month := reader.plain("month")):
        name, typed = "month", typed_month
        month, day, term = _month(typed)
        if not (month or term):
            reader.report(
                name, f"has the month {quoted(typed)}; write 1 to 12, or jan to dec", "date"
            )
    if month and not day and re.fullmatch(r"\d\d?", typed_day := reader.plain("day")):
        name, typed, day = "day", typed_day, int(typed_day)
    if month > 12 or (month and day > calendar.monthrange(int(year[0]), month)[1]):
        reader.report(
            name, f"has the {name} {quoted(typed)}, which is in no calendar; correct it", "date"
        )
        month, day = month * (month <= 12), 0
    return Date(int(year[0]), month, day * bool(month), term)


def _month(typed: str) -> tuple[int, int, str]:
    """The month and day, or the season, in text such as "feb 14", "06" or "Jan.-Feb."."""
    numbers = [int(number) for number in re.findall(r"(?<!\d)\d\d?(?!\d)", typed)]
    for word in re.findall(r"[^\W\d]{3,}", typed.lower()):
        if (term := _SEASONS.get(word, word.title())) in TERMS:
            return 0, 0, term
        for month, start in enumerate(_MONTHS, 1):
            if start.match(word):
                return month, numbers[0] if numbers else 0, ""
    return (numbers[0], 0, "") if numbers and numbers[0] <= 12 else (0, 0, "")
