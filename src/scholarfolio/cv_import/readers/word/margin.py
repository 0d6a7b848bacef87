"""A table whose first column is a margin that holds the CV's headings."""

from dataclasses import replace

from scholarfolio.content.heading_topics import topics_of
from scholarfolio.cv_import.blocks import Block
from scholarfolio.cv_import.readers.word.tables import TableCell, are_dates, groups_of, row_blocks

_FEWEST_HEADINGS = 4


def has_margin(rows: list[list[TableCell]]) -> bool:
    """Tell whether headings stand left of both the dates and the items."""
    wide = [cells for cells in rows if len(cells) > 2 and _are_labels(cells[0].blocks)]
    dated = [cells for cells in wide if cells[1].blocks and are_dates(cells[1].blocks[:1])]
    topics = {topics_of(cells[0].blocks[0].text.plain) for cells in dated}
    return sum(each.is_whole and bool(each.clear) for each in topics) >= _FEWEST_HEADINGS


def under_headings(cells: list[TableCell]) -> list[Block]:
    """Read a row, with each heading of its margin above the item that it stands beside."""
    margin, *others = cells
    if len(others) < 2 or not _are_labels(margin.blocks):
        return row_blocks(cells)
    blocks = row_blocks(others)
    guide = next((cell for cell in others if cell.blocks), margin)
    starts = [group[0].place.number for group in groups_of(guide.blocks)]
    for label in reversed(margin.blocks):
        height = label.place.number - margin.start + guide.start
        start = min(starts, key=lambda number: abs(number - height))
        beside = (n for n, block in enumerate(blocks) if block.place.number == start)
        heading = replace(label, level=1, is_spaced=True)
        blocks.insert(0 if label is margin.blocks[0] else next(beside, len(blocks)), heading)
    return blocks


def _are_labels(blocks: list[Block]) -> bool:
    lines = [block.text.plain for block in blocks]
    return bool(lines) and all(len(s) < 50 and not any(map(str.isdigit, s)) for s in lines)
