"""Sphinx's log: writing a Problem to the log, and reading a warning from it."""

import logging
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from typing import NamedTuple
from weakref import WeakKeyDictionary

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.util.logging import get_node_location, getLogger

from scholarfolio.model.problems import FileMissing, Location, Problem, one_line

logger = getLogger("scholarfolio")
#: The types of Sphinx's warnings about a picture or a download that it cannot find.
UNREADABLE_FILE = ("image.not_readable", "download.not_readable")
_QUOTED = re.compile(r"""(?<!\w)(["'])(.*)\1""")


def report(problems: Iterable[Problem]) -> None:
    for problem in sorted(set(problems)):
        if problem.kind == "note":
            logger.info("note: %s", one_line(str(problem)), extra={"note": problem})
            continue
        missing = problem.message.name if isinstance(problem.message, FileMissing) else ""
        logger.warning(
            "%s",
            one_line(problem.message),
            location=one_line(str(problem.location)),
            type="scholarfolio",
            subtype=problem.kind,
            extra={"missing_file": missing},
        )


class LoggedWarning(NamedTuple):
    type: str  #: as in ``suppress_warnings``, such as "image.not_readable"
    message: str
    location: Location | None
    subject: str  #: the file, link or name that the warning is about, or ""
    link: pending_xref | None  #: the link that could not be resolved


def read_warning(record: logging.LogRecord, app: Sphinx) -> LoggedWarning:
    """Read a record of the log, in whichever language Sphinx has worded it."""
    if isinstance(as_logged := getattr(record, "as_logged", None), LoggedWarning):
        return as_logged  # a filter has since reworded the record for printing
    kind = ".".join(filter(None, (getattr(record, name, "") for name in ("type", "subtype"))))
    message, place = logging.LogRecord.getMessage(record), getattr(record, "location", None)
    link = place if isinstance(place, pending_xref) else None
    if kind in UNREADABLE_FILE:  # a parallel build's worker puts the arguments into the message
        subject = str(*record.args) if record.args else re.split("[:：] ?", message, maxsplit=1)[-1]
        subject = _from_root(subject, app)
    elif kind.startswith("scholarfolio."):
        subject = getattr(record, "missing_file", "")
    else:
        subject = quoted[2] if (quoted := _QUOTED.search(message)) else ""
    if link is not None and kind == "myst.xref_missing":
        subject = link["reftarget"]
    return LoggedWarning(kind, message, _location(place, app), subject, link)


def _location(place: object, app: Sphinx) -> Location | None:
    """Turn any of Sphinx's forms of a place into a file from the site's root and a line."""
    if isinstance(place, nodes.Node):
        place = get_node_location(place)
    elif isinstance(place, str) and ":" not in place:
        place = (place, None)
    if isinstance(place, tuple):
        place = f"{app.env.doc2path(place[0])}:{place[1] or ''}" if place[0] else None
    if not place or not (found := re.fullmatch(r"(.*?)(?::(\d*))?", str(place), re.DOTALL)):
        return None
    return Location(_from_root(found[1], app), int(found[2] or 1) or 1)


def _from_root(path: str, app: Sphinx) -> str:
    return path.replace("\\", "/").removeprefix(f"{app.srcdir.as_posix()}/")


def is_report(record: logging.LogRecord) -> bool:
    return record.levelno >= logging.WARNING or hasattr(record, "note")


@contextmanager
def collecting_reports() -> Iterator[list[logging.LogRecord]]:
    """Give a list that gains each warning and note at once, even while Sphinx holds them back."""
    handler, log = BufferingHandler(sys.maxsize), logging.getLogger("sphinx")
    handler.addFilter(is_report)
    log.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        log.removeHandler(handler)


def add_log_filter(keep: Callable[[logging.LogRecord], bool]) -> Callable[[], None]:
    """Drop each record that ``keep`` refuses, and return a function that removes the filter.

    Sphinx makes its handlers anew for each application, so the filter ends with this one anyway.
    """
    handlers = logging.getLogger("sphinx").handlers[:]
    verdicts: WeakKeyDictionary[logging.LogRecord, bool] = WeakKeyDictionary()

    def decide(record: logging.LogRecord) -> bool:
        if record not in verdicts:  # each handler asks about the same record
            verdicts[record] = keep(record)
        return verdicts[record]

    for handler in handlers:
        handler.filters.insert(0, decide)  # before Sphinx's own, which counts warnings

    def remove() -> None:
        for handler in handlers:
            handler.removeFilter(decide)

    return remove
