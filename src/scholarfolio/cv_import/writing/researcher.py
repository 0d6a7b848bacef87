"""Planning every file that a CV gives a new researcher: pages, papers and the review."""

from pathlib import Path

from scholarfolio.bibedit.shelf import Shelf
from scholarfolio.bibedit.text_file import TextFile
from scholarfolio.cv_import.outcome import ReadCv
from scholarfolio.cv_import.writing.bib_file import shelve_papers
from scholarfolio.cv_import.writing.pages import cv_pages, note_lines, page_of
from scholarfolio.cv_import.writing.review import REVIEW_PAGE, review_page
from scholarfolio.model.person import Person
from scholarfolio.starter.pages import site_labels


def plan_researcher(cv: ReadCv, root: Path, owner: Person, source: str) -> list[TextFile]:
    """Plan the files in the site at ``root``, which has no pages of this researcher yet."""
    shelf = Shelf(root, file := owner.path("refs.bib"))
    shelved = shelve_papers(cv, shelf, owner, file)
    papers = {part: paper for part, (_, paper) in shelved.items()}
    pages = cv_pages(cv, papers, site_labels(root), member=bool(owner.folder))
    for name, text in pages.items():
        note_lines([part for part in cv.parts if page_of(part) == name], owner.path(name), text)
    pages[REVIEW_PAGE] = review_page(cv, source, owner.path(REVIEW_PAGE))
    new = [TextFile(root, owner.path(name), "", text) for name, text in pages.items()]
    return [*new, *shelf.files.values()]
