"""Splitting very long lists of papers over several pages."""

from typing import NamedTuple

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.lists.selection import automatic_list, group_papers, select_papers
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import Paper
from scholarfolio.model.query import Query

#: A longer list of papers continues on further pages.
PART_SIZE = 1000
#: The shortest list that gets a filter.
FILTER_FROM = 10


class ListPart(NamedTuple):
    docname: str  #: the first part stays on the page where the list was typed
    papers: list[Paper]


def has_filter(query: Query, count: int) -> bool:
    """Tell whether a list gets a filter. Papers that were picked one by one need none."""
    return count > PART_SIZE or (count >= FILTER_FROM and not (query.selected or query.papers))


def split_long_lists(catalog: Catalog, labels: Labels) -> dict[Query, list[ListPart]]:
    parts = {}
    for docname, facts in catalog.facts.items() if len(catalog.papers) > PART_SIZE else ():
        filters = 0
        for query in (*facts.queries, automatic_list(catalog, catalog.pages[docname])):
            if not query or query.name != "publications":
                continue
            groups = group_papers(select_papers(catalog, query), query.group_by, labels)
            papers = [paper for _, found in groups for paper in found]
            if has_filter(query, len(papers)):
                filters += 1
            stem = f"{docname}-part{filters if filters > 1 else ''}"
            if len(papers) > PART_SIZE:
                parts[query] = [
                    ListPart(f"{stem}-{n}" if start else docname, papers[start : start + PART_SIZE])
                    for n, start in enumerate(range(0, len(papers), PART_SIZE), 1)
                ]
    return parts
