"""The mathematics font, cut to the characters of a site's formulas."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from scholarfolio.outputs.fonts.subsets import (
    Cut,
    Face,
    installed_folder,
    licence_path,
    path_of,
    subset,
)
from scholarfolio.storage.cache import Cache

FAMILY = "STIX Two Math"
LICENCE = {licence_path(FAMILY): Path(__file__).with_name("STIXTwoMath-OFL.txt")}
#: What browsers draw or measure though no formula has it. Firefox's rules are as thick as "¯".
_IMPLIED = " \u00a00√¯-−"
#: FreeType fits all glyphs to the pixels by the heights of these, as for Firefox on Linux.
_YARDSTICKS = "THEZOCQSLUfijkdbhuvxzoescnrpqgy"
#: Besides the usual ones: smaller scripts, dotless letters, flat accents and mirrored signs.
_FEATURES = ("ccmp", "locl", "mark", "mkmk", "kern", "ssty", "dtls", "flac", "rtlm")
#: An accent stretches by the glyphs of its combining form, which Firefox and Safari look up.
_COMBINING = {
    "^": "\u0302", "ˆ": "\u0302", "~": "\u0303", "˜": "\u0303", "ˇ": "\u030c", "¯": "\u0304\u0305",
    "‾": "\u0305", "_": "\u0332",
}  # fmt: skip


def whole_font() -> Path:
    return installed_folder("ziamath") / "fonts" / "STIXTwoMath-Regular.ttf"


def maths_face(characters: Iterable[str], cache: Cache) -> tuple[Face, bytes]:
    """Cut the font. HarfBuzz keeps the MATH table, with each sign's larger forms and parts."""
    typed = {*characters, *_IMPLIED}
    forms = "".join(each + _italics().get(each, "") + _COMBINING.get(each, "") for each in typed)
    data = subset(Cut(whole_font(), "".join(sorted({*forms, *_YARDSTICKS})), _FEATURES), cache)
    return Face(FAMILY, path_of(FAMILY, data)), data


@cache
def _italics() -> dict[str, str]:
    """Return the italic that a browser puts in place of each letter that is alone in an ``mi``."""
    codes = (0x210E, *range(0x1D434, 0x1D468), 0x1D6A4, 0x1D6A5, *range(0x1D6E2, 0x1D71C))
    plain = {chr(code): unicodedata.decomposition(chr(code)) for code in codes}
    return {chr(int(text.split()[1], 16)): italic for italic, text in plain.items() if text}
