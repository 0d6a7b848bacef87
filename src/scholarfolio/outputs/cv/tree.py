"""The tree that a template shows. docs/cv.md describes it, so its names are a promise."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.text import Span
from scholarfolio.outputs.cv.fonts import HAN_AND_KANA
from scholarfolio.outputs.cv.maths import formula

Node = dict[str, Any]
Content = list[str | Node]

#: Typst refuses a longer address.
_LONGEST_URL = 8000
_UNSPACED_BREAK = re.compile(rf"(?<=[{HAN_AND_KANA}])\n(?=[{HAN_AND_KANA}])")
_SPACE = re.compile(r"[\x00-\x20\x7f-\x9f]+")


def words(text: str) -> str:
    """As a browser reads it: Typst would keep each line break and run of spaces."""
    if text.isprintable() and "  " not in text:
        return text
    return _SPACE.sub(" ", _UNSPACED_BREAK.sub("", text))


def wrap(kind: str, body: Content, **more: object) -> Content:
    return [{"type": kind, "body": body, **more}] if body else []


def web_address(url: str) -> str:
    return url if is_allowed_url(url) and len(url.encode()) < _LONGEST_URL else ""


def link(url: str, body: Content) -> Content:
    return wrap("link", body, url=url) if web_address(url) else body


def section(title: Content, body: Content, *, added: bool = False) -> Content:
    return [{"type": "section", "title": title, "body": body, "added": added}]


def merged(content: Iterable[str | Node]) -> Content:
    """Typst spends its time by the node, so neighbouring strings become one."""
    result: Content = []
    for item in content:
        if isinstance(item, str) and result and isinstance(result[-1], str):
            result[-1] += item
        elif item:
            result.append(item)
    return result


def joined(parts: Iterable[Content], separator: str) -> Content:
    return merged([item for part in parts if any(part) for item in (separator, *part)][1:])


def from_spans(spans: Iterable[Span], *, links: bool = True) -> Content:
    content: Content = []
    for span in spans:
        if span.kind == "text":
            content.append(words(span.text))
        elif span.kind == "math":
            content.append(formula(span.source, block=False) or span.text)
        elif span.kind == "link":
            content += link(span.source if links else "", from_spans(span.children, links=False))
        else:
            content += wrap(span.kind, from_spans(span.children, links=links))
    return content


def find(content: Content, kind: str) -> Iterator[Node]:
    """The nodes of one type, at any depth, in reading order."""
    waiting: list[Any] = [content]
    while waiting:
        item = waiting.pop()
        if isinstance(item, list):
            waiting += reversed(item)
        elif isinstance(item, dict):
            if item.get("type") == kind:
                yield item
            if item.get("type") == "paper":
                waiting.append(item["body"])
            else:
                waiting += reversed(item.values())
