"""The result of ``add`` or ``sync``, and saving it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from scholarfolio.bibedit.shelf import OfferResult
from scholarfolio.bibedit.text_file import TextFile, save_changed
from scholarfolio.bibliography.library import Library
from scholarfolio.storage.editing import editing


@dataclass
class Plan:
    outcomes: list[OfferResult] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  #: any failure makes the exit status 1
    passed_over: int = 0  #: papers on the ignore list
    skipped: int = 0  #: works too incomplete to add
    counted: int = 0  #: papers whose citations were counted
    after: Library = field(default_factory=Library)
    files: list[TextFile] = field(default_factory=list)  #: the files to save, if they changed


@contextmanager
def saving(root: Path, plan: Plan, *, dry_run: bool) -> Iterator[None]:
    """Lock the site while the block reads and changes the plan's files, and then save them.

    Ask the network first, since other commands wait for the block to end.
    """
    if dry_run:
        yield
        return
    with editing(root):
        yield
        save_changed(root, plan.files)
