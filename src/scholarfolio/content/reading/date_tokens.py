"""Splitting a typed date into its figures, its words and the names of academic terms."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from scholarfolio.i18n.labels import catalogue, catalogues, locale_of
from scholarfolio.model.dates import MONTHS, TERMS, Hours


class Term(NamedTuple):
    name: str  #: a label, or else shown as it is
    months: tuple[int, int] | None = None  #: the first and last, unless it is a plain season


#: It starts in the autumn, also where only one year is typed.
WINTER_SEMESTER = Term("Winter", (10, 3))
#: For a term whose months differ between countries, such as Semester 1.
ANY_MONTHS = (1, 12)

_SPELLINGS = {
    WINTER_SEMESTER: "ws wise wintersemester wintersem",
    Term("Summer", (4, 9)): "ss sose sommersemester sommersem",
    Term("Fall"): "hs herbstsemester otono",
    Term("Spring"): "fs frühjahrssemester frühjahrsemester frühlingssemester frühling spr",
    Term("Summer"): "ete verao",
}
_NAMED = {
    **dict.fromkeys(("Hilary", "Lent", "Epiphany"), (1, 3)),
    **dict.fromkeys(("Trinity", "Easter"), (4, 6)),
    "Michaelmas": (10, 12),
    "Martinmas": (9, 12),
    "Candlemas": (1, 5),
    "Monsoon": (7, 11),
}
_KIND = "(?:semest(?:er|re)|trimest(?:er|re)|[cq]uatrimestre|quadrimestre|term|block)"
_ORDINAL = "(?:first|second|third|premier|deuxième|primer|primeiro|segundo|primo|secondo)"
#: A pattern for casefolded text.
_NUMBERED_TERM = rf"""(?<![a-z])(?:
    q[1-4](?!\d) | quarter\s[1-4](?!\d) | (?<!\d)[1-4](?:st|nd|rd|th|\.)\s?quart(?:er|al)
  | (?:{_KIND}\s?|sem\.?\s?|[sth])[1-4](?![\d/-]*\d[\d/-]|\d) | {_KIND}\s(?:[1-4]|i{{1,3}})\b
  | (?:(?<!\d)[1-4](?:st|nd|rd|th|er|e|o|\.o?|°)?|{_ORDINAL})\s{_KIND}
  | 第[一二三1-3]学期 | 第[一二三1-3]學期 | [上下][学學]期 | [前後]期 | (?<!\d)[12]학기 )"""
#: In the normalized text "-" is a hyphen, and "–" is any longer dash.
_TOKEN = re.compile(
    rf"""(?P<numbered>{_NUMBERED_TERM})
      | (?P<ymd>\d{{4}}(?P<s1>[-–./])\d\d?(?P=s1)\d\d?)
        (?:t\d\d:\S*|\s\d\d?:\d\d[\d:]*(?:\s?[-+]\d{{4}})?)?(?!\d)
      | (?P<dmy>\d\d?(?P<s2>[-–./])\d\d?(?P=s2)\d{{4}})(?!\d)
      | (?P<ym>\d{{4}}(?:[-./]\d\d?(?![\d/]|\.\d)|/\d{{4}}))(?!\d)
      | (?P<my>\d\d?[-–./]\d{{4}})(?!\d)
      | (?P<yy>\d\d/\d\d)(?![\d/])
      | (?P<year>\d{{4}})(?!\d)
      | (?P<day>\d\d?)(?:st|nd|rd|th|er)?(?!\d)
      | (?P<word>[^\W\d]+)
      | (?P<mark>[-–,;&/+])
      | [\s.()]+
      | (?P<other>.)""",
    re.VERBOSE,
)
_WORDS = {
    "range": "- – to through till until bis à au a al hasta até 至 到 から",
    "and": ", ; & / + and und et y e 和",
    "present": "present date now current currently today ongoing heute présent hui aujourd "
    "presente actual actuel aktuell actualidad hoy onward onwards 至今 今 現在 现在",
    "since": "since seit depuis desde",
    "from": "from ab starting",
    "expected": "expected anticipated exp",
    "skip": "of de del von term terms semester semesters semestre trimester quarter session "
    "the 学期 學期 학기",
}
_ACADEMIC_YEAR = re.compile(
    r"\b(?:a\.?[ya]\.?(?=\s?['\d]|$)|(?:academic|school) years?|studienjahr|akademisches jahr"
    r"|année (?:universitaire|académique)|curso(?: académico)?|anno accademico|ano letivo)"
    r"|[学學]年度?|학년도"
)
#: Arrows, three dots, and a "+" that joins no further date are all read as a dash.
_LIKE_A_DASH = re.compile(r"[-–—=]+>|[⇒⟶➔➜➝➞]|(?<=\d) ?\.{3,}|\.{3,}(?=\W*$)|\+(?= ?(?:[,;()]|$))")
#: A tilde that follows no date means "about". Between two dates it makes a range.
_ABOUT = re.compile(r"(?:^\W*|[-–—,;(&] ?|\b(?:to|until|till|from|and) )~", re.IGNORECASE)
_MONTHS = dict(enumerate(map(str.lower, MONTHS), 1))


def _numbered_term(typed: str) -> Term:
    """Read a term that _NUMBERED_TERM has matched."""
    if re.search(r"^q\d|quart", typed):
        number = int(re.sub(r"\D", "", typed))
        return Term(f"Q{number}", (3 * number - 2, 3 * number))
    return Term(re.sub(r"\bi+$", lambda roman: roman[0].upper(), typed.capitalize()), ANY_MONTHS)


class Unreadable(Exception):
    def __init__(self, cause: str = "is not a date that can be read") -> None:
        super().__init__(cause)


@dataclass
class Part:
    """A date that is partly read. A missing month or year comes from the date beside it."""

    year: int = 0
    month: int = 0
    day: int = 0
    term: Term | None = None
    #: Digits that the words around them must explain: a day, or the end of a year.
    figure: str = ""
    #: What follows the year in 2009-10 or 2023/24, with its mark: a month, or the end of a year.
    tail: str = ""
    last_year: int = 0
    academic: bool = False
    #: The times that were typed beside it, or why they cannot be read.
    hours: Hours | str | None = field(default=None, compare=False)
    weekdays: tuple[int, ...] = field(default=(), compare=False)  #: one, or the ends of a span

    def take(self, other: "Part") -> None:
        for name, value in vars(other).items():
            if value and getattr(self, name) and name != "academic":
                raise Unreadable
            if value:
                setattr(self, name, value)


#: A word's role, such as "range", or a part of a date.
Token = str | Part


def full_year(digits: str) -> int:
    """Read '98 as 1998, and '22 as 2022."""
    return int(digits) + (1900 if int(digits) >= 50 else 2000)


def tokens_of(typed: str, language: str) -> Iterator[Token]:
    if _ABOUT.search(typed):
        raise Unreadable("is not an exact date")
    for match in _TOKEN.finditer(_normalize(typed)):
        kind = next((k for k, v in match.groupdict().items() if v and k[0] != "s"), None)
        if kind in ("word", "mark", "other"):
            token = vocabulary(language).get(match[kind])
            if token is None:
                raise Unreadable
            if token != "skip":
                yield replace(token) if isinstance(token, Part) else token
        elif kind == "numbered":
            yield Part(term=_numbered_term(match[kind]))
        elif kind:
            yield _figures(kind, match[kind], language)


def _normalize(typed: str) -> str:
    text = unicodedata.normalize("NFKC", re.sub("[’‘′´`]", "'", typed)).casefold()
    text = re.sub("[\xad\u200b-\u200f\u2060]", "", text).replace("、", ",").strip('"“”')
    text = re.sub(r"^'([^']*)'$", r"\1", text)
    text = _LIKE_A_DASH.sub("–", re.sub("[\u2010\u2011]", "-", text))
    text = re.sub(r"[-\u2012-\u2015\u2212~〜ー→]+", lambda m: "-" if m[0] == "-" else "–", text)
    text = re.sub(r"(?<=\d) ?[/⁄∕] ?(?='?\d\d(?![\d./]))'?", "/", text)
    text = re.sub(r"(?<!\d)'(\d\d)(?!\d)(-(?=\d\d(?!\d)))?", _spell_out_year, text)
    text = re.sub(r"(?<=\d{4})[-/](?=[qsht][1-4]\b)|(?<=[qsht][1-4])[-/](?=\d{4})", " ", text)
    text = _ACADEMIC_YEAR.sub(" ay ", text)
    text = re.sub(r"(\d{4})\s*[年년]\s*(\d\d?)\s*[月월]\s*(\d\d?)\s*[日일]", r"\1.\2.\3 ", text)
    text = re.sub(r"(\d\d?)\s*[月월]", lambda m: f" {_MONTHS.get(int(m[1]), '?')} ", text)
    text = re.sub("年度|[年년日']", " ", text)
    return re.sub("(至今|[春夏秋冬]季?|봄|여름|가을|겨울)", r" \1 ", text)


def _spell_out_year(found: re.Match[str]) -> str:
    """Write '07 as 2007. What follows a hyphen there is a year too, and never a month."""
    return f" {full_year(found[1])}{'–' if found[2] else ''}"


