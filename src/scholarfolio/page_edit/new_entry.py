"""Checking one new entry, and planning its place beside the others of its kind."""

import datetime
from collections.abc import Mapping
from typing import NamedTuple

from scholarfolio.bibedit.text_file import TextFile
from scholarfolio.content.reading.entry_options import read_status, read_with
from scholarfolio.content.reading.hiding.comments import find_comments
from scholarfolio.content.reading.others import read_others
from scholarfolio.content.reading.when import read_when
from scholarfolio.importers.markup import myst
from scholarfolio.model.dates import When
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.problems import Location
from scholarfolio.model.slugs import fold
from scholarfolio.page_edit.edits import NewBlock
from scholarfolio.page_edit.mistakes import Mistakes
from scholarfolio.page_edit.placing import OwnPages, private_ignore_file, usual_page
from scholarfolio.starter.entries import EntryDraft
from scholarfolio.starter.pages import PRIVATE_PAGE


class PlannedEntry(NamedTuple):
    location: Location
    files: list[TextFile]  #: none if the site has the entry already


def with_default_date(kind: str, options: Mapping[str, str], day: datetime.date) -> dict[str, str]:
    """Date news that has no date, since lists of the latest news would leave it out."""
    return {**options, "when": options.get("when") or (day.isoformat() if kind == "news" else "")}


def check_options(language: str, kind: str, options: Mapping[str, str], mistakes: Mistakes) -> None:
    """Note each option that the site would report, or would not show as it was typed."""
    when, complaint = read_when(options.get("when", ""), language)
    if complaint := complaint or when.time_doubt * ENTRY_KINDS[kind].in_calendar:
        mistakes.add("when", complaint)
    elif kind == "event" and not options.get("when"):
        mistakes.add("when", "an event needs a date; write one such as 19 Jan 2027, 3pm - 4pm")
    for name, read in (("with", read_with), ("status", read_status)):
        if (found := read(options.get(name, ""))[1]) and found.kind != "note":
            mistakes.add(name, f"this {found.message}")
    for name, value in options.items():
        if ENTRY_KINDS[kind].fields[name].type != "markdown" and _changes_comments(value):
            mistakes.add(name, "this holds HTML or a comment's marks; write plain words")


def _changes_comments(value: str) -> bool:
    """Tell whether a value, which cannot be escaped, would hide text or show a later comment."""
    text = f":option: {value}\n\n<!-- --> #}} \"'></script></style></textarea>"
    return [text[each.start : each.end] for each in find_comments(text)] != ["<!-- -->"]


def plan_entry(pages: OwnPages, draft: EntryDraft, *, private: bool = False) -> PlannedEntry:
    if known := next((each for each in pages.entries if _is_same(each, draft, pages)), None):
        return PlannedEntry(known.location, [])
    block = NewBlock(draft.markdown(), PRIVATE_PAGE if private else usual_page(draft.kind), draft)
    pages.place(block, ())
    files = [private_ignore_file(pages.root, pages.folder)] if private else []
    files += pages.edited_files()
    return PlannedEntry(Location(block.file, block.line), files)


def _is_same(entry: Entry, draft: EntryDraft, pages: OwnPages) -> bool:
    """Tell whether an entry has a draft's kind, date, title, place and speakers."""
    if entry.kind != draft.kind or _moments(entry.when) != _moments(draft.when):
        return False
    own = [pages.catalog.say(entry.values.get(name, ())) for name in ("title", "at")]
    new = [myst.plain(draft.title), myst.plain(draft.options.get("at", ""))]
    names = [name.display for name in read_others(draft.options.get("with", "")).people]
    people = {person.id for person in pages.catalog.people_of(entry)}
    has_people = people.issuperset(filter(None, draft.options.get("people", "").split(", ")))
    others = (name.display for name in entry.names)
    return has_people and [*map(fold, (*own, *others))] == [*map(fold, (*new, *names))]


def _moments(when: When) -> list[object]:
    return [(period, period.hours) for period in when.periods]
