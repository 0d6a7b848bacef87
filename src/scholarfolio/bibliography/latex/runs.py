"""Flat runs of styled text, and the nested Text that they make."""

import re
import unicodedata
from itertools import groupby
from typing import NamedTuple

from scholarfolio.model.text import Span, SpanKind, Text

SpanStyle = tuple[SpanKind, str]  #: a style, and its target if it is a link


class TextRun(NamedTuple):
    styles: tuple[SpanStyle, ...]
    text: str
    formula: str = ""


def text_of(runs: list[TextRun], paragraphs: bool) -> Text:
    return Text(_nest(_respace(runs, paragraphs)))


def _respace(runs: list[TextRun], paragraphs: bool) -> list[TextRun]:
    """Join runs of one style, and leave single spaces, none of them at either end."""
    joined: list[TextRun] = []
    for (styles, is_formula), group in groupby(runs, lambda run: (run.styles, bool(run.formula))):
        if is_formula:
            joined += group
            continue
        text = unicodedata.normalize("NFC", "".join(run.text for run in group))
        text = re.sub(
            r"\s{2,}|[^\S ]", lambda gap: "\n\n" if paragraphs and "\n\n" in gap[0] else " ", text
        )
        if not joined or joined[-1].text[-1].isspace():
            text = text.lstrip()
        if text:
            joined.append(TextRun(styles, text))
    while joined and not joined[-1].text.strip():
        joined.pop()
    return [*joined[:-1], joined[-1]._replace(text=joined[-1].text.rstrip())] if joined else []


def _nest(runs: list[TextRun], depth: int = 0) -> tuple[Span, ...]:
    spans: list[Span] = []
    for style, group in groupby(runs, lambda run: run.styles[depth : depth + 1]):
        if style:
            spans.append(Span(style[0][0], "", _nest(list(group), depth + 1), style[0][1]))
        else:
            spans += (Span("math" if r.formula else "text", r.text, (), r.formula) for r in group)
    return tuple(spans)
