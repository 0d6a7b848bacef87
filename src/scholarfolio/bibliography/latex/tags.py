"""HTML, JATS and MathML tags, in text that may just as well hold none.

An HTML parser would eat a title such as "a<b and c>d". A service's text is searched for tags
that pair up (``parse_tags``). In a .bib file tags mix with braces and are often left open, so
there any tag with a known name counts (``KNOWN_TAG``).
"""

import html
import re
from dataclasses import dataclass, field

from scholarfolio.model.text import SpanKind

TAG_STYLES: dict[str, SpanKind] = {
    "i": "emph", "em": "emph", "italic": "emph", "cite": "emph",
    "b": "strong", "strong": "strong", "bold": "strong",
    "sub": "sub", "inf": "sub", "subscript": "sub", "sup": "sup", "superscript": "sup",
    "sc": "smallcaps", "scp": "smallcaps", "tt": "code", "code": "code", "monospace": "code",
    "a": "link", "ext-link": "link",
}  # fmt: skip
HEADING_TAGS = {"title", "h1", "h2", "h3", "h4", "h5", "h6"}
BLOCK_TAGS = {"p", "br", "hr", "div", "sec", "li", "ul", "ol", "list", "list-item", *HEADING_TAGS}
_SILENT_TAGS = {
    "span", "u", "underline", "font", "small", "roman", "emphasis", "abstract", "uri", "xref",
    "inline-formula", "disp-formula", "formula", "tex", "tex-math", "alternatives",
    "named-content", "styled-content", "inline-graphic", "math",
}  # fmt: skip
_NAMES = "|".join(sorted({*TAG_STYLES, *BLOCK_TAGS, *_SILENT_TAGS}))
_ATTRIBUTES = r"""(?:\s++[\w:-]++\s*+=\s*+(?:"[^"<>]*+"|'[^'<>]*+'|[^\s"'<>]++))*+\s*+"""
#: What stands between "<" and ">" in a tag whose name we know. "List<T>" is text.
KNOWN_TAG = rf"/?(?:(?:jats|mml|ns\d):[\w-]++|(?i:{_NAMES})(?![\w-])){_ATTRIBUTES}/?"
_TAG = re.compile(rf"<(/?)(?:[a-z]+\d?:)?([a-z][a-z0-9-]*){_ATTRIBUTES}(/?)>", re.I | re.A)
_ENTITY = re.compile(r"&#?\w{1,32};")
_CDATA = re.compile(r"<!\[CDATA\[|\]\]>|<\?[^<>]*\?>|<!--[^<>]*-->")
_NEEDS_NO_END = {"br", "hr", "img", "p", "li"}
#: Some publishers escape their markup once more. Any other escaped tag is the subject.
_ESCAPED = re.compile(
    r"&(?:amp;)?lt;(/?(?:i|b|em|strong|su[bp]|scp?|italic|bold|p|br\s*/?))&(?:amp;)?gt;", re.I
)
_DEEPEST = 30


@dataclass(slots=True)
class Element:
    name: str  #: without its namespace
    children: list["Element | str"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(c if isinstance(c, str) else c.text for c in self.children)

    @property
    def elements(self) -> list["Element"]:
        return [child for child in self.children if isinstance(child, Element)]


def parse_tags(marked_up: str) -> Element:
    text = _ESCAPED.sub(r"<\1>", _CDATA.sub("", marked_up))
    tags = list(_TAG.finditer(text))
    paired = _paired(tags)
    path, position = [Element("")], 0
    for tag in tags:
        name = tag[2].lower()
        if tag.start() not in paired and not tag[3] and name not in _NEEDS_NO_END:
            continue
        path[-1].children.append(_unescape(text[position : tag.start()]))
        position = tag.end()
        if tag.start() in paired and tag[1]:
            path.pop()
            continue
        path[-1].children.append(element := Element(name))
        if tag.start() in paired:
            path.append(element)
    path[0].children.append(_unescape(text[position:]))
    return path[0]


def _paired(tags: list[re.Match[str]]) -> set[int]:
    """Return the offsets of the tags that have a partner and are properly nested."""
    paired: set[int] = set()
    opened: list[re.Match[str]] = []
    for tag in tags:
        names = [other[2].lower() for other in opened]
        if not tag[1]:
            if not tag[3] and tag[2].lower() != "br" and len(opened) < _DEEPEST:
                opened.append(tag)
        elif tag[2].lower() in names:
            depth = len(names) - 1 - names[::-1].index(tag[2].lower())
            paired |= {opened[depth].start(), tag.start()}
            del opened[depth:]
    return paired


def _unescape(text: str) -> str:
    """Decode entities, twice for ``&amp;amp;``. The ``&copy`` of ``?a=1&copy=2`` is left alone."""
    for _ in range(2):
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return text
