"""{projects} and {posts}: a card or a row for each page."""

from docutils import nodes

from scholarfolio.content.lists.selection import select_pages
from scholarfolio.documents import content, model
from scholarfolio.documents.model import Content
from scholarfolio.ext.core.canvas import Canvas, Nodes, bullets
from scholarfolio.ext.gathering.gatherer import Gatherer
from scholarfolio.model.query import Query

OPTIONS: tuple[str, ...] = ("people", "limit", "since", "until", "tags", "layout")
#: Each is a macro of pages.html.
LAYOUTS = ("cards", "list")


def draw(query: Query, canvas: Canvas) -> Nodes:
    if not (pages := select_pages(canvas.catalog, query)):
        return []
    if canvas.site.is_website:
        return [canvas.html("pages", query.layout or LAYOUTS[0], pages)]
    lines = (": ".join(filter(None, (canvas.catalog.title(p), p.summary))) for p in pages)
    return [bullets([nodes.Text(line)] for line in lines)]


def gather(query: Query, into: Gatherer) -> Content:
    into.note_undated(select_pages(into.catalog, query.at_any_time), query.window)
    items = [
        model.EntryItem(
            page.kind,
            into.link_to(page, into.catalog.title(page)),
            into.dates(page.when),
            content.wrap("paragraph", content.merged([content.words(into.catalog.summary(page))])),
        )
        for page in select_pages(into.catalog, query)
    ]
    return [model.Entries(items)] if items else []
