"""Entries such as {talk}, and {entries}, which lists those of other pages."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from docutils import nodes

from scholarfolio.content.entry_facts import ShownFacts, shown_facts
from scholarfolio.content.link_kinds import link_label
from scholarfolio.content.lists.selection import (
    Groups,
    counted,
    group_entries,
    select_entries,
    shows_nested,
)
from scholarfolio.documents import content, model
from scholarfolio.documents.model import Content
from scholarfolio.ext.compat.myst_names import div
from scholarfolio.ext.components.canvas import Canvas, Nodes
from scholarfolio.ext.components.subheadings import by_subheading
from scholarfolio.ext.documents.gatherer import Gatherer
from scholarfolio.ext.nodes import EntryNode, body_of, part_of
from scholarfolio.i18n.punctuation import comma_between
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.query import Query

LINK_OPTIONS = ("url", "slides", "video", "poster", "code")
ENTRY_OPTIONS = (
    *("at", "where", "when", "role", "amount", "note", "people", "papers", "projects"),
    *LINK_OPTIONS,
    "links",
    "tags",
)
OPTIONS: tuple[str, ...] = (
    "people", "limit", "since", "until", "tags", "group-by", "counted", "brief",
)  # fmt: skip


def draw(query: Query, canvas: Canvas) -> Nodes:
    """The timeline is drawn later, from these copies and the page's own entries."""
    entries = select_entries(canvas.catalog, query)
    made: Nodes = []
    for heading, found in counted(group_entries(entries, query, canvas.labels), query):
        parts: Groups[Entry] = [("", found)]
        if query.group_by == "type":
            parts = by_subheading(found, canvas.fragments, canvas.catalog, canvas.labels)
        copies = [node for name, part in parts for node in _copies(name, part, query, canvas)]
        made += canvas.section(heading, div("sf-entries", *copies)) if heading else copies
    return made


def _copies(subheading: str, entries: Sequence[Entry], query: Query, canvas: Canvas) -> Nodes:
    made: Nodes = [nodes.rubric(subheading, subheading)] if subheading else []
    for entry, copy in zip(entries, canvas.copies(entries), strict=True):
        copy["when"] = entry.when  # without the dates that are outside the list's window
        made.append(_trimmed(copy, query))
    return made


def _trimmed(copy: nodes.Element, query: Query) -> nodes.Element:
    """Take out of a copy of an entry what this list does not show."""
    if query.brief:
        if part_of(copy, "title"):  # with no title, its text is all that names it
            copy[:] = [part for name in ("title", "at", "note") if (part := part_of(copy, name))]
        copy["brief"] = True
    if not shows_nested(query):
        for nested in list(copy.findall(EntryNode, include_self=False)):
            nested.parent.remove(nested)
    return copy


def gather(query: Query, into: Gatherer) -> Content:
    into.note_undated(select_entries(into.catalog, query.at_any_time), query.window)
    groups = group_entries(select_entries(into.catalog, query), query, into.labels)
    gather_group = gather_kind if query.group_by == "type" else gather_entries
    made: Content = []
    for heading, found in counted(groups, query):
        made += content.under(heading, gather_group(found, into, query))
    return made


def gather_kind(entries: Iterable[Entry], into: Gatherer, query: Query | None = None) -> Content:
    """Gather entries of one kind, under the subheadings that they were typed under."""
    groups = by_subheading(entries, into.fragments, into.catalog, into.labels)
    lists = (content.under(name, gather_entries(found, into, query)) for name, found in groups)
    return [node for each in lists for node in each]


def gather_entries(entries: Iterable[Entry], into: Gatherer, query: Query | None = None) -> Content:
    made: Content = []
    here = into.docname
    for entry in entries:
        into.docname, node = entry.docname, into.fragments.original(*entry.place)
        if query and not shows_nested(query):
            node = _trimmed(node.deepcopy(), query)
        made += gather_entry(node, entry, None, into)
    into.docname = here
    return content.merged(made)


def gather_entry(
    node: nodes.Element, entry: Entry, parent: Entry | None, into: Gatherer
) -> Content:
    if into.is_completing and entry.place in into.shown_entries:
        return []
    into.shown_entries.add(entry.place)
    facts = shown_facts(entry, parent, into.person, into.catalog, into.labels)
    parts = (part_of(node, name) for name in ("title", "at", "note", "links"))
    title, at, note, more = ([] if each is None else into.convert(each.children) for each in parts)
    if not node.get("brief"):
        into.note_links(entry.links)
    reachable = (each for each, _ in entry.links if into.site.urls.to(each))
    links = [into.link_to(each, link_label(each.kind, into.labels)) for each in reachable]
    said = map(into.catalog.say, (entry.title, entry.at))
    when = into.dates(entry.when)
    if into.overrides.window.trim(entry.when).is_upcoming(into.catalog.today):
        when += f" · {into.labels('Upcoming')}"
    item = model.EntryItem(
        kind=entry.kind,
        title=_with_names_linked(title, facts, into),
        when=when,
        body=into.convert(body_of(node)),
        role=content.words(entry.role),
        at=at or content.merged([facts.at]),
        where=content.words(facts.where),
        amount=content.words(entry.amount),
        note=_with_names_linked(note, facts, into),
        related=_related(facts, into),
        links=content.joined([*links, more], " · "),
        one_line=ENTRY_KINDS[entry.kind].one_line,
        comma=comma_between((*said, entry.role, facts.at, facts.where), into.labels.language),
    )
    return [model.Entries([replace(item, related=[], links=[]) if node.get("brief") else item])]


def _with_names_linked(line: Content, facts: ShownFacts, into: Gatherer) -> Content:
    made: Content = []
    for item in line:
        if not isinstance(item, str):
            made.append(item)
            continue
        for words, person in facts.split_at_names(item):
            made += into.link_to(person, words) if person else [words]
    return content.merged(made)


def _related(facts: ShownFacts, into: Gatherer) -> list[Content]:
    labels = into.labels
    related = []
    for label, people in facts.people:
        names = content.joined((into.link_to(person, person.name) for person in people), ", ")
        related.append(content.joined([[label], names], " "))
    for page in facts.projects:
        title = into.link_to(page, into.catalog.title(page))
        related.append([f"{labels('Project')} ", *content.wrap("emph", title)])
    if facts.papers:
        related.append([f"{labels('Paper') if len(facts.papers) == 1 else labels('Papers')} "])
        into.cite_later(facts.papers, related[-1])
    return related
