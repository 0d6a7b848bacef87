"""One accent colour, adjusted until it reads on the light and on the dark theme."""

import colorsys
import re
from functools import cache
from html import escape

Colour = tuple[float, float, float]

#: The worst ground that accent text meets in each theme: a tinted badge on a card.
_LIGHT_GROUND, _DARK_GROUND = (0.88, 0.88, 0.88), (0.2, 0.2, 0.2)
_CONTRAST = 4.6  # WCAG AA, with room for rounding


def read_colour(typed: str) -> Colour:
    """Read a colour's name, or its hex, ``rgb()`` or ``hsl()`` notation. Raises ValueError."""
    from PIL import ImageColor

    red, green, blue, *_ = ImageColor.getrgb(re.sub(r"^(?=[0-9a-fA-F]{6}$)", "#", typed.strip()))
    return min(red, 255) / 255, min(green, 255) / 255, min(blue, 255) / 255


@cache
def accent_pair(typed: str) -> tuple[str, str]:
    """Return the accent as adjusted for the light theme, and for the dark one."""
    colour = read_colour(typed)
    return _readable(colour, _LIGHT_GROUND, -0.01), _readable(colour, _DARK_GROUND, 0.01)


def _readable(colour: Colour, ground: Colour, step: float) -> str:
    hue, lightness, saturation = colorsys.rgb_to_hls(*colour)
    while _contrast(colour, ground) < _CONTRAST:
        lightness = min(1, max(0, lightness + step))
        colour = colorsys.hls_to_rgb(hue, lightness, saturation)
    return "#" + "".join(f"{round(channel * 255):02x}" for channel in colour)


def _contrast(one: Colour, other: Colour) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def initials(name: str) -> str:
    words = re.findall(r"(?<![\w(’'-])[^\W\d_]", re.sub(r"\(.*?\)|,.*", "", name))
    return "".join(words[:1] + words[1:][-1:]).upper()


def favicon(title: str, accent: str) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">'
        f'<rect width="64" height="64" rx="14" fill="{accent}"/>'
        '<text x="32" y="43" text-anchor="middle" font-family="system-ui,sans-serif" '
        f'font-size="30" font-weight="700" fill="#fff">{escape(initials(title))}</text></svg>\n'
    )
