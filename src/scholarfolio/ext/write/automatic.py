"""What a page gets from its front matter and its place, without any directive being typed."""

from posixpath import basename

from docutils import nodes

from scholarfolio.content.lists import outermost, select_pages
from scholarfolio.ext.components.canvas import HtmlPainter, Nodes, div, raw
from scholarfolio.ext.nodes import ListNode
from scholarfolio.model.page import Page
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location
from scholarfolio.model.query import Query


def add_to_page(painter: HtmlPainter) -> None:
    page = painter.catalog.pages.get(painter.docname)
    sections = [node for node in painter.document.children if isinstance(node, nodes.section)]
    if not page or not sections:
        return
    first, last = sections[0], sections[-1]
    if page.kind == "profile" and (person := painter.catalog.owner_of(page.docname)):
        _add_profile(first, person, page, painter)
        last += _automatic_publications(person, page, painter)
    else:
        first.insert(1, raw(painter.views.byline(page)))
    last += _linked_here(page, painter)
    folder = page.docname.removesuffix("/index")
    navigation = painter.site.navigation
    if navigation.is_folder(folder) and navigation.landing(folder) == page.docname:
        last += folder_contents(folder, painter)


def _add_profile(section: nodes.section, person: Person, page: Page, painter: HtmlPainter) -> None:
    title = next(section.findall(nodes.title))
    named = painter.catalog.title(page) == painter.catalog.say(
        painter.catalog.facts[page.docname].title
    )
    if person.native_name and person.native_name not in title.astext():
        title.extend(
            [nodes.Text(" "), nodes.inline("", person.native_name, classes=["sf-native-name"])]
        )
    before, after = painter.views.profile(person, named=named)
    section[:1] = [raw(before), title, raw(after)]


def _automatic_publications(person: Person, page: Page, painter: HtmlPainter) -> Nodes:
    catalog = painter.catalog
    if person.id in catalog.with_own_list or person.id not in catalog.papers_by_person:
        return []
    query = Query("publications", page.docname, page.location)
    return painter.group(painter.labels("Publications"), ListNode(query=query))


def _linked_here(page: Page, painter: HtmlPainter) -> Nodes:
    catalog, labels = painter.catalog, painter.labels
    facts = catalog.facts[page.docname]
    shown = catalog.papers_in(
        [*(s.paper for s in facts.summaries), *(r for q in facts.queries for r in q.papers)]
    )
    added: Nodes = []
    if papers := [paper for paper in catalog.papers_in(page.papers) if paper not in shown]:
        added += painter.group(
            labels("Publications"), div("sf-linked", *painter.papers([("", papers)], picked=True))
        )
    entries = catalog.entries_by_project.get(page.docname, [])
    if entries := outermost([entry for entry in entries if entry.docname != page.docname]):
        copies = (painter.site.fragments.copy(e.docname, e.anchor, page.docname) for e in entries)
        added += painter.group(labels("Related"), div("sf-linked", *copies))
    return added


def folder_contents(folder: str, painter: HtmlPainter) -> Nodes:
    """What a folder holds, unless its page or the second bar already leads there."""
    catalog, navigation = painter.catalog, painter.site.navigation
    facts = catalog.facts.get(painter.docname)
    name = basename(folder)
    if facts and (navigation.has_bar(folder) or any(q.name == name for q in facts.queries)):
        return []
    contents: Nodes = []
    others = navigation.children(folder)
    if folder == "people":
        contents += painter.list(Query("people", painter.docname, Location(folder)))
        others = [item for item in others if catalog.owner_of_folder(item.path) is None]
    inside = {
        page.docname for page in catalog.projects_and_posts if page.docname.startswith(f"{folder}/")
    }
    if inside and name in ("projects", "posts"):
        # The same cards as {projects} on its owner's home page, and all that the folder holds.
        home = folder.removesuffix(name) + "index"
        query = Query("projects" if name == "projects" else "posts", home, Location(folder))
        wanted = inside | {page.docname for page in select_pages(catalog, query)}
        contents.append(
            painter.page_cards(
                [page for page in catalog.projects_and_posts if page.docname in wanted]
            )
        )
        others = [item for item in others if not any(item.holds(each) for each in inside)]
    return [*contents, raw(painter.views.contents(others))] if others else contents
