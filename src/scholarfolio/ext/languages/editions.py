"""Building the later languages, once the first is written and before stale files are deleted."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sphinx.application import Sphinx

from scholarfolio.ext.compat import editions
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.languages.problems import let_speak
from scholarfolio.ext.report import logger
from scholarfolio.i18n.languages import own_name, sphinx_language


@contextmanager
def edition(first: Sphinx, code: str) -> Iterator[editions.LaterEdition]:
    """The application for that language. ``first`` must have read the site."""
    with editions.later_edition(first, code, sphinx_language(code)) as app:
        let_speak(app)
        try:
            yield app
        finally:
            let_speak(first)


def build_later_editions(app: Sphinx, error: Exception | None) -> None:
    first = domain_of(app.env)
    if error or not first.publisher or first.languages.is_later:
        return
    for code in first.languages.later:
        folder, only = first.languages.folder(code), first.only
        if only is not None:
            only = {name.removeprefix(folder) for name in only if name.startswith(folder)}
        if only == set():
            continue
        logger.info("building the pages in %s (%s)", own_name(code), folder)
        with edition(app, code) as later:
            domain = domain_of(later.env)
            domain.only, domain.wants_search = only, first.wants_search
            editions.run(later)
        assert domain.publisher
        first.publisher.later.append(domain.publisher)
    for cache in Path(app.doctreedir, editions.CACHES).glob("*"):
        if cache.name not in first.languages.later:
            shutil.rmtree(cache, ignore_errors=True)
