"""Making periods of a date's tokens: dates, ranges and lists of them, as people type them."""

import calendar
import re
from dataclasses import replace
from itertools import pairwise

from scholarfolio.content.reading.date_tokens import (
    ANY_MONTHS,
    WINTER_SEMESTER,
    Part,
    Term,
    Token,
    Unreadable,
    full_year,
)
from scholarfolio.model.dates import MONTHS, TERMS, Date, Period, When

#: The most years that a span with a shortened end may have.
_LONGEST = 50
#: 1985-03 is taken for a month with no note, since a span of more years than this is unlikely.
_LONGEST_IN_DOUBT = 12
#: Where 2024-1 is a common way to write a year's first semester.
_NUMBERING_SEMESTERS = ("es", "pt", "ko")

_Item = list[Token]


def read_tokens(typed: str, tokens: list[Token], language: str) -> tuple[When, list[list[Part]]]:
    """Read a ``When``, and return with it the parts that each of its periods was made of."""
    if "from" in tokens and "range" not in tokens and "present" not in tokens:
        tokens[tokens.index("from")] = "since"
    items = _items([token for token in tokens if token not in ("expected", "from")])
    if Part() in _parts(items):  # a time or a weekday with no date beside it
        raise Unreadable
    _explain_figures(items)
    doubt = _explain_tails(items, language)
    _refuse_open_seasons(items)
    _share_months_and_years(_parts(items))
    when = When(typed, tuple(map(_period, items)), "expected" in tokens, doubt=doubt)
    return when, [_parts([item]) for item in items]


def _items(tokens: list[Token]) -> list[_Item]:
    """Split a list into its dates and ranges, and join the parts of each date."""
    items: list[_Item] = [[]]
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        item = items[-1]
        last = item[-1] if item else None
        if token == "and":
            # The comma of "Apr. 1, 2025" joins; that of "2024, 2025" separates.
            awaits_year = isinstance(last, Part) and _awaits_year(last, item)
            if not (awaits_year and _has_only_years(following)) and item:
                items.append([])
        elif isinstance(token, Part) and isinstance(last, Part):
            last.take(token)
        elif token != last:
            item.append(token)
    if not items[0]:
        raise Unreadable
    return [item for item in items if item]


def _awaits_year(last: Part, item: _Item) -> bool:
    """Tell "Apr. 1" and "Fall" from "Fall 22" and "2011–12", which end in a shortened year."""
    if last.figure and not last.month:
        return not (last.term or any(part.year for part in _parts([item])))
    return not last.year


def _has_only_years(token: Token | None) -> bool:
    return isinstance(token, Part) and token == Part(token.year, tail=token.tail)


def _parts(items: list[_Item]) -> list[Part]:
    return [token for item in items for token in item if isinstance(token, Part)]


def _explain_figures(items: list[_Item]) -> None:
    """Decide whether a lone figure is a day, or a year as in "Fall 22" and "2007–11"."""
    for part in _parts(items):
        if (part.term or part.academic) and not part.year and len(part.figure) == 2:
            part.year, part.figure = full_year(part.figure), ""
    for item in items:
        for place in range(len(item)):
            _join_years(item, place)
    for part in _parts(items):
        if part.figure:
            if not int(part.figure):
                raise Unreadable
            part.take(Part(day=int(part.figure)))


def _join_years(item: _Item, place: int) -> None:
    """Make one part of a span that starts at this place, such as "2007–11" or "AY 2019–2020"."""
    match item[place : place + 3]:
        case [Part(day=0, figure="", tail="", last_year=0) as start, "range", Part() as end]:
            if not start.year or end != Part(end.year, figure=end.figure, academic=end.academic):
                return
            if end.figure and not end.year:
                start.last_year = _year_ending(start.year, end.figure)
                if not start.last_year:
                    raise Unreadable("is neither a span of years nor a month")
            elif end.year > start.year and len(item) == 3 and not end.figure:
                start.last_year = end.year
            else:
                return
            start.academic |= end.academic
            del item[place + 1 : place + 3]


def _year_ending(year: int, digits: str) -> int:
    """Find the next year after ``year`` that ends in these digits; 0 if that is too far off."""
    later = year + (int(digits) - year) % 10 ** len(digits)
    is_cut_short = len(digits) == 1 and later // 10 > year // 10
    return later if year < later <= year + _LONGEST and not is_cut_short else 0


def _explain_tails(items: list[_Item], language: str) -> str:
    """Decide whether 2009-10 ends in a month or a year. Return a note if that is a guess."""
    tailed = [part for part in _parts(items) if part.tail]
    in_doubt = [part for part in tailed if not _explain_tail(part)]
    # One list has one style, so "2011-12, 2012-13" has no month.
    clear = [part for part in tailed if part not in in_doubt]
    notes = []
    for part in in_doubt:
        alike = {bool(each.last_year) for each in clear if each.tail[0] == part.tail[0]}
        last_year = _year_ending(part.year, part.tail[1:])
        if alike == {True}:
            part.last_year, part.academic = last_year, _is_academic(part, last_year)
            continue
        if alike != {False} and _is_academic(part, last_year):
            raise Unreadable("could be a month or an academic year")
        part.month = int(part.tail[1:])
        if alike != {False} and _may_be_years(next(i for i in items if part in i)):
            notes.append(_note(part, f'"{part.year} - {last_year}" for those years'))
    if language[:2] in _NUMBERING_SEMESTERS:
        numbered = (part for part in tailed if part.month and part.tail[1:] in ("1", "2"))
        notes += [_note(p, f'"S{p.month} {p.year}" for a semester') for p in numbered]
    return notes[0] if notes else ""


