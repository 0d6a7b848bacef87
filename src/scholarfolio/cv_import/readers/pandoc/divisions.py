"""Fenced divisions, whose attributes may hold an item's date and other facts."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scholarfolio.cv_import.blocks import Block, Cell, Place, Source
from scholarfolio.model.styled_text import StyledText
from scholarfolio.model.text import shorten

_FENCE = re.compile(r" {0,3}:{3,}+(.*)")
_HIDDEN = re.compile(
    r"\bhidden\b(?! when-format=.?(?:pdf|docx|latex|typst))|display: *none|\bnotes\b"
)
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)=(?:"([^"]*)"|'([^']*)'|([^\s}]*))""")
#: By field, the attributes that templates for CVs print.
_NAMES = {
    "title": "title",
    "at": "institution organization organisation employer funder venue",
    "where": "location place",
    "role": "role",
    "amount": "amount funding",
    "when": "date dates year years when period",
}
_FIELDS = {name: field for field, names in _NAMES.items() for name in names.split()}
_LAYOUT = re.compile(
    r"(?:style|class|id|width|height|align|valign|lang|dir|layout|fig|tbl|when|unless|custom|data"
    r"|appearance|icon|collapse|group)\b"
)


@dataclass
class Division:
    id: str
    attributes: dict[str, str]
    start: int  #: the line of its opening fence
    end: int


def take_divisions(text: str) -> tuple[str, list[Division]]:
    """Blank the fences of divisions, and all inside a hidden one. List those that are shown."""
    lines, shown = text.split("\n"), list[Division]()
    around: list[Division | None] = []  # None for a hidden one
    for number, line in enumerate(lines, 1):
        fence, is_hidden = _FENCE.match(line), around[-1:] == [None]
        if fence and (info := fence[1].strip()):
            words = _ATTRIBUTE.sub(lambda found: "" if found[1] in _FIELDS else found[0], info)
            division = (
                None if is_hidden or _HIDDEN.search(words) else _opened(info, number, len(lines))
            )
            around.append(division)
            shown += filter(None, [division])
        elif fence and around and (closed := around.pop()):
            closed.end = number
        lines[number - 1] = "" if fence or is_hidden else line
    return "\n".join(lines), shown


def _opened(info: str, start: int, end: int) -> Division:
    attributes = {name: "".join(values) for name, *values in _ATTRIBUTE.findall(info)}
    id = re.search(r"#([\w-]+)", _ATTRIBUTE.sub("", info))
    if "callout" in info:  # its title is a heading
        attributes.pop("title", "")
    return Division(id[1] if id else attributes.get("id", ""), attributes, start, end)


def add_attributes(source: Source, divisions: Sequence[Division], file: str) -> None:
    """Give the first block of each division a cell for each of its facts."""
    lines, unread = [block.place.number for block in source.blocks], dict[str, int]()
    alone = []
    for division in divisions:
        for name in division.attributes:
            if name not in _FIELDS and not _LAYOUT.match(name):
                unread.setdefault(name, division.start)
        facts = ((_FIELDS.get(name), value) for name, value in division.attributes.items())
        cells = tuple(
            Cell(_text(value), field) for field, value in facts if field and value.strip()
        )
        first = bisect_left(lines, division.start)
        if cells and first < len(lines) and lines[first] < division.end:
            block = source.blocks[first]
            source.blocks[first] = replace(block, cells=block.cells + cells, level=0)
        elif cells:
            alone.append((first, Block(cells, Place(file, "line", division.start), is_spaced=True)))
    for place, block in reversed(alone):
        source.blocks.insert(place, block)
    if unread:
        source.notes.append(
            f"{file}:{min(unread.values())} has attributes of no known meaning, which are left "
            f"out: {shorten(', '.join(unread))}."
        )


def _text(value: str) -> StyledText:
    return StyledText.of(" ".join(re.sub("---?", "–", value).split()))
