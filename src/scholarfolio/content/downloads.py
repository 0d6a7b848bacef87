"""The documents that a site offers, and their paths."""

from collections.abc import Iterator
from typing import NamedTuple

from scholarfolio.content.catalog import Catalog
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.page import DOWNLOADS, Page
from scholarfolio.model.person import Person


class Download(NamedTuple):
    """One document, in each of the forms in which it is offered."""

    docname: str  #: its files' path without their endings
    page: Page | None  #: None for a CV with no cv.md
    cv_of: Person | None
    forms: tuple[str, ...]

    def path(self, form: str) -> str:
        return self.docname + DOWNLOADS[form]


def has_cv(person: Person, catalog: Catalog) -> bool:
    both = (catalog, catalog.for_print)
    entries = (entry for each in both for entry in each.entries_by_person.get(person.id, []))
    return person.path("cv") in catalog.pages or any(ENTRY_KINDS[e.kind].cv_rank for e in entries)


def downloads(catalog: Catalog) -> Iterator[Download]:
    """Yield each document on offer. A CV always has a PDF, and its profile's ``downloads`` too."""
    cvs = {person.path("cv"): person for person in catalog.researchers}
    for name, person in cvs.items():
        page, profile = catalog.pages.get(name), catalog.pages[person.path("index")]
        if person.cv and (has_cv(person, catalog) or "docx" in profile.downloads):
            asked = {"pdf", *profile.downloads, *(page.downloads if page else ())}
            yield Download(name, page, person, tuple(form for form in DOWNLOADS if form in asked))
    for name, page in catalog.pages.items():
        if page.downloads and page.kind != "profile" and name not in cvs:
            yield Download(name, page, None, page.downloads)
