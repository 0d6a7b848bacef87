"""Keeping Sphinx and furo from rewriting the theme's files in place, under a tab that reloads."""

import shutil
from collections.abc import Callable
from functools import partial
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from scholarfolio.ext.compat.patches import wrap_method
from scholarfolio.storage.atomic import write_atomically


def replace_only_if_changed(app: Sphinx) -> None:
    """Have the builder write the theme's files aside, and replace only those that differ."""
    builder = app.builder
    if not isinstance(builder, StandaloneHTMLBuilder):
        return

    def write_furos_styles(write_sphinxs: object) -> None:
        from furo import get_pygments_stylesheet  # type: ignore[import-untyped]

        styles = get_pygments_stylesheet()
        _run_aside(
            builder, lambda: (builder._static_dir / "pygments.css").write_text(styles, "utf-8")
        )

    for name in ("create_pygments_style_file", "copy_theme_static_files"):
        wrap_method(builder, name, partial(_run_aside, builder))
    # furo would overwrite Sphinx's pygments.css with its own, once the build has ended.
    for hook in list(app.events.listeners["build-finished"]):
        if getattr(hook.handler, "__name__", "") == "_overwrite_pygments_css":
            app.disconnect(hook.id)
            wrap_method(builder, "create_pygments_style_file", write_furos_styles)


def _run_aside(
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
