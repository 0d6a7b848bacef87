"""From bands to blocks."""

import math
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from scholarfolio.cv_import.blocks import Block, Cell, Place
from scholarfolio.cv_import.readers.appearance import with_rules
from scholarfolio.cv_import.readers.pdf.bands import Band, bands_of
from scholarfolio.cv_import.readers.pdf.canvas import Box
from scholarfolio.cv_import.readers.pdf.columns import Column
from scholarfolio.cv_import.readers.pdf.joining import Joiner
from scholarfolio.cv_import.readers.pdf.margins import Page
from scholarfolio.cv_import.readers.pdf.pieces import Piece, is_open_range
from scholarfolio.cv_import.readers.pdf.wrapping import Habits, Stack, reads_on
from scholarfolio.model.styled_text import StyledText

_MIN_SPACE = 1.5  #: in points
_MAX_CELLS = 30

Look = tuple[int, float, bool]  #: where a line starts, its size, and whether it is bold


@dataclass
class Row:
    """A block that may still get more lines."""

    stacks: list[Stack]
    column: Column
    left: float  #: of the text in its column
    lowest: Piece
    is_spaced: bool = False
    is_table: bool = False

    @property
    def first(self) -> Piece:
        return self.stacks[0].pieces[0]

    @property
    def highest(self) -> Piece:
        return min((stack.pieces[0] for stack in self.stacks), key=lambda piece: piece.y)


