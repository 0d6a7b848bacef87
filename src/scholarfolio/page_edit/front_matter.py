"""Giving a key of a page's front matter a value, while its other lines stay as they are."""

import re
from collections.abc import Sequence
from textwrap import indent

from scholarfolio.content.reading.frontmatter import FrontMatter, Value, read_front_matter
from scholarfolio.starter.markdown import as_yaml

LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
#: The spaces and the dash before a key that stands under another.
_INNER_KEY = re.compile(r"([ \t]+(?:- +)?|- +)[^\s#]")
_QUOTED_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\])*"|(?<!\w)'[^']*'|([ \t]+#[^\r\n]*)""")


def front_matter(lines: Sequence[str]) -> FrontMatter:
    return read_front_matter("".join(line.rstrip("\r\n") + "\n" for line in lines), "")


def key_lines(lines: Sequence[str], key: str) -> range:
    """Find the lines of a key and its value, or else the place after the last key."""
    front = front_matter(lines)
    last = front.length - 1
    start = next((n for n in range(last) if _starts_key(lines[n], key)), last)
    end = min(start + 1, last)
    for number in range(end, last):
        if re.match(r"[ \t]+\S|-", lines[number]):
            end = number + 1
        elif re.match(r"[^\s#]", lines[number]):
            break
    return range(start, end)


def with_key(lines: Sequence[str], key: str, value: object, newline: str) -> list[str] | None:
    """Put a key in the place of its old lines, or else at the front matter's end.

    Return None if the page's other keys would not read as before.
    """
    if not front_matter(lines).length:
        lines = [f"---{newline}", f"---{newline}", *lines]
    old = key_lines(lines, key)
    return _if_sound(lines, _replaced(lines, old, _written(key, value, newline)), key)


def with_inner_key(
    lines: Sequence[str], outer: str, key: str, value: str, newline: str
) -> list[str] | None:
    """Set a key that stands under another, such as ``orcid`` under ``links``. See ``with_key``."""
    block = key_lines(lines, outer)
    starts = {n: found[1] for n in block[1:] if (found := _INNER_KEY.match(lines[n]))}
    if not starts:  # it is empty, or on one line between braces
        typed = {name.lower(): each for name, each in front_matter(lines).values.items()}
        if outer in typed and any(
            i.data and not isinstance(i.data, dict) for i in typed[outer].items
        ):
            return None
        others = _pairs(typed[outer]) if outer in typed else {}
        return with_key(lines, outer, others | {key: value}, newline)
    own = (n for n, start in starts.items() if _starts_key(lines[n].removeprefix(start), key))
    number = next(own, None)
    old = range(block.stop, block.stop) if number is None else range(number, number + 1)
    start = starts[min(starts) if number is None else number]
    return _if_sound(
        lines, _replaced(lines, old, indent(_written(key, value, newline), start)), outer
    )


def _pairs(value: Value) -> dict[str, str]:
    tables = (item.data for item in value.items if isinstance(item.data, dict))
    return {name: each.plain for table in tables for name, each in table.items()}


def _starts_key(line: str, key: str) -> bool:
    return bool(re.match(rf"""(?i)["']?{key}["']?\s*:""", line))


def _written(key: str, value: object, newline: str) -> str:
    return as_yaml({key: value}, has_comments=False).replace("\n", newline)


def _replaced(lines: Sequence[str], old: range, written: str) -> list[str]:
    """Replace some lines, and keep their comments."""
    new: list[str] = LINE.findall(written)
    typed = lines[old.start : old.stop]
    beside = "".join(_QUOTED_OR_COMMENT.findall("".join(typed[:1])))
    new[0] = re.sub(r"(?=[\r\n])", lambda _: beside, new[0], count=1)
    below = [line for line in typed if line.lstrip()[:1] == "#"]
    return [*lines[: old.start], *new, *below, *lines[old.stop :]]


def _if_sound(before: Sequence[str], after: list[str], key: str) -> list[str] | None:
    old, new = front_matter(before), front_matter(after)
    others = [
        {name: value.plain for name, value in each.values.items() if name.lower() != key}
        for each in (old, new)
    ]
    has_key = key in map(str.lower, new.values)
    return after if has_key and others[0] == others[1] and not new.problems else None
