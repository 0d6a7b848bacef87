"""New entries that are not in a .bib file yet, and the fields to build them from."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from scholarfolio.bibliography.duplicates import Identity
from scholarfolio.bibliography.identifiers import Identifier
from scholarfolio.bibliography.latex.reading import plain_text
from scholarfolio.bibliography.library import paper_of
from scholarfolio.bibliography.syntax.grammar import MONTH_NAMES
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.paper import Paper

#: Each type of entry, with the names that CSL, Crossref and ORCID have for it.
_TYPE_NAMES = {
    "article": "journal-article article-journal article-magazine article-newspaper "
    "magazine-article newspaper-article newsletter-article book-review review-book review",
    "inproceedings": "proceedings-article paper-conference conference-paper",
    "incollection": "book-chapter book-section book-part reference-entry chapter "
    "encyclopedia-entry dictionary-entry entry-encyclopedia entry-dictionary",
    "book": "book monograph edited-book reference-book",
    "proceedings": "proceedings conference-proceedings",
    "phdthesis": "dissertation thesis dissertation-thesis",
    "techreport": "report report-component working-paper",
    "dataset": "dataset database data-set",
    "software": "software computer-program",
    "patent": "patent",
}
#: Where each type of entry names its venue.
_VENUE_FIELDS = {
    "article": "journal",
    "inproceedings": "booktitle",
    "incollection": "booktitle",
    "phdthesis": "school",
    "mastersthesis": "school",
    "techreport": "institution",
    **dict.fromkeys(("book", "proceedings", "dataset", "software"), "publisher"),
}


@dataclass(frozen=True)
class Draft:
    """A new entry, from a service or an exported file. It gets its key when it is added."""

    type: str
    fields: Mapping[str, str]  #: LaTeX; the empty ones are left out
    key: str = ""  #: the entry's key in the exported file
    related: tuple[Identifier, ...] = ()  #: the ids of its preprint or its published version
    main_title: str = ""  #: the title without its subtitle
    is_venue: bool = False  #: an exported volume that another entry names in ``crossref``

    def __post_init__(self) -> None:
        object.__setattr__(self, "fields", {k: v for k, v in self.fields.items() if v.strip()})

    @cached_property
    def paper(self) -> Paper:
        return paper_of(self.type, self.fields)

    @cached_property
    def identity(self) -> Identity:
        return Identity.of(self.paper, self.related, plain_text(self.main_title))


def entry_type(named: str, otherwise: str = "misc") -> str:
    """Return the BibTeX type for a service's name of a type."""
    named = named.lower().replace("_", "-")
    return next((type for type, names in _TYPE_NAMES.items() if named in names.split()), otherwise)


def subtype_fields(named: str) -> dict[str, str]:
    """Make the field that marks a review, if that is what a service calls a work."""
    is_review = re.fullmatch(r"(?i)book[-_ ]review|review(?:-book)?", named)
    return {"entrysubtype": "review"} if is_review else {}


def thesis_type(degree: str) -> tuple[str, str]:
    """Return the BibTeX type for a thesis of some degree, and the ``type`` field that it needs."""
    letters = re.sub(r"[\W_]", "", degree.lower())
    if re.fullmatch(
        r"(?:phd|doctoral|doctorofphilosophy(?:phd)?)(?:thesis|dissertation)?", letters
    ):
        return "phdthesis", ""
    if re.fullmatch(r"(?:masters?|msc?|ma)(?:thesis)?", letters):
        return "mastersthesis", ""
    # BibTeX has no type for other degrees, and prints the field in place of its own words.
    bare = r"(?i:bachelor'?s?|undergraduate|honou?rs|diploma)|[BMD][A-Z]\w{0,3}|EdD|LL[BMD]"
    is_bare = re.fullmatch(bare, degree.replace(".", ""))
    genre = f"{degree} thesis" if is_bare else degree or "Thesis"
    return "mastersthesis" if letters.startswith("master") else "phdthesis", genre


def venue_field(type: str) -> str:
    return _VENUE_FIELDS.get(type, "howpublished")


def arxiv_year(id: str) -> str:
    """Return the year with which an arXiv id's number starts."""
    number = id.rpartition("/")[2]
    return ("19" if number.startswith("9") else "20") + number[:2]


def arxiv_fields(id: str) -> dict[str, str]:
    return {"eprint": id, "archiveprefix": "arXiv"} if id else {}


def date_fields(parts: Sequence[object]) -> dict[str, str]:
    """Make the fields for a year and perhaps a month, which are given as numbers or as text."""
    year, month = (*map(str, parts), "", "")[:2]
    if not re.fullmatch("[12][0-9]{3}", year):
        return {}
    known = re.fullmatch("0?[1-9]|1[0-2]", month)
    return {"year": year, "month": MONTH_NAMES[int(month) - 1] if known else ""}


def full_title(title: str, subtitle: str) -> str:
    if not title or subtitle.casefold() in title.casefold():
        return title
    return f"{title}{'' if title.endswith((':', '?', '!', '.')) else ':'} {subtitle}"


def url_field(url: str) -> str:
    return quote(url, safe="%/:?#[]@!&'()*+,;=~", errors="replace") if is_allowed_url(url) else ""
