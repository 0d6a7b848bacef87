"""Choosing the page and the heading for each block that a site lacks."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from posixpath import join, splitext
from typing import NamedTuple

from scholarfolio.bibedit.text_file import TextFile
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.reading.site_files.private import PRIVATE, is_private
from scholarfolio.content.reading.site_files.visibility import read_draft
from scholarfolio.i18n.labels import load_labels
from scholarfolio.model.entry import SECTIONS, Entry
from scholarfolio.model.page import Page
from scholarfolio.model.person import Person
from scholarfolio.page_edit.edits import NewBlock, PageEdit
from scholarfolio.page_edit.outline import Stretch, TypedEntry, heading_slug
from scholarfolio.starter.pages import PRIVATE_PAGE, site_labels
from scholarfolio.starter.templates import verbatim

#: The kinds of entry that are in no CV, each with the page that holds them.
_OWN_PAGES = {"news": "news.md", "event": "events.md"}
_PRIVATE_IN_GIT = re.compile(r"(?m)^scholarfolio_private_in_git\s*=\s*True")


class _Sort(NamedTuple):
    """All that decides under which heading a block goes."""

    page: str  #: its usual one, from the owner's folder
    titles: tuple[str, ...]
    section: str  #: an entry's kind, or a proposal's status
    type: str


class _Spot(NamedTuple):
    edit: PageEdit
    stretch: Stretch
    alike: list[TypedEntry]  #: its entries of the new block's kind


def private_ignore_file(root: Path, folder: str) -> TextFile:
    """Plan the .gitignore of a folder's private folder, unless the site keeps that in git."""
    file = TextFile.read(root, join(folder, PRIVATE, ".gitignore"))
    conf = (root / "conf.py").read_text("utf-8", "replace")
    if not (file.text or _PRIVATE_IN_GIT.search(conf)):
        file.text = verbatim("private-gitignore").decode()
    return file


class OwnPages:
    """The pages of one researcher, or without an ``owner`` those of a whole lab."""

    def __init__(self, root: Path, catalog: Catalog, owner: Person | None) -> None:
        self.root, self.catalog, self.owner = root, catalog, owner
        self.entries = _entries_of(owner, catalog)
        self.folder = (owner and owner.folder) or ""
        self.pages = [p for p in catalog.pages.values() if p.owner == (owner and owner.id)]
        self._labels = site_labels(root)
        self._edits: dict[str, PageEdit] = {}
        self._spots: dict[_Sort, _Spot | None] = {}
        self._translated: set[tuple[str, str]] = set()  #: the files and sections of new headings
        self._open = [page.location.file for page in self.pages if self._takes_entries(page)]
        self._with_entries = {entry.location.file for entry in self.entries}

    def edit(self, file: str, title: str = "") -> PageEdit:
        if file not in self._edits:
            self._edits[file] = PageEdit(TextFile.read(self.root, file), self.entries, title)
        return self._edits[file]

    def edited_files(self) -> list[TextFile]:
        for edit in self._edits.values():
            edit.apply()
        return [edit.file for edit in self._edits.values()]

    def place(self, block: NewBlock, titles: Sequence[str]) -> None:
        """Put a block under its heading, beside those of its kind, or under a new heading."""
        draft = block.draft
        section = (draft.options.get("status") or draft.kind) if draft else ""
        type = heading_slug(draft.options.get("type", "")) if draft else ""
        sort = _Sort(block.page, tuple(titles), section, type)
        if sort not in self._spots:
            self._spots[sort] = self._find_spot(sort)
        if spot := self._spots[sort]:
            _add_at(spot, section, block)
        else:
            headings = () if sort.page in _OWN_PAGES.values() else self._headings(sort)
            (edit := self._usual_page(sort.page)).add_section(headings, block)
            if headings and not sort.titles:
                self._add_to_translations(edit.file.name, sort.section, headings[0])

    def _add_to_translations(self, file: str, section: str, heading: str) -> None:
        """Give a page's translations a new heading too, so that theirs still pair by order."""
        for page in (page for page in self.pages if page.location.file == file):
            for code, name in zip(page.languages[1:], page.files[1:], strict=True):
                if name.endswith(".md") and (name, section) not in self._translated:
                    self._translated.add((name, section))
                    own = load_labels(code, {})(SECTIONS[section].heading)
                    line = f"## {own} {{#{heading_slug(heading)}}}"
                    (edit := self.edit(name)).add_to(edit.stretches[-1], NewBlock(line, ""), ())

    def _headings(self, sort: _Sort) -> tuple[str, ...]:
        if sort.titles or not sort.section:
            return sort.titles
        return (self._labels(SECTIONS[sort.section].heading),)

    def _find_spot(self, sort: _Sort) -> _Spot | None:
        usual = self._usual_page(sort.page)
        files = (f for f in self._open if f in self._with_entries or f == usual.file.name)
        edits = [self.edit(file) for file in files if is_private(file) == is_private(sort.page)]
        edits.sort(key=lambda edit: edit is not usual)
        headings = self._headings(sort)
        spots = [_spot(edit, each, sort.section) for edit in edits for each in edit.stretches]
        named = [_spot(edit, each, sort.section) for edit in edits for each in edit.under(headings)]
        return _best_spot(spots, named, sort)

    def _takes_entries(self, page: Page) -> bool:
        """Tell whether a page is an ordinary one, in Markdown, which no other page includes."""
        is_plain = page.kind in ("page", "profile") and page.location.file.endswith(".md")
        return is_plain and not self.catalog.facts[page.docname].included

    def _usual_page(self, name: str) -> PageEdit:
        """Give the page for a block with no better place. A draft of that name is passed over."""
        if name == "cv.md" and not self.owner:
            name = "activities.md"
        stem = join(self.folder, splitext(name)[0])
        file = next(filter(self._is_usable, _numbered_files(stem)))
        if name == PRIVATE_PAGE and file == f"{stem}.md":
            return self.edit(file)
        own = (SECTIONS[kind].heading for kind, page in _OWN_PAGES.items() if page == name)
        return self.edit(file, self._labels(next(own, "CV" if self.owner else "Recent activity")))

    def _is_usable(self, file: str) -> bool:
        stem = file.removesuffix(".md")
        if file in self._open or file in self._edits:
            return True
        if file == join(self.folder, PRIVATE_PAGE) and not read_draft(self.root, file).is_draft:
            return True
        is_page = stem in self.catalog.pages or f"{stem}/index" in self.catalog.pages
        return not (is_page or os.path.lexists(self.root / file))


