"""An entry on its way into a .bib file."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from scholarfolio.bibliography.bibtex_out import MONTH_NAMES, format_entry
from scholarfolio.bibliography.duplicates import Identity
from scholarfolio.bibliography.fields.identifiers import Identifier
from scholarfolio.bibliography.latex import reading as latex
from scholarfolio.bibliography.library import parse_library
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.paper import Paper

#: Where each type of entry names its venue. Any other has ``howpublished``.
VENUE_FIELDS = {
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
    type: str
    fields: Mapping[str, str]  #: LaTeX; the empty ones are left out
    key: str = ""  #: the one that it had in an exported file
    related: tuple[Identifier, ...] = ()  #: its preprint, or its published version
    main_title: str = ""  #: without the subtitle
    is_venue: bool = False  #: an exported volume that another entry names in ``crossref``

    def __post_init__(self) -> None:
        object.__setattr__(self, "fields", {k: v for k, v in self.fields.items() if v.strip()})

    @cached_property
    def paper(self) -> Paper:
        """What the site will make of it."""
        papers = parse_library({"": format_entry(self.type, "untitled", self.fields)}).papers
        # The reader leaves out an entry that is past its limits. Shelf.save then refuses it.
        return papers[0] if papers else Draft("misc", {"title": "untitled"}).paper

    @cached_property
    def identity(self) -> Identity:
        return Identity.of(self.paper, self.related, latex.plain(self.main_title))


def date_fields(parts: Sequence[object]) -> dict[str, str]:
    """From a year and perhaps a month, as numbers or as text."""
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
