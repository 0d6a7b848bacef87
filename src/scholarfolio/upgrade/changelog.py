"""What the changelog says that a site's own copy of the changelog does not."""

import textwrap
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode


class Item(NamedTuple):
    """A table's row, a list's item or a paragraph, in plain words."""

    headings: tuple[str, ...]
    text: str
    step: str = ""
    is_listed: bool = True


def items_since(seen: str, changelog: str) -> list[Item]:
    """List the items that ``seen`` lacks. An item that only has a new heading is not new."""
    known = Counter((item.text, item.step) for item in _items(seen))
    new = []
    for item in reversed(_items(changelog)):  # the oldest are last
        known[item.text, item.step] -= 1
        if known[item.text, item.step] < 0:
            new.append(item)
    return new[::-1]


def as_text(items: Iterable[Item], width: int = 100) -> str:
    lines: list[str] = []
    headings: tuple[str, ...] = ()
    for item in items:
        if item.headings != headings:
            headings, title = item.headings, ": ".join(item.headings)
            lines += ["", title, "-" * min(len(title), width)]
        first, rest = ("- ", "  ") if item.is_listed else ("", "")
        for text, indent in ((item.text, first), (item.step, rest)):
            lines += textwrap.wrap(
                text, width, initial_indent=indent, subsequent_indent=rest, break_on_hyphens=False
            )
    return "\n".join(lines).lstrip()


def _items(changelog: str) -> list[Item]:
    items = []
    headings: tuple[str, ...] = ()
    for block in SyntaxTreeNode(MarkdownIt().enable("table").parse(changelog)).children:
        if block.type == "heading" and block.tag != "h1":
            headings = (*headings[: int(block.tag[1]) - 2], _plain(block))
        elif not headings:  # the title and the introduction
            continue
        elif block.type == "table":
            lines = (each.children for each in block.walk() if each.type == "tr")
            names, *rows = (list(map(_plain, line)) for line in lines)
            for text, *cells in rows:
                steps = [f"{a}: {b}" for a, b in zip(names[1:], cells, strict=True) if b != "None."]
                items.append(Item(headings, text, " ".join(steps)))
        elif block.type.endswith("_list"):
            items += (Item(headings, _plain(each)) for each in block.children)
        else:
            items.append(Item(headings, _plain(block), is_listed=False))
    return items


def _plain(block: SyntaxTreeNode) -> str:
    words = []
    for node in block.walk():
        if node.type == "code_inline":
            words.append(f"`{node.content}`")
        else:
            is_space = node.type in ("inline", "softbreak", "hardbreak")
            words.append(" " if is_space else node.content)
    return " ".join("".join(words).split())
