"""Telling from an entry's words at which stage of a career someone is."""

import re
from typing import Literal

Stage = Literal["doctoral", "other"]

_POSTDOCTORAL = re.compile(r"\bpost[- ]?do[ck]\w*|博士[后後]", re.IGNORECASE)
_DOCTORAL = re.compile(
    r"\b(?:ph\.? ?d|d\.? ?(?:phil|sc|eng)|(?:sc|ed|eng)\.? ?d|dr\.? ?(?:rer|phil|sc|ph|-ing))\b"
    r"|\b(?:doctor|doktor|dottor|doutor|promotion)|博士|박사",
    re.IGNORECASE,
)
_BEFORE_DOCTORATE = re.compile(
    r"\b(?:master|bachelor|intern)(?:['’]?s)?\b|\b(?:undergrad|high school|honou?rs\b)"
    r"|硕士|修士|本科|\b(?-i:[MB]\.? ?(?:S[Cc]?|A|Eng|Phil|Res))\b",
    re.IGNORECASE,
)
_TRAINING = re.compile(
    r"\b(?:students?|trainees?|(?:post)?graduates?|alumni|fellows?|candidates?)\b|学生",
    re.IGNORECASE,
)


def stages_in(words: str) -> set[Stage]:
    """Return the stages that some words state. A postdoc's is not doctoral."""
    found: set[Stage] = set()
    if _DOCTORAL.search(_POSTDOCTORAL.sub("", words)):
        found.add("doctoral")
    if _POSTDOCTORAL.search(words) or _BEFORE_DOCTORATE.search(words):
        found.add("other")
    return found


def says_trainee(words: str) -> bool:
    """Tell whether some words describe a trainee, at any stage or at none."""
    return bool(stages_in(words) or _TRAINING.search(words))
