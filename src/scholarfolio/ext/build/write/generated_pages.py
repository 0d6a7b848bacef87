"""The pages that no one types: of papers, folders, tags, search, long lists and old addresses."""

from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from docutils import nodes
from markupsafe import escape
from sphinx.util.docutils import new_document

from scholarfolio.content.redirects import Redirects
from scholarfolio.content.urls import paper_page
from scholarfolio.ext.build.write.automatic import folder_contents
from scholarfolio.ext.core.canvas import Canvas
from scholarfolio.ext.core.fragments import html_of
from scholarfolio.ext.core.garbage import collect_finished
from scholarfolio.ext.core.settings import place_in_conf
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.core.templates import View
from scholarfolio.ext.features.blog import tag_contents
from scholarfolio.ext.features.papers.own_page import paper_html
from scholarfolio.ext.features.papers.publications import part_html
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.page import ERROR_PAGE
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import Problem
from scholarfolio.outputs.folder import OutputFolder

#: A page's name, its context and its template.
Generated = tuple[str, dict[str, Any], str]


def generated_pages(edition: Edition) -> Iterator[Generated]:
    """Yield the pages of folders, tags, search and long lists' later parts."""
    site = edition.site
    for name in filter(edition.writes, (*site.folder_pages, *site.tag_pages)):
        yield _folder_or_tag_page(edition, name)
    if edition.writes("search"):
        search = edition.view("search").render("search", "page")
        yield _page("search", site.labels("Search"), search, sf_has_search=True)
    for query, parts in site.list_parts.items():
        for number, (name, papers) in enumerate(parts[1:], 2):
            if edition.writes(name):
                collect_finished()  # since each of these pages takes tens of megabytes
                title = site.labels("Publications, part {number}", number=number)
                yield _page(name, title, part_html(edition.view(name), title, query, papers))


def error_page(edition: Edition) -> Generated:
    """Make the error page of a site that has no 404.md."""
    view = edition.view(ERROR_PAGE)
    body = view.render("standalone", "not_found", view.render("search", "form", "sf-search-page"))
    return _page(ERROR_PAGE, view.labels("Page not found"), body, sf_has_search=True)


def _folder_or_tag_page(edition: Edition, name: str) -> Generated:
    site, canvas = edition.site, Canvas(edition, name, new_document(name))
    if name in site.folder_pages:
        folder = site.folder_pages[name]
        title, above, body = site.navigation.item(folder).label, [], folder_contents(folder, canvas)
    else:
        title, body = site.labels.tag(site.tag_pages[name].name), []
        above = [canvas.html("parts", "eyebrow", site.labels("Tag"))]
    if tag := site.tags_by_page.get(name):
        body += tag_contents(tag, canvas)
    section = nodes.section("", nodes.title(title, title), *body, ids=["contents"])
    return _page(name, title, html_of(edition.app.builder, [*above, section], name))


def _page(name: str, title: str, body: str, **more: object) -> Generated:
    return name, {"title": str(escape(title)), "sf_title": title, "body": body, **more}, "page.html"


def paper_context(edition: Edition, paper: Paper) -> Generated:
    name = paper_page(paper)
    return _page(name, paper.title.plain, paper_html(edition, paper, name), sf_paper=paper)


def write_redirects(
    view: View, root: Path, folder: OutputFolder, file_of: Callable[[str], str]
) -> list[Problem]:
    site = view.site
    redirects = Redirects(site.urls, site.page_names, file_of)
    redirects.add_pages(site.catalog)
    redirects.add_papers(site.catalog)
    redirects.add_setting(site.settings.redirects, lambda old: place_in_conf(root, old))
    redirects.add_html_twins()
    for file, (target, where) in redirects.files.items():
        if taken := next((str(p) for p in PurePosixPath(file).parents if str(p) in folder), ""):
            message = f'"{taken}" cannot redirect, since a file is published there; remove it'
            redirects.problems.append(Problem(where, message, "link"))
            continue
        is_web = is_allowed_url(target)
        address = target if is_web else "../" * file.count("/") + target or "./"
        canonical = target if is_web else site.urls.base and site.urls.base + target
        if file not in folder:
            folder.write(file, view.render("standalone", "redirect", address, canonical))
    return redirects.problems
