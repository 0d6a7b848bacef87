"""A paper's date, and its status if it has not appeared yet."""

import calendar
import re
from typing import NamedTuple

from scholarfolio.bibliography.fields.reader import FieldReader
from scholarfolio.bibliography.fields.statuses import Status, status_as_date, status_in
from scholarfolio.model.dates import TERMS, Date
from scholarfolio.model.paper import Original
from scholarfolio.model.problems import quoted

#: How each month begins in English, German, French, Spanish, Portuguese, Italian and Dutch.
_MONTHS = (
    "jan|jän|ene|gen", "feb|f[eé]v", "m[aä]r|mrz|maa|mrt", "a[pvb]r", "ma[yig]|mei",
    "jun|juin|giu", "jul|juil|lug", "aug|ao[uû]|ago", "se[pt]", "o[ckut]t",
    "nov", "d[eé][cz]|dic",
)  # fmt: skip
#: Web of Science gives no year until a paper is in an issue.
EARLY_ACCESS = ("earlyaccessdate", "early access date")
#: Web of Science's short names for the seasons.
_SEASONS = {"spr": "Spring", "sum": "Summer", "fal": "Fall", "win": "Winter"}
_ISO = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?!\d)(?:[-/.](\d\d?)(?!\d))?)?(?![\d.-])")
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_WORD = re.compile(r"[^\W\d]{3}")
_UNDATED = re.compile(r"\W*(?:n\.? ?d|no date|undated|o\. ?j|s\. ?[dfa])?\W*", re.IGNORECASE)
#: "2019--2021", "2019–21", "2019-present", "2019+", "since 2019", and biblatex's "2019/..".
_SPAN = re.compile(
    r"(?:since (?=\d{4}$)|(?=.{5}))(?P<first>[12]\d{3})(?:(?:-\d\d){0,2}(?=/))?"
    r"(?: ?(?P<dash>-++|[–—/]|to) ?"
    r"(?:(?P<last>\d{4}|\d\d)(?:-\d\d){0,2}|present|now|today|ongoing|current|\.\.)?"
    r"| ?(?:\+|\.\.\.|…|→|-+>|onwards?))?",
    re.IGNORECASE,
)
#: Values of ``pubstate`` and ``status`` that need no word in a reference.
_PUBLISHED = re.compile(r"(?:pre|e|p)?publish(?:ed)?|final|online|print|", re.IGNORECASE)


class Dating(NamedTuple):
    date: Date | None
    status: Status
    last_year: int | None  #: the end of a span of years; 0 while the work goes on


def read_date(reader: FieldReader) -> Dating:
    """Read a paper's date or span of years, and the status of work that has not appeared."""
    date, status, last_year = None, Status(), None
    for name in ("pubstate", "status"):
        found = status_as_date(typed := reader.plain(name))
        status = status if status.label else found
        if not found.label and not _PUBLISHED.fullmatch(typed):
            _report_unread(reader, name, typed)
    for name in ("date", "year"):
        typed = reader.plain(name)
        found = Status() if typed.isdigit() else status_as_date(_YEAR.sub("", typed).strip(" ,"))
        status = status if status.label else found
        if date and _YEAR.fullmatch(typed) and int(typed) not in (date.year, last_year):
            message = f"has the year {typed}, but its date is in {date.year}, which is shown"
            reader.report(name, f"{message}; keep one", "note")
        if not typed or date:
            continue
        if span := _span(typed):
            date, last_year = span
        elif _YEAR.search(typed) or not found.label:
            date = _dated(reader, name, typed)
            if date and name == "year":
                _report_month_or_span(reader, typed, date)
            words = _YEAR.sub(" ", typed)
            if date and not found.label and _WORD.search(words) and not any(_month(words)):
                _report_unread(reader, name, words.strip(" ,()[]"))
    if not date and (name := reader.which(*EARLY_ACCESS)):
        date = _dated(reader, name, reader.plain(name))
    if not status.label:
        status = Status(status_in(reader.raw("volume")) or status_in(reader.raw("pages")))
    return Dating(date, status, last_year)


