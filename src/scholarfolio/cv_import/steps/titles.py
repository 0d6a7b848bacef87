"""Finding an entry's title among the lines and cells of an item."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from scholarfolio.cv_import.steps import words
from scholarfolio.cv_import.steps.phrases import QUOTED, opening_look, phrases
from scholarfolio.model.styled_text import StyledText

#: For the kinds whose title is known by its words.
_TITLE_WORDS = {
    "education": words.DEGREE,
    "position": words.JOB,
    "award": re.compile(words.CUES["award"], re.IGNORECASE),
}
_MAY_BE_QUOTED = ("talk", "grant", "media", "course", "outreach")
#: The kinds whose title may well hold a comma.
_WITH_COMMAS = ("talk", "grant", "media", "news", "education")
_HELD = ("education", "position")
_AT = re.compile(r" at (?=(?:the )?[A-ZÀ-Þ])")


class Title(NamedTuple):
    piece: int
    start: int
    end: int


def find_title(pieces: Sequence[StyledText], kind: str, *, has_institution: bool) -> Title:
    """Take words in quotes, or else a job, a degree or a prize, or else the first words."""
    for number, piece in enumerate(pieces if kind in _MAY_BE_QUOTED else ()):
        quoted = QUOTED.search(piece.plain)
        if (
            quoted
            and len(quoted[0]) > 15
            and not re.match(r" ?[a-z]{4}", piece.plain[quoted.end() :])
        ):
            return Title(number, *quoted.span())
    number, start = _start(pieces, kind)
    others = [piece.plain for n, piece in enumerate(pieces) if n != number]
    is_alone = not (others or has_institution)
    is_elsewhere = kind not in _HELD and any(map(words.names_institution, others))
    may_name = not (has_institution or is_elsewhere)
    return Title(number, start, start + _end(pieces[number][start:], kind, is_alone, may_name))


def _start(pieces: Sequence[StyledText], kind: str) -> tuple[int, int]:
    for number, piece in enumerate(pieces[:3] if kind in _TITLE_WORDS else ()):
        for start, end in phrases(piece):
            found = _TITLE_WORDS[kind].search(piece.plain, start, end)
            if found and not words.ORGANIZATION.search(piece.plain[start : found.start()]):
                return number, start if words.ORGANIZATION.search(piece.plain[:start]) else 0
    if kind == "talk" and len(pieces) > 1 and _is_under_event(*pieces[:2]):
        return 1, 0
    named = [bool(words.ORGANIZATION.search(piece.plain)) for piece in pieces[:2]]
    if kind in _TITLE_WORDS and named == [True, False] and len(pieces[1]) < 80:
        return 1, 0
    return next((n for n, p in enumerate(pieces) if re.search(r"[^\W\d]{2}", p.plain)), 0), 0


def _is_under_event(first: StyledText, second: StyledText) -> bool:
    """Tell whether a line in italics is a talk's title, under the name of its event."""
    is_title = second.share("italic") > 0.8 and len(second.plain.split()) > 3
    is_event = words.names_institution(first.plain) and not first.share("italic")
    return is_event and is_title and not words.names_institution(second.plain)


def _end(text: StyledText, kind: str, is_alone: bool, may_name: bool) -> int:
    """Find where a title ends. ``may_name`` says that the institution may follow on its line."""
    spans, look = phrases(text) or [(0, len(text))], opening_look(text)
    if kind == "talk" and len(spans) > 4 and not any(look) and ". " not in text.plain:
        return len(text)  # a year's talks, as a list of places
    joint = _AT.search(text.plain, 0, spans[0][1])
    if joint and may_name and kind in _HELD:
        return joint.start()
    if (bold := _end_of_bold(text)) < spans[0][1] and (is_alone or may_name):
        return bold
    for (_, end), (start, stop) in pairwise(spans):
        phrase = text[start:stop]
        if text.plain[end] == "." and (is_alone or len(text) > 130):
            return end
        ends_emphasis = any(look) and opening_look(phrase) != look and is_alone
        if kind != "news" and (
            ends_emphasis or (may_name and words.names_institution(phrase.plain))
        ):
            return end
    is_parted = is_alone and kind not in _WITH_COMMAS and len(spans) < 4
    return next((end for _, end in spans if is_parted and end > 12), len(text))


def _end_of_bold(text: StyledText) -> int:
    """Find where an opening in bold ends, if a new name starts there."""
    letters = (n for n, letter in enumerate(text.plain) if letter.isalnum())
    end = next((n for n in letters if not text.styles[n].bold), len(text))
    is_name = text.plain[end - 1 : end] == " " and text.plain[end : end + 1].isupper()
    return end if end > 3 and is_name else len(text)
