"""Completing an entry from the profiles of the people whom it names."""

from dataclasses import replace

from scholarfolio.content.catalog import Catalog
from scholarfolio.model.dates import When
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.person import Person


def with_profiles(entry: Entry, catalog: Catalog) -> Entry:
    """Give a mentoring entry what it leaves out of its mentees' names, end and ``now``."""
    if ENTRY_KINDS[entry.kind].people != "mentees":
        return entry
    mentees, known = catalog.people_in(entry.people), {}
    names = [*(person.name for person in mentees), *(name.display for name in entry.names)]
    text = "".join(part for part in entry.body if isinstance(part, str))
    if names and not entry.more_names and not any(name in text for name in names):
        known["title"] = (", ".join(dict.fromkeys(names)),)
    if len(mentees) == 1 and mentees[0].now:
        known["now"] = (mentees[0].now,)
    return replace(entry, when=_closed(entry.when, mentees), values={**known, **entry.values})


def _closed(when: When, mentees: list[Person]) -> When:
    """End an open range when the last mentee leaves. One that began after that stays open."""
    ends = [end for person in mentees if (end := person.until.end)]
    if not ends or len(ends) < len(mentees):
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
