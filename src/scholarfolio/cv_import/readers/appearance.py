"""What Word files and PDFs have in common: typed bullets, symbol fonts, rules and sizes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from scholarfolio.cv_import.blocks import Block, Cell
from scholarfolio.model.styled_text import StyledText
from scholarfolio.model.typed_text import with_real_symbols

BULLETS = "•◦▪▫■□●○◆◇♦❖➢➤►▶▸▹▷‣⁃∙·⋄⋆★✓✔➔→⇨◊⚫⬩✦❑❒"
#: A bullet, or a label such as "[12]", "[J3]", "3." or "(b)".
MARKER = re.compile(
    rf"[{BULLETS}]|[-–—*∗+>o]|\[[A-Za-z]{{0,3}}[-.]?\d{{1,3}}\]\.?|[A-Z]{{0,2}}\d{{1,3}}[.)]"
    r"|\(\d{1,3}\)|\(?[a-z]\)|[a-z]\."
)
#: How the first line of a span of dates ends, if the span goes on below.
OPEN_RANGE = re.compile(r"(?:[-–—]|\bto)$")
TYPED_RULE = re.compile(r"[\s_=─━—–\-.·…*]{8,}")
DINGBAT_FONT = re.compile("wingdings|webdings|dingbats", re.IGNORECASE)
_TYPED_MARKER = re.compile(rf"([{BULLETS}])\s*|({MARKER.pattern})\s+")
_NUMBER = re.compile(r"\d+")
_CONTACT = re.compile(
    r"\w@[\w.-]+|(?:https?://|www\.)\S+|\d{3}[ .)-]{1,2}\d{3}[ .-]\d{4}|\+\d[\d ().-]{7,20}"
)
_WORD = re.compile(r"[^\W\d]{3,}")
_NAMES_THE_DOCUMENT = {"curriculum", "vitae", "vita", "page", "resume", "résumé", "updated"}
_OPENING = 6  #: how many of the body's first blocks may hold the name


def symbol_of(character: str, font: str) -> str:
    """Return the sign that Symbol or a font of dingbats shows for a character."""
    if character.isspace() or 0xFF < ord(character) < 0xF000:
        return character
    sign = with_real_symbols(chr(0xF000 | ord(character) & 0xFF))
    if DINGBAT_FONT.search(font):
        return sign if sign in "←→⇨⇔✓✗☒☑" else "•"
    return "" if unicodedata.category(sign) == "Co" else sign


def finished(blocks: list[Block]) -> list[Block]:
    """Take the steps that need all of a file's blocks, whose sizes are still in points."""
    blocks = [_without_typed_rule(block) for block in blocks]
    return with_relative_sizes(with_markers(_without_misused_levels(blocks)))


def _without_typed_rule(block: Block) -> Block:
    """Turn the underscores that fill the line after a heading into its rule."""
    text = block.text
    end = len(text.plain.rstrip("_ \t"))
    if not end or text.plain.count("_", end) < 5 or "\t" in text.plain[:end]:
        return block
    return replace(block, cells=(Cell(text[:end]),), is_ruled=True)


def letterhead(
    header: list[Block], footer: list[Block], body: list[Block], is_running: bool
) -> list[Block]:
    """Return what the first page's header and footer add to the body: a name, or contacts."""
    own, opening = (
        telling_words(" ".join(block.text.plain for block in blocks))
        for blocks in (header, body[:_OPENING])
    )
    largest = max(header + body[:_OPENING], key=lambda block: block.size, default=None)
    has_name = largest in header and any(block.size < largest.size for block in body[:_OPENING])
    is_repeated = is_running and (not own or (own & opening and not has_name))
    shown = "\n".join(block.text.plain for block in body)

    def has_new_contact(block: Block) -> bool:
        return any(found not in shown for found in _CONTACT.findall(block.text.plain))

    def contacts(blocks: list[Block]) -> list[Block]:
        return [_links_alone(block) for block in blocks if has_new_contact(block)]

    return [*(contacts(header) if is_repeated else header), *contacts(footer)]


