"""What components share while one document is put together."""

from collections.abc import Sequence

from sphinx.builders import Builder

from scholarfolio.content.urls import Target
from scholarfolio.documents import content
from scholarfolio.documents.letterhead import letterhead
from scholarfolio.documents.model import Content, Document, ListedPaper
from scholarfolio.documents.papers import listed_paper
from scholarfolio.ext.documents.markdown import Markdown
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location


class Gatherer(Markdown):
    def __init__(self, builder: Builder, person: Person) -> None:
        super().__init__(builder)
        self.person = person
        self.shown_entries: set[tuple[str, str]] = set()
        self.shown_papers: set[str] = set()
        self._cited: list[tuple[Sequence[Paper], Content]] = []

    def link_to(self, item: Target, words: str) -> Content:
        return content.link(self.site.urls.to(item), [words])

    def cite_later(self, papers: Sequence[Paper], line: Content) -> None:
        """Add these papers to the line, once their numbers are known."""
        self._cited.append((papers, line))

    def finish(self, body: Content, location: Location) -> Document:
        numbers = content.number_papers(body)
        for papers, line in self._cited:
            ordered = sorted(papers, key=lambda paper: numbers.get(paper.key, len(numbers) + 1))
            line += content.joined((self._cite(paper, numbers) for paper in ordered), ", ")
        content.set_levels(body)
        head = letterhead(self.person, self.site.urls, self.labels)
        listed = {key: self._listed(self.catalog.papers_by_key[key]) for key in numbers}
        return Document(location, self.labels.language, head, body, listed, self.files)

    def _cite(self, paper: Paper, numbers: dict[str, int]) -> Content:
        if paper.key in numbers:
            return self.link_to(paper, f"[{numbers[paper.key]}]")
        title = content.from_spans(paper.title.spans, links=False)
        return content.link(self.site.urls.to(paper), content.wrap("emph", title))

    def _listed(self, paper: Paper) -> ListedPaper:
        named = self.catalog.named_in(paper).items()
        own = {name: whose for name, whose in named if whose == self.person.id}
        reference = self.site.style.reference(paper, own)
        return listed_paper(paper, reference, self.site.urls, self.labels)
