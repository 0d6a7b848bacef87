"""A paragraph as blocks: its tabs and runs of spaces part cells, and those that lead are indent."""

import re
from dataclasses import replace
from statistics import median_high

from scholarfolio.cv_import.blocks import Block, Cell
from scholarfolio.cv_import.readers.appearance import TYPED_RULE
from scholarfolio.cv_import.readers.word.runs import Content
from scholarfolio.cv_import.readers.word.styles import Properties, points
from scholarfolio.model.styled_text import StyledText

_DEFAULT_TAB = 36
_SPACES = re.compile(r"\s+")
#: A date at a right tab ends its line, so that the words after it wrap with no break being typed.
_TEXT_AFTER_DATE = re.compile(
    r"(?<=[^\t\n]{12})(\t[\t ]{0,40}(?:\w{3,9}\.? )?\d{4}(?: ?[-–] ?\w{2,7})?) "
    r"(?=[A-Z“\"][^\t\n]{25})"
)
_GAP = "\t\u2003"


def paragraph_blocks(content: Content, layout: Properties, model: Block) -> list[Block]:
    """Make a paragraph's blocks. A line break ends a block only where the look changes."""
    whole, left = StyledText.joined(content.pieces), points(layout.get("ind.left"))
    first = left + (-points(layout.get("ind.hanging")) or points(layout.get("ind.firstLine")))
    has_right_tab = any(key[:4] == "tab." and kind == "right" for key, kind in layout.items())
    if has_right_tab or "\t\t" in whole.plain:
        whole = StyledText(_TEXT_AFTER_DATE.sub(r"\1\n", whole.plain), whole.styles)
    groups: list[list[Block]] = []
    is_spaced, offset = model.is_spaced, 0
    for line in whole.split("\n"):
        sizes = content.sizes[offset : offset + len(line)]
        start, offset = left if offset else first, offset + len(line) + 1
        cells = cells_of(line)
        if not cells or TYPED_RULE.fullmatch(line.plain):
            content.has_rule |= bool(cells)
            is_spaced = True
            continue
        size = median_high(s for c, s in zip(line.plain, sizes, strict=True) if not c.isspace())
        block = replace(model, cells=cells, size=size, is_spaced=is_spaced, indent=start)
        if groups or not model.marker:
            block = _indented(replace(block, marker=""), line.plain, layout)
        if groups and _goes_on(groups[-1][-1], block, left):
            groups[-1].append(block)
        else:
            groups.append([replace(block, level=0) if groups else block])
        is_spaced = False
    return [joined_lines(group) for group in groups]


def joined_lines(blocks: list[Block]) -> Block:
    """Join blocks of one cell each, with a line break between them."""
    if len(blocks) == 1:
        return blocks[0]
    return replace(blocks[0], cells=(Cell(StyledText.joined((b.text for b in blocks), "\n")),))


def cells_of(line: StyledText) -> tuple[Cell, ...]:
    cuts = [0]
    for gap in _SPACES.finditer(line.plain):
        if len(gap[0]) > 3 or any(character in _GAP for character in gap[0]):
            cuts += gap.span()
    parts = (line[a:b] for a, b in zip(cuts[::2], [*cuts[1::2], len(line)], strict=True))
    texts = (part.replace(r"\s{2,}|[^\S ]", " ").strip() for part in parts)
    return tuple(Cell(text) for text in texts if text)


def _goes_on(above: Block, block: Block, left: float) -> bool:
    is_plain = len(above.cells) == len(block.cells) == 1 and not above.level
    return is_plain and not block.is_spaced and block.size == above.size and block.indent == left


def _indented(block: Block, line: str, layout: Properties) -> Block:
    """Move a block's indent past its leading tabs and spaces."""
    lead = line[: len(line) - len(line.lstrip())][:200]
    if not lead:
        return block
    stops = {points(key[4:]): kind for key, kind in layout.items() if key.startswith("tab.")}
    stops = {points(layout.get("ind.left")): "left"} | stops
    position, kind = block.indent, ""
    for character in lead:
        if character == "\t":
            later = (stop for stop in stops if stop > position and stops[stop] != "clear")
            position = min(later, default=(position // _DEFAULT_TAB + 1) * _DEFAULT_TAB)
            kind = stops.get(position, "")
        else:
            position += block.size / 4
    if kind == "center":
        return replace(block, is_centred=len(block.cells) == 1)
    if kind in ("right", "end") and len(block.cells) > 1:  # a column of dates, set flush right
        return block
    return replace(block, indent=position)
