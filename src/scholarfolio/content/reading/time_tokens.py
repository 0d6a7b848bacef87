"""Finding the times of day and the weekdays in a typed date."""

import datetime
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from scholarfolio.content.reading.date_tokens import Part, Token, Unreadable, tokens_of, vocabulary
from scholarfolio.content.zones import ZONE_PATTERN
from scholarfolio.i18n.labels import locale_of
from scholarfolio.model.dates import Hours

_NOON, _MIDNIGHT = "noon|midday|midi|mediodía|meio-dia|mezzogiorno|正午", "midnight|minuit"
_MORNING, _AFTERNOON = "午前|上午|早上|오전", "午後|下午|晚上|오후"
_HALF = r"[ap]\.?\s?m\b\.?"
_OF_24 = r"(?:uhr|horas|hours|heures|hrs|hs|h)\b\.?"
_CLOCK = rf"""(?:(?:12(?:[:.]00)?\s?)?(?:{_NOON}|{_MIDNIGHT})
  | (?:(?:{_MORNING}|{_AFTERNOON})\s?)?\d\d?
    (?: :\d\d(?::\d\d(?:\.\d+)?)? | \.\d\d | \s?h\s?\d\d(?:min)?(?!\s?[^\W\d]+\.?\s\d{{4}})
      | \s?[時时点點시](?:\s?(?:\d\d?\s?[分분]?|[半반]))? )?
    (?![\d:]|\.\d) (?:\s?(?:{_HALF}|{_OF_24}))? (?:\s?[cs]\.\s?t\.)? )"""
_DASH = r"[-\u2010-\u2015\u2212~〜→]+"
_TO = rf"\s?(?:{_DASH}|から|至|到)\s?|\s(?:to|until|till|bis|à|a\slas|alle|às|a|hasta)\s"
_AT = r"at|from|um|von|ab|à|de\slas|de|a\slas?|dalle(?:\sore)?|alle(?:\sore)?|ore|às|das"
_TIME = rf"""
    (?P<lead> (?<=\d)T | [,@·|•]?\s?\(?(?:(?:\b(?:{_AT})|@)\s?)? (?<![\d:/])(?<!\d[-–.]) )
    (?P<start>{_CLOCK})
    (?: (?:\s?(?P<first_zone>{ZONE_PATTERN}))?? (?P<to>{_TO}) (?P<end>{_CLOCK})
        (?!(?<=\d)(?<![:.h]\d\d)(?!\s?(?:$|[,;()]|{ZONE_PATTERN}))) )?
    (?: ,?\s?\(?(?P<zone>{ZONE_PATTERN}) )? \)* (?:\sonwards?\b)? (?:,?\son\b)?"""
#: An earlier hour than this, typed as in 3:30, is more likely to mean the afternoon.
_FIRST_PLAIN_HOUR = 8
_LONGEST_NIGHT = 12 * 60
_DAY = 24 * 60


class _Clock(NamedTuple):
    minutes: int  #: since midnight, as typed: 3:30 pm has 210
    half: str  #: "am", "pm", "24" if the clock surely has 24 hours, or "" if nothing says

    def in_half(self, half: str) -> int:
        return self.minutes % 720 + (720 if half == "pm" else 0)

    @property
    def of_day(self) -> int:
        return self.in_half(self.half) if self.half in ("am", "pm") else self.minutes


def tokens_with_times(typed: str, language: str) -> list[Token]:
    """Split a date into tokens, with a ``Part`` for each time and each weekday."""
    text = unicodedata.normalize("NFKC", typed)
    tokens: list[Token] = []
    done = place = 0
    while found := _time_pattern().search(text, place):
        if not _is_time(found):
            place = found.end("start")
            continue
        before, rest = text[done : found.start()], text[found.end() :]
        if not rest:  # "19 Jan 2027 - 3pm"
            before = re.sub(rf"(?:{_DASH}|[;:])\s?$", "", before)
        tokens += _tokens_with_weekdays(before, language)
        tokens.append(Part(hours=_hours(found)))
        done = place = found.end() + (len(tokens) == 1 and rest.startswith(","))
    return [*tokens, *_tokens_with_weekdays(text[done:], language)]


@cache
def _time_pattern() -> re.Pattern[str]:
    return re.compile(_TIME, re.VERBOSE | re.IGNORECASE)


def _is_time(found: re.Match[str]) -> bool:
    """Tell a time from a day or a span of days. "14.30" is a time only after a year."""
    figures = found["start"] + (found["end"] or "")
    if re.search(r"[^\d.]", figures):
        return True
    has_year = re.search(r"\d{4}", found.string[: found.start()])
    return bool("." in figures and has_year and not found.string.startswith(".", found.end()))


def _hours(found: re.Match[str]) -> Hours | str:
    """Read a time or a span of times, or else say why they cannot be read."""
    zone, end = found["zone"] or found["first_zone"] or "", found["end"]
    if found["first_zone"] not in (None, zone):
        return "has two time zones; give one, after the last time"
    if not zone and _ends_in_offset(found):
        zone, end = f"-{end}", None
    try:
        first, last = _minutes(_clock(found["start"]), _clock(end) if end else None)
    except Unreadable as cause:
        return str(cause)
    return Hours(_time(first), None if last is None else _time(last), zone)


