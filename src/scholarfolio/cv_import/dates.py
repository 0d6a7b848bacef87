"""Finding the dates in a line of a CV, with the reader that pages have for ``when``."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from scholarfolio.content.reading.date_tokens import Part, full_year, vocabulary
from scholarfolio.content.reading.when import read_when
from scholarfolio.cv_import.blocks import Block
from scholarfolio.i18n.formats import format_when
from scholarfolio.i18n.labels import load_labels
from scholarfolio.model.dates import When

#: An address or an id is one token, so no year is found inside.
_TOKEN = re.compile(
    r"(?:https?://|www\.|\b10\.\d{4,}/)\S+|[$€£¥#]\s?\d[\d,.]*|\d+(?:[./]\d+)*(?:st|nd|rd|th|er)?(?!\w)"
    r"|['’]\d\d\b|\w+(?:['’]hui)?|[-‐-―−~→]+|\S"
)
_YEAR = re.compile(r"(?:\d\d?[./]){0,2}(?:19[3-9]|20[0-4])\d(?:[./]\d+){0,2}|['’]\d\d")
_SHORT_MONTHS = re.compile(r"(?<![\d/.])(0?[1-9]|1[0-2])/(\d\d)(?![\d/.])")
_DASH = re.compile(r"[-‐-―−~→]+")
_BEFORE, _AFTER = (
    re.compile(r"(?:^|[\t\n,;:.()\[|·•–—”]| -) *$"),
    re.compile(r" *(?:$|[\t\n,;:.)\]|·•(–—]|- )"),
)
_END_OF_LINE = re.compile(r"[ .]*(?:$|\n)")
_PREPOSITION = re.compile(r"\b(?:in|on|of|for|during|en|im|to) $")
#: The most tokens that a date has on each side of its first year.
_MOST_BEFORE, _MOST_AFTER = 8, 60


class FoundDate(NamedTuple):
    start: int
    end: int
    when: When
    #: Punctuation sets it off, so it can be taken out. The year of "ICML 2019" is part of a name.
    stands_apart: bool


#: How surely a date is that of its item, by where it stands.
IN_NAME, INSIDE, AT_EDGE, IN_COLUMN = 1, 2, 3, 4


class BlockDate(NamedTuple):
    rank: int
    cell: int
    found: FoundDate


def date_in(block: Block, language: str) -> BlockDate | None:
    """Find the date that is most surely a block's own."""
    dates = (
        BlockDate(_rank(cell.text.plain, found), number, found)
        for number, cell in enumerate(block.cells)
        if cell.field in ("", "when") or not any(each.field == "when" for each in block.cells)
        for found in find_dates(cell.text.plain, language)
    )
    return max(dates, key=lambda date: date.rank, default=None)


def _rank(text: str, date: FoundDate) -> int:
    before, after = text[: date.start].rpartition("\n")[2], text[date.end :].partition("\n")[0]
    has_words = [bool(re.search(r"\w", side)) for side in (before, after)]
    if not any(has_words):
        return IN_COLUMN
    return IN_NAME if not date.stands_apart else INSIDE if all(has_words) else AT_EDGE


@lru_cache(maxsize=8192)
def find_dates(text: str, language: str) -> tuple[FoundDate, ...]:
    """Find each date, span or list of dates, as long as it can be read."""
    if spelt := _with_whole_years(text, language):
        return (spelt,)
    tokens, found, first = list(_TOKEN.finditer(text)), [], 0
    for number, token in enumerate(tokens):
        if number < first or not _YEAR.fullmatch(token[0]):
            continue
        for start, end in _spans(tokens, first, number, language):
            a, b = tokens[start].start(), tokens[end].end()
            b += text[b : b + 1] == ")" and text.count("(", a, b) > text.count(")", a, b)
            if when := _read(text[a:b], language):
                is_led = _BEFORE.search(text, max(0, a - 4), a)
                opens_line = not a or text[a - 1] in "\t\n"
                ends_line = _END_OF_LINE.match(text, b) and not _PREPOSITION.search(text[:a][-8:])
                is_set_off = is_led and (opens_line or _AFTER.match(text, b))
                is_apart = bool(is_set_off or (ends_line and start < end))
                if is_apart or start < end or token[0][0].isdigit():
                    found.append(FoundDate(a, b, when, is_apart))
                first = end + 1
                break
    return tuple(found)


