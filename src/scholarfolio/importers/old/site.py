"""The old site's files: read and never changed, with a record of what became of each."""

import os
import posixpath
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from scholarfolio.bibliography.library import not_utf8
from scholarfolio.model.problems import Location, line_at, one_line

PAGE_SUFFIXES = (".md", ".markdown", ".html")
DATA_SUFFIXES = (".yaml", ".yml", ".toml", ".json")
JEKYLL_CONFIGS = ("_config.yml", "_config.yaml")
#: Build output and installed packages, which repeat or bury the site's own files.
_GENERATED_BY_JEKYLL = {"_site", "node_modules", "vendor"}
_GENERATED_BY_HUGO = {"_vendor", "node_modules", "public", "resources", "themes"}
#: No theme ships such files, so they are reported even from the theme's folders.
_DOCUMENTS = (".pdf", ".pptx", ".docx", ".zip")


class Fate(Enum):
    """A reason for the report to mention something. The value is that part's heading."""

    DEMO = "Left out: the template's own samples"
    HIDDEN = "Left out: not published on the old site"
    MISSING = "Linked to, but not in the old site's folder"
    LOST = "Not converted"
    DOUBT = "Please check"


@dataclass(frozen=True, slots=True)
class ImportNote:
    location: Location  #: a place in the old site
    fate: Fate
    message: str

    def __str__(self) -> str:
        return one_line(f"{self.location}: {self.message}")


class OldSite:
    """The old site's folder. Only files found by walking it are read, so no path leads out."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.notes: list[ImportNote] = []
        self.handled: set[str] = set()  #: the files that were read, copied or reported
        self.final_checks: list[Callable[[], None]] = []  #: each reports a file's unused values
        self._texts: dict[str, str] = {}
        self._mentions: Counter[tuple[str, str]] = Counter()
        self._on_disk: dict[str, str] = {}  #: a moved file's path -> the path that its owner knows
        self._set_files(self._walk())

    def _set_files(self, files: dict[str, Path]) -> None:
        self._paths = sorted(files)
        self.files = {path: files[path] for path in self._paths}

    def _walk(self) -> dict[str, Path]:
        found = {}
        is_jekyll = any((self.root / name).is_file() for name in JEKYLL_CONFIGS)
        generated = _GENERATED_BY_JEKYLL if is_jekyll else _GENERATED_BY_HUGO
        for folder, folders, names in os.walk(self.root):
            here = Path(folder)
            visible = {name for name in folders if name == ".well-known" or name[0] != "."}
            folders[:] = visible - generated if here == self.root else visible
            for name in folders + [name for name in names if name[0] != "."]:
                path = here / name
                relative = path.relative_to(self.root).as_posix()
                is_link = path.is_symlink()
                if path.is_file() and (not is_link or path.resolve().is_relative_to(self.root)):
                    found[relative] = path
                elif is_link:
                    self.note(relative, Fate.LOST, "a symbolic link, which is not followed")
        return found

    def move(self, moved: dict[str, str], dropped: list[str]) -> None:
        """Give files new paths, from each new path to the old. The report keeps the old ones."""
        gone = {*moved.values(), *dropped}
        files = {path: file for path, file in self.files.items() if path not in gone}
        self._set_files(files | {at: self.files[path] for at, path in moved.items()})
        self.handled -= moved.keys()
        self._on_disk = moved

    def under(self, folder: str, *suffixes: str) -> list[str]:
        """List the files below a folder, or only those with one of these suffixes."""
        start, end = (bisect_left(self._paths, folder + sign) for sign in "/0")  # "0" follows "/"
        return [path for path in self._paths[start:end] if path.lower().endswith(suffixes or "")]

    def existing(self, *paths: str) -> str:
        """Return the first of these paths that is a file, or ""."""
        return next((path for path in paths if path in self.files), "")

    def with_stem(self, stem: str, *suffixes: str) -> str:
        """Return the file that has this path but for its suffix, or ""."""
        folder = posixpath.dirname(stem)
        found = (p for p in self.under(folder, *suffixes) if posixpath.splitext(p)[0] == stem)
        return next(found, "")

    def data(self, path: str) -> bytes:
        self.handled.add(path)
        return self.files[path].read_bytes()

    def text(self, path: str) -> str | None:
        """Read a file with Unix line ends. Report one that is not UTF-8, and return None."""
        if path not in self._texts:
            data = self.data(path)
            try:
                self._texts[path] = data.decode("utf-8-sig").replace("\r\n", "\n")
            except UnicodeDecodeError as error:
                problem = not_utf8(path, error.object[: error.start])
                self.note(path, Fate.LOST, problem.message, problem.location.line)
                return None
        return self._texts[path]

    def starts_with(self, path: str, *starts: str) -> bool:
        """Tell whether a file opens with one of these texts, without counting it as handled."""
        with self.files[path].open("rb") as file:
            return file.read(64).decode("utf-8-sig", "replace").lstrip().startswith(starts)

    def line_of(self, path: str, excerpt: str, skip: int = 0) -> int:
        """Find an excerpt's line, passing over up to ``skip`` earlier occurrences."""
        text, found = self._texts.get(path, ""), -1
        excerpt = excerpt.strip().partition("\n")[0]
        for _ in range(skip + 1):
            if (position := text.find(excerpt, found + 1)) < 0:
                break
            found = position
        return line_at(text, max(found, 0))

    def note(self, path: str, fate: Fate, message: str, at: int | str = 1) -> None:
        """Add a note to the report. ``at`` is a line, or an excerpt that stands on the line."""
        self.handled.add(path)
        if isinstance(at, str):
            self._mentions[path, at] += 1
            at = self.line_of(path, at, self._mentions[path, at] - 1)
        self.notes.append(ImportNote(Location(self._on_disk.get(path, path), at), fate, message))

    def pass_over(self, machinery: re.Pattern[str]) -> None:
        """Keep the generator's own code and settings out of the report."""
        paths = filter(machinery.fullmatch, self.files)
        self.handled.update(path for path in paths if not path.lower().endswith(_DOCUMENTS))

    def report_leftovers(self) -> None:
        """Name every value and file that nothing took, so that none vanishes silently."""
        for check in self.final_checks:
            check()
        for path in sorted(self.files.keys() - self.handled):
            self.note(path, Fate.LOST, "nothing in the new site uses this file")
