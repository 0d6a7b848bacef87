"""Finding the dates in a line of a CV, with the reader that pages have for ``when``."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from scholarfolio.content.reading.date_tokens import Part, full_year, vocabulary
from scholarfolio.content.reading.when import read_dates, read_when
from scholarfolio.cv_import.blocks import Block
from scholarfolio.i18n.formats import format_when
from scholarfolio.i18n.labels import load_labels
from scholarfolio.model.dates import When

#: An address or an id is one token, so no year is found inside.
_TOKEN = re.compile(
    r"\b(?:[A-Z]{2,8}[-/]\d{4}[-/.]\d|\d{4}-(?:\d{3}|\d{5,})\b)[\w/-]*|"
    r"(?:https?://|www\.|\b10\.\d{4,}/)\S+|[$€£¥#]\s?\d[\d,.]*|\d+(?:[./]\d+)*(?:st|nd|rd|th|er)?(?!\w)"
    r"|['’]\d\d\b|\w+(?:['’]hui)?|[-‐-―−~→]+|\S"
)
_YEAR = re.compile(r"(?:\d\d?[./]){0,2}(?:19[3-9]|20[0-4])\d(?:[./]\d+){0,2}|['’]\d\d")
_TERMS = {
    "F": "Fall",
    "FA": "Fall",
    "AU": "Autumn",
    "S": "Spring",
    "SP": "Spring",
    "SU": "Summer",
    "W": "Winter",
    "WI": "Winter",
}
_MONTH, _TERM = r"(?:0?[1-9]|1[0-2])/\d\d", r"(?:F[Aa]?|S[PpUu]?|W[Ii]?|A[Uu])['’]?[0-29]\d"
#: Dates with no whole year. A lone "F31" or "3/20" is none, unless "3/20" is all that there is.
_SHORTHAND = re.compile(
    rf"(?<![\w/.-])(?:{_MONTH} ?[-–—]+ ?(?:{_MONTH}|[Pp]resent|now|current|$)"
    rf"|{_TERM}(?:, ?{_TERM})+|^20[0-2]\d\.(?:1[3-9]|[23]\d)$|^\d{{4}}[-–]on$"
    rf"|(?=\w[A-Za-z'’]){_TERM})(?![\w/])|^(?:0\d/\d\d|1[0-2]/(?!1[1-3])\d\d|{_TERM}):?$"
)
_DAY = (
    r"(?:[0-3]?\d/[0-3]?\d/(?:19|20)?|[0-3]\d\.[01]\d\.(?:19|20)?|[0-3]?\d\.[01]?\d\.(?:19|20))\d\d"
)
_DAYS = re.compile(
    rf"(?<![\w/.-]){_DAY}(?: ?[-–—]+ ?(?:{_DAY}|[Pp]resent|now|heute))?(?![\w/]|\.\d)"
)
_DASH = re.compile(r"[-‐-―−~→]+")
_BEFORE, _AFTER = (
    re.compile(r"(?:^|[\t\n,;:.()\[|·•–—”]| -) *$"),
    re.compile(r" *(?:$|[\t\n,;:.)\]|·•(–—]|- )"),
)
_END_OF_LINE = re.compile(r" ?(?:$|[\n.]| [–—-] )| *$")
_PREPOSITION = re.compile(r"\b(?:in|on|of|for|during|en|im|to) $")
#: The most tokens that a date has on each side of its first year.
_MOST_BEFORE, _MOST_AFTER = 8, 60
_MOST_TRIES = 40
#: A name, where "WiSe" would be a winter term.
_LIKE_TERMS = {"Wise", "wise"}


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
    for number, cell in enumerate(block.cells):
        is_wrapped = "\n" in cell.text.plain and len(cell.text) < 50
        if is_wrapped and (when := whole_date(cell.text.plain, language)):
            return BlockDate(IN_COLUMN, number, FoundDate(0, len(cell.text), when, True))
    dates = (
        BlockDate(_rank(cell.text.plain, found, len(block.cells) > 1), number, found)
        for number, cell in enumerate(block.cells)
        if cell.field in ("", "when") or not any(each.field == "when" for each in block.cells)
        for found in find_dates(cell.text.plain, language)
    )
    return max(dates, key=lambda date: date.rank, default=None)


def _rank(text: str, date: FoundDate, is_column: bool) -> int:
    before, after = text[: date.start].rpartition("\n")[2], text[date.end :].partition("\n")[0]
    has_words = [bool(re.search(r"\w", side)) for side in (before, after)]
    has_mark = is_column and date.stands_apart and len(before + after) < 14  # "· Upcoming"
    if has_mark or not any(has_words):
        return IN_COLUMN
    return IN_NAME if not date.stands_apart else INSIDE if all(has_words) else AT_EDGE


@lru_cache(maxsize=8192)
def find_dates(text: str, language: str) -> tuple[FoundDate, ...]:
    """Find each date, span or list of dates, as long as it can be read."""
    if not re.search(r"\d\d", text):
        return ()
    short = [(m.span(), _read(_spelt_out(m[0]), language)) for m in _SHORTHAND.finditer(text)]
    found = [_found(text, *span, when) for span, when in short if when]
    found += filter(None, (_in_figures(each, language) for each in _DAYS.finditer(text)))
    rest = text
    for date in found:
        rest = f"{rest[: date.start]}{'_' * (date.end - date.start)}{rest[date.end :]}"
    tokens, first = list(_TOKEN.finditer(rest)), 0
    for number, token in enumerate(tokens):
        if number < first or not _YEAR.fullmatch(token[0]):
            continue
        for start, end in _spans(tokens, first, number, language):
            a, b = tokens[start].start(), tokens[end].end()
            b += text[b : b + 1] == ")" and text.count("(", a, b) > text.count(")", a, b)
            if when := _read(text[a:b], language):
                date, first = _found(text, a, b, when), end + 1
                found += [date] if date.stands_apart or text[a] not in "'’" else []
                break
    return tuple(sorted(found, key=lambda date: date.start))


def _found(text: str, start: int, end: int, when: When) -> FoundDate:
    opens_line = not start or text[start - 1] in "\t\n"
    is_set_off = opens_line or (
        _BEFORE.search(text, max(0, start - 4), start) and _AFTER.match(text, end)
    )
    ends_line = _END_OF_LINE.match(text, end) and not _PREPOSITION.search(
        text[max(0, start - 8) : start]
    )
    return FoundDate(start, end, when, bool(is_set_off or (ends_line and end - start > 4)))


def whole_date(text: str, language: str) -> When | None:
    """Return the date that a text is, if the text has no other words."""
    if len(text) > 300:
        return None
    match find_dates(text := " ".join(text.split()), language):
        case [only] if not re.search(r"\w", text[: only.start] + text[only.end :]):
            return only.when
    return None


def as_option(when: When, language: str) -> str:
    """Write a date as typed if English and a site's language read it so, or else in English."""
    if all(read_when(when.typed, each)[0].periods == when.periods for each in {language, "en"}):
        return when.typed
    return format_when(when, load_labels("en", {}), with_times=True)


