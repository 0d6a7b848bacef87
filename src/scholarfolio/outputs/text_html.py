"""Formatted text as HTML."""

from collections.abc import Iterable

from markupsafe import Markup, escape

from scholarfolio.maths.mathml import to_mathml
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.text import Span, Text

_TAGS = {"emph": "i", "strong": "b", "sub": "sub", "sup": "sup", "code": "code"}


def to_html(text: Text, *, links: bool = True) -> Markup:
    """Pass ``links=False`` for text that goes inside a link."""
    return Markup(_spans(text.spans, links))


def _spans(spans: Iterable[Span], links: bool) -> str:
    return "".join(_span(span, links) for span in spans)


def _span(span: Span, links: bool) -> str:
    if span.kind == "text":
        return str(escape(span.text)).replace("\n\n", "<br><br>")
    if span.kind == "math":
        return to_mathml(span.source) or str(escape(span.text))
    inner = _spans(span.children, links and span.kind != "link")
    if span.kind == "link":
        is_link = links and is_allowed_url(span.source)
        return f'<a href="{escape(span.source)}">{inner}</a>' if is_link else inner
    if span.kind == "smallcaps":
        return f'<span class="sf-smallcaps">{inner}</span>'
    return f"<{_TAGS[span.kind]}>{inner}</{_TAGS[span.kind]}>"


def shorten(text: str, length: int = 200) -> str:
    text = " ".join(text[: length * 4].split())
    if len(text) <= length:
        return text
    cut = text[: length - 1]
    return (cut.rpartition(" ")[0] if " " in cut[-30:] else cut).rstrip(",;:") + "…"
