"""Choosing the page and the heading for each part that a site lacks."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from posixpath import join, splitext
from typing import NamedTuple

from scholarfolio.bibedit.text_file import TextFile
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.reading.site_files.private import is_private
from scholarfolio.content.reading.site_files.visibility import read_draft
from scholarfolio.cv_import.adding.page_edits import PageEdit
from scholarfolio.cv_import.adding.page_outline import Stretch, TypedEntry, heading_slug
from scholarfolio.cv_import.outcome import Part
from scholarfolio.cv_import.writing.pages import PRIVATE_PAGE, page_of
from scholarfolio.model.entry import SECTIONS, Entry
from scholarfolio.model.page import Page
from scholarfolio.model.person import Person
from scholarfolio.starter.entries import EntryDraft
from scholarfolio.starter.pages import site_labels


class _Spot(NamedTuple):
    edit: PageEdit
    stretch: Stretch
    alike: list[TypedEntry]  #: its entries of the new part's kind


class OwnPages:
    """The pages of one researcher, or without an ``owner`` those of a whole lab."""

    def __init__(
        self, root: Path, catalog: Catalog, owner: Person | None, entries: Sequence[Entry]
    ) -> None:
        self.root, self.catalog, self.owner, self.entries = root, catalog, owner, entries
        self.folder = (owner and owner.folder) or ""
        self.pages = [p for p in catalog.pages.values() if p.owner == (owner and owner.id)]
        self._labels = site_labels(root)
        self._edits: dict[str, PageEdit] = {}
        self._open = [page.location.file for page in self.pages if self._takes_entries(page)]
        self._with_entries = {entry.location.file for entry in entries}

    def edit(self, file: str, title: str = "") -> PageEdit:
        if file not in self._edits:
            self._edits[file] = PageEdit(TextFile.read(self.root, file), self.entries, title)
        return self._edits[file]

    def edited_files(self) -> list[TextFile]:
        for edit in self._edits.values():
            edit.apply()
        return [edit.file for edit in self._edits.values()]

    def place(self, part: Part, titles: Sequence[str]) -> None:
        """Put a part under its heading, beside those of its kind, or under a new heading."""
        draft = part.result if isinstance(part.result, EntryDraft) else None
        section = (draft.options.get("status") or draft.kind) if draft else ""
        own_titles = titles or ([self._labels(SECTIONS[section].heading)] if draft else [])
        usual = self._usual_page(part)
        others = (f for f in self._open if f in self._with_entries or f == usual.file.name)
        edits = [self.edit(f) for f in others if is_private(f) == bool(part.private)]
        edits.sort(key=lambda edit: edit is not usual)
        spots = [_spot(edit, each, section) for edit in edits for each in edit.stretches]
        named = [_spot(edit, each, section) for edit in edits for each in edit.under(own_titles)]
        if spot := _best_spot(spots, named, draft, has_heading=bool(titles)):
            _add_at(spot, spots, part)
        elif section == "news" and not part.private:
            usual.add_to(usual.stretches[-1], part, ())
        else:
            usual.add_section(own_titles, part)

    def _takes_entries(self, page: Page) -> bool:
        """Tell whether a page is an ordinary one, in Markdown, which no other page includes."""
        is_plain = page.kind in ("page", "profile") and page.location.file.endswith(".md")
        return is_plain and not self.catalog.facts[page.docname].included

    def _usual_page(self, part: Part) -> PageEdit:
        """Give the page for a part with no better place. A draft of that name is passed over."""
        name = page_of(part)
        if name == "cv.md" and not self.owner:
            name = "activities.md"
        stem = join(self.folder, splitext(name)[0])
        file = next(filter(self._is_usable, _numbered_files(stem)))
        if name == PRIVATE_PAGE and file == f"{stem}.md":
            return self.edit(file)
        title = "News" if name == "news.md" else "CV" if self.owner else "Recent activity"
        return self.edit(file, self._labels(title))

    def _is_usable(self, file: str) -> bool:
        stem = file.removesuffix(".md")
        if file in self._open or file in self._edits:
            return True
        if file == join(self.folder, PRIVATE_PAGE) and not read_draft(self.root, file).is_draft:
            return True
        is_page = stem in self.catalog.pages or f"{stem}/index" in self.catalog.pages
        return not (is_page or os.path.lexists(self.root / file))


def _numbered_files(stem: str) -> Iterator[str]:
    yield f"{stem}.md"
    yield from (f"{stem}-{number}.md" for number in count(2))


def _spot(edit: PageEdit, stretch: Stretch, section: str) -> _Spot:
    return _Spot(edit, stretch, [e for e in stretch.entries if e.entry.section == section])


def _best_spot(
    spots: Sequence[_Spot], named: Sequence[_Spot], draft: EntryDraft | None, *, has_heading: bool
) -> _Spot | None:
    """Choose among a site's stretches. ``named`` are those under the part's own heading."""
    kin = [spot for spot in spots if spot.alike]
    inside = [s for s in kin if any(_is_inside(s, outer) for outer in named)]
    # Under a heading that only lists entries, a new one would stand apart from its kind.
    typed = [spot for spot in named if has_heading and not spot.stretch.has_list]
    by_year = [spot for spot in inside if _year_of(spot.stretch)]
    choices = [s for s in named if s.alike and has_heading] or by_year or typed or kin or named
    type = heading_slug(draft.options.get("type", "")) if draft else ""

    def fitness(spot: _Spot) -> tuple[bool, bool, int]:
        types = [heading_slug(" ".join(each.entry.types)) for each in spot.alike]
        has_type = type and type in "-".join(spot.stretch.slugs[-1:])
        return bool(has_type) or type in types, spot in named, len(spot.alike)

    return max(choices, key=fitness, default=None)


def _is_inside(spot: _Spot, outer: _Spot) -> bool:
    return spot.edit is outer.edit and spot.stretch.slugs[:-1] == outer.stretch.slugs


def _year_of(stretch: Stretch) -> int:
    is_year = stretch.slugs and re.fullmatch(r"[12][0-9]{3}", stretch.slugs[-1])
    return int(stretch.slugs[-1]) if is_year else 0


def _add_at(spot: _Spot, spots: Sequence[_Spot], part: Part) -> None:
    """Add a part at a spot, or under its own year if the spot is one of a list of years."""
    start = part.result.when.start if isinstance(part.result, EntryDraft) else None
    if start and _year_of(spot.stretch):
        parent = spot.stretch.slugs[:-1]
        beside = (s for s in spots if s.edit is spot.edit and s.stretch.slugs[:-1] == parent)
        years = {_year_of(s.stretch): s for s in beside if _year_of(s.stretch)}
        if start.year not in years:
            spot.edit.add_year([s.stretch for s in years.values()], start.year, part)
            return
        spot = years[start.year]
    spot.edit.add_to(spot.stretch, part, spot.alike or spot.stretch.entries)
