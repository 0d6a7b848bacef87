"""The names of academic terms, in every language that has labels."""

import re
from functools import cache
from typing import NamedTuple

from scholarfolio.i18n.catalogues import catalogues
from scholarfolio.model.dates import TERMS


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
NUMBERED_TERM = rf"""(?<![a-z])(?:
    q[1-4](?!\d) | quarter\s[1-4](?!\d) | (?<!\d)[1-4](?:st|nd|rd|th|\.)\s?quart(?:er|al)
  | (?:{_KIND}\s?|sem\.?\s?|[sth])[1-4](?![\d/-]*\d[\d/-]|\d) | {_KIND}\s(?:[1-4]|i{{1,3}})\b
  | (?:(?<!\d)[1-4](?:st|nd|rd|th|er|e|o|\.o?|°)?|{_ORDINAL})\s{_KIND}
  | 第[一二三1-3]学期 | 第[一二三1-3]學期 | [上下][学學]期 | [前後]期 | (?<!\d)[12]학기 )"""


def numbered_term(typed: str) -> Term:
    """Read a term that NUMBERED_TERM has matched."""
    if re.search(r"^q\d|quart", typed):
        number = int(re.sub(r"\D", "", typed))
        return Term(f"Q{number}", (3 * number - 2, 3 * number))
    return Term(re.sub(r"\bi+$", lambda roman: roman[0].upper(), typed.capitalize()), ANY_MONTHS)


@cache
def terms_by_word() -> dict[str, Term]:
    words = {word: term for term, line in _SPELLINGS.items() for word in line.split()}
    words |= {name.casefold(): Term(name, months) for name, months in _NAMED.items()}
    for labels in catalogues().values():
        words |= {labels[season].casefold(): Term(season) for season in TERMS}
    return words
