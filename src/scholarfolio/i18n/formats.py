"""Dates, numbers and commas as the site's language writes them. A date keeps its precision."""

import datetime
import re
from collections.abc import Iterable
from functools import cache

from babel.dates import format_interval, format_skeleton, format_time
from babel.numbers import format_decimal

from scholarfolio.i18n.labels import Labels
from scholarfolio.model.dates import Date, Hours, Period, When, Window

_HAN_AND_KANA = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_ARABIC = re.compile("[\u0600-\u06ff]")
#: A language's letters, its comma, and its comma between the items of a list.
_COMMAS = {
    "zh": (_HAN_AND_KANA, "，", "、"),
    "ja": (_HAN_AND_KANA, "、", "、"),
    **dict.fromkeys(("ar", "fa", "ur"), (_ARABIC, "، ", "، ")),
}
#: What stands between a date and its time, where that is not a comma.
_BEFORE_TIME = {**dict.fromkeys(("ja", "ko", "zh"), ""), **dict.fromkeys(("ar", "fa", "ur"), "،")}


def format_when(when: When, labels: Labels, *, with_times: bool = False) -> str:
    if not when.periods:
        return when.typed
    if with_times and any(period.hours for period in when.periods):
        return " ".join(timed_pieces(when, labels))
    separator = "; " if any(period.start.day for period in when.periods) else ", "
    text = separator.join(_format_period(period, labels) for period in when.periods)
    return f"{text} ({labels('expected')})" if when.expected else text


def timed_pieces(when: When, labels: Labels) -> list[str]:
    """Write dates with their times, in the pieces between which a line may break."""
    pieces: list[str] = []
    for period in when.periods:
        pieces[-1:] = [f"{last};" for last in pieces[-1:]]
        pieces += _timed_period(period, labels)
    return [*pieces, f"({labels('expected')})"] if when.expected else pieces


def _timed_period(period: Period, labels: Labels) -> list[str]:
    if not (hours := period.hours):
        return [_format_period(period, labels)]
    comma = _BEFORE_TIME.get(labels.language.partition("_")[0], ",")
    zone = f" {_format_zone(hours.zone)}" if hours.zone else ""
    if not (hours.runs_on and period.end):
        return [_format_period(period, labels) + comma, _format_hours(hours, labels) + zone]
    first, last = (format_date(date, labels) for date in (period.start, period.end))
    start = _format_time(hours.start, labels)
    if not hours.end:
        return [first + comma, f"{start}{zone} –", last]
    return [first + comma, f"{start} –", last + comma, _format_time(hours.end, labels) + zone]


def _format_hours(hours: Hours, labels: Labels) -> str:
    start = _format_time(hours.start, labels)
    if not hours.end:
        return start
    end = _format_time(hours.end, labels)
    figures, _, half = start.partition(" ")
    if figures[0].isdigit() and half and end.endswith(half) and not hours.passes_midnight:
        start = figures  # 3:00 – 4:00 PM
    return f"{start} – {end}"


@cache
def _with_minutes(time: datetime.time, language: str) -> str:
    return " ".join(format_time(time, "short", locale=language).split())


def _format_time(time: datetime.time, labels: Labels) -> str:
    return _with_minutes(time, labels.language)


def _format_zone(typed: str) -> str:
    """Show a zone as it was typed, but a bare offset such as -0400 as UTC-04:00."""
    if offset := re.fullmatch(r"([-+]\d\d):?(\d\d)?", typed):
        return f"UTC{offset[1]}:{offset[2] or '00'}"
    return "UTC" if typed.upper() == "Z" else typed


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
