"""The site's calendar.ics, of its events and talks. This module is slow to import.

An event's id must outlast a change of its date, or subscribers' calendars would lose track of it.
So the id depends only on the site's address, on which of the entry's dates it is, and on the name
from ``lasting_names``: the entry's page, kind, title and speakers, and a talk's ``at``.
"""

import datetime
import uuid
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from icalendar import Calendar, Event, vText

from scholarfolio.content.calendar_entries import is_in_calendar
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.entry_lines import plain_names, plain_values
from scholarfolio.content.event_times import start_of
from scholarfolio.content.urls import Urls
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.dates import Period
from scholarfolio.model.entry import Entry
from scholarfolio.model.text import shorten
from scholarfolio.model.typed_text import NOT_XML

_ONE_DAY = datetime.timedelta(days=1)


class _Occasion(NamedTuple):
    """Whole days, or else times: in UTC, or with no zone if the site names none."""

    start: datetime.date
    end: datetime.date | None  #: the first moment that is not part of it
    repeats: int = 1  #: on how many days in a row


@dataclass(frozen=True)
class SiteCalendar:
    title: str
    catalog: Catalog
    urls: Urls
    labels: Labels
    zone: datetime.tzinfo | None
    site_id: str  #: the address that makes its ids differ from those of other sites
    names: Mapping[tuple[str, str], str]  #: from ``lasting_names``

    def write(self) -> bytes:
        calendar = Calendar()
        calendar.add("version", "2.0")
        calendar.add("prodid", "-//scholarfolio//calendar//EN")
        calendar.add("x-wr-calname", vText(_text(self.title)))  # or it is not escaped
        if self.zone:
            calendar.add("x-wr-timezone", str(self.zone))
        entries = filter(is_in_calendar, self.catalog.entries)
        for entry in sorted(entries, key=lambda each: each.when.seniority):
            occasions = (o for period in entry.when.periods for o in _occasions(period, self.zone))
            for number, occasion in enumerate(occasions):
                calendar.add_component(self._event(entry, number, occasion))
        return bytes(calendar.to_ical())

    def _event(self, entry: Entry, number: int, occasion: _Occasion) -> Event:
        event, name = Event(), f"{self.site_id} {self.names[entry.place]} {number}"
        event.add("uid", str(uuid.uuid5(uuid.NAMESPACE_URL, name)))
        # The day and not the moment, so that two builds agree and yet a later one is newer.
        midnight = datetime.datetime.combine(self.catalog.today, datetime.time(), datetime.UTC)
        event.add("dtstamp", midnight)
        event.add("dtstart", occasion.start)
        if occasion.end:
            event.add("dtend", occasion.end)
        if occasion.repeats > 1:
            event.add("rrule", {"freq": "daily", "count": occasion.repeats})
        if entry.when.expected:
            event.add("status", "TENTATIVE")
        if not isinstance(occasion.start, datetime.datetime):  # it makes no reader busy all day
            event.add("transp", "TRANSPARENT")
        for key, words in self._words(entry).items():
            if words:
                event.add(key, _text(words))
        return event

    def _words(self, entry: Entry) -> dict[str, str]:
        catalog, values = self.catalog, plain_values(entry, self.catalog, self.labels)
        body, address = catalog.say(entry.body), self.urls.to(entry)
        title = values.pop("title", "") or shorten(body, 100) or self.labels("Event")
        place = ", ".join(filter(None, (values.pop("at", ""), values.pop("where", ""))))
        people = (
            catalog.people_of(entry) if entry.kind == "talk" else catalog.people_in(entry.people)
        )
        own_page = next((self.urls.to(link) for link, _ in entry.links if link.kind == "url"), "")
        lines = (
            plain_names(entry, catalog, self.labels),
            ", ".join(person.name for person in people),
            *values.values(),
            body,
            own_page,
            address,  # some calendars do not show URL
        )
        description = "\n".join(filter(None, lines))
        return {"summary": title, "location": place, "description": description, "url": address}


def _text(words: str) -> str:
    """Drop what a calendar may not hold. The library would take a typed \\N for a line break."""
    return NOT_XML.sub("", words).replace("\x7f", "").replace("\\N", "\\\u2060N")


def _occasions(period: Period, zone: datetime.tzinfo | None) -> Iterator[_Occasion]:
    if not period.days:
        return
    (first, last), hours, start = period.days, period.hours, start_of(period, zone)
    if not (hours and start):
        yield _Occasion(first, last + _ONE_DAY)
    elif hours.runs_on:
        day, time = (last, hours.end) if hours.end else (last + _ONE_DAY, datetime.time())
        yield _between(start, datetime.datetime.combine(day, time, start.tzinfo))
    else:
        starts = (start + count * _ONE_DAY for count in range((last - first).days + 1))
        # A rule in UTC would be an hour out after the clocks change.
        for _, run in groupby(starts, datetime.datetime.utcoffset):
            opening, *rest = run
            day = opening.date() + hours.passes_midnight * _ONE_DAY
            end = datetime.datetime.combine(day, hours.end, start.tzinfo) if hours.end else None
            yield _between(opening, end)._replace(repeats=len(rest) + 1)


def _between(start: datetime.datetime, end: datetime.datetime | None) -> _Occasion:
    if start.tzinfo:
        start, end = start.astimezone(datetime.UTC), end and end.astimezone(datetime.UTC)
    return _Occasion(start, end if end and end > start else None)
