"""Turning the Catalog's answers into nodes: plain ones for any builder, rich ones for the site."""

import posixpath
from collections.abc import Sequence
from urllib.parse import quote, unquote

from docutils import nodes

from scholarfolio.content.lists import (
    Groups,
    group_papers,
    select_pages,
    select_papers,
    select_people,
)
from scholarfolio.content.urls import paper_page
from scholarfolio.ext.site import Site
from scholarfolio.model.entry import Entry
from scholarfolio.model.links import Link
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person
from scholarfolio.model.query import Query
from scholarfolio.model.refs import Ref
from scholarfolio.model.slugs import slugify, unused
from scholarfolio.model.text import Span
from scholarfolio.references.house import reference

#: A longer list of papers continues on further pages.
PART_SIZE = 1000
#: The shortest list that gets a filter.
FILTER_FROM = 10

Nodes = list[nodes.Node]


def div(name: str, *children: nodes.Node) -> nodes.container:
    # is_div tells sphinx-design to leave off the "container" class.
    return nodes.container("", *children, classes=name.split(), is_div=True)


def raw(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


class Painter:
    """Paragraphs and web links only, so that text, latex and linkcheck all see the lists."""

    def __init__(self, site: Site, docname: str, document: nodes.document) -> None:
        self.site, self.docname, self.document = site, docname, document
        self.catalog, self.labels = site.catalog, site.labels

    def list(self, query: Query) -> Nodes:
        if query.name == "publications":
            papers = select_papers(self.catalog, query)
            groups = group_papers(papers, query.group_by, self.labels)
            return (
                self.papers(groups, picked=query.selected or bool(query.papers)) if papers else []
            )
        if query.name == "people":
            directory = select_people(self.catalog, query, self.labels)
            return [
                node for name, people in directory for node in self.group(name, self.people(people))
            ]
        works = select_pages(self.catalog, query)
        return [self.page_cards(works)] if works else []

    def group(self, heading: str, content: nodes.Node) -> Nodes:
        return [nodes.rubric(heading, heading), content] if heading else [content]

    def papers(self, groups: Groups[Paper], *, picked: bool) -> Nodes:
        """A list of papers ``picked`` one by one gets no filter."""
        listed = [(name, _bullets([self._reference(p) for p in papers])) for name, papers in groups]
        return [node for name, bullets in listed for node in self.group(name, bullets)]

    def people(self, people: Sequence[Person]) -> nodes.Node:
        return _bullets([[self.link(self.address_of(p), nodes.Text(p.name))] for p in people])

    def page_cards(self, pages: Sequence[Page]) -> nodes.Node:
        lines = (": ".join(filter(None, (self.catalog.title(p), p.summary))) for p in pages)
        return _bullets([[nodes.Text(line)] for line in lines])

    def card(self, node: nodes.Element) -> Nodes:
        paper = self.catalog.paper(node["ref"].target)
        head = [nodes.paragraph("", "", *self._reference(paper))] if paper else []
        return [*head, *node.children]

    def _reference(self, paper: Paper) -> Nodes:
        return [_span(span) for span in reference(paper, self.labels).spans]

    def mention(self, ref: Ref, words: Sequence[nodes.Node] | None = None) -> nodes.Node:
        found: Person | Paper | Page | None = self.catalog.person(ref)
        if ref.kind != "person":
            found = (
                self.catalog.paper(ref.target) if ref.kind == "paper" else self.catalog.project(ref)
            )
        if words is None:
            words = [nodes.Text(self.catalog.name_of(ref))]
            if isinstance(found, Paper):
                words = self.title_of(found)
        return self.link(self.address_of(found) if found else "", *words)

    def title_of(self, paper: Paper) -> Nodes:
        return [_span(span, links=False) for span in paper.title.spans]

    def link(self, address: str, *words: nodes.Node) -> nodes.Element:
        if not address:
            return nodes.inline("", "", *words)
        return nodes.reference("", "", *words, refuri=address, internal=":" not in address)

    def address_of(self, item: Person | Paper | Page | Entry | Link) -> str:
        """Empty where this builder has nothing to link to."""
        if isinstance(item, Paper):
            return next((link.target for link in item.links if not link.is_file), "")
        if isinstance(item, Link):
            return "" if item.is_file else item.target
        return item.url if isinstance(item, Person) else ""

    def generated_address(self, link: nodes.Element) -> str:
        """Where a Markdown link goes if it names a page or file that the build makes."""
        target, mark, anchor = str(link["reftarget"]).partition("#")
        folder = posixpath.dirname(link.get("origin", self.docname))
        path = posixpath.normpath(posixpath.join("/", folder, unquote(target))).lstrip("/")
        name = path.removesuffix(".md").removesuffix(".html")
        is_a_path = "/" in target or "." in target  # a bare word may be a label
        if not link["refdomain"] and is_a_path and not link.get("reflocalid"):
            addresses = self.site.addresses
            for docname in (name, posixpath.join(name, "index")):
                if docname in self.site.page_names:
                    return (
                        (addresses.up(self.docname) + addresses.uri(docname) or "./")
                        + mark
                        + anchor
                    )
            if path in self.site.file_names:
                return addresses.up(self.docname) + quote(path)
        return ""


class HtmlPainter(Painter):
    def __init__(self, site: Site, docname: str, document: nodes.document) -> None:
        super().__init__(site, docname, document)
        self.views = site.views.at(docname)
        self._filters = 0

    def group(self, heading: str, content: nodes.Node) -> Nodes:
        """A real section, so that it shows in the page's contents."""
        if not heading:
            return [content]
        section = nodes.section(ids=[unused(slugify(heading) or "group", self.document.ids)])
        self.document.ids[section["ids"][0]] = section
        section += [nodes.title(heading, heading), content]
        return [section]

    def papers(self, groups: Groups[Paper], *, picked: bool) -> Nodes:
        everything = [paper for _, papers in groups for paper in papers]
        parts = _split(groups)
        has_filter = len(parts) > 1 or (len(everything) >= FILTER_FROM and not picked)
        self._filters += has_filter
        suffix = str(self._filters) if self._filters > 1 else ""
        names = [
            self.docname,
            *(f"{self.docname}-part{suffix}-{n + 2}" for n in range(len(parts) - 1)),
        ]
        for name, part in zip(names[1:], parts[1:], strict=True):
            title = self.labels("Publications, part {number}", number=names.index(name) + 1)
            self.site.overflow[name] = (
                title,
                self.site.views.at(name).part(title, part, names, name),
            )
        style = self.views.style_of(everything)
        lists = (self.group(name, raw(self.views.papers(ps, style))) for name, ps in parts[0])
        head = raw(self.views.filter(everything, suffix, names[1:]) if has_filter else "")
        foot = raw(self.views.legend(everything) + self.views.pager(names, self.docname))
        return [div("sf-publications", head, *(node for each in lists for node in each), foot)]

    def people(self, people: Sequence[Person]) -> nodes.Node:
        return raw(self.views.people(people))

    def page_cards(self, pages: Sequence[Page]) -> nodes.Node:
        return raw(self.views.page_cards(pages))

    def card(self, node: nodes.Element) -> Nodes:
        if not (paper := self.catalog.paper(node["ref"].target)):
            return list(node.children)
        before, after = self.views.card(paper, node["title"])
        card = div("sf-paper-card sd-card", raw(before), *node.children, raw(after))
        card["ids"] = node["ids"]
        return [card]

    def address_of(self, item: Person | Paper | Page | Entry | Link) -> str:
        if isinstance(item, Link):
            return self.views.target(item)
        if isinstance(item, Person):
            return self.views.person(item)
        if isinstance(item, Entry):
            return self.views.up + self.site.addresses.entry(item)
        if isinstance(item, Page):
            return self.views.page(item.docname)
        is_own = self.catalog.is_publication(item)
        return self.views.page(paper_page(item)) if is_own else super().address_of(item)


def _split(groups: Groups[Paper]) -> list[Groups[Paper]]:
    rows = [(heading, paper) for heading, papers in groups for paper in papers]
    parts = []
    for start in range(0, len(rows), PART_SIZE):
        part: dict[str, list[Paper]] = {}
        for heading, paper in rows[start : start + PART_SIZE]:
            part.setdefault(heading, []).append(paper)
        parts.append(list(part.items()))
    return parts


def _bullets(lines: Sequence[Nodes]) -> nodes.bullet_list:
    return nodes.bullet_list(
        "", *(nodes.list_item("", nodes.paragraph("", "", *ln)) for ln in lines)
    )


_INLINE = {
    "emph": nodes.emphasis,
    "strong": nodes.strong,
    "sub": nodes.subscript,
    "sup": nodes.superscript,
    "code": nodes.literal,
}


def _span(span: Span, *, links: bool = True) -> nodes.Node:
    if not span.children:
        return nodes.Text(span.text)
    children = [_span(child, links=links) for child in span.children]
    if span.kind == "link" and links:
        return nodes.reference("", "", *children, refuri=span.source)
    return _INLINE.get(span.kind, nodes.inline)("", "", *children)
