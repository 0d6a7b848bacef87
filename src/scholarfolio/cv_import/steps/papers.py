"""Grouping a list of publications into references, each of which may have several lines."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scholarfolio.bibliography.drafts import Draft
from scholarfolio.bibliography.latex.writing import from_plain
from scholarfolio.cv_import.blocks import Block, Cell
from scholarfolio.cv_import.steps.as_typed import plain
from scholarfolio.cv_import.steps.dates import find_dates, whole_date
from scholarfolio.cv_import.steps.items import Item, is_deeper, is_legend, is_spacing_telling
from scholarfolio.cv_import.steps.lines import rejoined
from scholarfolio.cv_import.steps.owner import Owner
from scholarfolio.cv_import.steps.phrases import QUOTED, opening_look
from scholarfolio.model.styled_text import StyledText
from scholarfolio.sources.typed_reference import ListContext, read_reference

#: How a line starts that cannot be a reference's first.
_SEQUEL = re.compile(
    r"(?!(?:van|von|de|del|der|da|di|le|la|ten|ter) )[a-z](?![a-z]*[A-Z])|\((?!\d)|In:? [A-Z]\."
    r"|In: "
    r"|(?i:joint(?:ly| work)? with |with |doi\b|abstract ?(?:[:.]|$)|(?:media|press)(?: coverage)?:"
    r"|under review|submitted"
    r"|(?:featured|covered|published|presented) (?:in|by|at)|accepted|forthcoming|revise and|r&r"
    r"|winner|best paper)"
)
#: A rule stands for the authors of the reference above. A drawn rule leaves only its stop.
_AS_ABOVE = re.compile(r"(?:[—_–-]{2,} ?[.,]|\.) [“\"A-Z(\d]")
_ABSTRACT = re.compile(r"(?i)^abstract\b\W*")


def find_references(blocks: Sequence[Block], owner: Owner) -> list[Item]:
    language = owner.language
    blocks = rejoined([each for block in blocks for each in _unfolded(block, owner)], language)
    lines = [block for block in blocks if not whole_date(block.text.plain, language)]
    has_spacing = is_spacing_telling(lines) and _has_one_date_between_spaces(lines, language)
    items: list[Item] = []
    when, is_open = None, False
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        year = whole_date(block.text.plain, language)
        if year and following and (when or not is_open or block.is_spaced or block.level):
            when, is_open = year, False  # a subheading
            continue
        if len(block.cells) > 1:
            when = whole_date(block.cells[0].text.plain, language) or when
        is_apart = is_legend(block) or _is_subheading(block, following, owner)
        above = items[-1].blocks if is_open and not is_apart else []
        if above and not (
            _is_next_title(block, above, following, owner)
            or _starts_reference(block, above, has_spacing, owner)
        ):
            above.append(block)
        else:
            items.append(Item([block], when))
        is_open = not is_apart
    return items


def _unfolded(block: Block, owner: Owner) -> list[Block]:
    """Split a block whose lines are several references."""
    *dates, last = block.cells
    lines = [line for line in last.text.split("\n") if line.strip()]
    whole = [len(line) > 70 and owner.is_named_in(line.plain) for line in lines]
    if sum(whole) < 2 or block.paper:
        return [block]
    rest = (replace(block, cells=(Cell(line),), marker="", is_spaced=False) for line in lines[1:])
    return [replace(block, cells=(*dates, Cell(lines[0]))), *rest]


def text_of(item: Item, language: str) -> tuple[StyledText, str]:
    """Return a reference's lines as one text, and apart from that the abstract typed under it.

    Of a record, only the lines under the record count.
    """
    lines = _lines([block for block in item.blocks if not block.paper], language)
    first = 0 if item.blocks[0].paper else 1
    start = next(
        (n for n, each in enumerate(lines) if n >= first and _is_abstract(each.plain)), len(lines)
    )
    abstract = [line for line in lines[start:] if not line.share("url")]
    rest = [line for line in lines[start:] if line.share("url")]
    return StyledText.joined([*lines[:start], *rest], "\n"), _ABSTRACT.sub(
        "", " ".join(map(plain, abstract))
    )


def with_remarks(draft: Draft, **remarks: str) -> Draft:
    """Add plain text to the end of some of a draft's fields."""
    joined = {
        n: f"{draft.fields.get(n, '')} {from_plain(t)}".strip() for n, t in remarks.items() if t
    }
    return replace(draft, fields={**draft.fields, **joined}) if joined else draft


def _lines(blocks: Sequence[Block], language: str) -> list[StyledText]:
    """List a reference's lines. What stands at their right, such as a venue's tag, comes last."""
    lines, beside = list[StyledText](), list[StyledText]()
    for block in blocks:
        cells = [_spelt(cell.text, language) for cell in block.cells if cell.text]
        if len(blocks) > 1 and len(cells) > 1 and len(cells[-2]) > max(25, len(cells[-1]) - 10):
            beside.append(cells.pop())
        first, *others = StyledText.joined(cells, "\t").split("\n")
        if len(lines) == 1 and lines[0].share("bold") == first.share("bold") == 1:  # a long title
            first = StyledText.joined((lines.pop(), first), " ")
        lines += (first, *others)
    return [line for line in (*lines, *beside) if line.strip()]


