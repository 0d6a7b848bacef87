"""Opening a picture's bytes: within a limit on pixels, upright, and in its right colours."""

import contextlib
import io
import re
import threading
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from scholarfolio.content.reading.site_files.heic import NEEDS_EXTRA, can_read_heic
from scholarfolio.outputs.cleaning.edits import Content
from scholarfolio.outputs.cleaning.media import media_edits
from scholarfolio.outputs.heic import colour_table, is_heic, open_heic

if TYPE_CHECKING:
    from PIL.Image import Image

DAMAGED = "is damaged or not an image; save it again, as JPEG or PNG"
_ORIENTATION = 0x112
#: Pictures of more pixels than this are decoded one at a time, which bounds the memory in use.
_LARGE = 4_000_000
_ONE_LARGE = threading.Lock()
#: The most pixels that a picture may have. Phones reach 200 million.
MAX_PIXELS = 250_000_000


class BadPicture(Exception):
    """A picture cannot be used. The message follows the picture's name, and says what to do."""


class TooLarge(BadPicture):
    """A picture has too many pixels."""

    def __init__(self, pixels: int) -> None:
        super().__init__(
            f"has {-(-pixels // 10**6):,} megapixels, over the limit of {MAX_PIXELS // 10**6}; "
            "save a smaller copy, about 4,000 pixels wide"
        )


def open_picture(source: bytes, longest: int) -> "Image":
    """Decode a picture of any format but SVG, or raise BadPicture.

    The result is upright, in sRGB (RGB or RGBA), at most ``longest`` pixels on a side, and has no
    metadata. Of an animation it is the first frame.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            image, _ = decoded(source, lambda size: max(size) // (2 * longest))
        image.thumbnail((longest, longest))
        return in_srgb(image)
    except BadPicture:
        raise
    except Exception:  # Pillow's decoders raise many kinds
        raise BadPicture(DAMAGED) from None


def in_srgb(image: "Image") -> "Image":
    """Copy a decoded picture without its colour profile, for a place that may ignore one."""
    from PIL import ImageCms

    if profile := image.info.get("icc_profile"):
        with contextlib.suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb) or image
    plain = image.copy()
    plain.info = {}
    return plain


def opened(source: bytes) -> "Image":
    """Read a picture's header, and refuse one that has too many pixels."""
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = MAX_PIXELS  # Pillow warns above this, and refuses at twice as many
    if is_heic(source) and not can_read_heic():
        raise BadPicture(NEEDS_EXTRA)
    try:
        image = open_heic(source) if is_heic(source) else Image.open(io.BytesIO(source))
    except Image.DecompressionBombError as error:
        raise TooLarge(int(re.findall(r"\d+", str(error))[0])) from None
    if image.width * image.height > MAX_PIXELS:
        raise TooLarge(image.width * image.height)
    return image


def upright_size(image: "Image") -> tuple[int, int]:
    # A PNG would be decoded whole in the search for its Exif.
    is_turned = "exif" in image.info and image.getexif().get(_ORIENTATION, 1) > 4
    return (image.height, image.width) if is_turned else image.size


def decoded(source: bytes, shrink: Callable[[tuple[int, int]], int]) -> tuple["Image", bool]:
    """Decode a picture upright, in RGB or RGBA, and ``shrink(size)`` times smaller.

    Also returns whether it was an opaque photo, as JPEG and HEIC files hold.
    """
    from PIL import ImageOps

    image = opened(source)
    if image.format in ("GIF", "PNG", "WEBP"):
        media_edits(Content(source))  # raises if a later frame is cut off, which Pillow never reads
    is_jpeg = image.format in ("JPEG", "MPO", "HEIF") and not image.has_transparency_data
    table = colour_table(image)
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
    times = max(1, shrink(upright_size(image)))
    image.draft(None, (max(1, image.width // times), max(1, image.height // times)))
    with _ONE_LARGE if image.width * image.height > _LARGE else contextlib.nullcontext():
        image.load()
        orientation = image.getexif().get(_ORIENTATION, 1)
        image = _reduced(image, max(1, shrink(upright_size(image))))
    image = image.filter(table) if table else image
    image.getexif()[_ORIENTATION] = orientation
    ImageOps.exif_transpose(image, in_place=True)
    image.info = {"icc_profile": profile}
    return image, is_jpeg


def _reduced(image: "Image", times: int) -> "Image":
    """Convert and shrink a band at a time, so that no second copy of the full size is made."""
    from PIL import Image

    white = _white(image)
    mode = "RGBA" if image.has_transparency_data and not white else "RGB"
    if times == 1 and image.mode == mode:
        result = image.copy()
        result.info = {}
        return result
    result = Image.new(mode, (-(-image.width // times), -(-image.height // times)))
    rows = times * max(1, _LARGE // (image.width * times))
    for top in range(0, image.height, rows):
        band = image.crop((0, top, image.width, min(top + rows, image.height)))
        band = _eight_bits(band, white) if white else band
        result.paste(band.convert(mode).reduce(times), (0, top // times))
    return result


def _white(image: "Image") -> float:
    """Find the value of white in a picture of deep greys; 0 for any other picture."""
    if image.mode.startswith("I;16"):
        return 65535
    if image.mode not in ("I", "F"):
        return 0
    extremes: Any = image.getextrema()  # these formats set no white, so the brightest is
    return float(extremes[1] or 1)


def _eight_bits(grey: "Image", white: float) -> "Image":
    """Scale deep greys down, where Pillow would cut off all above 255."""
    grey = grey if grey.mode in ("I;16", "F") else grey.convert("I")
    grey = grey.point(lambda value: value * (255 / white) + 0.5).convert("L")
    grey.info.clear()
    return grey
