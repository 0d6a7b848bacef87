"""The font that a site serves for its formulas: brackets stretch only in one made for that."""

from importlib.metadata import distribution
from pathlib import Path


def font_files() -> dict[str, Path]:
    """Return the font and its licence, by the names that the stylesheet expects."""
    font = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    return {
        "STIXTwoMath.ttf": Path(str(font)),
        "STIXTwoMath-OFL.txt": Path(__file__).with_name("STIXTwoMath-OFL.txt"),
    }
