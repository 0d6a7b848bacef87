"""What LaTeX and HTML have in common: text that flows into lines, cells and boxes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from scholarfolio.cv_import.blocks import Block, Cell, Place
from scholarfolio.cv_import.readers.appearance import (
    TYPED_RULE,
    with_markers,
    with_relative_sizes,
    with_rules,
)
from scholarfolio.model.styled_text import PLAIN, Style, StyledText
from scholarfolio.model.typed_text import PRIVATE_USE

#: In points: how far a list's text is indented, and how far its markers hang to the left of that.
LIST_INDENT, _HANG = 20, 10
#: A box with more lines than this holds a list, and not one thing.
_MOST_IN_CELL = 5
#: Shares of a line's width.
_FULL, _OVERFULL = 0.97, 1.08
_WIDE_GAP = re.compile(r"(?<![ \xa0]) ?(?:\xa0 ?){3,}|\u2003+")
_INVISIBLE = re.compile(f"[\xad\u200b\ufeff]|{PRIVATE_USE.pattern}")


class Look(NamedTuple):
    """How the text that comes next is set."""

    style: Style = PLAIN
    size: float = 1
    indent: float = 0
    is_centred: bool = False
    level: int = 0

    def styled(self, **changes: bool | str) -> "Look":
        return self._replace(style=self.style._replace(**changes))  # type: ignore[arg-type]


class Flow:
    """The blocks of a page or of a box. Until ``finished``, a block with no cells is a rule."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._columns: list[list[Block]] = []  #: the cells and boxes of the open line
        self._runs: list[tuple[str, Look, Place]] = []  #: of the open cell
        self._below: list[Block] = []
        self._marker: str | None = None  #: set while an item waits for its first line
        self._is_spaced = self._continues_item = False
        self._filled = 0.0  #: the share of the line that boxes of a set width take
        self.shift = 0.0  #: the space that opens the line

    @property
    def is_line_empty(self) -> bool:
        return not (self._runs or self._columns)

    def write(self, text: str, look: Look, place: Place) -> None:
        if self._filled > _FULL and text.strip():
            self.end_line()
        if self._runs or text.strip():
            self._runs.append((text, look, place))
        elif "\xa0" in text:
            self.gap(3)

    def gap(self, points: float) -> None:
        """Leave a wide space, which indents a line or parts two cells."""
        if self.is_line_empty:
            self.shift += points
        self.end_cell()

    def end_cell(self) -> None:
        if not self._runs:
            return
        runs, self._runs = self._runs, []
        sizes: Counter[float] = Counter()
        for text, look, _ in runs:
            sizes[look.size] += len(text.strip())
        pieces = (
            StyledText.of(_tidied("".join(run[0] for run in same)), style)
            for style, same in groupby(runs, lambda run: run[1].style)
        )
        parts = StyledText.joined(pieces).replace("  +", " ").split(_WIDE_GAP)
        texts = (part.replace(r"\s{2,}|[^\S ]", " ").strip() for part in parts)
        if cells := tuple(Cell(text) for text in texts if text):
            _, look, place = runs[0]
            size = max(sizes, key=sizes.__getitem__)
            block = Block(cells, place, look.level, "", look.indent, size)
            self._columns.append([replace(block, is_centred=look.is_centred)])

    def make_room(self, share: float) -> None:
        """Start a new line if a box that takes a share of the width does not fit on this one."""
        if self._filled + share > _OVERFULL and self._filled:
            self.end_paragraph()
        elif share > _FULL and self._runs:
            self.end_line()
        self._filled += share

    def add_box(self, blocks: Sequence[Block], look: Look) -> None:
        """Set the blocks of a box or a table beside whatever else is on the line."""
        if blocks:
            self.end_cell()
            self._columns.append([shifted(block, look.indent) for block in blocks])

    def add_below(self, blocks: Sequence[Block]) -> None:
        self._below += blocks

    def add_rule(self, place: Place) -> None:
        self._below.append(Block((), place))

    def start_item(self, marker: str) -> None:
        self.end_line()
        self._marker = marker
        self._is_spaced = not marker

    def end_list(self) -> None:
        self.end_paragraph()
        self._marker = None

    def break_line(self) -> None:
        """End a line as the writer did. To end an empty one leaves space."""
        is_in_item = self._marker is not None or self._continues_item
        self._is_spaced |= self.is_line_empty and bool(self.blocks)
        self.end_line()
        self._continues_item = is_in_item and self._marker is None and not self._is_spaced

    def end_paragraph(self) -> None:
        self.end_line()
        self._is_spaced = bool(self.blocks)

    def end_line(self) -> None:
        self.end_cell()
        if line := side_by_side(self._columns):
            shift = self.shift - (0 if self._marker is None else _HANG)
            first, *rest = (shifted(block, shift) for block in line)
            marker = self._marker or first.marker
            first = replace(first, marker=marker, is_spaced=self._is_spaced or first.is_spaced)
            if self._continues_item and _is_line(first) and _has_room(self.blocks[-1]):
                first = _as_lines([self.blocks.pop(), first])
            self.blocks += [first, *rest]
            self._marker, self._is_spaced = None, False
        self.blocks += self._below
        self._filled = 0
        self._columns, self._below, self.shift, self._continues_item = [], [], 0, False

    def close(self) -> list[Block]:
        self.end_line()
        return self.blocks


