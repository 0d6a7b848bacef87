"""Finding a CV's headings by their words and their look, and so its sections."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from scholarfolio.content.heading_topics import is_qualifier, topics_of
from scholarfolio.cv_import.blocks import Block, Cell
from scholarfolio.cv_import.outcome import Section
from scholarfolio.cv_import.steps.dates import find_dates, whole_date
from scholarfolio.cv_import.steps.phrases import opening_look
from scholarfolio.cv_import.steps.private_words import PHONE, private_fact_in
from scholarfolio.model.styled_text import StyledText

#: Nearly every CV has these, and never as subheadings.
_MAIN_TOPICS = {"education", "position", "paper", "course", "award", "service", "talk"}
_STAGE = re.compile(
    r"(?i)(?:under|in) (?:review|preparation|progress)|not funded|unfunded|declined"
)
_NEVER_BELOW = re.compile(r"(?i)education|publications|teaching|references")
#: A subheading with one of these topics leaves a list of entries as it is: "Journal articles" may
#: be refereed, and "Papers" read at conferences.
_UNMOVED_BY = {
    "service": {"paper", "talk", "grant", "course", "education", "award", "position", "contact"},
    "talk": {"paper", "course", "education", "position"},
    "mentoring": {"paper", "education", "position", "award", "service", "grant", "entry"},
    "course": {"education", "position", "talk", "paper", "entry"},
    "skills": {"paper", "entry", "course"},
    "grant": {"paper"},
    "award": {"paper"},
}


class _Look(NamedTuple):
    """How a line is set. Of two looks, the greater stands out more."""

    declared: int  #: the opposite of a declared heading's level
    is_ruled: bool
    size: float
    is_centred: bool
    has_capitals: bool
    is_bold: bool
    is_underlined: bool
    is_italic: bool

    @property
    def is_declared(self) -> bool:
        return self.declared > -99

    @property
    def stands_out(self) -> bool:
        return self.is_declared or self.is_ruled or self.size > 1.1

    @property
    def is_plain(self) -> bool:
        return not (self.stands_out or any(self[3:]) or self.size < 0.88)


def find_sections(blocks: Sequence[Block], language: str) -> list[Section]:
    blocks = list(_with_headings_apart(_with_headings_whole(blocks), language))
    levels = _heading_levels(blocks, language)
    sections, above = [Section()], list[Section]()
    for number, block in enumerate(blocks):
        level: float = levels.get(number, 0)
        if not level:
            sections[-1].blocks.append(block)
            continue
        title = heading_text(block)
        level = _level_below(title, level, above)
        above = [section for section in above if section.level < level]
        parent = above[-1] if above else Section()
        above.append(Section(block, level, (*parent.titles, title), _topics(title, parent.topics)))
        sections.append(above[-1])
    return sections


def _level_below(title: str, level: float, above: Sequence[Section]) -> float:
    """Lower a heading that looks like the one above, but by its words can only be a part of it."""
    peer = next((section for section in above if section.level == level), None)
    if not peer:
        return level
    is_only_title = not peer.blocks and not any(topics_of(title)[:2])
    is_stage = "grant" in peer.topics and _STAGE.fullmatch(title)
    return level + 0.5 if is_qualifier(title) or is_only_title or is_stage else level


def heading_text(block: Block) -> str:
    """Return a heading's words, without its number, its colon or a line that was typed after it."""
    words = " ".join(block.text.plain.split())
    if re.fullmatch(r"(?:\w ){3,}\w.*", words):  # spaced out, with wider gaps between its words
        words = " ".join(word.replace(" ", "") for word in re.split(r"  +|\t", block.text.plain))
    return re.sub(r"^(?:[IVX]+|[A-Z]|\d\d?(?:\.\d)*)[.)] ", "", words).strip(" :：_=—–-") or words


def _topics(title: str, above: tuple[str, ...]) -> tuple[str, ...]:
    topics = topics_of(title)
    if re.fullmatch(r"(?i)r[eé]f[eé]rences?|referencias", title) and "paper" not in above:
        return ("referees",)
    if above in (("referees",), ("personal",)) and not (topics.is_whole and topics.clear):
        return above
    unmoved = _UNMOVED_BY.get(above[0], set()) if above and "paper" not in above else set()
    own = tuple(topic for topic in topics.clear if topic not in unmoved)
    among_above = tuple(topic for topic in topics.vague if topic in above)
    if not own and topics.vague[:1] == (("entry",) if "paper" in above else ("paper",)):
        return ("entry", "paper") if "paper" in above or not above else above  # such as software
    if not own and above == ("paper",) and re.search(r"(?i)s[eé]minar|s[eé]minaire", title):
        return ("talk",)
    return own or among_above or above or topics.vague


