"""What one researcher's CV holds: cv.md if there is one, and whatever that does not show."""

from docutils import nodes
from sphinx.builders import Builder

from scholarfolio.content.lists import outermost, select_entries, select_papers
from scholarfolio.documents.cv import ORDER, PAPERS, complete
from scholarfolio.documents.model import Content, Document
from scholarfolio.ext.components import paper_card
from scholarfolio.ext.components.entries import gather_entries, gather_entry
from scholarfolio.ext.components.lists import LISTS
from scholarfolio.ext.components.publications import gather_papers
from scholarfolio.ext.documents.gatherer import Gatherer
from scholarfolio.ext.nodes import CardNode, EntryNode, ListNode, holding_entry
from scholarfolio.model.page import Page
from scholarfolio.model.person import Person


class CvGatherer(Gatherer):
    def __init__(self, builder: Builder, person: Person) -> None:
        super().__init__(builder, person)
        self.page = self.catalog.pages.get(person.path("cv"))
        self._entries = self.catalog.entries_by_person.get(person.id, [])
        self._theirs = {entry.place for entry in self._entries}
        self._withheld: set[tuple[str, str]] = set()

    def document(self) -> Document:
        body = complete(self._typed(self.page) if self.page else [], self._rest(), self.labels)
        return self.finish(body, (self.page or self.person).location)

    def _typed(self, page: Page) -> Content:
        """The page's content without its title, which the letterhead replaces."""
        self.docname = page.docname
        children = self.fragments.doctree(page.docname).children
        first, *others = (node for node in children if isinstance(node, nodes.section))
        # With "# Education" and "# Awards", the first is no title but a section like the rest.
        title = None if others and len(first) > 1 else first
        return self.convert(
            each for node in children for each in (node.children[1:] if node is title else [node])
        )

    def _rest(self) -> dict[str, Content]:
        left = outermost([
            entry
            for entry in self._entries
            if entry.kind in ORDER
            and entry.place not in self.shown_entries
            and self._withheld.isdisjoint((entry.place, (entry.docname, entry.parent)))
        ])  # fmt: skip
        rest = {kind: gather_entries((e for e in left if e.kind == kind), self) for kind in ORDER}
        papers = self.catalog.papers_by_person.get(self.person.id, [])
        papers = [paper for paper in papers if paper.key not in self.shown_papers]
        return rest | {PAPERS: gather_papers(papers, self, "type", named=False)}

    def withhold(self, node: nodes.Element) -> None:
        """What the author keeps off the PDF is not added back as a section."""
        for each in node.findall(nodes.Element):
            name = each["query"].name if isinstance(each, ListNode) else ""
            if isinstance(each, EntryNode):
                self._withheld.add(each["entry"].place)
            elif name == "entries":
                self._withheld.update(e.place for e in select_entries(self.catalog, each["query"]))
            elif name == "publications":
                self.shown_papers.update(p.key for p in select_papers(self.catalog, each["query"]))

    def on_EntryNode(self, node: EntryNode) -> Content:
        entry, parent = self.catalog.entry(self.docname, node["anchor"]), holding_entry(node)
        if parent and not (self.page and self.docname == self.page.docname):
            # Sharing an entry does not share what its owner has nested in it.
            is_others = parent.place in self._theirs and entry.place not in self._theirs
            if is_others or entry.kind not in ORDER:
                return []
        return gather_entry(node, entry, parent, self)

    def on_ListNode(self, node: ListNode) -> Content:
        return LISTS[node["query"].name].gather(node["query"], self)

    def on_CardNode(self, node: CardNode) -> Content:
        return paper_card.gather(node, self)