def usual_page(kind: str) -> str:
    """Name the page for the first public entry of a kind, from the owner's folder."""
    return _OWN_PAGES.get(kind, "cv.md")


def _entries_of(owner: Person | None, catalog: Catalog) -> list[Entry]:
    """List a researcher's entries or a whole lab's, with those that only documents show."""
    entries = {e.location: e for each in (catalog, catalog.for_print) for e in each.entries}
    return [e for e in entries.values() if not owner or owner.id in _holders(e, catalog)]


def _holders(entry: Entry, catalog: Catalog) -> list[str]:
    return [person.id for person in catalog.holders_of(entry)]


def _numbered_files(stem: str) -> Iterator[str]:
    yield f"{stem}.md"
    yield from (f"{stem}-{number}.md" for number in count(2))


def _spot(edit: PageEdit, stretch: Stretch, section: str) -> _Spot:
    return _Spot(edit, stretch, [e for e in stretch.entries if e.entry.section == section])


def _best_spot(spots: Sequence[_Spot], named: Sequence[_Spot], sort: _Sort) -> _Spot | None:
    """Choose among a site's stretches. ``named`` are those under the block's own heading."""
    kin = [spot for spot in spots if spot.alike]
    inside = [s for s in kin if any(_is_inside(s, outer) for outer in named)]
    # Under a heading that only lists entries, a new one would stand apart from its kind.
    typed = [spot for spot in named if sort.titles and not spot.stretch.has_list]
    by_year = [spot for spot in inside if _year_of(spot.stretch)]
    choices = [s for s in named if s.alike and sort.titles] or by_year or typed or kin or named

    def fitness(spot: _Spot) -> tuple[bool, bool, int]:
        types = [heading_slug(" ".join(each.entry.types)) for each in spot.alike]
        has_type = sort.type and sort.type in "".join(spot.stretch.slugs[-1:])
        return bool(has_type) or sort.type in types, spot in named, len(spot.alike)

    return max(choices, key=fitness, default=None)


def _is_inside(spot: _Spot, outer: _Spot) -> bool:
    return spot.edit is outer.edit and spot.stretch.slugs[:-1] == outer.stretch.slugs


def _year_of(stretch: Stretch) -> int:
    is_year = stretch.slugs and re.fullmatch(r"[12][0-9]{3}", stretch.slugs[-1])
    return int(stretch.slugs[-1]) if is_year else 0


def _add_at(spot: _Spot, section: str, block: NewBlock) -> None:
    """Add a block at a spot, or under its own year if the spot is one of a list of years."""
    start = block.when.start
    if start and _year_of(spot.stretch):
        parent = spot.stretch.slugs[:-1]
        beside = (each for each in spot.edit.stretches if each.slugs[:-1] == parent)
        years = {_year_of(each): each for each in beside if _year_of(each)}
        if start.year not in years:
            spot.edit.add_year([*years.values()], start.year, block)
            return
        spot = _spot(spot.edit, years[start.year], section)
    spot.edit.add_to(spot.stretch, block, spot.alike or spot.stretch.entries)
