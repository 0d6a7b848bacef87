"""Merging the user's changes to a text with this version's, line by line.

difflib finds the changes. Users may have no git, and the library merge3 is under the GPL.
"""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple


class _Change(NamedTuple):
    """Lines that replace the original's from ``start`` up to ``end``."""

    start: int
    end: int
    lines: tuple[str, ...]


def merge(original: str, users: str, new: str) -> str | None:
    """Make both sides' changes to the original. Return None if the two sides clash."""
    lines = _lines(original)
    theirs = _changes(lines, _lines(users))
    ours = [change for change in _changes(lines, _lines(new)) if change not in theirs]
    if any(_clash(lines, a, b) or _clash(lines, b, a) for a, b in product(ours, theirs)):
        return None
    merged, done = [], 0
    for change in sorted([*ours, *theirs], key=lambda change: (change.start, change.end)):
        merged += [*lines[done : change.start], *change.lines]
        done = change.end
    return "".join([*merged, *lines[done:]])


def distance(one: str, other: str) -> int:
    """Count the lines that only one of two texts has. Spacing and blank lines do not count."""
    a, b = _words(one), _words(other)
    return len(a) + len(b) - 2 * _shared(a, b)


def nearest(originals: Iterable[str], text: str) -> str:
    """Choose the original that a text most likely started from. A tie goes to the first."""
    return min(originals, key=lambda original: (original != text, distance(original, text)))


def descends_from(original: str, text: str) -> bool:
    """Tell an edited file from an unrelated one, by whether it keeps a third of the lines."""
    lines = _words(original)
    return 3 * _shared(lines, _words(text)) >= len(lines)


def _changes(original: list[str], changed: list[str]) -> list[_Change]:
    steps = SequenceMatcher(None, original, changed, autojunk=False).get_opcodes()
    return [_Change(a, b, tuple(changed[c:d])) for kind, a, b, c, d in steps if kind != "equal"]


def _clash(original: list[str], first: _Change, second: _Change) -> bool:
    """Tell whether two changes overlap, or whether the first takes away what the second adds to."""
    if first.start < second.end and second.start < first.end:
        return True
    if not first.end == second.start == second.end:
        return False
    if not _starts_indented(second.lines):  # a block of its own, such as a function or a table
        return first.start == first.end and _are_alike(first.lines, second.lines)
    if first.start == first.end or not first.lines:
        return True
    return _indent(first.lines[-1]) != _indent(original[first.end - 1])


def _are_alike(one: Iterable[str], other: Iterable[str]) -> bool:
    """Tell whether two added blocks are versions of one block, which must not stand twice."""
    a, b = "".join(one), "".join(other)
    return 2 * distance(a, b) <= len(_words(a + b)) and bool(a.strip() and b.strip())


def _starts_indented(lines: Iterable[str]) -> bool:
    return _indent(next(filter(str.strip, lines), "")) > 0


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))


def _lines(text: str) -> list[str]:
    return re.findall(r".*\n|.+", text)  # str.splitlines also breaks at a form feed


def _words(text: str) -> list[str]:
    return [" ".join(line.split()) for line in _lines(text) if line.strip()]


def _shared(a: list[str], b: list[str]) -> int:
    return sum(size for *_, size in SequenceMatcher(None, a, b, False).get_matching_blocks())
