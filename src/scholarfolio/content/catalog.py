"""The linked site, which knows what each id means and whom each thing belongs to."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from scholarfolio.content.authorship import Matches
from scholarfolio.content.paper_stamp import PaperStamps
from scholarfolio.i18n.languages import split_code
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.facts import Facts, Query, Summary
from scholarfolio.model.links import Link, Phrase, Ref
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Author, Paper
from scholarfolio.model.person import Person, member_folder
from scholarfolio.model.slugs import fold

Item = TypeVar("Item")


def grouped(items: Iterable[Item], keys: Callable[[Item], Iterable[str]]) -> dict[str, list[Item]]:
    """Group items under each key that ``keys`` gives for them."""
    index = defaultdict(list)
    for item in items:
        for key in keys(item):
            index[key].append(item)
    return dict(index)


@dataclass(frozen=True)
class Catalog:
    today: datetime.date
    papers: tuple[Paper, ...]  #: the site's publications, newest first
    cited: tuple[Paper, ...]  #: papers that are only cited, and so have no page
    matches: Matches
    people: Mapping[str, Person] = field(default_factory=dict)
    pages: Mapping[str, Page] = field(default_factory=dict)
    facts: Mapping[str, Facts] = field(default_factory=dict)
    #: The facts of the pages that say something else in documents than on the web.
    printed_facts: Mapping[str, Facts] = field(default_factory=dict)
    stamps: PaperStamps = field(default_factory=PaperStamps, compare=False, repr=False)

    @cached_property
    def for_print(self) -> "Catalog":
        """The site as documents show it. This catalog itself is the site on the web."""
        if not self.printed_facts:
            return self
        return replace(self, facts={**self.facts, **self.printed_facts}, printed_facts={})

    # Looking up ids

    def person(self, ref: Ref) -> Person | None:
        return self.people.get(ref.target) or self._people_by_name.get(fold(ref.target))

    def paper(self, key: str) -> Paper | None:
        return self.papers_by_key.get(key) or self._papers_by_folded_key.get(fold(key))

    def project(self, ref: Ref) -> Page | None:
        found = self.projects_named(ref)
        return found[0] if len(found) == 1 else None

    def projects_named(self, ref: Ref) -> list[Page]:
        """Return the projects of that name in the nearest folder that has one."""
        owner, _, name = fold(ref.target).rpartition("/")
        found = self._projects_by_name.get(name, [])
        if owner:
            return [page for page in found if fold(page.owner or "") == owner]
        here = self.pages[ref.docname].owner
        own = [page for page in found if page.owner == here]
        return own or [page for page in found if page.docname.startswith("projects/")] or found

    def entry(self, docname: str, anchor: str) -> Entry:
        return self._entries_by_place[docname, anchor]

    def find(self, ref: Ref) -> Person | Paper | Page | None:
        if ref.kind == "paper":
            return self.paper(ref.target)
        if ref.kind == "page":
            return self.pages.get(ref.target)
        return self.person(ref) if ref.kind == "person" else self.project(ref)

    def name_of(self, ref: Ref) -> str:
        match self.find(ref):
            case Person(name=name):
                return name
            case Paper(title=title):
                return title.plain
            case Page(docname=docname):
                # Ids in the title stay ids, since a title could mention its own page.
                parts = self.facts[docname].title
                return "".join(part if isinstance(part, str) else part.target for part in parts)
        return ref.target

    def summary(self, page: Page) -> str:
        """Return the summary in a page's front matter, or else its first paragraph."""
        return page.summary or self.say(self.facts[page.docname].lead)

    def say(self, phrase: Phrase) -> str:
        """Return a phrase as plain text, with each mention replaced by its name."""
        return "".join(part if isinstance(part, str) else self.name_of(part) for part in phrase)

    def title(self, page: Page) -> str:
        """Return a page's heading, or the person's name if a profile's heading lacks that."""
        heading = self.say(self.facts[page.docname].title)
        if page.kind == "profile" and (person := self.owner_of(page.docname)):
            return heading if fold(person.name).split()[-1] in fold(heading) else person.name
        return heading

    def about(self, paper: Paper) -> Page | None:
        """Return the page that was typed in papers/ for this paper, if there is one."""
        name = f"papers/{paper.slug}"
        page = self.pages.get(name) or self.pages.get(f"{name}/index")
        return page if page and page.kind == "paper" else None

    def paper_on(self, docname: str) -> Paper | None:
        """Return the paper whose own page was typed under this name."""
        page = self.pages.get(docname)
        return self.papers_by_slug[page.name] if page and page.kind == "paper" else None

    def teaser(self, paper: Paper) -> str:
        """Return the picture or video of a paper's own page, or else its ``preview``."""
        return (page.image if (page := self.about(paper)) else "") or paper.preview

    def page_at(self, link: Link) -> Page | None:
        """Return the page whose source file a link names."""
        stems = (file.rpartition(".")[0] for file in (link.target, split_code(link.target)[0]))
        pages = filter(None, map(self.pages.get, stems))
        return next((p for p in pages if link.target in (p.location.file, *p.files)), None)

    # Links, from the end where they were typed

    def people_of(self, item: Page | Entry | Paper) -> list[Person]:
        if isinstance(item, Paper):
            return [self.people[each] for each in self.matches.people.get(item.key, ())]
        named = self.people_in(item.people)
        owner = self.owner_of(item.docname)
        replaced = isinstance(item, Page) and named and owner and not owner.folder
        if not owner or replaced:
            return named
        return [owner, *(person for person in named if person is not owner)]

    def holders_of(self, entry: Entry) -> list[Person]:
        """Return the people whose CV has this entry. Its other people are only linked."""
        named, owner = ENTRY_KINDS[entry.kind].people, self.owner_of(entry.docname)
        if named == "partners" or (named == "advisers" and not owner):
            return self.people_of(entry)
        return [owner] if owner else []

    def owner_of(self, docname: str) -> Person | None:
        """Return the researcher whom a page belongs to. A generated page is nobody's."""
        page = self.pages.get(docname)
        return self.people.get(page.owner or "") if page else None

    def member_at(self, path: str) -> Person | None:
        """Return the researcher whose folder in people/ holds this path, generated or not."""
        folder = member_folder(path)
        person = self.people.get(folder.removeprefix("people/"))
        return person if person and person.folder == folder else None

    def people_in(self, refs: Iterable[Ref]) -> list[Person]:
        return list({found.id: found for ref in refs if (found := self.person(ref))}.values())

    def papers_in(self, refs: Iterable[Ref]) -> list[Paper]:
        found = (self.paper(ref.target) for ref in refs)
        return list({paper.key: paper for paper in found if paper}.values())

    def projects_in(self, refs: Iterable[Ref]) -> list[Page]:
        return list({page.docname: page for ref in refs if (page := self.project(ref))}.values())

    def members_on(self, paper: Paper) -> list[Person]:
        """Return the members among a paper's people, and so none who are mere co-authors."""
        return [p for p in self.people_of(paper) if p.is_member]

    def is_sole(self, people: list[Person]) -> bool:
        """Tell whether the people are just a personal site's owner, who goes without saying."""
        return people == self.researchers == [self.root_researcher]

    def credited(self, page: Page) -> list[Person]:
        """Return the people to name on a page or on its card."""
        if not page.is_project_or_post:
            return self.people_in(page.people)
        return [] if self.is_sole(people := self.people_of(page)) else people

    def named_in(self, paper: Paper) -> Mapping[Author, str]:
        """Return the names on a paper that are the site's people, each with that person's id."""
        return self.matches.names.get(paper.key, {})

    def is_publication(self, paper: Paper) -> bool:
        return paper.key in self.matches.people

    def is_mentioned(self, paper: Paper) -> bool:
        """Tell whether a paper's own page shows words from other pages."""
        indexes = self.pages_by_paper, self.entries_by_paper, self.summaries_by_paper
        return any(paper.key in index for index in indexes)

    def stamp_of(self, paper: Paper) -> str:
        """Return a digest of a paper, with the marks and the letter that a list has added to it."""
        stamp = self.stamps.of(self.papers_by_key[paper.key], self.matches)
        return f"{stamp} {paper.marked} {paper.role_symbols} {paper.year_letter}"

    # Links, from the other end. Keys are ids, BibTeX keys and page names.

    @cached_property
    def papers_by_person(self) -> Mapping[str, list[Paper]]:
        return grouped(self.papers, lambda paper: self.matches.people[paper.key])

    @cached_property
    def entries_by_person(self) -> Mapping[str, list[Entry]]:
        held = grouped(self.entries, lambda entry: (p.id for p in self.holders_of(entry)))
        return {whose: [self._as_held_by(whose, e) for e in found] for whose, found in held.items()}

    def _as_held_by(self, person_id: str, entry: Entry) -> Entry:
        """Take out of a shared entry what is true only of the owner of its page."""
        owner, fields = self.owner_of(entry.docname), ENTRY_KINDS[entry.kind].fields
        if not owner or owner.id == person_id:
            return entry
        values = {name: v for name, v in entry.values.items() if not fields[name].is_personal}
        money = {name: v for name, v in entry.money.items() if name in values}
        return replace(entry, values=values, money=money)

    @cached_property
    def pages_by_person(self) -> Mapping[str, list[Page]]:
        return grouped(self.projects_and_posts, lambda page: (p.id for p in self.people_of(page)))

    @cached_property
    def entries_by_paper(self) -> Mapping[str, list[Entry]]:
        return grouped(self._settled, lambda e: (p.key for p in self.papers_in(e.papers)))

    @cached_property
    def entries_by_project(self) -> Mapping[str, list[Entry]]:
        return grouped(self._settled, lambda e: (p.docname for p in self.projects_in(e.projects)))

    @cached_property
    def pages_by_paper(self) -> Mapping[str, list[Page]]:
        return grouped(self.pages.values(), lambda page: (p.key for p in self.papers_of(page)))

    @cached_property
    def summaries_by_paper(self) -> Mapping[str, list[Summary]]:
        summaries = (each for facts in self._facts_not_included for each in facts.summaries)
        return grouped(summaries, lambda each: (p.key for p in self.papers_in([each.paper])))

    def papers_of(self, page: Page) -> list[Paper]:
        """Return the papers in a page's front matter, and those in a project's or post's text."""
        refs = list(page.papers)
        if page.is_project_or_post:
            facts = self.facts[page.docname]
            refs += facts.shown_papers + [ref for ref in facts.mentions if ref.kind == "paper"]
        return self.papers_in(refs)

    def linked_papers(self, page: Page) -> Query | None:
        """Make a list of the papers in a page's front matter that its text does not show."""
        shown = self.papers_in(self.facts[page.docname].shown_papers)
        refs = tuple(
            r for r in page.papers if (paper := self.paper(r.target)) and paper not in shown
        )
        query = Query("publications", page.docname, page.location, group_by="none", papers=refs)
        return query if refs else None

    # Everything of a kind

    @cached_property
    def researchers(self) -> list[Person]:
        return [person for person in self.people.values() if person.is_researcher]

    @cached_property
    def root_researcher(self) -> Person | None:
        return next((person for person in self.researchers if not person.folder), None)

    @cached_property
    def entries(self) -> list[Entry]:
        """All entries, newest first, and within a date in the order typed."""
        entries = (entry for facts in self._facts_not_included for entry in facts.entries)
        return sorted(entries, key=lambda entry: entry.when.recency, reverse=True)

    @cached_property
    def _settled(self) -> list[Entry]:
        """The entries that are not mere proposals, and so may be shown unasked."""
        return [entry for entry in self.entries if not entry.status]

    @cached_property
    def _facts_not_included(self) -> list[Facts]:
        """The facts of each page that no other page includes."""
        return [facts for facts in self.facts.values() if not facts.included]

    @cached_property
    def projects_and_posts(self) -> list[Page]:
        """The projects and posts: any with an ``order`` first, and then the newest first."""
        pages = [page for page in self.pages.values() if page.is_project_or_post]
        pages.sort(key=lambda page: page.when.recency, reverse=True)
        return sorted(pages, key=lambda page: (page.order is None, page.order or 0))

    @cached_property
    def papers_by_key(self) -> Mapping[str, Paper]:
        papers = self.papers + self.cited
        return {key: p for p in papers for key in p.old_keys} | {p.key: p for p in papers}

    @cached_property
    def papers_by_slug(self) -> Mapping[str, Paper]:
        return {paper.slug: paper for paper in self.papers}

    @cached_property
    def _papers_by_folded_key(self) -> Mapping[str, Paper]:
        return {fold(key): paper for key, paper in self.papers_by_key.items()}

    @cached_property
    def _people_by_name(self) -> Mapping[str, Person]:
        index = grouped(
            self.people.values(), lambda p: {*map(fold, (p.id, p.name, p.original_name or p.name))}
        )
        return {name: people[0] for name, people in index.items() if len(people) == 1}

    @cached_property
    def _projects_by_name(self) -> Mapping[str, list[Page]]:
        projects = (page for page in self.projects_and_posts if page.kind == "project")
        return grouped(projects, lambda page: [fold(page.name)])

    @cached_property
    def _entries_by_place(self) -> Mapping[tuple[str, str], Entry]:
        pages = self.facts.values()
        return {e.place: e for facts in pages for e in (*facts.entries, *facts.invisible_entries)}
