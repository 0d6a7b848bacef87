"""Recognizing a full disk or a read-only folder inside the errors that Sphinx raises."""

import errno
import os
import re

from sphinx.errors import SphinxError, SphinxParallelError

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


def is_users_to_mend(error: OSError) -> bool:
    """Tell the state of a disk from what may be a bug, such as a file that is missing."""
    return error.errno in _OF_THE_DISK
