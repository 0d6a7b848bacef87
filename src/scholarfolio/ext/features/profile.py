"""The opening of a researcher's home page: portrait, links, biography and facts at a glance."""

from dataclasses import replace
from typing import NamedTuple
from urllib.parse import urlsplit

from docutils import nodes

from scholarfolio.content.career_stages import stages_in
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.link_kinds import SERVICES
from scholarfolio.content.lists import outermost, select_entries
from scholarfolio.ext.core.canvas import Canvas, raw
from scholarfolio.ext.core.templates import HOLE, View
from scholarfolio.ext.features.biography import biography_of
from scholarfolio.ext.features.downloads import FORMAT_NAMES
from scholarfolio.i18n.formats import format_when
from scholarfolio.model.dates import Date, Period, When
from scholarfolio.model.entry import Entry
from scholarfolio.model.links import Link
from scholarfolio.model.page import Page
from scholarfolio.model.person import Person

#: The opening names no more degrees than this.
_MOST_DEGREES = 3
#: A biography of no more characters is set large.
_BRIEF = 160


class ProfileLinks(NamedTuple):
    cv: Link | None  #: the button
    icons: list[Link]
    worded: list[Link]  #: those that no icon can stand for


def profile_links(view: View, person: Person) -> ProfileLinks:
    """Sort a person's links. Where there are several CVs, each link's label names its format."""
    catalog, documents = view.catalog, view.site.documents
    cvs = [link for link in person.links if link.kind == "cv"]
    pdf, word = (Link("cv", person.path(f"cv.{form}")) for form in ("pdf", "docx"))
    has_page = person.path("cv") in catalog.pages
    # Our PDF is a copy of a CV page, but would be a rival to a CV that is kept anywhere else.
    if pdf.target in documents and all(map(catalog.page_at, cvs)):
        cvs.append(pdf)
    if word.target in documents and not has_page:  # else cv.md has a button for it
        cvs.append(word)
    if has_page or len(cvs) > 1:
        cvs = [
            replace(link, kind=f"{view.labels('CV')} ({form})")
            if not catalog.page_at(link) and (form := _form(link))
            else link
            for link in cvs
        ]
    icons = [link for link in person.links if link.kind in (*SERVICES, "homepage")]
    others = [link for link in person.links if link.kind != "cv" and link not in icons]
    return ProfileLinks(cvs[0] if cvs else None, icons, cvs[1:] + others)


def _form(link: Link) -> str:
    """Name the format of a link's file, or else the site that the link leads to."""
    address = urlsplit(link.target)
    form = FORMAT_NAMES.get(address.path.rpartition(".")[2].lower())
    return form or (address.hostname or "").removeprefix("www.")


class Opening(NamedTuple):
    """What the template needs beyond the person."""

    links: ProfileLinks
    degrees: list[Entry]
    is_named: bool  #: the page's heading is the person's name
    is_brief: bool  #: the biography is a sentence or so
    record: str  #: a line about their papers, if nothing else is said of the person


def draw_opening(section: nodes.section, person: Person, page: Page, canvas: Canvas) -> None:
    title, catalog = next(section.findall(nodes.title)), canvas.catalog
    if person.native_name and person.native_name not in title.astext():
        title += [nodes.Text(" "), nodes.inline("", person.native_name, classes=["sf-native-name"])]
    biography = biography_of(section.children[1:])
    length = sum(len(n.astext().strip()) for n in biography if not isinstance(n, nodes.comment))
    opening = Opening(
        links=profile_links(canvas, person),
        degrees=_degrees(catalog, person, page),
        is_named=catalog.title(page) == catalog.say(catalog.facts[page.docname].title),
        is_brief=length <= _BRIEF,
        record="" if length or person.role or person.affiliation else _record(canvas, person),
    )
    html = canvas.render("profile", "opening", person, opening, HOLE)
    before, between, after = map(raw, html.split(HOLE))
    section[: 1 + len(biography)] = [before, title, between, *biography, after]


def _record(view: View, person: Person) -> str:
    papers = [p for p in view.catalog.papers_by_person.get(person.id, []) if not p.is_unpublished]
    years = sorted({paper.year for paper in papers if paper.year})
    if len(papers) < 2 or not years:
        return ""
    span = When(periods=(Period(Date(years[0]), Date(years[-1])),))
    words = format_when(span, view.labels)
    return view.labels("{count} publications, {years}", count=len(papers), years=words)


def _degrees(catalog: Catalog, person: Person, page: Page) -> list[Entry]:
    """Return a person's latest degrees, unless the page shows education by itself."""
    entries = [e for e in catalog.entries_by_person.get(person.id, []) if e.kind == "education"]
    lists = (query for query in catalog.facts[page.docname].queries if query.name == "entries")
    listed = (entry for query in lists for entry in select_entries(catalog, query))
    is_listed = any(entry.kind == "education" for entry in listed)
    if is_listed or any(entry.docname == page.docname for entry in entries):
        return []
    named = [entry for entry in outermost(entries) if entry.title or "at" in entry.values]
    named.sort(key=lambda entry: entry.when.recency, reverse=True)
    # Later courses and summer schools must not crowd out a doctorate.
    stages = {entry.place: stages_in(catalog.say(entry.title)) for entry in named}
    chosen = sorted(named, key=lambda e: ("doctoral" not in stages[e.place], not stages[e.place]))
    return [entry for entry in named if entry in chosen[:_MOST_DEGREES]]
