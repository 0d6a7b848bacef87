"""Reading an item as an entry, if its date is clear."""

import re
from dataclasses import replace

from scholarfolio.content.statuses import STATUSES
from scholarfolio.cv_import.blocks import Block, Cell
from scholarfolio.cv_import.steps.as_typed import as_field, as_typed, plain
from scholarfolio.cv_import.steps.dates import (
    IN_COLUMN,
    IN_NAME,
    FoundDate,
    as_option,
    date_in,
    find_dates,
    whole_date,
)
from scholarfolio.cv_import.steps.fields import FieldReader
from scholarfolio.cv_import.steps.items import Item
from scholarfolio.cv_import.steps.owner import Owner
from scholarfolio.cv_import.steps.phrases import without
from scholarfolio.model.dates import When
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.starter.entries import EntryDraft

#: In these kinds a year at a line's end is no part of a name, as it is in "ICML 2019".
_YEAR_IS_APART = ("education", "position", "grant", "membership", "mentoring")


def read_entry(item: Item, kind: str, owner: Owner) -> tuple[EntryDraft | None, str]:
    """Read an item, and say what is in doubt."""
    when, blocks, doubt = _take_date(item, kind, owner.language)
    if not when:
        return None, doubt
    reader = FieldReader(kind, owner)
    reader.read(blocks, item.shared)
    options = {"when": as_option(when, owner.site_language)}
    for name, text in reader.fields.items():
        is_markdown = ENTRY_KINDS[kind].fields[name].type == "markdown"
        options[name] = as_field(text, is_label=name != "note") if is_markdown else plain(text)
    if not re.search(r"\w", title := options.pop("title", "")):
        return None, "It has a date and no title."
    if any(whole_date(cell.text.plain, owner.language) for b in blocks[1:] for cell in b.cells):
        doubt = "It has a second date, so it may be two entries."
    if when.doubt:
        doubt = f'Its date "{when.typed}" could be a month or a span of years.'
    return EntryDraft(kind, title, options, as_typed(reader.body)), doubt


def _take_date(item: Item, kind: str, language: str) -> tuple[When | None, list[Block], str]:
    """Return an item's date, its blocks without that date, and any doubt."""
    dates = [(date, n) for n, b in enumerate(item.blocks[:6]) if (date := date_in(b, language))]
    date, number = max(dates, key=lambda each: each[0].rank, default=(None, 0))
    if not date or (item.when_above and date.rank == IN_NAME):
        return item.when_above, item.blocks, ""
    block = item.blocks[number]
    cell, found = block.cells[date.cell], date.found
    before, after = cell.text.plain[: found.start], cell.text.plain[found.end :]
    if _is_one_of_many(found, cell.text.plain, language):
        return item.when_above, item.blocks, "It has several dates."
    is_last = (
        kind in _YEAR_IS_APART and not after.strip(" .") and not re.search(r" [a-z]+ $", before)
    )
    if not (found.stands_apart or is_last):
        is_code = kind == "course" and re.search(r"\b[A-Z]{2,5} ?-?$", before)
        is_prose = number > 1 or len(cell.text) > 400
        return None if is_prose or is_code else found.when, item.blocks, ""
    if number and block.marker and date.rank < IN_COLUMN:  # a bullet keeps its sentence
        return found.when, item.blocks, ""
    words = without(cell.text, found.start, found.end)
    is_mark = words.plain in STATUSES.values()  # such as "Upcoming" in our own documents
    rest = Cell(words[:0] if is_mark else words, cell.field.replace("when", "note"))
    cells = (*block.cells[: date.cell], rest, *block.cells[date.cell + 1 :])
    blocks = [*item.blocks[:number], replace(block, cells=cells), *item.blocks[number + 1 :]]
    return found.when, blocks, ""


def _is_one_of_many(date: FoundDate, text: str, language: str) -> bool:
    """Tell whether a line lists things that each have a date, and has none of its own."""
    opens_line = not re.search(r"\w", text[: date.start])
    dates = [each for each in find_dates(text, language) if each.stands_apart == date.stands_apart]
    return len({each.when.start for each in dates}) > 1 + date.stands_apart and not opens_line
