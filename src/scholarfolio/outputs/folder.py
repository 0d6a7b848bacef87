"""The output folder, and the record of which files in it are ours to delete."""

import contextlib
import filecmp
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from scholarfolio.model.problems import Location, Problem
from scholarfolio.model.slugs import fold
from scholarfolio.storage.atomic import naming_in_errors, write_atomically
from scholarfolio.storage.cache import Cache

#: Kept with the output, not the cache: losing the cache must not leave stale pages behind.
MANIFEST = ".scholarfolio-files"


class OutputFolder:
    """A build's output. Files are recorded before they are written, in case the build is killed."""

    def __init__(self, root: Path, cache: Cache, *, afresh: bool) -> None:
        """Open the folder at ``root``. With ``afresh``, no file of an earlier build is kept."""
        self.root, self._cache = root, cache
        #: For each stamped file: the stamp of its inputs, and its size and time once written.
        self._made: dict[str, tuple[str, int, int]] = {}
        self._made_key = cache.key("made files", str(root))
        earlier = None if afresh else cache.load(self._made_key)
        self._made_before: dict[str, tuple[str, int, int]] = earlier or {}
        self._manifest = root / MANIFEST
        self._wanted: set[str] = set()
        self._recorded: set[str] = set()
        self._locked: set[str] = set()
        with contextlib.suppress(OSError):
            self._recorded = set(self._manifest.read_text("utf-8", "replace").split("\n")[:-1])

    def __contains__(self, path: object) -> bool:
        return path in self._wanted

    def __iter__(self) -> Iterator[str]:
        return iter(self._wanted)

    def claim(self, paths: Iterable[str]) -> None:
        """Declare files that belong to this build, whoever writes them."""
        paths = set(paths)
        self._wanted |= paths
        if new := paths - self._recorded:
            with self._manifest.open("a", encoding="utf-8", errors="replace", newline="") as file:
                file.write("".join(f"\n{path}\n" for path in new))
            self._recorded |= new

    def write(self, path: str, content: str | bytes) -> None:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        target, is_there = self._prepare(path)
        with self._unless_locked(path), naming_in_errors(target):
            if not (is_there and target.read_bytes() == data):
                target.write_bytes(data)

    def was_stamped(self, path: str) -> bool:
        return path in self._made_before

    def keep(self, path: str, stamp: str) -> bool:
        """Keep a file, if the last build gave it this stamp and nothing has touched it."""
        before = self._made_before.get(path)
        if not before or before != self._state(path, stamp):
            return False
        self.claim([path])
        self._made[path] = before
        return True

    def update(self, path: str, stamp: str, make: Callable[[], str | bytes]) -> None:
        """Write a file unless it can be kept. ``stamp`` is a digest of all its inputs, or empty."""
        if not self.keep(path, stamp):
            self.write(path, make())
            self.stamp(path, stamp)

    def stamp(self, path: str, stamp: str) -> None:
        """Record what a file that has just been written was made from."""
        if stamp and path not in self._locked and (state := self._state(path, stamp)):
            self._made[path] = state

    def _state(self, path: str, stamp: str) -> tuple[str, int, int] | None:
        try:
            found = (self.root / path).stat()
        except OSError:
            return None
        return stamp, found.st_size, found.st_mtime_ns

    def copy(self, source: Path, path: str) -> None:
        target, is_there = self._prepare(path)
        with self._unless_locked(path):
            if not (is_there and filecmp.cmp(source, target, shallow=False)):
                shutil.copyfile(source, target)

    @contextlib.contextmanager
    def _unless_locked(self, path: str) -> Iterator[None]:
        """Record a file that cannot be changed, as on Windows while a viewer has it open."""
        try:
            yield
        except PermissionError as error:
            if Path(error.filename or "") != self.root / path or not (self.root / path).is_file():
                raise
            self._locked.add(path)

    def problems(self) -> Iterator[Problem]:
        for path in self._locked:
            message = (
                f"the old copy in {self.root} cannot be changed or deleted; "
                "close any program that has it open, and build again"
            )
            yield Problem(Location(path), message, "page")

    def _prepare(self, path: str) -> tuple[Path, bool]:
        """Make room for a file. Returns it, and whether an earlier one is there."""
        if ".." in path.split("/") or path.startswith("/"):
            raise ValueError(f"{path} is outside the output")
        self.claim([path])
        target = self.root / path
        if target.is_file():
            return target, True
        self._clear_way(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        return target, False

    def _clear_way(self, path: str) -> None:
        """Delete an earlier build's folder where a file now goes, or the reverse."""
        in_the_way = _with_folders([path]) & self._recorded
        if (self.root / path).is_dir():
            in_the_way |= {each for each in self._recorded if each.startswith(f"{path}/")}
        for stale in in_the_way - self._wanted:
            self._delete(stale)

    def _delete(self, path: str) -> None:
        # It may be gone already, or be a damaged line.
        with contextlib.suppress(OSError, ValueError), self._unless_locked(path):
            stale = self.root / path
            if stale.parent.resolve().is_relative_to(self.root) and stale.name != "..":
                stale.unlink(missing_ok=True)
                _remove_empty(stale.parent, self.root)

    def sweep(self) -> None:
        """Delete what earlier builds wrote and this one did not."""
        stale = self._recorded - self._wanted
        for path in stale - self._respell(stale):
            self._delete(path)
        lines = "".join(f"{path}\n" for path in sorted(self._wanted | self._locked))
        write_atomically(self._manifest, lines.encode(errors="replace"), durable=False)
        self._cache.store(self._made_key, self._made)

    def _respell(self, stale: set[str]) -> set[str]:
        """Rename About.html to about.html, where a disk that ignores case kept the old name.

        Returns the files and folders that are in use under a new spelling.
        """
        wanted = _with_folders(self._wanted if stale else ())
        spellings, in_use = {fold(path): path for path in wanted}, set()
        for old in sorted(_with_folders(stale) - wanted):
            with contextlib.suppress(OSError, KeyError):
                if (self.root / old).samefile(new := self.root / spellings[fold(old)]):
                    in_use.add(old)
                    # In two steps, since some drives ignore a change of case alone.
                    (self.root / old).rename(new.with_name(f"{MANIFEST}-renaming")).rename(new)
        return in_use


def _with_folders(paths: Iterable[str]) -> set[str]:
    split = (path.split("/") for path in paths)
    return {"/".join(parts[: end + 1]) for parts in split for end in range(len(parts))}


def _remove_empty(folder: Path, top: Path) -> None:
    while folder != top and not os.listdir(folder):  # noqa: PTH208
        folder.rmdir()
        folder = folder.parent
