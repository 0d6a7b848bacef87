"""File names as a Linux host finds them, on whichever system the site is built.

Case matters, though Windows and macOS ignore it. Whether "é" is one character or two does not:
nobody can see the difference, and git on macOS changes the one into the other.
"""

import os
import unicodedata
from functools import lru_cache
from pathlib import Path

from scholarfolio.model.slugs import fold


def on_disk(root: Path, path: str, *, any_case: bool = False) -> str | None:
    """Return a path as its folders list it, or None if a host would find nothing there.

    With ``any_case``, return what Windows or macOS would take the path to mean.
    """
    parts: list[str] = []
    for part in path.split("/"):
        if part not in ("", ".", ".."):
            names = _names_in(os.path.join(root, *parts))  # noqa: PTH118 (faster)
            if any_case and part not in names.values():
                part = next((name for name in names.values() if fold(name) == fold(part)), "")
            if not (part := names.get(part) or names.get(_composed(part), "")):
                return None
        parts.append(part)
    return "/".join(parts)


def file_on_disk(root: Path, path: str) -> str | None:
    """Return a file's path as ``on_disk`` does, but None for a folder."""
    found = on_disk(root, path)
    return found if found and os.path.isfile(root / found) else None  # noqa: PTH113 (never raises)


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _names_in(folder: str) -> dict[str, str]:
    """Map each name in a folder, and the name's composed form, to that name."""
    try:
        return _listing(folder, os.stat(folder).st_mtime_ns)  # noqa: PTH116
    except OSError:
        return {}


@lru_cache(maxsize=256)
def _listing(folder: str, changed: int) -> dict[str, str]:
    names = sorted(os.listdir(folder))  # noqa: PTH208
    return {_composed(name): name for name in names} | {name: name for name in names}
