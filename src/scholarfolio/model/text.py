"""Short formatted text, such as a paper's title, independent of any output format."""

from dataclasses import dataclass
from typing import Literal

SpanKind = Literal["text", "emph", "strong", "sub", "sup", "smallcaps", "code", "link", "math"]


@dataclass(frozen=True, slots=True)
class Span:
    """``text`` and ``math`` are leaves; every other kind wraps its children."""

    kind: SpanKind
    text: str = ""  #: a leaf's characters; for ``math``, its reading in plain Unicode
    children: tuple["Span", ...] = ()
    source: str = ""  #: the URL of a ``link``, the LaTeX of ``math``

    @property
    def plain(self) -> str:
        return self.text + "".join(child.plain for child in self.children)


@dataclass(frozen=True, slots=True)
class Text:
    spans: tuple[Span, ...] = ()

    @classmethod
    def of(cls, plain: str) -> "Text":
        return cls((Span("text", plain),) if plain else ())

    @property
    def plain(self) -> str:
        return "".join(span.plain for span in self.spans)

    def __bool__(self) -> bool:
        return bool(self.spans)
