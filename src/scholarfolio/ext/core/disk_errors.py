"""Recognizing a full disk or a read-only folder inside the errors that Sphinx raises."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sphinx.errors import SphinxError, SphinxParallelError

from scholarfolio.model.problems import describe_os_error

_OF_THE_DISK = {
    *(errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO),
    *(errno.EACCES, errno.EPERM, errno.EROFS),
    *(errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG),
}


def cause_on_disk(error: BaseException | None) -> OSError | None:
    """Find the system's error, which Sphinx wraps if a hook, a template or a worker met it."""
    if isinstance(error, SphinxParallelError):  # only the text comes back from a worker
        found = re.search(r"\[Errno (\d+)\][^:]*(?:: '(.*)')?", str(error))
        return OSError(int(found[1]), os.strerror(int(found[1])), found[2]) if found else None
    if isinstance(error, SphinxError):
        return cause_on_disk(error.__cause__)
    return error if isinstance(error, OSError) and error.errno else None


@contextmanager
def explaining_disk_errors(out: Path) -> Iterator[None]:
    """Stop with one sentence in place of a crash report, if the state of a disk is the cause."""
    try:
        yield
    except (OSError, SphinxError) as error:
        if (cause := cause_on_disk(error)) and cause.errno in _OF_THE_DISK:
            raise SystemExit(describe_os_error(cause, out)) from None
        raise  # which may be a bug, such as a file that is missing
