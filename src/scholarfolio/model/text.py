"""Short formatted text, such as a paper's title, independent of any output format."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

SpanKind = Literal[
    "text", "emph", "strong", "sub", "sup", "smallcaps", "code", "link", "math",
    # In a reference: one of the site's people, the marks after a name, and names left out.
    "person", "marks", "gap",
]  # fmt: skip


class Span(NamedTuple):
    """Either a leaf with ``text``, or a style or link around its ``children``."""

    kind: SpanKind
    text: str = ""  #: a leaf's characters; for ``math``, its reading in plain Unicode
    children: tuple["Span", ...] = ()
    source: str = ""  #: the URL of a ``link``, the LaTeX of ``math``, the id of a ``person``

    @property
    def plain(self) -> str:
        if not self.children:
            return self.text
        return self.text + "".join(child.plain for child in self.children)


@dataclass(frozen=True, slots=True)
class Text:
    spans: tuple[Span, ...] = ()

    @classmethod
    def of(cls, plain: str) -> "Text":
        return cls((Span("text", plain),) if plain else ())

    @classmethod
    def joined(cls, parts: Iterable["Text"], separator: str) -> "Text":
        """Join the texts that are not empty, with a separator between them."""
        gap = Span("text", separator)
        return cls(tuple(span for part in parts if part for span in (gap, *part.spans))[1:])

    @property
    def plain(self) -> str:
        return "".join([span.plain for span in self.spans])

    def __bool__(self) -> bool:
        return bool(self.spans)


def merged(spans: Iterable[Span]) -> tuple[Span, ...]:
    """Join each run of neighbouring spans of plain text into one span."""
    made: list[Span] = []
    for span in spans:
        if made and span.kind == made[-1].kind == "text":
            made[-1] = Span("text", made[-1].text + span.text)
        else:
            made.append(span)
    return tuple(made)


def shorten(text: str, length: int = 200) -> str:
    """Cut a text between words and add an ellipsis, if it is longer than ``length``."""
    text = " ".join(text[: length * 4].split())
    if len(text) <= length:
        return text
    cut = text[: length - 1]
    return (cut.rpartition(" ")[0] if " " in cut[-30:] else cut).rstrip(",;:") + "…"


def is_wide(letter: str) -> bool:
    """Tell whether a character is as wide as an ideograph."""
    return unicodedata.east_asian_width(letter) in "WF"
