"""The publications as data: CSL-JSON for the site, BibTeX for each researcher."""

import json
from collections.abc import Callable, Iterator
from functools import partial

from scholarfolio.bibliography.bibtex_out import bibtex_file
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.urls import Urls, paper_page
from scholarfolio.references.csl.item import csl_item
from scholarfolio.storage.cache import digest


def publication_exports(
    catalog: Catalog, urls: Urls
) -> Iterator[tuple[str, str, Callable[[], str]]]:
    """Yield each export's path, a digest of its inputs, and the function that makes it."""
    pages = (urls.path(paper_page(paper)) for paper in catalog.papers)
    stamp = digest(*map(catalog.stamp_of, catalog.papers), *pages)
    yield "publications.json", stamp, partial(_csl_json, catalog, urls)
    for person in catalog.researchers:
        papers = catalog.papers_by_person.get(person.id, [])
        stamp = digest(*map(catalog.stamp_of, papers))
        yield person.path("publications.bib"), stamp, partial(bibtex_file, papers)


def _csl_json(catalog: Catalog, urls: Urls) -> str:
    items = (
        csl_item(paper, urls.path(paper_page(paper)), catalog.matches.people[paper.key])
        for paper in catalog.papers
    )
    lines = ",\n".join(json.dumps(item, ensure_ascii=False) for item in items)
    return f"[\n{lines}\n]\n"
