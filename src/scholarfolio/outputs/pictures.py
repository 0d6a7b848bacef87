"""Pictures made anew for pages and documents: small, upright and without their metadata."""

import io
import re
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from scholarfolio.content.catalog import Catalog
from scholarfolio.model.focus import FOCUS_POINTS
from scholarfolio.outputs.cleaning.svg import clean_svg
from scholarfolio.outputs.decoding import decoded, in_srgb, opened, upright_size
from scholarfolio.storage.cache import Cache, digest

if TYPE_CHECKING:
    from PIL.Image import Image

#: The longest side in pixels: twice the largest size at which each is shown.
PHOTO, THUMBNAIL, FIGURE = 360, 640, 1400
#: The longest side in a document: 300 dots an inch across the page.
PRINT = 2000
#: The heights of a portrait's copies, and the tallest shape in which a portrait is shown.
_PORTRAITS, _TALLEST = (150, 300, 500, 800), 5 / 4
_TEASERS = (320, THUMBNAIL, 960, FIGURE)
_WIDTHS = (400, 800, 1280, 1920)
_TINY, _WEBP_LIMIT = 64, 16383
_PALE = 215  #: the darkest grey that is lost on white
_PAINT = re.compile(rb"""(?:fill|stroke|color)(?:=["']|: ?)(?!none)([^;"'}]+)""")
_IS_WHITE = re.compile(rb"(?i)white|#[ef]{3}|#(?:[ef]\w){3}|rgb\((?: ?2[3-5]\d,?){3}\)")


@dataclass(frozen=True)
class Picture:
    path: str  #: from the site's root
    width: int
    height: int
    data: bytes


#: People's photos for documents and link previews, by the person's id.
Pictures = Mapping[str, Picture]


class Original(NamedTuple):
    width: int  #: when upright
    suits_browsers: bool
    moves: bool


def make_pictures(root: Path, catalog: Catalog, cache: Cache) -> Pictures:
    """Make people's photos for documents and link previews, skipping any that is unreadable."""
    people = (person for person in catalog.people.values() if person.photo)
    return {
        p.id: made for p in people if (made := printable(root / p.photo, cache, PHOTO, p.focus))
    }


def drawing(source: bytes, size: int = 0) -> Picture:
    """Clean an SVG for publishing. A broken one raises CannotClean."""
    return Picture(f"_images/{digest(source)[:16]}.svg", size, size, clean_svg(source))


def describe(source: bytes) -> Original:
    image = opened(source)
    moves = image.format in ("GIF", "PNG", "WEBP", "AVIF") and getattr(image, "is_animated", False)
    suits = image.format in ("JPEG", "PNG", "GIF", "WEBP") and image.mode != "CMYK"
    return Original(upright_size(image)[0], suits, moves)


def needs_white_ground(picture: Picture) -> bool:
    """Tell whether a picture has clear parts, and anything that can be seen on white."""
    from PIL import Image

    if picture.path.endswith(".svg"):
        return not all(map(_IS_WHITE.fullmatch, _PAINT.findall(picture.data) or [b"black"]))
    if not (image := opened(picture.data)).has_transparency_data:
        return False
    if not any((image := image.convert("RGBA")).getchannel("A").histogram()[:-1]):
        return False  # as a plot often is, with an alpha channel that hides nothing
    on_white = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return any(on_white.convert("L").histogram()[:_PALE])


