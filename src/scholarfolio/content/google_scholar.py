"""Notes on the papers that Google Scholar will not list, although their pages have its tags."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from scholarfolio.content.reading.site_files.private import is_private
from scholarfolio.content.reading.tree import Tree
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import Problem

_LARGEST_PDF = 5_000_000
_KEYS_SHOWN = 3
#: The types of work that Google Scholar does not take from a researcher's site in any case.
_NOT_LISTED = ("dataset", "software", "patent", "review", "other")


def scholar_notes(tree: Tree, papers: Sequence[Paper]) -> Iterator[Problem]:
    """Give one note for each cause, at the first paper that it applies to."""
    written = {page.name for page in tree.pages.values() if page.kind == "paper"}
    papers = [p for p in papers if p.authors and not (p.is_unpublished or p.type in _NOT_LISTED)]
    papers = [paper for paper in papers if not is_private(paper.location.file)]
    causes = {
        "a paper with no abstract ({}); add abstract = {{...}} to each entry": [
            paper for paper in papers if not paper.abstract and paper.slug not in written
        ],
        "a paper with no year ({}); add the year once it is known, "
        "with pubstate = {{inpress}} for a paper in press": [p for p in papers if not p.date],
        "a PDF of over 5 MB ({}); link a smaller copy": [
            paper for paper in papers if _pdf_size(tree.root, paper) > _LARGEST_PDF
        ],
    }
    for cause, found in causes.items():
        if found:
            keys = ", ".join(paper.key for paper in found[:_KEYS_SHOWN])
            keys += f" and {len(found) - _KEYS_SHOWN} more" if found[_KEYS_SHOWN:] else ""
            message = f"Google Scholar does not index {cause.format(keys)}"
            yield Problem(found[0].location, message, "note")


def _pdf_size(root: Path, paper: Paper) -> int:
    with suppress(OSError):  # reported when the file is copied
        return (root / paper.own_pdf).stat().st_size if paper.own_pdf else 0
    return 0
