"""What one researcher's CV holds: cv.md if there is one, and whatever that does not show."""

from collections.abc import Iterable, Sequence
from typing import Any

from docutils import nodes
from sphinx.builders import Builder

from scholarfolio.content.link_kinds import link_label
from scholarfolio.content.lists import (
    group_papers,
    outermost,
    select_entries,
    select_pages,
    select_papers,
    select_people,
)
from scholarfolio.documents import content as tree
from scholarfolio.documents.content import Content, Node, joined, link, section, words, wrap
from scholarfolio.documents.cv import ORDER, PAPERS, complete
from scholarfolio.documents.links import Links
from scholarfolio.documents.papers import legend_of, mention, number_papers
from scholarfolio.ext.documents.markdown import Markdown
from scholarfolio.ext.nodes import CardNode, EntryNode, ListNode, body_of, part_of
from scholarfolio.i18n.dates import format_when
from scholarfolio.model.entry import Entry
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person
from scholarfolio.model.query import Query

_BLANK_ENTRY: Node = {
    "type": "entry",
    **dict.fromkeys(("when", "role", "where", "amount"), ""),
    **{name: [] for name in ("title", "at", "note", "body", "related", "links")},
}


class Document(Markdown):
    def __init__(self, builder: Builder, person: Person, links: Links) -> None:
        super().__init__(builder, links)
        self.person = person
        #: By key, the number of each paper shown. ``body`` fills it.
        self.numbers: dict[str, int] = {}
        self.page = self.catalog.pages.get(person.path("cv"))
        self.location = (self.page or person).location
        self._entries = self.catalog.entries_by_person.get(person.id, [])
        self._theirs = set(map(_place, self._entries))
        self._shown_entries: set[tuple[str, str]] = set()
        self._withheld: set[tuple[str, str]] = set()
        self._shown_papers: set[str] = set()
        #: The papers of entries, each with the content that awaits its number.
        self._cited: list[tuple[Sequence[Paper], Content]] = []

    def body(self) -> Content:
        body = complete(self._typed(self.page) if self.page else [], self._rest(), self.labels)
        numbers = self.numbers = number_papers(body)
        for papers, content in self._cited:
            ordered = sorted(papers, key=lambda paper: numbers.get(paper.key, len(numbers) + 1))
            content += joined((self._cite(paper, numbers) for paper in ordered), ", ")
        _set_levels(body, 1)
        return body

    def _typed(self, page: Page) -> Content:
        """The CV's head stands in for the page's title."""
        self.docname = page.docname
        children = self.doctree(page.docname).children
        first, *others = (node for node in children if isinstance(node, nodes.section))
        # With "# Education" and "# Awards", the first is no title but a section like the rest.
        title = None if others and len(first) > 1 else first
        return self.convert(
            each for node in children for each in (node.children[1:] if node is title else [node])
        )

    def _rest(self) -> dict[str, Content]:
        left = [
            entry
            for entry in self._entries
            if entry.kind in ORDER
            and _place(entry) not in self._shown_entries
            and self._withheld.isdisjoint((_place(entry), (entry.docname, entry.parent)))
        ]
        outer = outermost(left)
        rest = {kind: self._list(e for e in outer if e.kind == kind) for kind in ORDER}
        papers = self.catalog.papers_by_person.get(self.person.id, [])
        rest[PAPERS] = self._papers([p for p in papers if p.key not in self._shown_papers], "type")
        return rest

    def withhold(self, node: nodes.Element) -> None:
        """What the author keeps off the PDF is not added back as a section."""
        for each in node.findall(nodes.Element):
            name = each["query"].name if isinstance(each, ListNode) else ""
            if isinstance(each, EntryNode):
                self._withheld.add(_place(each["entry"]))
            elif name == "entries":
                self._withheld.update(map(_place, select_entries(self.catalog, each["query"])))
            elif name == "publications":
                self._shown_papers.update(p.key for p in select_papers(self.catalog, each["query"]))

    # Entries

    def on_EntryNode(self, node: EntryNode) -> Content:
        parent = node.parent
        while parent is not None and not isinstance(parent, EntryNode):
            parent = parent.parent
        entry = self.catalog.entry(self.docname, node["anchor"])
        if parent is not None and not (self.page and self.docname == self.page.docname):
            # Sharing an entry does not share what its owner has nested in it.
            is_others = (
                _place(parent["entry"]) in self._theirs and _place(entry) not in self._theirs
            )
            if is_others or entry.kind == "news":
                return []
        return self._entry(node, entry, parent["entry"] if parent is not None else None)

    def _list(self, entries: Iterable[Entry]) -> Content:
        content: Content = []
        here = self.docname
        for entry in entries:
            self.docname = entry.docname
            content += self._entry(self.doctree(entry.docname).ids[entry.anchor], entry, None)
        self.docname = here
        return self.tidy(content)

    def _entry(self, node: Any, entry: Entry, parent: Entry | None) -> Content:
        if _place(entry) in self._shown_entries:
            return []
        self._shown_entries.add(_place(entry))
        title, at, note, more = (self._part(node, n) for n in ("title", "at", "note", "links"))
        if not (at or parent) and entry.at:
            at = [self.catalog.say(entry.at)]
        found = ((self.links.to(each), each.kind) for each, _ in entry.links)
        links = [link(url, [link_label(kind, self.labels)]) for url, kind in found if url]
        item = _BLANK_ENTRY | {
            "kind": entry.kind,
            "title": title,
            "when": format_when(entry.when, self.labels),
            "role": words(entry.role),
            "at": at,
            "where": "" if parent and parent.where == entry.where else words(entry.where),
            "amount": words(entry.amount),
            "note": note,
            "body": self.convert(body_of(node)),
            "related": self._related(entry, parent),
            "links": joined([*links, more], " · "),
        }
        return [{"type": "entries", "items": [item]}]

    def _part(self, node: EntryNode, name: str) -> Content:
        part = part_of(node, name)
        return [] if part is None else self.convert(part.children)

    def _related(self, entry: Entry, parent: Entry | None) -> list[Content]:
        catalog, labels = self.catalog, self.labels
        people = catalog.people_in(entry.people) if parent else catalog.people_of(entry)
        names = [link(self.links.to(p), [p.name]) for p in people if p.id != self.person.id]
        related: list[Content] = [[f"{labels('With')} ", *joined(names, ", ")]] if names else []
        for page in catalog.projects_in(entry.projects):
            related.append([f"{labels('Project')} ", *wrap("emph", self._title(page))])
        if papers := catalog.papers_in(entry.papers):
            related.append([f"{labels('Paper') if len(papers) == 1 else labels('Papers')} "])
            self._cited.append((papers, related[-1]))
        return related

    def _cite(self, paper: Paper, numbers: dict[str, int]) -> Content:
        if paper.key in numbers:
            return link(self.links.to(paper), [f"[{numbers[paper.key]}]"])
        title = tree.from_spans(paper.title.spans, links=False)
        return link(self.links.to(paper), wrap("emph", title))

    # Lists

    def on_ListNode(self, node: ListNode) -> Content:
        query: Query = node["query"]
        if query.name == "entries":
            return self._list(select_entries(self.catalog, query))
        if query.name == "publications":
            by = "none" if query.group_by == "none" else "type"
            return self._papers(select_papers(self.catalog, query), by, named=len(query.types) == 1)
        if query.name == "people":
            groups = select_people(self.catalog, query, self.labels)
            return [item for name, people in groups for item in _under(name, self._people(people))]
        items = [self._work(page) for page in select_pages(self.catalog, query)]
        return [{"type": "entries", "items": items}] if items else []

    def on_CardNode(self, node: CardNode) -> Content:
        body = self.convert(node.children)
        if not (paper := self.catalog.paper(node["ref"].target)):
            return body
        self._shown_papers.add(paper.key)
        body = wrap("label", [node["title"]] if node["title"] else []) + body
        return [*legend_of([paper], self.labels), mention(paper, body)]

    def _papers(self, papers: Sequence[Paper], by: str, *, named: bool = False) -> Content:
        """``named``: the author chose one type, and so has given it a heading of their own."""
        self._shown_papers.update(paper.key for paper in papers)
        content = legend_of(papers, self.labels)
        for heading, found in group_papers(papers, by, self.labels):
            listed: Content = [mention(paper) for paper in found]
            content += _under("" if named else heading, listed)
        return content

    def _people(self, people: Sequence[Person]) -> Content:
        items = [
            joined([link(self.links.to(p), [p.name]), [p.role], [p.now]], ", ") for p in people
        ]
        return [{"type": "list", "items": items, "start": None}]

    def _work(self, page: Page) -> Node:
        summary = page.summary or self.catalog.say(self.catalog.facts[page.docname].lead)
        return _BLANK_ENTRY | {
            "kind": page.kind,
            "title": self._title(page),
            "when": format_when(page.when, self.labels),
            "body": wrap("paragraph", tree.merged([words(summary)])),
        }

    def _title(self, page: Page) -> Content:
        return link(self.links.to(page), [self.catalog.title(page)])


def _place(entry: Entry) -> tuple[str, str]:
    return entry.docname, entry.anchor


def _under(heading: str, content: Content) -> Content:
    return section([heading], content) if heading else content


def _set_levels(content: Content, level: int) -> None:
    for each in tree.outline(content):
        if each["type"] == "section" and "level" not in each:
            each["level"] = level
            _set_levels(each["body"], level + 1)
