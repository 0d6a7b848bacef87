"""Deciding what Sphinx copies into its output, for which Sphinx has no hook."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sphinx.builders import Builder
from sphinx.util import osutil

#: Gives the file to copy in place of the one named, or None to copy nothing.
Chooser = Callable[[Path], Path | None]


def choose_sources(builder: Builder, choose: Chooser) -> None:
    """Have ``choose`` decide each copy that is made while this builder builds."""

    def build(*arguments: Any, **options: Any) -> None:
        with _copying_through(choose):
            type(builder).build(builder, *arguments, **options)

    setattr(builder, "build", build)  # noqa: B010


@contextmanager
def _copying_through(choose: Chooser) -> Iterator[None]:
    """Images, downloads, static files and sources all go through ``copyfile``."""
    own = osutil.copyfile

    def copyfile(
        source: str | os.PathLike[str], dest: str | os.PathLike[str], *, force: bool = False
    ) -> None:
        if chosen := choose(Path(source)):
            own(chosen, dest, force=force)
        else:
            Path(dest).unlink(missing_ok=True)  # an earlier build's

    _replace(own, copyfile)
    try:
        yield
    finally:
        _replace(copyfile, own)


def _replace(old: object, new: object) -> None:
    """Builders and extensions each import the function by name."""
    for module in list(sys.modules.values()):
        if getattr(module, "__dict__", {}).get("copyfile") is old:
            vars(module)["copyfile"] = new
