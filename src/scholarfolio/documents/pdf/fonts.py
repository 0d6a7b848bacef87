"""Choosing a CV's fonts, and reporting the characters that no font has.

Typst's own fonts come first, so most CVs are the same on any machine.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from scholarfolio.documents.content import HAN_AND_KANA
from scholarfolio.model.problems import Location, Problem

_KANA = re.compile("[\u3041-\u30fa]")
_HANGUL = re.compile("[\u1100-\u11ff\uac00-\ud7a3]")
CJK = re.compile(f"[{HAN_AND_KANA}]|{_HANGUL.pattern}")
#: Typst's own fonts are known to hold all but these, which spares most cards a trial run.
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
#: Typst's fonts for mathematics and code have these letters as loose signs, and would not join or
#: reorder them. So each script needs one of its fonts. Their other scripts need no shaping.
_SHAPED = {
    re.compile("[\u0600-\u06ff\u0750-\u077f\u08a0-\u08ff\ufb50-\ufdff\ufe70-\ufefc]"): (
        *("Noto Naskh Arabic", "Amiri", "Noto Sans Arabic", "Geeza Pro", "Times New Roman"),
        *("Segoe UI", "DejaVu Sans"),
    ),
    re.compile("[\u0900-\u097f\ua8e0-\ua8ff]"): (
        *("Noto Serif Devanagari", "Noto Sans Devanagari", "Kohinoor Devanagari"),
        *("Devanagari Sangam MN", "Nirmala UI", "Mangal", "Lohit Devanagari"),
    ),
    re.compile("[\u0e80-\u0eff]"): (
        *("Noto Serif Lao", "Noto Sans Lao", "Lao Sangam MN", "Lao MN", "Leelawadee UI", "Lao UI"),
    ),
}
_NOTO = ("Noto Serif CJK", "Source Han Serif", "Noto Serif", "Noto Sans CJK", "Noto Sans")


def families(text: str, language: str, installed: Collection[str], first: str = "") -> list[str]:
    """List the font families for a text, the preferred first. Typst then tries all others."""
    found: list[str] = []
    if CJK.search(text):
        for region in (_region(text, language), *_REGIONS):
            wanted = (*(f"{noto} {region}" for noto in _NOTO), *_REGIONS[region])
            found += [name for name in wanted if name in installed][:1]
            if found and "CJK" in found[-1]:
                break  # that font has every character, and each further font is slow to load
    for letters, wanted in _SHAPED.items():
        if letters.search(text):
            found += [name for name in wanted if name in installed][:1]
    return [*dict.fromkeys([first or _TEXT, _TEXT, *found, *_SYMBOLS])]


def needs_installed(text: str) -> bool:
    """Tell whether a text has a script that Typst's own fonts lack, or would garble."""
    return any(letters.search(text) for letters in (CJK, *_SHAPED))


def garbled(text: str, installed: Collection[str]) -> tuple[str, ...]:
    """Find the characters that Typst would set wrongly, for want of an installed font."""
    lacking = (letters for letters, wanted in _SHAPED.items() if {*wanted}.isdisjoint(installed))
    return tuple(dict.fromkeys(each for letters in lacking for each in letters.findall(text)))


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
    """Count the characters of a text that a character set does not have."""
    return text.encode(character_set, "replace").count(b"?")


class _Package(NamedTuple):
    name: str  #: on Debian and Ubuntu
    title: str
    family: str  #: a machine that has this font has the package


_CJK = _Package("fonts-noto-cjk", "Noto CJK", "Noto Serif CJK SC")
_EMOJI = _Package("fonts-noto-color-emoji", "Noto Color Emoji", "Noto Color Emoji")
_CORE = _Package("fonts-noto-core", "a Noto font that has them", "Noto Serif Bengali")
_HOSTING_FILES = (".github/workflows/pages.yml", ".readthedocs.yaml")


def missing_font_problems(
    missing: Sequence[str], root: Path, sources: Sequence[Location], installed: Collection[str]
) -> list[Problem]:
    """Report the characters that the site's host could not show either, once for each line.

    ``sources`` say where to start looking for a character. The last serves if none has it.
    """
    texts = {file: _read(root / file) for file in {source.file for source in sources}}
    found: dict[tuple[Location, str], list[str]] = {}
    for characters in missing:
        if remedy := _remedy(characters, root, installed):
            found.setdefault((_place(characters, sources, texts), remedy), []).append(characters)
    return [
        Problem(where, f"no font has {_shown(each)}, so no PDF was made; {remedy}", "cv")
        for (where, remedy), each in found.items()
    ]


def missing_font_notice(lacking: Mapping[str, Sequence[str]]) -> str:
    """Say what to install, given the missing characters of each document by its name."""
    whose = ", ".join(f"{name} ({_shown(found)})" for name, found in sorted(lacking.items()))
    packages = {_package_for(each) for found in lacking.values() for each in found}
    wanted = sorted(
        f"{each.title} (on Debian and Ubuntu: sudo apt install {each.name})"
        for each in filter(None, packages)
    )
    return (
        f"no CV was made for {whose}, since no font on this machine has those characters; "
        f"install {' and '.join(wanted)}"
    )


def _remedy(characters: str, root: Path, installed: Collection[str]) -> str:
    """Return the advice for missing characters, or "" if the site's host will have their font."""
    package = _package_for(characters)
    if not package or package.family in installed:
        return "delete it, or type another character in its place"
    if not (files := hosting_files_without(rf"{package.name}|fonts-noto(?![\w-])", root)):
        return ""
    return f"install {package.name}, and add it to the packages in {' and '.join(files)}"


def hosting_files_without(package: str, root: Path) -> list[str]:
    """List the site's hosting files that install no package whose name matches a pattern."""
    texts = {file: _read(root / file) for file in _HOSTING_FILES}
    return [file for file, text in texts.items() if text and not re.search(package, text)]


def _package_for(characters: str) -> _Package | None:
    import emoji  # late, since it is slow to load and few sites lack a font

    if emoji.emoji_count(characters):
        return _EMOJI
    if any(unicodedata.category(each) in ("Co", "Cn") for each in characters):
        return None
    return _CJK if CJK.search(characters) else _CORE


def _place(characters: str, sources: Sequence[Location], texts: Mapping[str, str]) -> Location:
    for source in (each for each in sources if characters in texts[each.file]):
        lines = texts[source.file].split("\n")[source.line - 1 :]
        for number, line in enumerate(lines, source.line):
            if characters in line:
                return Location(source.file, number)
    return sources[-1]


def _read(path: Path) -> str:
    try:
        return path.read_text("utf-8", "replace")
    except OSError:
        return ""


def _shown(found: Iterable[str]) -> str:
    first = "".join([*dict.fromkeys(found)][:6])
    return " ".join("".join(c if c.isprintable() else f" U+{ord(c):04X} " for c in first).split())
