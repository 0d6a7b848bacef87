"""Flat runs of styled text, and the nested spans that they make."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from scholarfolio.model.text import Span, SpanKind, merged


class Run(NamedTuple):
    styles: tuple[tuple[SpanKind, str], ...]  #: outermost first, each with its target if a link
    span: Span

    def with_text(self, text: str) -> "Run":
        return Run(self.styles, self.span._replace(text=text))


def respaced(runs: list[Run], paragraphs: bool) -> list[Run]:
    """Join runs of one style, and leave single spaces, none of them at either end."""
    joined: list[Run] = []
    for (styles, kind), group in groupby(runs, lambda run: (run.styles, run.span.kind)):
        if kind == "math":
            joined += group
            continue
        text = unicodedata.normalize("NFC", "".join(run.span.text for run in group))
        text = re.sub(
            r"\s{2,}|[^\S ]", lambda gap: "\n\n" if paragraphs and "\n\n" in gap[0] else " ", text
        )
        if not joined or joined[-1].span.text[-1].isspace():
            text = text.lstrip()
        if text:
            joined.append(Run(styles, Span("text", text)))
    while joined and not joined[-1].span.text.strip():
        joined.pop()
    return [*joined[:-1], joined[-1].with_text(joined[-1].span.text.rstrip())] if joined else []


def nested(runs: Iterable[Run], depth: int = 0) -> tuple[Span, ...]:
    """Nest runs into spans, so that neighbours with the same style share one span."""
    spans: list[Span] = []
    for style, group in groupby(runs, lambda run: run.styles[depth : depth + 1]):
        if style:
            spans.append(Span(style[0][0], "", nested(group, depth + 1), style[0][1]))
        else:
            spans += merged(run.span for run in group)
    return tuple(spans)
