"""The folder that Typst works in.

A site's file is copied in only when a template asks for it. So we know exactly what a CV was made
from, and can refuse a file before Typst reads it.
"""

import re
import threading
from pathlib import Path

from scholarfolio.content.reading.site_files.files import is_publishable
from scholarfolio.model.problems import Location, Problem
from scholarfolio.outputs.gate import Gate
from scholarfolio.storage.atomic import write_atomically
from scholarfolio.storage.cache import digest
from scholarfolio.storage.names import file_on_disk

#: Where templates find our Typst files and the CV's images.
OURS = "_scholarfolio"
LIBRARY = Path(__file__).parent / "typst"

_COMMENT_OR_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"|(?<!:)//.*|/\*[\s\S]*?\*/')
_PACKAGE = re.compile(r'"@(?:preview\b|[\w-]+/[\w-]+:)')
_CLOCK = re.compile(rb"today|date:\s*auto")


class Refused(Exception):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem


def read(gate: Gate, path: str) -> bytes | None:
    """Read a file as the site would publish it. Return None if it is missing or withheld."""
    file = None if gate.is_private(path) else file_on_disk(gate.root, path)
    if not file or not is_publishable(gate.root, file) or gate.refusal(file):
        return None
    return gate.admit(file).read_bytes()


def stamp(data: bytes | None) -> str:
    return "" if data is None else digest(data)


def refuse_packages(path: str, source: str) -> None:
    for found in _COMMENT_OR_STRING.finditer(source):
        if _PACKAGE.match(found[0]):
            message = (
                f"the package {found[0]} would have to be downloaded, and a build uses no network; "
                "copy its files into the site and import them by their path"
            )
            line = source.count("\n", 0, found.start()) + 1
            raise Refused(Problem(Location(path, line), message, "cv"))


class Stage:
    def __init__(self, gate: Gate, folder: Path) -> None:
        self.gate, self.folder = gate, folder.resolve()
        #: Each file of the site that was asked for, with its stamp.
        self.asked: dict[str, str] = {}
        self.reads_clock = False
        self._lock = threading.Lock()
        for file in LIBRARY.glob("*.typ"):
            self.put(f"{OURS}/{file.name}", file.read_bytes())

    def put(self, path: str, data: bytes) -> None:
        with self._lock:
            if not (target := self.folder / path).exists():
                write_atomically(target, data, durable=False)  # another thread may be reading

    def fetch(self, path: str) -> bool:
        """Copy a file in from the site, if there is one."""
        data = read(self.gate, path)
        self.asked[path] = stamp(data)
        if data is None:
            return False
        if path.lower().endswith(".typ"):
            refuse_packages(path, data.decode(errors="replace"))
            self.reads_clock |= bool(_CLOCK.search(data))
        self.put(path, data)
        return True

    def path_of(self, shown: str) -> str:
        """Turn a path as Typst shows it into a path from the site's root."""
        return shown.replace("\\", "/").rpartition(f"{self.folder.name}/")[2]
