"""Finding what an MP4 track is for, and where its samples are."""

import struct
from itertools import islice, repeat

from scholarfolio.outputs.cleaning.boxes import Box, find
from scholarfolio.outputs.cleaning.edits import Content, Damaged
from scholarfolio.outputs.cleaning.private_text import SUBTITLED_POSITION

#: Video, sound, transparency, a sequence of pictures, and the time code.
_PLAYED = (b"vide", b"soun", b"auxv", b"pict", b"tmcd")
_WORDS = (b"sbtl", b"subt", b"text", b"clcp")


def is_for_viewers(content: Content, track: Box) -> bool:
    """Tell pictures, sound and real subtitles from the logs of drones and action cameras."""
    if (handler := _handler(content, track)) not in _WORDS:
        return handler in _PLAYED
    texts = [content[part.start : part.stop] for part in chunks_of(content, track)]
    # Plain subtitles and chapters start with their length. Some cameras write code instead.
    is_plain = handler != b"text" or all(int.from_bytes(t[:2]) <= len(t) - 2 for t in texts)
    return bool(texts) and is_plain and not any(map(SUBTITLED_POSITION.search, texts))


def chunks_of(content: Content, track: Box) -> list[range]:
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
