"""Entries on a page, as ordinary docutils nodes that any builder can write and the theme styles."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby

from docutils import nodes
from sphinx.addnodes import pending_xref

from scholarfolio.content.entry_cells import Row
from scholarfolio.content.entry_lines import EntryLines, Medium, compose_lines
from scholarfolio.content.entry_order import typed_events_in_order
from scholarfolio.content.statuses import mark_of
from scholarfolio.content.urls import Target, paper_page
from scholarfolio.ext.compat.myst_names import div
from scholarfolio.ext.core.canvas import Canvas, Nodes, from_spans
from scholarfolio.ext.core.nodes import EntryNode, ancestors, body_of, holding_entry, part_of
from scholarfolio.ext.features.entries.picture import draw_picture
from scholarfolio.i18n.formats import format_when, timed_pieces
from scholarfolio.i18n.languages import direction_of, tag_of
from scholarfolio.model.entry import SECTIONS, Entry
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person
from scholarfolio.model.slugs import fold


def draw_timelines(canvas: Canvas) -> None:
    """Replace each run of entries on a page with one timeline, the nested runs first."""
    for node in list(canvas.document.findall(EntryNode)):
        holder = holding_entry(node)
        if holder and node.get("elsewhere") and not node["entry"].stays_in(holder):
            node.parent.remove(node)
    parents = {id(node.parent): node.parent for node in canvas.document.findall(EntryNode)}
    for parent in sorted(parents.values(), key=lambda each: -len(list(ancestors(each)))):
        children = []
        for is_entry, run in groupby(parent.children, key=_joins_timeline):
            found = list(run)
            entries = [node for node in found if isinstance(node, EntryNode)]
            children += [node for node in found if not isinstance(node, EntryNode)]
            if is_entry and entries:
                dated = any(node["entry"].when or node["entry"].status for node in entries)
                name = "sf-timeline sf-dated" if dated else "sf-timeline"
                drawn = (_entry(node, canvas) for node in _in_order_shown(entries, canvas))
                children.append(timeline := div(name, *drawn))
                timeline["has_events"] = any(node["entry"].kind == "event" for node in entries)
        parent[:] = children


def _in_order_shown(run: list[EntryNode], canvas: Canvas) -> list[EntryNode]:
    """Order the events that are typed on this page. A list has ordered its own."""
    if any(node.get("elsewhere") or node["entry"].kind != "event" for node in run):
        return run
    by_anchor = {node["anchor"]: node for node in run}
    typed = [canvas.catalog.entry(node["entry"].docname, node["anchor"]) for node in run]
    return [by_anchor[event.anchor] for event in typed_events_in_order(typed, canvas.catalog.today)]


def _joins_timeline(node: nodes.Node) -> bool:
    return isinstance(node, EntryNode | nodes.comment | nodes.target)


def medium_of(node: nodes.Element, canvas: Canvas) -> Medium[nodes.Node]:
    return Medium(partial(_part, node), nodes.Text, partial(_link, canvas))


def linked_title(title: nodes.Element, entry: Entry, canvas: Canvas) -> nodes.Element:
    """Link a listed entry's title to the original, unless the title holds a link."""
    has_link = any(isinstance(each, nodes.reference | pending_xref) for each in title.findall())
    return title if has_link or not canvas.site.is_website else canvas.link_to(entry, title)


def _entry(node: EntryNode, canvas: Canvas) -> nodes.Element:
    entry = node.get("listed") or canvas.catalog.entry(node["entry"].docname, node["anchor"])
    owner = canvas.catalog.owner_of(canvas.docname)
    catalog, labels, medium = canvas.catalog, canvas.labels, medium_of(node, canvas)
    if node.get("compact"):
        lines = Row(entry, owner, catalog, labels, medium).one_line()
    else:
        lines = compose_lines(entry, holding_entry(node), owner, catalog, labels, medium)
    body = body_of(node)
    # An entry's own links come before the entries nested in it.
    is_nest = (
        body and isinstance(body[-1], nodes.container) and "sf-timeline" in body[-1]["classes"]
    )
    inner = [body.pop()] if is_nest else []
    closing = [] if node.get("brief") else _closing(node, entry, lines, canvas)
    main = div("sf-entry-main", *_opening(node, entry, lines, canvas), *body, *closing, *inner)
    when = _line("sf-when", dates(entry, canvas))
    picture = [] if node.get("compact") else draw_picture(entry, canvas)
    made = div(f"sf-entry sf-kind-{entry.kind}", *when, main, *picture)
    made["ids"] = node["ids"]
    made["classes"] += node["classes"]
    page = canvas.catalog.pages.get(canvas.docname)
    if entry.language != (page.language if page else canvas.urls.languages.current):
        made["classes"].append(f"language-{tag_of(entry.language)}")  # which becomes ``lang``
    return made


