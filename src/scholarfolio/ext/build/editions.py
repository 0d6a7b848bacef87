"""Making the first language's edition, and building the translations once that one is written."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from scholarfolio.ext.build.configure.language_settings import read_languages
from scholarfolio.ext.build.read.sources import load_library
from scholarfolio.ext.build.write import publish
from scholarfolio.ext.compat import editions, html_builder
from scholarfolio.ext.core.log import add_log_filter, is_report, logger, read_warning
from scholarfolio.ext.core.settings import read_settings
from scholarfolio.ext.core.state import Edition, SharedBuild, attach, edition_of
from scholarfolio.ext.core.templates import CompiledTemplates
from scholarfolio.i18n.languages import own_name, sphinx_language, split_code
from scholarfolio.storage.cache import Cache


def start_edition(app: Sphinx) -> None:
    """Make the application's edition, from the settings and the .bib files."""
    if isinstance(app, editions.TranslationApp):
        original = edition_of(app.original.env)
        languages, shared = replace(original.languages, current=app.code), original.shared
    else:
        original, languages = None, read_languages(app)[0]
        cache = Cache(Path(app.doctreedir) / "scholarfolio")
        shared = SharedBuild(cache, load_library(app, cache))
    settings, problems = read_settings(app.config, Path(app.confdir), languages)
    attach(edition := Edition(app, shared, languages, settings, problems, original))
    html_builder.keep_compiled_templates(app.builder, CompiledTemplates(shared.cache))
    if languages.later and not original:
        add_log_filter(partial(_remember_report, edition))


@contextmanager
def translation(original: Edition, code: str) -> Iterator[Edition]:
    """Give the edition in a later language. ``original`` must have read the site."""
    with editions.translation_app(original.app, code, sphinx_language(code)) as app:
        remove_filter = add_log_filter(partial(_is_new_report, edition := edition_of(app.env)))
        try:
            yield edition
        finally:
            remove_filter()


def build_translations_and_close(edition: Edition, error: Exception | None) -> None:
    """Build each later language, and then write what all share and delete the stale files."""
    if error or not edition.documents or edition.original:
        return
    built, only = [edition], edition.shared.request.only
    for code in edition.languages.later:
        folder = edition.languages.folder(code)
        if only is None or any(name.startswith(folder) for name in only):
            logger.info("building the pages in %s (%s)", own_name(code), folder)
            with translation(edition, code) as translated:
                editions.build_quietly(translated.app)
            built.append(translated)
    for cache in Path(edition.app.doctreedir, editions.CACHES).glob("*"):
        if cache.name not in edition.languages.later:
            shutil.rmtree(cache, ignore_errors=True)
    if only is None:
        publish.close(built)


def _remember_report(first: Edition, record: logging.LogRecord) -> bool:
    if is_report(record):
        warning = read_warning(record, first.app)
        first.shared.reported.add((warning.location, warning.message))
    return True


def _is_new_report(edition: Edition, record: logging.LogRecord) -> bool:
    """Drop what an earlier language has reported, and say in which language the rest was met."""
    if not is_report(record):
        return True
    warning, reported = read_warning(record, edition.app), edition.shared.reported
    if (where := warning.location, warning.message) in reported:
        return False
    reported.add((where, warning.message))
    place = getattr(record, "location", None)
    if where and not isinstance(place, nodes.Node) and not warning.type.startswith("scholarfolio"):
        record.location = f"{edition.root / where.file}:{where.line}"  # not the original's file
    if where and not split_code(where.file)[1]:
        record.msg = f"{record.msg} (in the {edition.languages.current}/ pages)"
    return True
