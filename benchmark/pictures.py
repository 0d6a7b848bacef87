"""Made-up pictures that take as long to compress as real ones."""

import io
import random

from PIL import Image, ImageDraw


def photo(seed: int, size: tuple[int, int]) -> bytes:
    """Draw a JPEG with shapes at three scales, as a photograph has."""
    chance, picture = random.Random(seed), Image.new("RGB", size)
    for grain, weight in ((300, 1), (30, 0.3), (3, 0.1)):
        small = size[0] // grain + 2, size[1] // grain + 2
        noise = Image.frombytes("RGB", small, chance.randbytes(small[0] * small[1] * 3))
        picture = Image.blend(picture, noise.resize(size, Image.Resampling.BILINEAR), weight)
    picture.save(file := io.BytesIO(), "jpeg", quality=88)
    return file.getvalue()


def plot(seed: int) -> bytes:
    """Draw a PNG of four curves between axes, 1,200 pixels wide."""
    chance, picture = random.Random(seed), Image.new("RGB", (2400, 1600), "white")
    pen = ImageDraw.Draw(picture)
    pen.line([(200, 100), (200, 1400), (2300, 1400)], "black", 6)
    for colour in ("navy", "darkorange", "green", "firebrick"):
        level = chance.randint(400, 1100)
        pen.line(
            [(x, level := level + chance.randint(-40, 40)) for x in range(200, 2300, 30)], colour, 6
        )
    picture.reduce(2).save(file := io.BytesIO(), "png")
    return file.getvalue()
