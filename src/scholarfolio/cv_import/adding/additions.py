"""Planning the changes that bring into a site what it lacks of a CV or a sheet."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from posixpath import join

from scholarfolio.bibedit.shelf import Shelf
from scholarfolio.bibedit.text_file import TextFile
from scholarfolio.bibliography.drafts import Draft
from scholarfolio.bibliography.duplicates import squeezed
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.reading.site_files.private import PRIVATE
from scholarfolio.cv_import.adding.known import KnownEntries, difference
from scholarfolio.cv_import.adding.known_text import KnownText
from scholarfolio.cv_import.outcome import Biography, LeftOut, Part, ProfileFact, ReadCv, Typed
from scholarfolio.cv_import.writing.bib_file import shelve_papers
from scholarfolio.cv_import.writing.headings import in_usual_case
from scholarfolio.cv_import.writing.pages import markdown_of, page_of, profile_facts
from scholarfolio.cv_import.writing.review import REVIEW_PAGE, review_page
from scholarfolio.importers.markup import myst
from scholarfolio.model.entry import Entry
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location
from scholarfolio.page_edit.edits import NewBlock, PageEdit
from scholarfolio.page_edit.placing import OwnPages, private_ignore_file
from scholarfolio.page_edit.targets import Targets
from scholarfolio.starter.entries import EntryDraft
from scholarfolio.starter.markdown import as_markdown
from scholarfolio.starter.pages import PRIVATE_PAGE


class Additions:
    """One file's additions. Without an ``owner`` they are a whole lab's."""

    def __init__(
        self, cv: ReadCv, root: Path, read_catalog: Callable[[Path], Catalog], owner: Person | None
    ) -> None:
        self.cv, self.root, self.owner = cv, root, owner
        self.added: list[Part] = []
        self.known: list[Part] = []
        self._read_catalog = read_catalog
        self._folder = (owner and owner.folder) or ""
        self._blocks: dict[Part, NewBlock] = {}
        self._keys: dict[Part, tuple[PageEdit, str]] = {}
        self._conf = (root / "conf.py").read_text("utf-8", "replace")

    @cached_property
    def _pages(self) -> OwnPages:
        """Read every page of the site, which a list of references alone does without."""
        return OwnPages(self.root, self._read_catalog(self.root), self.owner)

    def plan(self, source: str, *, is_private: bool) -> list[TextFile]:
        """Plan every file to change. ``source`` names the file that was read."""
        for part in self.cv.parts if is_private else ():
            part.private = part.private or "everything"
        bib_files = self._add_papers(f"{PRIVATE}/refs.bib" if is_private else "refs.bib")
        others = [part for part in self.cv.parts if not isinstance(part.result, Draft | LeftOut)]
        if others:
            self._add_to_pages(others)
        if not self.added:
            return []
        pages = self._pages.edited_files() if others else []
        for part, block in self._blocks.items():
            part.file, part.line = block.file, block.line
        for part, (edit, key) in self._keys.items():
            part.file, part.line = edit.file.name, edit.line_of(key)
        review = self._file(REVIEW_PAGE)
        review.text = review_page(self.cv, source, review.name, self.known)
        return [private_ignore_file(self.root, self._folder), *bib_files, *pages, review]

    def _file(self, name: str) -> TextFile:
        return TextFile.read(self.root, join(self._folder, name))

    def _add_papers(self, name: str) -> list[TextFile]:
        shelf = Shelf(self.root, file := join(self._folder, name))
        for part, (outcome, _) in shelve_papers(self.cv, shelf, self.owner, file).items():
            (self.added if outcome == "added" else self.known).append(part)
            if outcome == "listed":
                part.doubts = []
            elif outcome == "published":
                part.doubts = ["The site has its preprint; to upgrade that: add --update DOI"]
        return list(shelf.files.values())

    def _add_to_pages(self, parts: list[Part]) -> None:
        new = set(self._lacking(parts))
        facts: dict[tuple[bool, str], list[Part]] = defaultdict(list)
        for section in self.cv.sections:
            titles = [in_usual_case(each, self.cv.language) for each in section.section.titles]
            for part in (part for part in section.parts if part in new):
                if isinstance(part.result, ProfileFact):
                    facts[bool(part.private), part.result.key].append(part)
                else:
                    self._insert(part, [*map(as_markdown, titles)])
        for (_, key), alike in facts.items():
            self._fill_profile(key, alike)

    def _lacking(self, parts: list[Part]) -> list[Part]:
        """List the parts for pages that the site lacks, and note the others as known."""
        for part in parts:
            if isinstance(part.result, EntryDraft):
                targets = Targets(self._pages.catalog, self.root, self._folder, bool(part.private))
                part.result, missing = targets.fit(part.result)
                if missing:
                    part.doubts.append(f"The site lacks {', '.join(missing)}, which is not linked.")
        entries = KnownEntries(self._pages.entries, self._pages.catalog)
        paired, text = entries.pair(parts), KnownText(self._texts())
        seen = Counter(map(markdown_of, paired))
        lacking = []
        for part in parts:
            if entry := paired.get(part) or _entry_typed_in(part, entries):
                self._note_known(part, entry)
            elif text.count(part) > seen[markdown_of(part)] or self._is_project(part):
                seen[markdown_of(part)] += isinstance(part.result, EntryDraft)
                self._note_known(part, None)
            else:
                lacking.append(part)
        return lacking

    def _texts(self) -> list[str]:
        """Read the owner's pages as typed, with private ones, drafts of the CV and the settings."""
        files = {page.location.file for page in self._pages.pages}
        files |= {join(self._folder, name) for name in (PRIVATE_PAGE, "cv.md")}
        paths = [self.root / file for file in sorted(files) if not file.endswith(".ipynb")]
        return [self._conf, *(p.read_text("utf-8", "replace") for p in paths if p.is_file())]

    def _is_project(self, part: Part) -> bool:
        """Tell whether an entry of no particular kind is one of the site's projects."""
        if not (isinstance(part.result, EntryDraft) and part.result.kind == "entry"):
            return False
        projects = (
            page for page in self._pages.catalog.projects_and_posts if page.kind == "project"
        )
        titles = (squeezed(self._pages.catalog.title(page)) for page in projects)
        return squeezed(myst.plain(part.result.title)) in titles

    def _note_known(self, part: Part, entry: Entry | None) -> None:
        place = entry.location if entry else Location("", 0)
        change = entry and isinstance(part.result, EntryDraft) and difference(part.result, entry)
        part.file, part.line = place.file, place.line
        part.doubts = [f"{change} ({place}), which is kept."] if change else []
        self.known.append(part)

    def _insert(self, part: Part, titles: Sequence[str]) -> None:
        if isinstance(part.result, Biography):
            _leave_out(part, "The home page keeps its own text.")
        elif isinstance(part.result, Typed) and not titles and (part.doubts or not part.private):
            _leave_out(part, "It is no reference or dated entry that can be read, and is left out.")
        else:
            draft = part.result if isinstance(part.result, EntryDraft) else None
            self._blocks[part] = NewBlock(markdown_of(part), page_of(part), draft)
            self._pages.place(self._blocks[part], titles)
            self.added.append(part)

    def _fill_profile(self, key: str, parts: Sequence[Part]) -> None:
        value = profile_facts(parts).get(key)
        public = self.owner.location.file if self.owner else ""
        file = join(self._folder, PRIVATE_PAGE) if parts[0].private else public
        is_editable = self.owner and value and file.endswith(".md")
        if is_editable and (edit := self._pages.edit(file)).fill_key(key, value):
            self._keys |= dict.fromkeys(parts, (edit, key))
            self.added += parts
            return
        for part in parts:
            _leave_out(part, f'The profile\'s "{key}" stays as it is.')


def _entry_typed_in(part: Part, entries: KnownEntries) -> Entry | None:
    """Find the entry that the owner has made of a text which the import kept as typed."""
    is_typed = isinstance(part.result, Typed)
    return entries.saying(myst.plain(markdown_of(part))) if is_typed else None


def _leave_out(part: Part, reason: str) -> None:
    part.result, part.private, part.doubts = LeftOut("It was not added."), "", [reason]
