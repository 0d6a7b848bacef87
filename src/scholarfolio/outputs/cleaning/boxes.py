"""Reading the boxes that MP4, QuickTime, HEIF and the newer JPEG formats are made of."""

from collections.abc import Iterator
from typing import NamedTuple

from scholarfolio.outputs.cleaning.edits import Content, Edit, overwrite


class Box(NamedTuple):
    kind: bytes
    start: int
    body: int
    stop: int


def whole_file(content: Content) -> Box:
    return Box(b"", 0, 0, content.size)


def boxes_in(content: Content, parent: Box, skip: int = 0) -> Iterator[Box]:
    """Yield the boxes in ``parent``, after ``skip`` bytes. A rest that is no box has no kind."""
    start = parent.body + skip
    while start < parent.stop:
        head = content[start : start + 16]
        size, body = int.from_bytes(head[:4]), start + 8
        if size == 1:
            size, body = int.from_bytes(head[8:]), start + 16
        stop = start + size if size else parent.stop
        if not body <= stop <= parent.stop:
            yield Box(b"", start, start, parent.stop)
            return
        yield Box(head[4:8], start, body, stop)
        start = stop


def find(content: Content, parent: Box, *path: bytes) -> Box | None:
    for box in boxes_in(content, parent):
        if box.kind == path[0]:
            return find(content, box, *path[1:]) if path[1:] else box
    return None


def freed(content: Content, box: Box) -> Edit:
    """Replace a box with padding of the same length."""
    if not box.kind:
        return overwrite(box.start, box.stop)
    head = content[box.start : box.body]
    return overwrite(box.start, box.stop, head[:4] + b"free" + head[8:])
