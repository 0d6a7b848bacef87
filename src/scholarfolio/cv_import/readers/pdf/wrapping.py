"""Telling a line that wrapped from one that the writer ended."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median_low

from scholarfolio.cv_import.readers.appearance import BULLETS
from scholarfolio.cv_import.readers.pdf.columns import Column
from scholarfolio.cv_import.readers.pdf.joining import is_in_address
from scholarfolio.cv_import.readers.pdf.pieces import Piece
from scholarfolio.model.text import is_wide

_OPEN_END = re.compile(
    r"(?:[,&(]|\w[-–/]|(?i:doi|in):|\b(?:and|of|the|for|in|on|at|to|with|from|by|an?|de|la|del|y|et|und|der|für))$"
)
_ADDRESS_START = re.compile(r"https?:|www\.|doi|arXiv|[\w.-]{1,60}(?:@|\.(?:com|org|edu|io)\b)")
_LABEL = re.compile(r"[A-Z][\w -]{1,20}: ")
_NEARBY = 25  #: how many pieces before and after a line show where its column ends
_MAX_HANGING = 80


@dataclass
class Stack:
    """The lines of one cell."""

    pieces: list[Piece]
    breaks: set[int] = field(default_factory=set)  #: each line that the writer started


def reads_on(above: Piece, piece: Piece) -> bool:
    """Tell whether the words themselves show that a line goes on in the next."""
    start = piece.text.plain
    is_lower = start[0].islower() and not piece.label and not _ADDRESS_START.match(start)
    return is_lower or bool(_OPEN_END.search(above.text.plain[-8:]))


class Habits:
    """How one document sets its lines."""

    def __init__(self, columns: list[Column], is_by_typst: bool) -> None:
        self._is_by_typst = is_by_typst
        self._below: dict[Piece, Piece] = {}
        self._pieces = [piece for column in columns for piece in column.pieces]
        self._index = {piece: n for n, piece in enumerate(self._pieces)}
        ends: dict[str, list[float]] = defaultdict(list)
        for column in columns:
            ends[column.side] += [piece.right for piece in column.pieces]
        edges = {side: _right_edge(each) for side, each in ends.items()}
        for column in columns:
            edge = column.right if column.side else edges[""]
            for piece in column.pieces:
                piece.edge = edge
            for above, piece in pairwise(sorted(column.pieces, key=lambda piece: piece.order)):
                if 0.8 < (piece.y - above.y) / piece.size < 2.6 and piece.left < above.right:
                    self._below[above] = piece
        wrapped = [(a, b) for a, b in self._below.items() if a.size == b.size and reads_on(a, b)]
        self._pitches = _pitches(wrapped if len(wrapped) > 2 else [], self._below)
        ended = [p for p in self._below if p.right < p.edge - 12 * p.size]
        spaced = [a.has_space for a, _ in wrapped if a.text.plain[-1] not in "-/"]
        #: Some programs leave a space at the end of a line that wraps, and of no other.
        self._shows_wraps = sum(spaced) > 0.6 * len(spaced) and sum(
            p.has_space for p in ended
        ) <= 0.3 * len(ended)

    def extra_space(self, above: Piece, piece: Piece) -> float:
        """Return the points by which two lines stand further apart than wrapped ones."""
        pitch = self._pitches.get(piece.size, self._pitches[0])
        return piece.y - above.y - pitch * (0.75 * piece.size + 0.25 * above.size)

    def wraps(self, stack: Stack, piece: Piece, limit: float | None, is_turn: bool = False) -> bool:
        """Tell whether a piece goes on with a cell.

        ``limit`` is where the next cell starts, and ``is_turn`` says that a page or column ended.
        """
        above = stack.pieces[-1]
        if above.level != piece.level or above.is_heading or piece.is_heading:
            return False
        if not (is_turn or self._follows(above, piece)) or _starts_item(stack, piece):
            return False
        if not _is_same_type(above, piece) or not self._is_aligned(stack, piece, is_turn):
            return False
        return self._is_full(stack, piece, limit, is_turn)

    def _is_full(self, stack: Stack, piece: Piece, limit: float | None, is_turn: bool) -> bool:
        """Tell whether a cell's last line had no room for a piece's first word."""
        first, above = stack.pieces[0], stack.pieces[-1]
        edge = above.edge if limit is None else limit - above.size
        room, width, last = edge - above.right, edge - first.left, above.text.plain[-1]
        is_full = room < piece.word_width + 0.4 * above.size
        hangs = piece.left > first.left + 3
        if self._is_by_typst:  # which leaves a space at each wrap, and at no other end of a line
            is_cut = last in "-–—/" or is_wide(last) or is_in_address(above.text.plain)
            return above.has_space or (is_full and (is_cut or hangs))
        is_tagged = above.tag.paragraph == piece.tag.paragraph != 0 and not is_turn
        is_marked = self._shows_wraps and above.has_space
        is_enclosed = is_tagged and (above.tag.is_in_table or (hangs and limit is None))
        if is_enclosed and room < 0.45 * width:
            return True
        if hangs and limit is None and room < 0.25 * width and self._hangs_nearby(first):
            return True
        if (
            hangs
            and (len(stack.pieces) > 1 or first.label)
            and _ADDRESS_START.match(piece.text.plain)
        ):
            return True
        is_short = above.right - above.left < 8 * above.size
        if is_short and above.text.share("bold") == 1 and not piece.text.share("bold"):
            return False  # a label above its value
        if reads_on(above, piece):
            return is_full or room < 0.25 * width or self._fills_own_column(above, piece, 4)
        if is_short and not is_full:
            return False
        is_ended_by_date = limit is not None and last == "." and above is first
        if is_ended_by_date or (not hangs and _ends_look(above, piece)):
            return False
        if not hangs and is_turn and last in ".)]":
            return False
        if is_full and not hangs and self._is_short_of_justified(above, piece, edge):
            return False
        is_nearly_full = (
            is_tagged or hangs or is_marked
        ) and room < piece.word_width + 0.12 * width
        return is_full or is_nearly_full or self._fills_own_column(above, piece, 0.4)

    def _follows(self, above: Piece, piece: Piece) -> bool:
        is_open = reads_on(above, piece)
        own, other = above.tag.paragraph, piece.tag.paragraph
        if own and other and own != other and not is_open:
            return False
        allowed = (0.45 if is_open or own == other != 0 else 0.14) * piece.size
        return piece.y > above.y and self.extra_space(above, piece) < allowed

    def _nearby(self, piece: Piece) -> list[Piece]:
        n = self._index[piece]
        return self._pieces[max(n - _NEARBY, 0) : n + _NEARBY]

    def _is_aligned(self, stack: Stack, piece: Piece, is_turn: bool) -> bool:
        first, above = stack.pieces[0], stack.pieces[-1]
        if is_turn and piece.page == above.page:
            return reads_on(above, piece)
        off_centre = abs(piece.left + piece.right - above.left - above.right)
        if off_centre < 2 < abs(piece.left - above.left) and reads_on(above, piece):
            return True
        if (
            off_centre < 2
            and above.right < above.edge - 2 * above.size
            and piece.left > above.left + 2
        ):
            return False
        is_flush_right = abs(piece.right - above.right) < 2 < piece.left - above.left
        if is_flush_right and piece.is_date and len(above.text) < 40:
            return reads_on(above, piece)
        if len(stack.pieces) > 1 and len(stack.pieces) - 1 not in stack.breaks:
            return abs(piece.left - above.left) < 2.5
        shift = piece.left - above.left
        if abs(piece.left - above.text_left) < 2.5 < shift:
            return True
        if abs(shift) < 2.5:
            is_tagged = above.tag.paragraph == piece.tag.paragraph != 0 and not is_turn
            return is_tagged or reads_on(above, piece) or not self._hangs_nearby(first)
        if shift < 0:
            return shift > -_MAX_HANGING and reads_on(above, piece)
        return shift < _MAX_HANGING or (piece.left < above.right and reads_on(above, piece))

    def _hangs_nearby(self, first: Piece) -> bool:
        """Tell whether paragraphs that start where this one does have a hanging indent."""
        shifts = [
            below.left - each.left
            for each in self._nearby(first)
            if abs(each.left - first.left) < 2
            and (below := self._below.get(each))
            and reads_on(each, below)
        ]
        return sum(shift > 3 for shift in shifts) > 2 * sum(abs(shift) <= 3 for shift in shifts)

    def _column_mates(self, above: Piece, piece: Piece) -> list[Piece]:
        return [
            each
            for each in self._nearby(above)
            if abs(each.left - above.left) < 2 or abs(each.left - piece.left) < 2
        ]

    def _fills_own_column(self, above: Piece, piece: Piece, slack: float) -> bool:
        """Tell whether a line is full in a narrower column, whose width other lines show."""
        mates = self._column_mates(above, piece)
        ends = [p.right for p in mates if (b := self._below.get(p)) and reads_on(p, b)]
        flush = {
            p.text.plain for p in mates if abs(p.right - above.right) < 0.3 and len(p.text) > 40
        }
        if len(flush) > 2:
            return True
        if not ends or max(ends) < max(p.right for p in mates) - 5 * above.size:
            return False
        edge = max(p.right for p in mates)
        return edge - above.right < piece.word_width + slack * above.size

    def _is_short_of_justified(self, above: Piece, piece: Piece, edge: float) -> bool:
        mates = self._column_mates(above, piece)
        gaps = [edge - p.right for p in mates if (b := self._below.get(p)) and reads_on(p, b)]
        is_justified = len(gaps) > 2 and sum(abs(gap) < 2.5 for gap in gaps) > 0.8 * len(gaps)
        return is_justified and edge - above.right > 4


def _right_edge(ends: list[float]) -> float:
    """Return where the text ends, but for the few lines that stick out."""
    return sorted(ends)[-1 - len(ends) // 60]


def _pitches(wrapped: list[tuple[Piece, Piece]], below: dict[Piece, Piece]) -> dict[float, float]:
    """Return the distance of wrapped lines as a multiple of each size, and under 0 of any."""
    ratios = defaultdict(list)
    for above, piece in wrapped:
        for key in (0, piece.size):
            ratios[key].append((piece.y - above.y) / piece.size)
    found = {size: median_low(each) for size, each in ratios.items() if len(each) > 2}
    seen = Counter(round((b.y - a.y) / b.size, 2) for a, b in below.items() if a.size == b.size)
    closest = min((ratio for ratio, n in seen.items() if n * 10 > seen.total()), default=1.2)
    return {0: min(closest, 1.6)} | found


def _starts_item(stack: Stack, piece: Piece) -> bool:
    """Tell whether a piece's label is one, and not a number or a dash that a wrap put first."""
    if not piece.label:
        return False
    first = stack.pieces[0]
    if piece.label in BULLETS and piece.label != "·":
        return True
    if (
        first.label
        and abs(first.left - piece.left) < 1.2 * piece.size
        and piece.left < first.text_left - 2
    ):
        return True
    is_moved = abs(piece.left - stack.pieces[-1].text_left) > 2.5
    return piece.is_set_off and (is_moved or piece.label[-1] not in ".)")


def _is_same_type(above: Piece, piece: Piece) -> bool:
    is_tagged = above.tag.paragraph == piece.tag.paragraph != 0 and above.has_space
    pairs = ((above.size, piece.size), (above.end_sizes[1], piece.end_sizes[0]))
    return any(abs(one - other) < (0.25 if is_tagged else 0.06) * one for one, other in pairs)


def _ends_look(above: Piece, piece: Piece) -> bool:
    """Tell whether the emphasis changes between two lines, or a label follows a full stop."""
    is_opened = piece.text.styles[0].bold and not above.text[-8:].share("bold")
    if above.text.plain[-1] in ".)" and (is_opened or _LABEL.match(piece.text.plain)):
        return True
    for emphasis in ("bold", "small_caps"):
        starts_with = getattr(piece.text.styles[0], emphasis)
        if not starts_with and above.text.share(emphasis) > 0.95:
            return True
    return False
