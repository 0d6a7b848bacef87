"""Holding the files that Sphinx and MyST look up to the names that a Linux host will find."""

import os
import posixpath
from collections.abc import Callable
from pathlib import Path
from typing import cast

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from scholarfolio.content.reading.site_files.files import missing_file
from scholarfolio.content.reading.site_files.private import is_private
from scholarfolio.ext.core.log import report
from scholarfolio.ext.core.settings import place_in_conf
from scholarfolio.ext.core.state import Edition
from scholarfolio.model.problems import Location, Problem, line_at
from scholarfolio.storage.names import on_disk

PATH_SETTINGS = (
    *("bibtex_bibfiles", "html_extra_path", "html_favicon", "html_logo", "html_static_path"),
    *("locale_dirs", "templates_path"),
)


def look_up(
    own: Callable[..., tuple[str, str]],
    env: BuildEnvironment,
    filename: str | Path,
    docname: str | None = None,
) -> tuple[str, str]:
    """Stand in for ``relfn2path``, through which images, links, downloads and includes all pass.

    The result cannot be checked later, since on Windows it has the case of the file on disk.
    """
    if "scholarfolio" not in env.domains or not (page := docname or env.docname):
        return own(env, filename, docname)
    typed, root = os.fspath(filename), Path(env.srcdir)
    if typed.startswith("/../"):  # outside the site, as are the plots that myst-nb saves
        return own(env, filename, docname)
    folder = env.doc2path(page, False).parent.as_posix()
    path = posixpath.normpath(posixpath.join(folder, typed.replace("\\", "/"))).lstrip("/")
    if is_private(path) and not is_private(page):  # the gate refuses it unseen
        return own(env, filename, docname)
    if found := on_disk(root, path):
        # From a private folder that is a link, ".." would lead out of the site.
        is_as_typed = found == path and "\\" not in typed and not is_private(page)
        return own(env, filename if is_as_typed else f"/{found}", page)
    result = own(env, filename, docname)
    # Two slashes are Sphinx's way to name a file from the top of the disk.
    if os.path.isfile(result[1]) and not typed.startswith("//"):  # noqa: PTH113 (never raises)
        _misnamed(env)[typed] = path
    return result


def _misnamed(env: BuildEnvironment) -> dict[str, str]:
    """Return the current page's misspelt names of files, each with its path from the root."""
    return cast("dict[str, str]", env.current_document.setdefault("scholarfolio_misnamed", {}))


def report_misnamed_files(edition: Edition, doctree: nodes.document) -> None:
    """Report a page's files that this system found, and that a Linux host will not find."""
    root, source, misnamed = edition.root, edition.current_source, _misnamed(edition.env)
    # docutils itself opens the files of {csv-table} and {raw}.
    for name in doctree.settings.record_dependencies.list:
        file = Path(os.path.abspath(name))  # noqa: PTH100 (resolving would correct the case)
        path = file.relative_to(root).as_posix() if file.is_relative_to(root) else ""
        is_new = not is_private(path) and path not in misnamed.values()
        if is_new and _is_found_only_here(root, path):
            misnamed[file.name] = path
    for typed, path in misnamed.items():
        line = line_at(source.text, max(source.text.find(typed), 0))
        report([Problem(Location(source.file, line), str(missing_file(root, typed, path)), "link")])


def report_misnamed_settings(app: Sphinx, config: Config) -> None:
    root = Path(app.confdir)
    for name in PATH_SETTINGS:
        value = config[name]
        for typed in value if isinstance(value, list | tuple) else [value]:
            typed = typed.as_posix() if isinstance(typed, Path) else str(typed or "")
            if not Path(typed).anchor and _is_found_only_here(root, typed):
                cause = missing_file(root, typed, typed.replace("\\", "/"))
                report([Problem(place_in_conf(root, name), str(cause), "setting")])


def _is_found_only_here(root: Path, path: str) -> bool:
    return on_disk(root, path) is None and os.path.exists(root / path)  # noqa: PTH110