@lru_cache(maxsize=8192)
def _read(typed: str, language: str) -> When | None:
    readings = (read_dates(typed, each)[0] for each in dict.fromkeys((language, "en")))
    return next((when for when in readings if when.periods), None)


def _in_figures(days: re.Match[str], language: str) -> FoundDate | None:
    """Read "28/03/22". If day and month could be swapped, take the year and keep the text."""
    spelt = re.sub(r"(?<=\d[./])\d\d\b(?![./]\d)", lambda year: str(full_year(year[0])), days[0])
    if when := _read(spelt, language):
        return _found(days.string, *days.span(), when)
    when = _read(" - ".join(dict.fromkeys(re.findall(r"\d{4}", spelt))), language)
    return FoundDate(*days.span(), when, False) if when else None


def _spelt_out(short: str) -> str:
    """Write "09/19 - 08/21" or "FA04, S'05" with whole years and terms."""
    short = re.sub(r"^(\d{4})\.", r"\1-20", short)  # "2018.22" can be no month
    short = re.sub(r"\bon$", "present", short)
    spelt = re.sub(r"(\d\d?)/(\d\d)", lambda m: f"{m[1]}/{full_year(m[2])}", short)
    return re.sub(
        r"\b([A-Z][A-Za-z]?)['’]?(\d\d)\b",
        lambda m: f"{_TERMS[m[1].upper()]} {full_year(m[2])}",
        spelt,
    )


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
            if role == "figure" == roles[number - side.step]:  # as in a table of numbers
                break
            if number == year + 2 and role == "name" and _ends_name(tokens, year, language):
                break
            roles[number] = role
    starts = [n for n in sorted(roles) if n <= year and roles[n] in ("figure", "name", "opener")]
    ends = [n for n in sorted(roles, reverse=True) if n >= year and _may_end(tokens, n, roles[n])]
    # "2019 Summer School" has no term, and "Biology 2, 2019" no day.
    longest = islice(((start, end) for end in ends for start in starts), _MOST_TRIES)
    return chain(longest, [(year, year)])


def _ends_name(tokens: list[re.Match[str]], year: int, language: str) -> bool:
    """Tell whether a year is typed again in the date after it: "Tides 2012, July 16, 2012"."""
    later = (token[0] for token in tokens[year + 3 : year + 9])
    word = tokens[year - 1][0] if year else ""
    return word.isalpha() and not _role(word, language) and tokens[year][0] in later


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
        return "" if token in _LIKE_TERMS else "name"
    openers = meaning in ("since", "from", "expected") or word in ("until", "bis")
    return "opener" if openers else meaning if meaning in ("", "present") else "inner"
