"""Planning the changes that bring into a site what it lacks of a CV or a sheet."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from posixpath import join

from scholarfolio.bibedit.shelf import Shelf
from scholarfolio.bibedit.text_file import TextFile
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.reading.site_files.private import PRIVATE, is_private
from scholarfolio.cv_import.adding.known import find_known_entries, letters
from scholarfolio.cv_import.adding.page_edits import PageEdit
from scholarfolio.cv_import.outcome import Biography, LeftOut, Part, ProfileFact, ReadCv, Typed
from scholarfolio.cv_import.writing.bib_file import shelve_papers
from scholarfolio.cv_import.writing.headings import in_usual_case
from scholarfolio.cv_import.writing.pages import (
    PRIVATE_PAGE,
    markdown_of,
    note_lines,
    page_of,
    profile_facts,
)
from scholarfolio.cv_import.writing.review import REVIEW_PAGE, review_page
from scholarfolio.model.entry import SECTIONS, Entry
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location
from scholarfolio.starter.entries import EntryDraft
from scholarfolio.starter.markdown import as_markdown
from scholarfolio.starter.pages import site_labels
from scholarfolio.starter.templates import verbatim


@dataclass
class Additions:
    """One file's additions. Without an ``owner`` they are a whole lab's."""

    cv: ReadCv
    root: Path
    catalog: Catalog
    owner: Person | None
    is_private: bool  #: the command was run in a private folder, so nothing is published
    added: list[Part] = field(default_factory=list)
    known: list[Part] = field(default_factory=list)
    _entries: list[Entry] = field(default_factory=list)  #: the owner's, as the site has them
    _edits: dict[str, PageEdit] = field(default_factory=dict)

    def plan(self, source: str) -> list[TextFile]:
        """Plan every file to change. ``source`` names the file that was read."""
        for part in self.cv.parts if self.is_private else ():
            part.private = part.private or "all"
        files = [*self._add_papers(), *self._add_to_pages()]
        if not self.added:
            return []
        review = TextFile.read(self.root, self._path(REVIEW_PAGE))
        review.text = review_page(self.cv, source, review.name, self.known)
        ignore = TextFile.read(self.root, self._path(f"{PRIVATE}/.gitignore"))
        if not (self.root / ignore.name).parent.exists():
            ignore.text = verbatim("private-gitignore").decode()
        return [ignore, *files, review]

    def _path(self, name: str) -> str:
        return join(self.owner.folder or "" if self.owner else "", name)

    def _add_papers(self) -> list[TextFile]:
        file = self._path(f"{PRIVATE}/refs.bib" if self.is_private else "refs.bib")
        shelf = Shelf(self.root, file)
        for part, (outcome, _) in shelve_papers(self.cv, shelf, self.owner, file).items():
            if outcome == "published":
                part.doubts = [
                    "The site has its preprint. To upgrade that, add its DOI with --update."
                ]
            (self.added if outcome == "added" else self.known).append(part)
            part.doubts = part.doubts if outcome != "listed" else []
        return list(shelf.files.values())

    def _add_to_pages(self) -> list[TextFile]:
        entries = {e.location: e for c in (self.catalog, self.catalog.for_print) for e in c.entries}
        own = [
            e
            for e in entries.values()
            if not self.owner or any(p.id == self.owner.id for p in self.catalog.holders_of(e))
        ]
        self._entries = own
        known = find_known_entries(self.cv.parts, own, self.catalog)
        text = letters(" ".join(self._texts()))
        new: list[tuple[tuple[str, ...], Part]] = []
        for section in self.cv.sections:
            titles = tuple(
                as_markdown(in_usual_case(t, self.cv.language)) for t in section.section.titles
            )
            for part in filter(page_of, section.parts):
                if part in known:
                    self._mark_known(part, known[part].location)
                    if (
                        isinstance(part.result, EntryDraft)
                        and part.result.when.periods != known[part].when.periods
                    ):
                        part.doubts = [f'The site has it with the date "{known[part].when.typed}".']
                elif not isinstance(part.result, EntryDraft) and _letters_of(part) in text:
                    self._mark_known(part, Location("", 0))
                else:
                    new.append((titles, part))
        self._fill_profile([part for _, part in new if isinstance(part.result, ProfileFact)])
        for titles, part in new:
            self._insert(part, titles)
        for name, edit in self._edits.items():
            edit.apply()
            for part in (part for part in self.added if part.file == name):
                note_lines([part], name, edit.file.text.replace("\r\n", "\n"))
        return [edit.file for edit in self._edits.values()]

    def _texts(self) -> Iterator[str]:
        """Read the owner's pages as they are typed, private ones too."""
        pages = [
            p for p in self.catalog.pages.values() if not self.owner or p.owner == self.owner.id
        ]
        names = {self._path(PRIVATE_PAGE), *(page.location.file for page in pages)}
        return (
            TextFile.read(self.root, name).text for name in sorted(names) if name.endswith(".md")
        )

    def _mark_known(self, part: Part, location: Location) -> None:
        part.file, part.line, part.doubts = location.file, location.line, []
        self.known.append(part)

    def _edit(self, name: str) -> PageEdit:
        if name not in self._edits:
            self._edits[name] = PageEdit(TextFile.read(self.root, name), self._entries)
        return self._edits[name]

    def _fill_profile(self, facts: list[Part]) -> None:
        def place(part: Part) -> tuple[str, str]:
            return page_of(part), part.result.key if isinstance(part.result, ProfileFact) else ""

        for (page, key), same in groupby(sorted(facts, key=place), place):
            parts, file = list(same), self._path(page)
            value = profile_facts(parts).get(key)
            if self.owner and value and self._edit(file).fill_key(key, value):
                for part in parts:
                    part.file = file
                self.added += parts
            elif value:
                for part in parts:
                    _leave_out(part, f'The profile has its own "{key}", which is kept.')

    def _insert(self, part: Part, titles: tuple[str, ...]) -> None:
        result, file = part.result, self._path(page_of(part))
        if isinstance(result, Biography):
            _leave_out(part, "The home page keeps its own text.")
        elif isinstance(result, Typed) and not titles and (part.doubts or not part.private):
            _leave_out(part, "It could not be read. Check that it is whole, or type it yourself.")
        elif isinstance(result, EntryDraft | Typed):
            part.file = self._place(part, titles, file)
            self.added.append(part)

    def _place(self, part: Part, titles: tuple[str, ...], file: str) -> str:
        """Put a part under its heading, or else beside those of its kind. Return its file."""
        result, markdown = part.result, markdown_of(part)
        when = result.when if isinstance(result, EntryDraft) else None
        if isinstance(result, EntryDraft) and not self._edit(file).has_heading(titles):
            section = result.options.get("status") or result.kind
            files = dict.fromkeys(e.location.file for e in self._entries if e.section == section)
            edits = [self._edit(name) for name in files if self._may_hold(name, part)]
            if edits and (most := max(edits, key=lambda edit: edit.count(section))).count(section):
                most.add_beside(section, markdown, result.when)
                return most.file.name
            titles = titles or (site_labels(self.root)(SECTIONS[section].heading),)
        edit = self._edit(file)
        if not (edit.file.text or part.private):
            edit.start(site_labels(self.root)("News" if file.endswith("news.md") else "CV"))
        edit.add_under(titles, markdown, when)
        return file

    def _may_hold(self, file: str, part: Part) -> bool:
        """Tell whether a page is an ordinary one of the owner's, and as private as a part."""
        page = next((p for p in self.catalog.pages.values() if p.location.file == file), None)
        is_own = page and page.owner == (self.owner.id if self.owner else None)
        is_plain = page and not page.is_project_or_post and file.endswith(".md")
        return bool(is_own and is_plain) and is_private(file) == bool(part.private)


def _letters_of(part: Part) -> str:
    return letters(part.result.value if isinstance(part.result, ProfileFact) else markdown_of(part))


def _leave_out(part: Part, reason: str) -> None:
    part.result, part.private, part.doubts = LeftOut("It was not added."), "", [reason]
