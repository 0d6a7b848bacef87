"""Dated facts as entries: their dates, and the links in their text."""

import re

from scholarfolio.content.reading.when import read_when
from scholarfolio.importers.common.new_site import NewEntry, NewPage, NewSite, page_name
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old.data_files import OldPage
from scholarfolio.model.dates import MONTHS
from scholarfolio.model.entry import ENTRY_KINDS

#: The labels that mean one of an entry's link fields. Any other such field is meant by its name.
_LINK_LABELS = {
    "slides": r"slides?|slide deck|presentation",
    "video": r"video|recording|youtube",
    "code": r"code|github",
    "url": r"more information( here)?|link|website|url",
}
#: The usual page for a kind of entry, which is also the folder for such entries' own pages.
PAGE_OF_KIND = {"talk": "talks", "course": "teaching", "news": "news"}
#: A body longer than this, or with headings, gets a page of its own.
_LONG = 1000


def without_time(typed: str) -> str:
    """Drop the time of day and the zone from a date."""
    if found := re.match(r"(\d{4})-(\d\d?)-(\d\d?)(?!\d)", typed):
        return f"{found[1]}-{found[2]:0>2}-{found[3]:0>2}"
    match read_when(typed)[0].periods:
        case [only] if only.start == only.end and only.start.day:  # January 5, 2021
            return only.start.iso
    return typed


def without_day(typed: str) -> str:
    """Drop the day from a date, since the templates demand one but do not show it."""
    if not (found := re.fullmatch(r"((\d{4})-(\d\d))-\d\d", whole := without_time(typed))):
        return whole
    if read_when(found[1])[0].doubt:  # 2009-10 could be taken for two years
        return f"{MONTHS[int(found[3]) - 1]} {found[2]}"
    return found[1]


def is_date(typed: str) -> bool:
    return bool(read_when(typed)[0].periods)


def add_link(entry: NewEntry, label: str, target: str) -> None:
    """Put a link into the option that its label means, if that is free, and else into ``links``."""
    options = (name for name, each in ENTRY_KINDS[entry.kind].fields.items() if each.type == "link")
    named = (name for name in options if re.fullmatch(_LINK_LABELS.get(name, name), label.lower()))
    if (option := next(named, "")) and entry.options.setdefault(option, target) == target:
        return
    links = [entry.options.get("links", ""), myst.text_link(label, target)]
    entry.options["links"] = " ".join(filter(None, links))


def take_page(new: NewSite, entry: NewEntry, text: str, summary: str = "", image: str = "") -> None:
    """Give an entry its old page's text and addresses.

    Long text keeps a page, which shows ``image`` and to which the entry's title links.
    """
    urls, entry.has_own_file = entry.origin.old_urls, True
    if entry.title and (len(text) > _LONG or myst.headings(text)):
        name = page_name(PAGE_OF_KIND[entry.kind], myst.plain(entry.title))
        front = {"nav": False, "image": image}
        new.add(NewPage(name, entry.title, entry.origin, front=front, old_urls=urls)).write(text)
        if not myst.LINK.search(entry.title):
            entry.title = myst.link(entry.title, entry.origin.url)
        entry.body = summary
        return
    entry.old_urls = urls
    text, links = myst.split_links(text) if entry.title else (text, [])
    for label, target in links:
        add_link(entry, label, target)
    repeated = myst.plain(text).startswith(myst.plain(summary).rstrip(".… "))
    entry.body = without_headings(text if repeated else f"{summary}\n\n{text}".strip())


def new_entry(kind: str, title: str, origin: OldPage, body: str = "", **options: str) -> NewEntry:
    return NewEntry(kind, title, options, body, origin=origin)


def without_headings(text: str) -> str:
    """Turn headings into bold lines, for text that goes inside a directive."""
    return myst.outside_code(text, lambda prose: re.sub(r"(?m)^#+ (.*)", r"**\1**", prose))
