"""A list of papers as pages and documents both show it: grouped, marked and numbered."""

from collections.abc import Sequence
from typing import NamedTuple

from scholarfolio.content.author_marks import mark_authors
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.lists import Groups, group_papers, with_sizes
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.facts import Query
from scholarfolio.model.paper import Paper
from scholarfolio.references.citing import Lettering
from scholarfolio.references.house import HouseStyle
from scholarfolio.references.style import Style


class Listing(NamedTuple):
    style: Style
    groups: Groups[Paper]
    numbers: dict[str, int]  #: by key; empty if the list is not numbered

    @property
    def papers(self) -> list[Paper]:
        return [paper for _, papers in self.groups for paper in papers]

    def part(self, papers: Sequence[Paper]) -> "Listing":
        """Return the same list with only some of its papers."""
        keys = {paper.key for paper in papers}
        groups = ((name, [p for p in found if p.key in keys]) for name, found in self.groups)
        return self._replace(groups=[(name, found) for name, found in groups if found])


def list_papers(
    papers: Sequence[Paper],
    query: Query,
    style: Style,
    catalog: Catalog,
    labels: Labels,
    lettering: Lettering,
) -> Listing:
    if not isinstance(style, HouseStyle):  # whose lists do not lead with the author and year
        papers = [lettering.cite(paper, style.manner).paper for paper in papers]
    papers = mark_authors(papers, query, catalog)
    style.prepare(papers)
    groups = group_papers(papers, query.group_by, labels)
    keys = [paper.key for _, found in groups for paper in found]
    order = query.numbered or ("up" if style.numbered else "none")
    numbered = {"up": keys, "down": keys[::-1]}.get(order, [])
    return Listing(style, with_sizes(groups, query), {key: n for n, key in enumerate(numbered, 1)})
