"""A preset's typefaces, cut to a site's characters and to a budget, and their CSS stacks."""

import re
import string
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from scholarfolio.model.presets import Preset, Typeface
from scholarfolio.outputs.fonts.subsets import (
    Cut,
    Face,
    characters_in,
    installed_folder,
    licence_path,
    path_of,
    places_marks,
    subset,
)
from scholarfolio.storage.cache import Cache

#: The bytes of all text faces together, and so the most that a page can load.
BUDGET = 150_000
#: Always kept: what templates, citation styles, stylesheets and scripts add to a site's words.
_COMMON = frozenset(f"{string.ascii_letters}{string.digits}{string.punctuation} ").union(
    "\u00a0\u00ad\u2009\u202f‐‑–—‘’‚“”„«»‹›…·•†‡§¶©°×−€£¥←→↑↓↗"
)
#: Latin letters by how widely they are used: Western, Central European, and all up to U+017F.
_SPARES = (
    "àáâãäåæçèéêëíîïñòóôõöøùúüß",
    "ăąćčďęěğıłńňőřśşšťůűýźżž",
    "".join(map(chr, range(0xA1, 0x180))),
)
MARK = re.compile("[\u0300-\u036f\u1dc0-\u1dff\u20d0-\u20ff]")
#: Pictographs, emoji and CJK punctuation start here. A Latin face draws them worse than the system.
_FIRST_LEFT_OUT = "\u2300"
_GREEK = re.compile("[\u0370-\u03ff]")
#: Chinese and Japanese share these with Latin, but set them at the width of an ideograph.
_WIDE_IN_CJK = frozenset("“”…—")
_FEATURES = ("ccmp", "locl", "mark", "mkmk", "rlig", "rvrn", "kern", "case", "tnum")
#: Ligatures and old-style figures. A sans-serif's ligatures would turn a typed "->" into an arrow.
_SERIF_FEATURES = ("liga", "onum")
_SMALL_CAPITALS = ("smcp", "c2sc")
_SYSTEM_FONTS = {
    "sans-serif": '-apple-system,BlinkMacSystemFont,"Segoe UI",Roboto,Helvetica,Arial',
    "serif": 'Charter,Georgia,"Noto Serif","Times New Roman"',
}


def text_faces(
    preset: Preset, uses: Mapping[str, int], language: str, cache: Cache, *, with_spares: bool
) -> dict[Face, bytes]:
    """Cut each face. ``uses`` says how many pages and papers show each character.

    A key of several characters is a letter with its combining marks. ``with_spares`` adds Latin
    letters that are not known to be used, as far as the budget has room.
    """
    left_out = _WIDE_IN_CJK if _has_wide_punctuation(language) else frozenset()
    drawn = characters_in(_file_of(preset.text, is_italic=False), cache) - left_out
    own = [each for each in (uses.keys() & drawn) - _COMMON if each < _FIRST_LEFT_OUT]
    marked = sorted(each for each in uses if len(each) > 1)
    commonest_first = sorted(own, key=lambda each: (-uses[each], each))
    for kept, is_frugal in _economies(commonest_first, _SPARES if with_spares else ()):
        characters = "".join(sorted(_COMMON.union(kept) - left_out))
        faces = dict(_faces(preset, characters, marked, cache, is_frugal=is_frugal))
        if sum(map(len, faces.values())) <= BUDGET:
            break
    return faces


def licences(preset: Preset) -> dict[str, Path]:
    """Return the licence of each typeface, by its path in the output."""
    return {
        licence_path(each.family): installed_folder(each.package) / "LICENSE"
        for each in preset.typefaces
    }


def stacks(preset: Preset, language: str) -> dict[str, str]:
    """Return the CSS font stack of the text, the headings and the labels."""
    generic = preset.text.generic
    # A browser picks the generic family's font by the language.
    system = generic if _has_wide_punctuation(language) else f"{_SYSTEM_FONTS[generic]},{generic}"
    text = f'"{_css_name(preset.text)}",{system}'
    others = {"headings": preset.headings, "labels": preset.labels}
    return {"text": text} | {
        role: f'"{_css_name(each)}",{text}' if each else text for role, each in others.items()
    }


def _css_name(typeface: Typeface) -> str:
    """Name a subset so that it hides no whole font that a site's own stylesheet asks for."""
    return f"{typeface.family} Subset"


def _has_wide_punctuation(language: str) -> bool:
    return language.partition("_")[0] in ("zh", "ja")


def _economies(commonest_first: Sequence[str], spares: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """Yield ever smaller choices: the characters to keep, and whether to do without extras."""
    kept = "".join(commonest_first)
    for count in range(len(spares), -1, -1):
        letters = kept + "".join(spares[:count])
        yield letters + letters.upper(), False  # a stylesheet may set words in capitals
    while kept:
        yield kept, True
        kept = kept[: len(kept) * 3 // 4]
    yield "", True


def _faces(
    preset: Preset, characters: str, marked: Sequence[str], cache: Cache, *, is_frugal: bool
) -> Iterator[tuple[Face, bytes]]:
    """Cut each face. If frugal, leave small capitals and bold italics for browsers to imitate."""
    for typeface in preset.typefaces:
        lightest, boldest = typeface.weights
        for is_italic in (False, True) if typeface.has_italic else (False,):
            weights = (lightest, lightest if is_italic and is_frugal else boldest)
            features = _FEATURES + _SERIF_FEATURES * (typeface.generic == "serif")
            features += _SMALL_CAPITALS * (not is_italic and not is_frugal)
            file = _file_of(typeface, is_italic=is_italic)
            kept = _drawn_well(file, characters, marked, cache)
            data = subset(Cut(file, kept, features, weights, typeface.optical_size), cache)
            path = path_of(typeface.family + "-Italic" * is_italic, data)
            served = (1, 1000) if lightest == boldest else weights
            yield Face(_css_name(typeface), path, served, is_italic), data


def _drawn_well(file: Path, characters: str, marked: Sequence[str], cache: Cache) -> str:
    """Leave to the system each mark that a font would misplace on one of the ``marked`` letters."""
    placed = zip(marked, places_marks(file, marked, cache), strict=True)
    misplaced = {mark for letter, is_placed in placed if not is_placed for mark in letter[1:]}
    kept = "".join(each for each in characters if each not in misplaced)
    # A face without the alphabet has a few Greek letters as signs: Geist draws ω as Ω.
    return kept if "α" in characters_in(file, cache) else _GREEK.sub("", kept)


def _file_of(typeface: Typeface, *, is_italic: bool) -> Path:
    files = sorted((installed_folder(typeface.package) / "files").glob("*.ttf"))
    return next(file for file in files if ("Italic" in file.name) == is_italic)
