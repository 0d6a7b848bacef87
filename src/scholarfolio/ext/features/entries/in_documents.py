"""Gathering entries into a document."""

from collections.abc import Iterable
from dataclasses import replace

from docutils import nodes

from scholarfolio.content.entry_cells import Row
from scholarfolio.content.entry_lines import Medium, Related, compose_lines
from scholarfolio.content.lists import shows_nested
from scholarfolio.content.statuses import mark_of
from scholarfolio.content.totals import Total, total_line
from scholarfolio.documents import content, model
from scholarfolio.documents.model import Content, Node
from scholarfolio.ext.core.nodes import body_of, part_of
from scholarfolio.ext.features.entries.subheadings import Subheadings
from scholarfolio.ext.features.entries.trimming import trimmed
from scholarfolio.ext.gathering.gatherer import Gatherer
from scholarfolio.i18n.formats import comma_between
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.facts import Query
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person


def medium_of(node: nodes.Element, into: Gatherer) -> Medium[str | Node]:
    def markdown(name: str) -> Content:
        return into.convert(part.children) if (part := part_of(node, name)) else []

    return Medium(markdown, content.words, into.link_to)


def gather_kind(entries: Iterable[Entry], into: Gatherer, query: Query | None = None) -> Content:
    """Gather entries of one kind, under the subheadings that they were typed under."""
    groups = Subheadings(into.fragments, into.catalog, into.labels).group(entries, by_type=False)
    lists = (content.under(name, gather_entries(found, into, query)) for name, found in groups)
    return [node for each in lists for node in each]


def gather_total(total: Total, into: Gatherer) -> Content:
    line = total_line(total, into.labels)
    return content.wrap("paragraph", content.wrap("strong", [line] if line else []))


def gather_entries(entries: Iterable[Entry], into: Gatherer, query: Query | None = None) -> Content:
    made: Content = []
    here = into.docname
    for entry in entries:
        into.docname, node = entry.docname, into.fragments.original(*entry.place)
        if query and not shows_nested(query):
            node = trimmed(node.deepcopy(), query)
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
    kind, medium = ENTRY_KINDS[entry.kind], medium_of(node, into)
    if node.get("compact"):
        lines = Row(entry, into.person, into.catalog, into.labels, medium).one_line()
    else:
        lines = compose_lines(entry, parent, into.person, into.catalog, into.labels, medium)
    related, links = [], []
    if not node.get("brief"):
        into.note_links(entry.links)
        related = [_related(each, into) for each in lines.related]
        links = [into.link_to(link, text) for link, text in lines.links if into.site.urls.to(link)]
        links.append(medium.markdown("links"))
    mark = mark_of(replace(entry, when=into.overrides.window.trim(entry.when)), into.catalog.today)
    # A CV or report records that a talk was given, and has no use for its hour.
    is_record = kind.cv_rank and (into.is_cv or into.overrides.whose)
    dates = into.dates(entry.when, with_times=entry.shows_time and not is_record)
    when = " · ".join(filter(None, (dates, into.labels(mark))))
    with_commas = (
        entry.values.get(name, ()) for name in lines.values if kind.fields[name].line != "note"
    )
    item = model.EntryItem(
        kind=entry.kind,
        title=lines.title,
        when=when,
        body=into.convert(body_of(node)),
        facts=lines.facts,
        notes=[*(_related(each, into) for each in lines.speakers), *lines.notes],
        fields=lines.values | ({"status": [entry.status]} if entry.status else {}),
        related=related,
        links=content.joined(links, " · "),
        one_line=kind.one_line or bool(node.get("compact")),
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
