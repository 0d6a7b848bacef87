"""References that are typed as free text, in any common style."""

from scholarfolio.sources.typed_reference.known_title import (
    read_citation,
    read_numbers,
    split_authors,
)
from scholarfolio.sources.typed_reference.reading import (
    ListContext,
    TypedReference,
    read_reference,
)

__all__ = [
    "ListContext",
    "TypedReference",
    "read_citation",
    "read_numbers",
    "read_reference",
    "split_authors",
]
