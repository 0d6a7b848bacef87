"""The places of problems in notebooks, whose lines myst-nb numbers by cell."""

import logging
from functools import lru_cache, partial
from pathlib import Path

from sphinx.application import Sphinx

from scholarfolio.content.reading.frontmatter import NotANotebook, Notebook, read_notebook
from scholarfolio.ext.core.log import add_log_filter, read_warning
from scholarfolio.model.problems import Location, Problem


def in_its_cell(problem: Problem, root: Path) -> Problem:
    """Move a problem in a notebook to a line that the file has, and name its cell."""
    where, cell = _place(problem.location, root)
    return (
        problem
        if where is problem.location
        else Problem(where, cell + problem.message, problem.kind)
    )


def name_cells_in_log(app: Sphinx) -> None:
    """Do for the messages that Sphinx prints what ``in_its_cell`` does for a problem."""
    if "myst_nb" in app.extensions:
        add_log_filter(partial(_name_cell, app))


def _name_cell(app: Sphinx, record: logging.LogRecord) -> bool:
    root, note = Path(app.srcdir), getattr(record, "note", None)
    if hasattr(record, "as_logged") or not (note or record.levelno >= logging.WARNING):
        return True
    record.as_logged = warning = read_warning(record, app)
    if note:
        record.args = (str(in_its_cell(note, root)),)
    elif warning.location and warning.location.file.endswith(".ipynb"):
        where, cell = _place(warning.location, root)
        record.location, record.msg = f"{root / where.file}:{where.line}", f"{cell}{record.msg}"
    return True


def _place(where: Location, root: Path) -> tuple[Location, str]:
    """Return the place in the file, and the words that name its cell, if it is in one."""
    if not where.file.endswith(".ipynb") or where.line == 1:
        return where, ""
    try:
        notebook = _read(root / where.file, (root / where.file).stat().st_mtime_ns)
    except (OSError, UnicodeDecodeError, NotANotebook):
        return where, ""
    if not (place := notebook.place_in_cell(where.line)):
        return Location(where.file), ""
    return Location(where.file, notebook.line_in_file(*place)), f"in cell {place[0] + 1}, "


@lru_cache(maxsize=1)
def _read(path: Path, _changed: int) -> Notebook:
    return read_notebook(path.read_text("utf-8-sig"), path.name)
