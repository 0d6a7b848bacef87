"""From runs to pieces: the words of one line that no wide gap parts."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median_low
from typing import Protocol, TypeVar

from scholarfolio.cv_import.readers.appearance import BULLETS, MARKER, OPEN_RANGE, TYPED_RULE
from scholarfolio.cv_import.readers.pdf.canvas import Box, Canvas
from scholarfolio.cv_import.readers.pdf.runs import Run
from scholarfolio.cv_import.readers.pdf.tags import Tag
from scholarfolio.model.styled_text import PLAIN, Style, StyledText
from scholarfolio.model.text import is_wide
from scholarfolio.sources.years import LONE_YEAR

_YEAR = re.compile(rf"{LONE_YEAR}|\b\d\d?/\d\d\b")
_LEADER = re.compile(r"[.·…_]+")
#: The start of a word, as far as the first place where a line may break.
_UNBROKEN = re.compile(r"[^-–—/ ]*.?")


@dataclass(slots=True, eq=False)
class Piece:
    text: StyledText
    left: float
    right: float
    y: float
    size: float
    page: int
    order: int
    tag: Tag
    end_sizes: tuple[float, float]  #: of its first and last letters
    word_width: float  #: the room that it would need at the end of the line above
    has_space: bool  #: the file has a space character at its end
    label: str = ""  #: its first word, if that may be a bullet or a list's number
    text_left: float = 0  #: where its words start, after any label
    edge: float = 0  #: where its column ends on the right
    is_set_off: bool = False  #: more than a space follows its label
    is_ruled: bool = False
    is_heading: bool = False  #: it stands in a margin that is kept for headings
    level: int = 0

    @property
    def is_date(self) -> bool:
        text = self.text.plain
        return (
            len(text) < 36
            and text.count(" ") < 7
            and bool(_YEAR.search(text))
            and (sum(len(word) > 3 for word in re.findall(r"[^\W\d]+", text)) < 3)
        )


def is_open_range(above: Piece, piece: Piece) -> bool:
    """Tell whether a piece is the end of a span of time that starts in the line above."""
    start, end = above.text.plain, piece.text.plain
    if not (above.is_date and OPEN_RANGE.search(start) and len(end) < 16):
        return False
    is_later = all(year >= max(_YEAR.findall(start), default="") for year in _YEAR.findall(end))
    return is_later and not re.search("[-–—]", end) and piece.y - above.y < 1.6 * piece.size


class _OnLine(Protocol):
    left: float
    y: float
    size: float


T = TypeVar("T", bound=_OnLine)


def lines_of(parts: Iterable[T]) -> list[list[T]]:
    """Group runs or pieces by their baseline, from top to bottom and from left to right."""
    lines: list[list[T]] = []
    for part in sorted(parts, key=lambda part: part.y):
        if lines and part.y - lines[-1][0].y < 0.3 * min(part.size, lines[-1][0].size):
            lines[-1].append(part)
        else:
            lines.append([part])
    return [sorted(line, key=lambda part: part.left) for line in lines]


def pieces_of(runs: list[Run], canvas: Canvas, page: int) -> list[Piece]:
    """Make a page's pieces. A rule that was typed is added to the canvas."""
    lines = [line for line in map(_without_leaders, lines_of(runs)) if line]
    lines = [_without_covered_bullets(line) for line in lines]
    starts = sorted(part[0].left for line in lines for part in _parted(line, []))
    pieces = []
    for line in lines:
        for part in _with_labels(_parted(line, starts), canvas):
            piece = _piece(part, canvas, page)
            if TYPED_RULE.fullmatch(piece.text.plain):
                canvas.rules.append(Box(piece.left, piece.y, piece.right, piece.y))
            else:
                pieces.append(piece)
    return pieces


def _without_leaders(line: list[Run]) -> list[Run]:
    """Drop the dots that lead from words to a date."""
    kept: list[Run] = []
    dots: list[Run] = []
    for run in line:
        if _LEADER.fullmatch(run.text):
            dots.append(run)
        else:
            kept += [run] if sum(len(dot.text) for dot in dots) > 4 else [*dots, run]
            dots = []
    return kept + dots


def _without_covered_bullets(line: list[Run]) -> list[Run]:
    """Drop the bullet of an empty list, over which the next line was pulled up."""
    return line[:1] + [
        run
        for before, run in pairwise(line)
        if run.text not in BULLETS or before.right < (run.left + run.right) / 2
    ]


def _parted(line: list[Run], starts: list[float]) -> list[list[Run]]:
    """Part a line at its wide gaps, and at narrower ones where other lines start a column."""
    gaps = [(b.left - a.right) / min(a.size, b.size) for a, b in pairwise(line)]
    is_labelled = MARKER.fullmatch(line[0].text) is not None
    spaces = sorted(gap for gap in gaps[is_labelled:] if gap > 0.12)
    is_justified = len(spaces) > 1 and spaces[-1] - spaces[0] < 0.04 * spaces[-1] + 0.12
    usual = min(median_low(spaces), 0.8) if len(spaces) > 3 else 0.3
    if is_justified:
        usual = spaces[0]
    parts = [[line[0]]]
    for (before, run), gap in zip(pairwise(line), gaps, strict=True):
        is_cut = gap > max(0.95, 2.6 * usual)
        if not is_cut and gap > 0.4:
            aligned = bisect_left(starts, run.left + 0.4) - bisect_left(starts, run.left - 0.4)
            is_elsewhere = not 0 < run.order - before.order < len(before.text) + 12
            is_other_tag = run.tag.paragraph != before.tag.paragraph
            is_cut = is_elsewhere or is_other_tag or (aligned > 1 and gap > 1.5 * usual)
        if is_cut and not (run.text in ".,;)" and gap < 2.5):  # an icon stood before it
            parts.append([])
        parts[-1].append(run)
    return parts


