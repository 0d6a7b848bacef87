"""Erasing from a picture's file the place where it was taken.

The bytes are overwritten where they stand, so pixels, orientation, colours and credits stay as
they are. Pillow could only save the picture anew, and cannot open HEIC.
"""

import base64
import contextlib
import mmap
import re
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path

Data = mmap.mmap | bytearray

_PNG = b"\x89PNG\r\n\x1a\n"
#: Of Exif wherever it stands, TIFF, BigTIFF, and cameras' raw files.
_TIFF_HEADERS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+", b"IIRO", b"IIU\0")
_PICTURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8|RIFF....WEBP|II[*+U]\0|MM\0[*+]|IIRO|8BPS|FUJIFILM"
    rb"|....(?:ftyp(?:hei|hev|mif|msf|avi[fs]|crx)|JXL |jP  )",
    re.DOTALL,
)
_GPS_TAG = 0x8825
#: The bytes in one value of each TIFF type.
_SIZES = {3: 2, 4: 4, 5: 8, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8, 16: 8}
_XMP_NAME = rb"[\w-]{1,40}:\w{0,40}(?i:gps|latitude|longt?itude)\w{0,40}"
#: No match holds \xff, so none runs over the start of a JPEG's next segment.
_XMP_PROPERTY = re.compile(
    rb"\s%b\s*=\s*(?:\"[^\"\xff]*\"|'[^'\xff]*')|<(%b)\b[^<>\xff]*(?<!/)>[^\xff]*?</\1>"
    % (_XMP_NAME, _XMP_NAME)
)
_EMBEDDED = re.compile(rb"data:image/\w+;base64,((?:[\w+/=\s]|&#\w+;)++)")


def erase_position(file: Path) -> bool:
    """False for a picture whose metadata cannot be read. Other files are left alone.

    A file that another program has locked raises PermissionError, unless it has nothing to erase.
    """
    with file.open("rb") as stream:
        head = stream.read(16)
    is_svg = bool(head) and file.suffix.lower() == ".svg"
    if not (is_svg or _PICTURE.match(head)):
        return True
    erase = _erase_in_svg if is_svg else _erase
    try:
        file.chmod(file.stat().st_mode | 0o200)  # on Windows, a read-only file's copy is read-only
        with file.open("r+b") as whole, mmap.mmap(whole.fileno(), 0) as data:
            erase(data)
            return not _is_packed(data)
    except PermissionError:
        erase(copy := bytearray(original := file.read_bytes()))
        if copy != original:
            raise
        return not _is_packed(copy)


def _is_packed(data: Data) -> bool:
    """Whether the metadata is compressed (JPEG XL, HEIF), or in Canon's own layout."""
    if data[4:8] == b"JXL ":
        return data.find(b"brobExif", 0) >= 0 or data.find(b"brobxml ", 0) >= 0
    return data[4:8] == b"ftyp" and (data[8:11] == b"crx" or data.find(b"xml\0deflate", 0) >= 0)


def _erase(data: Data) -> None:
    if data[:8] == _PNG:
        _erase_in_png(data)
        return
    # Searching finds every container's Exif, and that of a second picture within the file.
    for header in _TIFF_HEADERS:
        for start in _places(data, header):
            with contextlib.suppress(struct.error, OverflowError):  # not Exif, or cut short
                _erase_in_tiff(data, start)
    _erase_in_xmp(data)
    for start in _places(data, b"\xa9xyz"):  # the video in a motion photo
        if found := re.match(rb"[+-][\d.]+[+-][\d.+-]+", data[start + 8 : start + 60]):
            data[start + 8 : start + 8 + found.end()] = re.sub(rb"\d", b"0", found[0])


def _places(data: Data, sought: bytes) -> Iterator[int]:
    place = -1
    while (place := data.find(sought, place + 1)) >= 0:
        yield place


def _erase_in_tiff(data: Data, start: int) -> None:
    order = "<" if data[start : start + 2] == b"II" else ">"
    is_big = b"+" in data[start : start + 4]
    count, word = (struct.Struct(order + code) for code in ("QQ" if is_big else "HI"))
    entry = struct.Struct(order + ("HHQQ" if is_big else "HHII"))
    end = len(data)
    if start >= 10 and data[start - 10 : start - 8] == b"\xff\xe1":  # a JPEG's segment
        end = min(end, start - 8 + int.from_bytes(data[start - 8 : start - 6]))

    def entries(offset: int) -> range:
        first = start + offset + count.size
        number = count.unpack_from(data, start + offset)[0]
        return range(first, first + entry.size * number * (number < 1000), entry.size)

    def blank(place: int, size: int) -> None:
        if place + size <= end and size < 4096:
            data[place : place + size] = bytes(size)

    seen, offset = {0}, word.unpack_from(data, start + word.size)[0]
    while offset not in seen:  # each page of the picture
        seen.add(offset)
        for place in (page := entries(offset)):
            tag, kind, number, value = entry.unpack_from(data, place)
            if tag == _GPS_TAG and kind in (4, 13, 16, 18) and number == 1 and value:
                gps = entries(value)
                fields = [entry.unpack_from(data, each) for each in gps]
                if not fields or fields[0][0] > 31:  # the pointer is broken
                    continue
                for _, kind, number, where in fields:
                    if (size := _SIZES.get(kind, 1) * number) > word.size:
                        blank(start + where, size)
                blank(start + value, gps.stop - start - value)
        offset = word.unpack_from(data, page.stop)[0]


def _erase_in_xmp(data: Data) -> None:
    if (start := data.find(b"<rdf:", 0)) >= 0:
        for first, last in [
            found.span() for found in _XMP_PROPERTY.finditer(data, start, data.rfind(b"rdf:", 0))
        ]:
            data[first:last] = b" " * (last - first)


def _erase_in_png(data: Data) -> None:
    start = len(_PNG)
    while (end := start + 8 + int.from_bytes(data[start : start + 4])) + 4 <= len(data):
        if data[start + 4 : start + 8] in (b"eXIf", b"exIf", b"zxIf", b"tEXt", b"zTXt", b"iTXt"):
            chunk = bytearray(data[start + 4 : end])
            # ImageMagick keeps Exif as text. What is packed goes whole.
            if re.match(
                rb"(?is)zxIf|....(raw profile|[^\0]*gps)|(zTXtXML|iTXtXML[^\0]*\0\x01)", chunk
            ):
                chunk = bytearray(b"voId".ljust(len(chunk), b"\0"))
            _erase(chunk)
            if chunk != data[start + 4 : end]:
                data[start + 4 : end + 4] = chunk + zlib.crc32(chunk).to_bytes(4)
        start = end + 4


def _erase_in_svg(data: Data) -> None:
    """Drawing programs embed a photo's file whole."""
    _erase_in_xmp(data)
    for first, last in [found.span(1) for found in _EMBEDDED.finditer(data)]:
        with contextlib.suppress(ValueError):
            source = base64.b64decode(re.sub(rb"&#\w+;", b"", data[first:last]))
            _erase(picture := bytearray(source))
            if picture != source:
                data[first:last] = base64.b64encode(picture).ljust(last - first)


def without_position(svg: bytes) -> bytes:
    _erase_in_svg(data := bytearray(svg))
    return bytes(data)
