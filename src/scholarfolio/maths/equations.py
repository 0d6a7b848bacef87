"""The numbers of one page's equations: ``\\label``, ``\\tag``, and the references to them."""

import re
from typing import NamedTuple

from scholarfolio.maths import tex
from scholarfolio.maths.delimiters import REFERENCE

_NUMBERS_ROWS = ("align", "alignat", "flalign", "gather", "eqnarray")
_HOLDS_ROWS = (*_NUMBERS_ROWS, "equation", "aligned", "gathered", "split", "subequations")
_MARK = re.compile(r"\\(?:label|tag)(?![A-Za-z])")
_UNNUMBERED = re.compile(r"\\no(?:number|tag)(?![A-Za-z])")


class Numbered(NamedTuple):
    latex: str  #: the formula with no label, and a ``\tag`` on each row that has its own number
    number: int | str | None  #: the whole formula's number, or the LaTeX of its tag
    labels: list[str]


class Equations:
    def __init__(self) -> None:
        self._count = 0
        self.numbers: dict[str, str] = {}  #: each label's number, as LaTeX text

    def add(self, latex: str, *, is_counted: bool, is_named: bool = False) -> Numbered:
        """Number the next displayed formula. With ``is_named``, it gets a number in any case."""
        name, before, body, after = _unwrapped(latex)
        rows = tex.split(body, r"\\")
        marked = sum(bool(_MARK.search(row)) for row in rows)
        numbers_rows = name.rstrip("*") in _NUMBERS_ROWS and len(rows) > 1
        labels: list[str] = []
        if marked < (1 if numbers_rows else 2):
            is_refused = len(rows) == 1 and _UNNUMBERED.search(latex) and not is_named
            latex, number = self._row(latex, is_counted and not is_refused, labels)
            return Numbered(latex, number, labels)
        counts_all = name in _NUMBERS_ROWS and r"\label" in body
        for n, row in enumerate(rows):
            wanted = counts_all and bool(row.strip()) and not _UNNUMBERED.search(row)
            row, number = self._row(row, wanted, labels)
            rows[n] = row if number is None else rf"{row}\tag{{{number}}}"
        return Numbered(
            before + r"\\".join(rows) + after, self._next() if is_named else None, labels
        )

    def _next(self) -> int:
        self._count += 1
        return self._count

    def _row(self, row: str, is_counted: bool, labels: list[str]) -> tuple[str, int | str | None]:
        marks: dict[str, list[str]] = {"label": [], "tag": [], "tag*": []}

        def take(name: str, typed: str) -> str:
            marks[name].append(typed.strip())
            return rf"\tag*{{{typed}}}" if name == "tag*" else " "

        row = tex.replace_calls(row, r"label|tag\*|tag", take)
        tags = marks["tag"] + marks["tag*"]
        number = tags[0] if tags else self._next() if is_counted or marks["label"] else None
        self.numbers |= dict.fromkeys(marks["label"], str(number))
        labels += marks["label"]
        return row, None if marks["tag*"] else number

    def resolve(self, latex: str) -> tuple[str, list[str]]:
        """Put numbers in place of a formula's references. Also return the unknown labels."""
        unknown = []

        def number(found: re.Match[str]) -> str:
            if (label := found[2].strip()) not in self.numbers:
                unknown.append(label)
            shown = self.numbers.get(label, "?")
            return rf"\text{{({shown})}}" if found[1] == "eqref" else rf"\text{{{shown}}}"

        return REFERENCE.sub(number, latex), unknown


def _unwrapped(latex: str) -> tuple[str, str, str, str]:
    """Take off the environments round a formula.

    Returns the innermost one's name, then the text before, inside and after that environment.
    """
    name, before, body, after = "", "", latex, ""
    while whole := tex.environment(body, tex.skip_space(body, 0)):
        if body[whole[2] :].strip() or whole[0].rstrip("*") not in _HOLDS_ROWS:
            break
        name, body = whole[:2]
        before, after = rf"{before}\begin{{{name}}}", rf"\end{{{name}}}{after}"
    return name, before, body, after
