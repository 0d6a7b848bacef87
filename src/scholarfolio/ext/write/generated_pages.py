"""The pages that no one types: one for each paper, folder indexes, search and long lists' parts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from docutils import nodes
from markupsafe import Markup, escape
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.docutils import new_document

from scholarfolio.content.lists import outermost
from scholarfolio.content.urls import paper_page
from scholarfolio.ext.compat import sphinx_names
from scholarfolio.ext.components.canvas import Canvas, Nodes
from scholarfolio.ext.components.fragments import resolved
from scholarfolio.ext.components.publications import part_html
from scholarfolio.ext.components.templates import View
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.styles import offered_style
from scholarfolio.ext.write.automatic import folder_contents
from scholarfolio.model.links import Link
from scholarfolio.model.paper import Paper
from scholarfolio.outputs.metadata import pdf_beside_page
from scholarfolio.references.style import citation

#: A page's name, its context and its template.
Generated = tuple[str, dict[str, Any], str]


def generated_pages(builder: StandaloneHTMLBuilder) -> Iterator[Generated]:
    """All but the papers' pages."""
    domain = domain_of(builder.env)
    site, templates = domain.site, domain.templates
    for name, folder in site.folder_pages.items():
        title = site.navigation.item(folder).label
        section = nodes.section("", nodes.title(title, title), ids=["contents"])
        section += folder_contents(folder, Canvas(domain, name, new_document(name)))
        yield _page(name, title, _html(builder, [section], name))
    search = View(site, templates, "search").render("search", "page")
    yield _page("search", site.labels("Search"), search)
    for query, parts in site.list_parts.items():
        for number, (name, papers) in enumerate(parts[1:], 2):
            title = site.labels("Publications, part {number}", number=number)
            yield _page(name, title, part_html(View(site, templates, name), title, query, papers))


def _page(name: str, title: str, body: str, **more: object) -> Generated:
    return name, {"title": str(escape(title)), "sf_title": title, "body": body, **more}, "page.html"


def paper_context(builder: StandaloneHTMLBuilder, paper: Paper) -> Generated:
    domain, name = domain_of(builder.env), paper_page(paper)
    site, catalog, fragments = domain.site, domain.site.catalog, domain.fragments
    places = [(s.paper.docname, s.anchor) for s in catalog.summaries_by_paper.get(paper.key, ())]
    summaries = [
        (catalog.people_of(catalog.pages[place[0]]), _html(builder, words, name))
        for place in places
        if (words := fragments.copy(*place, name).children)
    ]
    entries = outermost(catalog.entries_by_paper.get(paper.key, []))
    groups = {
        ("talks", site.labels("Talks")): [entry for entry in entries if entry.kind == "talk"],
        ("related", site.labels("Related")): [entry for entry in entries if entry.kind != "talk"],
    }
    related = [
        (*heading, _html(builder, [fragments.copy(*e.place, name) for e in found], name))
        for heading, found in groups.items()
        if found
    ]
    shown, cited = paper, citation(offered_style(site), paper)
    if pdf := pdf_beside_page(paper):
        links = (Link("pdf", pdf[1]) if k == Link("pdf", pdf[0]) else k for k in paper.links)
        shown = replace(paper, links=tuple(links))
    body = View(site, domain.templates, name).render(
        "paper", "page", shown, summaries, related, cited
    )
    return _page(name, paper.title.plain, body, sf_paper=paper)


def _html(builder: StandaloneHTMLBuilder, content: Nodes, name: str) -> Markup:
    sphinx_names.start_page(builder, name)
    return Markup(sphinx_names.body_html(builder, resolved(builder, list(content), name)))
