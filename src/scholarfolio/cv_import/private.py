"""Finding the facts of a CV that are not for the web, and taking them out of its items."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scholarfolio.content.reading.entry_options import status_hint
from scholarfolio.cv_import.blocks import Block, Cell
from scholarfolio.cv_import.items import Item
from scholarfolio.cv_import.phrases import BRACKETED, without

PHONE = re.compile(
    r"(?<![\w/.=-])(?:\(?\+\d{1,3}\)?[ .-]?(?:\(\d{1,4}\)[ .-]?)?\d(?:[ .-]?\d){5,11}"
    r"|\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4})(?![\w/-])"
)
#: By what the import calls it, each kind of private fact.
_FACTS = {
    "phone number": PHONE.pattern + r"|\b(?:phone|tel|mobile|cell|fax)\b\W{1,3}[\d(+]",
    "date of birth": r"\b(?:date of birth|place of birth|birth ?date|d\.?o\.?b\b|born\b:? (?:on"
    r"|in|\d))",
    "nationality or visa": r"\b(?:nationality|citizenship|visa(?: status)?) ?[:\t]"
    r"|\b\w+ citizen\b(?! scien)",
    "family": r"\b(?:marital status|married\b)",
    "leave": r"\b(?:parental|maternity|paternity|medical|sick|family) leave\b|\bcareer break",
}
_FACT = re.compile("|".join(f"({pattern})" for pattern in _FACTS.values()), re.IGNORECASE)


def private_fact_in(text: str) -> str:
    """Name the kind of private fact that a text states, or return ""."""
    found = _FACT.search(text)
    return list(_FACTS)[(found.lastindex or 1) - 1] if found else ""


def proposal_status(item: Item, titles: Sequence[str]) -> str:
    """Return "pending" or "unfunded" if a grant's words or headings call it a proposal."""
    text = " ".join(block.text.plain for block in item.blocks)
    hint = status_hint("", [text]) or status_hint("", reversed(titles))
    return hint and (
        "pending" if hint.lower() in ("pending", "submitted", "under review") else "unfunded"
    )


def split_private(item: Item) -> tuple[Item | None, list[tuple[str, Block]]]:
    """Part an item into what may be published, and each private passage with its kind of fact."""
    public, private = [], []
    for block in item.blocks:
        text = block.text
        if not (fact := private_fact_in(text.plain)):
            public.append(block)
            continue
        cells = list(block.cells)
        for number, cell in enumerate(cells):
            for found in reversed(list(BRACKETED.finditer(cell.text.plain))):
                if private_fact_in(found[0]):
                    private.append(
                        (fact, replace(block, cells=(Cell(cell.text[slice(*found.span())]),)))
                    )
                    cells[number] = Cell(without(cells[number].text, *found.span()), cell.field)
        block = replace(block, cells=tuple(cells))
        if private_fact_in(block.text.plain):
            private.append((fact, block))
        else:
            public.append(block)
    return replace(item, blocks=public) if public else None, private
