"""Giving each line of a list one block: parting blocks that hold several, and joining wraps."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scholarfolio.cv_import.blocks import Block, Cell
from scholarfolio.cv_import.steps.dates import AT_EDGE, INSIDE, date_in, whole_date
from scholarfolio.model.styled_text import StyledText

_UNFINISHED = re.compile(r"(?:[,&-]|\b(?:and|of|the|in|for|on|to|with|at|an?|de|et|und|der))$")
LABELLED = re.compile(r"[^\W\d][\w ./()-]{1,30}:\s")


def unfolded(block: Block, language: str) -> list[Block]:
    """Split a block that holds several dated items, as lines or as pairs of cells."""
    if block.paper or any(cell.field for cell in block.cells) or len(block.text) > 20_000:
        return [block]
    columns = [cell.text.split("\n") for cell in block.cells if cell.text]
    if len(columns) == 1 and len(columns[0]) == 1:
        return _listed(block, language)
    if len(columns) > 3 and len(columns) % 2 == 0 and all(len(lines) == 1 for lines in columns):
        rows = [block.cells[n : n + 2] for n in range(0, len(block.cells), 2)]
    elif len({*map(len, columns)}) == 1:
        rows = [tuple(map(Cell, line)) for line in zip(*columns, strict=True)]
    else:
        return [block]
    parts = [
        replace(block, cells=row, is_spaced=block.is_spaced and not n) for n, row in enumerate(rows)
    ]
    dated = [bool((date := date_in(part, language)) and date.rank >= AT_EDGE) for part in parts]
    has_words = all(not whole_date(part.text.plain, language) for part in parts)
    return parts if sum(dated) > 1 and 2 * sum(dated) > len(parts) and has_words else [block]


def _listed(block: Block, language: str) -> list[Block]:
    """Split a line such as "Advisees: Li Wen (2018); Jo Moss (2015)" into a label and items."""
    label = LABELLED.match(block.text.plain) or re.match(r"[^:()\d]{0,60}: |", block.text.plain)
    start = label.end() if label else 0
    pieces = block.text[start:].split(r"; +(?![^()]*\))|(?<=\d\)), +(?:and )?")
    parts = [replace(block, cells=(Cell(each),), marker="•", is_spaced=False) for each in pieces]
    dates = [date_in(part, language) for part in parts] if len(parts) > 2 else [None]
    if not all(date and date.rank in (AT_EDGE, INSIDE) for date in dates):
        return [block]
    return [replace(block, cells=(Cell(block.text[:start].strip()),), marker=""), *parts][
        not start :
    ]


def rejoined(blocks: Sequence[Block], language: str) -> list[Block]:
    """Join each line that was wrapped by hand to the line above."""
    joined: list[Block] = []
    for block in blocks:
        if (
            joined
            and len(joined[-1].text) < 2000
            and (both := _as_one(joined[-1], block, language))
        ):
            joined[-1] = both
        else:
            joined.append(block)
    return joined


def _as_one(above: Block, below: Block, language: str) -> Block | None:
    is_own = below.marker or below.is_spaced or below.level or below.paper or above.paper
    if is_own or below.is_row or any(cell.field for cell in (*above.cells, *below.cells)):
        return None
    words = [[c for c in b.cells if not whole_date(c.text.plain, language)] for b in (above, below)]
    dates = [
        [c for c in b.cells if c not in own] for b, own in zip((above, below), words, strict=True)
    ]
    if len(words[1]) != 1 or not words[0] or all(dates):
        return None
    last, rest = words[0][-1], words[1][0].text
    line = last.text.plain.rpartition("\n")[2]
    goes_on = rest.plain[:1].islower() and not re.match(r"https?:|www\.|doi|with |\S+@", rest.plain)
    is_full = len(line) > 78 and line[-1].isalpha() and last.text.styles[-1:] == rest.styles[:1]
    goes_on = goes_on and last.text.share("bold") - rest.share("bold") < 1
    is_open = len(line) > 45 and (goes_on or _UNFINISHED.search(line[-8:])) and line[-1] != "."
    if not (is_open or (is_full and any(dates) and not LABELLED.match(rest.plain))):
        return None
    whole = Cell(StyledText.joined((last.text, rest), "" if re.search(r"\w-$", line) else " "))
    return replace(above, cells=(*(whole if c is last else c for c in above.cells), *dates[1]))
