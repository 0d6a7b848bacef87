"""The one place that decides whether a file may be published, and in what form."""

import filecmp
import os
import re
import threading
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from scholarfolio.bibliography.bibtex_out import bibtex_file
from scholarfolio.content.reading.hidden_sources import may_hide_text
from scholarfolio.content.reading.site_files.files import Unusable
from scholarfolio.content.reading.site_files.visibility import (
    SOURCE_SUFFIXES,
    Visibility,
    is_of_repository,
)
from scholarfolio.content.reading.tree import MAX_PAGE_BYTES
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import Location
from scholarfolio.outputs.cleaning import CannotClean, write_cleaned
from scholarfolio.storage.atomic import write_atomically
from scholarfolio.storage.cache import Cache

#: Names that are never published, even from Sphinx's static and extra paths.
_SECRETS = re.compile(r"\.(git|hg|svn|ssh|env(\..*)?)", re.IGNORECASE)
_PUBLIC_DOTS = ("..", ".github", ".well-known")
_RECORDS = re.compile(r"conf\.py|(people/[^/]+/)?sync-[\w-]+\.(txt|json)", re.IGNORECASE)
_BACKUP = re.compile(r"(~|\.(bak|old|orig|backup|save))$", re.IGNORECASE)

#: What may pass besides public files. A draft that is exported may use other drafts, and a private
#: page, which no build reads, may use private files too.
Access = Literal["public", "drafts", "private"]


class Copy(NamedTuple):
    """A file to publish. Both paths are from the site's root."""

    target: str
    source: str
    location: Location  #: the place that asks for the file


class Withheld(Unusable):
    """A file is not published. The message says why, and what to do."""


