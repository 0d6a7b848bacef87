"""The order of a list's entries: the newest first, but of what is to come, the soonest."""

import datetime
from collections.abc import Sequence
from itertools import pairwise

from scholarfolio.content.statuses import has_status, is_attended
from scholarfolio.model.dates import Date, Window
from scholarfolio.model.entry import Entry
from scholarfolio.model.facts import Query

_NOT_OVER = ("current", "upcoming")


def in_order(entries: Sequence[Entry], query: Query, today: datetime.date) -> list[Entry]:
    """Sort entries as a list asks. A list of events has the coming ones before the past ones."""
    if query.sort == "oldest":
        return sorted(entries, key=lambda entry: entry.when.seniority)
    if is_oldest_first(entries, query, today):
        return _soonest_first(entries, today)
    if query.sort == "start":
        return sorted(entries, key=lambda entry: entry.when.recency[1:], reverse=True)
    newest = sorted(entries, key=lambda entry: entry.when.recency, reverse=True)
    if query.sort or not _is_programme(entries, query):
        return newest
    return _coming_first(newest, today)


def typed_events_in_order(typed: Sequence[Entry], today: datetime.date) -> Sequence[Entry]:
    """Keep a page's own events as typed, unless the furthest would stand above the next."""
    is_newest_first = all(a.when.recency >= b.when.recency for a, b in pairwise(typed))
    return _coming_first(typed, today) if is_newest_first else typed


def _coming_first(newest: Sequence[Entry], today: datetime.date) -> list[Entry]:
    coming = [entry for entry in newest if has_status(entry, _NOT_OVER, today)]
    past = [entry for entry in newest if not has_status(entry, _NOT_OVER, today)]
    return _soonest_first(coming, today) + past


def is_oldest_first(entries: Sequence[Entry], query: Query, today: datetime.date) -> bool:
    """Tell whether a list starts with its earliest entry, as one of what is to come does."""
    if query.sort:
        return query.sort == "oldest"
    if query.statuses == ("upcoming",) or query.window.since == _date(today):
        return True
    has_event = any(entry.kind == "event" for entry in entries)
    return has_event and all(has_status(entry, _NOT_OVER, today) for entry in entries)


def _is_programme(entries: Sequence[Entry], query: Query) -> bool:
    """Tell whether a list has events, and names no other kind than talks."""
    return {*query.types} <= {"event", "talk"} and any(entry.kind == "event" for entry in entries)


def _soonest_first(entries: Sequence[Entry], today: datetime.date) -> list[Entry]:
    """Sort by start. An event with several dates goes by the next of them."""
    rest = Window(_date(today))
    return sorted(
        entries, key=lambda e: (rest.trim(e.when) if is_attended(e) else e.when).seniority
    )


def _date(day: datetime.date) -> Date:
    return Date(day.year, day.month, day.day)
