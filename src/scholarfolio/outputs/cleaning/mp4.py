"""Cleaning MP4, QuickTime, 3GP and M4A files, and HEIC and AVIF pictures.

Nothing moves, so all offsets stay right. What no kept track or picture uses is overwritten: the
samples of a GPS track, and what dashboard cameras write between the frames.
"""

from collections.abc import Iterator

from scholarfolio.outputs.cleaning import heif
from scholarfolio.outputs.cleaning.boxes import Box, boxes_in, find, freed, whole_file
from scholarfolio.outputs.cleaning.edits import Content, Damaged, Edit, erase_around
from scholarfolio.outputs.cleaning.mp4_tracks import chunks_of, is_for_viewers
from scholarfolio.outputs.cleaning.other_recordings import HasDataTrack

_CREDITS = {b"\xa9ART", b"aART", b"\xa9aut", b"auth", b"\xa9cpy", b"cprt"}
#: What each box keeps. A kept box that is not listed here is kept whole.
_KEPT = {
    b"moov": {b"mvhd", b"iods", b"trak", b"mvex", b"udta", b"pssh", b"ctab"},
    b"trak": {b"tkhd", b"tref", b"tapt", b"edts", b"mdia", b"trgr", b"clip", b"matt", b"load"},
    b"mdia": {b"mdhd", b"hdlr", b"elng", b"minf"},
    b"udta": {b"meta", b"chpl", *_CREDITS},
    b"meta": {b"hdlr", b"ilst"},
    b"ilst": _CREDITS,
    b"moof": {b"mfhd", b"traf", b"pssh"},
}
_AT_THE_TOP = {b"ftyp", b"styp", b"sidx", b"ssix", b"mfra", b"pdin", b"wide"}
#: Starts the box that marks a 360° video.
_SPHERICAL = bytes.fromhex("ffcc8263f8554a938814587a02521fdd")


def edits(content: Content) -> Iterator[Edit]:
    top = list(boxes_in(content, whole_file(content)))
    if second := next((box for box in top[1:] if box.kind == b"ftyp"), None):
        yield Edit(second.start, content.size)  # a motion photo's video
        top = top[: top.index(second)]
    kinds = {box.kind for box in top}
    used: list[range] = []
    has_picture = False
    for box in top:
        if box.kind in (b"moov", b"moof"):
            yield from _clean(content, box, used, b"moof" in kinds)
        elif box.kind == b"meta" and heif.holds_pictures(content, box):
            has_picture = True
            yield from heif.clean_items(content, box, used)
        elif not box.kind:
            yield Edit(box.start, box.stop)
        elif box.kind != b"mdat" and box.kind not in _AT_THE_TOP:
            yield freed(content, box)
    stores = [box for box in top if box.kind in (b"mdat", b"meta")]
    is_stored = (any(b.body <= p.start and p.stop <= b.stop for b in stores) for p in used if p)
    if not (has_picture or kinds & {b"moov", b"moof"}) or not all(is_stored):
        raise Damaged
    if b"moof" not in kinds:  # fragments list their own samples
        for box in stores:
            if box.kind == b"mdat":
                yield from erase_around(used, box.body, box.stop)


def _clean(content: Content, parent: Box, used: list[range], in_fragments: bool) -> Iterator[Edit]:
    """Clean a box, and add to ``used`` where the samples of its kept tracks are."""
    has_version = parent.kind == b"meta" and content[parent.body : parent.body + 4] == bytes(4)
    for box in boxes_in(content, parent, 4 if has_version else 0):
        is_kept = box.kind in _KEPT[parent.kind]
        if box.kind == b"cmov":  # compressed
            raise HasDataTrack
        if is_kept and box.kind == b"trak" and find(content, box, b"mdia"):
            if is_kept := is_for_viewers(content, box):
                used += chunks_of(content, box)
            elif in_fragments:
                raise HasDataTrack
        if is_kept and box.kind in _KEPT:
            yield from _clean(content, box, used, in_fragments)
        elif not is_kept and content[box.body : box.body + 16] != _SPHERICAL:
            yield freed(content, box)
