"""Reading ``when``: dates, ranges and lists of them, as people type them."""

import calendar
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from scholarfolio.i18n.catalogues import catalogue, locale_of
from scholarfolio.model.dates import TERMS, Date, Period, When

MAX_LENGTH = 300

_TOKEN = re.compile(
    r"""(?P<ymd>\d{4}(?P<s1>[-./])\d\d?(?P=s1)\d\d?)(?:t\d\d:\S*|\s\d\d?:\d\d[\d:]*(?:\s?[-+]\d{4})?)?(?!\d)
      | (?P<dmy>\d\d?(?P<s2>[-./])\d\d?(?P=s2)\d{4})(?!\d)
      | (?P<ym>\d{4}(?:[-./]\d\d?(?![\d/]|\.\d)|/\d{4}))(?!\d)
      | (?P<my>\d\d?[-./]\d{4})(?!\d)
      | (?P<year>\d{4})(?!\d)
      | (?P<day>\d\d?)(?:st|nd|rd|th|er)?(?!\d)
      | (?P<word>[^\W\d]+)
      | (?P<mark>[-,;&/])
      | [\s.()]+
      | (?P<other>.)""",
    re.VERBOSE,
)
_WORDS = {
    "range": "- to through till until bis à au a al hasta 至 到 から",
    "and": ", ; & / and und et y 和",
    "present": "present date now current currently today ongoing heute présent hui aujourd "
    "presente actualidad hoy 至今 今 現在 现在",
    "since": "since seit depuis desde",
    "expected": "expected anticipated exp",
    "skip": "of de del from von term semester quarter the",
}


class _Unreadable(Exception):
    def __init__(self, cause: str = "is not a date that can be read") -> None:
        super().__init__(cause)


@dataclass
class _Part:
    """A date that is partly read. A missing month or year comes from the date beside it."""

    year: int = 0
    month: int = 0
    day: int = 0
    term: str = ""
    last_year: int = 0  # of 2020-21 or 2023/24
    academic: bool = False
    may_be_years: bool = False  # 2011-12, which alone is December

    def take(self, other: "_Part") -> None:
        for name, value in vars(other).items():
            if value and getattr(self, name):
                raise _Unreadable
            if value:
                setattr(self, name, value)


_Token = str | _Part


def read_when(typed: str, language: str = "en") -> tuple[When, str]:
    """The dates in ``typed``, and a complaint if they must be shown as typed."""
    typed = " ".join(typed.split())
    if not typed:
        return When(), ""
    try:
        if len(typed) > MAX_LENGTH:
            raise _Unreadable(f"is longer than {MAX_LENGTH} characters")
        tokens = list(_tokens(_normalize(typed), language))
        periods = _periods([token for token in tokens if token != "expected"])
    except _Unreadable as cause:
        advice = "write it like 2021, Apr 2025, 2025-04-01 or 2021 - present"
        return When(typed), f'"{typed[:MAX_LENGTH]}" {cause}; {advice}'
    clock = re.search(r"\d\d?(?::\d\d){1,2}", typed)
    time = tuple(map(int, clock[0].split(":"))) if clock else ()
    return When(typed, periods, expected="expected" in tokens, time=time), ""


def _normalize(typed: str) -> str:
    text = unicodedata.normalize("NFKC", typed).casefold().strip("\"'")
    text = re.sub(r"(?:[-\u2010-\u2015\u2212~〜]+)", "-", text).replace("、", ",")
    text = re.sub(r"(\d{4})\s*[年년]\s*(\d\d?)\s*[月월]\s*(\d\d?)\s*[日일]", r"\1.\2.\3 ", text)
    text = re.sub(r"(\d{4})\s*[年년]\s*(\d\d?)\s*[月월]", r"\1.\2 ", text)
    text = re.sub(r"(\d\d?)\s*月", lambda m: f" {_MONTHS.get(int(m[1]), '?')} ", text)
    text = re.sub("[年년日'’]", " ", text)
    return re.sub("(至今|[春夏秋冬]季?)(?:学期)?", r" \1 ", text)


_MONTHS = dict(enumerate("jan feb mar apr may jun jul aug sep oct nov dec".split(), 1))  # noqa: SIM905


@cache
def _vocabulary(language: str) -> dict[str, _Token]:
    words: dict[str, _Token] = {w: role for role, line in _WORDS.items() for w in line.split()}
    words["sept"] = _Part(month=9)
    for locale in (locale_of("en"), locale_of(language)):
        for widths in locale.months.values():
            for width in ("wide", "abbreviated"):
                for month, name in widths[width].items():
                    words[name.casefold().rstrip(".")] = _Part(month=month)
    translated = catalogue(language)
    for term in TERMS:
        words[translated.get(term, term).casefold()] = words[term.casefold()] = _Part(term=term)
    for role in ("present", "expected"):
        words[translated.get(role, role).casefold()] = role
    return words


