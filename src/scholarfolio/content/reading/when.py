"""Reading ``when``: its dates, and the times and weekdays that go with them."""

import re
from dataclasses import replace

from scholarfolio.content.reading.date_tokens import Part, Unreadable, tokens_of
from scholarfolio.content.reading.periods import read_tokens
from scholarfolio.content.reading.time_tokens import tokens_with_times
from scholarfolio.content.reading.times import check_weekdays, with_times
from scholarfolio.model.dates import When

MAX_LENGTH = 300
_ADVICE = "write it like 2021, Apr 2025, 2025-04-01 or 2021 - present"
#: What "19 Jan 2027, 9-10" and "19 Jan 2027, 1500" end in.
_BARE_HOURS = re.compile(r"\d{4}(?:-\d\d-\d\d)?[,;] ?\d{1,4}(?: ?[-–] ?\d{1,4})?$")
_TIME_ADVICE = "write it like 19 Jan 2027, 3pm - 4pm or 2027-01-19 14:00-15:00"


def read_when(typed: str, language: str = "en") -> tuple[When, str]:
    """Read the dates and times in ``typed``. Return a complaint too, if any cannot be read."""
    when, complaint = read_dates(typed, language)
    if len(when.periods) > 1 and when.periods[0].days and _BARE_HOURS.search(when.typed):
        doubt = f'"{when.typed}" ends in figures that are read as a further date; {_TIME_ADVICE}'
        return replace(when, time_doubt=doubt), ""
    if not (when.time or complaint) or len(when.typed) > MAX_LENGTH:
        return when, complaint
    if when.time == (0, 0, 0) and len(re.findall(r"\d:\d\d:", typed)) == 1:
        return when, ""  # how programs write a day with no time
    timed = _read_with_times(when.typed, language)
    if complaint:
        return (timed, timed.time_doubt) if timed else (when, complaint)
    # A time stamp, such as 2024-01-15 10:00:00 -0400, has a date whatever its time is.
    if timed and timed.periods == when.periods:
        return replace(timed, time=when.time), ""
    return replace(when, time_doubt=f'"{when.typed}" has no clear time; {_TIME_ADVICE}'), ""


def read_dates(typed: str, language: str = "en") -> tuple[When, str]:
    """Read dates with no weekday and no time, or only a time stamp's, which then serves to sort."""
    typed = " ".join(typed.split())
    if not typed:
        return When(), ""
    try:
        if len(typed) > MAX_LENGTH:
            raise Unreadable(f"is longer than {MAX_LENGTH} characters")
        when, _ = read_tokens(typed, list(tokens_of(typed, language)), language)
    except Unreadable as cause:
        return When(typed), f'"{typed[:MAX_LENGTH]}" {cause}; {_ADVICE}'
    clock = re.search(r"\d\d?(?::\d\d){1,2}", typed)
    return replace(when, time=tuple(map(int, clock[0].split(":"))) if clock else ()), ""


def _read_with_times(typed: str, language: str) -> When | None:
    """Read dates with their times and weekdays. Return None if there are no such words.

    Dates that can be read are kept, even if ``time_doubt`` has a complaint about the rest.
    """
    try:
        tokens = tokens_with_times(typed, language)
    except Unreadable as cause:
        has_time = re.search(r"(?i)\d(?::\d\d|\s?[ap]\.?m\b)", typed)
        return When(typed, time_doubt=f'"{typed}" {cause}; {_TIME_ADVICE}') if has_time else None
    found = [token for token in tokens if isinstance(token, Part)]
    count = sum(bool(part.hours) for part in found)
    if not (count or any(part.weekdays for part in found)):
        return None
    try:
        when, parts = read_tokens(typed, tokens, language)
        if count != sum(bool(part.hours) for own in parts for part in own):
            raise Unreadable
    except Unreadable as cause:
        return When(typed, time_doubt=f'"{typed}" {cause}; {_TIME_ADVICE}')
    try:
        periods = with_times(when.periods, parts)
        hours = min(periods, key=lambda period: period.start.first).hours
        time = (hours.start.hour, hours.start.minute) if hours else ()
        when = replace(when, periods=periods, time=time)
        for period, own in zip(periods, parts, strict=True):
            check_weekdays(period, own)
    except Unreadable as cause:
        return replace(when, time_doubt=f'"{typed}" {cause}')
    return when
