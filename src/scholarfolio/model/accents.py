"""Taking the accents off letters, to compare names and words or to make an address."""

import re
import unicodedata

#: For ``str.translate``: the small letters that Unicode does not split into a base and an accent.
PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
#: The accents of Latin, Greek and Cyrillic. In most other scripts, a mark is part of the spelling.
_ACCENTS = re.compile("[\u0300-\u036f]")


def without_accents(text: str, accents: re.Pattern[str] = _ACCENTS) -> str:
    """Drop the accents from a text, and spell out variants such as "ﬁ" and "²"."""
    return unicodedata.normalize("NFC", accents.sub("", unicodedata.normalize("NFKD", text)))


def without_marks(text: str) -> str:
    """Drop the combining marks of every script from a text, and change nothing else."""
    parts = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFC", "".join(c for c in parts if not unicodedata.combining(c)))
