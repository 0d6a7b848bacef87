"""What one run of ``add`` or ``sync`` was asked to do, and saving what has come of that."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from scholarfolio.bibedit.shelf import OfferResult
from scholarfolio.bibedit.text_file import TextFile, save_changed
from scholarfolio.bibliography.library import Library
from scholarfolio.model.person import Person
from scholarfolio.storage.editing import editing


@dataclass
class Plan:
    """One run of ``add`` or ``sync``: what it was asked to do, and what has come of that."""

    root: Path
    people: Sequence[Person]
    update: bool = False  #: a listed preprint is upgraded to its published version
    dry_run: bool = False
    outcomes: list[OfferResult] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  #: any failure makes the exit status 1
    passed_over: int = 0  #: papers on the ignore list
    skipped: int = 0  #: works too incomplete to add
    counted: int = 0  #: papers whose citations were counted
    after: Library = field(default_factory=Library)
    files: list[TextFile] = field(default_factory=list)  #: the files to save, if they changed

    @property
    def syncable(self) -> list[Person]:
        return [person for person in self.people if person.orcid and person.is_researcher]

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Lock the site while the block reads and changes the plan's files, and then save them.

        Ask the network first, since other commands wait for the block to end.
        """
        if self.dry_run:
            yield
            return
        with editing(self.root):
            yield
            save_changed(self.root, self.files)
