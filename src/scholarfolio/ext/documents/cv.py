"""Gathering one researcher's CV: cv.md if there is one, and whatever that does not show."""

from scholarfolio.content.lists import outermost, select_entries, select_papers
from scholarfolio.documents.content import ORDER, PAPERS, complete
from scholarfolio.documents.model import Content, Document
from scholarfolio.ext.core.nodes import EntryNode, holding_entry
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.documents.page import PageGatherer
from scholarfolio.ext.features.entries.entry_list import gather_kind
from scholarfolio.ext.features.papers.publications import gather_papers
from scholarfolio.ext.gathering.gatherer import Overrides
from scholarfolio.model.facts import Query
from scholarfolio.model.page import Page
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location


class CvGatherer(PageGatherer):
    is_cv = True

    def __init__(self, edition: Edition, person: Person | None, overrides: Overrides) -> None:
        super().__init__(edition, person, overrides)
        catalog = self.catalog
        self.page = catalog.pages.get(person.path("cv")) if person else None
        self._entries = catalog.entries_by_person.get(person.id, []) if person else catalog.entries
        self._own_places = {entry.place for entry in self._entries}
        self._withheld: set[tuple[str, str]] = set()

    def document(self) -> Document:
        source = self.page or self.person
        location = source.location if source else Location("index.md")
        typed = self.typed(self.page)[1] if self.page else []
        if self.page:
            self._withhold(self.page)
        return self.finish([], "", complete(typed, self._left_out(location), self.labels), location)

    def _left_out(self, location: Location) -> dict[str, Content]:
        """Gather, by kind, the entries and papers that cv.md has not shown."""
        self.is_completing = True
        left = outermost([
            entry
            for entry in self._entries
            if entry.kind in ORDER
            and entry.place not in self.shown_entries
            and self._withheld.isdisjoint((entry.place, (entry.docname, entry.parent)))
            and self.is_wanted(entry)
        ])  # fmt: skip
        rest = {kind: gather_kind([e for e in left if e.kind == kind], self) for kind in ORDER}
        home = self.person.path("index") if self.person else ""
        query = self.adapted(Query("publications", home, location, group_by="type"))
        self.note_undated(select_papers(self.catalog, query.at_any_time), query.window)
        papers = [p for p in select_papers(self.catalog, query) if p.key not in self.shown_papers]
        return rest | {PAPERS: gather_papers(papers, query, self)}

    def _withhold(self, page: Page) -> None:
        """Record what a page lists on the web alone, so that no section adds it back."""
        for query in self.edition.in_print.web_only_lists(page.docname):
            if query.name == "entries":
                self._withheld.update(e.place for e in select_entries(self.catalog, query))
            elif query.name == "publications":
                self.shown_papers.update(p.key for p in select_papers(self.catalog, query))

    def on_EntryNode(self, node: EntryNode) -> Content:
        entry, parent = self.catalog.entry(self.docname, node["anchor"]), holding_entry(node)
        if parent and not (self.page and self.docname == self.page.docname):
            # Sharing an entry does not share what its owner has nested in it.
            is_others = parent.place in self._own_places and entry.place not in self._own_places
            if is_others or entry.kind not in ORDER:
                return []
        return super().on_EntryNode(node)
