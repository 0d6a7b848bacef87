"""Reading a page for the web and for print, so that neither doctree holds the other's passages.

A page is read for print first. Most pages say the same to both audiences, and that one doctree
serves both. Otherwise it is set aside for documents, Sphinx forgets the page, and the page is
read again for the web. So Sphinx and other extensions collect only what the web may show.
"""

from collections.abc import Callable
from functools import partial

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from scholarfolio.ext.compat import second_reading
from scholarfolio.ext.core.domain import PrintedPage
from scholarfolio.ext.core.site import makes_website
from scholarfolio.ext.core.state import Edition, Reading, edition_of


def read_for_each_audience(app: Sphinx) -> None:
    second_reading.wrap_reading(app.builder, partial(_read, edition_of(app.env)))


def _read(edition: Edition, docname: str, read: Callable[[], None]) -> None:
    builder, domain = edition.app.builder, edition.domain
    with second_reading.each_warning_once(edition.env, docname):
        # Other builders make no documents of ours.
        edition.reading = first = Reading(for_print=makes_website(builder))
        read()
        if first.for_print and first.differs:
            facts = domain.facts[docname]
            names = second_reading.set_aside(builder, docname)
            edition.reading = Reading(for_print=False)
            read()
            domain.printed[docname] = PrintedPage(facts, names)


def is_shown(env: BuildEnvironment, *, on_web: bool, in_print: bool) -> bool:
    """Tell whether the doctree that is being read gets a passage that has this audience."""
    reading = edition_of(env).reading
    reading.differs |= on_web != in_print
    return in_print if reading.for_print else on_web
