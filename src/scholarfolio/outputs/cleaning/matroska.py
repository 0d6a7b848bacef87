"""Cleaning a WebM or Matroska video."""

from collections.abc import Iterator
from typing import NamedTuple

from scholarfolio.outputs.cleaning.edits import Content, Damaged, Edit, overwrite
from scholarfolio.outputs.cleaning.positions import SUBTITLED_POSITION, HasDataTrack

_HEADER, _SEGMENT, _CLUSTER, _TRACKS = 0x1A45DFA3, 0x18538067, 0x1F43B675, 0x1654AE6B
_INFO, _TAGS, _TAG, _SIMPLE_TAG, _TAG_NAME = 0x1549A966, 0x1254C367, 0x7373, 0x67C8, 0x45A3
_TRACK, _TRACK_NUMBER, _TRACK_TYPE, _GROUP, _BLOCKS = 0xAE, 0xD7, 0x83, 0xA0, (0xA1, 0xA3)
_VIDEO, _AUDIO, _SUBTITLES = 1, 2, 17
#: The table of contents, the cues and the chapters; and a cluster's time, place and blocks.
_WHOLE = {_HEADER, _TRACKS, _CLUSTER, 0x114D9B74, 0x1C53BB6B, 0x1043A770}
_WHOLE |= {0xE7, 0xA7, 0xAB, _GROUP, *_BLOCKS}
#: What each element keeps. A checksum is on no list, since it would no longer fit.
_KEPT = {
    _INFO: {0x2AD7B1, 0x4489, 0x73A4, 0x4D80, 0x5741},  # scale, duration, id and programs
    _TAGS: {_TAG},
    _TAG: {0x63C0, _SIMPLE_TAG},
    _SIMPLE_TAG: {_TAG_NAME, 0x447A, 0x4484, 0x4487},  # and its language and text
}
_KEPT_TAGS = (b"ARTIST", b"COPYRIGHT", b"LICENSE", b"DURATION", b"ALPHA_MODE")


class _Element(NamedTuple):
    kind: int
    start: int
    body: int
    stop: int


def edits(content: Content) -> Iterator[Edit]:
    subtitles: set[int] = set()
    place, end = 0, content.size
    while place < end:
        element = _element_at(content, place, end)
        place = element.stop
        if element.kind == _SEGMENT:
            place = element.body
            end = element.stop if element.stop > element.body else end
        elif element.kind == _TRACKS:
            subtitles |= {*_subtitle_tracks(content, element)}
        elif element.kind in _KEPT:
            yield from _clean(content, element)
        elif element.kind not in _WHOLE:
            yield _voided(element)
        elif subtitles:
            _check_subtitles(content, element, subtitles)
    yield Edit(end, content.size)


def _clean(content: Content, parent: _Element) -> Iterator[Edit]:
    for child in _children(content, parent):
        if child.kind not in _KEPT[parent.kind] or (
            child.kind == _SIMPLE_TAG
            and _value(content, child, _TAG_NAME).upper() not in _KEPT_TAGS
        ):
            yield _voided(child)
        elif child.kind in _KEPT:
            yield from _clean(content, child)


def _subtitle_tracks(content: Content, tracks: _Element) -> Iterator[int]:
    for track in _children(content, tracks):
        if track.kind == _TRACK:
            kind = int.from_bytes(_value(content, track, _TRACK_TYPE))
            if kind == _SUBTITLES:
                yield int.from_bytes(_value(content, track, _TRACK_NUMBER))
            elif kind not in (_VIDEO, _AUDIO, 0):
                raise HasDataTrack


def _check_subtitles(content: Content, element: _Element, tracks: set[int]) -> None:
    if element.kind in (_CLUSTER, _GROUP):
        for child in _children(content, element):
            _check_subtitles(content, child, tracks)
    elif element.kind in _BLOCKS and content.number(element.body, 1) & 0x7F in tracks:
        text = content[element.body + 4 : element.stop]
        if SUBTITLED_POSITION.search(text):
            raise HasDataTrack


def _voided(element: _Element) -> Edit:
    """Replace an element with padding of the same length."""
    size = element.stop - element.start
    width = min(8, size - 1)
    length = (1 << 7 * width | size - 1 - width).to_bytes(width)
    return overwrite(element.start, element.stop, b"\xec" + length)


def _value(content: Content, parent: _Element, kind: int) -> bytes:
    found = (content[c.body : c.stop] for c in _children(content, parent) if c.kind == kind)
    return next(found, b"")


def _children(content: Content, parent: _Element) -> Iterator[_Element]:
    place = parent.body
    while place < parent.stop:
        yield (child := _element_at(content, place, parent.stop))
        place = child.stop


def _element_at(content: Content, start: int, end: int) -> _Element:
    """Read an element. One of unknown length, as browsers record, stops before its children."""
    kind_width = 9 - content.number(start, 1).bit_length()
    width = 9 - content.number(start + kind_width, 1).bit_length()
    unknown = (1 << 7 * width) - 1
    size, body = content.number(start + kind_width, width) & unknown, start + kind_width + width
    stop = body if size == unknown else body + size
    if kind_width > 4 or width > 8 or stop > end:
        raise Damaged
    return _Element(content.number(start, kind_width), start, body, stop)
