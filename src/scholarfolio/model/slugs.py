"""Names for folders and anchors."""

import re
import unicodedata
from collections.abc import Container
from functools import lru_cache
from itertools import chain, count

from scholarfolio.model.accents import PLAIN_LETTERS, without_accents

#: Names that Windows gives to no file or folder, whatever their ending.
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
#: Published addresses hold ð, ħ and þ, so these stay.
_PLAIN_LETTERS = {code: plain for code, plain in PLAIN_LETTERS.items() if chr(code) not in "ðħþ"}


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
