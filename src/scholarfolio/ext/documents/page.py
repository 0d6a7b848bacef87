"""A page as a document."""

from collections.abc import Iterable
from dataclasses import replace

from docutils import nodes
from sphinx.addnodes import pending_xref

from scholarfolio.content.emptiness import is_empty
from scholarfolio.content.link_kinds import link_label
from scholarfolio.content.lists import is_in, outermost, paper_lists, select_papers
from scholarfolio.content.tags import tag_lists
from scholarfolio.documents import content
from scholarfolio.documents.model import Content, Document, Reference
from scholarfolio.ext.compat import bibtex
from scholarfolio.ext.core.nodes import CardNode, EntryNode, ListNode, PageBreakNode, holding_entry
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.features.empty_sections import (
    as_list_section,
    shorten_contents,
    split_at_band,
)
from scholarfolio.ext.features.entries.in_documents import gather_entries, gather_entry
from scholarfolio.ext.features.lists import LISTS
from scholarfolio.ext.features.papers import own_page, paper_card
from scholarfolio.ext.features.papers.cited_works import CitedWorks, FootnoteReference
from scholarfolio.ext.gathering.gatherer import Gatherer, Overrides
from scholarfolio.i18n.formats import format_when, format_window
from scholarfolio.model.entry import Entry
from scholarfolio.model.facts import ListSection, Query
from scholarfolio.model.page import Page
from scholarfolio.model.person import Person
from scholarfolio.model.slugs import humanize
from scholarfolio.references.citing import Lettering


