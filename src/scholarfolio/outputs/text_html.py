"""Formatted text as HTML."""

import re
from collections.abc import Callable, Iterable

from markupsafe import Markup, escape

from scholarfolio.maths.mathml import to_mathml
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.text import Span, Text

_NEEDS_ESCAPE = re.compile("[&<>'\"\n]")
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
    text: Text,
    *,
    links: bool = True,
    mathml: bool = True,
    person: Callable[[Span], str] | None = None,
) -> Markup:
    """Write a text as HTML. Inside a link, pass ``links=False``. ``person`` draws a name.

    A text that is to be copied needs ``mathml=False``, since MathML pastes as a row of letters.
    """

    def joined(spans: Iterable[Span], links: bool) -> str:
        return "".join([one(span, links) for span in spans])

    def one(span: Span, links: bool) -> str:
        if span.kind == "text" and not span.children:
            return _escaped(span.text)
        if span.kind == "math" and mathml and (formula := to_mathml(span.source)):
            return formula
        if span.kind == "person" and person:
            return person(span)
        inner = _escaped(span.text) + joined(span.children, links and span.kind != "link")
        if span.kind == "link" and links and is_allowed_url(span.source):
            return f'<a href="{escape(span.source)}">{inner}</a>'
        return _TAGS.get(span.kind, "{}").format(inner)

    return Markup(joined(text.spans, links))


def _escaped(text: str) -> str:
    if not _NEEDS_ESCAPE.search(text):
        return text
    return str(escape(text)).replace("\n\n", "<br><br>")
