"""The publications as data: CSL-JSON for the site, BibTeX for each researcher."""

import json
from collections.abc import Iterator

from scholarfolio.bibliography.bibtex_out import bibtex_file
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.urls import Urls, paper_page
from scholarfolio.references.csl_json import csl_item


def publication_exports(catalog: Catalog, urls: Urls) -> Iterator[tuple[str, str]]:
    """Each file's path and text."""
    items = (
        csl_item(paper, urls.path(paper_page(paper)), catalog.matches.people[paper.key])
        for paper in catalog.papers
    )
    lines = ",\n".join(json.dumps(item, ensure_ascii=False) for item in items)
    yield "publications.json", f"[\n{lines}\n]\n"
    for person in catalog.researchers:
        papers = catalog.papers_by_person.get(person.id, [])
        yield person.path("publications.bib"), bibtex_file(papers)
