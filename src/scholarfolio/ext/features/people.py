"""People: the list {people}, and the head of a researcher's home page."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlsplit

from docutils import nodes
from markupsafe import Markup

from scholarfolio.content.lists import select_people
from scholarfolio.documents import content, model
from scholarfolio.documents.model import Content
from scholarfolio.ext.compat.myst_names import div
from scholarfolio.ext.core.canvas import Canvas, Nodes, bullets, raw
from scholarfolio.ext.core.templates import HOLE, View
from scholarfolio.ext.features.downloads import FORMAT_NAMES
from scholarfolio.ext.gathering.gatherer import Gatherer
from scholarfolio.model.facts import Query
from scholarfolio.model.links import Link
from scholarfolio.model.page import Page
from scholarfolio.model.person import Person

OPTIONS: tuple[str, ...] = ("people", "limit", "group", "layout")
#: Each is a macro of people.html.
LAYOUTS = ("cards", "portraits")


def draw(query: Query, canvas: Canvas) -> Nodes:
    def cards(people: Sequence[Person]) -> nodes.Node:
        if canvas.site.is_website:
            return canvas.html("people", query.layout or LAYOUTS[0], people)
        return bullets([canvas.link_to(person, nodes.Text(person.name))] for person in people)

    groups = select_people(canvas.catalog, query, canvas.labels)
    made = [node for name, people in groups for node in canvas.section(name, cards(people))]
    return [div("sf-portraits", *made)] if made and query.layout == "portraits" else made


def gather(query: Query, into: Gatherer) -> Content:
    def line(person: Person) -> Content:
        name = into.link_to(person, person.name)
        return content.joined([name, [person.role], [person.now]], ", ")

    groups = select_people(into.catalog, query, into.labels)
    lists = ((name, model.ItemList([*map(line, people)])) for name, people in groups)
    return [node for name, items in lists for node in content.under(name, [items])]


def profile_links(view: View, person: Person) -> list[Link]:
    """List a person's links. Where there are several CVs, each link's label names its format."""
    links = list(person.links)
    catalog, documents = view.catalog, view.site.documents
    pdf, word = (Link("cv", person.path(f"cv.{form}")) for form in ("pdf", "docx"))
    has_page = person.path("cv") in catalog.pages
    # Our PDF is a copy of a CV page, but would be a rival to a CV that is kept anywhere else.
    if pdf.target in documents and all(catalog.page_at(k) for k in links if k.kind == "cv"):
        links.append(pdf)
    if word.target in documents and not has_page:  # else cv.md has a button for it
        links.append(word)
    if not has_page and sum(link.kind == "cv" for link in links) < 2:
        return links
    return [
        replace(link, kind=f"{view.labels('CV')} ({form})")
        if link.kind == "cv" and not catalog.page_at(link) and (form := _form(link))
        else link
        for link in links
    ]


def _form(link: Link) -> str:
    """Name the format of a link's file, or else the site that the link leads to."""
    address = urlsplit(link.target)
    form = FORMAT_NAMES.get(address.path.rpartition(".")[2].lower())
    return form or (address.hostname or "").removeprefix("www.")


def profile_html(view: View, person: Person, *, named: bool = True) -> list[Markup]:
    """Render the HTML before and after a profile's heading. ``named``: the heading is the name."""
    links = profile_links(view, person)
    return view.render("people", "profile", person, links, HOLE, named).split(HOLE)


def draw_profile(section: nodes.section, person: Person, page: Page, canvas: Canvas) -> None:
    title, catalog = next(section.findall(nodes.title)), canvas.catalog
    named = catalog.title(page) == catalog.say(catalog.facts[page.docname].title)
    if person.native_name and person.native_name not in title.astext():
        title += [nodes.Text(" "), nodes.inline("", person.native_name, classes=["sf-native-name"])]
    before, after = profile_html(canvas, person, named=named)
    section[:1] = [raw(before), title, raw(after)]
