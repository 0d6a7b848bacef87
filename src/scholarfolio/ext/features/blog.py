"""Posts and projects: their lists, the archive by year, tags, and links between posts."""

from collections.abc import Sequence
from typing import Any

from docutils import nodes
from markupsafe import escape

from scholarfolio.content.lists import select_pages
from scholarfolio.content.tags import Tag, posts_by_year, tag_lists
from scholarfolio.documents import content, model
from scholarfolio.documents.model import Content
from scholarfolio.ext.core.canvas import Canvas, Nodes, bullets
from scholarfolio.ext.core.nodes import ListNode
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.gathering.gatherer import Gatherer
from scholarfolio.model.facts import Query
from scholarfolio.model.page import Page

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


def by_year(posts: Sequence[Page], canvas: Canvas) -> Nodes:
    return [
        node
        for heading, group in posts_by_year(posts, canvas.labels)
        for node in canvas.section(heading, canvas.html("pages", "cards", group))
    ]


def tag_contents(tag: Tag, canvas: Canvas) -> Nodes:
    contents: Nodes = []
    for heading, query in tag_lists(tag, canvas.catalog, canvas.labels):
        contents += canvas.section(heading, ListNode(query=query))
    return contents + (all_tags(canvas) if len(canvas.site.tags) > 1 else [])


def all_tags(canvas: Canvas) -> Nodes:
    names = [tag.name for tag in canvas.site.tags.values()]
    return canvas.section(canvas.labels("Tags"), canvas.html("parts", "tag_links", names))


def link_posts(edition: Edition, name: str, context: dict[str, Any]) -> None:
    """Link a post to the posts before and after it, unless a toctree has set an order."""
    site = edition.site
    if not site.is_website or name not in site.post_neighbours:
        return
    if not (context.get("prev") or context.get("next")):
        for direction, post in zip(("prev", "next"), site.post_neighbours[name], strict=True):
            context[direction] = post and {
                "link": site.urls.on(name).to(post),
                "title": str(escape(site.catalog.title(post))),
            }
