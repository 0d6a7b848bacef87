"""A parser of rules alone, against which the trained one is measured."""

import re

from scholarfolio.sources.typed_reference.authors import people_in
from scholarfolio.sources.typed_reference.vocabulary import MONTH, YEAR

#: Dashes stand for the authors of the reference above, who are given this family name.
DASHES, ABOVE = re.compile(r"^[—–_-]+\.?"), "Above"
_WORD = r"(?:(?:van|von|de[nrl]?|d[aiu]|l[ae]) )*[A-ZÀ-Þ][\w'’-]+"
_INITIALS = r"(?:[A-ZÀ-Þ]\.(?:[ -]?[A-ZÀ-Þ]\.)*|[A-Z]{1,3}\b)"
_JOINT = r"(?:[,;]? (?:and|&|et|und) |[,;] )"
_FAMILY_FIRST = rf"{_WORD}(?: {_WORD})?,? {_INITIALS}"
_INITIALS_FIRST = rf"{_INITIALS} ?{_WORD}(?: {_WORD})?"
_WHOLE = rf"{_WORD}(?: {_INITIALS})?(?: {_WORD}){{1,2}}"
#: A list of names in each style. The longest that fits is taken.
_LISTS = [
    re.compile(
        rf"{first}(?:{_JOINT}{later}){{0,60}}(?:,? et al\.?)?"
        r"(?:,? \(?[Ee]ds?\b\.?\)?)?(?=[.,:]| \(|(?<=\.) | \d)"
    )
    for first, later in (
        (_FAMILY_FIRST, f"(?:{_FAMILY_FIRST}|{_INITIALS_FIRST})"),
        (_INITIALS_FIRST, _INITIALS_FIRST),
        (_WHOLE, _WHOLE),
        (rf"{_WORD}, {_WORD}(?: {_INITIALS}| {_WORD})?", _WHOLE),
    )
]
_DATE = re.compile(rf"(?i)[\s.,:]*(?:\(?(?:(?:{MONTH}) )?{YEAR}[a-z]?(?:,[^()]*\))?\)?[.,:]? )?")
_QUOTED = re.compile(r"[\"“„«‘'](.+?)[\"”“»’'](?!\w)")
_SENTENCE = re.compile(r".+?(?:(?<![ .][A-Z])(?<!vs)\.(?= |$)|(?= \((?:\d|[^()]*: ))|$)")
_CLAUSE = re.compile(r".+?(?:(?<![ .][A-Z])\.(?= |$)|,(?= [A-Z\d]| in )|(?= \((?:\d|[^()]*: ))|$)")


def read_by_rules(text: str) -> tuple[str, str, str]:
    """Return a reference's title, its first author's family name and its year."""
    text = DASHES.sub(f"{ABOVE}, A.", text)
    names = max((found[0] for each in _LISTS if (found := each.match(text))), key=len, default="")
    date = _DATE.match(text, len(names))
    start = date.end() if date else len(names)
    pattern = _CLAUSE if text[:start].rstrip().endswith(",") else _SENTENCE
    title = _QUOTED.match(text, start) or pattern.match(text, start)
    rest = re.sub(r"\S*://\S*|\d+[-–]\d+", "", text[title.end() :] if title else "")
    years = (
        re.findall(YEAR, text[:start])
        or re.findall(rf"\(({YEAR})\)", rest)
        or re.findall(YEAR, rest)[-1:]
    )
    family = next((each.family for each in people_in(names)), "")
    return title[0] if title else "", family, "".join(years[:1])
