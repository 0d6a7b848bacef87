"""The text of a block that shows a paper's record."""

from scholarfolio.bibliography.drafts import Draft, venue_field
from scholarfolio.bibliography.latex.reading import plain_text
from scholarfolio.model.styled_text import StyledText


def readable(draft: Draft) -> StyledText:
    """Write a record's authors, title, venue and year on one line."""
    choices = (
        ("author", "editor"),
        ("title",),
        (venue_field(draft.type), "journaltitle", "booktitle", "eventtitle", "publisher", "note"),
        ("year", "date"),
    )
    values = (next(filter(None, map(draft.fields.get, names)), "") for names in choices)
    return StyledText.of(
        ". ".join(plain_text(value).rstrip(".") for value in values if value) + "."
    )
