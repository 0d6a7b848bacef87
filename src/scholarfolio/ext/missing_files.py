"""Files that conf.py lists as missing: a warning about one becomes a note."""

import logging
import re
from collections.abc import Sequence
from urllib.parse import unquote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.logging import get_node_location

from scholarfolio.ext.report import report
from scholarfolio.model.problems import Location, Problem

#: Our own warning, Sphinx's for an image or download, and MyST's for a link.
_MISSING = re.compile(
    r'the file "(.*?)" is missing|(?:image|download) file not readable: (.*)'
    r"|'myst' cross-reference target not found: ['\"](.*)['\"]"
)


class _Excuse(logging.Filter):
    def __init__(self, app: Sphinx, paths: Sequence[str]) -> None:
        super().__init__()
        self.app, self.paths = app, paths

    def filter(self, record: logging.LogRecord) -> bool:
        if not (found := _MISSING.match(record.getMessage())):
            return True
        # A field may give only the end of the path, as al-folio's "pdf" does.
        name = unquote("".join(found.groups(""))).partition("#")[0].lstrip("./")
        if not (path := next((p for p in self.paths if f"/{p}".endswith(f"/{name}")), "")):
            return True
        message = f'the file "{path}" is missing, as conf.py says; add it, or remove the link'
        report([Problem(self._place(getattr(record, "location", "")), message, "note")])
        return False

    def _place(self, location: object) -> Location:
        if isinstance(location, nodes.Node):
            location = get_node_location(location)
        if isinstance(location, tuple):
            source, line = location
            is_page = source in self.app.env.found_docs
            location = f"{self.app.env.doc2path(source, False) if is_page else source}:{line}"
        file, _, line = str(location).removeprefix(str(self.app.srcdir)).rpartition(":")
        return Location(file.replace("\\", "/").lstrip("/"), int(line) if line.isdigit() else 1)


def excuse_missing_files(app: Sphinx, config: Config) -> None:
    """Sphinx makes its handlers anew for each application, so the filter ends with this one."""
    paths = config.scholarfolio_missing_files
    if paths and isinstance(paths, list | tuple):
        excuse = _Excuse(app, [str(path).lstrip("/") for path in paths])
        for handler in logging.getLogger("sphinx").handlers:
            if handler.level == logging.WARNING:
                handler.filters.insert(0, excuse)  # before Sphinx's own, which counts warnings
