"""Cleaning an AVI video."""

import re
from collections.abc import Iterator

from scholarfolio.outputs.cleaning.edits import Content, Edit, overwrite
from scholarfolio.outputs.cleaning.other_recordings import HasDataTrack
from scholarfolio.outputs.cleaning.riff import Chunk, chunk_at, chunks_in, header

_LISTS = (b"hdrl", b"strl", b"odml", b"movi", b"rec ", b"INFO")
#: Headers, indexes, frames, sound, artist and copyright.
_KEPT = re.compile(rb"avih|str[hf]|vprp|dmlh|indx|idx1|ix..|..ix|\d\d(?:d[bc]|wb|pc|__)|IART|ICOP")
_STREAMS = (b"vids", b"auds", b"iavs")


def edits(content: Content) -> Iterator[Edit]:
    start = 0
    while content[start : start + 4] == b"RIFF":  # a large file has several
        yield from _clean(content, part := chunk_at(content, start, content.size))
        start = part.stop
    yield Edit(start, content.size)


def _clean(content: Content, parent: Chunk) -> Iterator[Edit]:
    for chunk in chunks_in(content, parent):
        name = content[chunk.start + 8 : chunk.start + 12]
        if chunk.kind == b"strh" and name not in _STREAMS:
            raise HasDataTrack
        if chunk.kind == b"LIST" and name in _LISTS:
            yield from _clean(content, chunk)
        elif not _KEPT.fullmatch(chunk.kind):
            yield overwrite(chunk.start, chunk.stop, header(b"JUNK", chunk.end - chunk.start - 8))
