"""Changing a user's files: one command at a time, and all of the files or none."""

import json
import os
import shutil
import tempfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from scholarfolio.model.problems import UserError
from scholarfolio.storage.atomic import write_atomically
from scholarfolio.storage.cache import digest

#: Exists only during a save. It lists the files in order, each with a digest of what it held.
_JOURNAL = ".scholarfolio-saving"
#: In the journal, this stands before the digest of a file that is to be deleted.
_DELETE = "delete "
_WAIT_SECONDS = 120


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep this user's other commands out of a folder, which need not exist yet.

    The system frees the lock of a killed command. Its file is not in the folder, since a lock
    file cannot safely be deleted.
    """
    from filelock import FileLock, Timeout  # it loads asyncio, which most commands do not need

    name = digest(str(Path.home()), str(folder.resolve()).casefold())[:32]
    lock = FileLock(Path(tempfile.gettempdir(), f"scholarfolio-{name}.lock"))
    try:
        held = lock.acquire(timeout=_WAIT_SECONDS)
    except Timeout:
        raise UserError(
            f"another scholarfolio command is still changing {folder}; try again when it has ended"
        ) from None
    with held:
        yield


@contextmanager
def editing(root: Path) -> Iterator[None]:
    """Lock a site, and first finish any save that a killed command had begun."""
    with locked(root):
        _recover(root)
        yield


def save_together(root: Path, files: Mapping[str, bytes], delete: Collection[str] = ()) -> None:
    """Create, replace and delete files, named from the site's root. Call it inside ``editing``.

    Each is written as a draft beside its place, and only then are the drafts renamed, in order.
    A file to delete has an empty draft, and comes last.
    """
    if not (files := {**files, **dict.fromkeys(delete, b"")}):
        return
    paths = {name: _place(root / name, name in delete) for name in files}
    for name, path in paths.items():
        if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise UserError(
                f"{name} is read-only, so nothing was saved; make it writable and try again"
            )
    before = {name: _content(path) for name, path in paths.items()}
    with ExitStack() as tidy, ExitStack() as undo:
        new_folders = {
            each for path in paths.values() for each in path.parents if not each.exists()
        }
        tidy.callback(_remove_empty, new_folders)
        tidy.callback(_discard, root, list(paths.values()))
        journal = {
            name: _DELETE * (name in delete) + digest(data or b"") for name, data in before.items()
        }
        with _refusing(next(iter(files))):
            _write(root / _JOURNAL, json.dumps(journal).encode())
        for name, path in paths.items():
            with _refusing(name):
                _write(_draft(path), files[name])
                if before[name] is not None:
                    shutil.copymode(path, _draft(path))
        for name, path in paths.items():
            undo.callback(_restore, path, before[name])
            with _refusing(name):
                _finish(path, name in delete)
        undo.pop_all()


def _place(path: Path, is_deleted: bool) -> Path:
    """Follow a link to write through it. To delete, take the link and leave its target."""
    return path if is_deleted else path.resolve()


def _finish(path: Path, is_deleted: bool) -> None:
    if is_deleted:
        path.unlink(missing_ok=True)
        _draft(path).unlink()
    else:
        _draft(path).replace(path)


def _recover(root: Path) -> None:
    """Rename the remaining drafts if the first one was renamed, and otherwise delete them."""
    if (text := _content(root / _JOURNAL)) is None:
        return
    try:
        journal = json.loads(text)
    except ValueError:  # cut short, so no draft was written
        journal = {}
    before = {_place(root / name, _DELETE in held): held for name, held in journal.items()}
    unchanged = [path for path in before if before[path].endswith(digest(_content(path) or b""))]
    first = next(iter(before), None)
    if first and first not in unchanged and not _draft(first).exists():
        for path in unchanged:  # an edit made since then is kept
            if _draft(path).exists():
                _finish(path, _DELETE in before[path])
    _discard(root, list(before))


def _discard(root: Path, paths: list[Path]) -> None:
    for path in reversed(paths):  # the first goes last, or it would seem to have been renamed
        if _draft(path).exists():
            _draft(path).unlink()
    if (root / _JOURNAL).exists():
        (root / _JOURNAL).unlink()


def _remove_empty(folders: Collection[Path]) -> None:
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()


def _restore(path: Path, data: bytes | None) -> None:
    if _draft(path).exists():  # it was not replaced
        return
    if data is None:
        path.unlink()
    else:
        write_atomically(path, data)


def _draft(path: Path) -> Path:
    return path.with_name(f".{path.name}.scholarfolio-draft")


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def _refusing(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(
            f"{name} cannot be written ({error.strerror}), so nothing was saved"
        ) from None
