"""Formulas in front matter, which is otherwise plain text."""

from scholarfolio.bibliography.latex.maths import as_plain_text
from scholarfolio.content.reading.fields import Fields
from scholarfolio.maths.delimiters import pieces
from scholarfolio.maths.mathml import complaint
from scholarfolio.model.text import Span, Text, shorten


def text_with_formulas(fields: Fields, key: str) -> Text:
    spans = []
    for piece in filter(None, pieces(fields.text(key))):
        if isinstance(piece, str):
            spans.append(Span("text", piece))
            continue
        if cause := complaint(piece.latex):
            message = f'the formula "{shorten(piece.latex, 60)}" is shown as text, since {cause}'
            fields.complain(fields.location(key).line, message)
        spans.append(Span("math", as_plain_text(piece.latex), (), piece.latex))
    return Text(tuple(spans))
