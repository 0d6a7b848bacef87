"""Completing an entry from the profiles of the people whom it names."""

from dataclasses import replace

from scholarfolio.content.catalog import Catalog
from scholarfolio.model.dates import When
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.person import Person


def with_profiles(entry: Entry, catalog: Catalog) -> Entry:
    """Give a mentoring entry the end and the ``now`` that its mentees' profiles state."""
    mentees = catalog.people_in(entry.people)
    if not mentees or ENTRY_KINDS[entry.kind].people != "mentees":
        return entry
    now = {"now": (mentees[0].now,)} if len(mentees) == 1 and mentees[0].now else {}
    return replace(entry, when=_closed(entry.when, mentees), values={**now, **entry.values})


def _closed(when: When, mentees: list[Person]) -> When:
    """End an open range when the last mentee leaves. One that began after that stays open."""
    ends = [end for person in mentees if (end := person.until.end)]
    if len(ends) < len(mentees):
        return when
    end = max(ends, key=lambda date: date.last)
    periods = tuple(
        replace(period, end=end)
        if period.end is None and period.start.first <= end.last
        else period
        for period in when.periods
    )
    if periods == when.periods:
        return when
    expected = when.expected or any(person.until.expected for person in mentees)
    return replace(when, periods=periods, expected=expected)
