"""Taking the posts' content from their written pages, for the feed.

A page's file is there whether this build wrote it or kept it, under any theme.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.markdown.audience.invisible_html import visible_html
from scholarfolio.model.html_syntax import HIDING_STYLE
from scholarfolio.storage.cache import Memo

#: Readers fetch the whole feed again and again, and some refuse a large one.
MAX_BYTES = 1_000_000
_START, _END = "<!--post-->", "<!--/post-->"


def mark_post(edition: Edition, name: str, context: dict[str, Any]) -> None:
    site = edition.site
    page = site.catalog.pages.get(name)
    if site.urls.base and page and page.kind == "post" and "body" in context:
        context["body"] = f"{_START}{context['body']}{_END}"


def post_contents(edition: Edition, file_of: Callable[[str], str]) -> dict[str, str]:
    """Return by page name the HTML of the newest posts, as many as fit into MAX_BYTES."""
    site, folder = edition.site, edition.shared.folder
    memo = Memo(edition.shared.cache, "posts in the feed", edition.languages.current)
    posts = [page for page in site.catalog.projects_and_posts if page.kind == "post"]
    contents, room, hiding = {}, MAX_BYTES, sorted({*_hiding_selectors(edition)})
    for page in sorted(posts, key=lambda page: page.when.recency, reverse=True):
        body = _body_in(
            folder.root / file_of(page.docname), edition.app.config.html_output_encoding
        )
        given = (body, site.urls.to(page), site.catalog.title(page), *hiding)
        html = memo.remember(partial(_converted, *given), *given)
        if not 0 < (size := len(html.encode())) <= MAX_BYTES // 2:  # more would crowd out others
            continue
        if (room := room - size) < 0:
            break
        contents[page.docname] = html
    memo.save()
    return contents


def _body_in(file: Path, encoding: str) -> str:
    try:
        text = file.read_text(encoding, "replace")
    except OSError:  # Sphinx has said that it could not write the page
        return ""
    return text.partition(_START)[2].rpartition(_END)[0]


def _hiding_selectors(edition: Edition) -> Iterator[str]:
    """Yield the classes and ids of what the site's own stylesheets hide, as in ".spoiler"."""
    for name, _ in edition.app.config.html_css_files:
        with suppress(OSError):  # such as a stylesheet on another host
            css = (edition.shared.folder.root / "_static" / name).read_text("utf-8", "replace")
            for rule in re.sub(r"(?s)/\*.*?\*/", "", css).split("}"):
                head, _, declarations = rule.rpartition("{")
                if HIDING_STYLE.search(declarations):
                    for selector in head.rpartition("{")[2].split(","):
                        yield from re.findall(r"[.#][\w-]+", selector)[-1:]


def _converted(body: str, address: str, title: str, *hiding: str) -> str:
    from scholarfolio.outputs.feed_html import feed_html  # most builds never need its parser

    return feed_html(visible_html(body), address, title, {*hiding})
