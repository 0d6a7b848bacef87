"""The times of events and talks in their zones, and the problems that a zone may have."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import replace

from scholarfolio.content.zones import typed_zone
from scholarfolio.model.dates import Period
from scholarfolio.model.entry import Entry
from scholarfolio.model.problems import Problem

#: The names that say whether it is summer, such as EST and CEST.
_SEASONAL = re.compile(r"(?:[ECMP]|AK|AE|NZ)[SD]T|[WCE]ES?T|BST")


def start_of(period: Period, own: datetime.tzinfo | None) -> datetime.datetime | None:
    """Return when a period starts, in its typed zone or else in the site's ``own``, if any.

    Return None if the period has no time, or a zone that is not known.
    """
    if not (period.hours and period.days):
        return None
    start = datetime.datetime.combine(period.days[0], period.hours.start)
    if not period.hours.zone:
        return start.replace(tzinfo=own)
    zone = typed_zone(period.hours.zone, start, own)
    return start.replace(tzinfo=zone) if zone else None


def in_order_of_time(entry: Entry, own: datetime.tzinfo | None) -> Entry:
    """Make an entry that names a zone sort among those of its day by the site's clocks."""
    period = min(entry.when.periods, key=lambda each: each.start.first, default=None)
    if not (entry.shows_time and period and period.hours and period.hours.zone):
        return entry
    if not (start := start_of(period, own)):
        return entry
    here = start.astimezone(own or datetime.UTC)
    hour = here.hour + 24 * (here.date() - start.date()).days
    return replace(entry, when=replace(entry.when, time=(hour, here.minute)))


def zone_problems(entry: Entry, own: datetime.tzinfo | None) -> Iterator[Problem]:
    """Report a typed zone that is unknown, or that names the other half of the year."""
    where = entry.when_location or entry.location
    for period in entry.when.periods if entry.shows_time else ():
        if not (zone := period.hours and period.hours.zone):
            continue
        if not (start := start_of(period, own)):
            message = (
                f'"{zone}" is not known as one time zone, so the calendar has only the day; '
                "write the zone like America/Chicago or UTC+5:30"
            )
            yield Problem(where, message, "date")
        elif _SEASONAL.fullmatch(zone.upper()) and start.tzname() != zone.upper():
            message = (
                f"{zone} is not in use on {period.start.iso}, so this time is read as "
                f"{start.tzname()}; write that, or an offset such as UTC+1"
            )
            yield Problem(where, message, "note")
        elif zone.upper() == "GMT" and own and start.astimezone(own).tzname() == "BST":
            here = start.astimezone(own)
            message = f"GMT has no summer time, so this is {here:%H:%M} in {own}; if not, drop GMT"
            yield Problem(where, message, "note")
