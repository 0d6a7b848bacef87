"""Telling whether two entries describe the same paper.

A paper that is added twice is easy to notice, and one that is wrongly left out is not. So titles
must be equal, not merely similar, and any fact that differs makes them two papers.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from scholarfolio.bibliography.identifiers import Identifier, pubmed_ids, read_identifier
from scholarfolio.model.paper import Author, Paper
from scholarfolio.model.slugs import PLAIN_LETTERS, without_accents

_REVIEWED = {"journal", "conference", "chapter", "book"}
_DEPOSITS = {"dataset", "software", "report", "other"}
#: A title shorter than this, such as "Guest editorial", says little about which paper it is.
_TELLING_LENGTH = 20
_FILLERS = {"the", "of", "on", "and", "in", "for", "proceedings", "proc"}


def words(text: str) -> list[str]:
    """Split a text into words without case, accents or punctuation. "C++" is not "C"."""
    folded = without_accents(text.casefold()).translate(PLAIN_LETTERS)
    return re.findall(r"[^\W_]+[+#]*", folded.replace("&", " and "))


def squeezed(text: str) -> str:
    return "".join(words(text))


@dataclass(frozen=True, slots=True)
class Identity:
    """The identifiers and titles by which a paper is compared, worked out once."""

    paper: Paper
    ids: frozenset[Identifier]
    related: frozenset[Identifier]  #: the ids of its preprint or its published version
    title: str
    main_title: str  #: the title, less a subtitle that its publisher keeps apart

    @classmethod
    def of(
        cls, paper: Paper, related: Iterable[Identifier] = (), main_title: str = ""
    ) -> "Identity":
        own = (read_identifier(typed) for typed in (paper.doi, paper.arxiv) if typed)
        ids = frozenset(id.unversioned for id in (*own, *pubmed_ids(paper)) if id)
        title = squeezed(paper.title.plain)
        subtitle = " ".join(words(paper.title.plain)[len(words(main_title)) :])
        numbered = re.search(r"\b(?:part|vol|volume|\d+|[ivx]+)\b", subtitle)
        main = title if numbered or not main_title else squeezed(main_title)
        return cls(paper, ids, frozenset(id.unversioned for id in related), title, main)

    def id(self, kind: str) -> str:
        return next((id.value for id in self.ids if id.kind == kind), "")


def is_provisional(paper: Paper) -> bool:
    return paper.type == "preprint" or bool(paper.status)


def supersedes(new: Paper, listed: Paper) -> bool:
    """Tell whether a new entry for a listed paper is that paper's published version."""
    return is_provisional(listed) and new.type in _REVIEWED and not new.status


def is_same_work(a: Identity, b: Identity) -> bool:
    return share_an_id(a, b) or look_alike(a, b)


def share_an_id(a: Identity, b: Identity) -> bool:
    if is_provisional(a.paper) or is_provisional(b.paper):
        return bool(a.ids & (b.ids | b.related) or a.related & b.ids)
    if a.id("doi") and b.id("doi"):  # One preprint can lead to a conference and a journal paper.
        # Lists that are kept by hand do hold ids that were pasted into the wrong entry.
        pasted = a.title != b.title and _clash(a.paper.pages, b.paper.pages)
        return a.id("doi") == b.id("doi") and not pasted
    return bool(a.ids & b.ids) and a.title == b.title


def look_alike(a: Identity, b: Identity) -> bool:
    if not a.title or (a.title not in (b.title, b.main_title) and a.main_title != b.title):
        return False
    x, y = a.paper, b.paper
    if _differ(a, b, "arxiv") or not share_authors(x, y):
        return False
    years = abs(x.year - y.year) if x.year and y.year else 0
    telling = len(a.title.encode()) >= _TELLING_LENGTH
    if is_provisional(x) or is_provisional(y):
        others = {paper.type for paper in (x, y) if not is_provisional(paper)}
        return others <= {*_REVIEWED, "report", "other"} and (telling or years <= 2)
    if _differ(a, b, "doi"):  # Zenodo gives a deposit one DOI, and each of its versions another
        one_host = a.id("doi").partition("/")[0] == b.id("doi").partition("/")[0]
        return one_host and {x.type, y.type} <= _DEPOSITS and not years
    return _same_publication(x, y, years, telling=telling)


def share_authors(x: Paper, y: Paper) -> bool:
    """Tell whether two papers share at least half of the shorter list of names, if any."""
    lists = [set(family_names(paper.creators)) for paper in (x, y)]
    return 2 * len(lists[0] & lists[1]) >= min(map(len, lists))


def family_names(authors: Iterable[Author]) -> list[str]:
    """Return each family name's last word, since services disagree on where the name starts."""
    return [(words(author.family) or [""])[-1] for author in authors]


def _differ(a: Identity, b: Identity, kind: str) -> bool:
    return bool(a.id(kind) and b.id(kind)) and a.id(kind) != b.id(kind)


def _clash(first: str, second: str) -> bool:
    return bool(first and second) and words(first)[:1] != words(second)[:1]


def _same_publication(x: Paper, y: Paper, years: int, *, telling: bool) -> bool:
    if not (x.year or x.venue) or not (y.year or y.venue):  # too bare for its type to count
        return True
    if years > 1 or _clash(x.edition, y.edition):
        return False
    if x.type == y.type and _clash(x.volume, y.volume):
        return False
    # Slides and posters bear their paper's title, and have only an address of their own.
    if "other" in (x.type, y.type) and any(_has_other_address(*pair) for pair in ((x, y), (y, x))):
        return False
    venues = _venue_words(x.venue.plain), _venue_words(y.venue.plain)
    # Scopus and Crossref give a book's series as the venue of its papers.
    series = _venue_words(y.series), _venue_words(x.series)
    one_venue = _abbreviates(*venues) or any(map(_abbreviates, venues, series))
    unopposed = one_venue or not all(venues)
    if not telling:
        return unopposed and not (years or _clash(x.number, y.number) or _clash(x.pages, y.pages))
    if one_venue:  # Google Scholar files many conference papers as articles
        return True
    # Crossref files a paper in Springer's proceedings as a chapter.
    types = {"conference" if p.type == "chapter" else p.type for p in (x, y)} - {"other"}
    # An article is often online a year before its issue, and a series of books may print a
    # conference's papers in the next year. Any other conference has one date.
    is_late = types == {"journal"} or max(x, y, key=lambda paper: paper.year or 0).series
    if len(types) > 1 or (years and not is_late):
        return False
    if x.pages and y.pages:
        return not _clash(x.pages, y.pages)
    return unopposed or _may_be_one_venue(*venues)


def _has_other_address(paper: Paper, other: Paper) -> bool:
    has_own_address = paper.type == "other" and bool(paper.url) and not paper.doi
    return has_own_address and bool(other.url or other.doi) and paper.url != other.url


def _venue_words(venue: str) -> list[str]:
    return [word for word in words(venue) if word not in _FILLERS and word[0].isalpha()]


def _abbreviates(first: list[str], second: list[str]) -> bool:
    """Tell whether two venues match word for word, as "J. Ecol." and "Journal of Ecology" do."""
    pairs = zip(first, second, strict=True)
    return 0 < len(first) == len(second) and all(
        a.startswith(b) or b.startswith(a) for a, b in pairs
    )


def _may_be_one_venue(first: list[str], second: list[str]) -> bool:
    """Tell whether two venues share half their words, or one may be the other's acronym."""
    short, long = sorted((first, second), key=len)
    letters = iter("".join(long))
    return 2 * len(set(short) & set(long)) >= len(short) or all(
        c in letters for c in "".join(short)
    )
