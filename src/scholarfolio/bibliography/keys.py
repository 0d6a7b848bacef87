"""Citation keys: making them, comparing them, and turning them into folder names.

A paper's page is ``papers/<slug>/``. A plain key is its own slug, in lower case. Any other key gets
its ASCII words and a digest, so that no two keys share a slug and no other entry can change it:
``DBLP:conf/tide/Orrin19`` gives ``dblp-conf-tide-orrin19-40eced28``. Sites have published these
addresses, so the rule must not change.
"""

import hashlib
import re
import unicodedata
from collections.abc import Container

from scholarfolio.model.paper import Paper
from scholarfolio.model.slugs import WINDOWS_DEVICE, slugify, unused, without_marks

_PLAIN = re.compile(r"[A-Za-z0-9_-]{1,100}")
#: A key that can be its page's address unchanged, and is no serial number or hash.
_READABLE = re.compile(r"(?![0-9a-f-]{20})[A-Za-z]{2}[A-Za-z0-9_-]{0,58}")
SMALL_WORDS = frozenset(
    """a an the on of in for to and or is are do does how what why when who can from with by at as
    towards toward der die das ein eine le la les un une el los las il de du""".split()  # noqa: SIM905
)


def fold_key(key: str) -> str:
    """Put a key in lower case for comparing, since BibTeX and many file systems ignore case."""
    return unicodedata.normalize("NFC", key).lower()


def slug_for(key: str) -> str:
    """Name the folder of a paper's page after its key alone, so that its URL never moves."""
    folded = fold_key(key)
    if _PLAIN.fullmatch(folded) and not WINDOWS_DEVICE.fullmatch(folded):
        return folded
    stem = "-".join(re.findall(r"[a-z0-9]+", without_marks(folded)))[:60].rstrip("-") or "paper"
    digest = hashlib.sha256(folded.encode(errors="replace")).hexdigest()
    return f"{stem}-{digest[:8]}"


def is_readable(key: str) -> bool:
    return _READABLE.fullmatch(key) is not None


def new_key(paper: Paper, taken_slugs: Container[str]) -> str:
    """Make a key for a new entry, such as ``okafor2025late``."""
    name = _words(paper.creators[0].family) if paper.creators else []
    if name[:1] == ["the"] or len(name) > 3 or (name and not paper.creators[0].given):
        name = [word for word in name if word not in SMALL_WORDS][:1] or name[:1]  # a team
    title = (word for word in _words(paper.title.plain) if word not in SMALL_WORDS)
    word = next((word for word in title if len(word) > 1 and word[0].isalpha()), "")
    stem = f"{''.join(name)[:20] or 'paper'}{paper.year or ''}{word[:20]}"
    return unused(stem if slug_for(stem) == stem else f"paper{stem}", taken_slugs)


def stand_in_key(title: str) -> str:
    """Make a key for an entry that has none. It is not saved, so a change here moves its page."""
    return "-".join(re.findall(r"\w+", title.lower())[:4]) or "untitled"


def _words(text: str) -> list[str]:
    return re.findall("[a-z0-9]+", slugify(text))
