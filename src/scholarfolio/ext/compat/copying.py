"""Deciding what Sphinx copies into its output, for which Sphinx has no hook."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sphinx.util import osutil

from scholarfolio.ext.compat.patches import require


@contextmanager
def copying_through(choose: Callable[[Path], Path | None]) -> Iterator[None]:
    """Have Sphinx copy the file that ``choose`` gives in place of the one named, or no file."""
    own = require(osutil, "copyfile")  # which copies images, downloads, static files and sources

    def copyfile(
        source: str | os.PathLike[str], dest: str | os.PathLike[str], *, force: bool = False
    ) -> None:
        if chosen := choose(Path(source)):
            own(chosen, dest, force=force)
        else:
            Path(dest).unlink(missing_ok=True)  # an earlier build's

    _replace_in_all_modules(own, copyfile)
    try:
        yield
    finally:
        _replace_in_all_modules(copyfile, own)


def _replace_in_all_modules(old: object, new: object) -> None:
    """Replace ``copyfile`` in each builder and extension that has imported it by name."""
    for module in list(sys.modules.values()):
        if getattr(module, "__dict__", {}).get("copyfile") is old:
            vars(module)["copyfile"] = new
