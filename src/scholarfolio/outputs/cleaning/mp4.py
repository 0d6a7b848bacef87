"""Cleaning MP4, QuickTime, 3GP and M4A files, and HEIC and AVIF pictures.

Nothing moves, so all offsets stay right. What no kept track or picture uses is overwritten: the
samples of a GPS track, and what dashboard cameras write between the frames.
"""

import struct
from collections.abc import Iterator
from itertools import islice, repeat

from scholarfolio.outputs.cleaning import heif
from scholarfolio.outputs.cleaning.boxes import Box, boxes_in, find, freed, whole_file
from scholarfolio.outputs.cleaning.edits import Content, Damaged, Edit, erase_around
from scholarfolio.outputs.cleaning.positions import SUBTITLED_POSITION, HasDataTrack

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

#: Video, sound, transparency, a sequence of pictures, and the time code.
_PLAYED = (b"vide", b"soun", b"auxv", b"pict", b"tmcd")
_WORDS = (b"sbtl", b"subt", b"text", b"clcp")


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
            if is_kept := _is_for_viewers(content, box):
                used += _chunks_of(content, box)
            elif in_fragments:
                raise HasDataTrack
        if is_kept and box.kind in _KEPT:
            yield from _clean(content, box, used, in_fragments)
        elif not is_kept and content[box.body : box.body + 16] != _SPHERICAL:
            yield freed(content, box)


def _is_for_viewers(content: Content, track: Box) -> bool:
    """Tell pictures, sound and real subtitles from the logs of drones and action cameras."""
    if (handler := _handler(content, track)) not in _WORDS:
        return handler in _PLAYED
    texts = [content[part.start : part.stop] for part in _chunks_of(content, track)]
    # Plain subtitles and chapters start with their length. Some cameras write code instead.
    is_plain = handler != b"text" or all(int.from_bytes(t[:2]) <= len(t) - 2 for t in texts)
    return bool(texts) and is_plain and not any(map(SUBTITLED_POSITION.search, texts))


def _chunks_of(content: Content, track: Box) -> list[range]:
    """List the stretches of the file that hold a track's samples."""
    tables = find(content, track, b"mdia", b"minf", b"stbl")
    if not tables:
        return []
    starts = [
        start
        for kind, code in ((b"stco", ">I"), (b"co64", ">Q"))
        for (start,) in _rows(content, find(content, tables, kind), code)
    ]
    if not starts:
        return []
    if not (table := find(content, tables, b"stsz")):
        raise Damaged
    counts = {first: n for first, n, _ in _rows(content, find(content, tables, b"stsc"), ">III")}
    same = content.number(table.body + 4, 4)
    sizes = repeat(0) if same else (size for (size,) in _rows(content, table, ">I", 12))
    frames, frame_size = 1, same
    if same == 1 and _handler(content, track) == b"soun":
        frames, frame_size = _sound_packet(content, tables)
    chunks, count = [], 0
    for number, start in enumerate(starts, 1):
        count = counts.get(number, count)
        size = -(-count // frames) * frame_size if same else sum(islice(sizes, count))
        chunks.append(range(start, start + size))
    return chunks


def _sound_packet(content: Content, tables: Box) -> tuple[int, int]:
    """Read the samples and the bytes in a packet, where old QuickTime gives each the size 1."""
    if not (descriptions := find(content, tables, b"stsd")):
        raise Damaged
    entry = descriptions.body + 8
    version, channels, bits = (content.number(entry + place, 2) for place in (16, 24, 26))
    if version in (1, 2):
        places = (36, 44) if version == 1 else (68, 64)
        frames, size = (content.number(entry + place, 4) for place in places)
        if frames and size:
            return frames, size
    kind = content[entry + 4 : entry + 8]
    if kind == b"ima4":
        return 64, 34 * channels
    if kind in (b"ulaw", b"alaw"):
        return 1, channels
    if kind in (b"raw ", b"twos", b"sowt", b"NONE"):
        return 1, channels * bits // 8
    raise Damaged


def _handler(content: Content, track: Box) -> bytes:
    box = find(content, track, b"mdia", b"hdlr")
    return content[box.body + 8 : box.body + 12] if box else b""


def _rows(content: Content, table: Box | None, code: str, skip: int = 8) -> list[tuple[int, ...]]:
    if table is None:
        return []
    first = table.body + skip
    stop = first + content.number(first - 4, 4) * struct.calcsize(code)
    if stop > table.stop:
        raise Damaged
    return list(struct.iter_unpack(code, content[first:stop]))
