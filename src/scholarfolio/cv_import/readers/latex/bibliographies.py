"""The records of a CV's .bib files that the CV shows.

A record may be cited after the list that shows it, so a list is a stand-in block until the end.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from scholarfolio.bibliography.drafts import Draft
from scholarfolio.bibliography.limits import Budget
from scholarfolio.bibliography.syntax.entries import BibFile
from scholarfolio.cv_import.blocks import Block, Cell, Place
from scholarfolio.cv_import.readers.latex.project import Project
from scholarfolio.cv_import.readers.records import readable
from scholarfolio.model.styled_text import StyledText
from scholarfolio.model.text import shorten
from scholarfolio.sources.exported_file import read_export

_MAX_FAULTS = 3  #: how many of one file's are told

Filter = Callable[[Draft], bool]


@dataclass
class Scope:
    """A part of the CV with citations of its own."""

    files: list[str] = field(default_factory=list)
    cited: dict[str, Place] = field(default_factory=dict)  #: by key, or "*" for all


@dataclass
class Listing:
    scope: Scope
    accepts: Filter = lambda draft: True
    has_heading: bool = False  #: the block above is its own heading, which goes if it is empty
    is_citation: bool = False  #: it is one record, cited in full


class Bibliographies:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.main = self.scope = Scope()
        self.files: list[str] = []
        self.categories: dict[str, set[str]] = {}
        self.added_keywords: dict[str, str] = {}  #: by file
        self._listings: list[Listing] = []
        self._records: dict[str, dict[str, Draft]] = {}
        self.private_fields: dict[str, dict[str, str]] = {}  #: by key; a check may test them
        self._considered: dict[str, Place] = {}
        self._shown: set[str] = set()

    def stand_in(self, listing: Listing, place: Place) -> Block:
        self._listings.append(listing)
        number = str(len(self._listings) - 1)
        return Block((Cell(StyledText.of(number)),), place, paper=Draft("", {}, number))

    def filled(self, blocks: Sequence[Block]) -> list[Block]:
        """Replace each stand-in by the records that it lists."""
        made: list[Block] = []
        for block in blocks:
            if not block.paper:
                made.append(block)
                continue
            listing = self._listings[int(block.paper.key)]
            records = list(self._listed(listing))
            if listing.has_heading and not records and made and made[-1].level:
                made.pop()
            made += (
                replace(block, cells=(Cell(readable(draft)),), paper=draft, is_spaced=True)
                for draft in records
            )
        if keys := [key for key in self._considered if key not in self._shown]:
            self.project.note(
                self._considered[keys[0]],
                f"cites papers that none of its lists takes, which are left out: "
                f"{shorten(', '.join(keys))}",
            )
        return made

    def _listed(self, listing: Listing) -> Iterator[Draft]:
        files = [self.records_of(name) for name in dict.fromkeys(listing.scope.files or self.files)]
        for key, place in listing.scope.cited.items():
            if key == "*":
                found = [draft for file in files for draft in file.values() if not draft.is_venue]
            else:
                found = [file[key.lower()] for file in files if key.lower() in file][:1]
            if key != "*" and not found and (files or listing.is_citation):
                self.project.note(place, f'cites "{key}", which no .bib file has; add that paper')
            for draft in found:
                if not listing.is_citation:
                    self._considered.setdefault(draft.key, place)
                # A record that two lists show is one paper.
                if (listing.is_citation or draft.key not in self._shown) and listing.accepts(draft):
                    self._shown.update([draft.key] * (not listing.is_citation))
                    yield draft

    def records_of(self, name: str) -> dict[str, Draft]:
        """Read a .bib file's records, by their keys in small letters."""
        if name not in self._records:
            drafts, problems = read_export(self.project.texts[name], name)
            for problem in problems[:_MAX_FAULTS]:
                place = Place(name, "line", problem.location.line)
                self.project.note(place, f"has a fault: {problem.message}")
            for entry in BibFile(self.project.texts[name], name, {}, Budget()).entries:
                note = entry.fields.get("annotation") or entry.fields.get("annote", "")
                self.private_fields[entry.key] = {**entry.fields, "annotation": note}
            if more := self.added_keywords.get(name):
                drafts = [_with_keywords(draft, more) for draft in drafts]
            self._records[name] = {draft.key.lower(): draft for draft in drafts}
        return self._records[name]


def _with_keywords(draft: Draft, more: str) -> Draft:
    keywords = f"{draft.fields.get('keywords', '')},{more}".strip(", ")
    return replace(draft, fields={**draft.fields, "keywords": keywords})
