"""Brackets around several rows, in spellings that the converter lacks."""

import re

from scholarfolio.maths import tex

_BRACKET = r"\s*+(\\[A-Za-z]++|\\.|[^\\{}])"
_SIDE = re.compile(rf"\\\\|\\(left|right)(?![A-Za-z]){_BRACKET}", re.DOTALL)
_FRACTION = re.compile(rf"\\(atop|over|above)withdelims{_BRACKET}{_BRACKET}", re.DOTALL)


def stack_rows(latex: str) -> str:
    r"""Give the rows between ``\left`` and ``\right`` an environment of their own."""
    made, position = [""], 0
    for side in _SIDE.finditer(latex):
        made[-1] += latex[position : side.start()]
        position = side.end()
        if side[1] == "right" and len(made) > 1:
            body = made.pop()
            has_rows = len(tex.split(body, r"\\")) > 1
            made[-1] += rf"\begin{{gathered}}{body}\end{{gathered}}" if has_rows else body
        made[-1] += side[0]
        if side[1] == "left":
            made.append("")
    return "".join(made) + latex[position:]


def bracket_fractions(latex: str) -> str:
    r"""Plain TeX's ``{a \atopwithdelims() b}`` as ``{\left({a \atop b}\right)}``."""
    while found := _FRACTION.search(latex):
        start = _group_start(latex, found.start())
        end = start + len(tex.argument(f"{{{latex[start:]}}}", 0)[0])
        fraction = rf"{latex[start : found.start()]}\{found[1]} {latex[found.end() : end]}"
        latex = rf"{latex[:start]}\left{found[2]}{{{fraction}}}\right{found[3]} {latex[end:]}"
    return latex


def _group_start(latex: str, position: int) -> int:
    """The offset after the brace that opens the group around ``position``."""
    starts = [0]
    for token in re.finditer(r"\\.|[{}]", latex[:position], re.DOTALL):
        if token[0] == "{":
            starts.append(token.end())
        elif token[0] == "}" and len(starts) > 1:
            starts.pop()
    return starts[-1]
