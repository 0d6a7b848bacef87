"""Cleaning the items of a HEIC or AVIF picture: its Exif, XMP and thumbnails."""

from collections.abc import Iterator

from scholarfolio.outputs.cleaning.boxes import Box, boxes_in, freed
from scholarfolio.outputs.cleaning.edits import Content, Damaged, Edit, erase_around, overwrite
from scholarfolio.outputs.cleaning.tiff import clean_exif
from scholarfolio.outputs.cleaning.xmp import clean_xmp

_KEPT = (b"hdlr", b"dinf", b"pitm", b"iinf", b"iref", b"iprp", b"idat", b"iloc", b"grpl")
#: Coded pictures, and those that are put together from others.
_PICTURES = (b"hvc1", b"av01", b"avc1", b"vvc1", b"j2k1", b"unci", b"jpeg")
_PICTURES_OF_PICTURES = (b"grid", b"iovl", b"iden", b"tmap", b"sato")
#: Readers pass over an item, or a link between items, of a kind that they do not know.
_UNKNOWN = b"free"


class _Cursor:
    def __init__(self, content: Content, place: int, stop: int) -> None:
        self._content, self.place, self._stop = content, place, stop

    def take(self, size: int) -> int:
        self.place += size
        if self.place > self._stop:
            raise Damaged
        return self._content.number(self.place - size, size)


def holds_pictures(content: Content, meta: Box) -> bool:
    return any(box.kind == b"iloc" for box in boxes_in(content, meta, 4))


def clean_items(content: Content, meta: Box, used: list[range]) -> Iterator[Edit]:
    """Clean the items, and add to ``used`` where the kept ones are."""
    boxes = {}
    for box in boxes_in(content, meta, 4):
        boxes[box.kind] = box
        if box.kind not in _KEPT:
            yield freed(content, box)
    if b"iinf" not in boxes:
        raise Damaged
    inner = boxes.get(b"idat")
    places = dict(_places(content, boxes[b"iloc"], inner.body if inner else 0))
    links = list(_links(content, boxes[b"iref"])) if b"iref" in boxes else []
    dropped = {item for box, item, _ in links if box.kind == b"thmb"}
    dropped |= {item for box, item, to in links if box.kind == b"auxl" and to <= dropped}
    for item, place in _kinds(content, boxes[b"iinf"]):
        kind, parts = content[place : place + 4], places.get(item, [])
        if item not in dropped and kind in (*_PICTURES, *_PICTURES_OF_PICTURES):
            used += parts
        elif len(parts) == 1 and (new := _cleaned(kind, content[parts[0].start : parts[0].stop])):
            used += parts
            yield overwrite(parts[0].start, parts[0].stop, new)
        else:
            dropped.add(item)
            yield overwrite(place, place + 4, _UNKNOWN)
    for box, item, _ in links:
        if item in dropped:
            yield overwrite(box.start + 4, box.start + 8, _UNKNOWN)
    if inner:
        yield from erase_around(used, inner.body, inner.stop)


def _cleaned(kind: bytes, old: bytes) -> bytes:
    """Return what stays of an item of metadata, which must fit where the item was."""
    if kind == b"Exif":
        start = 4 + int.from_bytes(old[:4])
        exif = clean_exif(old[start:])
        return old[:start] + exif if exif else b""
    xmp = clean_xmp(old) if kind == b"mime" else b""
    return xmp.ljust(len(old)) if 0 < len(xmp) <= len(old) else b""


def _kinds(content: Content, table: Box) -> Iterator[tuple[int, int]]:
    """Yield each item's number, and the place where its kind is written."""
    for entry in boxes_in(content, table, 8 if content.number(table.body, 1) else 6):
        cursor = _Cursor(content, entry.body, entry.stop)
        if (version := cursor.take(4) >> 24) < 2:
            raise Damaged
        yield cursor.take(2 if version == 2 else 4), cursor.place + 2


def _links(content: Content, table: Box) -> Iterator[tuple[Box, int, set[int]]]:
    width = 4 if content.number(table.body, 1) else 2
    for box in boxes_in(content, table, 4):
        cursor = _Cursor(content, box.body, box.stop)
        yield box, cursor.take(width), {cursor.take(width) for _ in range(cursor.take(2))}


def _places(content: Content, table: Box, inner: int) -> Iterator[tuple[int, list[range]]]:
    """Yield each item's number and its parts. Some count from ``inner``, the box "idat"."""
    cursor = _Cursor(content, table.body, table.stop)
    version = cursor.take(4) >> 24
    offset_width, length_width = divmod(cursor.take(1), 16)
    base_width, index_width = divmod(cursor.take(1), 16)
    width = 2 if version < 2 else 4
    for _ in range(cursor.take(width)):
        item, method = cursor.take(width), cursor.take(2 if version else 0) & 15
        cursor.take(2)
        base, parts = cursor.take(base_width) + (inner if method else 0), []
        for _ in range(cursor.take(2)):
            cursor.take(index_width if version else 0)
            start, length = base + cursor.take(offset_width), cursor.take(length_width)
            if method > 1 or not length or start + length > content.size:
                raise Damaged
            parts.append(range(start, start + length))
        yield item, parts
