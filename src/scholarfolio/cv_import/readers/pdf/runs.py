"""A page's visible letters, as runs: the parts of words that have one look."""

import ctypes
import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from scholarfolio.cv_import.readers.pdf.canvas import Box, Canvas, Colour, colour_of
from scholarfolio.cv_import.readers.pdf.fonts import (
    ACCENTS,
    UNKNOWN,
    Capital,
    Font,
    font_of,
    has_thick_stems,
    small_capitals,
)
from scholarfolio.cv_import.readers.pdf.tags import Tag, tag_of, tags_of
from scholarfolio.model.styled_text import Style

_ACCENT = re.compile(f"[{''.join(ACCENTS)}]")
#: PDFium may put an accent after all the letters that are drawn in one go with its own.
_STEPS_TO_LETTER = (1, -1, 2, -2, 3, -3, 4, *range(-4, -130, -1))
_UNPAINTED = (pdfium.FPDF_TEXTRENDERMODE_INVISIBLE, pdfium.FPDF_TEXTRENDERMODE_CLIP)
_MIN_SIZE = 2.5
_MIN_SPACE = 0.15  #: of the letters' size


@dataclass(slots=True)
class Run:
    text: str
    left: float
    right: float
    y: float  #: of its line's baseline
    size: float
    style: Style
    tag: Tag
    order: int  #: in the page's content
    follows_gap: bool = False  #: PDFium takes the room before it for a space
    has_space: bool = False  #: the file has a space character after it


class _Pen(NamedTuple):
    """How one text object is drawn."""

    handle: Any
    font: Font
    style: Style
    size: float
    colour: Colour
    tag: Tag
    fault: str  #: why its letters are left out, if they are


