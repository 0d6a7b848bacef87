"""Deciding which files Sphinx and furo copy into the output, and how. Sphinx has no hook for it."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util import osutil

from scholarfolio.ext.compat.patches import require, wrap_method
from scholarfolio.storage.atomic import write_atomically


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


def replace_only_if_changed(app: Sphinx) -> None:
    """Have the theme's files written aside, so that a tab that reloads finds no half file."""
    builder = app.builder
    if not isinstance(builder, StandaloneHTMLBuilder):
        return

    def write_furos_styles(write_sphinxs: object) -> None:
        from furo import get_pygments_stylesheet  # type: ignore[import-untyped]

        styles = get_pygments_stylesheet()
        _write_aside_and_replace(
            builder, lambda: (builder._static_dir / "pygments.css").write_text(styles, "utf-8")
        )

    for name in ("create_pygments_style_file", "copy_theme_static_files"):
        wrap_method(builder, name, partial(_write_aside_and_replace, builder))
    # furo would overwrite Sphinx's pygments.css with its own, once the build has ended.
    for hook in list(app.events.listeners["build-finished"]):
        if getattr(hook.handler, "__name__", "") == "_overwrite_pygments_css":
            app.disconnect(hook.id)
            wrap_method(builder, "create_pygments_style_file", write_furos_styles)


def _write_aside_and_replace(
    builder: StandaloneHTMLBuilder, step: Callable[..., object], *arguments: Any
) -> None:
    static, aside = builder._static_dir, builder.doctreedir / "static-aside"
    shutil.rmtree(aside, ignore_errors=True)  # a killed build's
    aside.mkdir(parents=True)
    builder._static_dir = aside
    try:
        step(*arguments)
        for file in aside.rglob("*"):
            if file.is_file():
                target, data = static / file.relative_to(aside), file.read_bytes()
                if not (target.is_file() and target.read_bytes() == data):
                    write_atomically(target, data, durable=False)
    finally:
        builder._static_dir = static
        shutil.rmtree(aside, ignore_errors=True)