class Gate:
    def __init__(
        self,
        visibility: Visibility,
        cache: Cache,
        bibliographies: Mapping[Path, Sequence[Paper]],
        assets: Collection[Path],
        settings_folder: Path,
    ) -> None:
        """Set up the gate. ``assets`` are Sphinx's static and extra paths, which hold no page."""
        self._visibility, self._cache, self._assets = visibility, cache, assets
        self.root, self._bibliographies = visibility.root, bibliographies
        self._settings_folder = settings_folder
        self._real_root = self.root.resolve()
        self._verdicts: dict[tuple[Path, Access], Path | str] = {}
        self._known_names: dict[Path, list[str]] = {}

    def admit(self, file: str | Path, *, access: Access = "public") -> Path:
        """Return the file to publish: ``file`` itself or a cleaned copy. Else raise Withheld."""
        key = (self._full(file), access)
        if key not in self._verdicts:
            self._verdicts[key] = self._decide(*key)
        if isinstance(verdict := self._verdicts[key], str):
            raise self._withheld(key[0], verdict)
        return verdict

    def admit_as_markup(self, file: str | Path, *, access: Access = "public") -> None:
        """Raise Withheld unless a page may include this file. Parsing drops what the file hides."""
        path = self._full(file)
        if cause := self._why_hidden(path, access) or self._why_own_file(path):
            raise self._withheld(path, cause)
        if not path.name.lower().endswith((*SOURCE_SUFFIXES, ".txt")):
            self.admit_as_it_is(path, access=access)

    def admit_as_it_is(self, file: str | Path, *, access: Access = "public") -> None:
        """Raise Withheld unless a page may quote this file.

        Options pick a file's lines by number, so a cleaned copy cannot stand in for the file.
        """
        path, admitted = self._full(file), self.admit(file, access=access)
        if admitted != path and not filecmp.cmp(path, admitted, shallow=False):
            cause = "it has parts that are private; link to it, or quote a copy without them"
            raise self._withheld(path, cause)

    def refusal(self, file: str | Path) -> str:
        """Say why a file is not published, or return "" if it is."""
        try:
            self.admit(file)
        except Withheld as cause:
            return str(cause)
        return ""

    def is_draft(self, file: str | Path) -> bool:
        return any(map(self._visibility.is_draft, self._names(self._full(file))))

    def is_private(self, file: str | Path) -> bool:
        return any(map(self._visibility.is_private, self._names(self._full(file))))

    def withhold(self, file: str, cause: str) -> None:
        """Refuse from now on a file that has turned out to be unusable."""
        self._verdicts[self._full(file), "public"] = cause

    def _full(self, file: str | Path) -> Path:
        return Path(os.path.normpath(self.root / file))

    def _names(self, path: Path) -> list[str]:
        """Name a file from the site's root: as it was typed, and after following links."""
        if path not in self._known_names:
            pairs = ((path, self.root), (Path(os.path.realpath(path)), self._real_root))
            names = (os.path.relpath(p, top) if p.drive == top.drive else p for p, top in pairs)
            self._known_names[path] = list(dict.fromkeys(Path(name).as_posix() for name in names))
        return self._known_names[path]

    def _own_names(self, path: Path) -> list[str]:
        """Name a file as ``_names`` does, but from conf.py's folder if it is kept apart there."""
        folder = self._settings_folder
        if path.is_relative_to(folder) and not self.root.is_relative_to(folder):
            return [path.relative_to(folder).as_posix()]
        return self._names(path)

    def _withheld(self, path: Path, cause: str) -> Withheld:
        return Withheld(f'"{self._names(path)[0]}" is not published, since {cause}')

    def _decide(self, path: Path, access: Access) -> Path | str:
        if cause := self._why_hidden(path, access):
            return cause
        if not os.path.isfile(path):  # noqa: PTH113 (never raises)
            return path  # whoever looks for it says that it is missing
        try:
            if (papers := self._bibliographies.get(path.resolve())) is not None:
                copy = self._cache.file(".bib", text := bibtex_file(papers))
                write_atomically(copy, text.encode(), durable=False)
                return copy
            return self._why_own_file(path) or self._why_hiding_text(path) or self._cleaned(path)
        except CannotClean as cause:
            return str(cause)
        except PermissionError as error:
            if Path(error.filename or "") != path:
                raise
            return "it cannot be read; check its permissions, and close any program that has it"

    def is_asset(self, path: Path) -> bool:
        return any(path.is_relative_to(folder) for folder in self._assets)

    def _why_hidden(self, path: Path, access: Access) -> str:
        parts = [part for name in self._own_names(path) for part in name.split("/")]
        dotted = [part for part in parts if part.startswith(".") and part not in _PUBLIC_DOTS]
        if any(map(_SECRETS.fullmatch, dotted)) or (dotted and not self.is_asset(path)):
            return f'"{dotted[0]}" is a hidden name; copy the file to one that starts with no dot'
        if access != "private" and self.is_private(path):
            return "it is private; move it out of _private, or do not name it"
        if access == "public" and self.is_draft(path):
            return "it is a draft or lies among drafts; move or rename it, or do not name it"
        return ""

    def _why_own_file(self, path: Path) -> str:
        """Refuse settings, lists of left-out papers, and editors' backups of sources."""
        if self.is_asset(path):
            return ""
        for typed in self._own_names(path):
            name = _BACKUP.sub("", typed)
            is_source = name != typed and name.lower().endswith((*SOURCE_SUFFIXES, ".bib"))
            if _RECORDS.fullmatch(name) or is_source:
                return "it is one of the site's own files; offer a copy under another name"
        return ""

    def _why_hiding_text(self, path: Path) -> str:
        if self.is_asset(path):
            return ""
        for name in self._names(path):
            is_text = name.lower().endswith(".txt") and path.stat().st_size <= MAX_PAGE_BYTES
            is_page = is_text or name.lower().endswith(SOURCE_SUFFIXES)
            if (
                is_page
                and not is_of_repository(name)
                and may_hide_text(path.read_text("utf-8-sig", "replace"), name)
            ):
                return "it has comments or other text that no page shows; offer a copy without them"
        return ""

    def _cleaned(self, path: Path) -> Path:
        """Clean a file, or find the copy that an earlier build made of it."""
        copy = self._cache.file(path.suffix, str(path), version := _version(path))
        key = self._cache.key("cleaned", str(path), version)
        if copy.exists() and self._cache.load(key) == _version(copy):
            return copy
        # Other processes read pages, and other threads run Typst.
        partial = copy.with_name(f"{os.getpid()}-{threading.get_ident()}-{copy.name}")
        if not write_cleaned(path, partial):
            return path
        self._cache.store(key, _version(partial.replace(copy)))
        return copy


def _version(file: Path) -> str:
    """Describe a file's state. It includes ``ctime``, which no program can set back."""
    found = file.stat()
    return f"{found.st_size} {found.st_mtime_ns} {found.st_ctime_ns} {found.st_ino}"