class Flow:
    def __init__(self, columns: list[Column], is_by_typst: bool) -> None:
        self.habits, self.rows = Habits(columns, is_by_typst), list[Row]()
        #: Whether the latest block of each look had space above it. A page's top does not show.
        self._spacing: dict[Look, bool] = {}
        #: The latest space above a block, and the looks of the blocks since.
        self._room, self._looks = 0.0, set[Look]()
        left = min((column.left for column in columns if column.side != "right"), default=0)
        second = min((each.left for each in columns if each.side == "right"), default=math.inf)
        for column in columns:
            own_left = second if column.left >= second - 1 else left
            for n, band in enumerate(bands_of(column.pieces)):
                if not (self.rows and self._extends(self.rows[-1], band, is_turn=n == 0)):
                    self._start(band, column, own_left, is_turn=n == 0)

    def _start(self, band: Band, column: Column, left: float, is_turn: bool) -> None:
        limits = [min(piece.left for piece in cell) for cell in band[1:]]
        stacks = [self._stack(*each) for each in zip(band, [*limits, None], strict=True)]
        row = Row(stacks, column, left, max((cell[-1] for cell in band), key=lambda p: p.y))
        is_tall = any(len(cell) > 1 for cell in band) or row.first.tag.is_in_table
        row.is_table = len(band) > (1 if is_tall else 2)
        look = (round(row.first.left), row.first.size, row.first.text.styles[0].bold)
        if is_turn:
            row.is_spaced = self._spacing.get(look, bool(self.rows))
        else:
            above = self.rows[-1]
            extra = self.habits.extra_space(above.lowest, row.highest)
            row.is_spaced = self._spacing[look] = self._is_spaced(row, look, extra)
        self.rows.append(row)

    def _is_spaced(self, row: Row, look: Look, extra: float) -> bool:
        """Tell room above an item from the smaller steps between its title, place and date."""
        is_step = look not in self._looks and extra < min(0.5 * self._room, 0.6 * row.first.size)
        is_spaced = row.first.is_heading or (extra > _MIN_SPACE and not is_step)
        if is_spaced:
            self._room, self._looks = extra, set()
        self._looks.add(look)
        return is_spaced

    def _stack(self, cell: list[Piece], limit: float | None) -> Stack:
        stack = Stack(cell[:1])
        for above, piece in pairwise(cell):
            is_date = (
                len(cell) == 2 and piece.is_date and len(above.text) < 16 and not above.is_date
            )
            is_joined = piece.is_heading or is_date or is_open_range(above, piece)
            if not (is_joined or self.habits.wraps(stack, piece, limit)):
                stack.breaks.add(len(stack.pieces))
            stack.pieces.append(piece)
        return stack

    def _extends(self, row: Row, band: Band, is_turn: bool) -> bool:
        """Add a band to the row above, if each of its cells goes on with one of the row's."""
        if len(band) + len(row.stacks) > _MAX_CELLS:
            return False
        if self._is_stretched(row, band):
            first, last = band[0][0], band[-1][0]
            first.text = StyledText.joined((cell[0].text for cell in band), " ")
            first.right, first.has_space, band = last.right, last.has_space, [[first]]
        places = [_stack_above(row, cell[0], is_turn) for cell in band]
        if is_ended := self._ends_paragraph(row, band, places):
            places[1] = None
        taken = [n for n in places if n is not None]
        if places[0] is None or len(set(taken)) < len(taken):
            return False
        limits = [stack.pieces[0].left for stack in row.stacks[1:]]
        is_plain, broken = len(band) == 1 or is_ended, set[int]()
        for cell, n in zip(band, places, strict=True):
            if n is None:
                if not (is_ended or (cell[0].is_date and len(row.stacks) == 1)):
                    return False
                continue
            stack, piece = row.stacks[n], cell[0]
            above, limit = stack.pieces[-1], limits[n] if n < len(limits) else None
            if (
                len(row.stacks) > 1
                and len(stack.pieces) == 1
                and above.is_date
                and _is_beside(row, n)
            ):
                if not is_open_range(above, piece) or is_turn:
                    return False
                is_plain = True
            elif self.habits.wraps(stack, piece, limit, is_turn):
                is_tagged = above.tag.paragraph == piece.tag.paragraph != 0 and not is_turn
                hangs = piece.left > stack.pieces[0].left + 3 and None in places
                is_plain |= (reads_on(above, piece) or is_tagged or hangs) and not (
                    piece.is_date and len(band) > 1
                )
            elif (
                n and is_plain and not is_turn and self._is_in_cell(row, band, above, piece, limit)
            ):
                broken.add(n)
            else:
                return False
        if is_plain:
            self._append(row, band, places, broken)
        return is_plain

    def _ends_paragraph(self, row: Row, band: Band, places: list[int | None]) -> bool:
        """Tell whether a band is a paragraph's last line, with a cell pushed to its right end."""
        if len(band) != 2 or places[0] != len(row.stacks) - 1 or places[1] != places[0]:
            return False
        above, piece = row.stacks[-1].pieces[-1], band[0][0]
        is_bold = above.text.share("bold") == piece.text.share("bold") == 1
        is_open = reads_on(above, piece) or above.text.plain[-1] == ";" or is_bold
        return is_open and band[1][0].right > piece.edge - piece.size

    def _append(self, row: Row, band: Band, places: list[int | None], broken: set[int]) -> None:
        for cell, n in zip(band, places, strict=True):
            more = self._stack(cell, None)
            if n is None:
                row.stacks.append(more)
                continue
            stack = row.stacks[n]
            stack.breaks.update(len(stack.pieces) + each for each in more.breaks)
            if n in broken:
                stack.breaks.add(len(stack.pieces))
            stack.pieces += cell
        row.lowest = max((cell[-1] for cell in band), key=lambda piece: piece.y)

    def _is_in_cell(
        self, row: Row, band: Band, above: Piece, piece: Piece, limit: float | None
    ) -> bool:
        """Tell whether a line that the writer started is still in a cell.

        That is so in a wide table, and for a date under a place that is set flush right.
        """
        if piece.label or (limit is not None and piece.right > limit):
            return False
        is_close = self.habits.extra_space(above, piece) < _MIN_SPACE
        if piece.is_date and not above.is_date and abs(above.right - piece.right) < 2:
            return self.habits.extra_space(above, piece) < 0.3 * piece.size
        return (
            len(band) == 1 and len(row.stacks) > 2 and is_close and abs(above.left - piece.left) < 2
        )

    def _is_stretched(self, row: Row, band: Band) -> bool:
        """Tell whether a band is a justified line whose spaces are as wide as gaps."""
        above, last = row.stacks[-1].pieces[-1], band[-1][0]
        if len(band) < 2 or any(len(cell) > 1 or " " in cell[0].text.plain for cell in band):
            return False
        is_flush = abs(above.right - last.right) < 1.5 and len(above.text) > 40
        return is_flush and not last.is_date and self.habits.wraps(row.stacks[-1], band[0][0], None)


