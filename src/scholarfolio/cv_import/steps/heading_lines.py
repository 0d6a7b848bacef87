"""The lines of a CV that may be headings: their words and their look."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from scholarfolio.content.heading_topics import Topics, topics_of
from scholarfolio.cv_import.blocks import Block, Cell
from scholarfolio.cv_import.steps.dates import find_dates
from scholarfolio.cv_import.steps.phrases import opening_look
from scholarfolio.cv_import.steps.private_words import PHONE, private_fact_in
from scholarfolio.model.styled_text import StyledText

#: Nearly every CV has these, and seldom as subheadings.
MAIN_TOPICS = {"education", "position", "paper", "course", "award", "service", "talk"}
_NUMBER = re.compile(r"^(?:(?:[IVX]+|[A-Z]|\d\d?)[.)]\s|\d\d?(?:\.\d\d?)+\.?\s|\d\d?\t)\s*")
_UNDECLARED = 99


class Look(NamedTuple):
    """How a line is set. Of two looks, the greater stands out more."""

    declared: int  #: the opposite of a declared heading's level
    is_ruled: bool
    size: float
    is_centred: bool
    has_capitals: bool
    is_bold: bool
    is_underlined: bool
    is_italic: bool

    @classmethod
    def of(cls, block: Block) -> "Look":
        text = block.text.split(r" \(")[0]
        capitals = text.plain.replace(" and ", "").isupper() and len(text.plain.strip()) > 4
        return cls(
            -(block.level or _UNDECLARED),
            block.is_ruled,
            round(block.size * 12) / 12,
            block.is_centred,
            capitals or text.share("small_caps") > 0.5,
            *(text.share(emphasis) > 0.8 for emphasis in ("bold", "underline", "italic")),
        )

    @property
    def emphasis(self) -> tuple[object, ...]:
        return self[3:]

    @property
    def is_declared(self) -> bool:
        return self.declared > -_UNDECLARED

    @property
    def stands_out(self) -> bool:
        return self.is_declared or self.is_ruled or self.size > 1.1

    @property
    def is_plain(self) -> bool:
        return not (self.stands_out or any(self.emphasis) or self.size < 0.88)


def heading_text(block: Block) -> str:
    """Return a heading's words, without its number, its colon or a line that was typed after it."""
    words = _NUMBER.sub("", block.text.plain.strip())
    if re.fullmatch(r"(?:\w ){3,}\w.*", words):  # spaced out, with wider gaps between its words
        words = " ".join(word.replace(" ", "") for word in re.split(r"  +|\t", words))
    words = re.sub(r"(?<=[^\W\d]{2})- (?!and|und|&)(?=[^\W\d])", "", " ".join(words.split()))
    return re.sub(r"(?:\. ?){3,}$", "", words).strip(" :：_=—–-") or words


def topics_in(block: Block) -> Topics:
    return topics_of(heading_text(block))


def may_be_heading(block: Block, language: str) -> bool:
    if block.paper or any(cell.field for cell in block.cells) or len(block.text) > 200:
        return False
    words = heading_text(block)
    bare = re.sub(r" ?\(.*", "", words)
    is_sentence = words.endswith(".") and len(words.split()) > 4
    if "\t" in _NUMBER.sub("", block.text.plain.strip()) or not re.search(r"[^\W\d]{2}", bare):
        return False
    if is_sentence or len(bare) > (150 if block.level else 90) or PHONE.search(words):
        return False
    dates = find_dates(re.sub(r"(?i) (?:since|from) \d{4}$", "", bare), language)
    if any(d.stands_apart for d in dates) or (
        re.search(r"[\d:]", words) and private_fact_in(words)
    ):
        return False
    is_funder = re.fullmatch(r"[A-Z]{2,4}/[A-Z]{2,5}", words)  # such as "NIH/NCI"
    is_bullet = block.marker and not block.marker[0].isalnum()
    return bool(block.level) or not (
        is_bullet or is_funder or re.search(r"@|://|: \S|[,;]$", words)
    )


def with_one_block_a_heading(blocks: Sequence[Block], language: str) -> list[Block]:
    """Join a heading that was broken to fit a margin, and part a heading from its first item."""
    return list(_apart(_whole([*map(_without_ornaments, blocks)]), language))


def _without_ornaments(block: Block) -> Block:
    """Drop the marks from a line such as "• Education •", which is no bullet."""
    if block.marker and len(block.cells) == 2 and block.cells[1].text.plain == block.marker:
        return replace(block, cells=block.cells[:1], marker="")
    return block


def _whole(blocks: Sequence[Block]) -> list[Block]:
    joined = list(blocks[:1])
    for block in blocks[1:]:
        above = joined[-1]
        is_short = all(len(each.cells) == 1 and len(each.text) < 45 for each in (above, block))
        is_short = is_short and not re.search(r"\d", above.text.plain)
        is_open = re.search(r"(?i)(?:&|\band|\bof)$", above.text.plain[-5:])
        goes_on = (is_open or block.text.plain[:1].islower()) and not (
            block.is_spaced or block.marker
        )
        if (
            is_short
            and goes_on
            and not (look := Look.of(above)).is_plain
            and look._replace(is_ruled=False) == Look.of(block)._replace(is_ruled=False)
        ):
            text = StyledText.joined((above.text, block.text), " ")
            joined[-1] = replace(above, cells=(Cell(text),))
        else:
            joined.append(block)
    return joined


def _apart(blocks: Sequence[Block], language: str) -> Iterator[Block]:
    """Give a block of its own to a heading that is a row's first cell or a block's first line."""
    halves = [_halves(block) for block in blocks]
    firsts = [pair[0] if pair else block for block, pair in zip(blocks, halves, strict=True)]
    by_look: dict[Look, list[Topics]] = defaultdict(list)
    for first in (first for first in firsts if may_be_heading(first, language)):
        by_look[Look.of(first)].append(topics_in(first))
    main = {
        look: MAIN_TOPICS & {t for f in found if f.is_whole for t in f.clear}
        for look, found in by_look.items()
    }
    usual = {
        look for look, found in by_look.items() if 2 * sum(f.is_whole for f in found) >= len(found)
    }
    for block, pair in zip(blocks, halves, strict=True):
        if pair and may_be_heading(pair[0], language) and len(main[look := Look.of(pair[0])]) > 2:
            found = topics_in(pair[0])
            if found.is_whole or (look in usual and (look.stands_out or found.clear)):
                yield from pair
                continue
        yield block


def _halves(block: Block) -> tuple[Block, Block] | None:
    """Split a block after the first line of its first cell."""
    if block.marker or block.paper or not block.cells or any(cell.field for cell in block.cells):
        return None
    first, *others = block.cells
    if others and _NUMBER.fullmatch(f"{first.text.plain}\t"):
        first, *others = others
    line, *lines = first.text.split("\n")
    below = StyledText.joined(lines, "\n")
    cells = (*([Cell(below)] if below else []), *others)
    is_one = not others and len(first.text) < 60 and opening_look(line) == opening_look(below)
    if not any(cell.text for cell in cells) or len(line) > 60 or is_one:
        return None
    rest = replace(block, cells=cells, level=0, is_ruled=False, size=1)
    return replace(block, cells=(Cell(line),), is_row=False), rest
