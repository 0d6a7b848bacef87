"""Reading a design's name, font, size and margins, as typed in a page, conf.py or a command."""

import math
import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

from scholarfolio.model.design import CENTIMETRE, DESIGN_NAMES, INCH, DesignChoice
from scholarfolio.model.problems import did_you_mean, either
from scholarfolio.model.text import shorten
from scholarfolio.model.typed_text import without_quotes

_LENGTH = re.compile(r"([0-9]{1,4}(?:[.,][0-9]{1,6})?|[.,][0-9]{1,6}) ?-?([^0-9]*?)\.?")
_POINTS = dict.fromkeys(("pt", "pts", "point", "points"), 1.0)
_UNITS = {
    **_POINTS,
    **dict.fromkeys(("in", "inch", "inches", '"', "”", "“", "′′", "''"), INCH),
    "cm": CENTIMETRE,
    "mm": CENTIMETRE / 10,
}
_OTHER_NAMES = {
    **dict.fromkeys(("font-size", "font_size", "font size", "fontsize"), "size"),
    **dict.fromkeys(("typeface", "family", "font-family", "font_family"), "font"),
    **dict.fromkeys(("style", "theme", "design", "template"), "name"),
}
_LONGEST_FONT = 60


def read_design(typed: Mapping[str, str]) -> tuple[DesignChoice, dict[str, str]]:
    """Return the sound values, and by key a complaint about each other one.

    A complaint is worded to follow the name of its key or flag.
    """
    values: dict[str, Any] = {}
    complaints = {}
    for key, value in typed.items():
        name, text = key.lower(), " ".join(value.split())
        if name not in _READERS:
            remedy = did_you_mean(
                _OTHER_NAMES.get(name, name), _READERS, f"write {either(_READERS)}"
            )
            complaints[key] = f"is no part of a design; {remedy}"
        elif text:
            try:
                values[name] = _READERS[name](text)
            except ValueError as advice:
                complaints[key] = f'cannot be "{shorten(text, _LONGEST_FONT)}"; {advice}'
    return DesignChoice(**values), complaints


def _name(text: str) -> str:
    if (name := without_quotes(text).lower()) not in DESIGN_NAMES:
        raise ValueError(did_you_mean(name, DESIGN_NAMES, f"write {either(DESIGN_NAMES)}"))
    return name


def _font(text: str) -> str:
    name = without_quotes(text).strip()
    if re.search(r"(?i) (\d\d?([.,]5)? ?(pt|points?)|9|1[0-2])$", name):
        raise ValueError('name the font alone, and give its "size" apart')
    is_name = name.isprintable() and any(map(str.isalpha, name)) and not {*name} & {*",;"}
    if not is_name or len(name) > _LONGEST_FONT:
        raise ValueError('name one font, such as "Arial"')
    return name


def _size(text: str) -> float:
    if not 6 <= (points := _points(text, {"": 1, **_POINTS})) <= 24:
        raise ValueError('write a size from 6 to 24 points, like "11pt"')
    return math.ceil(points * 2) / 2  # Word has only half points, and a funder sets a least size


def _margins(text: str) -> float:
    if not CENTIMETRE - 0.01 <= (points := _points(text, _UNITS)) <= 2 * INCH:
        raise ValueError('write one length from 1cm to 2in with its unit, like "1in" or "2.5cm"')
    return points


def _points(text: str, units: Mapping[str, float]) -> float:
    """Return a length in points, or 0 if it is not a number with one of these units."""
    found = _LENGTH.fullmatch(unicodedata.normalize("NFKC", without_quotes(text)).lower())
    return float(found[1].replace(",", ".")) * units.get(found[2], 0) if found else 0


_READERS: dict[str, Callable[[str], str | float]] = {
    "name": _name,
    "font": _font,
    "size": _size,
    "margins": _margins,
}
