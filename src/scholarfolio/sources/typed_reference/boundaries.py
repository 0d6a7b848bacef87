"""Places where a reference's punctuation and emphasis say that a part cannot start or go on.

The labeller weighs these with its own evidence, so the parts round such a place change too.
"""

import re
from collections.abc import Iterator
from typing import Literal

from scholarfolio.model.styled_text import StyledText
from scholarfolio.sources.typed_reference.vocabulary import (
    AND,
    EDITORS,
    MEETING,
    PRESENTATION,
    STATUS,
    WITH,
)

#: What a word cannot be: the first of any part, the first of the title, or a later one of it.
Unlikely = Literal["start", "title's start", "title's rest"]

_FAMILY = r"[A-ZÀ-Þ][a-zß-ÿ][\w'’-]{0,30}"
#: Each match ends where the word starts.
_PATTERNS: dict[Unlikely, re.Pattern[str]] = {
    "start": re.compile(
        rf"[a-z)] (?=[a-z])(?!(?:{WITH}|{EDITORS}|{AND}|{PRESENTATION}"
        r"|by|vol|pp?|no|in(?! an? ))\b)"
    ),
    # Names, as in "Wen L, Okafor A.", "Okafor, Ada and Eze, Obi," and "Eze, O."
    "title's start": re.compile(
        rf"\b[A-Z]{{1,3}}, (?={_FAMILY}(?: [\w-]{{2,20}}){{0,2}} [A-Z]{{1,3}}\. )"
        rf"|[,.] (?=(?:{_FAMILY}, ){{0,2}}{_FAMILY} and {_FAMILY}, {_FAMILY}, (?![a-z]))"
        rf"|(?<!\S)(?={_FAMILY}, (?:[A-Z]\.|[A-Z]{{1,2}}[,;.]))"
        r"|(?=\bVol(?:ume|\.) \d)"
    ),
    "title's rest": re.compile(
        r"\. (?=In: )|, (?=Vol(?:ume|\.) \d+,)|(?:,[”\"]|[”\"],) (?=[A-Z\d])"
        rf"|\.[”\"] (?=\d{{4}} |[^.]{{0,80}}(?i:\b(?:{MEETING})\b))"
        r"|[”\"] (?=[A-Z][a-z]*[A-Z]\w* \d{4})"
    ),
}
_JOINT = re.compile(r"(?<=[^\W\d]{3}): |\n|(?<=\.[”\"]) ?")


def unlikely_places(text: StyledText) -> Iterator[tuple[int, Unlikely]]:
    """Give the start of each word that is unlikely to have some role."""
    plain, styles = text.plain, text.styles
    for role, pattern in _PATTERNS.items():
        for found in pattern.finditer(plain):
            start, end = found.span()
            if role != "start" or (styles[start] == styles[end] and not STATUS.match(plain, end)):
                yield end, role
    is_all_set_off = text.share("italic") > 0.9 or text.share("bold") > 0.9
    for found in _JOINT.finditer(plain, 3, len(plain) - 1):
        before, after = styles[found.start() - 3], styles[found.end()]
        if found[0] == ": ":
            if before == after and (after.italic or after.bold) and not is_all_set_off:
                yield found.end(), "start"
        elif (before.bold, before.italic) != (after.bold, after.italic):
            yield found.end(), "title's rest"
