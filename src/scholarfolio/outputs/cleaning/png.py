"""Cleaning a PNG."""

import zlib
from collections.abc import Iterator

from scholarfolio.outputs.cleaning.edits import Content, Damaged, Edit
from scholarfolio.outputs.cleaning.tiff import clean_exif
from scholarfolio.outputs.cleaning.xmp import clean_xmp

#: Pixels, colours, scale and animation.
_KEPT = {
    *(b"IHDR", b"PLTE", b"IDAT", b"IEND", b"tRNS", b"CgBI", b"acTL", b"fcTL", b"fdAT", b"pHYs"),
    *(b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"cICP", b"mDCV", b"cLLI", b"sBIT", b"bKGD", b"sCAL"),
}
_TEXTS = (b"tEXt", b"zTXt", b"iTXt")
_CREDITS = (b"Author\0", b"Artist\0", b"Copyright\0")
_PLAIN_XMP = b"XML:com.adobe.xmp\0\0\0\0\0"


def edits(content: Content) -> Iterator[Edit]:
    start, kind = 8, b""
    while kind != b"IEND":
        stop, kind = start + 12 + content.number(start, 4), content[start + 4 : start + 8]
        if stop > content.size:
            raise Damaged
        if kind not in _KEPT:
            body = _cleaned(kind, content[start + 8 : stop - 4])
            chunk = len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)
            yield Edit(start, stop, chunk if body else b"")
        start = stop
    yield Edit(start, content.size)


def _cleaned(kind: bytes, body: bytes) -> bytes:
    if kind == b"eXIf":
        return clean_exif(body.removeprefix(b"Exif\0\0"))
    if kind in _TEXTS and body.startswith(_CREDITS):
        return body
    if kind == b"iTXt" and body.startswith(_PLAIN_XMP):
        xmp = clean_xmp(body.removeprefix(_PLAIN_XMP))
        return _PLAIN_XMP + xmp if xmp else b""
    return b""
