"""Grouping a section's blocks into items, by their dates, indents, spacing and look."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile, zip_longest

from scholarfolio.content.heading_topics import topics_of
from scholarfolio.cv_import.blocks import Block
from scholarfolio.cv_import.steps.dates import AT_EDGE, IN_COLUMN, date_in, whole_date
from scholarfolio.cv_import.steps.lines import LABELLED, rejoined, unfolded
from scholarfolio.cv_import.steps.phrases import opening_look
from scholarfolio.cv_import.steps.words import DEGREE, JOB, ORGANIZATION
from scholarfolio.model.dates import When

#: A difference of indent, in points, that is more than rounding.
_STEP = 6
#: An entry of these kinds has several lines, and never shares its date with the next.
_LONG_KINDS = {"education", "position", "grant"}
_LEGEND = re.compile(
    r"(?i)\W{0,2}[*∗†‡§¶#^+]\W{0,3}(?:[\w-]+ ){0,4}?(?:indicat|denot|equal|correspond|co-?first"
    r"|student"
    r"|author|mentee|present|invited)"
)


@dataclass
class Item:
    """The blocks that state one thing."""

    blocks: list[Block]
    when_above: When | None = None  #: the date of a line above, which holds for this item too
    shared: list[Block] = field(default_factory=list)  #: lines above that it shares with others


def find_items(blocks: Sequence[Block], topics: Sequence[str], language: str) -> list[Item]:
    blocks = rejoined([each for block in blocks for each in unfolded(block, language)], language)
    are_long = bool(topics) and topics[0] in _LONG_KINDS
    dates = [whole_date(block.text.plain, language) for block in blocks]
    if not any(dates[:2]) or dates[-1] or (not dates[0] and len(blocks[0].text) < 80):
        return _Grouping(blocks, are_long, language).items()
    starts = [
        n
        for n, when in enumerate(dates)
        if when or (are_long and _opens_with_date(blocks[n], language))
    ]
    items = [Item([block]) for block in blocks[: starts[0]]]
    for start, end in pairwise([*starts, len(blocks)]):
        if are_long or end - start < 3 or not blocks[start].text.plain.strip(": ").isdecimal():
            items.append(Item(list(blocks[start:end])))
        else:  # a year as a subheading
            below = _Grouping(blocks[start + 1 : end], are_long, language).items()
            items += (replace(item, when_above=dates[start]) for item in below)
    return items


def _opens_with_date(block: Block, language: str) -> bool:
    date = date_in(block, language)
    return bool(date and not (date.cell or date.found.start or block.marker))


def is_deeper(block: Block, first: Block) -> bool:
    """Tell whether a block is set as a detail of the block that opens an item."""
    step = block.indent - first.indent
    if block.marker and first.marker:  # a bullet far to the right is in a second column
        return _STEP < step < 150
    return step > (-_STEP if block.marker else _STEP)


def is_legend(block: Block) -> bool:
    """Tell whether a block says what a list's marks mean."""
    return bool(_LEGEND.match(block.marker.strip("-•") + block.text.plain[:80]))


def is_spacing_telling(blocks: Sequence[Block]) -> bool:
    """Tell whether space stands between a list's items, and not between all its lines or none."""
    return len({block.is_spaced for block in blocks[1:]}) == 2


