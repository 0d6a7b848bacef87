"""Entries on a page, as ordinary docutils nodes that any builder can write and the theme styles."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from docutils import nodes
from sphinx.addnodes import pending_xref

from scholarfolio.content.catalog import fold
from scholarfolio.content.entry_facts import ShownFacts, shown_facts
from scholarfolio.content.link_kinds import link_label
from scholarfolio.content.urls import Target, paper_page
from scholarfolio.ext.compat.myst_names import div
from scholarfolio.ext.components.canvas import Canvas, Nodes, from_spans
from scholarfolio.ext.nodes import EntryNode, ancestors, body_of, holding_entry, part_of
from scholarfolio.i18n.dates import format_when
from scholarfolio.i18n.languages import tag_of
from scholarfolio.model.dates import When
from scholarfolio.model.entry import Entry


def draw_timelines(canvas: Canvas) -> None:
    """Entries that follow one another become one timeline. Inner ones go first."""
    parents = {id(node.parent): node.parent for node in canvas.document.findall(EntryNode)}
    for parent in sorted(parents.values(), key=lambda each: -len(list(ancestors(each)))):
        children = []
        for is_entry, run in groupby(parent.children, key=_joins_timeline):
            found = list(run)
            entries = [node for node in found if isinstance(node, EntryNode)]
            children += [node for node in found if not isinstance(node, EntryNode)]
            if is_entry and entries:
                dated = any(node["entry"].when for node in entries)
                name = "sf-timeline sf-dated" if dated else "sf-timeline"
                children.append(div(name, *(_entry(node, canvas) for node in entries)))
        parent[:] = children


def _joins_timeline(node: nodes.Node) -> bool:
    return isinstance(node, EntryNode | nodes.comment | nodes.target)


def _entry(node: EntryNode, canvas: Canvas) -> nodes.Element:
    entry = canvas.catalog.entry(node["entry"].docname, node["anchor"])
    owner = canvas.catalog.owner_of(canvas.docname)
    facts = shown_facts(entry, holding_entry(node), owner, canvas.catalog, canvas.labels)
    body = body_of(node)
    # An entry's own links come before the entries nested in it.
    is_nest = (
        body and isinstance(body[-1], nodes.container) and "sf-timeline" in body[-1]["classes"]
    )
    inner = [body.pop()] if is_nest else []
    lines = [
        *_heading(node, entry, facts, canvas),
        *body,
        *_links(node, entry, facts, canvas),
        *inner,
    ]
    when = _line("sf-when", _when(node.get("when", entry.when), canvas))
    made = div(f"sf-entry sf-kind-{entry.kind}", *when, div("sf-entry-main", *lines))
    made["ids"] = node["ids"]
    made["classes"] += node["classes"]
    page = canvas.catalog.pages.get(canvas.docname)
    if entry.language != (page.language if page else canvas.urls.languages.current):
        made["classes"].append(f"language-{tag_of(entry.language)}")  # which becomes ``lang``
    return made


def _when(when: When, canvas: Canvas) -> Nodes:
    # In pieces, so that a line breaks between two dates and not inside one.
    pieces = re.split(r"(?<=[–;]) |(?<=\d{4},) ", format_when(when, canvas.labels))
    parts: list[Nodes] = [[nodes.inline("", piece)] for piece in pieces if piece]
    if when.is_upcoming(canvas.catalog.today):
        parts.append([nodes.inline("", canvas.labels("Upcoming"), classes=["sf-badge"])])
    return _joined(parts, " ")


def _heading(node: EntryNode, entry: Entry, facts: ShownFacts, canvas: Canvas) -> Nodes:
    title = _with_names_linked(_part(node, "title"), facts, canvas)
    strong = nodes.strong("", "", *title)
    has_link = any(isinstance(each, nodes.reference | pending_xref) for each in strong.findall())
    leads_home = node.get("elsewhere") and not has_link and canvas.site.is_website
    at = _part(node, "at") or _words(facts.at)
    line = _joined([_words(entry.role), at, _words(facts.where), _words(entry.amount)], " · ")
    return [
        *_line(
            "sf-entry-title", title and [canvas.link_to(entry, strong) if leads_home else strong]
        ),
        *_line("sf-entry-facts", line),
        *_line("sf-entry-note", _with_names_linked(_part(node, "note"), facts, canvas)),
    ]


def _with_names_linked(line: Nodes, facts: ShownFacts, canvas: Canvas) -> Nodes:
    made: Nodes = []
    for node in line:
        if not (facts.named and isinstance(node, nodes.Text)):
            made.append(node)
            continue
        for words, person in facts.split_at_names(node.astext()):
            made.append(canvas.link_to(person, nodes.Text(words)) if person else nodes.Text(words))
    return made


def _links(
    node: EntryNode, entry: Entry, facts: ShownFacts, canvas: Canvas
) -> Iterator[nodes.Node]:
    catalog, labels = canvas.catalog, canvas.labels
    if node.get("brief"):
        return

    def link(item: Target, words: str) -> Nodes:
        return [canvas.link_to(item, nodes.Text(words))]

    for label, people in facts.people:
        yield from _related(label, _joined((link(p, p.name) for p in people), ", "))
    for page in facts.projects:
        if page.docname != canvas.docname:
            yield from _related(labels("Project"), link(page, catalog.title(page)))
    buttons = [link(each, link_label(each.kind, labels)) for each, _ in entry.links]
    for paper in facts.papers:
        if paper_page(paper) == canvas.docname:
            continue
        if fold(paper.title.plain) == fold(catalog.say(entry.title)):  # a talk named after it
            buttons.insert(0, link(paper, labels("Paper")))
        else:
            title = canvas.link_to(paper, *from_spans(paper.title.spans, links=False))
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
