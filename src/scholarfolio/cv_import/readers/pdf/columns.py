"""The columns of pages, in reading order."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from scholarfolio.cv_import.readers.pdf.canvas import Box
from scholarfolio.cv_import.readers.pdf.margins import Page
from scholarfolio.cv_import.readers.pdf.pieces import Piece, lines_of

_MIN_LINES = 8
_MAX_HEAD_LINES = 16
_MAX_SWITCHES = 3


@dataclass
class Column:
    """A part of one page that is read from top to bottom."""

    pieces: list[Piece]
    side: str = ""  #: "left" or "right", if another column stands beside it

    @property
    def left(self) -> float:
        return min(piece.left for piece in self.pieces)

    @property
    def right(self) -> float:
        return max(piece.right for piece in self.pieces)


def columns_of(pages: list[Page]) -> list[Column]:
    """Order all columns. A sidebar's parts come together, so that they interrupt no section."""
    ordered: list[Column] = []
    sidebar_end, sidebar_page = 0, -1
    for number, page in enumerate(pages):
        above, left, right, below = _divided(page)
        ordered += [above] if above.pieces else []
        if left.pieces:
            narrow, wide = sorted((left, right), key=lambda column: column.right - column.left)
            if narrow.right - narrow.left > 0.75 * (wide.right - wide.left):
                ordered += [left, right]
            elif sidebar_page == number - 1 >= 0 and not above.pieces:
                ordered.insert(sidebar_end, narrow)
                ordered.append(wide)
                sidebar_end, sidebar_page = sidebar_end + 1, number
            elif number:
                ordered += [left, right]
            else:
                ordered += [*_take_head(wide, page), narrow, wide]
                sidebar_end, sidebar_page = len(ordered) - 1, number
        ordered += [below] if below.pieces else []
    return ordered


def _take_head(main: Column, page: Page) -> list[Column]:
    """Take the name, with the lines close under it, from the top of the main column."""
    name, lines = max(page.pieces, key=lambda piece: piece.size), lines_of(main.pieces)
    end = next((n + 1 for n, line in enumerate(lines[:3]) if name in line), 0)
    while (
        0 < end < 5
        and lines[end][0].y - lines[end - 1][0].y < 2 * lines[end][0].size + lines[end - 1][0].size
    ):
        if lines[end][0].level or (end > 1 and lines[end][0].size > lines[end - 1][0].size):
            break
        end += 1
    main.pieces = [piece for line in lines[end:] for piece in line]
    return [Column([piece for line in lines[:end] for piece in line], main.side)] if end else []


def _divided(page: Page) -> tuple[Column, Column, Column, Column]:
    """Divide a page into what is above, in and below its longest stretch of two columns."""
    lines = lines_of(page.pieces)
    starts = Counter(round(p.left) for p in page.pieces if 0.15 < p.left / page.width < 0.8)
    best: list[Piece] = []
    gutter = 0
    for x in sorted(start - 2 for start, _ in starts.most_common(12)):
        for is_crossed, group in groupby(lines, lambda line: _crosses(line, x)):  # noqa: B023
            pieces = [] if is_crossed else _below_head(list(group), x)
            is_better = (len(pieces), -_switches(pieces, x)) > (len(best), -_switches(best, gutter))
            if is_better and _are_columns(pieces, x, page):
                best, gutter = pieces, x
    inside, top = set(best), min((piece.y for piece in best), default=page.height * 2)
    return (
        Column([piece for piece in page.pieces if piece not in inside and piece.y < top]),
        Column([piece for piece in best if piece.left < gutter], "left"),
        Column([piece for piece in best if piece.left >= gutter], "right"),
        Column([piece for piece in page.pieces if piece not in inside and piece.y >= top]),
    )


def _crosses(line: list[Piece], x: float) -> bool:
    """Tell whether a line runs across a gutter, and does not only stick out into it."""
    return any(piece.left < x < piece.right - piece.size for piece in line)


def _below_head(lines: list[list[Piece]], x: float) -> list[Piece]:
    """Leave out opening lines that have text on both sides, and are drawn before all others."""
    pieces = [piece for line in lines for piece in line]
    cuts, end = [(0.0, 0)], 0
    for line, below in pairwise(lines[: _MAX_HEAD_LINES + 1]):
        end += len(line)
        head, rest, gap = pieces[:end], pieces[end:], below[0].y - line[0].y
        is_first = max(p.order for p in head) < min(p.order for p in rest)
        have_both = all(len({p.left < x for p in part}) > 1 for part in (head, rest))
        if is_first and have_both and gap > 1.5 * line[0].size:
            cuts.append((gap, end))
    return pieces[max(cuts)[1] :]


def _are_columns(pieces: list[Piece], x: float, page: Page) -> bool:
    """Tell columns from a table, which is drawn row by row and has dates or headings at a side."""
    sides = [[p for p in pieces if p.left < x], [p for p in pieces if p.left >= x]]
    lines = [lines_of(side) for side in sides]
    fewest = min(map(len, lines))
    if fewest < 3 or any(sum(p.is_date for p in side) > 0.6 * len(side) for side in sides):
        return False
    if any(median((b[0].y - a[0].y) / b[0].size for a, b in pairwise(n)) > 3.5 for n in lines):
        return False
    is_in_turn = _switches(pieces, x) <= _MAX_SWITCHES
    is_offset = sum(map(len, lines)) - len(lines_of(pieces)) < 0.7 * fewest
    if any(_is_filled(panel, *sides) or _is_filled(panel, *sides[::-1]) for panel in page.panels):
        return is_in_turn or is_offset
    if fewest < _MIN_LINES:  # a note in the right margin
        return is_in_turn and is_offset and len(lines[0]) > 4 * len(lines[1]) > 12
    return is_in_turn or (is_offset and all(map(_has_headings, sides)))


def _switches(pieces: list[Piece], x: float) -> int:
    """Count how often the drawing goes from one side of a gutter to the other."""
    drawn = sorted(pieces, key=lambda piece: piece.order)
    return sum((a.left < x) != (b.left < x) for a, b in pairwise(drawn))


def _is_filled(panel: Box, side: list[Piece], other: list[Piece]) -> bool:
    """Tell whether a panel is the ground of one side alone."""
    return all(panel.holds(p.left, p.y) for p in side) and not any(
        panel.holds(p.left, p.y) for p in other
    )


def _has_headings(side: list[Piece]) -> bool:
    usual = median(piece.size for piece in side)
    return sum(piece.size > 1.15 * usual and not piece.is_date for piece in side) > 1
