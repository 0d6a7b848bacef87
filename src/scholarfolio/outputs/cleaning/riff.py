"""Cleaning WebP pictures and AVI videos, which are both made of RIFF chunks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scholarfolio.outputs.cleaning.edits import Content, Damaged, Edit, overwrite
from scholarfolio.outputs.cleaning.positions import HasDataTrack
from scholarfolio.outputs.cleaning.tiff import clean_exif
from scholarfolio.outputs.cleaning.xmp import clean_xmp

_WEBP_KEPT = (b"VP8X", b"VP8 ", b"VP8L", b"ALPH", b"ANIM", b"ANMF", b"ICCP")
#: For each chunk of metadata, its cleaner and the flag that announces it.
_WEBP_METADATA = {b"EXIF": (clean_exif, 8), b"XMP ": (clean_xmp, 4)}

_AVI_LISTS = (b"hdrl", b"strl", b"odml", b"movi", b"rec ", b"INFO")
#: Headers, indexes, frames, sound, artist and copyright.
_AVI_KEPT = re.compile(
    rb"avih|str[hf]|vprp|dmlh|indx|idx1|ix..|..ix|\d\d(?:d[bc]|wb|pc|__)|IART|ICOP"
)
_AVI_STREAMS = (b"vids", b"auds", b"iavs")


class Chunk(NamedTuple):
    kind: bytes
    start: int
    end: int  #: the offset after the chunk's data
    stop: int  #: the offset after any byte that pads it to an even length


def _chunk_at(content: Content, start: int, stop: int) -> Chunk:
    end = start + 8 + content.number(start + 4, 4, is_little=True)
    if end > stop:
        raise Damaged
    return Chunk(content[start : start + 4], start, end, min(stop, end + (end - start) % 2))


def _chunks_in(content: Content, parent: Chunk) -> Iterator[Chunk]:
    start = parent.start + 12
    while start < parent.end:
        yield (chunk := _chunk_at(content, start, parent.end))
        start = chunk.stop


def _header(kind: bytes, size: int) -> bytes:
    return kind + size.to_bytes(4, "little")


def webp_edits(content: Content) -> Iterator[Edit]:
    whole = _chunk_at(content, 0, content.size)
    size, flags = whole.end - 8, 0
    for chunk in _chunks_in(content, whole):
        if chunk.kind in _WEBP_KEPT:
            continue
        new = b""
        if chunk.kind in _WEBP_METADATA:
            clean, flag = _WEBP_METADATA[chunk.kind]
            if body := clean(content[chunk.start + 8 : chunk.end].removeprefix(b"Exif\0\0")):
                new = _header(chunk.kind, len(body)) + body + bytes(len(body) % 2)
                flags |= flag
        size += len(new) - (chunk.stop - chunk.start)
        yield Edit(chunk.start, chunk.stop, new)
    yield Edit(0, 8, _header(b"RIFF", max(size, 0)))
    if content[12:16] == b"VP8X":
        yield Edit(20, 21, bytes([content.number(20, 1) & ~12 | flags]))
    yield Edit(whole.end, content.size)


def avi_edits(content: Content) -> Iterator[Edit]:
    start = 0
    while content[start : start + 4] == b"RIFF":  # a large file has several
        yield from _clean_avi(content, part := _chunk_at(content, start, content.size))
        start = part.stop
    yield Edit(start, content.size)


def _clean_avi(content: Content, parent: Chunk) -> Iterator[Edit]:
    for chunk in _chunks_in(content, parent):
        name = content[chunk.start + 8 : chunk.start + 12]
        if chunk.kind == b"strh" and name not in _AVI_STREAMS:
            raise HasDataTrack
        if chunk.kind == b"LIST" and name in _AVI_LISTS:
            yield from _clean_avi(content, chunk)
        elif not _AVI_KEPT.fullmatch(chunk.kind):
            yield overwrite(chunk.start, chunk.stop, _header(b"JUNK", chunk.end - chunk.start - 8))
