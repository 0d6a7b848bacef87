"""Taking a reference's status, date and numbers from the parts that the labeller found."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby

from scholarfolio.bibliography.drafts import date_fields
from scholarfolio.bibliography.fields.statuses import status_as_date
from scholarfolio.bibliography.latex.writing import from_plain
from scholarfolio.sources.typed_reference.labeller import Part
from scholarfolio.sources.typed_reference.remainder import TAKEN, Remainder
from scholarfolio.sources.typed_reference.vocabulary import (
    AWARD,
    MONTH,
    MONTHS,
    STAGES,
    STATUS,
    YEAR,
)
from scholarfolio.sources.years import MODERN_YEAR

_YEAR = re.compile(rf"({YEAR})(?:[a-z]\b)?")
_BRACKETED_YEAR = re.compile(rf"(?<=\()({YEAR})[a-z]?(?=\))")
_ISO_DATE = re.compile(rf"({YEAR})[-/.](0[1-9]|1[0-2])(?:[-/.](0[1-9]|[12]\d|3[01]))?(?![\d-])")
_MONTH_IN_FIGURES = re.compile(rf"(?<![\d/])(0?[1-9]|1[0-2])/({MODERN_YEAR})\b")
_DAY = r"(?<![\d–-])([12]\d|3[01]|0?[1-9])(?:st|nd|rd|th|\.)?(?![\d–:(-])"
_MONTH = re.compile(
    rf"(?i)(?:{_DAY} (?:de )?)?(?<![\w/–-])({MONTH})(?![\w/–-])\.?(?(1)|(?: {_DAY})?)"
)
_DAYS = re.compile(r"(?<![\d:])\d\d?\.?[-–]\d\d?\b(?![-–\d])")
_PAGE = r"[A-Za-z]{0,2}\d{1,7}[a-d]?"
_RANGE = rf"{_PAGE}(?: ?[-–—‐‑−]{{1,2}} ?{_PAGE})"
_ISSUE = r"(?!(?:19|20)\d\d\))\d{1,4}(?:[-–/]\d{1,4})?"
#: In the order in which they are tried. Each group is a field.
_NUMBERS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"\b(?:pp?|pages?|págs?|s)\b\.? ?(?P<pages>{_RANGE}|{_PAGE})\b",
        r"\bid\. ?(?P<pages>[a-z]?\d{1,7})\b",
        r"(?<![\w.:])(?P<pages>\d{1,4}[.:]e?\d{1,3}[-–]\d{1,4}[.:]e?\d{1,3})\b",  # 15.1–15.20
        r"\b(?:vol(?:ume|umen)?|v|bd|band|jg|t|tome)\b\.? ?(?P<volume>\d{1,5}|[ivxlc]{1,7})\b"
        rf"(?:(?: ?\(|\.)(?P<number>{_ISSUE})\b\)?)?",
        rf"\b(?:no|nr|n|n[uú]m(?:ber|éro|ero)?|iss(?:ue)?|heft)\b[.°]? ?(?P<number>{_ISSUE})\b",
        r"\bchap(?:ter)?\b\.? ?(?P<chapter>\d{1,3})\b",
        rf"(?<![\w–-])(?P<volume>\d{{1,4}})(?: ?\(|\.(?!\d+\.))(?P<number>{_ISSUE})\b(?!%)\)?",
        # "12, 3, 45–67", and "12 (2021) 3, 045067" once its year is taken
        rf"(?<![\w.–-])(?P<volume>\d{{1,4}})(?:[,:] | ?\({TAKEN}+\),? )(?P<number>{_ISSUE})"
        r"(?=[,:] ?[a-z]?\d)",
        rf"(?<![\w.–-])(?P<pages>{_RANGE})(?![\w–-])",
        r"(?<![\w.#–-])(?P<volume>\d{1,4})(?![\w–%-]|\.\d+%| ?(?:pp?|pages|s)\b)",
        rf"(?<=\()(?P<number>{_ISSUE})(?=\))",
        r"(?:\bart(?:icle)?\.? ?|(?<![\w.#–-]))(?P<pages>[a-z]{0,4}\d[a-z\d]{0,14})"
        r"(?<!\dp)(?![\w–%-]|\.\d+%| ?(?:pp?|pages|s)\b)",
    )
]
#: A report's series and number, as in "Owl Trust Working Paper No. 12".
_SERIES = re.compile(
    r"[(\[]?(?P<type>(?:\w[\w&-]*[ ]){0,5}?(?:[A-Z]+-)?(?i:(?:working|discussion|research|study"
    r"|staff|policy|white) (?:paper|brief|note)(?: series)?"
    r"|(?:tech(?:nical|\.) )?report|(?-i:WP|DP)))"
    r"(?:[.,]? (?:(?i:no|nr|number)\.? ?|#)?(?!(?:19|20)\d\d(?![-/]\d))"
    r"(?P<number>(?:[A-Z]{1,5}-){0,3}[A-Zw]{0,3}\d(?:[\w/-]*\w)?))?(?= ?[.,;()\]\n\t]|\s*$)"
)


def status_label(words: str) -> str:
    """Return what a .bib file's ``pubstate`` calls a stage."""
    labels = (label for label, ways in STAGES.items() if re.fullmatch(ways, words, re.I))
    return next(labels, "") or status_as_date(words).label


