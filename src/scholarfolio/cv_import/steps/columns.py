"""Labels that say what cells hold: a table's row of headings, or a label on each line."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from scholarfolio.cv_import.blocks import Block, Cell
from scholarfolio.cv_import.steps.dates import whole_date
from scholarfolio.model.styled_text import StyledText

#: By field, the words of its column's heading. The first that fits wins.
_HEADINGS = {
    "when": r"years?|dates?|period|terms?|semesters?|duration|laufzeit|jahr|zeitraum|années?"
    r"|años?|fecha",
    "at": r"institution|organi[sz]ation|university|funder|agency|sponsor|source|employer|venue",
    "where": r"^(?:place|city|country|ort|lieu)$",
    "amount": r"amount|budget|betrag|montant",
    "role": r"^(?:my )?role$",
}


def with_named_cells(blocks: Sequence[Block]) -> tuple[list[Block], list[Block]]:
    """Name the fields of the rows under a row of headings. Return those headings apart."""
    rows, headers, fields = [], [], list[str]()
    for block, below in zip_longest(blocks, blocks[1:]):
        is_above_dates = below and re.search(r"\d\d", below.text.plain)
        if is_above_dates and (named := _fields_named(block)):
            headers.append(block)
            fields = named
        elif len(block.cells) == len(fields) and not any(cell.field for cell in block.cells):
            rows.append(
                replace(block, cells=tuple(map(Cell, (c.text for c in block.cells), fields)))
            )
        else:
            rows.append(block)
    return rows, headers


def with_records_joined(blocks: Sequence[Block], language: str) -> list[Block]:
    """Make one block of the lines "Title: ...", "Funder: ..." and "Period: ..." of each item."""
    pairs = [_label_and_value(block) for block in blocks]
    names = [_field_of(label) if label else "" for label, _ in pairs]
    first = next((label for label, _ in pairs[:2] if label), None)
    openings = [number for number, (label, _) in enumerate(pairs) if label == first]
    if not (openings and "when" in names and "title" in names and names[openings[0]]):
        return list(blocks)
    joined = list(blocks[: openings[0]])
    for start, end in pairwise([*openings, len(blocks)]):
        cells: list[Cell] = []
        for block, name, (_, value) in zip(
            blocks[start:end], names[start:end], pairs[start:end], strict=True
        ):
            is_free = name and all(cell.field != name for cell in cells)
            is_fit = name != "when" or whole_date(value.plain, language)
            cells.append(
                Cell(value, name)
                if is_free and is_fit
                else Cell(block.text.replace(":?\t", ": "), "text")
            )
        joined.append(
            replace(blocks[start], cells=tuple(sorted(cells, key=lambda c: c.field != "title")))
        )
    return joined


def _label_and_value(block: Block) -> tuple[str, StyledText]:
    found = re.match(r"([^\W\d][^\d:\t\n]{1,35}?) ?(?::\s+|\t)(?=\S)", block.text.plain)
    is_free = not (block.paper or any(cell.field for cell in block.cells))
    return (found[1].lower(), block.text[found.end() :]) if found and is_free else ("", block.text)


def _field_of(label: str) -> str:
    if re.fullmatch(
        r"(?:\w+ )?(?:title|titel|titre|título|titolo)(?: of \w+)?|.*position(?: held)?", label
    ):
        return "title"
    return _column_of(label) if len(label.split()) < 4 else ""


def _column_of(heading: str) -> str:
    return next(
        (name for name, words in _HEADINGS.items() if re.search(rf"\b(?:{words})\b", heading)), ""
    )


def _fields_named(block: Block) -> list[str]:
    """Return the field of each cell if a block is a row of headings, one of them for dates."""
    cells = [cell.text.plain.partition("\n")[0].strip().lower() for cell in block.cells]
    if len(cells) < 2 or re.search(r"\d\d", block.text.plain) or max(map(len, cells)) > 80:
        return []
    fields = [*map(_column_of, cells)]
    is_header = any(
        f == "when" and len(c.split()) < 4 and _column_of(c.split()[0]) == f
        for f, c in zip(fields, cells, strict=True)
    )
    return fields if is_header and not any(cell.field for cell in block.cells) else []
