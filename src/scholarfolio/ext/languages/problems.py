"""Reporting each problem once, though every edition meets it."""

import logging
from collections.abc import Iterator

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.logging import get_node_location

from scholarfolio.content.reading.tree import Tree
from scholarfolio.ext.compat.editions import LaterEdition
from scholarfolio.i18n.languages import Languages, split_code
from scholarfolio.model.problems import Location, Problem

_MOST_NAMED = 10


class Once(logging.Filter):
    """Drops what a later edition says again, and names the files that it read."""

    def __init__(self, app: Sphinx) -> None:
        super().__init__()
        self.speaker = app
        self._said: set[tuple[str, str]] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING and not hasattr(record, "note"):
            return True
        # A record passes here once for each handler.
        if not hasattr(record, "is_news"):
            record.is_news = self._is_news(record)
        return bool(vars(record)["is_news"])

    def _is_news(self, record: logging.LogRecord) -> bool:
        place = self._place(getattr(record, "location", None))
        is_new = (key := (place, record.getMessage())) not in self._said
        self._said.add(key)
        if not isinstance(self.speaker, LaterEdition):
            return True
        if place:
            record.location = place
        if place and not split_code(place.rpartition(":")[0])[1]:  # the first language has no fault
            record.msg, record.args = f"{key[1]} (in the {self.speaker.code}/ pages)", ()
        return is_new

    def _place(self, location: object) -> str:
        if isinstance(location, nodes.Node):
            return get_node_location(location) or ""
        if isinstance(location, str) and ":" in location:
            return location
        docname, line = location if isinstance(location, tuple) else (location, None)
        return f"{self.speaker.env.doc2path(str(docname))}:{line or ''}" if docname else ""


def remember_problems(app: Sphinx, config: Config) -> None:
    """Sphinx makes its handlers anew for each application, so the filter ends with this one."""
    if config.scholarfolio_languages and not isinstance(app, LaterEdition):
        once = Once(app)
        for handler in logging.getLogger("sphinx").handlers:
            handler.filters.insert(0, once)  # before Sphinx's own, which counts warnings


def let_speak(app: Sphinx) -> None:
    for handler in logging.getLogger("sphinx").handlers:
        for each in handler.filters:
            if isinstance(each, Once):
                each.speaker = app


def untranslated_pages(tree: Tree, languages: Languages) -> Iterator[Problem]:
    for code in languages.later:
        files = sorted(p.files[0] for p in tree.pages.values() if code not in p.languages)
        if files:
            rest = f" and {len(files) - _MOST_NAMED} more" * (len(files) > _MOST_NAMED)
            message = (
                f'not translated into "{code}", and so shown in "{languages.first}": '
                f"{', '.join(files[:_MOST_NAMED])}{rest}"
            )
            yield Problem(Location(""), message, "note")
