"""Opening HEIC photos, as iPhones take them, and giving their colours to sRGB."""

import io
import math
import re
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFilter import Color3DLUT

_Colour = tuple[float, float, float]
#: From linear light in a file's primaries to linear sRGB, by their number in ITU-T H.273.
_TO_SRGB: dict[int, tuple[_Colour, ...]] = {
    9: ((1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)),  # 2020
    12: ((1.2249, -0.2249, 0), (-0.0421, 1.0421, 0), (-0.0196, -0.0786, 1.0983)),  # Display P3
}
#: The numbers of the two curves of high dynamic range.
_PQ, _HLG = 16, 18
#: Light above this part of white is pressed into the rest, so that highlights keep their detail.
_KNEE = 0.75


def is_heic(source: bytes) -> bool:
    """Tell a HEIC photo by its first bytes, since some are named .jpg. AVIF has the same boxes."""
    brands = source[8 : min(int.from_bytes(source[:4]), 256)]
    is_heif = source[4:8] == b"ftyp" and re.match(rb"he[iv][cxms]|m[is]f1", brands)
    return bool(is_heif) and not re.search(rb"avi[fs]", brands)


def open_heic(source: bytes) -> "Image":
    """Read a photo's header, without telling Pillow of the format for the whole process."""
    from pillow_heif import HeifImageFile

    return HeifImageFile(io.BytesIO(source))  # type: ignore[no-untyped-call]


def colour_table(image: "Image") -> "Color3DLUT | None":
    """Return the filter to sRGB for a photo that names its colours and holds no profile of them."""
    named = image.info.get("nclx_profile") or {}
    primaries, curve = named.get("color_primaries"), named.get("transfer_characteristics")
    if image.info.get("icc_profile") or not (primaries in _TO_SRGB or curve in (_PQ, _HLG)):
        return None
    return _table(primaries, curve)


@cache
def _table(primaries: int, curve: int) -> "Color3DLUT":
    from PIL.ImageFilter import Color3DLUT

    curves: dict[int, Callable[[float], float]] = {_PQ: _light_of_pq, _HLG: _light_of_hlg}
    light_of = cache(curves.get(curve, _light_of_srgb))

    def converted(*signal: float) -> tuple[float, ...]:
        light = [*map(light_of, signal)]
        if matrix := _TO_SRGB.get(primaries):
            light = [sum(a * b for a, b in zip(row, light, strict=True)) for row in matrix]
        if curve in curves and (peak := max(light)) > _KNEE:
            pressed = _KNEE + (1 - _KNEE) * math.tanh((peak - _KNEE) / (1 - _KNEE))
            light = [each * pressed / peak for each in light]
        return tuple(map(_srgb_of_light, light))

    return Color3DLUT.generate(33, converted)


def _light_of_srgb(signal: float) -> float:
    return signal / 12.92 if signal <= 0.04045 else math.pow((signal + 0.055) / 1.055, 2.4)


def _srgb_of_light(light: float) -> float:
    light = min(max(light, 0), 1)
    return light * 12.92 if light <= 0.0031308 else 1.055 * math.pow(light, 1 / 2.4) - 0.055


def _light_of_pq(signal: float) -> float:
    """Undo the curve of SMPTE ST 2084, with white at 203 cd/m²."""
    root = math.pow(signal, 1 / 78.84375)
    ratio = max(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)
    return math.pow(ratio, 1 / 0.1593017578125) * 10_000 / 203


def _light_of_hlg(signal: float) -> float:
    """Undo the hybrid log-gamma curve, with white at three quarters of the signal."""
    if signal <= 0.5:
        scene = signal**2 / 3
    else:
        scene = (math.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    return math.pow(scene / 0.265, 1.2)
