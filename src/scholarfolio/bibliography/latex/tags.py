"""Finding the HTML, JATS and MathML in text that may just as well hold none.

A title such as "a<b and c>d" is common and an HTML parser would eat it. So only a tag that is
closed, or one that needs no closing, counts as markup here.
"""

import html
import re
from dataclasses import dataclass, field

_TAG = re.compile(
    r"<(/?)(?:[a-z]+:)?([a-z][a-z0-9-]*)"
    r"(?:\s+[\w:-]+\s*=\s*(?:\"[^\"<]*\"|'[^'<]*'|[^\s\"'<>]+))*\s*(/?)>",
    re.I | re.A,
)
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
    """Where the tags start that have a partner, properly nested."""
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
    """Twice, for ``&amp;amp;``; and only with the semicolon, for ``?a=1&copy=2``."""
    for _ in range(2):
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return text
