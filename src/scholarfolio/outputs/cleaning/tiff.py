"""Cleaning TIFF files, and the Exif of other formats, which is a TIFF without pixels."""

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

from scholarfolio.outputs.cleaning.edits import (
    OR_ZIP,
    CannotClean,
    Content,
    Damaged,
    Edit,
    erase_around,
    overwrite,
    without_home,
)
from scholarfolio.outputs.cleaning.xmp import clean_xmp

_SUBFILE, _PHOTOMETRIC, _DESCRIPTION, _SUB_PAGES, _XMP = 254, 262, 270, 330, 700
_STRIPS, _TILES, _EXIF, _INTEROP = 273, 324, 34665, 40965
_LENGTHS = {_STRIPS: 279, _TILES: 325}
#: Orientation, resolution, colours, artist and copyright.
_IN_EXIF = {274, 282, 283, 296, 301, 318, 319, 529, 531, 532, 34675, 315, 33432, _EXIF}
_LAYOUT = {*range(254, 267), 273, *range(277, 282), 284, 290, 291, 292, 293, 297, 317, 320, 321}
_LAYOUT |= {*range(322, 326), 330, 332, 334, *range(336, 343), 347, 530, 32997, 32998, 50674}
#: GeoTIFF's and GDAL's tags say what a map shows, and not where its author was.
_OF_MAPS = {33550, 33922, 34264, 34735, 34736, 34737, 42112, 42113, 50844}
_IN_TIFF = _IN_EXIF | _LAYOUT | _OF_MAPS | {_DESCRIPTION, _XMP}
#: The tags that lead to further lists, with what those keep: versions and the colour space.
_BELOW = {_EXIF: {36864, 40961, 42240, _INTEROP}, _INTEROP: {1, 2}, _SUB_PAGES: _IN_TIFF}
#: Old JPEG, DNG, MetaMorph, Zeiss and Hamamatsu, whose pixels cannot be read without private tags.
_OF_INSTRUMENTS = {512, 50706, 33629, 34412, 65420}
_SENSOR_DATA = {32803, 34892}
#: A description that says how the pages make up a stack, as ImageJ, tifffile and OME write it.
_STACK = re.compile(rb'ImageJ=|\{"shape"|.{0,1000}<OME\b', re.DOTALL)
#: The bytes in one value of each type.
_SIZES = {3: 2, 4: 4, 5: 8, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8, 13: 4, 16: 8, 17: 8, 18: 8}


class _Field(NamedTuple):
    entry: bytes
    size: int  #: the bytes in one value
    value: range


def edits(content: Content) -> Iterator[Edit]:
    return _Tiff(content).clean_pages()


def clean_exif(exif: bytes) -> bytes:
    """Keep orientation, colours and credits. The result is never longer, and empty if damaged."""
    try:
        content = Content(exif)
        return content.edited(_Tiff(content).clean_exif())
    except CannotClean:
        return b""


