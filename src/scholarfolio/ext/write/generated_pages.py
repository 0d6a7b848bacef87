"""The pages that no one types: one for each paper, folder indexes, search and long lists' parts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from docutils import nodes
from markupsafe import Markup, escape
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.docutils import new_document
from sphinx.util.osutil import relative_uri

from scholarfolio.content.lists import outermost
from scholarfolio.content.urls import paper_page
from scholarfolio.ext.components.canvas import HtmlPainter, Nodes
from scholarfolio.ext.components.fragments import resolved
from scholarfolio.ext.site import Site
from scholarfolio.ext.write.automatic import folder_contents
from scholarfolio.model.links import Link
from scholarfolio.model.paper import Paper
from scholarfolio.outputs.metadata import pdf_beside_page

Generated = tuple[str, dict[str, Any], str]


def generated_pages(builder: StandaloneHTMLBuilder, site: Site) -> Iterator[Generated]:
    for name, folder in site.folder_pages.items():
        title = site.navigation.item(folder).label
        painter = HtmlPainter(site, name, new_document(name))
        section = nodes.section("", nodes.title(title, title), ids=["contents"])
        section += folder_contents(folder, painter)
        yield _page(name, title, _html(builder, [section], name))
    title = site.labels("Search")
    yield _page("search", title, site.views.at("search").render("search", "page"))
    for name, (title, body) in site.overflow.items():
        yield _page(name, title, body)


def _page(name: str, title: str, body: str, **more: object) -> Generated:
    return name, {"title": str(escape(title)), "sf_title": title, "body": body, **more}, "page.html"


def paper_context(builder: StandaloneHTMLBuilder, site: Site, paper: Paper) -> Generated:
    catalog, name = site.catalog, paper_page(paper)
    summaries = [
        (
            catalog.people_of(catalog.pages[each.paper.docname]),
            _html(
                builder, site.fragments.copy(each.paper.docname, each.anchor, name).children, name
            ),
        )
        for each in catalog.summaries_by_paper.get(paper.key, ())
        if site.fragments.original(each.paper.docname, each.anchor).children
    ]
    entries = outermost(catalog.entries_by_paper.get(paper.key, []))
    groups = {
        ("talks", site.labels("Talks")): [entry for entry in entries if entry.kind == "talk"],
        ("related", site.labels("Related")): [entry for entry in entries if entry.kind != "talk"],
    }
    related = [
        (
            *heading,
            _html(builder, [site.fragments.copy(e.docname, e.anchor, name) for e in found], name),
        )
        for heading, found in groups.items()
        if found
    ]
    shown = paper
    if pdf := pdf_beside_page(paper):
        links = (Link("pdf", pdf[1]) if k == Link("pdf", pdf[0]) else k for k in paper.links)
        shown = replace(paper, links=tuple(links))
    body = site.views.at(name).render("paper", "page", shown, summaries, related)
    return _page(name, paper.title.plain, body, sf_paper=paper)


def _html(builder: StandaloneHTMLBuilder, content: Nodes, name: str) -> Markup:
    address = builder.get_target_uri(name)
    builder.current_docname = name
    builder.imgpath = relative_uri(address, builder.imagedir)
    builder.dlpath = relative_uri(address, "_downloads")
    builder.secnumbers, builder.fignumbers = {}, {}
    document = resolved(builder, list(content), name)
    builder.post_process_images(document)
    document.settings = builder.docsettings
    writer: Any = builder.create_translator(document, builder)
    document.walkabout(writer)
    return Markup("".join(writer.fragment))
