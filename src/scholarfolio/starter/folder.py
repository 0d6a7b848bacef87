"""Writing a new site whole, without ever touching what is already there."""

import json
import shutil
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from scholarfolio.model.problems import UserError
from scholarfolio.storage.atomic import naming_in_errors, write_atomically
from scholarfolio.storage.cache import digest
from scholarfolio.storage.editing import locked

#: The folder in which a site is written before it is moved into place.
_STAGE = ".scholarfolio-unfinished"
#: The file with a digest of each file's path and content, which is written last into the stage.
_DIGESTS = "digests.json"
#: A fresh clone of an empty repository, or a folder that Finder has shown, is still empty.
_UNSEEN = {".git", ".DS_Store", _STAGE}


def require_empty(folder: Path) -> None:
    """Refuse a folder that holds anything but the unchanged leftovers of a killed command."""
    if folder.is_dir():
        if (found := _contents(folder)) and not _is_unfinished(folder):
            raise UserError(
                f'{folder} is not empty (it holds "{found[0].name}"); name a new or empty folder'
            )
    elif folder.exists():
        raise UserError(f"{folder} is a file; name a new or empty folder")


def create_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write a site into a new or empty folder: all of it, or on any failure nothing."""
    with locked(folder), ExitStack() as undo:
        require_empty(folder)
        folder = folder.resolve()
        beside = folder.parent / f".{folder.name}{_STAGE}"
        for path in [*_contents(folder), folder / _STAGE, beside]:
            _remove(path)
        for parent in reversed(folder.parents):
            if not parent.is_dir():
                parent.mkdir(exist_ok=True)
                undo.callback(_remove_if_empty, parent)
        if folder.is_dir():  # it cannot be replaced: it may be the current one, or hold .git
            undo.callback(_remove, folder / _STAGE)
            _fill(folder, files, undo)
        else:
            undo.callback(_remove, beside)
            _write(beside, files, folder)
            beside.rename(folder)
        undo.pop_all()
        _remove(folder / _STAGE)


def _fill(folder: Path, files: Mapping[str, bytes], undo: ExitStack) -> None:
    """Write the site into a stage inside an existing folder, and then move each part up."""
    site = folder / _STAGE / "site"
    _write(site, files, folder)
    digests = [digest(name, data) for name, data in files.items()]
    write_atomically(folder / _STAGE / _DIGESTS, json.dumps(digests).encode())
    # No command takes the folder for a site until conf.py is there.
    for path in sorted(site.iterdir(), key=lambda path: path.name == "conf.py"):
        undo.callback(_remove, folder / path.name)
        path.rename(folder / path.name)


def _write(stage: Path, files: Mapping[str, bytes], folder: Path) -> None:
    """Write the files into ``stage``. A message names ``folder``, where they will end up."""
    for name, data in files.items():
        path = stage / name
        if not path.resolve().is_relative_to(stage):
            raise UserError(f'"{name}" would lie outside {folder}; nothing was written')
        path.parent.mkdir(parents=True, exist_ok=True)
        with naming_in_errors(folder / name), path.open("xb") as file:
            file.write(data)


def _contents(folder: Path) -> list[Path]:
    return sorted(p for p in folder.iterdir() if p.name not in _UNSEEN) if folder.is_dir() else []


def _is_unfinished(folder: Path) -> bool:
    """Tell whether every file in the folder is one that a killed command had moved in."""
    if not (record := folder / _STAGE / _DIGESTS).is_file():
        return False
    ours = set(json.loads(record.read_bytes()))
    paths = (path for top in _contents(folder) for path in (top, *top.rglob("*")))
    files = (path for path in paths if path.is_file() and path.name != ".DS_Store")
    return all(digest(f.relative_to(folder).as_posix(), f.read_bytes()) in ours for f in files)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    elif path.exists():
        path.unlink()


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
