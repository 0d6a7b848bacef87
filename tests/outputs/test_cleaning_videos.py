"""A cleaned video keeps its frames where they were, and loses the place where it was filmed."""

import struct
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import only_on_linux

from scholarfolio.outputs.cleaning import CannotClean, write_cleaned

PLACE = b"+48.8577+002.2950/"
FRAMES = b"FRAMES"


def box(kind, *parts):
    return (8 + len(body := b"".join(parts))).to_bytes(4) + kind + body


def track(handler, start, size, *more):
    tables = box(
        b"stbl",
        box(b"stsc", struct.pack(">5I", 0, 1, 1, 1, 1)),
        box(b"stsz", struct.pack(">4I", 0, 0, 1, size)),
        box(b"co64", struct.pack(">IIQ", 0, 1, start)),
    )
    return box(b"trak", box(b"mdia", box(b"hdlr", bytes(8), handler), box(b"minf", tables)), *more)


def mp4(*, in_movie=b"", in_track=b"", after=b"", data=b"", handler=None):
    """The frames start at byte 20, and ``data`` follows them."""
    tracks = track(b"vide", 20, len(FRAMES), in_track)
    if handler:
        tracks += track(handler, 20 + len(FRAMES), len(data))
    credit = box(b"udta", box(b"\xa9ART", b"Ada"))
    movie = box(b"moov", tracks, credit, in_movie)
    return box(b"ftyp", b"isom") + box(b"mdat", FRAMES, data) + movie + after


def subtitle(text):
    return len(text).to_bytes(2) + text


def element(kind, *parts):
    return bytes.fromhex(kind) + (1 << 14 | len(body := b"".join(parts))).to_bytes(2) + body


def webm(*parts, kind=1, block=FRAMES, is_live=False):
    tracks = element("1654ae6b", element("ae", element("d7", b"\1"), element("83", bytes([kind]))))
    blocks = element("a3", b"\x81\0\0\0", block)
    cluster = b"\x1f\x43\xb6\x75\xff" + blocks if is_live else element("1f43b675", blocks)
    body = b"".join([tracks, cluster, tag(b"ARTIST", b"Ada"), *parts])
    return element("1a45dfa3") + (
        b"\x18\x53\x80\x67\xff" + body if is_live else element("18538067", body)
    )


def tag(name, text):
    return element(
        "1254c367", element("7373", element("67c8", element("45a3", name), element("4487", text)))
    )


def chunk(kind, *parts):
    return kind + len(body := b"".join(parts)).to_bytes(4, "little") + body + bytes(len(body) % 2)


def avi(*parts, stream=b"vids"):
    head = chunk(b"LIST", b"hdrl", chunk(b"LIST", b"strl", chunk(b"strh", stream), *parts))
    frames = chunk(b"LIST", b"movi", chunk(b"00dc", FRAMES), *parts)
    return chunk(
        b"RIFF", b"AVI ", head, frames, chunk(b"LIST", b"INFO", chunk(b"IART", b"Ada"), *parts)
    )


