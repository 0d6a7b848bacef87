"""Names for folders and anchors."""

import re
import unicodedata
from collections.abc import Container
from functools import lru_cache
from itertools import chain, count

#: Names that Windows gives to no file or folder, whatever their ending.
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def slugify(text: str) -> str:
    """Lower-case words joined by hyphens. Accents go; other scripts stay as they are."""
    bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    bare = unicodedata.normalize("NFC", re.sub("['’]", "", bare)).translate(_UNACCENTED)
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in bare).split()
    return "-".join(words)[:80].rstrip("-")


@lru_cache(maxsize=4096)
def tag_slug(name: str) -> str:
    """Give a tag's folder name. Two spellings are the same tag if they have the same slug.

    "Deep learning" and "deep-learning" are one tag, but "C", "C++" and "C#" are three.
    """
    spelt = re.sub(r"(?<=\w)#", " sharp ", name).replace("+", " plus ")
    slug = slugify(spelt) or "-".join(f"{ord(character):x}" for character in name[:12])
    return f"{slug}-tag" if WINDOWS_DEVICE.fullmatch(slug) else slug


def unused(name: str, taken: Container[str]) -> str:
    """The name itself, else the first free one of ``name-2``, ``name-3``, ..."""
    candidates = chain([name], (f"{name}-{n}" for n in count(2)))
    return next(candidate for candidate in candidates if candidate not in taken)


def humanize(name: str) -> str:
    """A title for a file or folder that has none."""
    words = re.sub(r"[-_]+", " ", name).strip() or name
    return "CV" if words == "cv" else words[:1].upper() + words[1:]
