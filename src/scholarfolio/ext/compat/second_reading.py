"""What reading a page twice, and keeping both results, needs of Sphinx's insides."""

import copy
import pickle
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from logging import LogRecord
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.builders import Builder
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import LoggingReporter

from scholarfolio.ext.compat.patches import wrap_method

#: For each of Sphinx's domains that links are resolved from, its data.
Names = Mapping[str, dict[str, Any]]
_DOMAINS = ("std", "math", "cite")


def wrap_reading(builder: Builder, wrapper: Callable[[str, Callable[[], None]], None]) -> None:
    """Give ``wrapper`` each page's name, and a function that reads the page."""

    def read_doc(own: Callable[..., None], docname: str, **options: Any) -> None:
        builder.env._pickled_doctree_cache.pop(docname, None)  # of this application's last build
        # With no cache, Sphinx does not hold every doctree in memory until its page is written.
        wrapper(docname, partial(own, docname, **options | {"_cache": False}))

    wrap_method(builder, "read_doc", read_doc)


@contextmanager
def each_warning_once(
    env: BuildEnvironment, docname: str, is_report: Callable[[LogRecord], bool]
) -> Iterator[None]:
    """Hold the log back, and drop repeats. A page that warns is read on every build."""
    with logging.pending_logging() as held:
        yield
        unique: dict[object, LogRecord] = {}
        for record in held.buffer:
            place = getattr(record, "location", None)
            place = logging.get_node_location(place) if isinstance(place, nodes.Node) else place
            unique.setdefault((place, record.getMessage()), record)
        held.buffer = list(unique.values())
        if any(map(is_report, held.buffer)):
            env.reread_always.add(docname)


def set_aside(builder: Builder, docname: str) -> Names:
    """Keep the doctree that was just read, and have Sphinx forget all else that it collected.

    Returns the labels, equations and citations that the page defined.
    """
    env = builder.env
    collected = {name: env.domains[name].data for name in _DOMAINS}
    names = {
        name: {key: type(part)() for key, part in data.items() if isinstance(part, dict | list)}
        for name, data in collected.items()
    }
    names["std"]["terms"] = {}  # which Sphinx adds only when it is first asked for
    with using_names(env, names):
        for name in _DOMAINS:
            env.domains[name].merge_domaindata({docname}, collected[name])
    (kept := _file(env, docname)).parent.mkdir(parents=True, exist_ok=True)
    Path(env.doctreedir, f"{docname}.doctree").replace(kept)

    dependencies, included = env.dependencies.get(docname, ()), env.included.get(docname, set())
    is_always_read = docname in env.reread_always
    builder.events.emit("env-purge-doc", env, docname)
    env.clear_doc(docname)
    for file in dependencies:
        env.note_dependency(file, docname=docname)
    env.included[docname] = included
    if is_always_read:
        env.reread_always.add(docname)
    return names


def doctree_set_aside(env: BuildEnvironment, docname: str) -> nodes.document:
    doctree: nodes.document = pickle.loads(_file(env, docname).read_bytes())
    doctree.settings.env, doctree.reporter = env, LoggingReporter(str(env.doc2path(docname)))
    return doctree


def _file(env: BuildEnvironment, docname: str) -> Path:
    return Path(env.doctreedir, ".print", f"{docname}.doctree")


def names_with(env: BuildEnvironment, pages: Mapping[str, Names]) -> Names:
    """Copy the site's names, with those that were set aside in place of these pages' own."""
    names = {n: {k: copy.copy(v) for k, v in env.domains[n].data.items()} for n in _DOMAINS}
    names["cite"]["bibdata"] = env.domains["cite"].data["bibdata"]
    with using_names(env, names):
        for docname, own in pages.items():
            for name in _DOMAINS:
                env.domains[name].clear_doc(docname)
                env.domains[name].merge_domaindata({docname}, own[name])
    return names


@contextmanager
def using_names(env: BuildEnvironment, names: Names) -> Iterator[None]:
    """Have Sphinx resolve links from these names for a while."""
    before = {name: env.domains[name].data for name in names}
    for name, data in names.items():
        env.domains[name].data = data
    try:
        yield
    finally:
        for name, data in before.items():
            env.domains[name].data = data
