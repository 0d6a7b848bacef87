"""Writing Markdown: pages, front matter, directives, links, and plain text that stays text."""

import math
import re
from collections.abc import Callable, Mapping
from typing import Any

import yaml

from scholarfolio.content.reading.fields import MARKUP_KEYS, as_literal
from scholarfolio.content.reading.hiding.comments import find_comments

#: The value of a directive's option that takes none.
FLAG = "\0"

_IN_ADDRESS = r"[^\s<>\"`\\()\[\]{}$]"
#: A web address in prose: with its own brackets, and without the sentence's punctuation.
ADDRESS = re.compile(
    rf"\b((?:https?://|www\.)[\w-]+\.(?:{_IN_ADDRESS}|\({_IN_ADDRESS}*\))+(?<=[\w/=)-]))"
)
#: What could start markup, a formula, an entity or a comment.
_SPECIAL = re.compile(r"[`*\[<{$~]|(?<![^\W_])_|_(?![^\W_])|&(?=\S)|(?<!\S)#|(?<=%)%")
#: The colon that opens an option or an emoji's name. No backslash stops the emoji.
_NAME_OPENER = re.compile(r"(?<![A-Za-z0-9]):(?=[\w\\+-]+:)")
_OPENS_BLOCK = re.compile(r"^(?:\d+(?=[.)](?: |$))|(?=[-+>%:=|]|\(.*\)=$))")
_WRAP = re.compile(r"(?<=\S) *\n *(?=[a-z])(?!https?:|www\.)")
_BULLET = re.compile(r"[-*•·] +(?=\S)")


def as_markdown(text: str) -> str:
    """Escape one line of plain text, and make links of its web addresses."""
    pieces = ADDRESS.split(text)
    return "".join(_linked(piece) if n % 2 else escape(piece) for n, piece in enumerate(pieces))


def escape(text: str) -> str:
    """Escape plain words for use within a line of Markdown."""
    # LaTeX's commands become code, since in prose they are reported as a broken formula.
    pieces = enumerate(re.split(r"((?:\\[A-Za-z]+)+)", text))
    return "".join(f"`{piece}`" if n % 2 else _escaped_prose(piece) for n, piece in pieces)


def _escaped_prose(text: str) -> str:
    # A doubled backslash before a bracket would still open a formula.
    escaped = "&#92;".join(_SPECIAL.sub(r"\\\g<0>", part) for part in text.split("\\"))
    return _NAME_OPENER.sub(":<!---->", escaped)


def _linked(address: str) -> str:
    return f"<{address}>" if address[0] == "h" else text_link(address, f"https://{address}")


def as_paragraphs(text: str, as_line: Callable[[str], str] = as_markdown) -> str:
    """Escape plain text. Each line is a paragraph or a bullet, unless it starts in lower case."""
    unwrapped = _WRAP.sub(" ", "\n".join(text.splitlines()))
    markdown, was_bullet = "", False
    for line in filter(None, (" ".join(line.split()) for line in unwrapped.split("\n"))):
        bullet = _BULLET.match(line)
        words = not_opening_a_block(as_line(line[bullet.end() if bullet else 0 :]))
        markdown += "\n" if bullet and was_bullet else "\n\n"
        markdown += f"- {words}" if bullet else words
        was_bullet = bool(bullet)
    return markdown.lstrip("\n")


def not_opening_a_block(line: str) -> str:
    """Escape the start of a line of Markdown that would open a list, a quotation or a comment."""
    return _OPENS_BLOCK.sub(r"\g<0>\\", line)


def join_blocks(*blocks: str) -> str:
    """Put a blank line between the blocks that are not empty."""
    return "\n\n".join(filter(None, blocks))


def page_file(*blocks: str, front: str = "") -> bytes:
    """Write a page from its blocks, under the lines of front matter that ``as_yaml`` gives."""
    return (join_blocks(f"---\n{front}---" if front else "", *blocks) + "\n").encode()


def as_yaml(values: Mapping[str, Any], *, has_comments: bool = True) -> str:
    """Write lines of front matter, with quotes only where they are needed.

    Without ``has_comments``, marks such as "<!--" in the values are text, and are escaped.
    """
    values = {
        key: as_literal(value) if key in MARKUP_KEYS and isinstance(value, str) else value
        for key, value in values.items()
    }
    layout: dict[str, Any] = {"sort_keys": False, "allow_unicode": True, "width": math.inf}
    plain: str = yaml.dump(values, None, _Dumper, **layout)
    if has_comments or not any(find_comments(plain)):
        return plain
    quoted = yaml.dump(values, None, _Dumper, default_style='"', **layout)
    return re.sub(r"[<%]|\{(?!\})", lambda found: f"\\x{ord(found[0]):X}", quoted)


class _Dumper(yaml.SafeDumper):
    """A dumper that indents lists, and quotes no date or number: we read every value as text."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        if kind is yaml.ScalarNode and re.fullmatch(r"[1-9]\d{3}(-\d\d){0,2}|\d{5,}", value):
            return "tag:yaml.org,2002:str"
        return super().resolve(kind, value, implicit)  # type: ignore[no-untyped-call, unused-ignore]


def link(label: str, target: str) -> str:
    """Write a link whose label is Markdown. With no target, write only the label."""
    if not target:
        return label
    awkward = re.search(r"\s", target) or target.count("(") != target.count(")")
    return f"[{label}](<{target}>)" if awkward else f"[{label}]({target})"


def text_link(label: str, target: str) -> str:
    """Write a link whose label is plain text."""
    # A backslash before the bracket could close a formula.
    return link(escape(label).replace("]", "&#93;"), target)


def directive(
    name: str, argument: str = "", options: Mapping[str, str] | None = None, body: str = ""
) -> str:
    """Write a directive under a fence longer than any in its body, leaving out empty options."""
    fence = ":" * max([2, *map(len, re.findall(r"(?m)^\s*(:{3,})", body))]) + ":"
    lines = [f"{fence}{{{name}}} {' '.join(argument.split())}".rstrip()]
    for key, value in (options or {}).items():
        if value:
            lines.append(f":{key}:" if value == FLAG else f":{key}: {' '.join(value.split())}")
    if body := body.strip("\n"):
        if re.match(r":(?!::)", body):
            body = f"\\{body}"  # or it would read as an option
        lines += ["", body] if len(lines) > 1 or body.startswith(":") else [body]
    return "\n".join([*lines, fence])
