"""A table's row of headings, which says what the cells below hold."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scholarfolio.cv_import.blocks import Block, Cell

#: By field, the words of its column's heading. The first that fits wins.
_HEADINGS = {
    "when": r"years?|dates?|period|terms?|semesters?|duration|jahr|zeitraum|années?|años?|fecha",
    "at": r"institution|organi[sz]ation|university|funder|agency|sponsor|source|employer|venue",
    "where": r"^(?:place|city|country|ort|lieu)$",
    "amount": r"amount|budget|betrag|montant",
    "role": r"^(?:my )?role$",
}


def with_named_cells(blocks: Sequence[Block]) -> tuple[list[Block], list[Block]]:
    """Name the fields of the rows under a row of headings. Return those headings apart."""
    rows, headers, fields = [], [], list[str]()
    for block in blocks:
        if named := _fields_named(block):
            headers.append(block)
            fields = named
        elif len(block.cells) == len(fields) and not any(cell.field for cell in block.cells):
            rows.append(
                replace(block, cells=tuple(map(Cell, (c.text for c in block.cells), fields)))
            )
        else:
            rows.append(block)
    return rows, headers


def _fields_named(block: Block) -> list[str]:
    """Return the field of each cell if a block is a row of headings, one of them for dates."""
    cells = [cell.text.plain.partition("\n")[0].strip().lower() for cell in block.cells]
    if len(cells) < 2 or re.search(r"\d\d", block.text.plain) or max(map(len, cells)) > 80:
        return []
    fields = [
        next(
            (name for name, words in _HEADINGS.items() if re.search(rf"\b(?:{words})\b", cell)), ""
        )
        for cell in cells
    ]
    is_header = any(f == "when" and len(c.split()) < 4 for f, c in zip(fields, cells, strict=True))
    return fields if is_header and not any(cell.field for cell in block.cells) else []
