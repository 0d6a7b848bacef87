"""A site's presets: each one's typefaces and accent. The theme has a stylesheet for each."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Typeface:
    """One family, cut to what a preset uses."""

    family: str
    package: str  #: the dependency that holds its files
    generic: str  #: the CSS family of its kind: sans-serif, serif or monospace
    weights: tuple[int, int]  #: the lightest and the boldest
    optical_size: int | None = None
    has_italic: bool = False


@dataclass(frozen=True, slots=True)
class Preset:
    accent: str
    text: Typeface
    headings: Typeface | None = None  #: None if headings are set as the text is
    labels: Typeface | None = None  #: of dates and small headings; None in the same way

    @property
    def typefaces(self) -> list[Typeface]:
        return [each for each in (self.text, self.headings, self.labels) if each]


#: The first is the default.
PRESETS = {
    "modern": Preset(
        accent="#1d5a96",
        text=Typeface("Inter", "fontpkg-inter", "sans-serif", (400, 700), 14, has_italic=True),
        headings=Typeface("Manrope", "fontpkg-manrope", "sans-serif", (750, 750)),
    ),
    "editorial": Preset(
        accent="#8f2b1e",
        text=Typeface("Literata", "fontpkg-literata", "serif", (400, 700), 14, has_italic=True),
        headings=Typeface("Newsreader", "fontpkg-newsreader", "serif", (450, 450), 40, True),
    ),
    "minimal": Preset(
        accent="#0a6b50",
        text=Typeface("Geist", "fontpkg-geist", "sans-serif", (400, 700), has_italic=True),
        labels=Typeface("Geist Mono", "fontpkg-geist-mono", "monospace", (400, 400)),
    ),
}
DEFAULT_PRESET = next(iter(PRESETS))
