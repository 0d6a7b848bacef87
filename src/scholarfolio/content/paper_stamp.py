"""A digest that tells whether a paper is as it was in the last build."""

from dataclasses import fields
from functools import lru_cache

from scholarfolio.content.authorship import Matches
from scholarfolio.model.paper import Author, Paper
from scholarfolio.storage.cache import digest

#: These change whenever an entry is added further up the file.
_LINES = ("location", "people_line", "link_lines")
#: These may be very long, and are digested in a quicker way.
_LONG = ("authors", "fields")
_ORDINARY = [each.name for each in fields(Paper) if each.name not in (*_LINES, *_LONG)]


def paper_stamp(paper: Paper, matches: Matches | None = None) -> str:
    """Digest all that a paper holds and whose it is, but not the place where it was typed."""
    whose = matches and (matches.people.get(paper.key), matches.names.get(paper.key))
    ordinary = repr([whose, *(getattr(paper, name) for name in _ORDINARY)])
    authors = "".join(map(_author_stamp, paper.authors))
    return digest(ordinary, authors, *(text for pair in paper.fields for text in pair))


@lru_cache(maxsize=65536)
def _author_stamp(author: Author) -> str:
    return digest(repr(author))[:24]
