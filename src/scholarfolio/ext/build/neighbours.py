"""Working beside other Sphinx extensions, and saying what other themes and builders leave out."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.builders import Builder
from sphinx.config import Config

from scholarfolio.ext.compat.html_builder import body_block
from scholarfolio.ext.core.log import report
from scholarfolio.ext.core.settings import place_in_conf
from scholarfolio.ext.core.site import makes_website
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.core.templates import has_our_theme
from scholarfolio.ext.markdown.titles import give_title
from scholarfolio.model.problems import Location, Problem

#: Builders that write nothing for readers.
TOOLS = {"changes", "coverage", "doctest", "dummy", "gettext", "linkcheck", "spelling"}
#: Builders that write every page. Most others make one book, from the home page and its toctrees.
_PAGE_BY_PAGE = {"json", "pickle", "pseudoxml", "text", "xml"}


def say_what_is_left_out(builder: Builder) -> None:
    if makes_website(builder):
        report(_theme_notes(builder))
    elif builder.name not in TOOLS:
        pages = "" if builder.name in _PAGE_BY_PAGE else "pages that no {toctree} lists, "
        message = (
            f"the {builder.name} builder leaves out {pages}what front matter adds to a page, "
            "papers' pages, search and the CV; the html and dirhtml builders make the whole site"
        )
        report([Problem(Location(""), message, "note")])


def _theme_notes(builder: Builder) -> Iterator[Problem]:
    if not has_our_theme(builder):
        message = (
            f'the theme "{builder.config.html_theme}" shows none of scholarfolio\'s navigation, '
            "footer or edit links; list your pages in a {toctree}, or remove html_theme"
        )
        yield Problem(place_in_conf(Path(builder.confdir), "html_theme"), message, "note")


def frame_ablog_archives(builder: Builder, template: str, context: dict[str, Any]) -> str | None:
    """Put an archive of ABlog's into our page, since its template would drop the navigation."""
    is_archive = template in ("ablog/catalog.html", "ablog/collection.html")
    if not (is_archive and makes_website(builder) and has_our_theme(builder)):
        return None
    context["body"] = body_block(builder, template, context)
    return "page.html"


def title_for_ablog(edition: Edition, config: Config, doctree: nodes.document) -> None:
    """Add a page's title early, since ABlog skips a post with no heading."""
    if "ablog" in config.extensions:
        give_title(edition, doctree)
