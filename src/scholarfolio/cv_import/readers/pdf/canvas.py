"""All that a page has besides letters: shapes, pictures and links.

Lengths are in points, from the top left corner of the page as it is shown.
"""

import ctypes
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Generic, NamedTuple, TypeVar

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.typed_text import without_controls

Colour = tuple[int, int, int]
T = TypeVar("T")

_WHITE = (255, 255, 255)
_STRIP = 12  #: the height of a strip of an index
_MAX_IN_STRIP = 300  #: more shapes than this are a chart
_MAX_DEPTH = 8
_MAX_PANELS = 8


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


class Shape(NamedTuple):
    order: int  #: later shapes and letters cover earlier ones
    colour: Colour | None  #: of its filling, unless it is a picture
    is_solid: bool  #: it is an opaque rectangle


class Index(Generic[T]):
    """Boxes, which can be found by their height on the page."""

    def __init__(self, height: float) -> None:
        self._height = min(height, 15_000)
        self._strips: dict[int, list[tuple[Box, T]]] = defaultdict(list)

    def add(self, box: Box, value: T) -> None:
        top, bottom = max(0, box.top - _STRIP), min(self._height, box.bottom + _STRIP)
        for strip in range(int(top // _STRIP), int(bottom // _STRIP) + 1) if top < bottom else ():
            if len(self._strips[strip]) < _MAX_IN_STRIP:
                self._strips[strip].append((box, value))

    def near(self, y: float) -> list[tuple[Box, T]]:
        return self._strips.get(int(y // _STRIP), [])


class Canvas:
    def __init__(self, document: Any, page: Any) -> None:
        self.width, self.height = page.get_size()
        left, bottom, right, top = page.get_bbox()
        self.matrix = {
            0: PdfMatrix(1, 0, 0, -1, -left, top),
            90: PdfMatrix(0, 1, 1, 0, -bottom, -left),
            180: PdfMatrix(-1, 0, 0, 1, right, -bottom),
            270: PdfMatrix(0, -1, -1, 0, top, right),
        }[page.get_rotation()]
        self.rules: list[Box] = []
        self.pictures: list[Box] = []
        self.panels: list[Box] = []  #: tall filled shapes, such as the ground of a sidebar
        self.shapes: Index[Shape] = Index(self.height)
        self.strokes: Index[None] = Index(self.height)  #: all that may underline a word
        self.dots: Index[None] = Index(self.height)  #: all that may be a bullet
        self.links: Index[str] = Index(self.height)
        self._orders: dict[bytes, int] = {}
        count = pdfium.FPDFPage_CountObjects(page)
        self._add((pdfium.FPDFPage_GetObject(page, n) for n in range(count)), self.matrix, 0)
        self._add_links(document, page)

    def box_of(self, drawn: Any, matrix: Any = None) -> Box:
        sides = [ctypes.c_float() for _ in range(4)]
        pdfium.FPDFPageObj_GetBounds(drawn, *sides)
        return Box(*(matrix or self.matrix).on_rect(*(side.value for side in sides)))

    def hides(self, text: Any, colour: Colour, start: float, end: float, y: float) -> bool:
        """Tell whether letters have the colour of their ground, or lie under a patch."""
        order, middle = self._orders.get(bytes(text), 0), (start + end) / 2
        ground: Colour | None = _WHITE
        for box, shape in self.shapes.near(y):
            if not box.holds(middle, y):
                continue
            if shape.order < order:
                ground = shape.colour if shape.is_solid else None
            elif shape.is_solid and box.height < 100:  # a larger one is often clipped
                return True
        return ground is not None and all(
            abs(a - b) < 12 for a, b in zip(colour, ground, strict=True)
        )

    def _add(self, objects: Iterator[Any], matrix: Any, depth: int) -> None:
        for each in objects:
            self._orders[bytes(each)] = order = len(self._orders)
            kind = pdfium.FPDFPageObj_GetType(each)
            if kind == pdfium.FPDF_PAGEOBJ_TEXT:
                continue
            if kind == pdfium.FPDF_PAGEOBJ_FORM:
                if depth < _MAX_DEPTH:
                    self._add_form(each, matrix, depth)
                continue
            box = self.box_of(each, matrix)
            if kind == pdfium.FPDF_PAGEOBJ_PATH:
                self._add_path(each, box, order)
            else:
                self.shapes.add(box, Shape(order, None, is_solid=False))
                if kind == pdfium.FPDF_PAGEOBJ_IMAGE and min(box.width, box.height) > 30:
                    self.pictures.append(box)

    def _add_form(self, form: Any, outer: Any, depth: int) -> None:
        pdfium.FPDFPageObj_GetMatrix(form, own := pdfium.FS_MATRIX())
        count = pdfium.FPDFFormObj_CountObjects(form)
        inner = (pdfium.FPDFFormObj_GetObject(form, n) for n in range(count))
        self._add(inner, PdfMatrix.from_raw(own).multiply(outer), depth + 1)

    def _add_path(self, path: Any, box: Box, order: int) -> None:
        filling, is_stroked = ctypes.c_int(), ctypes.c_int()
        pdfium.FPDFPath_GetDrawMode(path, filling, is_stroked)
        colour, opacity = colour_of(path)
        is_seen = is_stroked.value or (filling.value and colour != _WHITE and opacity)
        if box.height < 5 and box.width > 8:
            if is_seen:
                self.strokes.add(box, None)
                self.rules += [box] * (box.width > 40)
        elif 1.5 < box.width < 7.5 and abs(box.width - box.height) < 1:
            if is_seen:
                self.dots.add(box, None)
        elif filling.value and opacity and min(box.width, box.height) > 4:
            is_rectangle = pdfium.FPDFPath_CountSegments(path) <= 5
            is_solid = is_rectangle and not pdfium.FPDFPageObj_HasTransparency(path)
            if is_solid or colour != _WHITE:
                self.shapes.add(box, Shape(order, colour, is_solid))
            if colour != _WHITE and box.height > self.height / 2 and len(self.panels) < _MAX_PANELS:
                self.panels.append(box)

    def _add_links(self, document: Any, page: Any) -> None:
        position, link, area = ctypes.c_int(), pdfium.FPDF_LINK(), pdfium.FS_RECTF()
        while pdfium.FPDFLink_Enumerate(page, position, link):
            if not (action := pdfium.FPDFLink_GetAction(link)):
                continue
            buffer = ctypes.create_string_buffer(4096)
            pdfium.FPDFAction_GetURIPath(document, action, buffer, len(buffer))
            url = without_controls(buffer.value.decode(errors="replace")).strip()
            if is_allowed_url(url) and pdfium.FPDFLink_GetAnnotRect(link, area):
                whole = (area.left, area.bottom, area.right, area.top)
                for part in list(_quadrilaterals(link)) or [whole]:
                    self.links.add(Box(*self.matrix.on_rect(*part)), url)

    def is_shaded(self, x: float, y: float, size: float) -> bool:
        """Tell whether a point lies in a coloured band that is about one line high."""
        return any(
            box.holds(x, y) and box.height < 3 * size and box.width > self.width / 4
            for box, shape in self.shapes.near(y)
            if shape.colour != _WHITE
        )


def _quadrilaterals(link: Any) -> Iterator[tuple[float, float, float, float]]:
    """Give the box of each line of a link that wraps."""
    for n in range(pdfium.FPDFLink_CountQuadPoints(link)):
        pdfium.FPDFLink_GetQuadPoints(link, n, q := pdfium.FS_QUADPOINTSF())
        xs, ys = (q.x1, q.x2, q.x3, q.x4), (q.y1, q.y2, q.y3, q.y4)
        yield min(xs), min(ys), max(xs), max(ys)


def colour_of(drawn: Any) -> tuple[Colour, int]:
    """Return the colour that fills a shape or a letter, and its opacity from 0 to 255."""
    red, green, blue, alpha = ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(255)
    pdfium.FPDFPageObj_GetFillColor(drawn, red, green, blue, alpha)
    return (red.value, green.value, blue.value), alpha.value
