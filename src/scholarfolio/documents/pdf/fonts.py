"""Which fonts a CV asks for. Typst's own come first, so most CVs are the same on any machine."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence

from scholarfolio.documents.content import HAN_AND_KANA

_KANA = re.compile("[\u3041-\u30fa]")
_HANGUL = re.compile("[\u1100-\u11ff\uac00-\ud7a3]")
CJK = re.compile(f"[{HAN_AND_KANA}]|{_HANGUL.pattern}")
ARABIC = re.compile("[\u0600-\u06ff]")
#: Typst's own fonts are known to hold all but these, which spares most CVs a trial run.
UNUSUAL = re.compile("[^\x20-\x7e\xa0-\u017fΑ-ΡΣ-Ωα-ωЀ-џ–—‘’‚“”„†‡•…‰′€™→−≈≤≥\u2009\u202f]")

_TEXT = "Libertinus Serif"
_SYMBOLS = ("New Computer Modern", "New Computer Modern Math", "DejaVu Sans Mono")
#: One character has different shapes by region. After Noto come the fonts of macOS and Windows.
_REGIONS = {
    "SC": ("Songti SC", "PingFang SC", "SimSun", "Microsoft YaHei"),
    "TC": ("Songti TC", "PingFang TC", "PMingLiU", "Microsoft JhengHei"),
    "HK": ("Songti TC", "PingFang HK", "MingLiU_HKSCS", "Microsoft JhengHei"),
    "JP": ("Hiragino Mincho ProN", "Hiragino Sans", "Yu Mincho", "MS Mincho", "Yu Gothic"),
    "KR": ("AppleMyungjo", "Apple SD Gothic Neo", "Batang", "Malgun Gothic"),
}
#: Of Typst's own, only the typewriter font has Arabic letters.
_ARABIC_FONTS = ("Noto Naskh Arabic", "Amiri", "Noto Sans Arabic", "Geeza Pro", "Times New Roman")
_NOTO = ("Noto Serif CJK", "Source Han Serif", "Noto Serif", "Noto Sans CJK", "Noto Sans")


def families(text: str, language: str, installed: Collection[str]) -> list[str]:
    """In order of preference. Typst itself tries the remaining installed fonts after these."""
    found: list[str] = []
    for region in (_region(text, language), *_REGIONS) if CJK.search(text) else ():
        wanted = (*(f"{noto} {region}" for noto in _NOTO), *_REGIONS[region])
        found += [name for name in wanted if name in installed][:1]
        if found and "CJK" in found[-1]:  # it has them all, and each further font is slow to load
            break
    if ARABIC.search(text):
        found += [name for name in _ARABIC_FONTS if name in installed][:1]
    return [_TEXT, *dict.fromkeys(found), *_SYMBOLS]


def _region(text: str, language: str) -> str:
    parts = set(language.split("_"))
    for region, signs in (("JP", {"ja"}), ("KR", {"ko"}), ("HK", {"HK", "MO"})):
        if parts & signs:
            return region
    if "zh" in parts:
        return "TC" if parts & {"Hant", "TW"} else "SC"
    if _KANA.search(text):
        return "JP"
    if _HANGUL.search(text):
        return "KR"
    han = "".join(CJK.findall(text))
    is_traditional = _lacks(han, "gb2312") > _lacks(han, "big5")
    return "TC" if is_traditional else "SC"


def _lacks(text: str, character_set: str) -> int:
    return text.encode(character_set, "replace").count(b"?")


def notice(lacking: Mapping[str, Sequence[str]]) -> str:
    """Given, by what each document is called, its characters that no font has."""
    whose = ", ".join(
        f"{name} ({''.join(map(_shown, found[:6])).strip()})"
        for name, found in sorted(lacking.items())
    )
    wanted = sorted({_font_for(character) for found in lacking.values() for character in found})
    return (
        f"no CV was made for {whose}, since no font on this machine has those characters; "
        f"install {' and '.join(wanted)}"
    )


def _shown(text: str) -> str:
    return "".join(c if c.isprintable() else f" U+{ord(c):04X} " for c in text)


def _font_for(character: str) -> str:
    if CJK.match(character):
        return "Noto CJK (on Debian and Ubuntu: sudo apt install fonts-noto-cjk)"
    if unicodedata.category(character[0]) == "So":
        return "Noto Color Emoji (on Debian and Ubuntu: sudo apt install fonts-noto-color-emoji)"
    return "a Noto font that has them (on Debian and Ubuntu: sudo apt install fonts-noto-core)"
