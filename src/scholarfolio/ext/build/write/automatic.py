"""What a page gets from its front matter and its place, without any directive being typed."""

from posixpath import basename

from docutils import nodes

from scholarfolio.content.lists import automatic_list, outermost, select_pages
from scholarfolio.ext.compat.myst_names import div
from scholarfolio.ext.core.canvas import Canvas, Nodes
from scholarfolio.ext.core.nodes import ListNode
from scholarfolio.ext.core.site import Site
from scholarfolio.ext.features import downloads, people, profile
from scholarfolio.ext.features.blog import by_year, tag_contents
from scholarfolio.ext.features.papers.own_page import surround
from scholarfolio.model.facts import Query
from scholarfolio.model.page import Page
from scholarfolio.model.problems import Location


def add_to_page(canvas: Canvas) -> None:
    page = canvas.catalog.pages.get(canvas.docname)
    sections = [node for node in canvas.document.children if isinstance(node, nodes.section)]
    if not page or not sections:
        return
    first, last = sections[0], sections[-1]
    if page.kind == "profile" and (person := canvas.catalog.owner_of(page.docname)):
        profile.draw_opening(first, person, page, canvas)
    elif page.kind != "paper":
        first[1:1] = [canvas.html("pages", "byline", page), *downloads.draw(canvas)]
    if query := automatic_list(canvas.catalog, page):
        typed = canvas.catalog.facts[page.docname].queries
        is_second = any(each.name == "publications" for each in typed)
        heading = canvas.labels("All publications") if is_second else canvas.labels("Publications")
        last += canvas.section(heading, ListNode(query=query))
    last += _linked_here(page, canvas)
    if tag := canvas.site.tags_by_page.get(page.docname):
        last += tag_contents(tag, canvas)
    folder = page.docname.removesuffix("/index")
    navigation = canvas.site.navigation
    if navigation.is_folder(folder) and navigation.landing(folder) == page.docname:
        last += folder_contents(folder, canvas)
    if page.kind == "paper":
        surround(canvas, page, first)


def _linked_here(page: Page, canvas: Canvas) -> Nodes:
    catalog, labels = canvas.catalog, canvas.labels
    added: Nodes = []
    if query := catalog.linked_papers(page):
        listed = div("sf-linked", ListNode(query=query))
        added += canvas.section(labels("Publications"), listed)
    entries = catalog.entries_by_project.get(page.docname, [])
    if entries := outermost([entry for entry in entries if entry.docname != page.docname]):
        added += canvas.section(labels("Related"), div("sf-linked", *canvas.copies(entries)))
    return added


def automatic_directory(site: Site) -> list[Query]:
    """Return the list of people that the page of people/ gets without a directive, if any."""
    if "people" not in site.navigation.folders:
        return []
    docname = site.navigation.landing("people")
    query = Query("people", docname, Location("people"))
    return [query] if _needs_contents(site, "people", docname) else []


def _needs_contents(site: Site, folder: str, docname: str) -> bool:
    """Tell whether neither a folder's page nor the second bar leads to the folder's pages."""
    facts = site.catalog.facts.get(docname)
    is_typed = facts and any(query.name == basename(folder) for query in facts.queries)
    return not (facts and (site.navigation.has_bar(folder) or is_typed))


def folder_contents(folder: str, canvas: Canvas) -> Nodes:
    """Draw what a folder holds, unless the folder's page or the second bar leads there."""
    if not _needs_contents(canvas.site, folder, canvas.docname):
        return []
    catalog, navigation = canvas.catalog, canvas.site.navigation
    name = basename(folder)
    contents: Nodes = []
    others = navigation.children(folder)
    if folder == "people":
        contents += people.draw(Query("people", canvas.docname, Location(folder)), canvas)
        others = [item for item in others if catalog.member_at(item.path) is None]
    inside = {
        page.docname for page in catalog.projects_and_posts if page.docname.startswith(f"{folder}/")
    }
    if inside and name in ("projects", "posts"):
        # The same cards as {projects} on its owner's home page, and all that the folder holds.
        home = folder.removesuffix(name) + "index"
        query = Query(name, home, Location(folder))
        wanted = inside | {page.docname for page in select_pages(catalog, query)}
        pages = [page for page in catalog.projects_and_posts if page.docname in wanted]
        is_blog = name == "posts"
        contents += by_year(pages, canvas) if is_blog else [canvas.html("pages", "cards", pages)]
        others = [item for item in others if not any(item.holds(each) for each in inside)]
    return [*contents, canvas.html("pages", "contents", others)] if others else contents
