"""Where an entry stands on a day: past, current or upcoming, or else only a proposal."""

import datetime
from collections.abc import Collection

from scholarfolio.model.entry import PROPOSALS, Entry

#: Each status with its label.
STATUSES = {
    "past": "Past",
    "current": "Current",
    "upcoming": "Upcoming",
    **{status: proposal.mark for status, proposal in PROPOSALS.items()},
}


def status_of(entry: Entry, today: datetime.date) -> str:
    """Return a key of STATUSES, or "" for an entry that has no date and is no proposal.

    An entry is current from its first day to its last, also between two of its terms. One that
    people attend is upcoming on its own day too.
    """
    if entry.status or not entry.when.periods:
        return entry.status
    if entry.when.is_upcoming(today) or any(first >= today for first, _ in _days_to_attend(entry)):
        return "upcoming"
    return "past" if entry.when.is_over(today) else "current"


def has_status(entry: Entry, statuses: Collection[str], today: datetime.date) -> bool:
    """Tell whether an entry has any of these statuses. An event that is on has two."""
    is_on = any(first <= today <= last for first, last in _days_to_attend(entry))
    if is_on and ("upcoming" in statuses or "current" in statuses):
        return True
    return status_of(entry, today) in statuses


def is_attended(entry: Entry) -> bool:
    """Tell whether an entry invites visitors: an event does, and so does a talk with a time."""
    return entry.kind == "event" or entry.shows_time


def _days_to_attend(entry: Entry) -> list[tuple[datetime.date, datetime.date]]:
    return (
        [days for each in entry.when.periods if (days := each.days)] if is_attended(entry) else []
    )


def mark_of(entry: Entry, today: datetime.date) -> str:
    """Return the label that stands beside an entry's date, or "" if the date says enough."""
    status = status_of(entry, today)
    return "" if status in ("", "past", "current") else STATUSES[status]
