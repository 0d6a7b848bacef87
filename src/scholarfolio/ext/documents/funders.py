"""The lists for funders as documents."""

from dataclasses import replace

from scholarfolio.documents import content
from scholarfolio.documents.funders.selection import Selection
from scholarfolio.documents.funders.support import support_parts
from scholarfolio.documents.funders.trainees import trainees_with_papers
from scholarfolio.documents.model import Content, Document
from scholarfolio.ext.documents.page import PageGatherer
from scholarfolio.ext.features.entries.in_documents import gather_entries, gather_kind, gather_total
from scholarfolio.ext.features.papers.publications import gather_papers
from scholarfolio.i18n.formats import format_window
from scholarfolio.model.entry import Entry
from scholarfolio.model.facts import Query
from scholarfolio.model.links import Ref
from scholarfolio.model.problems import Location
from scholarfolio.references.citing import Lettering


class FundersList(PageGatherer):
    """A document that is made from a person's records, and from no page."""

    title = ""  #: a label

    def document(self) -> Document:
        self.selection = Selection(self.catalog, self.person, self.overrides.window)
        self.location = self.person.location if self.person else Location("index.md")
        self.docname = self.person.path("index") if self.person else "index"
        body = self.body()
        self.problems += self.selection.notes
        period = format_window(self.overrides.window, self.labels)
        name = ", ".join(filter(None, (self.labels(self.title), period)))
        return self.finish([name], name, body, self.location)

    def body(self) -> Content:
        raise NotImplementedError

    @property
    def apart(self) -> Query:
        """A list that shows a nested entry on its own, and not inside its parent."""
        return Query("entries", self.docname, self.location, group_by="type")

    @property
    def nothing(self) -> Content:
        return content.wrap("paragraph", content.wrap("emph", [self.labels("None")]))


class SupportList(FundersList):
    title = "Research support"

    def body(self) -> Content:
        made: Content = []
        for part in support_parts(self.selection):
            grants = gather_entries(part.grants, self, self.apart)
            lines = [*grants, *gather_total(part.total, self)] or self.nothing
            made += content.under(self.labels(part.heading), lines)
        return made


class TraineeList(FundersList):
    title = "Trainees"

    def body(self) -> Content:
        entries: dict[tuple[str, str], Entry] = {}
        trainees = trainees_with_papers(self.selection)
        for trainee in trainees:
            entry = entries.get(trainee.entry.place, trainee.entry)
            refs = (Ref("paper", p.key, entry.location, entry.docname) for p in trainee.papers)
            entries[entry.place] = replace(entry, papers=(*entry.papers, *refs))
        joint = {paper.key: paper for trainee in trainees for paper in trainee.papers}
        papers = sorted(joint.values(), key=lambda paper: paper.recency, reverse=True)
        self.lettering = Lettering(papers, ())
        numbered = Query(
            "publications", self.docname, self.location, group_by="none", numbered="up"
        )
        listed = gather_kind(entries.values(), self, self.apart)
        references = gather_papers(papers, numbered, self)
        return [
            *(listed or self.nothing),
            *(content.under(self.labels("Joint papers"), references) if papers else ()),
        ]


FUNDERS_LISTS: dict[str, type[FundersList]] = {"support": SupportList, "trainees": TraineeList}
