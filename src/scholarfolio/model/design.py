"""The design of a document, which the PDF and Word writers share. Lengths are in points."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scholarfolio.model.problems import Location

INCH = 72.0
CENTIMETRE = INCH / 2.54


class TextStyle(NamedTuple):
    """The size of one kind of paragraph, and its space beyond that between its own lines."""

    size: float
    before: float = 0
    after: float = 0


@dataclass(frozen=True)
class Design:
    name: str
    size: float  #: of running text
    small: float  #: of a paper's links, legends, code and footnotes
    margins: float
    font: str = ""  #: as it was asked for; empty for each format's standard font
    leading: float = 1.21  #: from one line to the next, as a multiple of the size
    spacing: float = 1  #: scales the space between paragraphs
    name_scale: float = 2.3  #: the name's size, as a multiple of the text's
    heading_scale: float = 1.24
    has_colour: bool = True
    is_centred: bool = False  #: whether the letterhead is
    is_dense: bool = False  #: whether every entry takes one line where it fits
    has_small_caps: bool = False  #: whether the main headings are in small capitals
    has_italics: bool = True  #: whether the other headings are in italics
    has_margin_column: bool = False  #: whether dates and numbers stand before the text

    @property
    def muted(self) -> str:
        """The colour of notes, numbers and the page's foot."""
        return "#555555" if self.has_colour else "#000000"

    @property
    def code_size(self) -> float:
        """The size of code, whose fonts are large for their size."""
        return self.small - 1 if self.small < self.size else self.size

    @property
    def styles(self) -> dict[str, TextStyle]:
        def style(scale: float, before: float = 0, after: float = 0) -> TextStyle:
            size = round(self.size * scale * 2) / 2  # Word has only half points
            space = self.size * self.spacing
            return TextStyle(size, round(before * space, 1), round(after * space, 1))

        return {
            "name": style(self.name_scale, after=0.15),
            "post": style(1.08, after=0.15),
            "letterhead": style(1, 0.1),
            "title": style(self.heading_scale + 0.3, 1.2, 0.45),
            "section": style(self.heading_scale, 1.15, 0.65),
            "subsection": style(1.04, 0.9, 0.45),
            "subsubsection": style(1, 0.75, 0.45),
            "text": style(1, 0.45),
            "entry": style(1, 0.65),
            "short_entry": style(1, 0.25),
            "line": style(1),
            "detail": style(1, 0.1),
            "reference": style(1, 0.35),
            "cell": style(1, 0.25, 0.25),
            "rule": style(0.3, 0.45),
            "footnote": style(self.small / self.size, 0.2),
            "footer": TextStyle(min(self.small, 12)),
        }

    def closer(self) -> "Design":
        """Return the design with slightly less space between lines, and the same margins."""
        return replace(self, leading=self.leading - 0.03, spacing=self.spacing * 0.85)


DESIGNS = {
    design.name: design
    for design in (
        Design("classic", size=10.5, small=9.5, margins=2 * CENTIMETRE),
        Design(
            "compact", size=10, small=9, margins=1.6 * CENTIMETRE, leading=1.19, spacing=0.6,
            name_scale=1.8, heading_scale=1.1, is_dense=True,
        ),
        Design(
            "margin", size=10.5, small=9.5, margins=1.8 * CENTIMETRE, name_scale=2.6,
            heading_scale=1.33, has_margin_column=True,
        ),
        Design(
            "plain", size=11, small=10, margins=INCH, name_scale=1.65, heading_scale=1.1,
            has_colour=False, is_centred=True, has_small_caps=True,
        ),
    )
}  # fmt: skip
#: The first is the default.
DESIGN_NAMES = tuple(DESIGNS)
#: Languages whose letters reach further above or below the line than Latin ones, and do not slant.
_TALL = ("zh", "ja", "ko", "ar", "fa", "ur", "hi", "mr", "ne", "bn", "ta", "te", "th", "lo", "km")


@dataclass(frozen=True, slots=True)
class DesignChoice:
    """What a site, a page or a command asks of a design. What it leaves open is empty or 0."""

    name: str = ""
    font: str = ""
    size: float = 0
    margins: float = 0
    #: Where the font is named.
    location: Location = field(default=Location(""), compare=False)

    def over(self, other: "DesignChoice") -> "DesignChoice":
        """Return this choice, with what it leaves open taken from another."""
        return DesignChoice(
            name=self.name or other.name,
            font=self.font or other.font,
            size=self.size or other.size,
            margins=self.margins or other.margins,
            location=self.location if self.font else other.location,
        )

    def design(self, language: str) -> Design:
        """Make the design. A size that is asked for holds for small text too, as funders demand."""
        named = DESIGNS[self.name or DESIGN_NAMES[0]]
        is_tall = language.partition("_")[0] in _TALL
        return replace(
            named,
            font=self.font,
            size=self.size or named.size,
            small=self.size or named.small,
            margins=self.margins or named.margins,
            leading=named.leading + (0.25 if is_tall else 0),
            has_italics=not is_tall,
            # Few fonts have small capitals, and Typst does not imitate them.
            has_small_caps=named.has_small_caps and not self.font,
        )
