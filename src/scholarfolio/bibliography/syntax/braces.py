"""Braces, counted as BibTeX counts them: a backslash does not hide one."""

import re

_BRACE = re.compile(r"[{}]")
_PARENTHESIS = re.compile(r"[()]")


def group_end(text: str, start: int, stop: int | None = None) -> int | None:
    """Return the offset after the brace or parenthesis that closes the one at ``start``."""
    marks, depth = _PARENTHESIS if text.startswith("(", start) else _BRACE, 0
    for mark in marks.finditer(text, start, len(text) if stop is None else stop):
        depth += 1 if mark[0] in "{(" else -1
        if depth == 0:
            return mark.end()
    return None


def balance(text: str) -> str:
    """Leave out each brace that has no partner."""
    if "{" not in text and "}" not in text:
        return text
    opened: list[int] = []
    strays: set[int] = set()
    for brace in _BRACE.finditer(text):
        if brace[0] == "{":
            opened.append(brace.start())
        elif opened:
            opened.pop()
        else:
            strays.add(brace.start())
    if not (opened or strays):
        return text
    strays.update(opened)
    return _BRACE.sub(lambda brace: "" if brace.start() in strays else brace[0], text)
