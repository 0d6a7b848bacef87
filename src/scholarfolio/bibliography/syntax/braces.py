"""Braces, counted as BibTeX counts them: a backslash does not hide one."""

import re

_BRACE = re.compile(r"[{}]")


def group_end(text: str, start: int, stop: int | None = None) -> int | None:
    """The offset after the brace that closes the one at ``start``."""
    depth = 0
    for brace in _BRACE.finditer(text, start, len(text) if stop is None else stop):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.end()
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


def argument(text: str, start: int) -> tuple[str, int]:
    """A command's argument at ``start``, without its braces, and the offset after it."""
    while text[start : start + 1] == " ":
        start += 1
    if text[start : start + 1] == "{":
        end = group_end(text, start) or len(text) + 1
        return text[start + 1 : end - 1], min(end, len(text))
    token = _TOKEN.match(text, start)
    return (token[0], token.end()) if token else ("", start)


_TOKEN = re.compile(r"\\[A-Za-z]+|\\?[^}]")
