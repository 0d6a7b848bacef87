"""The old site's regular expressions, which are run only if they cannot take long."""

import re
import warnings
from dataclasses import dataclass
from functools import lru_cache

#: The most ways of matching that one search may have to try.
_MAX_WAYS = 5_000_000
_MAX_LENGTH = 500
_PIECE = re.compile(
    r"(?s)\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\((?:\?(?:[:=!>]|<[=!]|[im]+:|[im]+(?=\)))?)?"
    r"|(?:[*+?]|\{\d*,?\d*\})[?+]?|."
)
#: Ruby's spellings that Python lacks.
_SPELLINGS = {r"\z": r"\Z", r"\h": "[0-9a-fA-F]"}


class FilterError(Exception):
    """A list's filter that cannot be applied. The message completes "the filter ..."."""


@dataclass
class _Group:
    """The ways in which a pattern's bracket can match, as far as the bracket has been read."""

    earlier: int = 0  #: of the alternatives before the last "|"
    ways: int = 1  #: of the current alternative
    last: int = 1  #: of the piece that a "*" would repeat


def matches(pattern: str, text: str, *, ignore_case: bool = False) -> bool:
    """Search a text as Ruby does."""
    if len(pattern) > _MAX_LENGTH or _ways(pattern, len(text)) > _MAX_WAYS:
        raise FilterError("has a pattern that could take too long")
    return _compiled(pattern, ignore_case).search(text) is not None


@lru_cache(maxsize=256)
def _compiled(pattern: str, ignore_case: bool) -> re.Pattern[str]:
    spelt = "".join(_SPELLINGS.get(piece, piece) for piece in _PIECE.findall(pattern))
    try:
        with warnings.catch_warnings(action="error"):  # Python only warns of [[:alpha:]]
            return re.compile(spelt, re.M | re.S | (re.I if ignore_case else 0))
    except (re.error, Warning, OverflowError, RecursionError):
        raise FilterError("has a pattern that cannot be read") from None


def _ways(pattern: str, length: int) -> int:
    """Give an upper bound on the ways that a search tries in a text of this length."""
    groups = [_Group()]
    for piece in _PIECE.findall(pattern):
        group = groups[-1]
        if piece == "(?":  # a comment or another flag could change what the rest means
            raise FilterError("has a pattern that cannot be read")
        if piece[0] == "(":
            groups.append(_Group())
        elif piece == ")" and len(groups) > 1:
            groups.pop()
            groups[-1].last = group.earlier + group.ways
            groups[-1].ways *= groups[-1].last
        elif piece == "|":
            groups[-1] = _Group(group.earlier + group.ways)
        elif piece[0] == "?":
            group.ways, group.last = 2 * group.ways, 2 * group.last
        elif piece[0] in "*+" or (piece[0] == "{" and len(piece) > 1):
            times = max([length, *map(int, re.findall(r"\d+", piece))]) + 1
            more = times * group.last ** min(times, 64)
            group.ways, group.last = group.ways * more, group.last * more
        else:
            group.last = 1
        if groups[-1].ways > _MAX_WAYS:
            return groups[-1].ways
    return (length + 1) * (groups[0].earlier + groups[0].ways)