@cache
def vocabulary(language: str) -> dict[str, Token]:
    """Return what each word of a date means, in English and in a language."""
    words: dict[str, Token] = {w: role for role, line in _WORDS.items() for w in line.split()}
    words |= {word: Part(term=term) for term, line in _SPELLINGS.items() for word in line.split()}
    words |= {name.casefold(): Part(term=Term(name, months)) for name, months in _NAMED.items()}
    for labels in catalogues().values():
        words |= {labels[season].casefold(): Part(term=Term(season)) for season in TERMS}
    words |= {"sept": Part(month=9), "ay": Part(academic=True)}
    for locale in (locale_of("en"), locale_of(language)):
        for widths in locale.months.values():
            for width in ("wide", "abbreviated"):
                for month, name in widths[width].items():
                    words[name.casefold().rstrip(".")] = Part(month=month)
    for role in ("present", "expected"):
        words[catalogue(language).get(role, role).casefold()] = role
    return words


def _figures(kind: str, text: str, language: str) -> Part:
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    if not all(numbers) and kind not in ("ym", "yy", "day"):
        raise Unreadable
    match kind, numbers:
        case "ymd", [year, month, day]:
            return Part(year, month, day)
        case "dmy", [first, second, year]:
            if first > 12 or first == second or ("." in text and not language.startswith("en")):
                return Part(year, second, first)
            if second > 12:
                return Part(year, first, second)
            raise Unreadable("could be day/month or month/day")
        case "my", [month, year]:
            return Part(year, month)
        case "ym", [year, _]:
            return Part(year, tail=text[4:])
        case "yy", [first, second] if (first + 1) % 100 == second:
            return Part(full_year(text[:2]), tail=text[2:])
        case "yy", _:
            raise Unreadable
        case "year", [year]:
            return Part(year)
    return Part(figure=text)
