"""A column's bands: its single lines, and the rows of tables whose cells have several lines.

Programs draw a table cell by cell, so a step up and to the right shows how high a row is.
"""

import math
from itertools import pairwise

from scholarfolio.cv_import.readers.appearance import BULLETS
from scholarfolio.cv_import.readers.pdf.pieces import Piece, is_open_range, lines_of

#: Its cells from left to right, each with its lines from top to bottom.
Band = list[list[Piece]]

_MAX_ROW_LINES = 14


def bands_of(pieces: list[Piece]) -> list[Band]:
    headings = _stacked([piece for piece in pieces if piece.is_heading])
    lines = lines_of(piece for piece in pieces if not piece.is_heading)
    # A heading in the margin may stand a little lower than the first line beside it.
    placed = [(stack[0].y - 0.8 * stack[0].size, [stack]) for stack in headings]
    for row in _rows(lines):
        top = -math.inf
        for band in _bands(row):
            top = max(top, min(cell[0].y for cell in band))  # a row's bands keep their order
            placed.append((top, band))
    return [band for _, band in sorted(placed, key=lambda each: each[0])]


def _stacked(headings: list[Piece]) -> list[list[Piece]]:
    stacks: list[list[Piece]] = []
    for piece in sorted(headings, key=lambda piece: piece.y):
        if stacks and piece.y - stacks[-1][-1].y < 1.5 * piece.size:
            stacks[-1].append(piece)
        else:
            stacks.append([piece])
    return stacks


def _rows(lines: list[list[Piece]]) -> list[list[list[Piece]]]:
    index = {piece: n for n, line in enumerate(lines) for piece in line}
    drawn = sorted(index, key=lambda piece: piece.order)
    tied = {  # each line that is in one row with the next
        n
        for n, (a, b) in enumerate(pairwise(lines))
        if b[0].y - a[0].y < 0.8 * min(a[0].size, b[0].size)
    }
    for n, (before, piece) in enumerate(pairwise(drawn)):
        if piece.left > before.right and 0 < index[before] - index[piece] < _MAX_ROW_LINES:
            last = _centred_end(drawn, n)
            first = _centred_start(drawn, n) if piece.is_date and last is piece else piece
            tied.update(range(index[first], max(index[before], index[last])))
    rows: list[list[list[Piece]]] = []
    for n, line in enumerate(lines):
        if n - 1 not in tied:
            rows.append([])
        rows[-1].append(line)
    return rows


def _centred_start(drawn: list[Piece], n: int) -> Piece:
    """Return the first line of the paragraph before a date that stands beside its middle."""
    last, date = drawn[n], drawn[n + 1]
    top, pitch = last, last.y - drawn[n - 1].y
    for earlier in reversed(drawn[max(n - _MAX_ROW_LINES, 0) : n]):
        is_full = earlier.right > date.left - 0.3 * (date.left - earlier.left)
        if not is_full or earlier.right > date.left or abs(top.y - earlier.y - pitch) > 0.5:
            break
        top = earlier
        if abs(top.y + last.y - 2 * date.y) < 0.4 * date.size:
            return top
    return date


def _centred_end(drawn: list[Piece], n: int) -> Piece:
    """Return the last line of the cell after piece ``n``, if the two cells share their middle."""
    before, first, top = drawn[n], drawn[n + 1], drawn[n]
    for earlier in reversed(drawn[max(n - _MAX_ROW_LINES, 0) : n]):
        is_above = 0 < top.y - earlier.y < 1.6 * top.size and earlier.y > first.y - 1
        if not (is_above and earlier.left < top.right and top.left < earlier.right):
            break
        top = earlier
    bottom, last = before.y + top.y - first.y, first
    for later in drawn[n + 2 : n + 2 + _MAX_ROW_LINES]:
        if later.left < before.right or not last.y < later.y < bottom + 0.4 * later.size:
            break
        last = later
    return last


def _bands(row: list[list[Piece]]) -> list[Band]:
    """Make one band of a row's lines if they form cells, or else one band of each line."""
    cells: Band = []
    edge = float("-inf")
    for piece in sorted((piece for line in row for piece in line), key=lambda piece: piece.left):
        if piece.left > edge:
            cells.append([])
        cells[-1].append(piece)
        edge = max(edge, piece.right)
    cells = [sorted(cell, key=lambda piece: piece.y) for cell in cells]
    if len(row) > 1 and len(cells) > 1:
        if _are_apart(cells):
            for cell, following in pairwise(cells):
                for piece in cell:
                    piece.edge = min(each.left for each in following) - piece.size
            return [[[piece] for piece in line] for cell in cells for line in lines_of(cell)]
        if all(_is_one_cell(cell, len(row)) for cell in cells):
            return [cells]
        # A date of two lines stays whole beside an entry that has cells of its own.
        first, beside = cells[0], lines_of(piece for cell in cells[1:] for piece in cell)
        if len(first) == 2 and _is_one_cell(first, 2) and any(piece.is_date for piece in first):
            top, *others = ([[piece] for piece in line] for line in beside)
            return [[first, *top], *others]
    return [[[piece] for piece in line] for line in row]


def _are_apart(cells: Band) -> bool:
    """Tell whether cells only stand side by side: lists, or a name's lines and the contacts."""
    if any(len(cell) < 2 for cell in cells):
        return False
    has_name = any(cell[0].size > 1.5 * cell[-1].size for cell in cells)
    return has_name or all(cell[0].label and cell[0].label in BULLETS for cell in cells)


def _is_one_cell(pieces: list[Piece], lines: int) -> bool:
    is_list_of_dates = all(piece.is_date for piece in pieces) and (
        len(pieces) > 2 or (len(pieces) == lines and not is_open_range(*pieces))
    )
    return len(lines_of(pieces)) == len(pieces) <= _MAX_ROW_LINES and not is_list_of_dates
