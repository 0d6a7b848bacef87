"""Images in a form that Typst reads: upright, of a printable size and without their metadata."""

import io
import warnings
from pathlib import Path
from xml.etree import ElementTree

from scholarfolio.documents.pdf.stage import OURS
from scholarfolio.storage.cache import Cache, digest

#: 300 dots an inch across the page.
_LONGEST_SIDE = 2000


def printable(file: Path, cache: Cache) -> tuple[str, bytes] | None:
    """Its name for Typst, which tells the format from the content, and that content."""
    try:
        source = file.read_bytes()
        if file.suffix.lower() == ".svg":
            ElementTree.fromstring(source)
            return f"/{OURS}/{digest(source)[:16]}.svg", source
        data = cache.fetch(lambda: _converted(source), "cv image", source)
    except Exception:  # Pillow's decoders raise many kinds
        return None
    return f"/{OURS}/{digest(data)[:16]}", data


def _converted(source: bytes) -> bytes:
    from PIL import Image, ImageOps

    with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(source)) as original:
        kind = "jpeg" if original.format in ("JPEG", "MPO") else "png"
        image = ImageOps.exif_transpose(original)
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    image.info.clear()
    image.save(output := io.BytesIO(), kind, quality=90, dpi=(96, 96))
    return output.getvalue()