class RunReader:
    """Reads one page. ``tally`` counts the characters that are left out or unknown, by cause."""

    def __init__(self, page: Any, letters: Any, canvas: Canvas, tally: Counter[str]) -> None:
        self._letters, self._canvas, self._tally = letters.raw, canvas, tally
        self._page, self._tags = page, tags_of(page)
        self._weights: dict[bytes, bool] = {}
        self._fonts: dict[bytes, Font] = {}
        self._pens: dict[bytes, _Pen] = {}
        self._x, self._y, self._box = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
        codes = (pdfium.FPDFText_GetUnicode(self._letters, n) for n in range(letters.count_chars()))
        self._characters = [chr(code) if code < 0x110000 else UNKNOWN for code in codes]
        self._runs: list[Run] = []
        self._small: set[int] = set()  #: the characters that are small capitals

    def read(self) -> list[Run]:
        self._attach_accents()
        self._lower_small_capitals()
        letters, characters = self._letters, self._characters
        word: list[int] = []
        pen, key, follows_gap = None, b"", False
        for n, character in enumerate([*characters, "\n"]):
            if not character:
                continue
            is_space = character in " \r\n" or (character.isspace() and not self._is_unmapped(n))
            handle = None if is_space else pdfium.FPDFText_GetTextObject(letters, n)
            if word and pen and (not handle or bytes(handle) != key):
                for part in self._parted(word, pen):
                    self._add(part, pen, follows_gap or part[0] != word[0])
                word, follows_gap = [], False
            if handle:
                if not word:
                    key, pen = bytes(handle), self._known_pen(handle, n)
                word.append(n)
            elif character not in "\r\n":
                follows_gap = True
                if self._runs and not pdfium.FPDFText_IsGenerated(letters, n):
                    self._runs[-1].has_space = True
        _lower_scripts(self._runs)
        return self._runs

    def _is_unmapped(self, n: int) -> bool:
        return bool(pdfium.FPDFText_HasUnicodeMapError(self._letters, n) == 1)

    def _attach_accents(self) -> None:
        """Move each loose accent to the letter that it stands over."""
        characters = self._characters
        for n in [found.start() for found in _ACCENT.finditer("".join(characters))]:
            left, right, y = self._extent(n, n)
            for m in (n + step for step in _STEPS_TO_LETTER):
                if (
                    0 <= m < len(characters)
                    and characters[m][:1].isalpha()
                    and characters[m] not in ACCENTS
                ):
                    start, end, own_y = self._extent(m, m)
                    if start < (left + right) / 2 < end and abs(y - own_y) < 6:
                        characters[m] = characters[m].replace("ı", "i") + ACCENTS[characters[n]]
                        characters[n] = ""
                        if m < n - 1:
                            self._close_gap(n)
                        break

    def _close_gap(self, n: int) -> None:
        """Drop the spaces that PDFium made round an accent that was out of its place."""
        for m in (n - 1, n + 1):
            if self._characters[m : m + 1] == [" "] and pdfium.FPDFText_IsGenerated(
                self._letters, m
            ):
                self._characters[m] = ""

    def _lower_small_capitals(self) -> None:
        """Restore the case of small capitals, which many fonts name as they name true ones."""
        capitals = {}
        sides = [ctypes.c_double() for _ in range(4)]
        for n, character in enumerate(self._characters):
            if character.isupper() and (handle := pdfium.FPDFText_GetTextObject(self._letters, n)):
                pen = self._known_pen(handle, n)
                if pen.font.name and not pen.fault:
                    pdfium.FPDFText_GetCharBox(self._letters, n, *sides)
                    left, right, bottom, top = (side.value for side in sides)
                    box = Box(*self._canvas.matrix.on_rect(left, bottom, right, top))
                    height = (self._extent(n, n)[2] - box.top) / pen.size
                    capitals[n] = Capital(character, pen.font.name, height)
        self._small = small_capitals(capitals)
        for n in self._small:
            self._characters[n] = self._characters[n].replace("İ", "i").lower()

    def _parted(self, word: list[int], pen: _Pen) -> list[list[int]]:
        """Part letters at the narrow spaces that PDFium overlooks."""
        if len(word) < 4 or not pen.font.name or self._canvas.matrix.a != 1:
            return [word]
        gaps, box, end = [], self._box, math.inf
        for n in word:
            pdfium.FPDFText_GetLooseCharBox(self._letters, n, box)
            gaps.append(box.left - end)
            end = box.right
        cuts = [n for n, gap in enumerate(gaps) if gap > _MIN_SPACE * pen.size]
        if not cuts or median(gaps) > 0.02 * pen.size:  # all of its letters stand apart
            return [word]
        return [word[a:b] for a, b in pairwise([0, *cuts, len(word)])]

    def _extent(self, first: int, last: int) -> tuple[float, float, float]:
        """Return the left and right ends of some characters, and their baseline."""
        matrix, box = self._canvas.matrix, self._box
        pdfium.FPDFText_GetCharOrigin(self._letters, first, self._x, self._y)
        pdfium.FPDFText_GetLooseCharBox(self._letters, last, box)
        left, y = matrix.on_point(self._x.value, self._y.value)
        one = matrix.a * box.left + matrix.c * box.top + matrix.e
        other = matrix.a * box.right + matrix.c * box.bottom + matrix.e
        return min(left, one, other) if first != last else left, max(left, one, other), y

    def _known_pen(self, handle: Any, n: int) -> _Pen:
        key = bytes(handle)
        return self._pens.get(key) or self._pens.setdefault(key, self._pen(handle, n))

    def _pen(self, handle: Any, n: int) -> _Pen:
        own = pdfium.FPDFTextObj_GetFont(handle)
        font = self._fonts.get(bytes(own)) or self._fonts.setdefault(bytes(own), font_of(own))
        pdfium.FPDFText_GetMatrix(self._letters, n, m := pdfium.FS_MATRIX())
        page = self._canvas.matrix
        along, down = page.a * m.a + page.c * m.b, page.b * m.a + page.d * m.b
        slant, height = page.a * m.c + page.c * m.d, abs(page.b * m.c + page.d * m.d)
        size = abs(pdfium.FPDFText_GetFontSize(self._letters, n)) * height
        if not font.name and size < _MIN_SIZE:  # a bitmap font has a scale of its own
            pdfium.FPDFText_GetLooseCharBox(self._letters, n, self._box)
            size = max(size, 10 if self._box.top - self._box.bottom > 2 else 0)
        mode, (colour, opacity) = pdfium.FPDFTextObj_GetTextRenderMode(handle), colour_of(handle)
        style = font.style
        is_stroked = mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
        if is_stroked or (not font.name and self._is_bold(own, handle, size)):
            style = style._replace(bold=True)
        if slant > 0.1 * height:
            style = style._replace(italic=True)
        fault = ""
        if mode in _UNPAINTED or not opacity:
            fault = "unpainted"
        elif abs(down) > 0.1 * abs(along):
            fault = "turned"
        elif not _MIN_SIZE <= size < 1000:
            fault = "hidden"
        return _Pen(handle, font, style, round(size, 1), colour, tag_of(handle, self._tags), fault)

    def _is_bold(self, font: Any, text: Any, size: float) -> bool:
        if (key := bytes(font)) not in self._weights:
            box = self._canvas.box_of(text)
            if not 2 * size < box.width < 100 * size or not 0 < box.height < 3 * size:
                return False  # a few letters do not show their font's weight
            self._weights[key] = has_thick_stems(self._page.pdf, self._page, text, size)
        return self._weights[key]

    def _add(self, word: list[int], pen: _Pen, follows_gap: bool) -> None:
        left, right, y = self._extent(word[0], word[-1])
        canvas, middle = self._canvas, y - pen.size / 3
        is_on_page = right > 0 and left < canvas.width and 0 < middle < canvas.height
        if pen.font.is_icons:
            return
        if pen.fault or not is_on_page or not math.isfinite(left + right):
            self._tally[pen.fault or "hidden"] += len(word)
        elif canvas.hides(pen.handle, pen.colour, left, right, middle):
            self._tally["hidden"] += len(word)
        else:
            links = [
                (box, url)
                for box, url in canvas.links.near(middle)
                if box.top <= middle <= box.bottom and box.left < right and box.right > left
            ]
            if len(word) > 1 and any(b.left > left + 1 or b.right < right - 1 for b, _ in links):
                for n in word:  # a link starts or ends within the word
                    self._add([n], pen, follows_gap and n == word[0])
                return
            url = next((url for box, url in links if box.holds((left + right) / 2, middle)), "")
            style = pen.style._replace(url=url) if url else pen.style
            if not self._small.isdisjoint(word):
                style = style._replace(small_caps=True)
            if text := self._text(word, pen.font):
                run = Run(text, left, right, y, pen.size, style, pen.tag, word[0], follows_gap)
                self._runs.append(run)

    def _text(self, word: list[int], font: Font) -> str:
        characters = self._characters
        text = "".join([characters[n] for n in word])
        if not (text.isascii() and text.isprintable()) or self._is_unmapped(word[0]):
            text = "".join(
                font.unmapped(ord(characters[n][0])) + characters[n][1:]
                if self._is_unmapped(n) and not pdfium.FPDFText_IsHyphen(self._letters, n)
                else characters[n]
                for n in word
            )
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        shown = font.shown(text)
        self._tally["unknown"] += shown.count(UNKNOWN) + (len(text) > 2 and not shown) * len(text)
        return shown


def _lower_scripts(runs: list[Run]) -> None:
    """Mark each superscript and subscript, and give it the baseline and size of its line."""
    pairs = list(pairwise(runs))
    for base, run in [*pairs, *((second, first) for first, second in reversed(pairs))]:
        rise, gap = base.y - run.y, max(run.left - base.right, base.left - run.right)
        is_near = gap < 0.6 * base.size and run.size < 0.88 * base.size
        if is_near and (0.15 < rise / base.size < 0.62 or -0.35 < rise / base.size < -0.08):
            run.style = run.style._replace(superscript=rise > 0, subscript=rise < 0)
            run.y, run.size = base.y, base.size
