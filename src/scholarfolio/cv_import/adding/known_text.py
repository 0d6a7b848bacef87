"""Telling which text a site already has, whatever its markup and its line breaks."""

import re
from collections.abc import Iterable
from itertools import accumulate

from scholarfolio.model.slugs import without_accents

_MARKUP = re.compile(r"</?su[bp]>|&#\d+;|(?<=\])\([^()\s]*\)")
_BETWEEN_PHRASES = re.compile(r"[^\w '’*&+#-]+| - ")
#: A text of fewer letters may be a part of another name, as "Nature" is of "Nature Physics".
_TELLING_LENGTH = 60


class KnownText:
    """The letters of some pages as typed. What an owner hid in a comment is not brought back."""

    def __init__(self, texts: Iterable[str]) -> None:
        phrases = _phrases("\n".join(texts))
        self._letters = "".join(phrases)
        self._edges = {0, *accumulate(map(len, phrases))}

    def count(self, markdown: str) -> int:
        """Count the places that have a text."""
        letters = "".join(_phrases(markdown))
        if len(letters) >= _TELLING_LENGTH or not letters:
            return self._letters.count(letters)
        found = re.finditer(re.escape(letters), self._letters)
        return sum(self._edges.issuperset(each.span()) for each in found)


def _phrases(markdown: str) -> list[str]:
    text = without_accents(_MARKUP.sub("", markdown).casefold())
    return [re.sub(r"[\W_]+", "", phrase) for phrase in _BETWEEN_PHRASES.split(text)]
