"""Which entries the site's calendar holds, and the name by which each is known there."""

import datetime
from collections import Counter
from collections.abc import Iterator

from scholarfolio.content.catalog import Catalog
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.links import Phrase
from scholarfolio.model.problems import Problem
from scholarfolio.model.slugs import fold

CALENDAR = "calendar.ics"


def is_in_calendar(entry: Entry) -> bool:
    return ENTRY_KINDS[entry.kind].in_calendar and any(each.days for each in entry.when.periods)


def needs_calendar(catalog: Catalog) -> bool:
    """Tell whether a site has a calendar. A list of events keeps it there between two terms."""
    queries = (query for facts in catalog.facts.values() for query in facts.queries)
    has_list = any("event" in each.types and "entry" not in each.types for each in queries)
    return has_list or any(map(is_in_calendar, catalog.entries))


def lasting_names(catalog: Catalog) -> dict[tuple[str, str], str]:
    """Name each event and talk, by its place, in words that are unique and hold no date.

    Its page, title and speakers name an entry. Of several that share those, the lowest on the page
    has that name, so that none is renamed by one that is typed above it. The others add the rest
    of their words to the name, and then their count from the foot of the page.
    """
    names, seen = {}, Counter[str]()
    for facts in catalog.facts.values():
        for entry in reversed([e for e in facts.entries if ENTRY_KINDS[e.kind].in_calendar]):
            if seen[name := _main_words(entry)]:
                name += _other_words(entry)
            seen[name] += 1
            names[entry.place] = f"{name} {seen[name]}"
    return names


def _main_words(entry: Entry) -> str:
    title = _words(entry.title) or " ".join(_words(entry.body).split()[:6])
    # One talk is given at many meetings, but an event's room may change with its date.
    meeting = _words(entry.values.get("at", ())) if entry.kind == "talk" else ""
    speakers = [fold(name.display) for name in entry.names]
    return ascii([entry.docname, entry.kind, title, meeting, speakers])


def _other_words(entry: Entry) -> str:
    values = [(name, _words(value)) for name, value in sorted(entry.values.items())]
    links = [link.target for link, _ in entry.links]
    people = [ref.target for ref in entry.people]
    return ascii([values, _words(entry.body), links, people, entry.tags])


def _words(phrase: Phrase) -> str:
    return fold("".join(part if isinstance(part, str) else part.target for part in phrase))


def times_with_no_zone(catalog: Catalog, zone: datetime.tzinfo | None) -> Iterator[Problem]:
    """Ask once for the site's time zone, if a time that is still to come needs it."""
    coming = (e for e in catalog.entries if e.shows_time and not e.when.is_over(catalog.today))
    bare = (e for e in coming if any(p.hours and not p.hours.zone for p in e.when.periods))
    if not zone and (entry := next(bare, None)):
        message = (
            "this time has no zone, so a calendar in another country shows the wrong hour; "
            'add a line such as scholarfolio_timezone = "Europe/London" to conf.py'
        )
        yield Problem(entry.when_location or entry.location, message, "note")
