"""Reading the chunks that WebP and AVI files are made of."""

from collections.abc import Iterator
from typing import NamedTuple

from scholarfolio.outputs.cleaning.edits import Content, Damaged


class Chunk(NamedTuple):
    kind: bytes
    start: int
    end: int  #: the offset after the chunk's data
    stop: int  #: the offset after any byte that pads it to an even length


def chunk_at(content: Content, start: int, stop: int) -> Chunk:
    end = start + 8 + content.number(start + 4, 4, is_little=True)
    if end > stop:
        raise Damaged
    return Chunk(content[start : start + 4], start, end, min(stop, end + (end - start) % 2))


def chunks_in(content: Content, parent: Chunk) -> Iterator[Chunk]:
    start = parent.start + 12
    while start < parent.end:
        yield (chunk := chunk_at(content, start, parent.end))
        start = chunk.stop


def header(kind: bytes, size: int) -> bytes:
    return kind + size.to_bytes(4, "little")