def _with_labels(parts: list[list[Run]], canvas: Canvas) -> list[list[Run]]:
    """Keep each bullet or number with the words after it, also a bullet that is drawn."""
    made: list[list[Run]] = []
    for part in parts:
        first = part[0]
        label = "".join(run.text for run in made[-1]) if made and len(made[-1]) < 6 else ""
        is_near = bool(label) and first.left - made[-1][-1].right < 4 * first.size
        if is_near and MARKER.fullmatch(label) and (len(made) == 1 or label in BULLETS):
            made[-1] += part
            continue
        middle, start = first.y - first.size / 3, made[-1][-1].right if made else 0
        for box, _ in canvas.dots.near(middle):
            is_before = (
                max(start, first.left - 2.5 * first.size) < box.left < first.left - box.width
            )
            if is_before and box.top - 2 < middle < box.bottom + 2 and first.text not in BULLETS:
                dot = Run(
                    "•", box.left, box.right, first.y, first.size, PLAIN, first.tag, first.order
                )
                part.insert(0, dot)
                break
        made.append(part)
    return made


def _piece(runs: list[Run], canvas: Canvas, page: int) -> Piece:
    left, right = runs[0].left, max(run.right for run in runs)
    _restore_small_caps(runs)
    words = _words(runs)
    sizes: Counter[float] = Counter()
    for run in runs:
        sizes[run.size] += len(run.text)
    longest = max(runs, key=lambda run: len(run.text))
    size, y = max(sizes, key=sizes.__getitem__), longest.y
    underlines = [
        box
        for box, _ in canvas.strokes.near(y)
        if -0.5 < box.top - y < 0.3 * size and left - size < box.left < box.right < right + size
    ]
    styles: list[Style] = []
    for word in words:
        if styles:  # a space has the style that both of its words share
            styles.append(styles[-1] if styles[-1] == _style(word[0], underlines) else PLAIN)
        for run in word:
            styles += [_style(run, underlines)] * len(run.text)
    spelled = ["".join([run.text for run in word]) for word in words]
    first, first_width = spelled[0], words[0][-1].right - words[0][0].left
    unbroken = 1 if is_wide(first[0]) else len(_UNBROKEN.findall(first)[0])
    piece = Piece(
        StyledText(" ".join(spelled), tuple(styles)),
        *(left, right, y, size, page, min(run.order for run in runs), longest.tag),
        end_sizes=(runs[0].size, runs[-1].size),
        word_width=first_width * (1 if "/" in first else unbroken / len(first)),
        has_space=runs[-1].has_space,
        text_left=left,
        is_ruled=canvas.is_shaded(left + 1, y - size / 3, size),
    )
    if len(words) > 1 and MARKER.fullmatch(first):
        piece.label, piece.text_left = first, words[1][0].left
        piece.is_set_off = piece.text_left - words[0][-1].right > 0.45 * size
    return piece


def _style(run: Run, underlines: list[Box]) -> Style:
    if underlines and not run.style.url:
        middle = (run.left + run.right) / 2
        if any(box.left < middle < box.right for box in underlines):
            return run.style._replace(underline=True)
    return run.style


def _words(runs: list[Run]) -> list[list[Run]]:
    runs = _in_reading_order(runs)
    gaps = [max(b.left - a.right, a.left - b.right) / b.size for a, b in pairwise(runs)]
    # A heading may be set with room between its letters.
    is_spaced_out = len(runs) > 4 and sum(len(run.text) == 1 for run in runs) > 0.8 * len(runs)
    tracking = median_low(gaps) if is_spaced_out and runs[1].text.isalpha() else 0
    words = [[runs[0]]]
    for (before, run), gap in zip(pairwise(runs), gaps, strict=True):
        if tracking > 0.04:
            is_new = gap > tracking + 0.15
        elif run.text[0] in ",.;)":
            is_new = gap > (0.12 if before.has_space or len(run.text) > 1 else 0.4)
        else:
            is_new = gap > (-0.1 if before.has_space else 0.05 if run.follows_gap else 0.2)
        if is_new or (len(words) == 1 and before.text in BULLETS):
            words.append([])
        words[-1].append(run)
    return words


def _in_reading_order(runs: list[Run]) -> list[Run]:
    """Turn the runs of scripts that are written from right to left."""
    if not any(map(_is_right_to_left, runs)):
        return runs
    groups = [
        list(group)[:: -1 if is_turned else 1]
        for is_turned, group in groupby(runs, _is_right_to_left)
    ]
    is_mostly = 2 * sum(map(_is_right_to_left, runs)) > len(runs)
    return [run for group in groups[:: -1 if is_mostly else 1] for run in group]


def _is_right_to_left(run: Run) -> bool:
    return not run.text.isascii() and any(
        unicodedata.bidirectional(c) in ("R", "AL") for c in run.text
    )


def _restore_small_caps(runs: list[Run]) -> None:
    """Turn capitals of a smaller size, which stand for small capitals, into lower case."""
    for big, small in pairwise(runs):
        is_in_word = small.left - big.right < 0.15 * big.size and big.text[-1].isupper()
        if is_in_word and small.text.isupper() and 0.6 < small.size / big.size < 0.88:
            sizes = (big.size, small.size)
            for run in runs:
                if run.size in sizes and run.text == run.text.upper():
                    run.text = run.text.lower() if run.size == sizes[1] else run.text
                    run.size, run.style = sizes[0], run.style._replace(small_caps=True)
            return
