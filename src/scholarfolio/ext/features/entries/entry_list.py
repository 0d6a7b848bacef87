"""The list {entries}, and gathering any entry into a document."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from docutils import nodes

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.entry_lines import Medium, Related, compose_lines
from scholarfolio.content.list_totals import total_of
from scholarfolio.content.lists import (
    Groups,
    counted,
    group_entries,
    select_entries,
    shows_nested,
)
from scholarfolio.content.statuses import mark_of
from scholarfolio.content.totals import total_line
from scholarfolio.documents import content, model
from scholarfolio.documents.model import Content
from scholarfolio.ext.compat.myst_names import div
from scholarfolio.ext.core.canvas import Canvas, Nodes
from scholarfolio.ext.core.fragments import Fragments
from scholarfolio.ext.core.nodes import EntryNode, Part, ancestors, body_of, part_of
from scholarfolio.ext.core.plain_text import phrase
from scholarfolio.ext.gathering.gatherer import Gatherer
from scholarfolio.i18n.formats import comma_between
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.dates import Date, Window
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.facts import Query
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person
from scholarfolio.model.slugs import fold

OPTIONS: tuple[str, ...] = (
    "people", "limit", "since", "until", "tags", "status", "type", "sort", "group-by", "counted",
    "brief", "total",
)  # fmt: skip
LAYOUTS = ()
#: Like the names of the kinds, these words tell no entry from another of its kind.
_GENERAL = (
    "academic activities and appointments career courses curriculum cv employment experience "
    "funding honors honours latest presentations prizes professional recent selected vitae work"
)
_WORD = re.compile(r"[^\W\d_]+")


def draw(query: Query, canvas: Canvas) -> Nodes:
    """Copy the listed entries onto the page, where ``draw_timelines`` later draws them."""
    made: Nodes = []
    for heading, found in counted(group_entries(canvas.catalog, query, canvas.labels), query):
        parts: Groups[Entry] = [("", found)]
        if query.group_by == "type":
            parts = by_subheading(found, canvas.fragments, canvas.catalog, canvas.labels)
        copies = [node for name, part in parts for node in _copies(name, part, query, canvas)]
        made += canvas.section(heading, div("sf-entries", *copies)) if heading else copies
    if query.total and (line := total_line(total_of(canvas.catalog, query), canvas.labels)):
        made.append(nodes.paragraph("", line, classes=["sf-total"]))
    return made


def _copies(subheading: str, entries: Sequence[Entry], query: Query, canvas: Canvas) -> Nodes:
    made: Nodes = [nodes.rubric(subheading, subheading)] if subheading else []
    for entry, copy in zip(entries, canvas.copies(entries), strict=True):
        copy["listed"] = entry  # without the dates that are outside the list's window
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
    anytime, today = query.at_any_time, into.catalog.today
    dates = query.window or (Window(Date(today.year)) if "" in anytime.statuses else Window())
    left_out = [e for e in select_entries(into.catalog, anytime) if query.window or not e.status]
    into.note_undated(left_out, dates)
    groups = group_entries(into.catalog, query, into.labels)
    gather_group = gather_kind if query.group_by == "type" else gather_entries
    made: Content = []
    for heading, found in counted(groups, query):
        made += content.under(heading, gather_group(found, into, query))
    if query.total:
        total = total_of(into.catalog, query)
        into.problems += total.problems
        line = total_line(total, into.labels)
        made += content.wrap("paragraph", content.wrap("strong", [line] if line else []))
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
    mark = mark_of(replace(entry, when=into.overrides.window.trim(entry.when)), into.catalog.today)
    when = " · ".join(filter(None, (into.dates(entry.when), into.labels(mark))))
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
    people = (each for each in items if isinstance(each, Person | str))
    names: list[Content] = [
        into.link_to(p, p.name) if isinstance(p, Person) else [p] for p in people
    ]
    titles = (into.link_to(p, into.catalog.title(p)) for p in items if isinstance(p, Page))
    names += [content.wrap("emph", title) for title in titles]
    line = content.merged([f"{label} " if label else "", *content.joined(names, ", ")])
    if papers := [item for item in items if isinstance(item, Paper)]:
        into.cite_later(papers, line)
    return line


def by_subheading(
    entries: Iterable[Entry], fragments: Fragments, catalog: Catalog, labels: Labels
) -> Groups[Entry]:
    """Group entries of one kind by headings such as "Reviewer". Entries with none come first."""
    entries = list(entries)
    kinds = [k for k in ENTRY_KINDS.values() if not k.is_narrow] + [e.category for e in entries[:1]]
    names = [name for kind in kinds for name in (kind.name, kind.heading)]
    general = {*_WORD.findall(fold(" ".join((_GENERAL, *names, *map(labels, names)))))}
    groups: dict[str, tuple[str, list[Entry]]] = {"": ("", [])}
    for entry in entries:
        typed = _headings_over(entry, fragments, catalog)
        heading = ": ".join(each for each in typed if {*_WORD.findall(fold(each))} - general)
        groups.setdefault(fold(heading), (heading, []))[1].append(entry)
    return [(heading, found) for heading, found in groups.values() if found]


def _headings_over(entry: Entry, fragments: Fragments, catalog: Catalog) -> Iterator[str]:
    """Yield the headings above an entry, from the outermost, without its page's title."""
    if entry.parent and catalog.entry(entry.docname, entry.parent).kind != entry.kind:
        return  # the headings are about its parent
    tops = [n for n in fragments.doctree(entry.docname).children if isinstance(n, nodes.section)]
    is_titled = len(tops) == 1 or len(tops[0]) == 1 or catalog.pages[entry.docname].kind != "page"
    for node in reversed([*ancestors(fragments.original(*entry.place))]):
        if isinstance(node, nodes.section) and not (is_titled and node is tops[0]):
            yield catalog.say(phrase([node[0]]))
