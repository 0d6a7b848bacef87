"""The order of a list's entries: the newest first, but of what is to come, the soonest."""

import datetime
from collections.abc import Sequence
from itertools import filterfalse

from scholarfolio.content.statuses import has_status, is_attended
from scholarfolio.model.dates import Date, Window
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.facts import Query

_NOT_OVER = ("current", "upcoming")


def in_order(entries: Sequence[Entry], query: Query, today: datetime.date) -> list[Entry]:
    """Sort entries as a list asks. A list with events has the coming ones before the past ones."""
    if query.sort == "oldest":
        return sorted(entries, key=lambda entry: entry.when.seniority)
    if is_oldest_first(entries, query, today):
        return _soonest_first(entries, today)
    if query.sort == "start":
        return sorted(entries, key=lambda entry: entry.when.recency[1:], reverse=True)
    newest = sorted(entries, key=lambda entry: entry.when.recency, reverse=True)
    has_event = any(entry.kind == "event" for entry in entries)
    return _coming_first(newest, today) if has_event and not query.sort else newest


def typed_events_in_order(typed: Sequence[Entry], today: datetime.date) -> Sequence[Entry]:
    """Order a page's own events as a list does, unless they are a programme from first to last."""
    dated = [entry.when.seniority for entry in typed if entry.when.periods]
    if dated == sorted(dated):
        return typed
    return _coming_first(sorted(typed, key=lambda e: e.when.recency, reverse=True), today)


def _coming_first(newest: Sequence[Entry], today: datetime.date) -> list[Entry]:
    def is_coming(entry: Entry) -> bool:
        return ENTRY_KINDS[entry.kind].in_calendar and has_status(entry, _NOT_OVER, today)

    return [*_soonest_first([*filter(is_coming, newest)], today), *filterfalse(is_coming, newest)]


def is_oldest_first(entries: Sequence[Entry], query: Query, today: datetime.date) -> bool:
    """Tell whether a list starts with its earliest entry, as one of what is to come does."""
    if query.sort:
        return query.sort == "oldest"
    if query.statuses == ("upcoming",) or query.window.since == _date(today):
        return True
    has_event = any(entry.kind == "event" for entry in entries)
    return has_event and all(has_status(entry, _NOT_OVER, today) for entry in entries)


def _soonest_first(entries: Sequence[Entry], today: datetime.date) -> list[Entry]:
    """Sort by start. An event with several dates goes by the next of them."""
    rest = Window(_date(today))
    return sorted(
        entries, key=lambda e: (rest.trim(e.when) if is_attended(e) else e.when).seniority
    )


def _date(day: datetime.date) -> Date:
    return Date(day.year, day.month, day.day)