def _links_alone(block: Block) -> Block:
    """Cut a running line down to its web addresses, unless it has contacts that need labels."""
    found = list(_CONTACT.finditer(block.text.plain))
    if not all(each[0].startswith(("http", "www.")) for each in found):
        return block
    return replace(block, cells=tuple(Cell(block.text[slice(*each.span())]) for each in found))


def telling_words(text: str) -> set[str]:
    """Return a text's words, but for those that any CV's header may have."""
    return set(_WORD.findall(text.casefold())) - _NAMES_THE_DOCUMENT


def picture_notes(name: str, count: int) -> list[str]:
    pictures = "a picture" if count == 1 else f"{count} pictures"
    return [f"{name} has {pictures}, and pictures are left out; add any that you want."] * (
        count > 0
    )


def with_markers(blocks: list[Block]) -> list[Block]:
    """Move each typed bullet or number from the start of a block's text to its marker."""
    found = [None if b.marker or b.level else _TYPED_MARKER.match(b.text.plain) for b in blocks]
    labels = [(n, each[1] or each[2]) for n, each in enumerate(found) if each]
    numbers = [(n, label) for n, label in labels if _NUMBER.search(label)]
    # "3. Mai 2020" starts with no number of a list, and "* Equal shares" with no bullet.
    listed = {
        n
        for index, (n, label) in enumerate(numbers)
        if any(_are_neighbours(label, other) for _, other in numbers[max(index - 3, 0) : index + 4])
    }
    made = list(blocks)
    for index, (n, label) in enumerate(labels):
        first, *rest = blocks[n].cells
        is_alone = first.text.plain == label
        is_repeated = any(
            other == label and 0 < abs(m - n) <= 2
            for m, other in labels[max(index - 1, 0) : index + 2]
        )
        is_sure = label[0] in BULLETS + "[-–" or label in ("1.", "1)", "(1)") or n in listed
        if is_alone and rest:
            made[n] = replace(blocks[n], marker=label, cells=tuple(rest))
        elif not is_alone and first.text and (is_sure or (is_repeated and len(label) == 1)):
            cell = first._replace(text=first.text[len(label) :].strip())
            made[n] = replace(blocks[n], marker=label, cells=(cell, *rest))
    return made


def _are_neighbours(label: str, other: str) -> bool:
    first, second = (int(_NUMBER.findall(each)[0]) for each in (label, other))
    return abs(first - second) == 1 and _NUMBER.sub("", label) == _NUMBER.sub("", other)


def is_strong(text: StyledText) -> bool:
    """Tell whether a text is bold or in capitals."""
    return text.plain.isupper() or text.share("bold") + text.share("small_caps") > 0.8


def _prominence(block: Block) -> tuple[bool, int, bool, bool]:
    """Rank a block by how much it looks like a heading."""
    text = block.text
    is_short = len(text) < 70 and not block.marker
    return is_short, round(block.size), text.plain.isupper(), is_strong(text)


def _without_misused_levels(blocks: list[Block]) -> list[Block]:
    """Take the level from ordinary text that was typed in a heading's style.

    Such a level is on many blocks that follow each other, where true headings have text between.
    """
    repeats = Counter(a.level for a, b in pairwise(blocks) if a.level == b.level)
    return [
        replace(block, level=0)
        if repeats[block.level] > 4 and not (is_strong(block.text) and len(block.cells) == 1)
        else block
        for block in blocks
    ]


def with_rules(blocks: list[Block], rules: Iterable[int]) -> list[Block]:
    """Give each rule, which stands before the block of that index, to the more prominent side."""
    made = list(blocks)
    for index in rules:
        if sides := [n for n in (index - 1, index) if 0 <= n < len(blocks)]:
            chosen = max(sides, key=lambda n: _prominence(blocks[n]))
            made[chosen] = replace(made[chosen], is_ruled=True)
    return made


def with_relative_sizes(blocks: list[Block]) -> list[Block]:
    """Turn sizes in points into multiples of the size that most of the text has."""
    letters: Counter[float] = Counter()
    for block in blocks:
        letters[block.size] += sum(len(cell.text) for cell in block.cells)
    usual = max(letters, key=letters.__getitem__, default=1) or 1
    return [replace(block, size=round(block.size / usual, 2)) for block in blocks]
