"""The pages that no one types: one for each paper, folder and tag, search and long lists' parts."""

from collections.abc import Iterator
from typing import Any

from docutils import nodes
from markupsafe import escape
from sphinx.util.docutils import new_document

from scholarfolio.content.urls import paper_page
from scholarfolio.ext.build.write.automatic import folder_contents
from scholarfolio.ext.core.canvas import Canvas
from scholarfolio.ext.core.fragments import html_of
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.features.blog import tag_contents
from scholarfolio.ext.features.papers.own_page import paper_html
from scholarfolio.ext.features.papers.publications import part_html
from scholarfolio.model.paper import Paper

#: A page's name, its context and its template.
Generated = tuple[str, dict[str, Any], str]


def generated_pages(edition: Edition) -> Iterator[Generated]:
    """Yield the pages of folders, tags, search and long lists' later parts."""
    site, builder = edition.site, edition.app.builder
    for name, folder in site.folder_pages.items():
        if not edition.writes(name):
            continue
        title = site.navigation.item(folder).label
        section = nodes.section("", nodes.title(title, title), ids=["contents"])
        canvas = Canvas(edition, name, new_document(name))
        section += folder_contents(folder, canvas)
        if name in site.tags_by_page:
            section += tag_contents(site.tags_by_page[name], canvas)
        yield _page(name, title, html_of(builder, [section], name))
    for name, tag in site.tag_pages.items():
        if not edition.writes(name):
            continue
        canvas = Canvas(edition, name, new_document(name))
        title = site.labels.tag(tag.name)
        section = nodes.section("", nodes.title(title, title), ids=["contents"])
        section += tag_contents(tag, canvas)
        eyebrow = canvas.html("parts", "eyebrow", site.labels("Tag"))
        yield _page(name, title, html_of(builder, [eyebrow, section], name))
    if edition.writes("search"):
        search = edition.view("search").render("search", "page")
        yield _page("search", site.labels("Search"), search)
    for query, parts in site.list_parts.items():
        for number, (name, papers) in enumerate(parts[1:], 2):
            if not edition.writes(name):
                continue
            title = site.labels("Publications, part {number}", number=number)
            yield _page(name, title, part_html(edition.view(name), title, query, papers))


def _page(name: str, title: str, body: str, **more: object) -> Generated:
    return name, {"title": str(escape(title)), "sf_title": title, "body": body, **more}, "page.html"


def paper_context(edition: Edition, paper: Paper) -> Generated:
    name = paper_page(paper)
    return _page(name, paper.title.plain, paper_html(edition, paper, name), sf_paper=paper)
