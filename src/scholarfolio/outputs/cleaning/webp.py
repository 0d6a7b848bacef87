"""Cleaning a WebP picture."""

from collections.abc import Iterator

from scholarfolio.outputs.cleaning.edits import Content, Edit
from scholarfolio.outputs.cleaning.riff import chunk_at, chunks_in, header
from scholarfolio.outputs.cleaning.tiff import clean_exif
from scholarfolio.outputs.cleaning.xmp import clean_xmp

_KEPT = (b"VP8X", b"VP8 ", b"VP8L", b"ALPH", b"ANIM", b"ANMF", b"ICCP")
#: For each chunk of metadata, its cleaner and the flag that announces it.
_METADATA = {b"EXIF": (clean_exif, 8), b"XMP ": (clean_xmp, 4)}


def edits(content: Content) -> Iterator[Edit]:
    whole = chunk_at(content, 0, content.size)
    size, flags = whole.end - 8, 0
    for chunk in chunks_in(content, whole):
        if chunk.kind in _KEPT:
            continue
        new = b""
        if chunk.kind in _METADATA:
            clean, flag = _METADATA[chunk.kind]
            if body := clean(content[chunk.start + 8 : chunk.end].removeprefix(b"Exif\0\0")):
                new = header(chunk.kind, len(body)) + body + bytes(len(body) % 2)
                flags |= flag
        size += len(new) - (chunk.stop - chunk.start)
        yield Edit(chunk.start, chunk.stop, new)
    yield Edit(0, 8, header(b"RIFF", max(size, 0)))
    if content[12:16] == b"VP8X":
        yield Edit(20, 21, bytes([content.number(20, 1) & ~12 | flags]))
    yield Edit(whole.end, content.size)