def read_original(reader: FieldReader) -> Original:
    """Read what biblatex's ``orig`` fields say of a work's first edition."""
    # Old works have dates such as "ca. 1600" and "380 BCE", which are shown as typed.
    typed = re.sub(r"(?<=\d{4})(?:-\d\d){1,2}(?=/|$)", "", reader.plain("origdate", "origyear"))
    typed = re.sub(
        r"(?:^|(?<=/))-(\d{4})", lambda iso: f"{int(iso[1]) + 1} BCE", typed
    )  # no year 0
    year = re.sub(r"(?<=[\dE])[/-](?=\d)", "–", typed)
    return Original(year, *map(reader.plain, ("origtitle", "origpublisher", "origlocation")))


def _report_unread(reader: FieldReader, name: str, words: str) -> None:
    cause = f"has {quoted(words)} in its {name}, which is not shown"
    reader.report(name, f"{cause}; to show that, put it in a note", "note")


def _report_month_or_span(reader: FieldReader, typed: str, date: Date) -> None:
    """Report a year such as 2007-11, which is read as a month but may be a span of years."""
    years = (date.month - date.year) % 100
    is_in_doubt = re.fullmatch(r"\d{4}[-/]\d\d", typed) and date.month and 0 < years <= 12
    if is_in_doubt and _month(reader.plain("month"))[0] != date.month:
        advice = (
            "which is ambiguous, and is read as a month; write "
            f"date = {{{date.year}-{date.month:02}}} for that month, or "
            f"year = {{{date.year}--{date.year + years}}} for those years"
        )
        reader.reject("year", typed, advice, "note")


def _span(typed: str) -> tuple[Date, int] | None:
    """Read the first and last years of a span. The last is 0 if the span is still open."""
    if not (found := _SPAN.fullmatch(typed)):
        return None
    first, last = int(found["first"]), found["last"]
    if not last:
        return Date(first), 0
    if len(last) == 2 and int(last) <= 12 and found["dash"] in ("-", "/"):  # a month
        return None
    year = int(found["first"][: 4 - len(last)] + last)
    return (Date(first), year) if year > first else None


def _dated(reader: FieldReader, name: str, typed: str) -> Date | None:
    year = _YEAR.search(typed)
    if not year:
        if not _UNDATED.fullmatch(typed[:40]):
            reader.reject(name, typed, 'write four figures, or words such as "in press"', "date")
        return None
    month, day, term = 0, 0, ""
    rest = typed.replace(year[0], " ", 1)
    if iso := _ISO.match(typed):
        month, day = int(iso[2] or 0), int(iso[3] or 0)
        if month > 12 and not day:  # 2020-21, a span of years
            month = 0
    elif _WORD.search(rest):
        month, day, term = _month(rest)
    elif name == "date" and not _YEAR.search(rest) and re.search(r"\d", rest):
        reader.reject(name, typed, "write it as year-month-day", "date")
    if not (month or term) and (typed_month := reader.plain("month")):
        name, typed = "month", typed_month
        month, day, term = _month(typed)
        if not (month or term):
            reader.reject(name, typed, "write 1 to 12, or jan to dec", "date")
    if month and not day and re.fullmatch(r"\d\d?", typed_day := reader.plain("day")):
        name, typed, day = "day", typed_day, int(typed_day)
    if month > 12 or (month and day > calendar.monthrange(int(year[0]), month)[1]):
        reader.reject(name, typed, "which is in no calendar; correct it", "date")
        month, day = (month if month <= 12 else 0), 0
    return Date(int(year[0]), month, day if month else 0, term)


def _month(typed: str) -> tuple[int, int, str]:
    """Read the month and day, or the season, in text such as "feb 14", "06" or "Jan.-Feb."."""
    numbers = [int(number) for number in re.findall(r"(?<!\d)\d\d?(?!\d)", typed)]
    for word in re.findall(r"[^\W\d]{3,}", typed.lower()):
        if (term := _SEASONS.get(word, word.title())) in TERMS:
            return 0, 0, term
        for month, start in enumerate(_MONTHS, 1):
            if re.match(start, word):
                return month, numbers[0] if numbers else 0, ""
    return (numbers[0], 0, "") if numbers and numbers[0] <= 12 else (0, 0, "")
