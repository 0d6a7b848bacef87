"""Cleaning a GIF."""

from collections.abc import Iterator

from scholarfolio.outputs.cleaning.edits import Content, Damaged, Edit

#: The extensions for a frame's timing, for looping and for a colour profile.
_KEPT = (b"!\xf9", b"!\xff\x0bNETSCAPE2.0", b"!\xff\x0bANIMEXTS1.0", b"!\xff\x0bICCRGBG1012")


def edits(content: Content) -> Iterator[Edit]:
    data = content[:]
    try:
        place = 13 + _palette_size(data[10])
        # Some programs write no ";" at the end.
        while place != len(data) and (kind := chr(data[place])) != ";":
            start = place
            if kind == ",":
                place = _after_blocks(data, place + 11 + _palette_size(data[place + 9]))
            elif kind == "!":
                place = _after_blocks(data, place + 2)
                if not data.startswith(_KEPT, start):
                    yield Edit(start, place)
            elif kind == "\0":
                place += 1
            else:
                raise Damaged
    except IndexError:
        raise Damaged from None
    yield Edit(min(place + 1, len(data)), len(data))


def _palette_size(flags: int) -> int:
    return 6 << (flags & 7) if flags & 0x80 else 0


def _after_blocks(data: bytes, place: int) -> int:
    while size := data[place]:
        place += size + 1
    return place + 1