def _with_headings_whole(blocks: Sequence[Block]) -> list[Block]:
    """Join the lines of a heading that was broken to fit a margin."""
    joined: list[Block] = []
    for block in blocks:
        above = joined[-1] if joined else block
        is_short = all(len(b.cells) == 1 and len(b.text) < 45 for b in (above, block))
        goes_on = block.text.plain[:1].islower() or re.search(
            r"(?i)(?:&|\band|\bof)$", above.text.plain
        )
        is_joined = joined and is_short and goes_on and not (block.is_spaced or block.marker)
        if is_joined and not _look(above).is_plain and _look(above)[2:] == _look(block)[2:]:
            joined[-1] = replace(
                above, cells=(Cell(StyledText.joined((above.text, block.text), " ")),)
            )
        else:
            joined.append(block)
    return joined


def _with_headings_apart(blocks: Sequence[Block], language: str) -> Iterator[Block]:
    """Give a block of its own to a heading that is a row's first cell or a block's first line."""
    halves = [_halves(block) for block in blocks]
    topics: dict[_Look, set[str]] = defaultdict(set)
    for block, pair in zip(blocks, halves, strict=True):
        first = pair[0] if pair else block
        if _may_be_heading(first, language) and (found := topics_of(heading_text(first))).is_whole:
            topics[_look(first)] |= _MAIN_TOPICS.intersection(found.clear)
    for block, pair in zip(blocks, halves, strict=True):
        if pair and _may_be_heading(pair[0], language) and len(topics[look := _look(pair[0])]) > 2:
            found = topics_of(heading_text(pair[0]))
            if found.is_whole or look.stands_out or (found.clear and not look.is_plain):
                yield from pair
                continue
        yield block


def _halves(block: Block) -> tuple[Block, Block] | None:
    """Split a block after the first line of its first cell."""
    if block.marker or block.paper or not block.cells or any(cell.field for cell in block.cells):
        return None
    first, *others = block.cells
    end = first.text.plain.find("\n")
    line, below = (first.text, first.text[:0]) if end < 0 else (first.text[:end], first.text[end:])
    cells = (*([Cell(below.strip())] if below.strip() else []), *others)
    is_one_heading = (
        not others and len(first.text) < 60 and opening_look(line) == opening_look(below)
    )
    if not any(cell.text for cell in cells) or len(line) > 60 or is_one_heading:
        return None
    rest = replace(block, cells=cells, level=0, is_ruled=False, size=1)
    return replace(block, cells=(Cell(line),), is_row=False), rest


def _may_be_heading(block: Block, language: str) -> bool:
    cells = [cell for cell in block.cells if cell.text.strip()]
    if block.paper or not cells or any(cell.field for cell in cells):
        return False
    words = heading_text(block)
    if PHONE.search(words) or (
        private_fact_in(words) and not topics_of(words).is_whole and re.search(r"[\d:]", words)
    ):
        return False
    if block.level:
        return not whole_date(words, language)
    if words.endswith(".") and len(words.split()) > 4:
        return False
    is_numbered = len(cells) == 2 and re.fullmatch(
        r"(?:[IVX]+|[A-Z]|\d\d?)[.)]", cells[0].text.plain
    )
    bare = re.sub(r" ?\(.*", "", words)
    if (len(cells) > 1 and not is_numbered) or len(bare) > 90 or not re.search(r"[^\W\d]{2}", bare):
        return False
    if re.search(r"@|://|: \S|[,;]$", words) or (block.marker and not block.marker[0].isalnum()):
        return False
    dates = find_dates(re.sub(r"(?i) (?:since|from) \d{4}$", "", bare), language)
    return not any(date.stands_apart for date in dates)


def _look(block: Block) -> _Look:
    text = block.text.split(r" \(")[0]
    capitals = text.plain.replace(" and ", "").isupper() and len(text.plain.strip()) > 4
    return _Look(
        -(block.level or 99),
        block.is_ruled,
        round(block.size * 12) / 12,
        block.is_centred,
        capitals or text.share("small_caps") > 0.5,
        *(text.share(emphasis) > 0.8 for emphasis in ("bold", "underline", "italic")),
    )


