"""Joining the old site's other languages to its first, so that each fact is typed once."""

from posixpath import dirname
from typing import Any

from scholarfolio.importers.common.list_pages import tidy_lists
from scholarfolio.importers.common.new_site import NewPage, NewSite
from scholarfolio.importers.common.translated_items import share_items
from scholarfolio.importers.old.site import Fate

#: Keys that a translation always takes from its original.
_SHARED = ("group", "tags", "papers", "people", "order", "nav", "aliases", "date", "when")


def join_translation(first: NewSite, other: NewSite) -> None:
    """Join a language to the first, and list in ``other.own_pages`` the pages to write."""
    _share_files(first, other)
    _name_as_originals(first, other)
    tidy_lists(other)
    # A page that the first language lacks has its original in the next language that has it.
    earlier = (each for each in first.translations if each.own_pages)
    originals = {n: e.pages[n] for e in reversed([*earlier]) for n in e.own_pages} | first.pages
    for name, page in other.pages.items():
        origins = {page.origin.path, *(part.origin.path for part in page.parts)}
        if origins.isdisjoint(other.sources):
            continue
        if original := originals.get(name):
            _keep_what_differs(page, original, other)
            share_items(page, original, first, other.code)
            other.own_pages[name] = f"{name}.{other.code}.md"
        else:
            other.own_pages[name] = f"{name}.md"
            # The first language's redirects hold in every language, and would hide this page's.
            first.stand_ins = {url: to for url, to in first.stand_ins.items() if to[0] != name}
            message = f'this page is only in "{other.code}", so every language shows it as it is'
            page.origin.note(Fate.DOUBT, message)
    other.pages = originals | {name: other.pages[name] for name in other.own_pages}
    other.missing = first.missing


def _name_as_originals(first: NewSite, other: NewSite) -> None:
    """Give each translated page its original's name, since a name may come from a title."""
    originals = (page for page in first.pages.values() if page.name not in other.pages)
    unpaired = {(dirname(page.name), page.origin.shared_name): page.name for page in originals}
    for page in other.pages.values():
        if page.name not in first.pages and page.origin.shared_name:
            page.name = unpaired.pop((dirname(page.name), page.origin.shared_name), page.name)
    other.pages = {page.name: page for page in other.pages.values()}


def _share_files(first: NewSite, other: NewSite) -> None:
    """Use the first language's file for each copy of it, and rename others that would clash."""
    old = first.old
    taken = {new: place for place, new in first.images.values()} | first.files
    own = {path: (place, path) for path, place in other.files.items()} | other.images
    other.images = dict(first.images)
    for path, (place, new) in own.items():
        twin = taken.get(new, place)
        if twin != place and old.files[twin].read_bytes() != old.files[place].read_bytes():
            folder, slash, name = new.rpartition("/")
            other.images[path] = place, f"{folder}{slash}{other.code}-{name}"
        elif twin != place:
            old.handled.add(place)
            other.images[path] = twin, new
        elif path in other.files:
            first.files.setdefault(path, place)
        else:
            other.images[path] = place, new
    other.files = first.files


def _keep_what_differs(page: NewPage, original: NewPage, other: NewSite) -> None:
    """Drop the front matter that a page inherits, and note its words for groups and tags."""
    for key in ("group", "tags"):
        originals, translated = (_as_list(each.front.get(key)) for each in (original, page))
        if len(originals) == len(translated):
            other.labels |= {a: b for a, b in zip(originals, translated, strict=True) if a != b}
        elif translated:
            message = f"{key}: these are taken from the first language"
            page.origin.note(Fate.LOST, message, translated[0])
    for key in ("date", "when"):
        if page.front.get(key) not in (None, "", original.front.get(key)):
            page.origin.fields.note("date", Fate.DOUBT, "the first language's date is used")
    # The same name of a picture may be another file.
    same = {k for k, v in page.front.items() if v == original.front.get(k)} - {"photo", "image"}
    page.front = {k: v for k, v in page.front.items() if k not in same and k not in _SHARED}


def _as_list(value: Any) -> list[str]:
    return [value] if isinstance(value, str) and value else list(value or ())
