"""Readable, unique keys for new entries."""

import re
from collections.abc import Container

from scholarfolio.bibliography.keys import slug_for
from scholarfolio.model.paper import Paper
from scholarfolio.model.slugs import slugify, unused
from scholarfolio.sources.drafts import Draft

#: Such a key is its page's address as it stands, and is no serial number or hash.
_READABLE = re.compile(r"(?![0-9a-f-]{20})[A-Za-z]{2}[A-Za-z0-9_-]{0,58}")
_SMALL_WORDS = frozenset(
    """a an the on of in for to and or is are do does how what why when who can from with by at as
    towards toward der die das ein eine le la les un une el los las il de du""".split()  # noqa: SIM905
)


def choose_key(draft: Draft, taken_slugs: Container[str]) -> str:
    """An export's key stays if it can: its owner may cite the paper by it."""
    if _READABLE.fullmatch(draft.key) and slug_for(draft.key) not in taken_slugs:
        return draft.key
    return unused(_made_up(draft.paper), taken_slugs)


def _made_up(paper: Paper) -> str:
    """Such as ``okafor2025late``."""
    name = _words(paper.creators[0].family) if paper.creators else []
    if name[:1] == ["the"] or len(name) > 3 or (name and not paper.creators[0].given):
        name = [word for word in name if word not in _SMALL_WORDS][:1] or name[:1]  # a team
    title = (word for word in _words(paper.title.plain) if word not in _SMALL_WORDS)
    word = next((word for word in title if len(word) > 1 and word[0].isalpha()), "")
    stem = f"{''.join(name)[:20] or 'paper'}{paper.year or ''}{word[:20]}"
    return stem if slug_for(stem) == stem else f"paper{stem}"


def _words(text: str) -> list[str]:
    return re.findall("[a-z0-9]+", slugify(text))
