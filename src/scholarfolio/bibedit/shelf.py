"""A site's publications as they are on disk, and what one run changes in them."""

import ast
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from scholarfolio.bibedit.text_file import TextFile
from scholarfolio.bibedit.upgrade import combined, edit_entry, upgraded_fields, with_listed_venue
from scholarfolio.bibliography.bibtex_out import format_entry
from scholarfolio.bibliography.drafts import Draft
from scholarfolio.bibliography.duplicates import Identity, is_same_work, supersedes
from scholarfolio.bibliography.identifiers import Identifier
from scholarfolio.bibliography.keys import is_readable, new_key, slug_for
from scholarfolio.bibliography.library import Library, PaperMemo, parse_library, read_library
from scholarfolio.bibliography.syntax.entries import split_entries
from scholarfolio.content.reading.private_facts import find_private_files
from scholarfolio.content.reading.tree import publication_files
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import UserError, quoted


@dataclass(eq=False)
class ShelfEntry:
    """A paper of the site. One that this run adds has a ``draft``."""

    key: str
    file: str
    identity: Identity
    draft: Draft | None = None

    @property
    def paper(self) -> Paper:
        return self.identity.paper


@dataclass(frozen=True, slots=True)
class OfferResult:
    """The outcome of offering one paper to the shelf."""

    #: ``published``: the published version of a listed preprint, which is left as it is.
    kind: Literal["added", "listed", "published", "updated"]
    source: str
    item: ShelfEntry
    offered: Paper | None = None
    elsewhere: Paper | None = None  #: the same paper, in a private file or one of papers only cited


