"""Plain forms of words: without accents, to compare them, and as names for folders and anchors."""

import re
import unicodedata
from collections.abc import Container
from functools import lru_cache
from itertools import chain, count

#: For ``str.translate``: the small letters that Unicode does not split into a base and an accent.
PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
#: The accents of Latin, Greek and Cyrillic. In most other scripts, a mark is part of the spelling.
_ACCENTS = re.compile("[\u0300-\u036f]")

#: Names that Windows gives to no file or folder, whatever their ending.
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
#: Published addresses hold ð, ħ and þ, so these stay.
_PLAIN_LETTERS = {code: plain for code, plain in PLAIN_LETTERS.items() if chr(code) not in "ðħþ"}


def fold(text: str) -> str:
    """Fold an id, a tag or a path, so that it compares without regard to case or Unicode form."""
    return unicodedata.normalize("NFC", text).casefold()


def without_accents(text: str, accents: re.Pattern[str] = _ACCENTS) -> str:
    """Drop the accents from a text, and spell out variants such as "ﬁ" and "²"."""
    return unicodedata.normalize("NFC", accents.sub("", unicodedata.normalize("NFKD", text)))


def alphabetical(text: str) -> tuple[str, str]:
    """Return the key that sorts a name or title, with each accented letter beside its plain one."""
    return without_accents(text.casefold()).translate(PLAIN_LETTERS), fold(text)


def without_marks(text: str) -> str:
    """Drop the combining marks of every script from a text, and change nothing else."""
    parts = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFC", "".join(c for c in parts if not unicodedata.combining(c)))


def slugify(text: str) -> str:
    """Join the words of a text with hyphens, in lower case and without accents, in any script."""
    bare = re.sub("['’]", "", without_accents(text.casefold())).translate(_PLAIN_LETTERS)
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in bare).split()
    return "-".join(words)[:80].rstrip("-")


@lru_cache(maxsize=4096)
def tag_slug(name: str) -> str:
    """Name a tag's folder. Two spellings are the same tag if they have the same slug.

    "Deep learning" and "deep-learning" are one tag, but "C", "C++" and "C#" are three.
    """
    spelt = re.sub(r"(?<=\w)#", " sharp ", name).replace("+", " plus ")
    slug = slugify(spelt) or "-".join(f"{ord(character):x}" for character in name[:12])
    return f"{slug}-tag" if WINDOWS_DEVICE.fullmatch(slug) else slug


def unused(name: str, taken: Container[str]) -> str:
    """Return a name if it is free, or else the first free one of ``name-2``, ``name-3``, ..."""
    candidates = chain([name], (f"{name}-{n}" for n in count(2)))
    return next(candidate for candidate in candidates if candidate not in taken)


def humanize(name: str) -> str:
    """Make a title from the name of a file or folder."""
    words = re.sub(r"[-_]+", " ", name).strip() or name
    return "CV" if words == "cv" else words[:1].upper() + words[1:]
