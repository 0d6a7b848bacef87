"""What one ``add`` or ``sync`` came to."""

from dataclasses import dataclass, field

from scholarfolio.bibliography.library import Library
from scholarfolio.services.files import TextFile
from scholarfolio.services.shelf import Outcome


@dataclass
class Run:
    outcomes: list[Outcome] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  #: any makes the exit status 1
    passed_over: int = 0  #: works on the ignore list
    skipped: int = 0  #: works too incomplete to add
    after: Library = field(default_factory=Library)
    files: list[TextFile] = field(default_factory=list)  #: changed in memory, not yet saved
