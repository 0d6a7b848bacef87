"""Deciding whether a build makes calendar.ics, and writing it."""

from pathlib import Path

from scholarfolio.content.calendar_entries import (
    CALENDAR,
    is_in_calendar,
    lasting_names,
    needs_calendar,
    times_with_no_zone,
)
from scholarfolio.content.catalog import Catalog
from scholarfolio.ext.core.state import Edition
from scholarfolio.model.problems import Location, Problem
from scholarfolio.storage.cache import digest
from scholarfolio.storage.names import file_on_disk


def makes_calendar(edition: Edition, catalog: Catalog) -> tuple[bool, list[Problem]]:
    """Tell whether the build makes a calendar, which it does not if the site has its own."""
    if not needs_calendar(catalog):
        return False, []
    if not _has_own_calendar(edition):
        return True, [*times_with_no_zone(catalog, edition.zone)]
    message = (
        "the site has its own calendar, which is published once a page links to it, so none is "
        "made of its events; to get one, rename this"
    )
    has_events = any(entry.kind == "event" for entry in catalog.entries)
    return False, [Problem(Location(CALENDAR), message, "note")] if has_events else []


def _has_own_calendar(edition: Edition) -> bool:
    extras = (Path(edition.app.confdir, path) for path in edition.app.config.html_extra_path)
    is_extra = any(path.name == CALENDAR or (path / CALENDAR).is_file() for path in extras)
    return is_extra or bool(file_on_disk(edition.root, CALENDAR))


def write_calendar(edition: Edition) -> None:
    site = edition.site
    if not site.has_calendar:
        return
    catalog, urls = site.catalog, site.urls
    names = lasting_names(catalog)
    if edition.original:  # an event has one id in all languages
        first = lasting_names(edition.original.site.catalog)
        names = {place: first.get(place, f"{name} translated") for place, name in names.items()}

    def make() -> bytes:
        from scholarfolio.outputs.calendar import SiteCalendar  # slow to load

        site_id = (site.settings.feed_id or urls.base).rstrip("/")
        parts = site.title, catalog, urls, site.labels, edition.zone, site_id, names
        return SiteCalendar(*parts).write()

    entries = [entry for entry in catalog.entries if is_in_calendar(entry)]
    # An entry may mention a paper or a page, whose title is in no other part of the stamp.
    words = (
        catalog.say(each) for entry in entries for each in (entry.body, *entry.values.values())
    )
    stamp = digest(site.stamp, repr(entries), repr(names), *words)
    edition.shared.folder.update(urls.placed(CALENDAR), stamp, make)