def _tidied(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def shifted(block: Block, points: float) -> Block:
    return replace(block, indent=block.indent + points) if points else block


def side_by_side(columns: Sequence[Sequence[Block]], *, is_row: bool = False) -> list[Block]:
    """Make one block of what opens each column, and put the rest below it.

    Columns that lay out a page, and not an item, come one after the other.
    """
    every = [block for column in columns for block in column]
    if not every or _lay_out_a_page([column for column in columns if column]):
        return every
    if len(columns) == 1 and not any(cell.field for cell in every[0].cells):
        return every
    cells, openers, below = list[Cell](), list[Block](), list[Block]()
    for column in columns:
        blocks = with_lines_joined([block for block in column if block.cells])
        if blocks and not (blocks[0].marker and openers):
            openers.append(blocks.pop(0))
            cells += openers[-1].cells
        elif is_row:
            cells.append(Cell(StyledText()))
        below += blocks
    rules = [block for block in every if not block.cells][:1]
    if not openers:
        return rules
    size = max(openers[0].size, max(openers, key=lambda block: len(block.text)).size)
    first = replace(openers[0], cells=tuple(cells), size=size, is_row=is_row or openers[0].is_row)
    # What follows a date or a field describes it. What follows a heading is a list of its own.
    is_dated = len(openers) > 1 and re.search(r"\d", openers[0].text.plain[:40])
    has_details = is_dated or any(cell.field for cell in cells)
    return [first, *rules, *(shifted(block, LIST_INDENT * bool(has_details)) for block in below)]


def as_item(blocks: Sequence[Block]) -> list[Block]:
    """Set the text beside a picture as one item, unless that text is a part of the page."""
    if not blocks or len(blocks) > 2 * _MOST_IN_CELL or any(block.level for block in blocks):
        return list(blocks)
    first, *rest = with_lines_joined(blocks)
    return [replace(first, is_spaced=True), *(shifted(block, LIST_INDENT) for block in rest)]


def _lay_out_a_page(columns: Sequence[Sequence[Block]]) -> bool:
    are_long = sum(len(with_lines_joined(column)) > 2 for column in columns) > 1
    has_heading = any(block.level for block in columns[0]) and any(len(c) > 1 for c in columns)
    has_sections = any(block.level in (1, 2) and len(c) > 1 for c in columns for block in c)
    return are_long or has_heading or has_sections or any(b.paper for c in columns for b in c)


def with_lines_joined(blocks: Sequence[Block]) -> list[Block]:
    """Make one cell of a box's first lines, unless they are so many that they are a list."""
    ends = (
        n
        for n, block in enumerate(blocks)
        if not _is_line(block) or (n and block.is_spaced) or blocks[0].size > 1.35 * block.size
    )
    count = next(ends, len(blocks))
    is_short = 1 < count <= _MOST_IN_CELL
    return [_as_lines(blocks[:count]), *blocks[count:]] if is_short else list(blocks)


def _is_line(block: Block) -> bool:
    return len(block.cells) == 1 and not (block.marker or block.level or block.paper)


def _has_room(block: Block) -> bool:
    return len(block.cells) == 1 and not block.paper and len(block.cells[0].text) < 2000


def _as_lines(blocks: Sequence[Block]) -> Block:
    text = StyledText.joined((block.text for block in blocks), "\n")
    return replace(blocks[0], cells=(blocks[0].cells[0]._replace(text=text),))


def with_field(blocks: Sequence[Block], field: str) -> list[Block]:
    """Say what a box holds. A description's list stays a list, and needs no name."""
    blocks = [block for block in blocks if block.cells]
    if not blocks or blocks[0].marker or blocks[0].paper:
        return blocks
    first, *rest = with_lines_joined(blocks)
    cells = (first.cells[0]._replace(field=field), *first.cells[1:])
    return [replace(first, cells=cells), *rest]


def finished(blocks: Sequence[Block]) -> list[Block]:
    """Turn rules, typed bullets and sizes into the looks of a whole page's blocks."""
    kept, rules = list[Block](), list[int]()
    for block in blocks:
        if not block.cells or TYPED_RULE.fullmatch(block.text.plain):
            rules.append(len(kept))
        elif any(c.isalnum() for c in block.text.plain):
            kept.append(block)
    return with_relative_sizes(with_rules(with_markers(kept), rules))
