"""The width and height of drawings and videos, which Pillow does not read."""

import mmap
import re
import struct
from pathlib import Path

#: A width and height in CSS pixels, or (0, 0) if the file does not say.
Size = tuple[int, int]

_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_NUMBER = r"\d*\.?\d+"
_MP4_TRACK = re.compile(rb"\0\0\0(?:\x5ctkhd.{40}|\x68tkhd.{52})(.{44})", re.DOTALL)
_WEBM_TRACK = re.compile(rb"\xb0(?:\x81(.)|\x82(..))\xba(?:\x81(.)|\x82(..))", re.DOTALL)


def pixels(length: str) -> float:
    """Convert a CSS length to pixels, or to 0 if it depends on the page, as 50% and 2em do."""
    found = re.fullmatch(rf"({_NUMBER})\s*([a-z]*)", length.strip())
    return float(found[1]) * _PIXELS.get(found[2], 0) if found else 0


def svg_size(source: bytes, full_width: int) -> Size:
    """Read a drawing's size. One with only proportions fills its column, of ``full_width``."""
    tag = re.search(r"<svg\s[^>]*", source[:20_000].decode(errors="replace"))
    given = dict(re.findall(r"""\s([\w:-]+)\s*=\s*["']([^"']*)""", tag[0] if tag else ""))
    width, height = (pixels(given.get(side, "")) for side in ("width", "height"))
    box = [float(number) for number in re.findall(_NUMBER, given.get("viewBox", ""))][2:]
    if len(box) == 2 and all(box) and not (width and height):
        width = width or height * box[0] / box[1] or full_width
        height = width * box[1] / box[0]
    return (round(width), round(height)) if min(width, height) >= 1 else (0, 0)


def video_size(file: Path) -> Size:
    with file.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
        if file.suffix.lower() == ".webm":
            found = _WEBM_TRACK.search(data[:8192])
            sides = [int.from_bytes(side) for side in found.groups() if side] if found else [0, 0]
            return sides[0], sides[1]
        for track in _MP4_TRACK.findall(data):
            cosine, width, height = struct.unpack(">i32xHxxHxx", track)
            if width and height:  # a phone held upright records a turned picture
                return (width, height) if cosine else (height, width)
    return 0, 0
