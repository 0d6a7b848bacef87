"""The list of papers that a profile gets when the researcher's own lists leave some out."""

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.lists.selection import select_papers
from scholarfolio.model.page import Page
from scholarfolio.model.query import Query


def automatic_list(catalog: Catalog, page: Page) -> Query | None:
    """Make the full list for a profile, unless lists that a visitor can reach show every paper."""
    if page.kind != "profile":
        return None
    listed = {
        paper.key
        for each in catalog.pages.values()
        if each.owner == page.owner and not each.is_project_or_post
        for query in catalog.facts[each.docname].queries
        if query.name == "publications" and (each is page or _is_reachable(catalog, each))
        for paper in select_papers(catalog, query)
    }
    if all(paper.key in listed for paper in catalog.papers_by_person.get(page.owner or "", ())):
        return None
    return Query("publications", page.docname, page.location)


def _is_reachable(catalog: Catalog, page: Page) -> bool:
    """Tell whether a page is in the navigation, or another page links to it."""
    if page.nav:
        return not catalog.facts[page.docname].included
    others = [each for each in catalog.pages.values() if each is not page]
    if any(page.docname in catalog.facts[each.docname].linked_pages for each in others):
        return True
    links = [link for each in others for link in each.links]
    links += [link for person in catalog.people.values() for link in person.links]
    return any(catalog.page_at(link) is page for link in links)
