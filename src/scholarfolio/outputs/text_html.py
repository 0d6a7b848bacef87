"""Formatted text as HTML."""

from collections.abc import Callable, Iterable

from markupsafe import Markup, escape

from scholarfolio.maths.mathml import to_mathml
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.text import Span, Text

_TAGS = {
    "emph": "<i>{}</i>",
    "strong": "<b>{}</b>",
    "sub": "<sub>{}</sub>",
    "sup": "<sup>{}</sup>",
    "marks": "<sup>{}</sup>",
    "code": "<code>{}</code>",
    "smallcaps": '<span class="sf-smallcaps">{}</span>',
    "gap": '<span class="sf-gap">{}</span>',
}


def to_html(
    text: Text, *, links: bool = True, person: Callable[[Span], str] | None = None
) -> Markup:
    """Pass ``links=False`` for text that goes inside a link. ``person`` draws a person's name."""

    def joined(spans: Iterable[Span], links: bool) -> str:
        return "".join(one(span, links) for span in spans)

    def one(span: Span, links: bool) -> str:
        if span.kind == "math" and (mathml := to_mathml(span.source)):
            return mathml
        if span.kind == "person" and person:
            return person(span)
        inner = str(escape(span.text)).replace("\n\n", "<br><br>")
        inner += joined(span.children, links and span.kind != "link")
        if span.kind == "link" and links and is_allowed_url(span.source):
            return f'<a href="{escape(span.source)}">{inner}</a>'
        return _TAGS.get(span.kind, "{}").format(inner)

    return Markup(joined(text.spans, links))
