"""Temporary folders that the next command deletes, if the one that made them was killed."""

import errno
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

_PREFIX = "scholarfolio-scratch-"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Make a private folder, and delete it afterwards.

    A lock beside it is held for as long as it exists, and the system frees a killed command's lock.
    """
    try:
        parent = Path(tempfile.gettempdir())
    except FileNotFoundError:  # it could write a test file nowhere
        raise OSError(errno.ENOSPC, "full or read-only", "The temporary folder") from None
    _delete_abandoned(parent)
    with _owning(folder := parent / f"{_PREFIX}{secrets.token_hex(8)}"):
        folder.mkdir(0o700)
        yield folder


@contextmanager
def _owning(folder: Path) -> Iterator[None]:
    """Lock a folder, and delete it afterwards. Raises TimeoutError if it is in use."""
    from filelock import FileLock  # it loads asyncio, which most commands do not need

    file = folder.with_suffix(".lock")
    (lock := FileLock(file, mode=0o600, thread_local=False)).acquire(timeout=0)
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        lock.release()
        with suppress(OSError):
            file.unlink()


@cache
def _delete_abandoned(parent: Path) -> None:
    for folder in parent.glob(_PREFIX + "[0-9a-f]" * 16):
        with suppress(OSError), _owning(folder):  # fails if it is in use, or another user's
            pass