def _tokens(text: str, language: str) -> Iterator[_Token]:
    for match in _TOKEN.finditer(text):
        kind = next((k for k, v in match.groupdict().items() if v and k[0] != "s"), None)
        if kind in ("word", "mark", "other"):
            token = _vocabulary(language).get(match[kind])
            if token is None:
                raise _Unreadable
            if token != "skip":
                yield token
        elif kind:
            yield _figures(kind, match[kind], language)


def _figures(kind: str, text: str, language: str) -> _Part:
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    if not all(numbers) and kind != "ym":
        raise _Unreadable
    match kind, numbers:
        case "ymd", [year, month, day]:
            return _Part(year, month, day)
        case "dmy", [first, second, year]:
            if first > 12 or first == second or ("." in text and not language.startswith("en")):
                return _Part(year, second, first)
            if second > 12:
                return _Part(year, first, second)
            raise _Unreadable("could be day/month or month/day")
        case "my", [month, year]:
            return _Part(year, month)
        case "ym", [year, second]:
            return _year_and_figure(year, text[4], second)
        case "year", [year]:
            return _Part(year)
    return _Part(day=numbers[0])


def _year_and_figure(year: int, separator: str, figure: int) -> _Part:
    last_year = figure if figure > 99 else year + (figure - year) % 100
    is_month = 1 <= figure <= 12
    if separator == "/" and last_year == year + 1:
        if is_month:
            raise _Unreadable("could be a month or an academic year")
        return _Part(year, last_year=last_year, academic=True)
    if is_month:
        return _Part(year, figure, may_be_years=separator == "-" and last_year == year + 1)
    if separator == "." or not year < last_year <= year + 50:
        raise _Unreadable
    return _Part(year, last_year=last_year)


def _periods(tokens: list[_Token]) -> tuple[Period, ...]:
    items: list[list[_Token]] = [[]]
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        item = items[-1]
        last = item[-1] if item else None
        if token == "and":
            # The comma of "Apr. 1, 2025" joins; that of "2024, 2025" separates.
            awaits_year = isinstance(last, _Part) and not last.year
            if not (awaits_year and _is_bare_year(following)) and item:
                items.append([])
        elif isinstance(token, _Part) and isinstance(last, _Part):
            last.take(token)
        elif token != last:
            item.append(replace(token) if isinstance(token, _Part) else token)
    parts = [token for item in items for token in item if isinstance(token, _Part)]
    if any(part.may_be_years for part in parts) and any(part.last_year for part in parts):
        raise _Unreadable("could hold months or spans of years")
    _share(parts)
    if not items[0]:
        raise _Unreadable
    return tuple(_period(item) for item in items if item)


def _is_bare_year(token: _Token | None) -> bool:
    return isinstance(token, _Part) and token == _Part(token.year)


def _share(parts: list[_Part]) -> None:
    """Fill in the months and years that "June 3-5" and "3-5 June 2024" give only once."""
    pairs = list(zip(parts, parts[1:], strict=False))  # noqa: RUF007
    for earlier, later in pairs:
        if later.day and not later.month and earlier.day:
            later.month = earlier.month
    for earlier, later in reversed(pairs):
        earlier.year = earlier.year or later.year
        if earlier.day and not earlier.month:
            earlier.month = later.month
    for earlier, later in pairs:
        later.year = later.year or earlier.year


def _period(item: list[_Token]) -> Period:
    match item:
        case [_Part() as only]:
            return Period(_date(only), _end(only), academic=only.academic)
        case (
            [_Part() as start, "range"]
            | [_Part() as start, "present"]
            | [_Part() as start, "range", "present"]
            | ["since", _Part() as start]
        ):
            return Period(_date(start), None)
        case ["range", _Part() as end]:
            return Period(_end(end), _end(end), open_start=True)
        case [_Part() as start, "range", _Part() as end]:
            first, last = _date(start), _end(end)
            # A winter term may open or close its year, so terms are compared by year alone.
            by_year = first.term or last.term
            if first.year > last.year or (not by_year and first.first > last.last):
                raise _Unreadable("runs backwards")
            return Period(first, last)
    raise _Unreadable


def _end(part: _Part) -> Date:
    return _date(_Part(part.last_year) if part.last_year else part)


def _date(part: _Part) -> Date:
    if not 1000 <= part.year <= 2999 or (part.month and part.term) or (part.day and not part.month):
        raise _Unreadable
    if part.month > 12 or (part.day and part.day > calendar.monthrange(part.year, part.month)[1]):
        raise _Unreadable("is not in the calendar")
    return Date(part.year, part.month, part.day, part.term)
