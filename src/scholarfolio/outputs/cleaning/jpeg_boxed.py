"""Cleaning JPEG XL and JPEG 2000, whose orientation and colours need no Exif."""

from collections.abc import Iterator

from scholarfolio.outputs.cleaning.boxes import boxes_in, whole_file
from scholarfolio.outputs.cleaning.edits import Content, Damaged, Edit

_PIXELS = {b"jxlc", b"jxlp", b"jp2c"}
_KEPT = _PIXELS | {b"JXL ", b"jP  ", b"ftyp", b"jxll", b"jxli", b"jp2h", b"jpch", b"jplh", b"rreq"}
#: Starts the box that says what a map shows.
_GEO_JP2 = bytes.fromhex("b14bf8bd083d4b43a5ae8cd7d5a6ce03")


def edits(content: Content) -> Iterator[Edit]:
    boxes = list(boxes_in(content, whole_file(content)))
    if not any(box.kind in _PIXELS for box in boxes):
        raise Damaged
    for box in boxes:
        if box.kind not in _KEPT and content[box.body : box.body + 16] != _GEO_JP2:
            yield Edit(box.start, box.stop)
