"""Taking the facts that are not for the web out of a CV's items."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scholarfolio.cv_import.blocks import Block, Cell
from scholarfolio.cv_import.outcome import Part, Typed
from scholarfolio.cv_import.steps.as_typed import as_typed
from scholarfolio.cv_import.steps.dates import find_dates
from scholarfolio.cv_import.steps.items import Item
from scholarfolio.cv_import.steps.phrases import BRACKETED, QUOTED, phrases, without
from scholarfolio.cv_import.steps.private_words import (
    is_bare_label,
    private_fact_in,
    still_announced,
)
from scholarfolio.model.styled_text import StyledText

_CLAUSE = re.compile(r"(?:[^\n;|•·.]|\.(?! +[A-Z])|(?<=\b[A-Z])\.|(?<=\bDr)\.|(?<=Prof)\.)+\.?")


def split_private(
    items: Sequence[Item], language: str, *, has_titles: bool
) -> Iterator[Item | Part]:
    """Give what may be published of each item, and after it a part for each private passage."""
    announced = ""
    for item in items:
        if not (announced or any(private_fact_in(block.text.plain) for block in item.blocks)):
            yield item
            continue
        if fact := announced or _fact_of_whole(item, language, has_titles):
            yield _private(item.blocks, fact)
            announced = still_announced(fact, item.blocks[-1].text.plain)
            continue
        passages, kept = list[Part](), list[Block]()
        for block in item.blocks:
            opening = block.cells[0].text.plain
            label = private_fact_in(opening, is_title=has_titles) if is_bare_label(opening) else ""
            if fact := announced or label:
                passages.append(_private([block], fact))
                announced = still_announced(fact, block.text.plain)
            elif (rest := _without_passages(block, passages, has_titles)).text:
                kept.append(rest)
        if kept:
            yield replace(item, blocks=kept)
        yield from passages


def _private(blocks: list[Block], fact: str) -> Part:
    return Part(blocks, Typed(as_typed(blocks)), fact)


def _fact_of_whole(item: Item, language: str, has_titles: bool) -> str:
    """Name the private fact that an item's opening words state, if any."""
    for block in item.blocks[:2] if not item.blocks[0].paper else ():
        text = block.text
        for date in reversed(find_dates(text.plain, language)):
            text = without(text, date.start, date.end) if date.stands_apart else text
        if line := text.replace(BRACKETED, "").strip().split("\t|\n")[0]:
            end = next(iter(phrases(line)), (0, len(line)))[1]
            return private_fact_in(line.plain[:end], is_title=has_titles)
    return ""


def _without_passages(block: Block, passages: list[Part], has_titles: bool) -> Block:
    """Take each private remark and clause out of a block, and add a part for each to a list."""
    if block.paper or not any(private_fact_in(cell.text.plain) for cell in block.cells):
        return block
    cells = []
    for cell in block.cells:
        text = cell.text
        for find in (_remarks, _clauses):
            for start, end, fact in reversed(list(find(text, has_titles))):
                passage = replace(
                    block, cells=(Cell(text[start:end].strip()),), is_row=False, marker=""
                )
                passages.append(_private([passage], fact))
                text = without(text, start, end)
        cells.append(Cell(text, cell.field))
    return replace(block, cells=tuple(cells))


def _remarks(text: StyledText, has_titles: bool) -> Iterator[tuple[int, int, str]]:
    for found in BRACKETED.finditer(text.plain):
        if fact := private_fact_in(found[0][1:-1]):
            yield *found.span(), fact


def _clauses(text: StyledText, has_titles: bool) -> Iterator[tuple[int, int, str]]:
    """Find each private clause, from the phrase that states the fact to the clause's end."""
    unquoted = QUOTED.sub(lambda title: "x" * len(title[0]), text.plain)
    for clause in _CLAUSE.finditer(unquoted):
        if fact := private_fact_in(clause[0].strip(), is_title=has_titles):
            words = text[slice(*clause.span())]
            spans = [] if clause[0].endswith(".") and clause.start() else phrases(words)
            start = next((a for a, b in spans if private_fact_in(words.plain[a:b])), 0)
            yield clause.start() + start, clause.end(), fact
