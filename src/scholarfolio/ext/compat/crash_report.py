"""Replacing sphinx-build's crash report with one sentence, where the cause is the disk."""

import sys
from functools import partial
from typing import Any

from sphinx._cli.util import errors
from sphinx.application import Sphinx

from scholarfolio.ext.disk_errors import cause_on_disk, is_users_to_mend
from scholarfolio.model.problems import describe_os_error

_SPHINXS_OWN = errors.handle_exception


def explain_disk_errors(app: Sphinx) -> None:
    """Call this from ``setup``, since Sphinx makes the output folder before any event."""
    setattr(errors, "handle_exception", partial(_handle, str(app.outdir)))  # noqa: B010


def _handle(out: str, error: BaseException, /, **options: Any) -> None:
    cause = cause_on_disk(error)
    if cause and is_users_to_mend(cause) and not options.get("use_pdb"):
        print(f"\n{describe_os_error(cause, out)}", file=options.get("stderr", sys.stderr))
    else:
        _SPHINXS_OWN(error, **options)
