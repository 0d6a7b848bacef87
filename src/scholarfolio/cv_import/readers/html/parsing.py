"""Parsing HTML with the line of each tag, and with the end tags that a page may leave out."""

import warnings
from typing import Any

from bs4 import BeautifulSoup, Tag

_LISTS, _CELLS = {"ul", "ol", "dl"}, {"td", "th"}
BLOCKS = {
    *_LISTS, "address", "article", "aside", "blockquote", "center", "details", "div", "fieldset",
    "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "main", "nav",
    "p", "pre", "section", "table", "li", "dt", "dd", "summary", "figcaption", "caption", "tr",
}  # fmt: skip
#: For each start tag: the open elements that it ends, and those beyond which it does not look.
_ENDS: dict[str, tuple[set[str], set[str]]] = {
    **dict.fromkeys(BLOCKS, ({"p"}, BLOCKS | _CELLS)),
    "li": ({"li"}, _LISTS | _CELLS),
    **dict.fromkeys(("dt", "dd"), ({"dt", "dd"}, _LISTS | _CELLS)),
    **dict.fromkeys(_CELLS, (_CELLS, {"table", "tr"})),
    "tr": ({"tr"}, {"table"}),
    "a": ({"a"}, BLOCKS | _CELLS),
    "body": ({"head"}, set()),
}
_MAX_DEPTH = 200


class _Soup(BeautifulSoup):
    """Python's parser knows each tag's line, but would put one ``<li>`` inside the other."""

    def handle_starttag(self, name: str, *arguments: Any, **options: Any) -> Tag | None:
        ended, bounds = _ENDS.get(name, (set(), set()))
        for tag in reversed(self.tagStack if ended else ()):
            if tag.name in ended:
                self.handle_endtag(tag.name)
            if tag.name in ended or tag.name in bounds:
                break
        if len(self.tagStack) > _MAX_DEPTH:
            raise RecursionError
        return super().handle_starttag(name, *arguments, **options)


def parse(html: str) -> BeautifulSoup:
    with warnings.catch_warnings(action="ignore"):  # advice for programmers
        return _Soup(html, "html.parser")
