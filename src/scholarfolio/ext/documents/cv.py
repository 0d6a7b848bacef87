"""A CV, which is cv.md, if there is one, and whatever that page does not show."""

from docutils import nodes

from scholarfolio.content.lists import outermost, paper_lists, select_entries, select_papers
from scholarfolio.content.reading.site_files.private import is_private
from scholarfolio.documents import content
from scholarfolio.documents.content import ORDER, PAPERS, complete
from scholarfolio.documents.model import Content, Document, Entries, EntryItem
from scholarfolio.ext.core.nodes import EntryNode, ListNode, ancestors, holding_entry
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.documents.page import PageGatherer
from scholarfolio.ext.features.entries.in_documents import gather_entries, gather_kind
from scholarfolio.ext.features.entries.subheadings import Subheadings
from scholarfolio.ext.features.papers.publications import gather_papers
from scholarfolio.ext.gathering.gatherer import Overrides
from scholarfolio.model.entry import PROPOSALS, Entry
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
        self._typed: dict[int, Entry] = {}  #: the entries typed on cv.md, by the id of their item

    def document(self) -> Document:
        source = self.page or self.person
        location = source.location if source else Location("index.md")
        home, docname = (
            self.person.path("index") if self.person else "",
            self.page.docname if self.page else "",
        )
        everything = Query("publications", home, location, group_by="type")
        self._letter(docname, [everything, *paper_lists(self.catalog, docname)])
        typed = self.typed(self.page)[1] if self.page else []
        if self.page:
            self._withhold(self.page)
        body = complete(typed, self._left_out(everything, typed), self.labels)
        return self.finish([], "", body, location)

    def _left_out(self, everything: Query, typed: Content) -> dict[str, Content]:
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
        left = [e for e in left if not (is_private(e.docname) and self._join_typed(e, typed))]
        rest = {kind: gather_kind([e for e in left if e.section == kind], self) for kind in ORDER}
        query = self.adapted(everything)
        self.note_undated(select_papers(self.catalog, query.at_any_time), query.window)
        papers = [p for p in select_papers(self.catalog, query) if p.key not in self.shown_papers]
        return rest | {PAPERS: gather_papers(papers, query, self)}

    def _join_typed(self, entry: Entry, typed: Content) -> bool:
        """Put a private entry among those of its kind on cv.md, where it could not be typed.

        Return False unless they stand in one list, which holds no other kind.
        """
        lists = (node.items for node in content.outline(typed) if isinstance(node, Entries))
        known = ((items, [self._typed.get(id(item)) for item in items]) for items in lists)
        alike = [each for each in known if any(e and e.section == entry.section for e in each[1])]
        if len(alike) != 1 or not all(e and e.section == entry.section for e in alike[0][1]):
            return False
        items, dates = alike[0][0], [e.when.recency for e in alike[0][1] if e]
        is_oldest_first = dates[0] < dates[-1]
        place = sum((date < entry.when.recency) == is_oldest_first for date in dates)
        items[place:place] = self._recorded(entry, gather_entries([entry], self))
        return True

    def _recorded(self, entry: Entry, made: Content) -> list[EntryItem]:
        """Record which entry was made into these items, and return the items."""
        items = [item for node in made if isinstance(node, Entries) for item in node.items]
        self._typed |= dict.fromkeys(map(id, items), entry)
        return items

    def _withhold(self, page: Page) -> None:
        """Record what a page lists on the web alone, so that no section adds it back."""
        for query in self.edition.in_print.web_only_lists(page.docname):
            if query.name == "entries":
                self._withheld.update(e.place for e in select_entries(self.catalog, query))
            elif query.name == "publications":
                self.shown_papers.update(p.key for p in select_papers(self.catalog, query))

    def _is_set_apart(self, entry: Entry) -> bool:
        """Keep a proposal on cv.md for its own section, unless it has a heading of its own."""
        if not entry.status or entry.docname != self._page:
            return False
        node = self.fragments.original(*entry.place)
        if parent := holding_entry(node):
            return not entry.stays_in(parent)
        if not Subheadings(self.fragments, self.catalog, self.labels).typed_over(entry):
            return True
        section = next(each for each in ancestors(node) if isinstance(each, nodes.section))
        return any(map(_shows_funding, section.findall()))

    def on_EntryNode(self, node: EntryNode) -> Content:
        entry, parent = self.catalog.entry(self.docname, node["anchor"]), holding_entry(node)
        if self._is_set_apart(entry):
            return []
        if parent and not (self.page and self.docname == self.page.docname):
            # Sharing an entry does not share what its owner has nested in it.
            is_others = parent.place in self._own_places and entry.place not in self._own_places
            if is_others or entry.kind not in ORDER:
                return []
        made = super().on_EntryNode(node)
        if self.docname == self._page and not parent and self.is_wanted(entry):
            self._recorded(entry, made)
        return made


def _shows_funding(node: nodes.Node) -> bool:
    """Tell whether a node is an entry that is no proposal, or a list that may hold one."""
    if isinstance(node, ListNode):
        return not (statuses := node["query"].statuses) or not {*statuses} <= {*PROPOSALS}
    return isinstance(node, EntryNode) and not (node["entry"].status or holding_entry(node))
