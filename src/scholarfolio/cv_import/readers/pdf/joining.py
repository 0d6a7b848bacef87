"""Joining lines that wrapped, with their broken words and addresses mended."""

import re
from collections.abc import Iterable

from scholarfolio.model.styled_text import PLAIN, StyledText
from scholarfolio.model.text import is_wide
from scholarfolio.sources.years import MODERN_YEAR

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_ADDRESS = re.compile(r"https?:|www\.|\b10\.\d{4,5}/|doi\.org|(?i:doi:)10\.|^10\.(?:\d{4,5})?$")
_INSIDE_ADDRESS = re.compile(r"[\d/_=]|\w\.\w")
_YEAR = re.compile(rf"\(?{MODERN_YEAR}\)?[.,;]?")
_AFTER_OPEN_HYPHEN = ("and", "or", "und", "oder", "bzw", "et", "en")
#: Words that are seldom the first syllables of another.
_COMPOUNDING = (
    *("self", "cross", "well", "high", "low", "long", "short", "large", "small", "peer"),
    *("first", "third", "early", "two", "three", "four"),
)


def is_in_address(line: str) -> bool:
    """Tell whether a line ends in a URL or a DOI."""
    return bool(_ADDRESS.search(line.rpartition(" ")[2]))


class Joiner:
    """Judges each hyphen at a line's end by the words that the document has elsewhere."""

    def __init__(self, lines: Iterable[str], is_by_tex: bool) -> None:
        self._words: set[str] = set()
        broken, open_word = [], ""
        for line in lines:
            words = _WORD.findall(line.casefold())
            if open_word and words and line[0].islower():
                broken.append((open_word, words.pop(0)))
            open_word = words.pop() if words and line[-2:-1].isalpha() and line[-1] == "-" else ""
            self._words.update(words, *(word.split("-") for word in words if "-" in word))
        whole = sum(first + second in self._words for first, second in broken)
        parted = sum(f"{first}-{second}" in self._words for first, second in broken)
        self._is_hyphenated = is_by_tex or whole > parted

    def joined(self, lines: list[StyledText]) -> StyledText:
        parts, word = [lines[0]], lines[0].plain.rpartition(" ")[2]
        for line in lines[1:]:
            above, start = parts[-1], line.plain.partition(" ")[0]
            glue = self._glue(word, start, above, line)
            if glue is None:
                parts[-1], word = above[:-1], word[:-1]
            elif glue:
                style = above.styles[-1] if above.styles[-1] == line.styles[0] else PLAIN
                parts.append(StyledText.of(glue, style))
            parts.append(line)
            word = f"{word[-300:]}{glue or ''}{line.plain}".rpartition(" ")[2]
        return StyledText.joined(parts)

    def _glue(self, end: str, start: str, above: StyledText, line: StyledText) -> str | None:
        """Return what stands between two lines, or None if the first must lose its hyphen."""
        url = above.styles[-1].url
        if url and url == line.styles[0].url and len(end) > 3:
            seam = end[-8:].lstrip("(<") + start[:4].rstrip(".,;)")
            if seam in url and (_ADDRESS.search(end) or _INSIDE_ADDRESS.search(end + start)):
                return ""
            if end[-1] == "-" and _ADDRESS.search(end) and seam.replace("-", "") in url:
                return None
        if _ADDRESS.search(end):
            is_link_ended = url and not line.styles[0].url and url.endswith(end[-6:])
            is_cut = not is_link_ended and _goes_on_address(end, start, " " not in above.plain)
            return "" if is_cut else " "
        if len(end) > 1 and end[-1] == "-":
            if (
                start.rstrip(".") in _AFTER_OPEN_HYPHEN
                and end[:-1].casefold() + start not in self._words
            ):
                return " "
            return None if self._is_typesetters(end[:-1], start) else ""
        is_closed_up = len(end) > 1 and end[-1] in "–—/"
        return "" if is_closed_up or (is_wide(end[-1]) and is_wide(start[0])) else " "

    def _is_typesetters(self, end: str, start: str) -> bool:
        before, after = _WORD.findall(end), _WORD.match(start)
        if not (before and after and end[-1].isalpha()):
            return False
        first, second = before[-1].casefold(), after[0].casefold()
        if f"{first}-{second}" in self._words or (start[0].isupper() and not end.isupper()):
            return False
        if first + second in self._words:
            return True
        if not self._is_hyphenated or "-" in first + second or end[-1].isupper():
            return False
        are_words = all(len(part) > 3 and part in self._words for part in (first, second))
        return not (are_words or first in _COMPOUNDING or len(first) < 2)


def _goes_on_address(end: str, start: str, fills_line: bool) -> bool:
    if "@" in start or (_ADDRESS.match(start) and not end.endswith(("/", ":"))):
        return False
    if end[-1] in "-_=?&#%~(" or end.endswith(("://", ":", "doi.org/")) or start[0] in "./_-":
        return True
    is_inside = bool(_INSIDE_ADDRESS.search(start)) and start[0] not in "(["
    if end[-1] == "/":
        return not start.startswith("http") and (
            is_inside or start[0].islower() or bool(re.search(r"10\.\d+/$", end))
        )
    if end[-1] == ".":
        is_word = start[0].isupper() and not re.search(r"\d", start)
        is_year = _YEAR.fullmatch(start) and not end[-2:-1].isalpha()
        return not (is_word or is_year or start.endswith(":")) and (is_inside or start[0].islower())
    return fills_line and is_inside and end[-1] not in ",;"
