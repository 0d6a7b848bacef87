"""Pictures made anew for pages and documents: small, upright and without their metadata."""

import contextlib
import io
import pickle
import threading
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

from scholarfolio.content.catalog import Catalog
from scholarfolio.model.problems import Location, Problem
from scholarfolio.outputs.positions import without_position
from scholarfolio.storage.cache import Cache, digest

if TYPE_CHECKING:
    from PIL.Image import Image

#: The longest side in pixels: twice the largest size at which each is shown.
PHOTO, THUMBNAIL, FIGURE = 360, 640, 1400
#: For documents: 300 dots an inch across the page.
PRINT = 2000

#: Pictures of more pixels than this are decoded one at a time, which bounds the memory in use.
_LARGE = 4_000_000
_ONE_LARGE = threading.Lock()
_THREADS = 4


@dataclass(frozen=True)
class Picture:
    path: str  #: from the site's root
    width: int
    height: int
    data: bytes


Pictures = Mapping[tuple[str, int], Picture]


def make_pictures(root: Path, catalog: Catalog, cache: Cache) -> tuple[Pictures, list[Problem]]:
    wanted: dict[str, dict[int, Location]] = defaultdict(dict)
    for file, size, where in _wanted(catalog):
        if file:
            wanted[file][size] = where
    with ThreadPoolExecutor(_THREADS) as pool, warnings.catch_warnings(action="ignore"):
        made = list(pool.map(lambda file: _sized(root / file, wanted[file], cache), wanted))
    pictures: dict[tuple[str, int], Picture] = {}
    problems = []
    for file, by_size in zip(wanted, made, strict=True):
        pictures |= {(file, size): picture for size, picture in by_size.items()}
        message = f'"{file}" is damaged, too large or not an image; save it as JPEG or PNG'
        problems += [Problem(at, message, "link") for at in wanted[file].values() if not by_size]
    return pictures, problems


def printable(file: Path, cache: Cache) -> Picture | None:
    """In a format that documents can hold. None if it cannot be read."""
    with warnings.catch_warnings(action="ignore"):
        return _sized(file, [PRINT], cache).get(PRINT)


def _wanted(catalog: Catalog) -> Iterator[tuple[str, int, Location]]:
    for person in catalog.people.values():
        yield person.photo, PHOTO, person.location
    for size in (THUMBNAIL, FIGURE):
        yield from ((paper.preview, size, paper.location) for paper in catalog.papers)
        yield from ((page.image, size, page.location) for page in catalog.pages.values())


def _sized(file: Path, sizes: Collection[int], cache: Cache) -> dict[int, Picture]:
    """The picture at each size, from one decoding. Empty if it cannot be read."""

    def make() -> bytes:
        image, is_jpeg = _decoded(source, sizes)
        return pickle.dumps({size: _encoded(image, size, is_jpeg) for size in sizes})

    try:
        source = file.read_bytes()
        if file.suffix.lower() != ".svg":
            return dict(pickle.loads(cache.fetch(make, source, str(sorted(sizes)))))
        if PRINT in sizes:  # a browser skips a broken one, but it would stop Typst
            ElementTree.fromstring(source)
        path, data = f"_images/{digest(source)[:16]}.svg", without_position(source)
        return {size: Picture(path, size, size, data) for size in sizes}
    except Exception:  # Pillow's decoders raise many kinds
        return {}


def _decoded(source: bytes, sizes: Collection[int]) -> tuple["Image", bool]:
    """Upright, in RGB or RGBA, and not much larger than these sizes need; and if it was a JPEG."""
    from PIL import Image, ImageOps

    image: Image.Image = Image.open(io.BytesIO(source))
    is_jpeg = image.format in ("JPEG", "MPO")
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None

    def spare() -> int:
        """How many times it can shrink. A photo is cut square, so its shorter side counts."""
        return max(1, min((min if n == PHOTO else max)(image.size) // (2 * n) for n in sizes))

    image.draft(None, (image.width // spare(), image.height // spare()))
    with _ONE_LARGE if image.width * image.height > _LARGE else contextlib.nullcontext():
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith(("I", "F")):
            image = _eight_bits(image)
        if image.mode != (mode := "RGBA" if image.has_transparency_data else "RGB"):
            image = image.convert(mode)
        image = image.reduce(spare())
    image.info = {"icc_profile": profile}
    return image, is_jpeg


def _eight_bits(grey: "Image") -> "Image":
    """Pillow would cut off all above 255. Where the format sets no white, the brightest is."""
    is_16_bit = grey.mode.startswith("I;16")
    grey = grey if grey.mode in ("I;16", "F") else grey.convert("I")
    extremes: Any = grey.getextrema()
    white = 65535 if is_16_bit else extremes[1] or 1
    grey = grey.point(lambda value: value * (255 / white) + 0.5).convert("L")
    grey.info.clear()
    return grey


def _encoded(decoded: "Image", size: int, is_jpeg: bool) -> Picture:
    from PIL import ImageOps

    if size == PHOTO:  # square, and above the middle, where faces are
        side = min(size, *decoded.size)
        image = ImageOps.fit(decoded, (side, side), centering=(0.5, 0.25))
    else:
        image = decoded.copy()
        image.thumbnail((size, size))
    image.info.clear()
    output = io.BytesIO()
    if size == PRINT:
        image.save(output, kind := "jpeg" if is_jpeg else "png", quality=90, dpi=(96, 96))
    else:  # JPEG for photos, since CVs and link previews use them too
        kind = "jpeg" if size == PHOTO and image.mode == "RGB" else "webp"
        image.save(output, kind, quality=85, icc_profile=decoded.info["icc_profile"])
    data = output.getvalue()
    return Picture(f"_images/{digest(data)[:16]}.{kind}", image.width, image.height, data)
