"""Files that conf.py lists as missing: a warning about one becomes a note."""

import logging
from collections.abc import Sequence
from functools import partial
from urllib.parse import unquote

from sphinx.application import Sphinx
from sphinx.config import Config

from scholarfolio.ext.core.log import UNREADABLE_FILE, add_log_filter, read_warning, report
from scholarfolio.model.problems import Location, Problem

_ABOUT_FILES = ("scholarfolio.", *UNREADABLE_FILE, "myst.xref_missing")


def excuse_missing_files(app: Sphinx, config: Config) -> None:
    paths = config.scholarfolio_missing_files
    if paths and isinstance(paths, list | tuple):
        add_log_filter(partial(_keep_unless_listed, app, [str(p).lstrip("/") for p in paths]))


def _keep_unless_listed(app: Sphinx, paths: Sequence[str], record: logging.LogRecord) -> bool:
    warning = read_warning(record, app)
    if not (warning.type.startswith(_ABOUT_FILES) and warning.subject):
        return True
    # A field may give only the end of the path, as al-folio's "pdf" does.
    name = unquote(warning.subject).partition("#")[0].lstrip("./")
    if not (path := next((p for p in paths if f"/{p}".endswith(f"/{name}")), "")):
        return True
    message = f'the file "{path}" is missing, as conf.py says; add it, or remove the link'
    report([Problem(warning.location or Location(""), message, "note")])
    return False
