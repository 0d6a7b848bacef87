"""Taking what stands before and after a reference proper: its venue's tag and its summary."""

import re
from typing import NamedTuple

from scholarfolio.model.styled_text import StyledText
from scholarfolio.sources.typed_reference.remainder import Remainder
from scholarfolio.sources.typed_reference.vocabulary import MONTH, PRESENTATION, STATUS, YEAR

_TAG = re.compile(r"\s*(?:[\[【]([^\[\]]{2,50})[\]】]|\(([^()]{2,40})\)|([^\t\n]{2,24})\t)")
_VENUE = re.compile(
    rf"(?P<abbr>[^\W\d][\w&/+@. -]*?)(?:(?:[ -]?(?P<year>{YEAR})| ?['’](?P<short>\d\d))"
    r"(?:\W{1,3}(?P<more>.+))?)?"
)
_NO_VENUE = re.compile(rf"(?i)\b(?:{PRESENTATION}|{MONTH}|spring|summer|fall|winter|with|since)\b")
_LABELLED_LINE = re.compile(
    r"(?i)(?<=\n) ?(?:open science|(?:media|press)(?: coverage)?|coverage"
    r"|(?P<outing>(?:\w+ )?(?:presented(?: at)?|presentations|stage))) ?: .+"
)
_SUMMARY = re.compile(
    r"(?<=\n) ?(?:(?P<label>(?i:abstract|summary|résumé|resumen|zusammenfassung)(?: ?[:.] |\n))"
    r"|(?=(?:We|I|This (?:paper|article|study)|In this) [a-z].{80})|(?=.{300}))(?P<words>.{40,})"
)


class Tag(NamedTuple):
    abbr: str = ""
    year: str = ""
    more: str = ""  #: words after the year, such as "Oral"


def take_tag(text: Remainder) -> Tag:
    """Take a venue's short name and year from the start of a text, as in "[ACL 2024]"."""
    found = _TAG.match(text.plain)
    tag = _VENUE.fullmatch(found[found.lastindex or 0].strip()) if found else None
    if not found or not tag or _NO_VENUE.search(tag["abbr"]) or STATUS.search(tag[0]):
        return Tag()
    year = tag["year"] or ""
    if short := tag["short"]:
        year = ("19" if short > "69" else "20") + short
    is_acronym = re.match(r"[^\s\d]*[A-Za-z][A-Z]", tag["abbr"])
    # "[J12]" numbers a paper, and a column or round brackets may hold a name or a title.
    if not (is_acronym or (year and found[1])) or (not year and re.search(r"\d$", tag[0])):
        return Tag()
    text.take(*found.span())
    return Tag(tag["abbr"], year, tag["more"] or "")


def take_labelled_lines(text: Remainder, *, is_unpublished: bool) -> list[StyledText]:
    """Take the lines under a reference that name no venue, such as "Media coverage: ..."."""
    lines = _LABELLED_LINE.finditer(text.plain)
    return [text.take(*found.span()) for found in lines if is_unpublished or not found["outing"]]


def take_summary(text: Remainder) -> tuple[str, StyledText]:
    """Take a line of prose under a reference. It is an "abstract" if it says so, or a "note"."""
    for found in _SUMMARY.finditer(text.plain):
        words = found["words"].split()
        is_prose = 3 * sum(word.islower() for word in words) > 2 * len(words)
        if found["label"] or (is_prose and not re.search(rf"\({YEAR}\)|\d[-–]\d", found[0])):
            summary = text.take(*found.span())[found.start("words") - found.start() :]
            return "abstract" if found["label"] else "note", summary
    return "", StyledText()
