"""A digest that tells whether a paper is as it was in the last build."""

from dataclasses import fields
from functools import lru_cache

from scholarfolio.bibliography.library import Library
from scholarfolio.content.authorship import Matches
from scholarfolio.model.paper import Author, Paper
from scholarfolio.storage.cache import digest

#: These change whenever an entry is added further up the file.
_LINES = ("location", "people_line", "link_lines")
#: These may be very long, and are digested in a quicker way.
_LONG = ("authors", "fields")
_ORDINARY = [each.name for each in fields(Paper) if each.name not in (*_LINES, *_LONG)]


def paper_stamp(paper: Paper) -> str:
    """Digest all that a paper holds, but not the place where it was typed."""
    ordinary = repr([getattr(paper, name) for name in _ORDINARY])
    authors = "".join(map(_author_stamp, paper.authors))
    return digest(ordinary, authors, *(text for pair in paper.fields for text in pair))


@lru_cache(maxsize=65536)
def _author_stamp(author: Author) -> str:
    return digest(repr(author))[:24]


class PaperStamps:
    """The digests of a catalog's papers, with whose they are. All languages share them."""

    def __init__(self, library: Library | None = None) -> None:
        self._library = library or Library()  # which keeps its papers' ids theirs
        stamps = self._library.paper_stamps
        #: Of the papers that linking has left as they were read, by their ids.
        self._as_read = {id(paper): stamps.get(paper.key) for paper in self._library.papers}
        self._made: dict[str, str] = {}

    def of(self, paper: Paper, matches: Matches) -> str:
        if paper.key not in self._made:
            whose = matches.people.get(paper.key), matches.names.get(paper.key)
            self._made[paper.key] = f"{self._as_read.get(id(paper)) or paper_stamp(paper)} {whose}"
        return self._made[paper.key]
