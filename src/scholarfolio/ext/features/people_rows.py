"""The layouts of {people} that give each person a row: ``bios`` and ``list``."""

from collections.abc import Sequence

from docutils import nodes

from scholarfolio.content.catalog import Catalog
from scholarfolio.documents import content, model
from scholarfolio.documents.model import Content
from scholarfolio.ext.compat.myst_names import div
from scholarfolio.ext.core.canvas import Canvas, Nodes, from_spans, raw
from scholarfolio.ext.core.site import Site
from scholarfolio.ext.core.templates import HOLE
from scholarfolio.ext.features.biography import copy_biography
from scholarfolio.ext.gathering.gatherer import Gatherer
from scholarfolio.i18n.formats import format_when
from scholarfolio.model.dates import Period, When
from scholarfolio.model.page import Page
from scholarfolio.model.person import Person


def draw_list(people: Sequence[Person], canvas: Canvas) -> nodes.Node:
    rows = [(person, _years(person, canvas.site)) for person in people]
    return canvas.html("people_rows", "list", rows)


def draw_bios(people: Sequence[Person], canvas: Canvas) -> nodes.Node:
    made = div("sf-bios")
    for person in people:
        page = _page_of(person, canvas.catalog)
        text = _biography(page, canvas) if page else []
        if canvas.site.is_website:
            html = canvas.render("people_rows", "bio", person, page if text else None, HOLE)
            before, _, after = html.partition(HOLE)
            made += [raw(before), *text, raw(after)]
        else:
            name = canvas.link_to(person, nodes.strong("", person.name))
            made += [nodes.paragraph("", "", name), *text]
    return made


def _biography(page: Page, canvas: Canvas) -> Nodes:
    copy = copy_biography(canvas.fragments, page.docname)
    canvas.fragments.transplant(copy, page.docname, canvas.docname)
    if copy.astext().strip():
        return list(copy.children)
    return [nodes.paragraph("", "", *from_spans(page.rich_summary.spans))] if page.summary else []


def gather_list(people: Sequence[Person], into: Gatherer) -> Content:
    return [model.ItemList([_line(person, into) for person in people])]


def gather_bios(people: Sequence[Person], into: Gatherer) -> Content:
    made: Content = []
    here = into.docname
    for person in people:
        text: Content = []
        if page := _page_of(person, into.catalog):
            into.docname = page.docname
            text = into.convert(copy_biography(into.fragments, page.docname).children)
            text = text or content.wrap("paragraph", content.from_spans(page.rich_summary.spans))
        made.append(model.Definition(_line(person, into), text))
    into.docname = here
    return made


def _line(person: Person, into: Gatherer) -> Content:
    now = into.site.now_of(person)[0] if person.now else ""
    facts: list[Content] = [
        [each] for each in (person.role, _years(person, into.site), now) if each
    ]
    return content.joined([into.link_to(person, person.name), *facts], ", ")


def _page_of(person: Person, catalog: Catalog) -> Page | None:
    return catalog.pages.get(person.docname or "")


def _years(person: Person, site: Site) -> str:
    """Format the time from ``joined`` to ``until``, as far as the two are given."""
    start, end, labels = person.joined.start, person.until.end, site.labels
    today = site.catalog.today
    is_here = not (person.until or person.has_left(today) or person.joined.is_upcoming(today))
    if start and (end or is_here):
        return format_when(When(periods=(Period(start, end),)), labels)
    if person.until:
        return labels("until {date}", date=format_when(person.until, labels))
    return format_when(person.joined, labels)