def _is_beside(row: Row, n: int) -> bool:
    """Tell whether a cell that looks like a date is one, since it is the row's shortest."""
    return len(row.stacks[n].pieces[0].text) <= min(len(s.pieces[0].text) for s in row.stacks) + 12


def _stack_above(row: Row, piece: Piece, is_turn: bool) -> int | None:
    if is_turn and len(row.stacks) == 1:
        return 0
    for n, stack in enumerate(row.stacks):
        above = stack.pieces[-1]
        if piece.left < above.right and above.left < piece.right:
            return n
    return None


def blocks_of(flow: Flow, pages: list[Page], joiner: Joiner, name: str) -> list[Block]:
    ends = defaultdict(set)
    for row in flow.rows:
        ends[round(row.first.left)].add(round(row.first.right))
    blocks = []
    for row in flow.rows:
        # Where lines of many lengths start, one may be in the middle by chance.
        is_flush = len(ends[round(row.first.left)]) > 3
        is_centred = not is_flush and _is_centred(row, pages[row.first.page - 1])
        blocks.append(_block(row, joiner, name, is_centred))
    on_page = defaultdict(list)
    for n, row in enumerate(flow.rows):
        on_page[row.first.page, row.column.side].append((row.highest.y, n))
    gaps = [
        gap
        for (number, _), tops in on_page.items()
        for tops in [sorted(tops)]
        for rule in pages[number - 1].rules
        if (gap := _rule_gap(rule, flow.rows, tops)) is not None
    ]
    return with_rules(blocks, gaps)


def _rule_gap(rule: Box, rows: list[Row], tops: list[tuple[float, int]]) -> int | None:
    """Return the index of the block after a rule that stands between two blocks, near one."""
    at = bisect_left(tops, (rule.bottom, 0))
    for _, n in tops[max(at - 1, 0) : at + 1]:
        row = rows[n]
        first, size = row.first, row.first.size
        if len(row.stacks) > 1 or rule.right < row.left or rule.left > first.right + 3 * size:
            continue
        if any(
            p.left - size < rule.left < rule.right < p.right + size for p in (first, row.lowest)
        ):
            continue  # an underline
        if 0 < rule.bottom - row.lowest.y < 1.6 * size and row.lowest.page == first.page:
            return n + 1
        if 0 <= first.y - rule.bottom < 2 * size:
            return n
    return None


def _is_centred(row: Row, page: Page) -> bool:
    first, edge = row.first, row.first.edge
    if len(row.stacks) > 1 or first.label or first.left < row.left + first.size:
        return False
    return first.right < edge - first.size and all(
        any(abs(piece.left + piece.right - middle) < 6 for middle in (page.width, row.left + edge))
        for piece in row.stacks[0].pieces
    )


def _block(row: Row, joiner: Joiner, name: str, is_centred: bool) -> Block:
    first, texts, marker = row.first, [_text(stack, joiner) for stack in row.stacks], ""
    if first.label and first.is_set_off:
        marker, texts[0] = first.label, texts[0][len(first.label) :].strip()
    is_single = len(row.stacks) == 1
    return Block(
        tuple(map(Cell, texts)),
        Place(name, "page", first.page),
        level=first.level if is_single or not row.is_table else 0,
        marker=marker,
        indent=round(first.left - row.left, 1),
        size=max(stack.pieces[0].size for stack in row.stacks),
        is_spaced=row.is_spaced,
        is_row=row.is_table,
        is_centred=is_centred,
        is_ruled=is_single and first.is_ruled,
    )


def _text(stack: Stack, joiner: Joiner) -> StyledText:
    cuts = pairwise([0, *sorted(stack.breaks), len(stack.pieces)])
    paragraphs = (joiner.joined([piece.text for piece in stack.pieces[a:b]]) for a, b in cuts)
    return StyledText.joined(paragraphs, "\n")
