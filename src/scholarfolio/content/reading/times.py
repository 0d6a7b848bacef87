"""Giving each period of a ``when`` the times that were typed with it, and checking its weekdays."""

from collections.abc import Sequence
from dataclasses import replace

from scholarfolio.content.reading.date_tokens import Part, Unreadable
from scholarfolio.model.dates import Date, Hours, Period

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def with_times(periods: Sequence[Period], parts: Sequence[Sequence[Part]]) -> tuple[Period, ...]:
    """Add the times of each period's ``parts``. The one time of a list serves all its days."""
    found = [_hours_of(period, own) for period, own in zip(periods, parts, strict=True)]
    typed = [hours for hours in found if hours]
    if len(typed) == 1 and (found[0] or found[-1]) and not typed[0].runs_on:
        found = [typed[0]] * len(found)
    zones = {hours.zone for hours in typed} - {""}
    zone = zones.pop() if len(zones) == 1 else ""
    timed = []
    for period, hours in zip(periods, found, strict=True):
        if hours and not period.days:
            raise Unreadable("has a time but no first and last day; add the day, or drop the time")
        timed.append(replace(period, hours=hours and replace(hours, zone=hours.zone or zone)))
    return tuple(timed)


def _hours_of(period: Period, parts: Sequence[Part]) -> Hours | None:
    typed = []
    for part in parts:
        if isinstance(part.hours, str):
            raise Unreadable(part.hours)
        typed += [part.hours] if part.hours else []
    if not typed or not period.days:
        return typed[0] if typed else None
    length, first, last = (period.days[1] - period.days[0]).days, typed[0], typed[-1]
    if len(typed) == 1:
        if length >= 14 and not length % 7 and any(part.weekdays for part in parts):
            raise Unreadable("could be daily or weekly; list each date, or drop the weekdays")
        is_one_night = length == 1 and first.passes_midnight  # 19-20 Jan, 10pm - 2am
        is_opening = length > 0 and bool(parts[0].hours) and not first.end  # 19 Jan 3pm - 21 Jan
        return replace(first, runs_on=is_one_night or is_opening)
    if first.end or last.end:
        raise Unreadable('has too many times; put ";" between days that have their own hours')
    if first.zone and last.zone and first.zone != last.zone:
        raise Unreadable("has two time zones; give one, after the last time")
    if not length and last.start <= first.start:
        raise Unreadable("ends before it starts; correct a time or a day")
    return Hours(first.start, last.start, first.zone or last.zone, runs_on=length > 0)


def check_weekdays(period: Period, parts: Sequence[Part]) -> None:
    """Refuse a weekday that is not that of its date, since one of the two is a slip."""
    dates = (period.start, period.end or period.start)
    for part, date in zip(parts, dates, strict=False):
        is_span = len(part.weekdays) == 2  # Tue-Thu, 19-21 Jan
        is_after_span = len(parts) == 2 and part is parts[1] and not parts[0].weekdays
        if is_after_span and not is_span and _weekday(dates[0]) in part.weekdays:
            continue  # "Jan 19 - 21, Tuesday" may name the first day
        for weekday, each in zip(part.weekdays, dates if is_span else [date], strict=False):
            if (right := _weekday(each)) is None:
                raise Unreadable("has a weekday but no day; add the day, or drop the weekday")
            if weekday != right:
                raise Unreadable(
                    f"names a {_WEEKDAYS[weekday]}, but {each.iso} is a {_WEEKDAYS[right]}; "
                    "correct the weekday or the date"
                )


def _weekday(date: Date) -> int | None:
    return date.exact.weekday() if date.exact else None
