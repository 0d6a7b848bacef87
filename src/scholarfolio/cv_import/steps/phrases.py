"""Cutting a line of a CV into phrases, and taking a phrase out."""

import re
from itertools import pairwise

from scholarfolio.model.styled_text import StyledText

Span = tuple[int, int]

QUOTED = re.compile(r"[“„\"«»]([^“”„\"«»]{4,600})[”“\"»«]|(?<!\w)[‘']([^‘]{8,300}?)[’'](?!\w)")
BRACKETED = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)|\[([^][]*)\]")
#: A full stop ends a phrase unless it ends an initial or an abbreviation.
_BETWEEN = re.compile(
    r"[,;] +| [-–—|·•/]+ |—|(?<=[,.][”\"]) |(?<=[?!]) (?=[A-Z])"
    r"|(?<![\s.(][A-Z])(?<!^[A-Z])(?<!\b(?:Dr|St|Mr|Ms|Ft|No|vs|Sc|Jr|Ph|al))(?<!\b(?:Int|Inc|Nat))"
    r"(?<!\b(?:Prof|Dept|Univ|Phil|Inst|Conf|Hons))(?<!\bEng)\. +(?![a-z])"
)
_LOOSE = " \t\n,;:|·•–—"


def phrases(text: StyledText) -> list[Span]:
    """Find a line's phrases. Words in quotes, in brackets or in one link are never parted."""
    whole = [m.span() for pattern in (QUOTED, BRACKETED) for m in pattern.finditer(text.plain)]
    inside = {place for start, end in whole for place in range(start, end)}
    gaps = [
        found.span()
        for found in _BETWEEN.finditer(text.plain)
        if found.start() not in inside and not _is_bound(text, *found.span())
    ]
    bounds = pairwise([(0, 0), *gaps, (len(text), len(text))])
    return [(before[1], after[0]) for before, after in bounds if before[1] < after[0]]


def _is_bound(text: StyledText, start: int, end: int) -> bool:
    """Tell whether a gap lies within a formula or a link."""
    style = text.styles[start]
    return style.math or bool(
        style.url and text.styles[end : end + 1] and text.styles[end].url == style.url
    )


def trimmed(text: StyledText) -> StyledText:
    """Drop the punctuation that joined a phrase to its neighbours."""
    text = text.strip(_LOOSE).replace(r"^(?:[.-]+(?: +|$))+| -$", "")
    return text.replace(r"(?:(?<=[^\W\d]{4})|(?<=[\d)\]”\"])|(?<=[A-Z]{2})| )\.$", "").strip(_LOOSE)


def opening_look(text: StyledText) -> tuple[bool, ...]:
    """Return the emphasis of a text's first letter."""
    first = re.search(r"[^\W\d]", text.plain)
    return text.styles[first.start()][:4] if first else ()


def unquoted(text: StyledText) -> StyledText:
    found = QUOTED.fullmatch(text.plain)
    return trimmed(text[slice(*found.span(found.lastindex or 0))]) if found else text


def without(text: StyledText, start: int, end: int) -> StyledText:
    """Take a phrase out of a line, with its brackets if it fills them, and one of its commas."""
    before, after = text[:start].strip(" "), text[end:].strip(" ")
    if before.plain[-1:] + after.plain[:1] in ("()", "[]"):
        before, after = before[:-1].strip(" "), after[1:].strip(" ")
    if not re.search(r"\w", after.plain) and not re.search(r"[)\]]", after.plain):
        return before.strip(_LOOSE)
    if not before or before.plain[-1] in "\n\t([":
        return before + after.replace(r"^[ ,;:.|·•–—-]+", "")
    if after.plain[0] in ",;:.)]|·•–—\n\t":
        return before.replace(r"[ ,;:|·•–—]+$|(?<=\w\w)\.$", "") + _spaced(after)
    return before + StyledText.of(" ") + after


def _spaced(text: StyledText) -> StyledText:
    return StyledText.of(" ") + text if text.plain[0] in "|·•–—" else text