class _Grouping:
    """One pass over blocks. A block is an anchor if it has the date of an item."""

    def __init__(self, blocks: Sequence[Block], are_long: bool, language: str) -> None:
        self.blocks, self.are_long = blocks, are_long
        self.dates = [date_in(block, language) for block in blocks]
        ranks = [date.rank if date else 0 for date in self.dates]
        # Where dates have a column, a year in a description is no item's date.
        least = IN_COLUMN if 2 * ranks.count(IN_COLUMN) >= sum(r >= AT_EDGE for r in ranks) else 1
        self.ranks = ranks
        self.is_anchor = [rank >= (least if IN_COLUMN in ranks else 1) for rank in ranks]
        self.has_spacing = is_spacing_telling(blocks)
        self.leads = self._leads()
        self.shares_years = not are_long and self._shares_years()

    def items(self) -> list[Item]:
        groups: list[list[int]] = []
        for number in range(len(self.blocks)):
            if not groups or self._starts_item(number, groups[-1]):
                groups.append([])
            groups[-1].append(number)
        return list(self._with_what_they_share(groups))

    def _look(self, number: int) -> tuple[object, ...]:
        block, date = self.blocks[number], self.dates[number]
        cells = (
            c.text
            for n, c in enumerate(block.cells)
            if not date or n != date.cell or date.rank < IN_COLUMN
        )
        return bool(block.marker), block.level, opening_look(next(filter(None, cells), block.text))

    def _leads(self) -> set[int]:
        """Find the lines that open an item whose date is further down, as the first item's is."""
        anchors = [number for number, is_anchor in enumerate(self.is_anchor) if is_anchor]
        first = self.blocks[0].text.plain if self.blocks else ""
        if not anchors or not 0 < anchors[0] < 4 or len(first) > 200 or first.endswith(":"):
            return set()
        if self.blocks[0].marker and not is_deeper(self.blocks[anchors[0]], self.blocks[0]):
            return set()  # an undated bullet among dated ones
        leads = set()
        for above, anchor in pairwise([-1, *anchors]):
            alike = [
                n
                for n in range(max(above + 1, anchor - 3), anchor)
                if self._look(n) == self._look(0)
            ]
            alike = [n for n in alike if not is_deeper(self.blocks[n], self.blocks[0])]
            if alike:
                leads.add(min(alike, key=lambda n: abs(anchor - n - anchors[0])))
        return leads

    def _shares_years(self) -> bool:
        """Tell whether a year is typed once, at the left of the first of its items."""
        dated = [(n, date) for n, date in enumerate(self.dates) if date and self.is_anchor[n]]
        years = [date.found.when.typed for _, date in dated]
        are_left = all(date.cell == 0 and not date.found.start for _, date in dated)
        counts = {b - a for a, b in pairwise([*(n for n, _ in dated), len(self.blocks)])}
        are_years = len(set(years)) == len(years) and 2 * sum(map(str.isdecimal, years)) > len(
            years
        )
        return are_left and are_years and not self.leads and (len(counts) > 1 or max(counts) > 3)

    def _starts_item(self, number: int, group: list[int]) -> bool:
        block, first = self.blocks[number], self.blocks[group[0]]
        anchor = next((self.blocks[n] for n in group[:5] if self.is_anchor[n]), None)
        is_dated = anchor is not None
        if (
            block.paper
            or block.level
            or is_legend(block)
            or any(cell.field for cell in block.cells)
        ):
            return True
        if number in self.leads or (self.ranks[number] == IN_COLUMN and is_dated):
            return True
        if self.is_anchor[number] and anchor and not is_deeper(block, anchor):
            return True
        if self.is_anchor[number] and not is_dated and self._is_lead(group, block):
            return False
        if not is_dated and group[0] in self.leads:
            return False
        if self._is_as_above(number, group[0]):
            return True
        is_under_bullet = first.marker and not (block.marker or block.is_spaced)
        if is_dated and is_under_bullet and self.are_long and block.indent >= first.indent:
            return False
        if is_deeper(block, first) or (block.is_row and not block.cells[0].text):
            return not is_dated and self.is_anchor[number] and self.ranks[number] >= AT_EDGE
        if self.is_anchor[number] or block.marker or is_deeper(first, block):
            return True
        if not is_dated:
            return block.is_spaced or not (self.are_long and self.has_spacing) or len(group) > 2
        if self.has_spacing and not self._is_detail(number):
            return block.is_spaced
        is_alike = self._look(number) == self._look(group[0]) and not LABELLED.match(
            block.text.plain
        )
        return is_alike and (block.is_spaced or block.is_row or self.ranks[number] > 0)

    def _is_detail(self, number: int) -> bool:
        """Tell whether a line may complete the dated item above, whatever space is between."""
        below = takewhile(
            lambda n: not self.blocks[n].is_spaced, range(number + 1, len(self.blocks))[:2]
        )
        return self.are_long and not any(self.is_anchor[n] for n in below)

    def _is_lead(self, group: list[int], dated: Block) -> bool:
        """Tell whether some undated lines open the item whose date is on the next line."""
        is_unlike = self.are_long or opening_look(dated.text) != self._look(group[0])[-1]
        is_close = is_unlike and self.has_spacing and not (dated.is_spaced or dated.marker)
        return group[0] in self.leads or (is_close and len(group) < 4)

    def _is_as_above(self, number: int, first: int) -> bool:
        text = self.blocks[number].text
        label = LABELLED.match(words := text.plain)
        is_label = label and not text[label.end() : label.end() + 5].share("bold")
        is_detail = words[:1].islower() or words[:1] == "(" or is_label
        return self.shares_years and not is_detail and self._look(number) == self._look(first)

    def _is_institution(self, line: str) -> bool:
        is_title = JOB.search(line) or DEGREE.search(line) or topics_of(line).has_any
        return " " in line.strip() and bool(
            ORGANIZATION.search(line) or (self.are_long and not is_title)
        )

    def _with_what_they_share(self, groups: list[list[int]]) -> Iterator[Item]:
        """Give items the year or the institution that is typed once above several."""
        when, shared = None, list[Block]()
        for group, following in zip_longest(groups, groups[1:]):
            blocks = [self.blocks[number] for number in group]
            anchor = next((n for n in group if self.is_anchor[n]), None)
            if anchor is not None and (date := self.dates[anchor]):
                when = date.found.when
            if self._look(group[0]) == self._look(0):  # it is set like an institution's line
                shared = []
            if group[0] in self.leads and anchor is not None:
                lead = blocks[: anchor - group[0]]
                if (
                    following
                    and self.is_anchor[following[0]]
                    and self._look(0) != self._look(anchor)
                ):
                    blocks = blocks[len(lead) :]
                    if self._is_institution(lead[0].text.plain):
                        shared = lead
                    else:
                        yield Item(lead)
            is_as_above = self.shares_years and anchor is None
            yield Item(blocks, when if is_as_above else None, shared if anchor is not None else [])
