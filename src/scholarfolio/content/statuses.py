"""Where an entry stands on a day: past, current or upcoming, or else only a proposal."""

import datetime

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

    An entry is current from its first day to its last, also between two of its terms.
    """
    if entry.status or not entry.when.periods:
        return entry.status
    if entry.when.is_upcoming(today):
        return "upcoming"
    return "past" if entry.when.is_over(today) else "current"


def mark_of(entry: Entry, today: datetime.date) -> str:
    """Return the label that stands beside an entry's date, or "" if the date says enough."""
    status = status_of(entry, today)
    return "" if status in ("", "past", "current") else STATUSES[status]