def _ends_in_offset(found: re.Match[str]) -> bool:
    """Tell the offset of 14:00:00-05:00, T14:00-05:00 and 14:00 -05:00 from the end of a span."""
    start, end = found["start"], found["end"] or ""
    if found["to"] not in ("-", " -") or not re.fullmatch(r"(?:0\d|1[0-2]):[03]0", end):
        return False
    is_set_off = found["lead"].upper() == "T" or found["to"] == " -"
    return start.count(":") == 2 or (is_set_off and start.zfill(5) >= end)


def _time(minutes: int) -> datetime.time:
    return datetime.time(*divmod(minutes % _DAY, 60))


def _clock(typed: str) -> _Clock:
    text = typed.lower()
    if re.search(_NOON, text):
        return _Clock(720, "pm")
    if re.search(_MIDNIGHT, text):
        return _Clock(_DAY, "24")
    hour, minute, *_ = *map(int, re.findall(r"\d+", text)), 0
    minute += 30 if re.search("[半반]", text) else 15 if re.search(r"c\.\s?t", text) else 0
    if said := re.search(rf"({_MORNING}|a\.?\s?m\b)|{_AFTERNOON}|p\.?\s?m\b", text):
        half = "am" if said[1] else "pm"
    else:
        half = "24" if hour > 12 or re.search("^0|[h時时点點시]", text) else ""
    if minute > 59 or hour * 60 + minute > {"am": 779, "pm": _DAY - 1}.get(half, _DAY):
        raise Unreadable(f'has "{typed}", which is not on the clock; write it like 3pm or 15:00')
    return _Clock(hour * 60 + minute, half)


def _minutes(start: _Clock, end: _Clock | None) -> tuple[int, int | None]:
    """Settle the halves of the day that "11-1pm" and "11:30-1:00" leave unsaid."""
    first = start.of_day
    if first == _DAY:
        raise Unreadable("could start as the day begins or as it ends; write 00:00 or 23:59")
    if end and not start.half and (end.half in ("am", "pm") or end.minutes == _DAY):
        first = min(map(start.in_half, ("am", "pm")), key=lambda m: (end.of_day - m - 1) % _DAY)
    elif not (start.half or (end and end.half)) and first < _FIRST_PLAIN_HOUR * 60:
        clock = f"{first // 60}:{first % 60:02}"
        advice = f"write {clock}pm, {first // 60 + 12}:{first % 60:02} or {clock}am"
        raise Unreadable(f"could be in the morning or the afternoon; {advice}")
    if not end:
        return first, None
    last = end.of_day
    if not end.half or (start.half != "24" and end.half == "24" and 60 <= last < 780):
        last = min(map(end.in_half, ("am", "pm")), key=lambda m: (m - first - 1) % _DAY)
        last = end.minutes if start.half == "24" and first >= 780 and last >= 780 else last
    if last <= first and not 0 < (last - first) % _DAY <= _LONGEST_NIGHT:
        raise Unreadable("ends before it starts; correct a time, or give each time its day")
    return first, last


def _tokens_with_weekdays(text: str, language: str) -> Iterator[Token]:
    names, pattern = _weekdays(language)
    done = 0
    for found in pattern.finditer(text):
        words = [word.casefold() for word in found.group("first", "last") if word]
        # "mar" is a Tuesday in "mar. 19 janv. 2027", and 月 is a Monday only in brackets.
        is_month = words[0] in vocabulary(language) and not _has_month(
            text[found.end() :], language
        )
        if is_month or (len(words[0]) == 1 and "(" not in found[0]):
            continue
        before = text[done : found.start()]
        is_last = not re.match(r"\w", text[found.end() :].strip())
        yield from tokens_of(before.rstrip(", ") if is_last else before, language)
        yield Part(weekdays=tuple(names[word] for word in words if word in names))
        done = found.end()
    yield from tokens_of(text[done:], language)


def _has_month(text: str, language: str) -> bool:
    """Tell whether a text opens with a day and then a month's name."""
    found = re.match(r"\s?\d\d?(?:er)?\s(?:de\s)?([^\W\d]+)", text)
    meaning = vocabulary(language).get(found[1].casefold()) if found else None
    return isinstance(meaning, Part) and bool(meaning.month)


@cache
def _weekdays(language: str) -> tuple[dict[str, int], re.Pattern[str]]:
    """Return the number of each weekday's name, from 0 for Monday, and a pattern for the names."""
    names = {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}
    for locale in (locale_of("en"), locale_of(language)):
        for width in ("wide", "abbreviated"):
            days = locale.days["format"][width]
            names |= {name.casefold().rstrip("."): day for day, name in days.items()}
    name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = (
        rf"\(?(?<![a-zà-ž])(?P<first>{name})\.?(?:\s?{_DASH}\s?(?P<last>{name})\.?)?(?![a-zà-ž])"
        r"\)?(?:,(?=\s?\S))?(?:\s(?:den|le)\b)?"
    )
    return names, re.compile(pattern, re.IGNORECASE)
