"""Telling which text a site already has, whatever its markup and its line breaks."""

import re
from collections.abc import Iterable
from itertools import accumulate

from scholarfolio.cv_import.outcome import Part, ProfileFact
from scholarfolio.cv_import.writing.pages import markdown_of
from scholarfolio.model.slugs import without_accents
from scholarfolio.starter.entries import EntryDraft

_MARKUP = re.compile(r"</?su[bp]>|&#\d+;|(?<=\])\([^()\s]*\)")
#: A text of fewer letters may be a part of something else, as "Nature" is of "Nature Physics".
_TELLING_LENGTH = 60


class KnownText:
    """Some pages as they are typed. What an owner hid in a comment is not brought back."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._text = "\n".join(texts)
        lines = [*map(_letters, self._text.split("\n"))]
        self._letters = "".join(lines)
        self._line_ends = {0, *accumulate(map(len, lines))}

    def count(self, part: Part) -> int:
        """Count the places that have a part, as it would be written or as the CV has it."""
        if isinstance(fact := part.result, ProfileFact):
            return self._letters.count(_letters(fact.value))
        if not isinstance(part.result, EntryDraft):
            letters = _letters(markdown_of(part))
            is_telling = len(letters) >= _TELLING_LENGTH or not letters
            return self._letters.count(letters) if is_telling else self._count_lines(letters)
        if written := self._text.count(markdown_of(part)):
            return written
        # Words that take their date from a heading may stand under any year.
        typed, date = "\n".join(b.text.plain for b in part.blocks), part.result.when.typed
        return self._count_lines(_letters(typed)) if date and date in typed else 0

    def _count_lines(self, letters: str) -> int:
        count, start = 0, -1
        while (start := self._letters.find(letters, start + 1)) >= 0:
            count += self._line_ends.issuperset((start, start + len(letters)))
        return count


def _letters(markdown: str) -> str:
    return re.sub(r"[\W_]+", "", without_accents(_MARKUP.sub("", markdown).casefold()))
