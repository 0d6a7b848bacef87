"""Entries as ordinary docutils nodes, which any builder can write and the theme styles."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from docutils import nodes
from sphinx.addnodes import pending_xref

from scholarfolio.content.catalog import fold
from scholarfolio.content.link_kinds import link_label
from scholarfolio.content.urls import paper_page
from scholarfolio.ext.components.canvas import Nodes, Painter, div
from scholarfolio.ext.nodes import EntryNode, body_of, part_of
from scholarfolio.i18n.dates import format_when
from scholarfolio.model.entry import Entry
from scholarfolio.model.links import Link
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person


def lay_out_entries(document: nodes.document, painter: Painter) -> None:
    """Entries that follow one another become one timeline. Inner ones go first."""
    parents = {id(node.parent): node.parent for node in document.findall(EntryNode)}
    depth = {key: len(list(_ancestors(parent))) for key, parent in parents.items()}
    for key in sorted(parents, key=lambda each: -depth[each]):
        parent, children = parents[key], []
        for is_entry, run in groupby(parent.children, key=_joins_timeline):
            found = list(run)
            entries = [node for node in found if isinstance(node, EntryNode)]
            children += [node for node in found if not isinstance(node, EntryNode)]
            if is_entry and entries:
                dated = any(node["entry"].when for node in entries)
                name = "sf-timeline sf-dated" if dated else "sf-timeline"
                children.append(div(name, *(_entry(node, painter) for node in entries)))
        parent[:] = children


def _joins_timeline(node: nodes.Node) -> bool:
    return isinstance(node, EntryNode | nodes.comment | nodes.target)


def _ancestors(node: nodes.Element) -> Iterator[nodes.Element]:
    while (node := node.parent) is not None:
        yield node


def _entry(node: EntryNode, painter: Painter) -> nodes.Element:
    entry = painter.catalog.entry(node["entry"].docname, node["anchor"])
    body = body_of(node)
    # An entry's own links come before the entries nested in it.
    is_nest = (
        body and isinstance(body[-1], nodes.container) and "sf-timeline" in body[-1]["classes"]
    )
    inner = [body.pop()] if is_nest else []
    lines = [*_heading(node, entry, painter), *body, *_links(node, entry, painter), *inner]
    when = _line("sf-when", _when(entry, painter))
    made = div(f"sf-entry sf-kind-{entry.kind}", *when, div("sf-entry-main", *lines))
    made["ids"] = node["ids"]
    made["classes"] += node["classes"]
    return made


def _when(entry: Entry, painter: Painter) -> Nodes:
    # In pieces, so that a line breaks between two dates and not inside one.
    pieces = re.split(r"(?<=[–;]) |(?<=\d{4},) ", format_when(entry.when, painter.labels))
    parts: list[Nodes] = [[nodes.inline("", piece)] for piece in pieces if piece]
    if entry.when.is_upcoming(painter.catalog.today):
        parts.append([nodes.inline("", painter.labels("Upcoming"), classes=["sf-badge"])])
    return _joined(parts, " ")


def _heading(node: EntryNode, entry: Entry, painter: Painter) -> Iterator[nodes.Node]:
    if title := _part(node, "title"):
        strong = nodes.strong("", "", *title)
        has_link = any(
            isinstance(each, nodes.reference | pending_xref) for each in strong.findall()
        )
        home = painter.address_of(entry) if node.get("elsewhere") and not has_link else ""
        yield from _line("sf-entry-title", [painter.link(home, strong) if home else strong])
    # Inside its parent, an entry does not repeat what it inherits.
    parent = node.parent["entry"] if isinstance(node.parent, EntryNode) else None
    at = _part(node, "at") or ([] if parent else _words(painter.catalog.say(entry.at)))
    where = "" if parent and parent.where == entry.where else entry.where
    facts = [_words(entry.role), at, _words(where), _words(entry.amount)]
    yield from _line("sf-entry-facts", _joined(facts, " · "))
    yield from _line("sf-entry-note", _part(node, "note"))


def _links(node: EntryNode, entry: Entry, painter: Painter) -> Iterator[nodes.Node]:
    catalog, labels = painter.catalog, painter.labels

    def link(item: Person | Paper | Page | Link, words: str) -> Nodes:
        return [painter.link(painter.address_of(item), nodes.Text(words))]

    people = catalog.people_of(entry)
    if isinstance(node.parent, EntryNode) or (len(people) == 1 and people == catalog.researchers):
        people = catalog.people_in(entry.people)
    here = catalog.owner_of(painter.docname) if painter.docname in catalog.pages else None
    names = _joined((link(person, person.name) for person in people if person is not here), ", ")
    yield from _related(labels("With") if here in catalog.people_of(entry) else "", names)
    for page in catalog.projects_in(entry.projects):
        if page.docname != painter.docname:
            yield from _related(labels("Project"), link(page, catalog.title(page)))
    buttons = [link(each, link_label(each.kind, labels)) for each, _ in entry.links]
    for paper in catalog.papers_in(entry.papers):
        if paper_page(paper) == painter.docname:
            continue
        if fold(paper.title.plain) == fold(catalog.say(entry.title)):  # a talk named after it
            buttons.insert(0, link(paper, labels("Paper")))
        else:
            title = painter.link(painter.address_of(paper), *painter.title_of(paper))
            yield from _related(labels("Paper"), [title])
    yield from _line("sf-actions", _joined([*buttons, _buttons(_part(node, "links"))], " "))


def _buttons(typed: Nodes) -> Nodes:
    """Links become buttons, which need no commas between them."""
    return [
        nodes.Text(" ") if isinstance(node, nodes.Text) and not node.strip(" ,;|·/") else node
        for node in typed
    ]


def _related(label: str, links: Nodes) -> Nodes:
    lead = [nodes.inline("", label, classes=["sf-label"]), nodes.Text(" ")] if label else []
    return _line("sf-related", [*lead, *links] if links else [])


def _part(node: EntryNode, name: str) -> Nodes:
    part = part_of(node, name)
    return [] if part is None else list(part.children)


def _words(text: str) -> Nodes:
    return [nodes.Text(text)] if text else []


def _line(name: str, content: Nodes) -> Nodes:
    return [nodes.paragraph("", "", *content, classes=[name])] if content else []


def _joined(parts: Iterable[Nodes], separator: str) -> Nodes:
    joined: Nodes = []
    for part in filter(None, parts):
        joined += [nodes.Text(separator), *part] if joined else part
    return joined
