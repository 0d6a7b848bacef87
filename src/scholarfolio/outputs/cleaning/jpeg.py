"""Cleaning JPEG, JPEG XL and JPEG 2000."""

import re
from collections.abc import Iterator

from scholarfolio.outputs.cleaning.boxes import boxes_in, whole_file
from scholarfolio.outputs.cleaning.edits import Content, Damaged, Edit
from scholarfolio.outputs.cleaning.tiff import clean_exif
from scholarfolio.outputs.cleaning.xmp import clean_xmp

#: Within the pixels, 0xff is followed only by 0, by a restart, or by 0xff as padding.
_MARKER = re.compile(rb"\xff[^\0\x01\xd0-\xd7\xff]")
_END, _SCAN = 0xD9, 0xDA
_EXIF, _XMP, _PHOTOSHOP = b"Exif\0", b"http://ns.adobe.com/xap/1.0/\0", b"Photoshop 3.0\0"
_IPTC = b"8BIM\x04\x04\0\0"
#: IPTC's encoding, version, by-line, credit and copyright.
_IPTC_KEPT = (b"\x01\x5a", b"\x02\x00", b"\x02\x50", b"\x02\x6e", b"\x02\x74")

# The boxes of JPEG XL and JPEG 2000.
_PIXELS = {b"jxlc", b"jxlp", b"jp2c"}
_KEPT = _PIXELS | {b"JXL ", b"jP  ", b"ftyp", b"jxll", b"jxli", b"jp2h", b"jpch", b"jplh", b"rreq"}
#: Starts the box that says what a map shows.
_GEO_JP2 = bytes.fromhex("b14bf8bd083d4b43a5ae8cd7d5a6ce03")


def edits(content: Content) -> Iterator[Edit]:
    """Clean a JPEG, and cut off what follows it: a motion photo's video, or a second picture."""
    data, place, in_pixels = content[:], 2, False
    while found := _MARKER.search(data, place):
        start, marker = found.start(), found[0][1]
        if not in_pixels:
            yield Edit(place, start)
        if marker == _END:
            yield Edit(found.end(), len(data))
            return
        place = start + 2 + content.number(start + 2, 2)
        if marker < 0xC0 or marker == 0xD8 or not start + 4 <= place <= len(data):
            raise Damaged
        if marker >= 0xE0 and marker not in (0xF7, 0xF8):  # those two belong to JPEG-LS
            body = _cleaned(marker, data[start + 4 : place])
            fits = 0 < len(body) < 0xFFFE
            yield Edit(start, place, found[0] + (len(body) + 2).to_bytes(2) + body if fits else b"")
        in_pixels = marker == _SCAN
    raise Damaged  # it has no end


def _cleaned(marker: int, body: bytes) -> bytes:
    """Return what stays of a segment of metadata."""
    if marker == 0xE0 and body.startswith(b"JFIF\0"):
        return body[:12] + b"\0\0"  # without a thumbnail
    if marker == 0xE1 and body.startswith(_EXIF) and (exif := clean_exif(body[6:])):
        return body[:6] + exif
    if marker == 0xE1 and body.startswith(_XMP) and (xmp := clean_xmp(body[len(_XMP) :])):
        return _XMP + xmp
    if marker == 0xE2 and body.startswith(b"ICC_PROFILE\0"):
        return body
    if marker == 0xED and (credits := b"".join(_iptc_credits(body.partition(_IPTC)[2][4:]))):
        return _PHOTOSHOP + _IPTC + len(credits).to_bytes(4) + credits + bytes(len(credits) % 2)
    if marker == 0xEE and body.startswith(b"Adobe"):  # says how the colours are stored
        return body[:12]
    return b""


def _iptc_credits(records: bytes) -> Iterator[bytes]:
    while records.startswith(b"\x1c"):
        end = 5 + int.from_bytes(records[3:5])
        if records[1:3] in _IPTC_KEPT:
            yield records[:end]
        records = records[end:]


def boxed_edits(content: Content) -> Iterator[Edit]:
    """Clean JPEG XL or JPEG 2000, whose orientation and colours need no Exif."""
    boxes = list(boxes_in(content, whole_file(content)))
    if not any(box.kind in _PIXELS for box in boxes):
        raise Damaged
    for box in boxes:
        if box.kind not in _KEPT and content[box.body : box.body + 16] != _GEO_JP2:
            yield Edit(box.start, box.stop)