def _spelt(cell: StyledText, language: str) -> StyledText:
    """Write a cell such as "09/21" with its whole year."""
    when = whole_date(cell.plain, language) if len(cell) < 7 else None
    return StyledText.of(when.typed) if when else cell


def _is_authors(line: str, owner: Owner) -> bool:
    words = re.findall(r"[^\W\d]{3,}", line)
    has_names = sum(word[0].isupper() or word == "and" for word in words) > 0.85 * len(words)
    return has_names and owner.is_named_in(line) and not re.search(r'\d{4}|[“":]', line)


def _is_abstract(line: str) -> bool:
    is_prose = len(line) > 250 and len(re.findall(r" [a-z]", line)) > 0.7 * line.count(" ")
    return is_prose or bool(re.match(r"(?i)abstract ?[:.]", line))


def _has_one_date_between_spaces(blocks: Sequence[Block], language: str) -> bool:
    """Tell whether the lines between two spaces are one reference, and not a year's."""
    counts = [0]
    for block in blocks:
        counts += [0] * block.is_spaced
        counts[-1] += _is_whole(block, language)
    return sum(count > 1 for count in counts) <= len(counts) / 5


def _is_whole(block: Block, language: str) -> bool:
    """Tell whether a block is long enough for a reference, and has a year."""
    return len(block.text) > 70 and bool(find_dates(block.text.plain, language))


def _is_subheading(block: Block, following: Block | None, owner: Owner) -> bool:
    """Tell whether a few bold words stand apart, above a reference that needs no more lines."""
    text = block.text
    return bool(
        following
        and block.is_spaced
        and len(text.plain.split()) < 5
        and text.share("bold") == 1
        and not (block.marker or block.paper or owner.is_named_in(text.plain))
        and owner.is_named_in(following.text.plain)
        and _is_whole(following, owner.language)
        and read_reference(following.text, ListContext(owner.name)).is_certain
    )


def _is_next_title(block: Block, above: list[Block], following: Block | None, owner: Owner) -> bool:
    """Tell whether a line is a title with its authors below, as the previous paper's was."""
    return bool(
        following
        and not (following.marker or following.is_spaced > above[-1].is_spaced)
        and any(_is_authors(each.text.plain, owner) for each in above[1:])
        and not owner.is_named_in(above[0].text.plain)
        and opening_look(block.text) == opening_look(above[0].text)
        and _is_authors(following.text.plain, owner)
        and not _is_authors(block.text.plain, owner)
    )


def _is_numbered_next(block: Block, first: Block) -> bool:
    numbers = [re.sub(r"\D", "", each.marker) for each in (block, first)]
    return all(numbers) and abs(int(numbers[0]) - int(numbers[1])) == 1 and numbers[0] != "1"


def _starts_reference(block: Block, above: list[Block], has_spacing: bool, owner: Owner) -> bool:
    first, text, language = above[0], block.text, owner.language
    if block.paper or block.level or len(above) > 12:
        return True
    if first.paper or first.level:
        return not (first.level or is_deeper(block, first))
    is_sequel = _SEQUEL.match(text.plain) or _is_abstract(text.plain)
    lines = " ".join(each.text.plain for each in above)
    is_named_again = len(text) > 60 and all(map(owner.is_named_in, (text.plain, lines)))
    if _is_numbered_next(block, first) or _AS_ABOVE.match(text.plain):
        return True
    if block.marker:  # a bullet under a reference is a remark
        if first.marker or not is_deeper(block, first):
            return not is_deeper(block, first)
        is_first = owner.is_named_in(text.plain) and _is_whole(block, language)
        is_first &= any(map(str.isdigit, block.marker)) or not _is_whole(first, language)
        return is_first or (len(first.text) < 60 and not QUOTED.match(first.text.plain))
    if len(block.cells) > 1 and whole_date(block.cells[0].text.plain, language):
        return True
    if is_named_again and not is_sequel:
        return True
    if first.marker:
        return block.indent < first.indent - 6 or (block.is_spaced and block.indent <= first.indent)
    if is_sequel:
        return False
    if len(above) < 3 and not owner.is_named_in(lines) and _is_authors(text.plain, owner):
        return False
    is_alike = opening_look(text) == opening_look(first.text)
    if is_deeper(block, first) and len(first.cells) == 1:
        return len(above) == 1 and len(first.text) < 30
    if has_spacing:
        return block.is_spaced
    if QUOTED.match(first.text.plain) or first.text.share("bold") > 0.8:  # a title on its own line
        return is_alike and bool(QUOTED.match(text.plain)) == bool(QUOTED.match(first.text.plain))
    if is_alike and not (
        owner.is_named_in(f"{lines} {text.plain}") or find_dates(text.plain, language)
    ):
        return len(text.plain.split()) > 3  # a list of titles
    return len(text) > 60 and (
        _is_whole(block, language) or bool(find_dates(lines, language)) or is_alike
    )