def dates(entry: Entry, canvas: Canvas, *, is_marked: bool = True) -> Nodes:
    """Draw an entry's dates, with a badge such as "Upcoming"."""
    # In pieces, so that a line breaks between two dates and not inside one.
    if entry.shows_time:
        pieces = timed_pieces(entry.when, canvas.labels)
    else:
        pieces = re.split(r"(?<=[–;]) |(?<=\d{4},) ", format_when(entry.when, canvas.labels))
    parts: list[Nodes] = [[_unbroken(piece)] for piece in pieces if piece]
    if is_marked and (mark := mark_of(entry, canvas.catalog.today)):
        parts.append([nodes.inline("", canvas.labels(mark), classes=["sf-badge"])])
    page, frame = canvas.catalog.pages.get(canvas.docname), canvas.urls.languages.current
    has_words = any(character.isalpha() for piece in pieces for character in piece)
    if has_words and page and direction_of(page.language) != direction_of(frame):
        return [nodes.inline("", "", *_joined(parts, " "), classes=["sf-in-frame"])]
    return _joined(parts, " ")


def _unbroken(piece: str) -> nodes.inline:
    """Keep a piece on one line. A span of times that cannot fit there breaks after its dash."""
    halves = re.split("(?<=–) ", piece)
    if len(halves) == 1 or ":" not in piece:
        return nodes.inline("", piece)
    return nodes.inline("", "", *_joined(([nodes.inline("", half)] for half in halves), " "))


def _opening(node: EntryNode, entry: Entry, lines: EntryLines[nodes.Node], canvas: Canvas) -> Nodes:
    """Draw the title, the line of facts and the notes. A copy's title links to the original."""
    title: nodes.Element = nodes.strong("", "", *lines.title)
    if node.get("elsewhere"):
        title = linked_title(title, entry, canvas)
    if node.get("compact"):
        facts = nodes.inline("", "", *_joined(lines.facts, " · "), classes=["sf-entry-facts"])
        parts: list[Nodes] = [[title] if lines.title else [], [facts] if lines.facts else []]
        kind = canvas.labels(SECTIONS[entry.section].name) if node.get("names_kind") else ""
        lead: Nodes = [nodes.inline("", kind, classes=["sf-label"])] if kind else []
        return _line("sf-entry-title", _joined([lead, _joined(parts, " · ")], " "))
    return [
        *_line("sf-entry-title", [title] if lines.title else []),
        *(line for each in lines.speakers for line in _speakers(*each, canvas)),
        *_line("sf-entry-facts", _joined(lines.facts, " · ")),
        *(line for note in lines.notes for line in _line("sf-entry-note", note)),
    ]


def _speakers(label: str, people: Iterable[object], canvas: Canvas) -> Nodes:
    names: list[Nodes] = [
        _link(canvas, each, each.name) if isinstance(each, Person) else [nodes.Text(str(each))]
        for each in people
    ]
    return _related(label, _joined(names, ", "))


def _closing(
    node: EntryNode, entry: Entry, lines: EntryLines[nodes.Node], canvas: Canvas
) -> Iterator[nodes.Node]:
    """Draw the related lines and the buttons. No line leads to the page that it is on."""
    catalog, here = canvas.catalog, canvas.docname
    buttons = [_link(canvas, link, text) for link, text in lines.links]
    for label, related in lines.related:
        names: list[Nodes] = []
        for item in related:
            if isinstance(item, str):
                names.append([nodes.Text(item)])
            elif isinstance(item, Page):
                names += [_link(canvas, item, catalog.title(item))] if item.docname != here else []
            elif not isinstance(item, Paper):
                names.append(_link(canvas, item, item.name))
            elif paper_page(item) == here:
                continue
            elif fold(item.title.plain) == fold(catalog.say(entry.title)):  # a talk named after it
                buttons.insert(0, _link(canvas, item, canvas.labels("Paper")))
            else:  # a title is long, so each has its own line
                title = canvas.link_to(item, *from_spans(item.title.spans, links=False))
                yield from _related(canvas.labels("Paper"), [title])
        yield from _related(label, _joined(names, ", "))
    yield from _line("sf-actions", _joined([*buttons, _buttons(_part(node, "links"))], " "))


def _buttons(typed: Nodes) -> Nodes:
    """Drop the commas between typed links, which are shown as buttons."""
    return [
        nodes.Text(" ") if isinstance(node, nodes.Text) and not node.strip(" ,;|·/") else node
        for node in typed
    ]


def _related(label: str, links: Nodes) -> Nodes:
    lead = [nodes.inline("", label, classes=["sf-label"]), nodes.Text(" ")] if label else []
    return _line("sf-related", [*lead, *links] if links else [])


def _part(node: nodes.Element, name: str) -> Nodes:
    part = part_of(node, name)
    return [] if part is None else list(part.children)


def _link(canvas: Canvas, target: Target, words: str) -> Nodes:
    return [canvas.link_to(target, nodes.Text(words))]


def _line(name: str, content: Nodes) -> Nodes:
    return [nodes.paragraph("", "", *content, classes=[name])] if content else []


def _joined(parts: Iterable[Nodes], separator: str) -> Nodes:
    joined: Nodes = []
    for part in filter(None, parts):
        joined += [nodes.Text(separator), *part] if joined else part
    return joined
