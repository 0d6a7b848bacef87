"""A paper's own page: what refs.bib and the rest of the site say, round what its authors wrote."""

from collections.abc import Container
from dataclasses import replace
from typing import NamedTuple

from docutils import nodes
from markupsafe import Markup

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.lists import outermost
from scholarfolio.documents import content
from scholarfolio.documents.layout import listed_paper
from scholarfolio.documents.model import Content
from scholarfolio.ext.core.canvas import Canvas, raw
from scholarfolio.ext.core.fragments import html_of
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.core.templates import HOLE
from scholarfolio.ext.features import downloads
from scholarfolio.ext.features.papers.publications import gather_legend
from scholarfolio.ext.features.papers.styles import offered_citation, offered_style
from scholarfolio.ext.gathering.gatherer import Gatherer
from scholarfolio.model.links import Link
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.slugs import unused
from scholarfolio.model.text import Text
from scholarfolio.outputs.metadata import pdf_beside_page
from scholarfolio.references.house import HouseStyle, after_names, each_name


class Written(NamedTuple):
    """The parts that ``papers/<slug>.md`` adds to a paper's page."""

    page: Page
    authors: list[tuple[Text, str]]  #: each name, with the numbers of its affiliations
    tail: str  #: such as "et al."
    affiliations: list[tuple[str, str]]  #: each number, if it needs one, and name
    taken: Container[str]  #: the anchors of its own headings
    body: Markup = HOLE

    def anchor(self, name: str) -> str:
        return unused(name, self.taken)


def paper_html(edition: Edition, paper: Paper, name: str, written: Written | None = None) -> Markup:
    builder = edition.app.builder
    site, catalog, fragments = edition.site, edition.site.catalog, edition.fragments
    places = [(s.paper.docname, s.anchor) for s in catalog.summaries_by_paper.get(paper.key, ())]
    summaries = [
        (catalog.people_of(catalog.pages[place[0]]), html_of(builder, words, name))
        for place in places
        if place[0] != name and (words := fragments.copy(*place, name).children)
    ]
    entries = [e for e in catalog.entries_by_paper.get(paper.key, []) if e.docname != name]
    entries = outermost(entries)
    groups = {
        ("talks", site.labels("Talks")): [entry for entry in entries if entry.kind == "talk"],
        ("related", site.labels("Related")): [entry for entry in entries if entry.kind != "talk"],
    }
    related = [
        (*heading, html_of(builder, [fragments.copy(*e.place, name) for e in found], name))
        for heading, found in groups.items()
        if found
    ]
    links, cited = list(paper.links), (offered_citation(edition, paper), offered_style(site).name)
    if written:
        known = {link.target for link in links}
        links += [link for link in written.page.links if link.target not in known]
    if pdf := pdf_beside_page(paper):
        links = [Link("pdf", pdf[1]) if k == Link("pdf", pdf[0]) else k for k in links]
    shown = paper if tuple(links) == paper.links else replace(paper, links=tuple(links))
    view = edition.view(name)
    return view.render("paper", "page", shown, summaries, related, *cited, *filter(None, [written]))


def surround(canvas: Canvas, page: Page, section: nodes.section) -> None:
    """Put the paper's page in place of the heading of ``section``, which holds all the text."""
    paper = canvas.catalog.papers_by_slug[page.name]
    authors, affiliations = affiliated(paper, page, canvas.catalog)
    taken = {anchor for node in canvas.document.findall(nodes.Element) for anchor in node["ids"]}
    written = Written(page, authors, after_names(paper, canvas.labels), affiliations, taken)
    before, _, after = paper_html(canvas.edition, paper, page.docname, written).partition(HOLE)
    section[:1] = [raw(before), *downloads.draw(canvas)]
    section += raw(after)


def affiliated(
    paper: Paper, page: Page, catalog: Catalog
) -> tuple[list[tuple[Text, str]], list[tuple[str, str]]]:
    """List each author with affiliations' numbers, and each affiliation's number and name."""
    everyone = frozenset(range(1, len(paper.byline) + 1))
    marked = [each for each in page.affiliations if each.authors]
    if all(each.authors == everyone for each in marked):
        marked = []
    numbers = {each: str(n) for n, each in enumerate(marked, 1)}
    authors = [
        (name, ",".join(number for each, number in numbers.items() if position in each.authors))
        for position, name in enumerate(each_name(paper, catalog.named_in(paper)), 1)
    ]
    return authors, [(numbers.get(each, ""), each.name) for each in page.affiliations]


def gather_opening(paper: Paper, page: Page, into: Gatherer) -> Content:
    def raised(numbers: str) -> Content:
        return content.wrap("sup", content.merged([numbers]))

    labels = into.labels
    authors, affiliations = affiliated(paper, page, into.catalog)
    names = ([*content.from_spans(name.spans), *raised(numbers)] for name, numbers in authors)
    listed = listed_paper(paper, HouseStyle(labels).reference(paper, {}), into.site.urls, labels)
    lines = (
        content.joined([content.joined(names, ", "), [after_names(paper, labels)]], " "),
        content.joined(([*raised(number), name] for number, name in affiliations), "; "),
        content.joined([listed.details, listed.note, listed.award, listed.links], " "),
        content.wrap("emph", content.from_spans(page.rich_summary.spans)),
    )
    opening = [node for line in lines for node in content.wrap("paragraph", line)]
    return [*opening, *gather_legend([paper], into)]


def gather_abstract(paper: Paper, into: Gatherer) -> Content:
    abstract = content.wrap("paragraph", content.from_spans(paper.abstract.spans))
    return content.wrap("label", [into.labels("Abstract")]) + abstract if abstract else []
