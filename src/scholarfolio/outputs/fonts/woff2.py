"""Packing a TrueType font as WOFF2.

fontTools' writer has no choice of compression, and takes fifty times as long for a fifth less.
"""

import struct

import brotli

_QUALITY = 5
_HEADER = struct.Struct(">4s4sIHHIIHH5I")
_OWN_TAG = 0x3F  # the table's tag follows its flags
_UNTRANSFORMED = {b"glyf": 0xC0, b"loca": 0xC0}  # for other tables, that is 0


def pack(font: bytes) -> bytes:
    count = int.from_bytes(font[4:6])
    records = struct.iter_unpack(">4s4xII", font[12 : 12 + 16 * count])
    tables = {tag: font[start : start + length] for tag, start, length in records}
    tags = sorted(tables, key=lambda tag: (tag.replace(b"loca", b"glyf"), tag))  # these adjoin
    directory = b"".join(
        bytes([_OWN_TAG | _UNTRANSFORMED.get(tag, 0)]) + tag + _base128(len(tables[tag]))
        for tag in tags
    )
    data: bytes = brotli.compress(
        b"".join(tables[tag] for tag in tags), brotli.MODE_FONT, quality=_QUALITY
    )
    size = _padded(_HEADER.size + len(directory) + len(data))
    unpacked = 12 + sum(16 + _padded(len(table)) for table in tables.values())
    header = _HEADER.pack(b"wOF2", font[:4], size, count, 0, unpacked, len(data), 1, *[0] * 6)
    return (header + directory + data).ljust(size, b"\0")


def _padded(length: int) -> int:
    return length + -length % 4


def _base128(number: int) -> bytes:
    digits = [number & 0x7F]
    while number := number >> 7:
        digits.append(number & 0x7F | 0x80)
    return bytes(reversed(digits))
