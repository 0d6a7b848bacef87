"""Entries as ordinary docutils nodes, which any builder can write and the theme styles."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from docutils import nodes

from scholarfolio.content.link_kinds import link_label
from scholarfolio.ext.nodes import EntryNode, body_of, part_of
from scholarfolio.ext.painters import Nodes, Painter, div
from scholarfolio.model.entry import Entry
from scholarfolio.outputs.dates import format_when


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
    labels = painter.labels
    when = _words(format_when(entry.when, labels))
    if entry.when.is_upcoming(painter.catalog.today):
        badge = nodes.inline("", labels("Upcoming"), classes=["sf-badge", "sf-upcoming"])
        when += [nodes.Text(" "), badge]
    main = div("sf-entry-main", *_lines(node, entry, painter))
    made = div(f"sf-entry sf-{entry.kind}", *_line("sf-when", when), main)
    made["ids"] = node["ids"]
    made["classes"] += node["classes"]
    return made


def _lines(node: EntryNode, entry: Entry, painter: Painter) -> Iterator[nodes.Node]:
    catalog, labels = painter.catalog, painter.labels
    title = _part(node, "title")
    yield from _line("sf-entry-title", [nodes.strong("", "", *title)] if title else [])
    # Inside its parent, an entry does not repeat what it inherits.
    parent = node.parent["entry"] if isinstance(node.parent, EntryNode) else None
    at = _part(node, "at") or ([] if parent else _words(catalog.say(entry.at)))
    where = "" if parent and parent.where == entry.where else entry.where
    yield from _line(
        "sf-entry-facts",
        _joined([_words(entry.role), at, *map(_words, (where, entry.amount))], " · "),
    )
    yield from _line("sf-entry-note", _part(node, "note"))
    yield from body_of(node)

    here = catalog.pages.get(painter.docname)
    people = [person for person in catalog.people_of(entry) if not here or person.id != here.owner]
    if parent:
        people = catalog.people_in(entry.people)
    is_solo = len(catalog.researchers) == 1 and people == catalog.researchers
    projects = [p for p in catalog.projects_in(entry.projects) if p.docname != painter.docname]
    papers = [
        p for p in catalog.papers_in(entry.papers) if painter.docname != f"papers/{p.slug}/index"
    ]
    names: list[Nodes] = [
        [painter.link(painter.address_of(p), nodes.Text(p.name))] for p in people if not is_solo
    ]
    is_joint = here is not None and any(p.id == here.owner for p in catalog.people_of(entry))
    yield from _related(labels("With") if is_joint else "", _joined(names, ", "))
    for page in projects:
        link = painter.link(painter.address_of(page), nodes.Text(catalog.title(page)))
        yield from _related(labels("Project"), [link])
    for paper in papers:
        link = painter.link(painter.address_of(paper), *painter.title_of(paper))
        yield from _related(labels("Paper"), [link])

    buttons: list[Nodes] = [
        [painter.link(painter.address_of(link), nodes.Text(link_label(link.kind, labels)))]
        for link, _ in entry.links
    ]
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
