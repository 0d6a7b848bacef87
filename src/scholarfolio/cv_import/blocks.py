"""What every reader makes of a file: its paragraphs, list items and table rows, as they look."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from scholarfolio.bibliography.drafts import Draft
from scholarfolio.model.styled_text import StyledText


class Place(NamedTuple):
    """Where a block stands in the file that was read."""

    file: str  #: its name, or for an included file its path from the main file's folder
    unit: Literal["line", "page", "paragraph", "row"]
    number: int

    def __str__(self) -> str:
        if self.unit == "line":
            return f"{self.file}:{self.number}"
        return f"{self.file}, {self.unit} {self.number}"


class Cell(NamedTuple):
    """One column of a block: a table's cell, or the words between tabs or wide gaps."""

    #: A newline is a break that the writer made. Lines that only wrapped are joined by a space.
    text: StyledText
    #: What the cell holds, if the file says so: the name of an entry's field such as "when", or
    #: "text" for its description. In the CV's head it is a key of a profile, such as "phone".
    field: str = ""


@dataclass(frozen=True)
class Block:
    cells: tuple[Cell, ...]  #: in reading order; an empty one is kept only in a table's row
    place: Place
    level: int = 0  #: from 1, if the file declares the block a heading
    marker: str = ""  #: a list item's bullet or number, which is not in its cells
    indent: float = 0  #: in points, from the page's text to the marker or the first line
    size: float = 1  #: of its letters, as a multiple of the size that most of the CV has
    is_spaced: bool = False  #: more space stands above it than between wrapped lines
    is_row: bool = False  #: it is a table's row
    is_centred: bool = False
    is_ruled: bool = False  #: a rule or a shaded band sets it off, as under a heading
    paper: Draft | None = None  #: the record that it shows, if the file has one, as in a .bib

    @cached_property
    def text(self) -> StyledText:
        """The cells with a tab between them."""
        return StyledText.joined((cell.text for cell in self.cells), "\t")


@dataclass
class Source:
    """A file that has been read."""

    blocks: list[Block] = field(default_factory=list)
    language: str = ""  #: its code, if the file declares one
    #: Sentences for the user on what could not be read, such as a missing file or a picture.
    notes: list[str] = field(default_factory=list)