def _heading_levels(blocks: Sequence[Block], language: str) -> dict[int, int]:
    """Give the level of each heading, by the number of its block."""
    by_look: dict[_Look, list[int]] = defaultdict(list)
    for number, block in enumerate(blocks):
        if _may_be_heading(block, language):
            by_look[_look(block)].append(number)
    headings = {look: _headings_among(numbers, look, blocks) for look, numbers in by_look.items()}
    main = {
        look: _MAIN_TOPICS & {t for n in found for t in topics_of(heading_text(blocks[n])).clear}
        for look, found in headings.items()
        if found
    }
    if not main:
        return {}
    leading = [look for look in main if not look.is_plain and len(headings[look]) > 2] or main
    top = max(leading, key=lambda look: (min(len(main[look]), 3), "education" in main[look], look))
    lower = sorted((look for look in main if look < top), reverse=True)
    # A name or a title may look like a heading, so the first heading is one with a known topic.
    known = (n for found in headings.values() for n in found if _names_a_topic(blocks[n], top))
    start = min(known, default=len(blocks))
    levels = {
        number: lower.index(look) + 2 if look in lower else 1
        for look, found in headings.items()
        for number in found
        if number >= start
    }
    for number in [n for n, level in levels.items() if level > 1 and _is_main(blocks[n], top)]:
        levels[number] = 1
    return _without_titles_of_entries(levels, blocks, language)


def _names_a_topic(block: Block, top: _Look) -> bool:
    topics = topics_of(heading_text(block))
    return topics.is_whole or (_look(block) == top and bool(topics.clear or topics.vague))


def _is_main(block: Block, top: _Look) -> bool:
    """Tell whether a heading is a main one that was set by hand, a little unlike the others."""
    look, words = _look(block), heading_text(block)
    if _NEVER_BELOW.fullmatch(words) and not (look.is_declared and top.is_declared):
        return True
    is_alike = look[3:] == top[3:] and look.size >= top.size - 0.1 and any(top[3:])
    if look.is_declared and top.is_declared:
        return look.declared == top.declared and look.has_capitals == top.has_capitals
    return is_alike and bool(topics_of(words).clear) and (look.has_capitals or not top.is_ruled)


def _headings_among(numbers: list[int], look: _Look, blocks: Sequence[Block]) -> list[int]:
    """Choose the headings among the short lines of one look."""
    words = {number: heading_text(blocks[number]) for number in numbers}
    whole = [n for n in numbers if topics_of(words[n]).is_whole or is_qualifier(words[n])]
    if look.is_declared:  # a homepage may set each paper's title as a heading
        long = [n for n in numbers if len(words[n].split()) > 4]
        is_lowest = not any(block.level > -look.declared for block in blocks)
        are_titles = is_lowest and 2 * len(long) > len(numbers) > 4 * len(whole)
        return (
            whole if are_titles and any(0 < b.level < -look.declared for b in blocks) else numbers
        )
    if look.is_plain:
        counts = Counter(words.values())  # a line that is repeated is a label of items
        return [n for n in whole if _is_set_off(blocks[n]) and counts[words[n]] < 3]
    topical = [n for n in numbers if any(topics_of(words[n])[:2])]
    if whole and len(whole) + len(topical) >= len(numbers) * (0.5 if look.stands_out else 1):
        return [n for n in numbers if n in topical or len(words[n].split()) < 9]
    if look.stands_out and len(topical) >= max(2, len(numbers) / 2):
        return numbers
    with_colon = (n for n in topical if blocks[n].text.plain.endswith(":"))
    return sorted({*whole, *with_colon})


def _is_set_off(block: Block) -> bool:
    line = block.text.plain
    is_bare = not (block.marker or line.endswith(".") or re.search(r"\d", line))
    return is_bare and (block.is_spaced or line.endswith(":"))


def _without_titles_of_entries(
    levels: dict[int, int], blocks: Sequence[Block], language: str
) -> dict[int, int]:
    """Drop each subheading that is only an entry's title: it has no topic, and one date."""
    numbers = sorted(levels)
    kept = {}
    for number, end in zip(numbers, [*numbers[1:], len(blocks)], strict=False):
        words = heading_text(blocks[number])
        dated = [
            n - number
            for n in range(number, end)
            if any(date.stands_apart for date in find_dates(blocks[n].text.plain, language))
        ]
        is_title = dated[:1] == [0] or (len(dated) == 1 and dated[0] < 3)
        if levels[number] == 1 or topics_of(words).is_whole or not is_title:
            kept[number] = levels[number]
    return kept