class Shelf:
    """The site's .bib files in memory, with an index of their papers by id and by title."""

    def __init__(self, root: Path, own_file: str = "") -> None:
        """Read the site. ``own_file`` may be new, and is the only private file that can change."""
        self._root, self._own_file = root, own_file
        self.files = {name: TextFile.read(root, name) for name in self._names()}
        self._memo = PaperMemo()
        self._before = self._library()
        self._new: list[ShelfEntry] = []
        self._index: dict[Identifier | str, list[ShelfEntry]] = defaultdict(list)
        self._cited: dict[Identifier | str, list[Identity]] = defaultdict(list)
        cited = _cited_papers(root)
        for identity in map(Identity.of, cited):
            for key in _index_keys(identity):
                self._cited[key].append(identity)
        others = [file for file in find_private_files(root).bib_files if file != own_file]
        own = (*self._before.papers, *read_library(root, others).papers)
        known = [*own, *cited]
        self._slugs = {slug_for(key) for paper in known for key in (paper.key, *paper.old_keys)}
        for paper in own:
            self._remember(ShelfEntry(paper.key, paper.location.file, Identity.of(paper)))

    def _names(self) -> list[str]:
        names = ("refs.bib", *publication_files(self._root), self._own_file)
        return [*dict.fromkeys(filter(None, names))]

    def fresh(self) -> "Shelf":
        """Return this shelf, or a new one if a file was edited while we waited for the network."""
        same_files = {*self._names()} == self.files.keys()
        unedited = same_files and not any(file.is_edited() for file in self.files.values())
        return self if unedited else Shelf(self._root, self._own_file)

    def with_id(self, id: Identifier) -> ShelfEntry | None:
        return next(iter(self._index.get(id.unversioned, ())), None)

    def find(self, new: Identity) -> ShelfEntry | None:
        near = [item for key in _index_keys(new) for item in self._index.get(key, ())]
        same = [item for item in near if is_same_work(new, item.identity)]
        # Prefer the published entry to its preprint, which then needs no upgrade.
        same.sort(key=lambda i: (supersedes(new.paper, i.paper), not new.ids & i.identity.ids))
        return same[0] if same else None

    def offer(self, source: str, draft: Draft, file: str, *, update: bool) -> OfferResult:
        item = self.find(draft.identity)
        # A private manuscript does not keep its published version off the site.
        if not item or (item.file not in self.files and supersedes(draft.paper, item.paper)):
            private = item.paper if item else None
            item = ShelfEntry(self._take_key(draft), file, draft.identity, draft)
            self._new.append(item)
            self._remember(item)
            near = (each for key in _index_keys(item.identity) for each in self._cited.get(key, ()))
            cited = (each.paper for each in near if is_same_work(item.identity, each))
            return OfferResult("added", source, item, elsewhere=next(cited, private))
        if item.draft:
            self._merge(item, item.draft, draft)
        elif supersedes(draft.paper, item.paper):
            if not update:
                return OfferResult("published", source, item, draft.paper)
            if self._upgrade(item, draft):
                return OfferResult("updated", source, item, draft.paper)
        return OfferResult("listed", source, item)

    def finish(self) -> Library:
        """Put the new entries into the texts, and prove that the site will read them."""
        for name, file in self.files.items():
            entries = [
                format_entry(item.draft.type, item.key, item.draft.fields)
                for item in self._new
                if item.draft and item.file == name
            ]
            if entries:
                file.append("\n\n".join(entries), gap=True)
        if all(file.text == file.saved for file in self.files.values()):
            return self._before
        after = self._library()
        titles = {paper.key: paper.title for paper in after.papers}
        lost = [item.file for item in self._new if titles.get(item.key) != item.paper.title]
        lost += [paper.location.file for paper in self._before.papers if paper.key not in titles]
        if lost:
            causes = [str(p) for p in after.problems if p.location.file == lost[0]][-3:]
            remedy = f"{lost[0]} would not read back as it should, so nothing was saved"
            raise UserError("\n".join([*causes, f"{remedy}; close its last entry and try again"]))
        return after

    def _library(self) -> Library:
        texts = {name: file.text for name, file in self.files.items()}
        return parse_library(texts, memo=self._memo)

    def _remember(self, item: ShelfEntry) -> None:
        for key in _index_keys(item.identity):
            self._index[key].append(item)

    def _take_key(self, draft: Draft) -> str:
        """Choose a free key: an export's own if possible, since its owner may cite it by that."""
        is_usable = is_readable(draft.key) and slug_for(draft.key) not in self._slugs
        key = draft.key if is_usable else new_key(draft.paper, self._slugs)
        self._slugs.update(map(slug_for, (key, *draft.paper.old_keys)))
        return key

    def _merge(self, item: ShelfEntry, first: Draft, second: Draft) -> None:
        """Make one entry of two drafts of the same paper that arrive in one run."""
        if supersedes(second.paper, first.paper):
            item.draft = combined(second, first)
            self._slugs.remove(slug_for(item.key))
            item.key = self._take_key(item.draft)
        else:
            item.draft = combined(first, second)
        item.identity = item.draft.identity
        self._remember(item)

    def _upgrade(self, item: ShelfEntry, draft: Draft) -> bool:
        """Change each copy of a preprint's entry, and tell whether anything changed."""
        old, draft = item.paper, with_listed_venue(draft, item.paper)
        for file in (self.files[name] for name in old.files if name in self.files):
            entries = split_entries(file.text, file.name)[0]
            copies = [entry for entry in entries if slug_for(entry.key) == old.slug]
            if len(copies) != 1 or copies[0].damaged:
                raise UserError(
                    f"{old.location}: {quoted(item.key)} cannot be updated, so nothing was saved; "
                    "make sure that it is whole, and that no other entry has its key"
                )
            entry = copies[0]
            fields = upgraded_fields(entry.fields, old, draft)
            if (draft.type, fields) != (entry.type, entry.fields):
                file.text = edit_entry(file.text, entry, draft.type, fields, file.newline)
                item.identity = replace(draft, fields=fields).identity
        self._remember(item)
        return item.paper is not old


def _index_keys(identity: Identity) -> list[Identifier | str]:
    """List a paper's ids and titles, at least one of which any duplicate shares."""
    ids = sorted(identity.ids | identity.related, key=str)
    return [*ids, *dict.fromkeys((identity.title, identity.main_title))]


def _cited_papers(root: Path) -> tuple[Paper, ...]:
    """Read the papers that a site only cites. They are not its own, but their keys are taken."""
    own = {(root / name).resolve() for name in publication_files(root)}
    paths = []
    for path in map(root.joinpath, _bib_names(root / "conf.py")):
        paths += sorted(path.parent.glob(path.name)) if "*" in path.name else [path]
    names = [
        path.relative_to(root).as_posix() if path.is_relative_to(root) else str(path)
        for path in dict.fromkeys(paths)
        if path.resolve() not in own
    ]
    return read_library(root, names).papers


def _bib_names(conf: Path) -> list[str]:
    """List each .bib file that conf.py spells out, without running it."""
    try:
        tree = ast.parse(conf.read_bytes())
    except (SyntaxError, ValueError):  # for the build to report
        return []
    values = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [value for value in values if isinstance(value, str) and value.lower().endswith(".bib")]
