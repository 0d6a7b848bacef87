"""The list {entries}, and gathering any entry into a document."""

from collections.abc import Iterable, Sequence

from docutils import nodes

from scholarfolio.content.entry_lines import Medium, Related, compose_lines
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
from scholarfolio.ext.core.canvas import Canvas, Nodes
from scholarfolio.ext.core.nodes import EntryNode, Part, body_of, part_of
from scholarfolio.ext.features.entries.subheadings import by_subheading
from scholarfolio.ext.gathering.gatherer import Gatherer
from scholarfolio.i18n.punctuation import comma_between
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person
from scholarfolio.model.query import Query

OPTIONS: tuple[str, ...] = (
    "people", "limit", "since", "until", "tags", "group-by", "counted", "brief",
)  # fmt: skip
LAYOUTS = ()


def draw(query: Query, canvas: Canvas) -> Nodes:
    """Copy the listed entries onto the page, where ``draw_timelines`` later draws them."""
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
            copy[:] = [child for child in copy.children if isinstance(child, Part)]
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
    """Gather one entry, unless a CV is adding what its page left out and has shown this one."""
    if into.is_completing and entry.place in into.shown_entries:
        return []
    into.shown_entries.add(entry.place)
    kind = ENTRY_KINDS[entry.kind]

    def markdown(name: str) -> Content:
        return into.convert(part.children) if (part := part_of(node, name)) else []

    medium = Medium(markdown, content.words, into.link_to)
    lines = compose_lines(entry, parent, into.person, into.catalog, into.labels, medium)
    related, links = [], []
    if not node.get("brief"):
        into.note_links(entry.links)
        related = [_related(each, into) for each in lines.related]
        links = [into.link_to(link, text) for link, text in lines.links if into.site.urls.to(link)]
        links.append(markdown("links"))
    when = into.dates(entry.when)
    if into.overrides.window.trim(entry.when).is_upcoming(into.catalog.today):
        when += f" · {into.labels('Upcoming')}"
    with_commas = (
        entry.values.get(name, ()) for name in lines.values if kind.fields[name].line != "note"
    )
    item = model.EntryItem(
        kind=entry.kind,
        title=lines.title,
        when=when,
        body=into.convert(body_of(node)),
        facts=lines.facts,
        notes=lines.notes,
        fields=lines.values,
        related=related,
        links=content.joined(links, " · "),
        one_line=kind.one_line,
        comma=comma_between(map(into.catalog.say, with_commas), into.labels.language),
    )
    return [model.Entries([item])]


def _related(related: Related, into: Gatherer) -> Content:
    label, items = related
    names = [into.link_to(p, p.name) for p in items if isinstance(p, Person)]
    titles = (into.link_to(p, into.catalog.title(p)) for p in items if isinstance(p, Page))
    names += [content.wrap("emph", title) for title in titles]
    line = content.merged([f"{label} " if label else "", *content.joined(names, ", ")])
    if papers := [item for item in items if isinstance(item, Paper)]:
        into.cite_later(papers, line)
    return line
