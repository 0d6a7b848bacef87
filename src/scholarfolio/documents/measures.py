"""The widths of a document's lines, dates and columns, in points.

Word cannot measure text as it is laid out. So widths are estimated here, and the PDF and the Word
file both take them, which also makes their lines break alike.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property, partial
from typing import NamedTuple

from scholarfolio.documents import model
from scholarfolio.documents.content import BLOCKS, outline
from scholarfolio.documents.font_metrics import metrics_of
from scholarfolio.documents.model import Content, Document
from scholarfolio.model.design import CENTIMETRE, INCH
from scholarfolio.model.text import is_wide

PAPER_SIZES = {"a4": (21 * CENTIMETRE, 29.7 * CENTIMETRE), "letter": (8.5 * INCH, 11 * INCH)}
#: Arial's widths as multiples of the size, where they differ from that of a digit.
_WIDTHS = {
    letter: width
    for letters, width in {
        "ijl'’|": 0.222, " \xa0ftI.,:;/![]·": 0.278, "r()-“”": 0.333, "cksvxyzJ": 0.5,
        "FTZ": 0.611, "ABEKPSVXY&": 0.667, "CDHNRUw": 0.722, "GOQ": 0.778, "mM%": 0.85, "W@—": 1,
    }.items()
    for letter in letters
}  # fmt: skip
_BOLD = 1.08
_FULL_WIDTH = 450
#: The nodes whose height is not estimated.
_UNMEASURED = (
    model.Image, model.Entries, model.PaperItem, model.Reference, model.Table, model.Section,
    model.Definition,
)  # fmt: skip
#: The letters that a column needs room for, if its words may be hyphenated.
_SYLLABLE = 5
#: An entry's opening or a reference of more lines than this may break across pages.
_MOST_LINES = 8
#: A line may break after a space, a hyphen, a dash or a slash, and between wide characters.
_WORD = re.compile(r"[^ \n/–\-\u2e80-\U0003ffff]+[/–-]?|\S")
#: Typst and Word put a thin space between a digit and a wide character.
_BESIDE_WIDE = re.compile(r"(?<=\d)(?=[\u2e80-\ud7ff])|(?<=[\u2e80-\ud7ff])(?=\d)")


def _letter_width(scale: float, letter: str) -> float:
    if is_wide(letter):
        return 1
    if unicodedata.combining(letter):
        return 0
    plain = unicodedata.normalize("NFD", letter)[0]
    return scale * _WIDTHS.get(plain, 0.722 if plain.isupper() and plain != "L" else 0.556)


def as_text(content: Content) -> str:
    """Return text that is about as wide as the content, with a newline wherever a line ends."""
    parts = []
    for node in content:
        match node:
            case str():
                parts.append(node)
            case model.Formula():
                parts.append(re.sub(r"[\s{}^_]", "", re.sub(r"\\[A-Za-z]+", "x", node.latex)))
                parts.append("\n" * node.block)
            case model.Image(width=float(width)):
                parts.append("\n" + "W" * round(width / 10))
            case model.Image():  # which shrinks to fit
                parts.append("\n" + "WW " * round(min(node.own_width, _FULL_WIDTH) / 23))
            case model.Styled() | model.Hyperlink():
                parts.append(as_text(node.body) + "\n" * (node.type in BLOCKS))
            case model.ItemList():
                parts += (f"WW{as_text(item)}\n" for item in node.items)
            case model.Listing():
                parts.append(f"{node.text}\n")
            case model.Break():
                parts.append("  " if node.type == "gap" else "\n")
            case model.Footnote():
                parts.append("1")
            case _:
                parts.append("word " * 20 + "\n")
    return "".join(parts)


class FittedTable(NamedTuple):
    widths: list[float]  #: of its columns
    is_crowded: bool  #: whether a word is wider than its column
    breaks_numbers: bool  #: whether even a word with digits is, which has no syllables to break at
    has_long_rows: bool  #: whether a row may break across pages


class Measures:
    def __init__(self, document: Document) -> None:
        self.design = design = document.design
        self._body = document.body
        self._letter_width = cache(partial(_letter_width, metrics_of(design.font).width))
        self.page = PAPER_SIZES[document.paper][0] - 2 * design.margins  #: between the margins
        self.gutter = 1.2 * design.size  #: between a date and its title, and a nested list's indent
        self.padding = 0.4 * design.size  #: at each side of a table's cell

    def width(self, content: Content) -> float:
        """Return the width of some content on one line. An entry's title counts as bold."""
        titles = (n.body for n in content if isinstance(n, model.Styled) and n.type == "title")
        return self._width(as_text(content)) + sum(map(self.width, titles)) * (_BOLD - 1)

    def _width(self, text: str) -> float:
        return self.design.size * sum(map(self._letter_width, text))

    def is_short(self, content: Content) -> bool:
        """Tell whether some words would leave most of a line of their own empty."""
        text = as_text(content)
        return "\n" not in text and len(text) < 200 and self._width(text) < self.line / 2

    def is_long(self, content: Content) -> bool:
        """Tell whether some words take too many lines to be kept on one page."""
        text, most = as_text(content), _MOST_LINES * self.line
        return len(text) * self.design.size > most and self._width(text) > most

    def date_and_status(self, when: str) -> tuple[str, str]:
        """Part a date from a word such as "Upcoming", for which the column has no room."""
        date, _, status = when.partition(" · ")
        return (date, status) if self.design.has_margin_column else (when, "")

    def date_room(self, when: str) -> float:
        """Return the width to keep for a date, or 0 if it is too long to stand beside its title."""
        room = self._width(_BESIDE_WIDE.sub(" ", when)) * 1.03
        return room if room <= self.page * (0.28 if self.design.has_margin_column else 0.36) else 0

    @cached_property
    def column(self) -> float:
        """The width of the column before the text, with its gutter. Most designs have none."""
        if not self.design.has_margin_column:
            return 0
        entries = (node for node in outline(self._body) if isinstance(node, model.EntryItem))
        least = max(self.page * 0.1, self.label_room)
        dates = (self.date_and_status(entry.when)[0] for entry in entries)
        return max([least, *map(self.date_room, dates)]) + self.gutter

    @property
    def line(self) -> float:
        """The width of the text."""
        return self.page - self.column

    @cached_property
    def label_room(self) -> float:
        """The width of the longest label of a reference, such as [12]."""
        items = (n for n in outline(self._body) if isinstance(n, model.PaperItem | model.Reference))
        widest = max(map(self._width, {"[0]", *(item.label for item in items)}))
        return min(widest * 1.1, self.page * 0.2)

    def fit_table(self, table: model.Table) -> FittedTable:
        """Size a table's columns by their text. A small table is not stretched."""
        spare = 2 * self.padding + self.design.size / 4  # Word splits a word that just fails to fit
        firm, least, most = ([self.design.size + spare] * table.columns for _ in range(3))
        totals = []
        for y, x, cell in placed_cells(table):
            text, weight = as_text(cell.body), 1.04 * (_BOLD if y < len(table.head) else 1)
            totals.append((x, self._width(text), text.count("\n")))
            words = _WORD.findall(text)
            unbroken = [word if re.search(r"\d", word) else word[:_SYLLABLE] for word in words]
            for widths, parts in ((firm, unbroken), (least, words), (most, text.split("\n"))):
                needed = max(map(self._width, parts), default=0) * weight + spare
                for n in range(x, min(x + cell.columns, table.columns)):
                    widths[n] = max(widths[n], needed / cell.columns)
        room = self.line if sum(most) <= self.line else self.page
        widths = most if sum(most) <= self.line * 0.7 else _shared(room, firm, least, most)
        has_long_rows = any(ends + total / widths[x] > 2 * _MOST_LINES for x, total, ends in totals)
        has_long_rows |= any(isinstance(node, _UNMEASURED) for node in [*outline([table])][1:])
        return FittedTable(widths, sum(least) > room, sum(firm) > room, has_long_rows)


