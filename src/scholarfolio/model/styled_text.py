"""Text with each character's emphasis and link, which can be cut wherever a pattern matches."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import compress, groupby
from operator import attrgetter
from typing import NamedTuple


class Style(NamedTuple):
    bold: bool = False
    italic: bool = False
    underline: bool = False
    small_caps: bool = False
    superscript: bool = False
    subscript: bool = False
    math: bool = False  #: the characters are a formula's LaTeX, without its dollar signs
    url: str = ""


PLAIN = Style()


@dataclass(frozen=True, slots=True)
class StyledText:
    plain: str = ""
    styles: tuple[Style, ...] = ()  #: one for each character

    @classmethod
    def of(cls, plain: str, style: Style = PLAIN) -> "StyledText":
        return cls(plain, (style,) * len(plain))

    @classmethod
    def joined(cls, parts: Iterable["StyledText"], separator: str = "") -> "StyledText":
        """Join the texts that are not empty, with a separator between them."""
        texts = [part for part in parts if part.plain]
        if len(texts) == 1:
            return texts[0]
        gap, styles = (PLAIN,) * len(separator), list[Style]()
        for text in texts:
            styles += (*gap, *text.styles)
        return cls(separator.join([text.plain for text in texts]), tuple(styles[len(gap) :]))

    def __len__(self) -> int:
        return len(self.plain)

    def __getitem__(self, part: slice) -> "StyledText":
        return StyledText(self.plain[part], self.styles[part])

    def __add__(self, other: "StyledText") -> "StyledText":
        return StyledText(self.plain + other.plain, self.styles + other.styles)

    def strip(self, characters: str | None = None) -> "StyledText":
        start = len(self) - len(self.plain.lstrip(characters))
        return self[start : start + len(self.plain.strip(characters))]

    def split(self, pattern: str | re.Pattern[str]) -> list["StyledText"]:
        """Split at each match of a pattern, and drop the matches."""
        cuts = [0, *(end for found in re.finditer(pattern, self.plain) for end in found.span())]
        return [self[a:b] for a, b in zip(cuts[::2], [*cuts[1::2], len(self)], strict=True)]

    def replace(self, pattern: str | re.Pattern[str], new: str) -> "StyledText":
        """Replace each match of a pattern by text in the style of the match's first character."""
        pieces, end = [], 0
        for found in re.finditer(pattern, self.plain):
            style = self.styles[found.start()] if found[0] else PLAIN
            pieces += [self[end : found.start()], StyledText.of(found.expand(new), style)]
            end = found.end()
        return StyledText.joined([*pieces, self[end:]]) if pieces else self

    def runs(self) -> Iterator[tuple[str, Style]]:
        """Give each longest stretch of characters that share a style."""
        start = 0
        for style, same in groupby(self.styles):
            end = start + len(list(same))
            yield self.plain[start:end], style
            start = end

    def share(self, emphasis: str) -> float:
        """Return the part of the letters and digits that have an emphasis, such as "bold"."""
        styles = list(compress(self.styles, map(str.isalnum, self.plain)))
        return sum(map(bool, map(attrgetter(emphasis), styles))) / (len(styles) or 1)
