"""What is known of the fonts that funders ask for, whether or not this machine has them."""

from typing import NamedTuple


class Metrics(NamedTuple):
    """Fonts whose letters have the same widths, so that any of them can stand in for another."""

    families: tuple[str, ...]
    width: float  #: of ordinary text, as a multiple of Arial's
    height: float  #: of a line that Word spaces by itself, as a multiple of the size
    package: str = ""  #: on Debian and Ubuntu, the package that has one of them


#: Word's font where none is asked for. Every Mac and PC has it, and it is no wider than the PDF's.
WORD_FONT = "Times New Roman"

_LIBERATION = "fonts-liberation"
_KNOWN = (
    Metrics(("Arial", "Liberation Sans", "Arimo", "Helvetica"), 1, 1.15, _LIBERATION),
    Metrics((WORD_FONT, "Liberation Serif", "Tinos", "Times"), 0.91, 1.15, _LIBERATION),
    Metrics(("Courier New", "Liberation Mono", "Cousine", "Courier"), 1.3, 1.14, _LIBERATION),
    Metrics(("Calibri", "Carlito"), 0.92, 1.23, "fonts-crosextra-carlito"),
    Metrics(("Cambria", "Caladea"), 0.98, 1.18, "fonts-crosextra-caladea"),
    Metrics(("Georgia", "Gelasio"), 1.02, 1.27),
    Metrics(("Palatino Linotype", "Palatino", "Book Antiqua", "TeX Gyre Pagella", "P052"), 1, 1.35),
    Metrics(("Computer Modern", "New Computer Modern", "Latin Modern Roman", "CMU Serif"), 1, 1.45),
)  # fmt: skip
_STANDARD = Metrics((), 0.92, 1.15)
#: As wide and as tall as nearly any font for text.
_UNKNOWN = Metrics((), 1.15, 1.5)
KNOWN_FONTS = tuple(family for each in _KNOWN for family in each.families)


def metrics_of(font: str) -> Metrics:
    """Return a font's metrics, or for "" those of the standard fonts."""
    known = (each for each in _KNOWN if usual_spelling(font) in each.families)
    return next(known, _UNKNOWN if font else _STANDARD)


def usual_spelling(font: str) -> str:
    return next((name for name in KNOWN_FONTS if name.casefold() == font.casefold()), font)
