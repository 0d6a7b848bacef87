"""Writing a file in one step."""

import os
import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path


@contextmanager
def naming_in_errors(path: Path) -> Iterator[None]:
    """Add a path to an OSError that names no file, such as the error of a full disk."""
    try:
        yield
    except OSError as error:
        if error.errno and not error.filename:
            error.filename = str(path)
        raise


def write_atomically(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Replace a file so that a reader, or an interrupted command, finds the old one or the new.

    Pass ``durable=False`` for a file that can be made again, to skip waiting for the disk.
    """
    path = path.resolve()  # write through a symbolic link rather than over it
    path.parent.mkdir(parents=True, exist_ok=True)
    _delete_abandoned_drafts(path.parent)
    draft = path.with_name(f".scholarfolio-{os.getpid()}-{threading.get_ident()}.tmp")
    try:
        with naming_in_errors(path), draft.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        if error.filename == str(draft):  # a name that means nothing to the user
            error.filename = str(path)
        raise
    finally:
        if draft.exists():
            draft.chmod(0o600)  # Windows deletes no read-only file
            draft.unlink()


@cache
def _delete_abandoned_drafts(folder: Path) -> None:
    """Delete the drafts that killed commands have left in a folder."""
    for draft in folder.glob(".scholarfolio-*.tmp"):
        found = re.fullmatch(r"\.scholarfolio-(\d{1,9})-\d+\.tmp", draft.name)
        if found and not _may_be_writing(int(found[1])):
            with suppress(OSError):
                draft.unlink()


def _may_be_writing(process: int) -> bool:
    if os.name == "nt":  # os.kill would end the process, and an open draft cannot be deleted anyway
        return process == os.getpid()
    try:
        os.kill(process, 0)
    except OSError as error:
        return not isinstance(error, ProcessLookupError)
    return True
