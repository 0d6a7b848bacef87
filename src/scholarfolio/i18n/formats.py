"""Dates, numbers and commas as the site's language writes them. A date keeps its precision."""

import datetime
import re
from collections.abc import Iterable
from functools import cache

from babel.dates import format_interval, format_skeleton
from babel.numbers import format_decimal

from scholarfolio.i18n.labels import Labels
from scholarfolio.model.dates import Date, Period, When, Window

_HAN_AND_KANA = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_ARABIC = re.compile("[\u0600-\u06ff]")
#: A language's letters, its comma, and its comma between the items of a list.
_COMMAS = {
    "zh": (_HAN_AND_KANA, "，", "、"),
    "ja": (_HAN_AND_KANA, "、", "、"),
    **dict.fromkeys(("ar", "fa", "ur"), (_ARABIC, "، ", "، ")),
}


def format_when(when: When, labels: Labels) -> str:
    if not when.periods:
        return when.typed
    separator = "; " if any(period.start.day for period in when.periods) else ", "
    text = separator.join(_format_period(period, labels) for period in when.periods)
    return f"{text} ({labels('expected')})" if when.expected else text


def format_date(date: Date, labels: Labels) -> str:
    if date.term:
        year = _academic(date.academic_year) if date.academic_year else date.year
        return labels("{term} {year}", term=labels(date.term), year=year)
    return _with_month(date, labels.language) if date.month else str(date.year)


def _format_period(period: Period, labels: Labels) -> str:
    start, end = period.start, period.end
    first = format_date(start, labels)
    if end is None:
        return f"{first} – {labels('present')}"
    if period.open_start:
        return labels("until {date}", date=first)
    if period.academic:
        return first.replace(str(start.year), _academic(start.year))
    if first == format_date(end, labels):
        return first
    if start.day and end.day and start.year == end.year:
        days = format_interval(_day(start), _day(end), "yMMMd", locale=labels.language)
        return " ".join(days.split())
    return f"{first} – {format_date(end, labels)}"


def _academic(year: int) -> str:
    return f"{year}/{(year + 1) % 100:02}"


@cache
def _with_month(date: Date, language: str) -> str:
    return format_skeleton("yMMMd" if date.day else "yMMM", _day(date), locale=language)


def _day(date: Date) -> datetime.date:
    return datetime.date(date.year, date.month, 1) + datetime.timedelta((date.day or 1) - 1)


def format_window(window: Window, labels: Labels) -> str:
    since, until = window.since, window.until
    if until:
        return _format_period(Period(since or until, until, open_start=not since), labels)
    return labels("since {date}", date=format_date(since, labels)) if since else ""


def comma_between(parts: Iterable[str], language: str, *, is_list: bool = False) -> str:
    """Return the comma for joining parts: ", ", unless they are in the language's own script."""
    found = _COMMAS.get(re.split("[-_]", language)[0].lower())
    if found and any(map(found[0].search, parts)):
        return found[2] if is_list else found[1]
    return ", "


def format_number(number: int, labels: Labels) -> str:
    return format_decimal(number, locale=labels.language)
