"""The output folder, and the record of which files in it are ours to delete."""

import contextlib
import filecmp
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from scholarfolio.storage.atomic import naming, write_atomically

#: Kept with the output, not the cache: losing the cache must not leave stale pages behind.
MANIFEST = ".scholarfolio-files"


class OutputFolder:
    """Files are recorded before they are written, so that a killed build leaves no strays."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._manifest = root / MANIFEST
        self._wanted: set[str] = set()
        self._recorded: set[str] = set()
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
        target = self._prepare(path)
        with contextlib.suppress(FileNotFoundError):
            if target.read_bytes() == data:
                return
        with naming(target):
            target.write_bytes(data)

    def copy(self, source: Path, path: str) -> None:
        target = self._prepare(path)
        if not (target.is_file() and filecmp.cmp(source, target, shallow=False)):
            shutil.copyfile(source, target)

    def _prepare(self, path: str) -> Path:
        if ".." in path.split("/") or path.startswith("/"):
            raise ValueError(f"{path} is outside the output")
        self.claim([path])
        target = self.root / path
        if target.is_dir() or not target.parent.is_dir():
            self._clear_way(path)
            target.parent.mkdir(parents=True, exist_ok=True)
        return target

    def _clear_way(self, path: str) -> None:
        """Delete an earlier build's folder where a file now goes, or the reverse."""
        above = {str(parent) for parent in PurePosixPath(path).parents}
        is_folder = (self.root / path).is_dir()
        below = (
            {each for each in self._recorded if each.startswith(f"{path}/")} if is_folder else set()
        )
        for stale in ((above & self._recorded) | below) - self._wanted:
            self._delete(stale)

    def _delete(self, path: str) -> None:
        with contextlib.suppress(OSError, ValueError):  # gone already, or a damaged line
            stale = self.root / path
            if stale.parent.resolve().is_relative_to(self.root) and stale.name != "..":
                stale.unlink(missing_ok=True)
                _remove_empty(stale.parent, self.root)

    def sweep(self) -> None:
        """Delete what earlier builds wrote and this one did not."""
        for path in self._recorded - self._wanted:
            self._delete(path)
        lines = "".join(f"{path}\n" for path in sorted(self._wanted))
        write_atomically(self._manifest, lines.encode(errors="replace"), durable=False)


def _remove_empty(folder: Path, top: Path) -> None:
    while folder != top and not os.listdir(folder):  # noqa: PTH208
        folder.rmdir()
        folder = folder.parent
