"""Cutting a font file down to some characters, weights and features, with HarfBuzz."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from scholarfolio.storage.cache import Cache, digest

FOLDER = "_static/scholarfolio/fonts"
#: The copyright, the names, the version, the trademark, and the licence with its address.
_NAME_IDS = (*range(8), 13, 14)


@dataclass(frozen=True, slots=True)
class Cut:
    """What to keep of a font file."""

    file: Path
    characters: str
    features: tuple[str, ...]  #: OpenType's tags
    weights: tuple[int, int] | None = None  #: the lightest and the boldest, of a variable font
    optical_size: int | None = None


@dataclass(frozen=True, slots=True)
class Face:
    """A published subset, as a page declares it."""

    family: str
    path: str  #: from the site's root
    weights: tuple[int, int] = (400, 400)  #: the CSS weights that it serves
    is_italic: bool = False


@cache
def installed_folder(package: str) -> Path:
    """Find a dependency's folder without running its code."""
    return Path(str(distribution(package).locate_file(package.replace("-", "_"))))


def subset(cut: Cut, cache: Cache) -> bytes:
    """Return the subset as WOFF2."""
    return cache.remember(lambda: _subset(cut), "font subset", repr(cut))


def path_of(name: str, data: bytes) -> str:
    """Name a subset by its content, so that no browser keeps an older one."""
    return f"{FOLDER}/{name.replace(' ', '')}.{digest(data)[:10]}.woff2"


def licence_path(family: str) -> str:
    return f"{FOLDER}/{family.replace(' ', '')}-OFL.txt"


def characters_in(file: Path, cache: Cache) -> frozenset[str]:
    def read() -> str:
        import uharfbuzz

        return "".join(map(chr, uharfbuzz.Face(file.read_bytes()).unicodes))

    return frozenset(cache.remember(read, "font characters", str(file)))


def places_marks(file: Path, letters: Sequence[str], cache: Cache) -> list[bool]:
    """Tell, of each letter with combining marks, whether a font knows where they all belong."""

    def test() -> list[bool]:
        import uharfbuzz

        font = uharfbuzz.Font(uharfbuzz.Face(file.read_bytes()))

        def offsets(letter: str, *, anchored: bool) -> list[tuple[int, int]]:
            buffer = uharfbuzz.Buffer()
            buffer.add_str(letter)
            buffer.guess_segment_properties()
            uharfbuzz.shape(font, buffer, {"mark": anchored, "mkmk": anchored})
            return [(each.x_offset, each.y_offset) for each in buffer.glyph_positions[1:]]

        return [
            all(map(operator.ne, offsets(each, anchored=True), offsets(each, anchored=False)))
            for each in letters
        ]

    return cache.remember(test, "font marks", str(file), *letters) if letters else []


def _subset(cut: Cut) -> bytes:
    import uharfbuzz

    from scholarfolio.outputs.fonts.woff2 import pack

    face, wanted = uharfbuzz.Face(cut.file.read_bytes()), uharfbuzz.SubsetInput()
    wanted.unicode_set.update(set(map(ord, cut.characters)))
    wanted.name_id_set.update(set(_NAME_IDS))
    wanted.layout_feature_tag_set.clear()
    wanted.layout_feature_tag_set.update({int.from_bytes(tag.encode()) for tag in cut.features})
    flags = uharfbuzz.SubsetFlags
    wanted.flags = flags.NOTDEF_OUTLINE  # a character that no font has must not vanish
    if cut.optical_size:
        wanted.pin_axis_location(face, "opsz", cut.optical_size)
    if cut.weights:
        wanted.set_axis_range(face, "wght", *cut.weights, cut.weights[0])
        # A variable font's strokes overlap, which macOS must be told once the weight is fixed.
        wanted.flags |= flags.OPTIMIZE_IUP_DELTAS | flags.SET_OVERLAPS_FLAG
    return pack(uharfbuzz.subset(face, wanted).blob.data)
