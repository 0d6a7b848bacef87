"""The site's components as HTML. Templates get finished values and escape all of them."""

import copy
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import jinja2
from markupsafe import Markup
from sphinx_design.icons import get_octicon_data

from scholarfolio.bibliography.bibtex_out import bibtex_of
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.link_kinds import SERVICES, link_label
from scholarfolio.content.lists import Groups, type_heading, year_heading
from scholarfolio.content.navigation import Item
from scholarfolio.content.urls import Urls, paper_page
from scholarfolio.i18n.dates import format_when
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.links import Link
from scholarfolio.model.page import Page
from scholarfolio.model.paper import PAPER_NAMES, Paper
from scholarfolio.model.person import Person
from scholarfolio.outputs import pictures
from scholarfolio.outputs.accent import initials
from scholarfolio.outputs.text_html import shorten, to_html
from scholarfolio.references.house_details import byline, details, legend

_LONG = 200
_UP = "\0up\0"
_HOLE = Markup("<!--hole-->")
_ICONS = {"email": "mail", "homepage": "home", "website": "home", "cv": "file"}


@cache
def icon(name: str) -> Markup:
    shape = get_octicon_data()[name]["heights"]["16"]["path"]
    return Markup(f'<svg class="sf-icon" viewBox="0 0 16 16" aria-hidden="true">{shape}</svg>')


@cache
def _template(name: str) -> Any:
    return _environment().get_template(f"{name}.html").module


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parents[2] / "theme" / "components"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.globals.update(
        icon=icon,
        bibtex_of=bibtex_of,
        initials=initials,
        byline=byline,
        details=details,
        link_label=link_label,
        link_icon=lambda kind: icon(
            SERVICES[kind].icon if kind in SERVICES else _ICONS.get(kind, "link")
        ),
        format_when=format_when,
        year_heading=year_heading,
        images=pictures,
        PAPER_NAMES=PAPER_NAMES,
    )
    environment.filters.update(html=to_html, shorten=shorten)
    return environment


class Views:
    """Call ``at`` first: addresses are relative to the page being written."""

    def __init__(
        self,
        catalog: Catalog,
        labels: Labels,
        addresses: Urls,
        pictures: pictures.Pictures,
        cvs: Mapping[str, Link],
    ) -> None:
        self.catalog, self.labels, self.addresses = catalog, labels, addresses
        self.pictures, self.cvs = pictures, cvs
        self.up = ""
        self.owner: str | None = None  #: whose tree the page is in
        self._rows: dict[str, Markup] = {}

    def at(self, docname: str) -> Self:
        views = copy.copy(self)
        views.up = self.addresses.up(docname)
        owner = self.catalog.owner_of_folder("/".join(docname.split("/")[:2]))
        views.owner = owner.id if owner else None
        return views

    def render(self, template: str, macro: str, *arguments: object) -> Markup:
        return Markup(getattr(_template(template), macro)(self, *arguments))

    # Urls

    def page(self, docname: str) -> str:
        return self.up + (self.addresses.uri(docname) or "./")

    def file(self, path: str) -> str:
        return self.up + quote(path)

    def target(self, link: Link) -> str:
        if not link.is_file:
            return link.target
        page = self.catalog.page_at(link)
        return (self.page(page.docname) if page else self.file(link.target)) + quote(
            link.fragment, "#=&"
        )

    def person(self, person: Person) -> str:
        return self.page(person.docname) if person.docname else person.url

    def paper(self, paper: Paper) -> str:
        return self.page(paper_page(paper)) if self.catalog.is_publication(paper) else ""

    # Papers

    def style_of(self, papers: Sequence[Paper]) -> str:
        """A whole list's classes. Badges get a column only if they would not leave it bare."""
        has_column = sum(bool(paper.abbr or paper.preview) for paper in papers) * 3 >= len(papers)
        return " sf-badged" * has_column + " sf-long" * (len(papers) >= _LONG)

    def papers(self, papers: Sequence[Paper], style: str) -> Markup:
        rows = "".join(map(self._row, papers)).replace(_UP, self.up)
        return self.render("papers", "rows", Markup(rows), style)

    def _row(self, paper: Paper) -> Markup:
        """Rendered once for all the lists that hold it, with the way to the root left open."""
        if paper.key not in self._rows:
            anywhere = copy.copy(self)
            anywhere.up = _UP
            self._rows[paper.key] = anywhere.render("papers", "row", paper)
        return self._rows[paper.key]

    def card(self, paper: Paper, title: str) -> list[Markup]:
        """The HTML before and after the card's body."""
        return self.render("papers", "card", paper, title, _HOLE).split(_HOLE)

    def legend(self, papers: Sequence[Paper]) -> Markup:
        return self.render("papers", "legend", legend(papers, self.labels))

    def filter(self, papers: Sequence[Paper], suffix: str, parts: Sequence[str]) -> Markup:
        years = Counter(paper.year for paper in papers if paper.year)
        span = range(max(min(years), max(years) - 79), max(years) + 1) if len(years) > 1 else ()
        facets = {
            "year": {name: name for name in (year_heading(p, self.labels) for p in papers)},
            "type": {p.category or p.type: type_heading(p, self.labels) for p in papers},
            "tag": {
                t: t
                for t in sorted({t for p in papers for t in p.tags}, key=lambda t: (t.lower(), t))
            },
        }
        counts = Counter(year_heading(paper, self.labels) for paper in papers)
        chart = [(year, counts[str(year)]) for year in span]
        return self.render("filter", "filter", len(papers), facets, chart, suffix, parts)

    def pager(self, names: Sequence[str], current: str) -> Markup:
        return self.render("filter", "pager", names, current) if len(names) > 1 else Markup()

    def part(self, title: str, groups: Groups[Paper], names: Sequence[str], name: str) -> Markup:
        papers = [paper for _, found in groups for paper in found]
        foot = self.legend(papers) + self.pager(names, name)
        return self.render("filter", "part", title, groups, self.style_of(papers), foot)

    # People and pages

    def profile(self, person: Person, *, named: bool = True) -> list[Markup]:
        """The HTML before and after the page's heading, which may not have ``named`` them."""
        links = (
            [Link("email", f"mailto:{quote(person.email, '@+')}")] if "@" in person.email else []
        )
        links += person.links
        if (cv := self.cvs.get(person.id)) and cv not in links:
            has_other = any(link.kind == "cv" for link in links)
            links.append(Link(f"{self.labels('CV')} (PDF)", cv.target) if has_other else cv)
        return self.render("people", "profile", person, links, _HOLE, named).split(_HOLE)

    def people(self, people: Sequence[Person]) -> Markup:
        return self.render("people", "cards", people)

    def page_cards(self, pages: Sequence[Page]) -> Markup:
        return self.render("pages", "cards", pages)

    def byline(self, page: Page) -> Markup:
        is_project_or_post = page.kind in ("project", "post")
        people = self.credited(page) if is_project_or_post else self.catalog.people_in(page.people)
        return self.render("pages", "byline", page, people, is_project_or_post)

    def credited(self, page: Page) -> list[Person]:
        """A personal site need not name its owner on everything."""
        people = self.catalog.people_of(page)
        return [] if len(people) == 1 and people == self.catalog.researchers else people

    def contents(self, items: Sequence[Item]) -> Markup:
        return self.render("pages", "contents", items)