class _Tiff:
    def __init__(self, content: Content) -> None:
        if not re.match(rb"II[*+]\0|MM\0[*+]", head := content[:4]):
            raise Damaged
        self._content, self._is_little = content, head.startswith(b"II")
        self._word, self._count = (8, 8) if b"+" in head else (4, 2)
        self._first = self._number(self._word, self._word)
        self._kept = [range(2 * self._word)]
        self._edits: list[Edit] = []
        self._seen: set[int] = set()

    def clean_exif(self) -> Iterator[Edit]:
        self._keep(self._first, self._read(self._first)[0], _IN_EXIF, 0)
        end = max(part.stop for part in self._kept)
        yield from (*self._edits, *erase_around(self._kept, 0, end))
        yield Edit(end, self._content.size)

    def clean_pages(self) -> Iterator[Edit]:
        self._clean_chain(self._first, _IN_TIFF)
        yield from (*self._edits, *erase_around(self._kept, 0, self._content.size))

    def _clean_chain(self, start: int, allowed: set[int]) -> None:
        pages: list[tuple[int, dict[int, _Field]]] = []
        while start and start not in self._seen:
            self._seen.add(start)
            fields, following = self._read(start)
            if not (pages and self._is_thumbnail(fields)):
                pages.append((start, fields))
            start = following if allowed is _IN_TIFF else 0
        for number, (start, fields) in enumerate(pages, 1):
            if allowed is _IN_TIFF:
                self._keep_pixels(fields, is_alone=len(pages) == 1)
            self._keep(start, fields, allowed, pages[number][0] if number < len(pages) else 0)

    def _is_thumbnail(self, fields: dict[int, _Field]) -> bool:
        """Tell a thumbnail from a level of a pyramid, which has tiles."""
        is_reduced = self._numbers(fields.get(_SUBFILE)) == [1]
        return _TILES not in fields and (is_reduced or _STRIPS not in fields)

    def _keep_pixels(self, fields: dict[int, _Field], is_alone: bool) -> None:
        description = self._bytes(fields.get(_DESCRIPTION))
        if (
            _OF_INSTRUMENTS & fields.keys()
            or _SENSOR_DATA & {*self._numbers(fields.get(_PHOTOMETRIC))}
            or description.startswith(b"Aperio")
        ):
            raise CannotClean(
                "it is in an instrument's own format, whose private details cannot be erased; "
                f"save it as a plain TIFF or PNG, {OR_ZIP}"
            )
        tag = _TILES if _TILES in fields else _STRIPS
        starts, lengths = (self._numbers(fields.get(each)) for each in (tag, _LENGTHS[tag]))
        if not starts or len(starts) != len(lengths):
            raise Damaged
        parts = [range(start, start + size) for start, size in zip(starts, lengths, strict=True)]
        if any(part.stop > self._content.size for part in parts):
            raise Damaged
        self._kept += parts
        # A very large stack lists only its first plane, and the others follow that one.
        planes = re.search(rb"(?m)^images=(\d{1,9})$", description)
        if is_alone and planes:
            self._kept.append(range(starts[0], starts[0] + sum(lengths) * int(planes[1])))
        elif is_alone and b'"truncated": true' in description:
            self._kept.append(range(starts[0], self._content.size))

    def _keep(self, start: int, fields: dict[int, _Field], allowed: set[int], after: int) -> None:
        """Write the list of fields anew, with only the ``allowed`` ones."""
        entries = [f.entry for tag, f in fields.items() if tag in allowed and self._take(tag, f)]
        new = b"".join(
            [self._packed(len(entries), self._count), *entries, self._packed(after, self._word)]
        )
        self._kept.append(range(start, start + len(new)))
        self._edits.append(overwrite(start, start + len(new), new))

    def _take(self, tag: int, field: _Field) -> bool:
        """Keep and clean a field's value. Returns False if the field must go after all."""
        value = field.value
        if value.stop > self._content.size:
            return False
        if tag in _BELOW:
            try:
                for start in self._numbers(field):
                    self._clean_chain(start, _BELOW[tag])
            except Damaged:
                if tag == _SUB_PAGES:
                    raise
                return False
        elif tag in (_DESCRIPTION, _XMP):
            old = self._bytes(field)
            new = clean_xmp(old).ljust(len(old)) if tag == _XMP else _stack_description(old)
            if not new.strip() or not self._word < len(new) <= len(old):
                return False
            self._edits.append(overwrite(value.start, value.stop, new))
        if len(value) > self._word:
            self._kept.append(value)
        return True

    def _read(self, start: int) -> tuple[dict[int, _Field], int]:
        """Read a list of fields, and the place of the next list."""
        layout = struct.Struct(
            ("<" if self._is_little else ">") + ("HHQQ" if self._word == 8 else "HHII")
        )
        first = start + self._count
        stop = first + layout.size * self._number(start, self._count)
        following = self._number(stop, self._word)
        fields = {}
        for place in range(first, stop, layout.size):
            entry = self._content[place : place + layout.size]
            tag, kind, count, where = layout.unpack(entry)
            size = _SIZES.get(kind, 1)
            if size * count <= self._word:
                where = place + layout.size - self._word
            fields[tag] = _Field(entry, size, range(where, where + size * count))
        return fields, following

    def _bytes(self, field: _Field | None) -> bytes:
        return self._content[field.value.start : field.value.stop] if field else b""

    def _numbers(self, field: _Field | None) -> list[int]:
        if field is None:
            return []
        return [self._number(place, field.size) for place in field.value[:: field.size]]

    def _number(self, start: int, size: int) -> int:
        return self._content.number(start, size, self._is_little)

    def _packed(self, number: int, size: int) -> bytes:
        return number.to_bytes(size, "little" if self._is_little else "big")


def _stack_description(description: bytes) -> bytes:
    if not _STACK.match(description):
        return b""
    text = without_home(description.decode("latin-1"))
    text = re.sub(r'\s(?:SerialNumber|UserName|Email)="[^"]*"', "", text)
    return text.encode("latin-1")