def _shared(room: float, firm: list[float], least: list[float], most: list[float]) -> list[float]:
    """Share a width among columns. Narrow ones, such as dates, are the last to be squeezed."""
    if sum(most) <= room:
        return [each * room / sum(most) for each in most]
    fair = room / len(most)
    unbroken = [high if high <= fair else low for low, high in zip(least, most, strict=True)]
    capped = [max(hard, min(low, 1.5 * fair)) for hard, low in zip(firm, least, strict=True)]
    floors = next((each for each in (unbroken, least, capped, firm) if sum(each) <= room), None)
    if not floors:
        capped = [min(each, 1.5 * fair) for each in firm]
        return [each * room / sum(capped) for each in capped]
    most = capped if floors is firm else most
    # Less than in proportion, so that one long cell does not starve the other columns.
    wants = [(high - low) ** 0.75 for low, high in zip(floors, most, strict=True)]
    spare = (room - sum(floors)) / sum(wants)
    return [low + want * spare for low, want in zip(floors, wants, strict=True)]


def placed_cells(table: model.Table) -> Iterator[tuple[int, int, model.Cell]]:
    """Yield each cell of a table, after the row and the column in which it starts."""
    taken = set[tuple[int, int]]()
    for y, row in enumerate(table.head + table.rows):
        free = (x for x in range(table.columns) if (y, x) not in taken)
        for cell, x in zip(row, free, strict=False):
            taken.update((y + j, x + i) for j in range(cell.rows) for i in range(cell.columns))
            yield y, x, cell