def whole_date(text: str, language: str) -> When | None:
    """Return the date that a text is, if the text has no other words."""
    if len(text) > 300:
        return None
    match find_dates(text := " ".join(text.split()), language):
        case [only] if not re.search(r"\w", text[: only.start] + text[only.end :]):
            return only.when
    return None


def as_option(when: When, language: str) -> str:
    """Write a date as it was typed if a site in this language reads it so, or else in English."""
    if read_when(when.typed, language)[0].periods == when.periods:
        return when.typed
    return format_when(when, load_labels("en", {}))


def _read(typed: str, language: str) -> When | None:
    readings = (read_when(typed, each)[0] for each in dict.fromkeys((language, "en")))
    return next((when for when in readings if when.periods), None)


def _with_whole_years(text: str, language: str) -> FoundDate | None:
    """Read a text such as "09/19 – 08/21", which is a date only because it is nothing else."""
    spelt, count = _SHORT_MONTHS.subn(lambda m: f"{m[1]}/{full_year(m[2])}", text)
    when = (
        _read(spelt, language) if count and len(text) < 30 and not _read(text, language) else None
    )
    return FoundDate(0, len(text), when, True) if when else None


def _spans(
    tokens: list[re.Match[str]], first: int, year: int, language: str
) -> Iterator[tuple[int, int]]:
    """List the first and last tokens of what could be the date round a year, longest first."""
    roles = {year: "figure"}
    for side in (
        range(year - 1, max(first, year - _MOST_BEFORE) - 1, -1),
        range(year + 1, min(len(tokens), year + _MOST_AFTER)),
    ):
        for number in side:
            left = min(number, number - side.step)
            gap = tokens[0].string[tokens[left].end() : tokens[left + 1].start()]
            if "\t" in gap or "\n" in gap or not (role := _role(tokens[number][0], language)):
                break
            roles[number] = role
    starts = [n for n in sorted(roles) if n <= year and roles[n] in ("figure", "name", "opener")]
    ends = [n for n in sorted(roles, reverse=True) if n >= year and _may_end(tokens, n, roles[n])]
    # "2019 Summer School" has no term, and "Biology 2, 2019" no day.
    return ((start, end) for end in ends for start in starts)


def _may_end(tokens: list[re.Match[str]], number: int, role: str) -> bool:
    rest = tokens[0].string[tokens[number].end() :][:40]
    if role == "dash":
        is_attached = tokens[number - 1].end() == tokens[number].start()
        return bool(re.match(r" *(?:$|[\t\n,;:.)\]])", rest) or (is_attached and rest[0] == " "))
    if role in ("name", "opener") or (role == "figure" and not _YEAR.fullmatch(tokens[number][0])):
        is_joined = _DASH.fullmatch(tokens[number - 1][0]) and role == "figure"
        return bool(is_joined or _AFTER.match(rest))
    return role in ("figure", "present")


def _role(token: str, language: str) -> str:
    """Tell what a token could be in a date, or return "" if it can be no part of one."""
    if re.fullmatch(r"['’]?\d[\d./]*(?:st|nd|rd|th|er)?", token):
        return "figure"
    if _DASH.fullmatch(token):
        return "dash"
    word = token.casefold().replace("aujourd’", "").replace("aujourd'", "")
    meaning = vocabulary(language).get(word, "inner" if token in ".(" else "")
    if isinstance(meaning, Part):
        return "name"
    openers = meaning in ("since", "from", "expected") or word in ("until", "bis")
    return "opener" if openers else meaning if meaning in ("", "present") else "inner"
