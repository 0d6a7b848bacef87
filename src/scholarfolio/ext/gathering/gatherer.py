"""The state that components share while one document is put together."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path, PurePath

from scholarfolio.content.urls import Target
from scholarfolio.documents import content
from scholarfolio.documents.layout import letterhead, listed_paper
from scholarfolio.documents.model import Content, Document, ListedPaper, PaperItem
from scholarfolio.documents.page_breaks import settle_page_breaks
from scholarfolio.documents.tally import Tally
from scholarfolio.ext.core.nodes import locate
from scholarfolio.ext.core.settings import site_design
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.gathering.prose import Markdown
from scholarfolio.i18n.formats import format_when
from scholarfolio.model.dates import When, Window
from scholarfolio.model.design import DesignChoice
from scholarfolio.model.entry import Entry
from scholarfolio.model.facts import Query
from scholarfolio.model.links import Ref
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location
from scholarfolio.outputs.accent import accent_pair
from scholarfolio.references.citing import Lettering
from scholarfolio.references.style import Style


@dataclass(frozen=True)
class Overrides:
    """The flags of ``export``, which apply to everything in a document."""

    window: Window = Window()
    style: Style | None = None
    whose: bool = False  #: lists that name no people are the document's person's, or everyone's
    share: float = 1  #: how much of each ``:limit:`` to keep
    tallied: bool = False  #: papers go through a Tally, where a download has just what its page has
    design: DesignChoice = field(default_factory=DesignChoice)


class Gatherer(Markdown):
    """The maker of one document, which is a ``person``'s, or with None the whole site's."""

    is_cv = False

    def __init__(self, edition: Edition, person: Person | None, overrides: Overrides) -> None:
        super().__init__(edition)
        self.person, self.overrides = person, overrides
        self.page_design = DesignChoice()  #: what the document's own page asks for
        self.shown_entries: set[tuple[str, str]] = set()
        self.shown_papers: set[str] = set()
        #: True while a CV adds what its page left out. Only then is a repeated item passed over.
        self.is_completing = False
        self.undated: dict[Location, str] = {}  #: the titles of what a window had to leave out
        self.tally = Tally()
        self.lettering = Lettering((), ())
        self._papers: dict[str, ListedPaper] = {}
        self._cited: list[tuple[Sequence[Paper], Content]] = []

    @property
    def design_choice(self) -> DesignChoice:
        """What is asked of the design. Flags win over the page, and the page over the site."""
        of_site = site_design(self.site.settings, Path(self.edition.app.confdir))[0]
        return self.overrides.design.over(self.page_design).over(of_site)

    def adapted(self, query: Query) -> Query:
        """Return a list's query with the overrides applied."""
        given = self.overrides
        if given.whose and not (query.people or query.everyone or query.name == "people"):
            if self.person:
                ref = Ref("person", self.person.id, query.location, query.docname)
                query = replace(query, people=(ref,))
            else:
                query = replace(query, everyone=True)
        limit = max(1, round(query.limit * given.share)) if query.limit else None
        return replace(query, window=given.window or query.window, limit=limit)

    def style_named(self, name: str) -> Style:
        return self.overrides.style or self.site.style_named(name)

    def link_to(self, item: Target, words: str) -> Content:
        return content.link(self.site.urls.to(item), [words])

    def note_undated(self, items: Sequence[Paper | Entry | Page], window: Window) -> None:
        """Record the items that the window leaves out for want of a date."""
        if not window:
            return
        for item in items:
            if isinstance(item, Paper) and not (item.date or item.status):
                self.undated[item.location] = item.title.plain
            elif isinstance(item, Page) and not item.when.periods:
                self.undated[item.location] = self.catalog.title(item)
            elif isinstance(item, Entry) and not item.when.periods:
                self.undated[item.location] = self.catalog.say(item.title or item.body)

    def dates(self, when: When, *, with_times: bool = False) -> str:
        """Format the dates that are in the window that the overrides give."""
        return format_when(self.overrides.window.trim(when), self.labels, with_times=with_times)

    def paper_item(self, paper: Paper, style: Style, number: int | None) -> PaperItem:
        """Make a paper's item. Its owner is in bold, or in a lab's document, every member.

        The number 0 is not shown. With None, a CV gives the paper its next number.
        """
        self.shown_papers.add(paper.key)
        people = self.catalog.people
        bold = {
            name: whose
            for name, whose in self.catalog.named_in(paper).items()
            if (people[whose] is self.person if self.person else people[whose].is_member)
        }
        listed = listed_paper(paper, style.reference(paper, bold), self.site.urls, self.labels)
        keys = (f"{paper.key} {n}" if n > 1 else paper.key for n in count(1))
        key = next(key for key in keys if self._papers.setdefault(key, listed) == listed)
        return PaperItem(key, [], number or 0, runs_on=self.is_cv and number is None)

    def cite_later(self, papers: Sequence[Paper], line: Content) -> None:
        """Add these papers to the line, once their numbers are known."""
        self._cited.append((papers, line))

    def sources(self, page: Location) -> list[Location]:
        """List where the document's words may have been typed: the likeliest places first."""
        catalog, root = self.catalog, self.env.srcdir
        own = [self.person.location.file] if self.person else []
        included = self.env.dependencies.get(self.docname, ())
        return [
            *map(Location, (page.file, *own)),
            *(catalog.entry(*place).location for place in sorted(self.shown_entries)),
            *(catalog.papers_by_key[key].location for key in sorted(self.shown_papers)),
            *(locate(self.env, root / path, 1) for path in sorted(included) if _is_text(path)),
            *(Location(each.location.file) for each in catalog.people.values()),
            *(Location(each.location.file) for each in catalog.pages.values()),
            Location("conf.py"),
            page,
        ]

    def finish(self, title: Content, name: str, body: Content, location: Location) -> Document:
        """Make the Document. ``name`` is ``title`` in plain words. Both are empty for a CV."""
        numbers, site = content.number_papers(body), self.site
        for cited, line in self._cited:
            ordered = sorted(cited, key=lambda paper: numbers.get(paper.key, math.inf))
            line += content.joined((self._cite(paper, numbers) for paper in ordered), ", ")
        content.set_levels(body)
        whose = self.person or Person("", site.title, location, folder="")
        design = self.design_choice.design(self.labels.language)
        papers, self._papers = self._papers, {}  # a gatherer lasts until its PDF is made
        return Document(
            location=location,
            language=self.labels.language,
            paper=site.settings.cv_paper.lower(),
            accent=accent_pair(site.settings.accent)[0] if design.has_colour else "#000000",
            design=design,
            letterhead=letterhead(whose, name, site.urls, self.labels),
            title=title,
            body=settle_page_breaks(body),
            papers={key: papers[key] for key in _keys_by_number(body)},
            files=self.files,
        )

    def _cite(self, paper: Paper, numbers: dict[str, int]) -> Content:
        if paper.key in numbers:
            return self.link_to(paper, f"[{numbers[paper.key]}]")
        title = content.from_spans(paper.title.spans, links=False)
        return content.link(self.site.urls.to(paper), content.wrap("emph", title))


def _is_text(path: PurePath) -> bool:
    return path.suffix.lower() in (".md", ".rst", ".txt", ".csv")


def _keys_by_number(body: Content) -> list[str]:
    items = (node for node in content.outline(body) if isinstance(node, PaperItem))
    return [item.key for item in sorted(items, key=lambda item: item.number)]
