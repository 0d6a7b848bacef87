"""The reader of plain text: a typed CV, a page saved as text, or pasted references."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from scholarfolio.cv_import.blocks import Block, Cell, Place, Source
from scholarfolio.cv_import.readers.appearance import BULLETS, MARKER, with_markers, with_rules
from scholarfolio.cv_import.readers.limits import refuse_long_text
from scholarfolio.model.styled_text import StyledText
from scholarfolio.sources.years import MODERN_YEAR
from scholarfolio.storage.saved_text import read_saved_text

_POINTS = 6  #: of one character
#: Editors and mail programs wrap lines at a width in this range.
_WIDTHS = range(50, 133)
_RULE = re.compile(r"(?:[-=_~*#+─━═—–] ?){3,}")
_HEADING = re.compile(r"(#{1,6}) ++(.*)|(={2,6}) *+([^=]++)=+|[-*]{3,}+ *+([^-*]++)[-*]{3,}")
_OPENS_ITEM = re.compile(rf"[{BULLETS}]|(?:{MARKER.pattern})\s")
#: Two spaces may end a sentence, and so part cells only beside a year.
_GAP = re.compile(r"\s{3,}|\s?\t\s?|(?<=\d\d)  |(?<![.,;:])  (?=(?:19|20)\d\d)|(?<!\.)\.{5,}")
_OPENS_WITH_YEAR = re.compile(rf"{MODERN_YEAR}\b(?![.,;)])")
_OPENS_WITH_AUTHOR = re.compile(r"[^\W\d][\w'’-]+,? [A-Z]{1,3}\b[.,]|\[")


class _Line(NamedTuple):
    number: int
    text: str  #: without its indent
    indent: int
    end: int  #: its last column
    is_spaced: bool


def read(path: Path) -> Source:
    text = read_saved_text(path)
    refuse_long_text(path, len(text))
    lines = _lines(text)
    blocks, rules = list[Block](), list[int]()
    for paragraph in _unwrapped(lines):
        if not _RULE.fullmatch(paragraph[0].text):
            blocks.append(_block(paragraph, path.name))
        elif blocks and not paragraph[0].is_spaced:
            blocks[-1] = replace(blocks[-1], is_ruled=True)
        else:
            rules.append(len(blocks))
    return Source([block for block in with_rules(with_markers(blocks), rules) if block.cells])


def _lines(text: str) -> list[_Line]:
    lines: list[_Line] = []
    for number, line in enumerate(re.sub("[\u200b\ufeff\xad]", "", text).split("\n"), 1):
        if words := line.replace("\xa0", " ").strip():
            wide = line.expandtabs().rstrip()
            is_spaced = bool(lines) and lines[-1].number < number - 1
            lines.append(_Line(number, words, len(wide) - len(wide.lstrip()), len(wide), is_spaced))
    return lines


def _wrapping_width(lines: Sequence[_Line]) -> int | None:
    """Find the column at which lines were wrapped, if any sentence runs on from a full line."""
    ends = sorted(line.end for line in lines if " " in line.text and "://" not in line.text)
    width = ends[len(ends) * 19 // 20] if ends else 0
    full = [(a, b) for a, b in pairwise(lines) if _is_full(a, b, width)]
    running_on = [b for a, b in full if b.text[0].islower() or b.indent > a.indent or _is_open(a)]
    return width if width in _WIDTHS and 4 * len(running_on) >= max(len(full), 1) else None


def _is_open(line: _Line) -> bool:
    return bool(re.search(r"(?:[,&:]|\b(?:and|of|the|in|for|on|to|with|an?))$", line.text[-6:]))


def _is_full(line: _Line, below: _Line, width: int) -> bool:
    """Tell whether a line had no room for the first word below, which opens nothing new."""
    is_new = below.is_spaced or _OPENS_ITEM.match(below.text) or _GAP.search(below.text)
    is_rule = _RULE.fullmatch(line.text) or _RULE.fullmatch(below.text)
    return not (is_new or is_rule) and line.end + 1 + len(below.text.split()[0]) > width - 3


def _unwrapped(lines: Sequence[_Line]) -> list[list[_Line]]:
    width = _wrapping_width(lines)
    paragraphs: list[list[_Line]] = []
    for line in lines:
        if paragraphs and width and _runs_on(paragraphs[-1], line, width):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _runs_on(paragraph: Sequence[_Line], line: _Line, width: int) -> bool:
    first, last = paragraph[0], paragraph[-1]
    last_cell = _GAP.split(last.text)[-1]
    is_flush_right = last_cell != last.text and len(last_cell) < 25
    if is_flush_right or not _is_full(last, line, width):
        return False
    if line.indent < last.indent:  # under an indented first line, or the next of a hanging list
        return len(paragraph) == 1 and (line.text[0].islower() or _is_open(last))
    if line.indent > first.indent or _OPENS_ITEM.match(first.text) or _is_open(last):
        return True
    has_ended = re.search(r"[\d.)]$", last.text) and any(
        re.search(r"\d{4}", a.text) for a in paragraph[-6:]
    )
    return not (
        _OPENS_WITH_YEAR.match(line.text) or (has_ended and _OPENS_WITH_AUTHOR.match(line.text))
    )


def _block(paragraph: Sequence[_Line], file: str) -> Block:
    first, level = paragraph[0], 0
    pieces = [first.text]
    for above, line in pairwise(paragraph):
        pieces += ["" if re.search(r"\w[-–]$", above.text[-2:]) else " ", line.text]
    text = "".join(pieces)
    if heading := _HEADING.fullmatch(text):
        level = len(heading[1] or heading[3] or "#")
        text = (heading[2] or heading[4] or heading[5]).rstrip("# ")
    # A lone asterisk at the margin may open a footnote. One that is indented is a bullet.
    marker = text[0] if first.indent and re.match(r"[*+o] ", text) else ""
    parts = (" ".join(part.split()) for part in _GAP.split(text[len(marker) :]))
    cells = tuple(Cell(StyledText.of(part)) for part in parts if part)
    place = Place(file, "line", first.number)
    return Block(cells, place, level, marker, first.indent * _POINTS, is_spaced=first.is_spaced)
