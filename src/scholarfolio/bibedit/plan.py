"""The result of ``add`` or ``sync``, before it is saved and reported."""

from dataclasses import dataclass, field

from scholarfolio.bibedit.shelf import OfferResult
from scholarfolio.bibedit.text_file import TextFile
from scholarfolio.bibliography.library import Library


@dataclass
class Plan:
    outcomes: list[OfferResult] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  #: any makes the exit status 1
    passed_over: int = 0  #: papers on the ignore list
    skipped: int = 0  #: works too incomplete to add
    after: Library = field(default_factory=Library)
    files: list[TextFile] = field(default_factory=list)  #: changed in memory, not yet saved
