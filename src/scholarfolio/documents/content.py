"""The tree that a template shows. docs/cv.md describes it, so its names are a promise."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from scholarfolio.documents.pdf.fonts import HAN_AND_KANA
from scholarfolio.documents.pdf.maths import formula
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.text import Span

Node = dict[str, Any]
Content = list[str | Node]

#: The types of node that stand on lines of their own.
BLOCKS = {
    *("paragraph", "section", "label", "list", "definition", "table", "quote", "listing"),
    *("figure", "rule", "entries", "paper", "legend"),
}
#: Typst refuses a longer address.
_LONGEST_URL = 8000
_UNSPACED_BREAK = re.compile(rf"(?<=[{HAN_AND_KANA}])\n(?=[{HAN_AND_KANA}])")
_SPACE = re.compile(r"[\x00-\x20\x7f-\x9f\ud800-\udfff]+")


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


def outline(content: Content) -> Iterator[Node]:
    """The nodes in bodies, lists and tables at any depth, in reading order."""
    for item in content:
        if isinstance(item, dict) and "type" in item:
            yield item
            for part in item.get("items", ()):
                yield from outline(part if isinstance(part, list) else [part])
            for row in item.get("head", []) + item.get("rows", []):
                yield from outline([node for cell in row for node in cell["body"]])
            if item.get("body"):
                yield from outline(item["body"])


def find(content: Content, kind: str) -> list[Node]:
    return [node for node in outline(content) if node["type"] == kind]


def to_json(data: Node) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
