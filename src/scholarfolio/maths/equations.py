"""The numbers of one page's equations: ``\\label``, ``\\tag``, and the references to them."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from string import ascii_lowercase
from typing import NamedTuple

from scholarfolio.maths import tex
from scholarfolio.maths.delimiters import REFERENCE, Found, change_words, pieces

_NUMBERS_ROWS = ("align", "alignat", "flalign", "gather", "eqnarray")
_HOLDS_ROWS = (*_NUMBERS_ROWS, "equation", "aligned", "gathered", "split", "subequations")
_MARK = re.compile(r"\\(?:label|tag)(?![A-Za-z])")
_UNNUMBERED = re.compile(r"\\no(?:number|tag)(?![A-Za-z])")
#: An apostrophe that ends a tag, or a part of one, as in "1'" and "2'a".
_PRIME = re.compile(r"(?<!\\)'(?![A-Za-z]{2}|s\b)")
_MAX_TAG = 1_000


class Numbered(NamedTuple):
    latex: str  #: the formula with no label, and a ``\tag`` on each row that has its own number
    number: int | str | None  #: the whole formula's number, or the LaTeX of its tag
    labels: list[str]


class Equations:
    def __init__(self) -> None:
        self._count = 0
        self._letters: int | None = None  # how many equations a group has lettered so far
        self.numbers: dict[str, str] = {}  #: each label's number, as LaTeX text

    def add(self, latex: str, *, is_counted: bool, is_named: bool = False) -> Numbered:
        """Number the next displayed formula. With ``is_named``, it gets a number in any case."""
        name, before, body, after = _unwrapped(latex)
        rows = tex.split(body, r"\\")
        marked = sum(bool(_MARK.search(row)) for row in rows)
        has_rows = name.rstrip("*") in _NUMBERS_ROWS and len(rows) > 1
        is_refused = bool(_UNNUMBERED.search(latex)) and not is_named
        is_grouped = self._letters is not None
        labels: list[str] = []
        if not (marked > 1 or (has_rows and (marked or is_refused or is_grouped))):
            latex, number = self._row(latex, is_counted and not is_refused, labels)
            return Numbered(latex, number, labels)
        counts_all = name in _NUMBERS_ROWS and (r"\label" in body or (is_counted and not is_named))
        for n, row in enumerate(rows):
            wanted = counts_all and bool(row.strip()) and not _UNNUMBERED.search(row)
            row, number = self._row(row, wanted, labels)
            rows[n] = row if number is None else rf"{row}\tag{{{number}}}"
        latex = before + r"\\".join(rows) + after
        return Numbered(latex, self._next() if is_named else None, labels)

    @contextmanager
    def group(self, labels: Iterable[str]) -> Iterator[None]:
        """Give the equations that are added meanwhile one number, and each a letter after it."""
        self.name(labels, self._next())
        self._letters = 0
        yield
        self._letters = None

    def name(self, labels: Iterable[str], number: object) -> None:
        """Give labels a number. A label that is repeated keeps its first."""
        self.numbers = dict.fromkeys(labels, str(number)) | self.numbers

    def _next(self) -> int | str:
        if self._letters is None:
            self._count += 1
            return self._count
        rounds, letter = divmod(self._letters, len(ascii_lowercase))
        self._letters += 1
        return f"{self._count}{ascii_lowercase[letter] * (rounds + 1)}"

    def _row(self, row: str, is_counted: bool, labels: list[str]) -> tuple[str, int | str | None]:
        marks: dict[str, list[str]] = {"label": [], "tag": [], "tag*": []}

        def take(name: str, typed: str) -> str:
            typed = typed if name == "label" else change_words(typed, partial(_PRIME.sub, "′"))
            marks[name].append(typed.strip())
            return rf"\tag*{{{typed}}}" if name == "tag*" else " "

        row = tex.replace_calls(row, r"label|tag\*|tag", take)
        tags = marks["tag"] + marks["tag*"]
        number = tags[0] if tags else self._next() if is_counted or marks["label"] else None
        self.name(marks["label"], number)
        labels += marks["label"]
        return row, None if marks["tag*"] else number

    def resolve(self, latex: str, *, is_text: bool = False) -> tuple[str, list[str]]:
        """Put numbers in place of the references in a formula, or in the text of a tag.

        Also return the labels that have no number.
        """
        unknown: list[str] = []

        def number(label: str) -> str:
            if (shown := self._number(label)) is None:
                unknown.append(label)
            return "?" if shown is None else shown

        def numbers(found: re.Match[str]) -> str:
            shown = _as_referred(found, number)
            return shown if is_text else rf"\text{{{shown}}}"

        return REFERENCE.sub(numbers, latex), unknown

    def _number(self, label: str) -> str | None:
        """Return a label's number, which may be a tag that refers to others, but not to itself."""
        shown = self.numbers.get(label)
        for _ in self.numbers:
            if shown is None or len(shown) > _MAX_TAG:
                break
            if not REFERENCE.search(shown):
                return shown
            shown = REFERENCE.sub(
                lambda found: _as_referred(found, lambda label: self.numbers.get(label, "?")), shown
            )
        return None


def referred_labels(reference: re.Match[str]) -> tuple[list[str], str]:
    """Return the labels in a reference, and the text that goes between their numbers."""
    if reference[1].endswith("range"):
        return [label.strip() for label in reference[2].split("}{")], "–"
    is_list = reference[1].lower().endswith("cref")
    return [each.strip() for each in (reference[2].split(",") if is_list else [reference[2]])], ", "


def _as_referred(reference: re.Match[str], number: Callable[[str], str]) -> str:
    labels, between = referred_labels(reference)
    shape = "{}" if reference[1] == "ref" else "({})"
    return between.join(shape.format(number(label)) for label in labels)


def asks_for_number(latex: str) -> bool:
    """Tell whether a formula is an environment that LaTeX numbers."""
    whole = tex.environment(latex, 0)
    return whole is not None and whole[0] in (*_NUMBERS_ROWS, "equation", "multline")


def subequations(latex: str) -> tuple[list[str], list[str | Found]] | None:
    """Split a ``subequations`` environment into its own labels, and its words and formulas."""
    whole = tex.environment(latex, 0)
    if not whole or whole[0] != "subequations" or latex[whole[2] :].strip():
        return None
    labels: list[str] = []

    def take(_: str, typed: str) -> str:
        labels.append(typed.strip())
        return ""

    parts = [
        tex.replace_calls(each, "label", take) if isinstance(each, str) else each
        for each in pieces(whole[1])
    ]
    has_equations = any(not isinstance(each, str) and each.block for each in parts)
    return (labels, parts) if has_equations else None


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
