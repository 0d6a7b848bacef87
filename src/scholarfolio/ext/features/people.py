"""The list {people}."""

from collections.abc import Sequence

from docutils import nodes

from scholarfolio.content.lists import select_people
from scholarfolio.documents import content, model
from scholarfolio.documents.model import Content
from scholarfolio.ext.compat.myst_names import div
from scholarfolio.ext.core.canvas import Canvas, Nodes, bullets
from scholarfolio.ext.features import people_rows
from scholarfolio.ext.gathering.gatherer import Gatherer
from scholarfolio.model.facts import Query
from scholarfolio.model.person import Person

OPTIONS: tuple[str, ...] = ("people", "limit", "group", "layout")
#: The first two are macros of people.html, and the others are in people_rows.py.
LAYOUTS = ("cards", "portraits", "bios", "list")


def draw(query: Query, canvas: Canvas) -> Nodes:
    def cards(people: Sequence[Person]) -> nodes.Node:
        if query.layout == "bios":
            return people_rows.draw_bios(people, canvas)
        if canvas.site.is_website and query.layout == "list":
            return people_rows.draw_list(people, canvas)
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

    def items(people: Sequence[Person]) -> Content:
        if query.layout == "bios":
            return people_rows.gather_bios(people, into)
        if query.layout == "list":
            return people_rows.gather_list(people, into)
        return [model.ItemList([*map(line, people)])]

    groups = select_people(into.catalog, query, into.labels)
    return [node for name, people in groups for node in content.under(name, items(people))]