def portraits(source: bytes, focus: str) -> list[Picture]:
    """Cut a photo so that a page can show it square or 4:5, at each size, smallest first."""
    image, _ = decoded(source, lambda size: min(size) // _PORTRAITS[-1])
    image = _cut(image, focus, _TALLEST)
    heights = _largest_first(_PORTRAITS, image.height)
    return _copies(image, [(height, height) for height in heights], 80)


def teasers(source: bytes) -> list[Picture]:
    image, _ = decoded(source, lambda size: max(size) // (2 * FIGURE))
    return _copies(image, [(side, side) for side in _largest_first(_TEASERS, max(image.size))], 85)


def widths(source: bytes, *, keeps_source: bool = False) -> list[Picture]:
    """Make a picture of the text at each width. A tall one keeps its height, to stay legible.

    With ``keeps_source``, the source stands for the widest, since that is what pages will show.
    """

    def shrink(size: tuple[int, int]) -> int:
        return max(min(size) // _WIDTHS[-1], size[0] // (2 * _WIDTHS[-1]), size[1] // _WEBP_LIMIT)

    image, is_jpeg = decoded(source, shrink)
    boxes = [(width, _WEBP_LIMIT) for width in _largest_first(_WIDTHS, image.width)]
    widest = [Picture("", *_within(image, *boxes.pop(0)).size, source)] if keeps_source else []
    return _copies(image, boxes, 78 if is_jpeg else 90) + widest


def _largest_first(sizes: Iterable[int], most: int) -> list[int]:
    return sorted({min(size, most) for size in sizes}, reverse=True)


def _copies(image: "Image", boxes: Iterable[tuple[int, int]], quality: int) -> list[Picture]:
    """Shrink a picture into each box in turn, and return the copies, smallest first."""
    return [_encoded(_within(image, *box), "webp", quality) for box in boxes][::-1]


def tiny(source: bytes) -> Picture:
    image, _ = decoded(source, lambda size: max(size) // _TINY)
    return _encoded(_within(image, _TINY, _TINY), "webp", 80)


def printable(file: Path, cache: Cache, size: int = PRINT, focus: str = "") -> Picture | None:
    """Convert a picture to a format for documents, or return None if it cannot be read."""

    def make() -> Picture:
        side = min if size == PHOTO else max
        image, is_jpeg = decoded(source, lambda whole: side(whole) // (2 * size))
        if size == PHOTO:
            kind = "jpeg" if image.mode == "RGB" else "webp"
            return _encoded(_within(_cut(image, focus, 1), size, size), kind, 85)
        image = in_srgb(_within(image, size, size))
        return _encoded(image, "jpeg" if is_jpeg else "png", 90, dpi=(96, 96))

    try:
        source = file.read_bytes()
        if file.suffix.lower() == ".svg":
            return drawing(source, size)
        with warnings.catch_warnings(action="ignore"):
            return cache.remember(make, source, str(size), focus)
    except Exception:  # Pillow's decoders raise many kinds
        return None


def _cut(image: "Image", focus: str, tallest: float) -> "Image":
    """Cut a photo to a square, or to at most ``tallest`` times its width, and keep its focus.

    Unless the focus gives a height, only plain space over a head is cut from the top.
    """
    across, down = FOCUS_POINTS.get(focus, (0.5, None))
    width = min(image.size)
    height = min(image.height, round(width * tallest))
    if down is None:
        top = min(max(_plain_top(image) - 0.08 * width, 0), (image.height - width) / 2)
    else:
        top = down * (image.height - height)
    left, top = round(across * (image.width - width)), round(top)
    return image.crop((left, top, left + width, min(top + height, image.height)))


def _plain_top(image: "Image") -> float:
    """Measure how far down from its top a picture looks like its first row."""
    from PIL import ImageChops

    small = image.resize((24, 64), reducing_gap=2).convert("RGB")
    top = small.crop((0, 0, small.width, 1)).resize(small.size)
    changed = ImageChops.difference(small, top).point(lambda step: 255 * (step > 12)).getbbox()
    return image.height * changed[1] / small.height if changed else 0


def _within(image: "Image", width: int, height: int) -> "Image":
    """Shrink a picture in place, and return it. Hamming's filter is faster than the default."""
    from PIL.Image import Resampling

    image.thumbnail((width, height), Resampling.HAMMING)
    return image


def _encoded(image: "Image", kind: str, quality: int, **options: object) -> Picture:
    output = io.BytesIO()
    if kind == "webp":
        options["method"] = 2  # over twice as fast as the default, and a twentieth larger
    image.save(output, kind, quality=quality, icc_profile=image.info.get("icc_profile"), **options)
    data = output.getvalue()
    return Picture(f"_images/{digest(data)[:16]}.{kind}", image.width, image.height, data)
