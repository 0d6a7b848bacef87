"""The limit on a picture's pixels, in a process that is capped in memory and CPU time."""

import io
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image, ImageOps
from support import only_on_linux

from scholarfolio.outputs import pictures
from scholarfolio.outputs.cleaning import CannotClean

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[1]) * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (int(sys.argv[2]),) * 2)
from scholarfolio.outputs import decoding, pictures
try:
    largest = pictures.widths(sys.stdin.buffer.read())[-1]
    print(largest.width, largest.height)
except decoding.TooLarge as error:
    print(error)
"""


def capped(source, megabytes, seconds):
    command = [sys.executable, "-W", "ignore", "-c", CAPPED, str(megabytes), str(seconds)]
    return subprocess.check_output(command, input=source).decode().strip()


def black_png(width, height, rows):
    """Write it by rows, so that the test itself needs no memory."""
    packer = zlib.compressobj(1)
    pixels = b"".join(packer.compress(bytes(1 + 3 * width)) for _ in range(rows)) + packer.flush()
    chunks = [b"IHDR" + struct.pack(">IIBB3x", width, height, 8, 2), b"IDAT" + pixels, b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )


def saved(image, kind, **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


@only_on_linux("a limit on memory that holds")
@pytest.mark.parametrize(
    ("width", "height", "size"), [(20_000, 12_501, "251"), (10**5, 10**5, "10,000")]
)
def test_a_picture_over_the_limit_is_refused_from_its_header(width, height, size):
    answer = capped(black_png(width, height, 1), 200, 5)
    assert answer.startswith(f"has {size} megapixels, over the limit of 250; save a smaller copy")


@only_on_linux("a limit on memory that holds")
def test_a_panorama_at_the_limit_is_held_in_memory_once():
    assert capped(black_png(100_000, 2_500, 2_500), 1300, 60) == "1920 48"


@only_on_linux("a limit on memory that holds")
def test_a_phones_largest_photo_is_never_decoded_whole():
    (exif := Image.Exif())[0x112] = 6
    photo = saved(Image.new("L", (16_320, 12_240)), "JPEG", exif=exif)
    assert capped(photo, 400, 30) == "1920 2560"


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_a_picture_is_turned_upright(kind, orientation):
    (exif := Image.Exif())[0x112] = orientation
    (image := Image.new("RGB", (60, 40))).paste("white", (0, 0, 30, 20))
    source = saved(image, kind, exif=exif)
    made = Image.open(io.BytesIO(pictures.widths(source)[-1].data))
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(source)))
    assert made.size == upright.size
    for corner in [(5, 5), (made.width - 5, 5), (5, made.height - 5)]:
        assert abs(made.getpixel(corner)[0] - upright.getpixel(corner)[0]) < 30


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "PNG", "JPEG"])
def test_a_picture_that_is_cut_off_near_its_end_raises(kind):
    first, second = (Image.effect_noise((64, 64), sigma) for sigma in (40, 80))
    frames = {} if kind == "JPEG" else {"save_all": True, "append_images": [second]}
    with pytest.raises((CannotClean, OSError)):
        pictures.widths(saved(first, kind, **frames)[:-200])


def test_a_broken_drawing_raises():
    with pytest.raises(CannotClean):
        pictures.drawing(b"<svg><rect")
