"""The local addresses that HTML and CSS hold, and replacing them."""

import contextlib
import re
from collections.abc import Callable
from html import escape
from html.parser import HTMLParser
from itertools import accumulate
from typing import NamedTuple

from scholarfolio.model.links import has_scheme

_LOADED = {"src", "poster", "href", "xlink:href"}
#: Slide shows and galleries load these by script. Elsewhere they may mean anything.
_PERHAPS_LOADED = {"data-src", *(f"data-background-{of}" for of in ("image", "video", "iframe"))}
_WHOLE = re.compile(r"\s*(.*\S)", re.DOTALL)
_IN_SRCSET = re.compile(r"[\s,]*(\S*[^\s,])(?:,|\s[^,]*|$)")
_IN_CSS = re.compile(
    r"""/\*.*?(?:\*/|\Z)|(?:url\(|@import)\s*(?:"([^"]*)"|'([^']*)')|url\(\s*([^\s"')]+)""",
    re.DOTALL | re.IGNORECASE,
)


class Address(NamedTuple):
    typed: str
    line: int  #: counted from 0
    is_loaded: bool = True  #: the page is broken without it, as it is not without a link's target
    is_download: bool = False
    is_link: bool = False  #: the target of an ``<a>``


#: Gives an address's replacement, or nothing to leave it.
Change = Callable[[Address], str | None]


class Tag(NamedTuple):
    name: str
    attributes: dict[str, str | None]
    text: str  #: as typed
    line: int  #: counted from 0
    start: int


class _Parser(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.tags: list[Tag] = []
        self._starts = [0, *accumulate(len(line) + 1 for line in html.split("\n"))]
        with contextlib.suppress(AssertionError):  # older Pythons stop at a malformed "<!["
            self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        (line, column), text = self.getpos(), self.get_starttag_text() or ""
        start = self._starts[line - 1] + column
        self.tags.append(Tag(tag, dict(reversed(attrs)), text, line - 1, start))


def is_local(address: str) -> bool:
    """Tell whether an address may name a file of the site."""
    return bool(address) and not has_scheme(address) and not address.startswith(("//", "#", "?"))


def opening_tags(html: str) -> list[Tag]:
    """Return the opening tags that stand outside comments and scripts."""
    return _Parser(html).tags


def links_in(html: str) -> list[str]:
    """Return each ``href``, whether local or not."""
    return [href for tag in opening_tags(html) if (href := tag.attributes.get("href"))]


def addresses_in(text: str, *, is_css: bool = False) -> list[Address]:
    found: list[Address] = []
    if is_css:
        _changed(text, _IN_CSS, Address("", 0), found.append)
    else:
        change_addresses(text, found.append)
    return found


def change_addresses(html: str, change: Change) -> str:
    """Replace the local addresses in HTML. Only the tags and style sheets that have one change."""
    pieces, done = [], 0
    for tag in opening_tags(html):
        end = tag.start + len(tag.text)
        values = {name: _value(tag, name, change) for name in reversed(tag.attributes)}
        if values != tag.attributes:
            pairs = (k if v is None else f'{k}="{escape(v)}"' for k, v in values.items())
            closing = " />" if tag.text.endswith("/>") else ">"
            pieces += [html[done : tag.start], f"<{tag.name} {' '.join(pairs)}{closing}"]
            done = end
        if tag.name == "style":
            css = re.split("(?i)</style", html[end:], maxsplit=1)[0]
            pieces += [html[done:end], _changed(css, _IN_CSS, Address("", tag.line), change)]
            done = end + len(css)
    return "".join([*pieces, html[done:]])


def _value(tag: Tag, name: str, change: Change) -> str | None:
    is_loaded = name in _LOADED or (tag.name, name) == ("object", "data")
    pattern = _WHOLE if is_loaded or name in _PERHAPS_LOADED else None
    pattern = {"srcset": _IN_SRCSET, "style": _IN_CSS}.get(name, pattern)
    if not (value := tag.attributes[name]) or not pattern or tag.name == "base":
        return value
    is_style_sheet = tag.attributes.get("rel") == "stylesheet"
    is_optional = name in _PERHAPS_LOADED or (name == "href" and not is_style_sheet)
    is_link = (tag.name, name) == ("a", "href")
    kind = Address("", tag.line, not is_optional, "download" in tag.attributes, is_link)
    return _changed(value, pattern, kind, change)


def _changed(text: str, pattern: re.Pattern[str], kind: Address, change: Change) -> str:
    """Replace each local address that a group of the pattern finds."""

    def replace(found: re.Match[str]) -> str:
        typed = found[found.lastindex] if found.lastindex else ""
        if not is_local(typed):
            return found[0]
        new = change(kind._replace(typed=typed, line=kind.line + text.count("\n", 0, found.end())))
        start, end = found.span(found.lastindex or 0)
        return text[found.start() : start] + (new or typed) + text[end : found.end()]

    return pattern.sub(replace, text)