KEYS = box(b"keys", b"com.apple.quicktime.location.ISO6709") + box(b"ilst", box(b"\0\0\0\1", PLACE))
VIDEOS = {
    "android": mp4(in_movie=box(b"udta", box(b"\xa9xyz", PLACE))),
    "3gp": mp4(in_track=box(b"udta", box(b"loci", PLACE))),
    "iphone": mp4(in_movie=box(b"meta", KEYS)),
    "keys": mp4(in_movie=box(b"udta", box(b"meta", bytes(4), KEYS))),
    "voice memo": mp4(in_movie=box(b"udta", box(b"meta", bytes(4), box(b"ilst", box(b"\xa9nam", PLACE))))),
    "old quicktime": box(b"wide", bytes(4)) + mp4(in_movie=box(b"udta", box(b"XMP_", PLACE)))[12:],
    "xmp": mp4(after=box(b"uuid", bytes(16), PLACE)),
    "padding": mp4(after=box(b"free", PLACE)),
    "trailer": mp4(after=PLACE),
    "gopro": mp4(data=PLACE, handler=b"meta"),
    "camm": mp4(data=PLACE, handler=b"camm"),
    "drone": mp4(data=subtitle(b"[latitude: 48.8577]"), handler=b"sbtl"),
    "dashcam's code": mp4(data=b"\xff\xff48.8577", handler=b"text"),
    "dashcam": mp4(data=b"freeGPS " + PLACE, in_movie=box(b"gps ", PLACE)),
    "fragments": mp4(in_movie=box(b"udta", box(b"loci", PLACE)), after=box(b"moof")),
    "webm": webm(tag(b"LOCATION", PLACE)),
    "recorded webm": webm(tag(b"location-eng", PLACE), is_live=True),
    "mkv": webm(element("1941a469", PLACE), element("1549a966", element("7ba9", PLACE))),
    "avi": avi(chunk(b"strd", PLACE), chunk(b"JUNK", PLACE)) + PLACE,
}  # fmt: skip
REFUSED = {
    "fragments with a log": mp4(data=PLACE, handler=b"meta", after=box(b"moof")),
    "no index": box(b"ftyp", b"isom") + box(b"mdat", PLACE),
    "cut off": VIDEOS["android"][:-9],
    "mkv with a log": webm(kind=33),
    "mkv from a drone": webm(kind=17, block=b"GPS(2.2950,48.8577,19)"),
    "avi with a log": avi(stream=b"txts"),
    "ogg": b"OggS\0location=" + PLACE,
    "wmv": b"\x30\x26\xb2\x75" + PLACE.decode().encode("utf-16-le"),
    "camcorder": (b"\0\0\0\0G" + b"\x66MDPM".ljust(187)) * 3,
}


def clean(folder, data):
    (folder / "video").write_bytes(data)
    return write_cleaned(folder / "video", folder / "copy")


@pytest.mark.parametrize("name", VIDEOS)
def test_a_video_loses_its_position(tmp_path, name):
    assert clean(tmp_path, VIDEOS[name])
    copy = (tmp_path / "copy").read_bytes()
    assert b"48.8577" not in copy and b"Ada" in copy
    assert copy.index(FRAMES) == VIDEOS[name].index(FRAMES)
    assert not clean(tmp_path, copy)


@pytest.mark.parametrize("name", REFUSED)
def test_a_video_that_cannot_be_cleaned_is_refused(tmp_path, name):
    with pytest.raises(CannotClean):
        clean(tmp_path, REFUSED[name])
    assert not (tmp_path / "copy").exists()


def test_real_subtitles_stay(tmp_path):
    words = b"The tide rose 1.25 m at home."
    assert not clean(tmp_path, mp4(data=subtitle(words), handler=b"sbtl"))
    assert not clean(tmp_path, webm(kind=17, block=words))


@settings(derandomize=True, max_examples=400)
@given(st.sampled_from(sorted(VIDEOS)), st.integers(0, 300), st.binary(max_size=4))
def test_a_damaged_video_is_cleaned_or_refused(tmp_path_factory, name, place, noise):
    folder, data = tmp_path_factory.getbasetemp(), VIDEOS[name]
    try:
        if clean(folder, data[:place] + noise + data[place + len(noise) :]):
            assert (folder / "copy").stat().st_size <= len(data) + len(noise)
    except CannotClean as error:
        assert "; " in str(error)


CAPPED = """
import pathlib, resource
resource.setrlimit(resource.RLIMIT_AS, (2**27, 2**27))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from scholarfolio.outputs.cleaning import write_cleaned
assert write_cleaned(pathlib.Path("video"), pathlib.Path("copy"))
"""


@only_on_linux("a limit on memory that holds")
def test_a_video_may_be_larger_than_memory(tmp_path):
    size = 2**28
    with (tmp_path / "video").open("wb") as video:
        video.write(box(b"ftyp", b"isom") + (size + 8).to_bytes(4) + b"mdat")
        video.seek(20 + size)
        video.write(box(b"moov", track(b"vide", 20, size // 2), box(b"udta", box(b"loci", PLACE))))
    subprocess.run([sys.executable, "-c", CAPPED], cwd=tmp_path, check=True)
    with (tmp_path / "copy").open("rb") as copy:
        copy.seek(20 + size)
        assert b"moov" in (rest := copy.read()) and PLACE not in rest
    (tmp_path / "copy").unlink()