class PageGatherer(Gatherer):
    def __init__(self, edition: Edition, person: Person | None, overrides: Overrides) -> None:
        super().__init__(edition, person, overrides)
        self._page = ""  #: the page that the document is made of
        self._works: dict[str, CitedWorks] = {}

    def document_of(self, page: Page) -> Document:
        self._letter(page.docname, paper_lists(self.catalog, page.docname))
        heading, body = self.typed(page)
        name = self.catalog.title(page) if heading else page.label or humanize(page.name)
        opening = self._byline(page)
        if page.kind == "paper":
            paper = self.catalog.papers_by_slug[page.name]
            heading = content.from_spans(paper.title.spans, links=False)
            opening[:0] = own_page.gather_opening(paper, page, self)
            opening += own_page.gather_abstract(paper, self)
        elif name == (self.person.name if self.person else self.site.title):  # as the letterhead is
            heading = []
            name = self.labels("Profile") if self.person else self.labels("Home")
        windows = {self.adapted(query).window for query in self.catalog.facts[page.docname].queries}
        window = windows.pop() if len(windows) == 1 else self.overrides.window
        period = format_window(window, self.labels)
        period = "" if period in name else period
        title = content.joined([heading or [name], [period]], ", ")
        body = [*opening, *body, *self._added_lists(page)]
        return self.finish(title, ", ".join(filter(None, (name, period))), body, page.location)

    def _letter(self, docname: str, lists: Iterable[Query]) -> None:
        """Note the papers that the document lists or cites, which share the letters of 2020a."""
        listed = [p for query in lists for p in select_papers(self.catalog, self.adapted(query))]
        cited = bibtex.papers_by_page(self.env, self.catalog).get(docname, ())
        self.lettering = Lettering(listed, cited)

    def typed(self, page: Page) -> tuple[Content, Content]:
        """Convert a page, and return its title and its body."""
        self.docname = self._page = page.docname
        children = self.fragments.doctree(page.docname).children
        first, *others = (node for node in children if isinstance(node, nodes.section))
        # With "# Education" and "# Awards", the first is no title but a section like the rest.
        if others and len(first) > 1:
            return [], self.convert(children)
        rest = (each for node in children for each in (node[1:] if node is first else [node]))
        return self.convert(first[0].children), self.convert(rest)

    def on_section(self, node: nodes.section) -> Content:
        if (section := as_list_section(node, self.docname)) and self._is_empty(section):
            # Its page breaks stay, and its lists note what they leave out for want of a date.
            own, rest = split_at_band(node)
            inner = (each for child in own for each in child.findall())
            kept = (each for each in inner if isinstance(each, ListNode | PageBreakNode))
            return self.convert([*kept, *rest])
        return super().on_section(node)

    def on_topic(self, node: nodes.topic) -> Content:
        sections = self.catalog.facts[self.docname].list_sections
        anchors = {each.anchor for each in sections if self._is_empty(each)}
        return self.on_Element(copy) if shorten_contents(copy := node.deepcopy(), anchors) else []

    def _is_empty(self, section: ListSection) -> bool:
        section = replace(section, queries=tuple(map(self.adapted, section.queries)))
        return is_empty(self.catalog, section, self.labels)

    def on_pending_xref(self, node: pending_xref) -> Content:
        made = self._cited_works().citation(node)
        return super().on_pending_xref(node) if made is None else self.convert([made])

    def on_bibliography(self, node: nodes.Element) -> Content:
        cited = self._cited_works()
        if not cited.is_ours(bibliography := cited.bibliography(node)):
            return super().on_bibliography(node)
        made: Content = []
        for work in cited.works_in(bibliography).values():
            has_number = work.style.numbered or bibliography.options.list_ == "enumerated"
            words = content.from_spans(cited.reference(work.cite.paper, work.style).spans)
            made.append(Reference(f"[{work.cite.number}]" if has_number else "", words))
        return made

    def on_FootnoteReference(self, node: FootnoteReference) -> Content:
        paper = self.catalog.papers_by_key[node["paper"]]
        return content.from_spans(self._cited_works().reference(paper).spans)

    def _cited_works(self) -> CitedWorks:
        if self.docname not in self._works:
            self._works[self.docname] = CitedWorks(
                self.edition, self.docname, self.style_named, self.lettering, self._page
            )
        return self._works[self.docname]

    def _byline(self, page: Page) -> Content:
        names = content.joined((self.link_to(p, p.name) for p in self.catalog.credited(page)), ", ")
        links = (
            self.link_to(k, link_label(k.kind, self.labels))
            for k in page.links
            if self.site.urls.to(k)
        )
        line = content.joined([[format_when(page.when, self.labels)], names, *links], " · ")
        summary: Content = [page.summary] if page.is_project_or_post and page.summary else []
        return content.wrap("paragraph", content.wrap("emph", summary)) + content.wrap(
            "paragraph", line
        )

    def _added_lists(self, page: Page) -> Content:
        """Gather the lists that a page has without a directive."""
        query = self.catalog.linked_papers(page)
        linked = self.catalog.entries_by_project.get(page.docname, [])
        related = [entry for entry in linked if entry.docname != page.docname]
        tag = self.site.tags_by_page.get(page.docname)
        tagged = tag_lists(tag, self.catalog, self.labels) if tag else []
        related = outermost([*filter(self.is_wanted, related)])
        parts = [
            (self.labels("Publications"), self._list(query) if query else []),
            (self.labels("Related"), gather_entries(related, self)),
            *((heading, self._list(each)) for heading, each in tagged),
        ]
        return [node for name, body in parts if body for node in content.under(name, body)]

    def is_wanted(self, entry: Entry) -> bool:
        """Tell whether an entry is in the window that the overrides give."""
        self.note_undated([entry], self.overrides.window)
        return self.overrides.window.holds(entry.when)

    def on_EntryNode(self, node: EntryNode) -> Content:
        entry, parent = self.catalog.entry(self.docname, node["anchor"]), holding_entry(node)
        if parent and self.docname != self._page and not entry.stays_in(parent):
            return []
        if self.is_wanted(entry):
            return gather_entry(node, entry, parent, self)
        places = (each["entry"].place for each in node.findall(EntryNode, include_self=False))
        nested = (self.catalog.entry(*place) for place in places)
        kept = (each for each in nested if self.is_wanted(each) and not self._is_set_apart(each))
        return gather_entries(kept, self)

    def _is_set_apart(self, entry: Entry) -> bool:
        """Tell whether an entry of this page is shown somewhere else than where it was typed."""
        return False

    def on_ListNode(self, node: ListNode) -> Content:
        return self._list(node["query"])

    def _list(self, query: Query) -> Content:
        return LISTS[query.name].gather(self.adapted(query), self)

    def on_CardNode(self, node: CardNode) -> Content:
        paper = self.catalog.paper(node["ref"].target)
        is_out = paper and not is_in(self.overrides.window, paper, self.catalog.today)
        self.note_undated([paper] if paper else [], self.overrides.window)
        return [] if is_out else paper_card.gather(node, self)
