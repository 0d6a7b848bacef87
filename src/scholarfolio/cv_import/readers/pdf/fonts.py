"""What a PDF's font looks like, and the characters that its codes stand for."""

import ctypes
import re
import unicodedata
from statistics import median
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from scholarfolio.cv_import.readers.appearance import DINGBAT_FONT, symbol_of
from scholarfolio.model.styled_text import Style
from scholarfolio.model.typed_text import PRIVATE_USE, without_controls

UNKNOWN = "\ufffd"
_COMBINING = "\u0301\u0300\u0308\u0302\u0303\u0304\u0306\u0307\u030a\u030b\u030c\u0327\u0328"
#: Each accent that TeX sets as a character of its own, with its combining form.
ACCENTS = dict(zip("´`¨ˆ˜¯˘˙˚˝ˇ¸˛", _COMBINING, strict=True))

_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|semib)|Bld|Bd|-Medi(?:Ital)?$|-Sb|^(?:CM|SF|EC)(?:SS)?B|^SFS[XO]"
    r"|^SFXC|^Lin\w+[TO][BZ]I?$"
)
_ITALIC = re.compile(r"(?i:ital|obli|slant|kursiv)|It$|^(?:CM|SF|EC)(?:BX)?(?:TI|SL)|^Lin\w+I$")
_SMALL_CAPS = re.compile(r"Caps|CSC|[a-z-]SC\b|^(?:SF|EC)(?:CC|XC)")
_ICONS = re.compile("awesome|icons|icomoon|marvosym|ifsym|glyphicon|entypo", re.IGNORECASE)
_NAMELESS = re.compile(r"(?:CIDFont\+)?(?:F|TT|Font)\w{0,12}\d\w*")
_PIXELS_AN_EM = 80
_ABOVE = 230  #: Unicode's class of the accents that stand over a letter
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
#: The codes of TeX's fonts that are not those of Latin-1. Its bitmap fonts have no map to Unicode.
_TEX_CODES = {
    11: "ff",
    12: "fi",
    13: "fl",
    14: "ffi",
    15: "ffl",
    16: "“",
    17: "”",
    18: "„",
    19: "«",
    20: "»",
    21: "–",
    22: "—",
    25: "ı",
    27: "ff",
    28: "fi",
    29: "fl",
    30: "ffi",
    31: "ffl",
    136: "•",
    247: "œ",
    255: "ß",
}
_PLAIN_FORMS = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    **dict.fromkeys((0x2, 0xAD, 0x2010, 0x2011), "-"),  # PDFium gives 2 for a line's last hyphen
    **dict.fromkeys((0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF), ""),
    # Adobe's older fonts keep old-style digits and small capitals among the private codes.
    **{0xF700 + code: chr(code) for code in b"0123456789abcdefghijklmnopqrstuvwxyz"},
}
#: Word maps these ligatures of Calibri to the letters that have their glyphs' numbers.
_CALIBRI = str.maketrans({"Ɵ": "ti", "Ʃ": "tt", "ƫ": "tti", "Ō": "ft", "ƞ": "tf"})


class Font(NamedTuple):
    name: str
    style: Style
    is_icons: bool
    is_dingbats: bool

    def shown(self, text: str) -> str:
        """Return the ordinary characters for text in this font."""
        if self.is_dingbats:
            return "".join(symbol_of(character, self.name) for character in text)
        if text.isascii() and text.isprintable():
            return text
        if self.name.startswith("Calibri") and text[1:] != text[1:].upper():
            text = text[0] + text[1:].translate(_CALIBRI)
        text = PRIVATE_USE.sub("", without_controls(text.translate(_PLAIN_FORMS)))
        return unicodedata.normalize("NFC", text)

    def unmapped(self, code: int) -> str:
        """Return the character for a code that the file does not map to Unicode."""
        if self.is_icons or self.is_dingbats:
            return chr(code & 0xFF | 0x20)
        if not self.name and code in _TEX_CODES:
            return _TEX_CODES[code]
        return chr(code) if not self.name and code < 256 and chr(code).isprintable() else UNKNOWN


def font_of(handle: Any) -> Font:
    buffer = ctypes.create_string_buffer(256)
    pdfium.FPDFFont_GetBaseFontName(handle, buffer, len(buffer))
    name = re.sub(r"^[A-Z]{6}\+|-Identity-H$", "", buffer.value.decode("latin-1"))
    flags = max(pdfium.FPDFFont_GetFlags(handle), 0)
    own = _mac_style(handle) if _NAMELESS.fullmatch(name) else 0
    style = Style(
        bold=bool(_BOLD.search(name) or flags & _BOLD_FLAG or own & 1),
        italic=bool(_ITALIC.search(name) or flags & _ITALIC_FLAG or own & 2),
        small_caps=bool(_SMALL_CAPS.search(name)),
    )
    return Font(name, style, bool(_ICONS.search(name)), bool(DINGBAT_FONT.search(name)))


class Capital(NamedTuple):
    letter: str
    font: str
    height: float  #: above its baseline, as a part of its size


def small_capitals(capitals: dict[int, Capital]) -> set[int]:
    """Return the keys of the capitals that are lower than the true ones of their font."""
    tallest: dict[str, float] = {}
    for letter, font, height in capitals.values():
        if letter.isascii():
            tallest[font] = max(tallest.get(font, 0), height)
    small = {
        n
        for n, (_, font, height) in capitals.items()
        if 0.35 < height < min(0.6, 0.88 * tallest.get(font, 0))
    }
    # An accent lifts a small capital to about the height of a true one that has none.
    return small | {
        n
        for n, (letter, font, height) in capitals.items()
        if (n - 1 in small or n + 1 in small)
        and unicodedata.combining(unicodedata.normalize("NFD", letter)[-1]) == _ABOVE
        and height < 1.18 * tallest.get(font, 0)
    }


def has_thick_stems(document: Any, page: Any, text: Any, size: float) -> bool:
    """Tell from its picture whether text is bold, since a bitmap font has no name that says so."""
    if not (
        raw := pdfium.FPDFTextObj_GetRenderedBitmap(document, page, text, _PIXELS_AN_EM / size)
    ):
        return False
    length = pdfium.FPDFBitmap_GetStride(raw) * pdfium.FPDFBitmap_GetHeight(raw)
    opacities = ctypes.string_at(pdfium.FPDFBitmap_GetBuffer(raw), length)[3::4]
    pdfium.FPDFBitmap_Destroy(raw)
    stems = [len(stem) for stem in re.findall(rb"[\x80-\xff]+", opacities)]
    return bool(stems) and median(stems) > 0.102 * _PIXELS_AN_EM


def _mac_style(handle: Any) -> int:
    """Return the bits for bold and italic from the ``head`` table of an embedded font."""
    size = ctypes.c_size_t()
    pdfium.FPDFFont_GetFontData(handle, None, 0, size)
    buffer = (ctypes.c_uint8 * size.value)()
    pdfium.FPDFFont_GetFontData(handle, buffer, size.value, size)
    data = bytes(buffer)
    if (entry := data.find(b"head", 12, 600)) < 0:
        return 0
    table = int.from_bytes(data[entry + 8 : entry + 12])
    return int.from_bytes(data[table + 44 : table + 46])
