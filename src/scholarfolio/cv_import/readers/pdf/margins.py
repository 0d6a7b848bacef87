"""What stands in the margins: running headers, footers and page numbers, and headings."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from scholarfolio.cv_import.readers.appearance import is_strong, telling_words
from scholarfolio.cv_import.readers.pdf.canvas import Box
from scholarfolio.cv_import.readers.pdf.pieces import Piece, lines_of

_MARGIN = 0.15  #: of a page's height
_MAX_LINES = 3
_SMALL_NUMBER = re.compile(r"(?<!\d)\d{1,3}(?!\d)")


class Page(NamedTuple):
    pieces: list[Piece]
    rules: list[Box]
    panels: list[Box]
    width: float
    height: float


def take_running_lines(pages: list[Page]) -> tuple[list[Piece], list[Piece]]:
    """Remove all headers and footers, and return those of the first page without its number."""
    edges = [(_outer_lines(page, is_top=True), _outer_lines(page, is_top=False)) for page in pages]
    counts = Counter(
        key for top, bottom in edges for key in {_key(line) for line, _ in top + bottom}
    )
    opening = sorted(pages[0].pieces, key=lambda piece: piece.y)[:6]
    name = (
        telling_words(max(opening, key=lambda piece: piece.size).text.plain) if opening else set()
    )

    def is_running(line: list[Piece], is_top: bool) -> bool:
        text, page = " ".join(piece.text.plain for piece in line), line[0].page
        is_repeated = counts[_key(line)] >= max(2, len(pages) / 3)
        if is_repeated or all(piece.tag.is_artifact for piece in line):
            return True
        is_name = page > 1 and bool(words := telling_words(text)) and words <= name
        return is_name or ((page > 1 or not is_top) and any(map(_has_page_number, line)))

    first: tuple[list[Piece], list[Piece]] = ([], [])
    for page, sides in zip(pages, edges, strict=True):
        for lines, kept in zip(sides, first, strict=True):
            taken: set[Piece] = set()
            waiting: list[Piece] = []
            for line, is_apart in lines:
                if not is_running(line, kept is first[0]):
                    break
                waiting += line
                if is_apart or all(_is_page_number(p) or p.tag.is_artifact for p in line):
                    taken.update(waiting)
            page.pieces[:] = [piece for piece in page.pieces if piece not in taken]
            if page is pages[0]:
                kept += [p for p in waiting if p in taken and not _has_page_number(p)]
    return first


def _outer_lines(page: Page, is_top: bool) -> list[tuple[list[Piece], bool]]:
    """Give the lines at one edge from the outside in, and whether room follows each."""
    lines = lines_of(page.pieces)[:: 1 if is_top else -1][: _MAX_LINES + 1]
    gaps = [abs(a[0].y - b[0].y) > 1.6 * a[0].size for a, b in pairwise(lines)]
    return [
        (line, is_apart)
        for line, is_apart in zip(lines[:_MAX_LINES], [*gaps, True], strict=False)
        if (line[0].y if is_top else page.height - line[0].y) < _MARGIN * page.height
    ]


def _key(line: list[Piece]) -> tuple[str, int]:
    text = " ".join(sorted(_SMALL_NUMBER.sub("#", piece.text.plain) for piece in line))
    return text, round(line[0].y / 4)


def _is_page_number(piece: Piece) -> bool:
    pattern = rf"\W*(?:[^\W\d]+\.? )?{piece.page}(?: ?(?:/|\||[^\W\d]{{2,3}}) ?\d{{1,3}})?\W*"
    return len(piece.text) < 24 and bool(re.fullmatch(pattern, piece.text.plain))


def _has_page_number(piece: Piece) -> bool:
    n = piece.page
    ending = rf"(?i:page|seite|página) {n}\b| {n} ?(?:/|of) ?\d{{1,3}}$| [-–|·•] {n}$"
    return _is_page_number(piece) or (
        len(piece.text) < 90 and bool(re.search(ending, piece.text.plain))
    )


def mark_margin_headings(pieces: list[Piece]) -> None:
    """Find the headings that stand to the left of all other text."""
    letters, passed, edge = sum(len(piece.text) for piece in pieces), 0, 0.0
    for piece in sorted(pieces, key=lambda piece: piece.left):
        passed, edge = passed + len(piece.text), piece.left
        if passed > 0.15 * letters:
            break
    margin = [piece for piece in pieces if piece.right < edge - 3 and not piece.label]
    worded = [p for p in margin if p.text.plain[0].isalpha() or p.text.plain[0] == "&"]
    worded = [p for p in worded if not re.search(r"\d", p.text.plain)]
    # A margin that also has dates has labels too, such as "Thesis", and those are cells.
    is_for_headings = len(worded) > max(2, 0.8 * len(margin))
    for piece in worded:
        is_label = piece.text.plain.endswith(":") and not piece.text.plain.isupper()
        is_strong_alone = (
            is_strong(piece.text) and piece.text.plain.isupper() and len(piece.text) > 7
        )
        piece.is_heading = bool(piece.level) or (
            not is_label and (is_for_headings or is_strong_alone)
        )
