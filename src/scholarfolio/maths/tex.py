"""The pieces of TeX's syntax: commands, arguments, comments, rows and cells."""

import re
from collections.abc import Callable
from itertools import accumulate

COMMAND = re.compile(r"\\(?:[A-Za-z]+|.)", re.DOTALL)
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|[^}]", re.DOTALL)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_SPACE = re.compile(r"\s*")
_OPTION = re.compile(r"\[([^\]]{0,200})\]")
_NESTING = re.compile(r"\\[A-Za-z]+|\\.|[{}&]", re.DOTALL)
_DEPTHS = {"{": 1, "}": -1, r"\begin": 1, r"\end": -1}
_PERCENT = re.compile(r"(\\.)|(\d ?)?%", re.DOTALL)
#: A command, with its argument if that is words.
_NAMED = re.compile(
    r"\\(?:text|math|mbox|operatorname|label|tag|begin|end)\w*\s*\{[^{}]*\}|\\[A-Za-z]+|\\."
)
_WORDS = re.compile(r"[^\W\d_]{3}|[a-z]{2} [a-z]{2}|[\u2e80-\ud7af]")
_ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{([^{}]*)\}")


class TexError(Exception):
    """The reason why a formula cannot be typeset. Its message gives the cause, then the remedy."""


def group_end(text: str, start: int) -> int | None:
    """Return the offset after the brace that closes the one at ``start``."""
    depth = 0
    for brace in _BRACE.finditer(text, start):
        depth += _DEPTHS.get(brace[0], 0)
        if depth == 0:
            return brace.end()
    return None


def is_balanced(text: str) -> bool:
    return group_end(f"{{{text} }}", 0) == len(text) + 3


def depth(text: str) -> int:
    """Count the groups and environments round the innermost part of a formula."""
    return max(accumulate((_DEPTHS.get(token, 0) for token in _NESTING.findall(text)), initial=0))


def skip_space(text: str, start: int) -> int:
    return found.end() if (found := _SPACE.match(text, start)) else start


def argument(text: str, start: int) -> tuple[str, int]:
    """Return a command's argument at ``start``, without its braces, and the offset after it."""
    start = skip_space(text, start)
    if text.startswith("{", start):
        end = group_end(text, start) or len(text) + 1
        return text[start + 1 : end - 1], min(end, len(text))
    token = _TOKEN.match(text, start)
    return (token[0], token.end()) if token else ("", start)


def option(text: str, start: int, *, spaced: bool = True) -> tuple[str | None, int]:
    """Return any argument in square brackets at ``start``, and the offset after it."""
    found = _OPTION.match(text, skip_space(text, start) if spaced else start)
    return (found[1], found.end()) if found else (None, start)


def environment(text: str, start: int) -> tuple[str, str, int] | None:
    """Return the name and body of the environment at ``start``, and the offset after it."""
    if not (opening := _ENVIRONMENT.match(text, start)) or opening[1] != "begin":
        return None
    depth = 0
    for mark in _ENVIRONMENT.finditer(text, start):
        if mark[2] == opening[2]:
            depth += 1 if mark[1] == "begin" else -1
        if depth == 0:
            return opening[2], text[opening.end() : mark.start()], mark.end()
    return None


def split(text: str, separator: str) -> list[str]:
    """Split a formula into rows or cells, at the separators outside any group or environment."""
    pieces, position, depth = [], 0, 0
    for token in _NESTING.finditer(text):
        depth += _DEPTHS.get(token[0], 0)
        if depth == 0 and token[0] == separator:
            pieces.append(text[position : token.start()])
            position = token.end()
    return [*pieces, text[position:]]


def replace_calls(text: str, names: str, replace: Callable[[str, str], str]) -> str:
    """Replace each call of these one-argument commands by ``replace(name, argument)``."""
    pattern = re.compile(rf"\\\\|\\({names})(?![A-Za-z])")
    pieces, position = [], 0
    while found := pattern.search(text, position):
        typed, end = argument(text, found.end()) if found[1] else ("", found.end())
        pieces += [text[position : found.start()], replace(found[1], typed) if found[1] else r"\\"]
        position = end
    return "".join(pieces) + text[position:]


def without_comments(text: str) -> str:
    """Drop each "%" and the rest of its line, unless it is a number's percent sign."""
    pieces, position = [], 0
    while found := _PERCENT.search(text, position):
        pieces.append(text[position : found.start()])
        position = found.end()
        rest = text[position : position + 2000].partition("\n")[0]
        if found[1]:
            pieces.append(found[1])
        elif found[2] and _is_percent_sign(found[2], rest, is_multiline="\n" in text.strip()):
            pieces.append(rf"{found[2]}\%")
        else:
            pieces.append(found[2] or "")
            position = end if (end := text.find("\n", position)) >= 0 else len(text)
    return "".join(pieces) + text[position:]


def _is_percent_sign(before: str, rest: str, *, is_multiline: bool) -> bool:
    """Tell a number's "%" from a comment's: in "50% + x", nobody means the rest to vanish."""
    if group_end("{" + rest, 0):  # as in \text{50% of cases}
        return True
    symbols = _NAMED.sub(" ", rest).partition("%")[0]
    if before.endswith(" ") and is_multiline:
        return not symbols.strip(" &.,;") or symbols.lstrip().startswith("&")
    is_short_remark = before.endswith(" ") and re.search(r"[a-z][a-z\d]", symbols)  # "2 % v2"
    return not (is_short_remark or _WORDS.search(symbols))