def take_status(text: Remainder, parts: Sequence[Part]) -> str:
    """Take a stage such as "under review", unless it is a word of a venue's name."""
    for found in STATUS.finditer(text.plain):
        start, end = found.span("status")
        is_inside = any(
            part.label in ("journal", "book", "publisher")
            and text.plain[part.start : start].rstrip()[-1:].isalpha()
            and text.plain[end : part.end].lstrip()[:1].isalpha()
            and found["status"].istitle()
            for part in parts
        )
        if not is_inside and (label := status_label(found["status"])):
            text.take(*found.span())
            return label
    return ""


def take_series(text: Remainder, parts: Sequence[Part]) -> dict[str, str]:
    """Take what a report calls itself, and its number. After a venue, such words are a remark."""
    for label, start, _ in parts:
        found = _SERIES.match(text.plain, start)
        # "Working paper" alone says only that a paper is not published.
        if found and (found["number"] or found["type"].lower() != "working paper"):
            if not (found["type"][0].isupper() or found["number"]):
                break
            text.take(*found.span())
            return {name: from_plain(value) for name, value in found.groupdict("").items()}
        if label in ("journal", "book"):
            break
    return {}


def take_date(text: Remainder, parts: Sequence[Part]) -> dict[str, str]:
    """Take the year, month and day. A year in a venue's name is read, and stays there."""
    dates = [part for part in parts if part.label == "date"]
    for start, end in _stretches(parts, ("date",)):
        if found := text.take_match(_ISO_DATE, start, end):
            return _date(found[1], int(found[2]), found[3])
        if found := text.take_match(_MONTH_IN_FIGURES, start, end):
            return _date(found[2], int(found[1]))
        # In "10, 1963 (2021)" the other figure is a page.
        bracketed = text.take_match(_BRACKETED_YEAR, start, end)
        if found := bracketed or text.take_match(_YEAR, start, end):
            months = (_MONTH.search(text.plain, part.start, part.end) for part in dates)
            if not (month := next(filter(None, months), None)):
                return _date(found[1])
            # No field holds a span of days, which stays with its month for the note.
            if not _DAYS.search(text.plain, max(month.start() - 9, 0), month.end() + 7):
                text.take(*month.span())
            number = next(
                n for n, ways in enumerate(MONTHS, 1) if re.fullmatch(ways, month[2], re.I)
            )
            return _date(found[1], number, month[1] or month[3])
    if found := text.take_match(_BRACKETED_YEAR, 0, len(text.plain)):
        return _date(found[1])
    for label in ("book", "journal", "publisher", "place", "numbers", "note"):
        for part in (part for part in parts if part.label == label):
            if label == "note" and re.search(AWARD, text.plain[part.start : part.end], re.I):
                continue  # a prize has a year of its own
            found = _YEAR.search(text.plain, part.start, part.end)
            if found and not re.search(
                r"\d[-–]\d", text.plain[found.start() - 2 : found.end() + 2]
            ):
                if label in ("place", "numbers", "publisher"):
                    text.take(*found.span())
                return _date(found[1])
    return {}


def _date(year: str, month: int = 0, day: str | None = None) -> dict[str, str]:
    return date_fields([year, month]) | {"day": str(int(day)) if day else ""}


def take_numbers(text: Remainder, parts: Sequence[Part], read: Mapping[str, str]) -> dict[str, str]:
    """Take the volume, the issue and the pages, unless they are read already."""
    fields = {name: read[name] for name in ("number",) if read.get(name)}
    if year := read.get("year"):
        again = re.compile(rf"(?<=\(){year}(?=\))|(?<![\w.–-]){year}(?=[;,] ?\d)")
        for _, start, end in (part for part in parts if part.label in ("numbers", "date")):
            text.take_match(again, start, end)
    for pattern in _NUMBERS:
        # What is left of a date such as "2016 Aug 23 11(4)" may be a volume with its issue.
        is_telling = {"volume", "number"} <= set(pattern.groupindex) or "volume" in fields
        labels = ("numbers", "date") if is_telling else ("numbers",)
        for start, end in _stretches(parts, labels):
            found = pattern.search(text.plain, start, end)
            new = {name: v for name, v in found.groupdict().items() if v} if found else {}
            if found and not new.keys() & fields.keys():
                text.take(*found.span())
                fields |= new
    if fields.keys() == {"pages"} and re.fullmatch(rf"{year}-\d\d?", fields["pages"]):
        return {"number": fields["pages"]}  # a report's
    if "pages" in fields:
        fields["pages"] = re.sub(r" ?[-–—‐‑−]+ ?", "--", fields["pages"])
    return fields


def _stretches(parts: Sequence[Part], labels: Sequence[str]) -> list[tuple[int, int]]:
    """Find each run of parts that have some labels."""
    runs = (list(run) for has, run in groupby(parts, lambda part: part.label in labels) if has)
    return [(run[0].start, run[-1].end) for run in runs]
