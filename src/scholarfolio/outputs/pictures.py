"""Photos and thumbnails, made fit to publish: small, upright and without their metadata."""

import io
import pickle
import warnings
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from scholarfolio.content.catalog import Catalog
from scholarfolio.model.problems import Location, Problem
from scholarfolio.storage.cache import Cache, digest

#: The longest side in pixels: twice the largest size at which each is shown.
PHOTO, THUMBNAIL, FIGURE = 360, 640, 1400


@dataclass(frozen=True)
class Picture:
    path: str  #: from the site's root
    width: int
    height: int
    data: bytes


Pictures = Mapping[tuple[str, int], Picture]


def make_pictures(root: Path, catalog: Catalog, cache: Cache) -> tuple[Pictures, list[Problem]]:
    wanted = {(file, size): where for file, size, where in _wanted(catalog) if file}

    def make(file: str, size: int) -> Picture | Problem:
        try:
            source = (root / file).read_bytes()
            if file.lower().endswith(".svg"):
                return Picture(f"_images/{digest(source)[:16]}.svg", size, size, source)
            stored = cache.fetch(lambda: pickle.dumps(_resize(source, size)), source, str(size))
        except Exception:  # Pillow's decoders raise many kinds
            message = f'"{file}" is damaged, too large or not an image; save it as JPEG or PNG'
            return Problem(wanted[file, size], message, "link")
        picture: Picture = pickle.loads(stored)
        return picture

    with ThreadPoolExecutor() as pool, warnings.catch_warnings(action="ignore"):
        made = dict(zip(wanted, pool.map(lambda key: make(*key), wanted), strict=True))
    return (
        {key: each for key, each in made.items() if isinstance(each, Picture)},
        [each for each in made.values() if isinstance(each, Problem)],
    )


def _wanted(catalog: Catalog) -> Iterator[tuple[str, int, Location]]:
    for person in catalog.people.values():
        yield person.photo, PHOTO, person.location
    for size in (THUMBNAIL, FIGURE):
        yield from ((paper.preview, size, paper.location) for paper in catalog.papers)
        yield from ((page.image, size, page.location) for page in catalog.pages.values())


def _resize(source: bytes, size: int) -> Picture:
    from PIL import Image, ImageOps

    with Image.open(io.BytesIO(source)) as original:
        original.draft(None, (size * 2, size * 2))
        profile = original.info.get("icc_profile") if original.mode in ("RGB", "RGBA") else None
        image = ImageOps.exif_transpose(original)
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    if size == PHOTO:  # square, and above the middle, where faces are
        side = min(size, *image.size)
        image = ImageOps.fit(image, (side, side), centering=(0.5, 0.25))
    image.thumbnail((size, size))
    # JPEG for photos, since CVs and link previews use them too.
    opaque_photo = size == PHOTO and image.mode == "RGB"
    kind = "jpeg" if opaque_photo else "webp"
    image.info.clear()
    image.save(output := io.BytesIO(), kind, quality=85, icc_profile=profile)
    data = output.getvalue()
    return Picture(f"_images/{digest(data)[:16]}.{kind}", image.width, image.height, data)
