"""The picture that stands for a person or site when a link to one of its pages is shared."""

import json
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import typst

from scholarfolio.documents.pdf import fonts
from scholarfolio.documents.pdf.compiler import Typefaces, missing_characters
from scholarfolio.model.typed_text import PRIVATE_USE
from scholarfolio.storage.cache import Cache, digest

_TEMPLATE = Path(__file__).parent / "typst" / "card.typ"
#: Typst would fall back on its own typewriter font, which has Arabic.
_OTHER_SCRIPTS = ("Noto Naskh Arabic", "Geeza Pro", "Segoe UI", "DejaVu Sans")


@dataclass(frozen=True)
class Card:
    name: str
    lines: tuple[str, ...]
    accent: str
    language: str
    photo: bytes = b""

    @cached_property
    def stamp(self) -> str:
        return digest(repr(replace(self, photo=b"")), self.photo)

    @property
    def text(self) -> str:
        return " ".join((self.name, *self.lines))


def draw_card(card: Card, typefaces: Typefaces, cache: Cache) -> bytes:
    """Draw a card as a PNG, without each line that no font here has, or all if that is the name."""
    return cache.remember(lambda: _drawn(card, typefaces), drawing_stamp(card, typefaces))


def drawing_stamp(card: Card, typefaces: Typefaces) -> str:
    return card.stamp + (typefaces.stamp if fonts.UNUSUAL.search(card.text) else "")


def _drawn(card: Card, typefaces: Typefaces) -> bytes:
    is_unusual = fonts.UNUSUAL.search(card.text)
    faces = typefaces.installed if is_unusual else typefaces.embedded
    engine = _engine(card, faces)
    wrong = (*fonts.garbled(card.text, faces.families()), *PRIVATE_USE.findall(card.text))
    if missing := (*wrong, *missing_characters(engine)) if is_unusual else ():
        lines = tuple(line for line in card.lines if not any(each in line for each in missing))
        is_nameless = any(each in card.name for each in missing)
        card = replace(card, name="", lines=()) if is_nameless else replace(card, lines=lines)
        engine = _engine(card, faces)
    picture = engine.compile(format="png", ppi=72)
    assert isinstance(picture, bytes)
    return picture


def _engine(card: Card, faces: typst.Fonts) -> typst.Compiler:
    directions = (d for c in card.text if (d := unicodedata.bidirectional(c)) in ("L", "R", "AL"))
    names = fonts.families(card.text, card.language, faces.families())
    data = {
        "name": card.name,
        "lines": card.lines,
        "accent": card.accent,
        "photo": list(card.photo),
        "rtl": next(directions, "L") != "L",
        "fonts": [*(name for name in names if "Mono" not in name), *_OTHER_SCRIPTS],
    }
    inputs = {"card": json.dumps(data, ensure_ascii=False)}
    return typst.Compiler(_TEMPLATE, root=_TEMPLATE.parent, font_paths=faces, sys_inputs=inputs)
