"""Choosing a CV's headings: the looks in which known headings are set, and those looks' order."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from scholarfolio.content.heading_topics import is_qualifier
from scholarfolio.cv_import.blocks import Block
from scholarfolio.cv_import.steps.dates import AT_EDGE, date_in, whole_date
from scholarfolio.cv_import.steps.heading_lines import (
    MAIN_TOPICS,
    Look,
    heading_text,
    may_be_heading,
    topics_in,
)
from scholarfolio.cv_import.steps.owner import DOCUMENT_TITLE, name_in
from scholarfolio.cv_import.steps.words import DEGREE, JOB, ORGANIZATION, names_institution

_NEVER_BELOW = re.compile(
    r"(?i)(?:education|(?:list of )?publications?(?: list)?|teaching|references)(?: \(.*)?"
)


def heading_levels(blocks: Sequence[Block], language: str) -> dict[int, int]:
    """Give the level of each heading, by the number of its block."""
    by_look: dict[Look, list[int]] = defaultdict(list)
    for number, block in enumerate(blocks):
        if may_be_heading(block, language):
            by_look[Look.of(block)].append(number)
    chosen = {look: _headings_among(numbers, look, blocks) for look, numbers in by_look.items()}
    if not (headings := {look: numbers for look, numbers in chosen.items() if numbers}):
        return {}
    top = _top_look(headings, blocks)
    if headings[top] == [0] and len(headings) > 1 and not topics_in(blocks[0]).is_whole:
        del headings[top]  # the owner's name
        top = _top_look(headings, blocks)
    lower = sorted((look for look in headings if look < top), reverse=True)
    numbers = (number for found in headings.values() for number in found)
    known = (n for n in numbers if _ends_head(blocks[n], n, top))
    start = min(known, default=len(blocks))
    levels = {
        number: lower.index(look) + 2 if look in lower and not _is_main(blocks[number], top) else 1
        for look, found in headings.items()
        for number in found
        if number >= start
    }
    return _without_titles_of_entries(levels, blocks, language)


def _headings_among(numbers: list[int], look: Look, blocks: Sequence[Block]) -> list[int]:
    """Choose the headings among the short lines of one look."""
    words = {number: heading_text(blocks[number]) for number in numbers}
    whole = [n for n in numbers if topics_in(blocks[n]).is_whole or is_qualifier(words[n])]
    if look.is_declared:  # a homepage may set each paper's title as a heading
        long = sum(len(each.split()) > 4 for each in words.values())
        levels = {block.level for block in blocks} - {0}
        is_lowest = len(levels) > 1 and -look.declared == max(levels)
        return whole if is_lowest and 2 * long > len(numbers) > 4 * len(whole) else numbers
    if look.is_plain:
        counts = Counter(words.values())  # a line that is repeated is a label of items
        return [n for n in whole if _is_set_off(blocks[n]) and counts[words[n]] < 3]
    topical = {n for n in numbers if topics_in(blocks[n]).has_any}
    if whole and len(whole) + len(topical) >= len(numbers) * (0.5 if look.stands_out else 1):
        return [n for n in numbers if n in topical or len(words[n].split()) < 9]
    if look.stands_out and len(topical) >= max(2, len(numbers) / 2):
        return numbers
    return sorted({*whole, *(n for n in topical if blocks[n].text.plain.endswith(":"))})


def _is_set_off(block: Block) -> bool:
    line = block.text.plain
    is_bare = not (block.marker or line.endswith(".") or re.search(r"\d", line))
    return is_bare and (block.is_spaced or line.endswith(":"))


def _top_look(headings: dict[Look, list[int]], blocks: Sequence[Block]) -> Look:
    """Find the look of the main headings, such as "Education"."""

    def rank(look: Look) -> tuple[object, ...]:
        found = (topics_in(blocks[number]) for number in headings[look])
        main = MAIN_TOPICS & {topic for each in found if each.is_whole for topic in each.clear}
        is_usual = not look.is_plain and len(headings[look]) > 2
        return is_usual, min(len(main), 3), "education" in main, look

    return max(headings, key=rank)


def _ends_head(block: Block, number: int, top: Look) -> bool:
    """Tell a heading from a name, a job or an address."""
    topics, words, look = topics_in(block), heading_text(block), Look.of(block)
    is_named = JOB.search(words) or (look != top and ORGANIZATION.search(words))
    if topics.is_whole or (topics.clear and not is_named):
        return True
    of_head = (JOB, DEGREE, ORGANIZATION, DOCUMENT_TITLE, re.compile(r"[\d,@]"))
    is_name = number < 3 and name_in(words)
    if not number or is_name or any(each.search(words) for each in of_head):
        return False
    return (look == top and (topics.has_any or (look.stands_out and number > 3))) or (
        look.is_declared and look.declared >= top.declared
    )


def _is_main(block: Block, top: Look) -> bool:
    """Tell whether a heading is a main one that was set by hand, a little unlike the others."""
    look = Look.of(block)
    if look[1:] == top[1:] and top.is_ruled:  # a PDF's bookmarks may name only some
        return True
    if look.is_declared and top.is_declared:
        return look.declared == top.declared and look.has_capitals == top.has_capitals
    is_alike = any(top.emphasis) and look.emphasis == top.emphasis and look.size >= top.size - 0.1
    is_like_top = is_alike and topics_in(block).clear and (look.has_capitals or not top.is_ruled)
    return bool(is_like_top or _NEVER_BELOW.fullmatch(heading_text(block)))


def _is_institution(block: Block) -> bool:
    is_bare = not (block.level or topics_in(block).has_any)
    return is_bare and bool(ORGANIZATION.search(heading_text(block)))


def _without_titles_of_entries(
    levels: dict[int, int], blocks: Sequence[Block], language: str
) -> dict[int, int]:
    """Drop each subheading that is only an entry's title, with one date close to it."""
    numbers, kept, lists_posts = sorted(levels), {}, False
    for number, end in zip(numbers, [*numbers[1:], len(blocks)], strict=False):
        block = blocks[number]
        if levels[number] == 1:
            lists_posts = bool({"position", "education"} & {*topics_in(block).clear})
        elif lists_posts and _is_institution(block):
            continue  # the entries below share it
        if levels[number] > 1 and not (
            topics_in(block).is_whole or is_qualifier(heading_text(block))
        ):
            dates = (date_in(each, language) for each in blocks[number + 1 : end])
            dated = [n for n, date in enumerate(dates) if date and date.rank >= AT_EDGE]
            above = blocks[number - 1]
            follows_date = not block.is_spaced and whole_date(above.text.plain, language)
            is_topic = topics_in(block).clear and not names_institution(heading_text(block))
            if follows_date or (len(dated) == 1 and dated[0] < 2 and not is_topic):
                continue
        kept[number] = levels[number]
    return kept
