"""The site's papers, with what sync-citations.json says of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from scholarfolio.bibliography.identifiers import citation_ids
from scholarfolio.model.paper import Citations, Paper
from scholarfolio.model.problems import Problem


def attach(papers: Sequence[Paper], saved: Mapping[str, Citations]) -> list[Paper]:
    """Give each paper the figures that are saved under one of its ids."""

    def figures(paper: Paper) -> Citations | None:
        return next((saved[str(id)] for id in citation_ids(paper) if str(id) in saved), None)

    return [replace(paper, citations=figures(paper)) for paper in papers]


def retractions(papers: Sequence[Paper]) -> Iterator[Problem]:
    """Note each retracted paper for the owner. No page says so, since OpenAlex can be wrong."""
    for paper in papers:
        is_admitted = "retract" in paper.note.plain.lower()
        is_admitted |= paper.title.plain.lower().startswith(("retracted:", "retracted article:"))
        if paper.citations and paper.citations.retracted and not is_admitted:
            message = (
                f'OpenAlex lists "{paper.key}" as retracted; if the publisher agrees, '
                "add note = {Retracted} to its entry, or delete it"
            )
            yield Problem(paper.location, message, "note")


def free_copy_of(paper: Paper) -> str:
    """Return a paper's open-access address, unless its own PDF or arXiv link is as good."""
    address = paper.citations.open_access if paper.citations else ""
    is_on_arxiv = any(part in address.lower() for part in ("arxiv.org/", "/arxiv."))
    has_pdf = any(link.kind == "pdf" for link in paper.links)
    return "" if has_pdf or (paper.arxiv and is_on_arxiv) else address
