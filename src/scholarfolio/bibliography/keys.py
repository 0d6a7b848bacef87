"""Citation keys: how they are compared, quoted in messages and turned into folder names."""

import hashlib
import re
import unicodedata

_PLAIN = re.compile(r"[A-Za-z0-9_-]{1,100}")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def fold_key(key: str) -> str:
    """BibTeX ignores the case of keys, and so do many file systems."""
    return unicodedata.normalize("NFC", key).lower()


def slug_for(key: str) -> str:
    """The folder of a paper's page. It depends on the key alone, so that its URL never moves."""
    folded = fold_key(key)
    if _PLAIN.fullmatch(folded) and not _WINDOWS_DEVICE.fullmatch(folded):
        return folded
    bare = "".join(c for c in unicodedata.normalize("NFD", folded) if not unicodedata.combining(c))
    stem = "-".join(re.findall(r"[a-z0-9]+", bare))[:60].rstrip("-") or "paper"
    digest = hashlib.sha256(folded.encode(errors="replace")).hexdigest()
    return f"{stem}-{digest[:8]}"


def quoted(typed: str) -> str:
    """What a user typed, short enough for a one-line message."""
    return f'"{typed}"' if len(typed) <= 80 else f'"{typed[:77]}..."'
