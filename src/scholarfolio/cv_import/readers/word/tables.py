"""A table's row as blocks. A row that only lays out the page is unfolded."""

import re
from dataclasses import replace
from itertools import chain, islice, takewhile
from typing import NamedTuple

from scholarfolio.cv_import.blocks import Block, Cell
from scholarfolio.cv_import.readers.appearance import MARKER, OPEN_RANGE, is_strong
from scholarfolio.cv_import.readers.word.paragraphs import joined_lines
from scholarfolio.model.styled_text import StyledText
from scholarfolio.sources.years import LONE_YEAR

#: A cell with more paragraphs than this is a part of the page, and not of one item.
_MAX_PARAGRAPHS = 8
_YEAR = re.compile(LONE_YEAR)


class TableCell(NamedTuple):
    blocks: list[Block]
    width: float
    start: int = 0  #: the number of its first paragraph, which may be empty
    is_ruled: bool = False


def row_blocks(cells: list[TableCell]) -> list[Block]:
    cells = [cell for cell in cells if not _are_numbers(cell.blocks)] or cells
    columns = [_with_whole_spans(cell.blocks) for cell in cells]
    filled = [cell for cell in cells if cell.blocks]
    is_list = len(filled) == 1 and len(groups_of(filled[0].blocks)) > 2
    if len(cells) == 1 or is_list or not filled or _is_layout(filled):
        return [block for column in columns for block in column]
    rows, headings = _split(columns), []
    starts_lower = any(column[0].is_spaced for column in columns[1:] if column)
    if len(rows) == 1 and columns[0] and (starts_lower or is_strong(columns[0][0].text)):
        below = _split([columns[0][1:], *columns[1:]])  # the dates may start under a heading
        if len(below) > 1:
            rows, headings = below, columns[0][:1]
    if len(rows) == 1 and any(len(each) > 3 and are_dates(each) for each in columns):
        # If no date's item is known, the dates follow the items.
        return _under_labels(columns) or [block for column in columns for block in column]
    return headings + [block for row in rows for block in _row(row)]


def _are_numbers(blocks: list[Block]) -> bool:
    """Tell whether a cell only numbers the paragraphs of the next cell."""
    return len(blocks) > 1 and all(re.fullmatch(r"\d{1,3}[.)]", b.text.plain) for b in blocks)


def _with_whole_spans(blocks: list[Block]) -> list[Block]:
    """In a column of dates, join the two lines of a span such as "June 2020 -", "May 2022"."""
    if not are_dates(blocks) or len(groups_of(blocks)) < 2:
        return blocks
    spans: list[Block] = []
    for block in blocks:
        if spans and not block.is_spaced and OPEN_RANGE.search(spans[-1].text.plain):
            text = StyledText.joined((spans[-1].text, block.text), " ")
            spans[-1] = replace(spans[-1], cells=(Cell(text),))
        else:
            spans.append(block)
    return spans


def _is_layout(cells: list[TableCell]) -> bool:
    if any(are_dates(cell.blocks) for cell in cells):
        return False
    first, last = cells[0], cells[-1]
    if max(len(cell.blocks) for cell in cells) > _MAX_PARAGRAPHS:
        return True
    if any(block.is_row for cell in cells for block in cell.blocks):
        return True
    is_label = len(first.blocks) == 1 and not MARKER.fullmatch(first.blocks[0].text.plain)
    if len(cells) == 2 and is_label and first.width < 0.6 * last.width:  # a heading in the margin
        label = first.blocks[0]
        if len(last.blocks) == 1:
            return bool(label.level) and not label.text.plain.endswith(":")
        return bool(label.level) or is_strong(label.text)
    return sum(len(cell.blocks) > 1 and bool(cell.blocks[0].level) for cell in cells) > 1


def are_dates(blocks: list[Block]) -> bool:
    return all(
        len(b.cells) == 1 and len(b.text) < 40 and _YEAR.search(b.text.plain) for b in blocks
    )


def _split(columns: list[list[Block]]) -> list[list[list[Block]]]:
    """Part a row into one for each of its dates, if the other cells have as many parts."""
    lines = [[each for block in column for each in _lines(block)] for column in columns]
    dates = next((column for column in lines if len(column) > 1 and are_dates(column)), None)
    if not dates or any(
        OPEN_RANGE.search(date.text.plain) for date in dates[:-1] if len(dates) == 2
    ):
        return [columns]
    parted = []
    for column, own_lines in zip(columns, lines, strict=True):
        ways = (groups_of(column), [[block] for block in column], [[line] for line in own_lines])
        parts = next((way for way in ways if len(way) == len(dates)), None)
        if column and not parts:
            return [columns]
        parted.append(parts or [[] for _ in dates])
    return [list(row) for row in zip(*parted, strict=True)]


def _under_labels(columns: list[list[Block]]) -> list[Block]:
    """Pair dates with items that stand in groups, each under a line that has no date."""
    wordy = max(columns, key=len)
    groups = groups_of(wordy)
    items = [block for group in groups for block in group[1:]]
    rows = _split([items if column is wordy else column for column in columns])
    if len(rows) != len(items) or are_dates(wordy):
        return []
    made = map(_row, rows)
    return [block for label, *own in groups for block in chain([label], *islice(made, len(own)))]


def _lines(block: Block) -> list[Block]:
    if len(block.cells) > 1:
        return [block]
    return [replace(block, cells=(Cell(line),)) for line in block.text.split("\n")]


def groups_of(blocks: list[Block]) -> list[list[Block]]:
    groups: list[list[Block]] = []
    for block in blocks:
        if block.is_spaced or not groups:
            groups.append([])
        groups[-1].append(block)
    return groups


def _row(columns: list[list[Block]]) -> list[Block]:
    """Make a row of each cell's opening paragraphs. Its lists and inner rows follow the row."""
    cells: list[Cell] = []
    heads, rest = [], []
    for column in columns:
        count = 1
        if column and _is_plain(column[0]):
            count = len(list(takewhile(_is_plain, column[:_MAX_PARAGRAPHS])))
        if column:
            heads.append(joined_lines(column[:count]))
        cells += heads[-1].cells if column else [Cell(StyledText())]
        rest += column[count:]
    longest = max(heads, key=lambda head: len(head.text))
    row = replace(
        heads[0],
        cells=tuple(cells),
        is_row=True,
        size=longest.size,
        level=heads[0].level if len(heads) == 1 else 0,
        is_centred=len(heads) == 1 and heads[0].is_centred,
        marker=next((head.marker for head in heads if head.marker), ""),
    )
    return [row, *rest]


def _is_plain(block: Block) -> bool:
    return len(block.cells) == 1 and not block.marker
