"""The publications as data: CSL-JSON for the site, BibTeX for each researcher."""

import json
from collections.abc import Iterator

from scholarfolio.content.addresses import Addresses, paper_page
from scholarfolio.content.catalog import Catalog
from scholarfolio.outputs.csl import csl_item


def publication_exports(catalog: Catalog, addresses: Addresses) -> Iterator[tuple[str, str]]:
    """Each file's path and text."""
    items = (
        csl_item(paper, addresses.path(paper_page(paper)), catalog.matches.people[paper.key])
        for paper in catalog.papers
    )
    lines = ",\n".join(json.dumps(item, ensure_ascii=False) for item in items)
    yield "publications.json", f"[\n{lines}\n]\n"
    for person in catalog.researchers:
        papers = catalog.papers_by_person.get(person.id, [])
        yield person.path("publications.bib"), "\n".join(p.bibtex.rstrip() + "\n" for p in papers)