def _explain_tail(part: Part) -> bool:
    """Set the month or the last year, and return True, unless the tail could be either."""
    mark, digits = part.tail[0], part.tail[1:]
    last_year = 0 if mark == "." else _year_ending(part.year, digits)
    is_month = len(digits) < 3 and 1 <= int(digits) <= 12
    if is_month and not (part.month or part.term or part.academic):
        is_spelled_as_years = len(digits) == 2 or mark == "-"  # 2007-9, but not 2020/1
        if is_spelled_as_years and 0 < last_year <= part.year + _LONGEST_IN_DOUBT:
            return False
        part.month = int(digits)
    elif last_year:
        part.last_year, part.academic = last_year, part.academic or _is_academic(part, last_year)
    else:
        raise Unreadable
    return True


def _is_academic(part: Part, last_year: int) -> bool:
    return part.tail[0] == "/" and last_year == part.year + 1


def _may_be_years(item: _Item) -> bool:
    """Tell whether months might be spans. At the ends of a range, only academic years might."""
    parts = _parts([item])
    return len(item) == 1 or all(
        part.tail and _year_ending(part.year, part.tail[1:]) == part.year + 1 for part in parts
    )


def _note(part: Part, otherwise: str) -> str:
    month = f"{MONTHS[part.month - 1]} {part.year}"
    return (
        f'"{part.year}{part.tail}" is ambiguous, and is read as a month; '
        f'write "{month}" for that month, or {otherwise}'
    )


def _refuse_open_seasons(items: list[_Item]) -> None:
    """Refuse "Fall - Spring 2020", whose one year cannot serve both ends."""
    for item in items:
        match item:
            case [Part(term=Term(name="Fall" | "Autumn")) as start, "range", Part() as end]:
                is_open = not (start.year and end.year) and not (start.last_year or end.last_year)
                if is_open and end.term and end.term.name in ("Spring", "Summer"):
                    raise Unreadable("needs a year at each end")


def _share_months_and_years(parts: list[Part]) -> None:
    """Fill in the months and years that "June 3-5" and "3-5 June 2024" give only once."""
    pairs = list(pairwise(parts))
    for earlier, later in pairs:
        if later.day and not later.month and earlier.day:
            later.month = earlier.month
    for earlier, later in reversed(pairs):
        if len(earlier.figure) == 2 and not (earlier.year or later.day) and later.year:
            raise Unreadable("could hold a day or a shortened year")  # Jan 19 - Jun 2023
        _share_year(later, earlier)
        if earlier.day and not earlier.month:
            earlier.month = later.month
    for earlier, later in pairs:
        _share_year(earlier, later)


def _share_year(giver: Part, taker: Part) -> None:
    if taker.term and giver.term and not taker.year:  # Fall and Spring 2020/21
        taker.last_year, taker.academic = giver.last_year, giver.academic
    taker.year = taker.year or giver.year


def _period(item: _Item) -> Period:
    match item:
        case [Part() as only]:
            first, last = _ends(only)
            is_one_year = only.academic and last.year == first.year + 1 and not only.term
            return Period(first, last, academic=is_one_year)
        case (
            [Part() as start, "range"]
            | [Part() as start, "present"]
            | [Part() as start, "range", "present"]
            | ["since", Part() as start]
        ):
            if start.last_year > start.year + 1:  # 2019-22+
                raise Unreadable
            return Period(_ends(start)[0], None)
        case ["range", Part() as end]:
            return Period(last := _ends(end)[1], last, open_start=True)
        case [Part() as start, "range", Part() as end]:
            first, last = _ends(start)[0], _ends(end)[1]
            # A winter may open or close its year, and the south has its spring late.
            by_year = any(date.term and not date.months for date in (first, last))
            if first.year > last.year or (not by_year and first.first > last.last):
                raise Unreadable("runs backwards")
            return Period(first, last)
    raise Unreadable


def _ends(part: Part) -> tuple[Date, Date]:
    """Return the first and the last date that a part covers."""
    first = _date(part)
    if part.term == WINTER_SEMESTER and not part.last_year:
        part.last_year = part.year + 1
    if not part.last_year:
        return first, first
    is_winter = first.term == "Winter"
    if part.term and part.last_year == part.year + 1 and (part.academic or is_winter):
        return _ends_in_academic_year(first)
    return first, _date(Part(part.last_year))


def _ends_in_academic_year(term: Date) -> tuple[Date, Date]:
    """Place a term within the academic year that starts in its ``year``."""
    year, name = term.year, term.term
    term = replace(term, academic_year=year)
    first, last = (10, 3) if name == "Winter" else term.months or TERMS[name]
    if term.months == ANY_MONTHS or re.fullmatch(r"Q\d", name):
        first, last = 8, 7
    if first > last:
        return replace(term, months=(first, 12)), replace(term, year=year + 1, months=(1, last))
    date = replace(term, year=year if first >= 7 else year + 1, months=(first, last))
    return date, date


def _date(part: Part) -> Date:
    if not 1000 <= part.year <= 2999 or (part.month and part.term) or (part.day and not part.month):
        raise Unreadable
    if part.month > 12 or (part.day and part.day > calendar.monthrange(part.year, part.month)[1]):
        raise Unreadable("is not in the calendar")
    if part.term:
        return Date(part.year, term=part.term.name, months=part.term.months)
    return Date(part.year, part.month, part.day)
