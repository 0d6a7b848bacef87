"""Saying what keeps a PDF from being PDF/UA-1, the standard for accessible PDFs."""

from collections.abc import Iterator, Sequence

from scholarfolio.documents.pdf.compiler import Result
from scholarfolio.documents.pdf.job import Job
from scholarfolio.model.problems import Location, Problem

_COST = "the PDF is not fully accessible (PDF/UA-1)"
_NO_DESCRIPTION = "missing alt text"
#: By words in Typst's message, the cause and its remedy in the terms of a page.
_IN_A_PAGE = {
    "heading title": "a heading has no words; give it some",
    "artifacts may not contain links": (
        "a table's header has a link or a footnote, and is repeated on the next page; "
        "move that below the table"
    ),
}


def accessibility_notes(
    result: Result, job: Job, undescribed: Sequence[Location]
) -> Iterator[Problem]:
    """Yield a note for each barrier. ``undescribed`` are the pictures that lack a description."""
    for cause, in_template in result.barriers:
        if cause == _NO_DESCRIPTION and undescribed and not in_template:
            advice = 'describe it, as in "![A map of the bay](map.png)", or with ":alt:"'
            message = f"this picture has no description, so {_COST}; {advice}"
            yield from (Problem(where, message, "note") for where in undescribed)
        elif job.template:
            message = f"{_COST}, since Typst says: {cause}; correct the template"
            yield Problem(in_template or Location(job.template), message, "note")
        else:
            known = (advice for words, advice in _IN_A_PAGE.items() if words in cause)
            advice = next(known, f"Typst says: {cause}; simplify its links and nested text")
            yield Problem(job.document.location, f"{_COST}, since {advice}", "note")
