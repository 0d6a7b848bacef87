"""Writing new files without ever touching what is already there."""

from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from scholarfolio.model.problems import UserError
from scholarfolio.storage.atomic import naming

#: A fresh clone of an empty repository, or a folder that Finder has shown, is still empty.
_UNSEEN = {".git", ".DS_Store"}


def require_empty(folder: Path) -> None:
    if folder.is_dir():
        if found := sorted(path.name for path in folder.iterdir() if path.name not in _UNSEEN):
            raise UserError(
                f'{folder} is not empty (it holds "{found[0]}"); name a new or empty folder'
            )
    elif folder.exists():
        raise UserError(f"{folder} is a file; name a new or empty folder")


def create_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write a site into a new or empty folder: all of it, or on any failure nothing."""
    require_empty(folder)
    create_files(folder, files)


def create_files(folder: Path, files: Mapping[str, bytes]) -> None:
    # A temporary folder cannot be renamed into place, since this may be the current folder.
    with ExitStack() as undo:
        for name, data in files.items():
            path = folder / name
            if not path.resolve().is_relative_to(folder.resolve()):
                raise UserError(f'"{name}" would lie outside {folder}; nothing was written')
            for parent in reversed(path.parents):
                if not parent.is_dir():
                    parent.mkdir()
                    undo.callback(_remove_if_empty, parent)
            with naming(path), path.open("xb") as file:
                undo.callback(path.unlink)
                file.write(data)
        undo.pop_all()


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
