"""What search can find: one record for each paper, person, project, post, entry and page.

Indexing records, not the built pages, means that a list never competes with the paper that it
repeats.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.entry_lines import plain_values
from scholarfolio.content.lists import select_people
from scholarfolio.content.urls import Urls, paper_page
from scholarfolio.i18n.formats import format_when
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.facts import Query
from scholarfolio.model.page import Page
from scholarfolio.model.paper import MANY_AUTHORS, Paper, chief_authors
from scholarfolio.model.person import Person
from scholarfolio.model.text import shorten
from scholarfolio.references.house import HouseStyle

_PAGE_KINDS = {"page": "Page", "profile": "Person", "project": "Project", "post": "Post"}


class SearchRecord(NamedTuple):
    link: str  #: from the site's root
    kind: str
    title: str
    weight: int  #: the title's weight: a paper outranks the talk that is named after it
    people: Sequence[Person]
    texts: Sequence[str]
    names: Sequence[str] = ()  #: a person's names; a search for any of them puts that person first
    authors: str = ""  #: a paper's authors, who count for more than its other texts
    other_authors: str = ""  #: the rest of a very long list, which is found but not stored

    @property
    def shown_texts(self) -> list[str]:
        return [text for text in (self.authors, *self.texts) if text]

    @property
    def all_texts(self) -> tuple[str, ...]:
        return self.title, *self.names, *self.shown_texts, self.other_authors


def paper_records(
    catalog: Catalog, urls: Urls, labels: Labels, style: HouseStyle, hidden: Collection[str]
) -> Iterator[SearchRecord]:
    """Yield a record for each paper. ``hidden`` names the pages whose text is left out."""
    for paper in catalog.papers:
        link, texts = urls.uri(paper_page(paper)), _paper_texts(paper, catalog, style)
        if (written := catalog.about(paper)) and written.docname not in hidden:
            texts += [*_page_texts(written, catalog), *(a.name for a in written.affiliations)]
        title, members = paper.title.plain, catalog.members_on(paper)
        chief = chief_authors(paper.creators, catalog.named_in(paper))
        authors, others = (
            ", ".join([author.display for author in names])
            for names in (chief, paper.creators[MANY_AUTHORS:])
        )
        yield SearchRecord(link, labels("Paper"), title, 10, members, texts, (), authors, others)


def other_records(
    catalog: Catalog,
    urls: Urls,
    labels: Labels,
    hidden: Collection[str],
    directories: Iterable[Query],
) -> Iterator[SearchRecord]:
    """Yield the records of pages, people and entries. ``directories`` are automatic lists."""
    for page in catalog.pages.values():
        is_its_own = page.kind != "paper" and not catalog.facts[page.docname].included
        if is_its_own and page.docname not in hidden:
            weight = 10 if page.kind == "profile" else 5
            link, kind = urls.uri(page.docname), labels(_PAGE_KINDS[page.kind])
            title, texts = catalog.title(page), _page_texts(page, catalog)
            record = SearchRecord(link, kind, title, weight, catalog.people_of(page), texts)
            person = catalog.owner_of(page.docname) if page.kind == "profile" else None
            yield _with_person(person, record, labels) if person else record
    typed = (query for facts in catalog.facts.values() for query in facts.queries)
    lists = [q for q in (*directories, *typed) if q.name == "people" and q.docname not in hidden]
    yield from _people_without_a_page(lists, catalog, urls, labels)
    for entry in catalog.entries:
        if entry.docname not in hidden:
            title = catalog.say(entry.title) or shorten(catalog.say(entry.body), 80)
            link = urls.reached_by("").to(entry).removeprefix("./")
            kind, texts = labels(ENTRY_KINDS[entry.kind].name), _entry_texts(entry, catalog, labels)
            yield SearchRecord(link, kind, title, 4, catalog.people_of(entry), texts)


def _people_without_a_page(
    lists: Sequence[Query], catalog: Catalog, urls: Urls, labels: Labels
) -> Iterator[SearchRecord]:
    """Yield a record for each listed person with no page, which leads to their first card."""
    places: dict[str, str] = {}
    for query in lists:
        if query.docname not in catalog.facts or not catalog.facts[query.docname].included:
            for _, people in select_people(catalog, query, labels):
                wanted = (p for p in people if not (p.is_researcher or p.nosearch))
                places = {person.id: query.docname for person in wanted} | places
    for person_id, docname in places.items():
        person = catalog.people[person_id]
        # A text fragment scrolls to the name. A hyphen is part of its syntax.
        link = f"{urls.uri(docname)}#:~:text={quote(person.name, '').replace('-', '%2D')}"
        people = [person] if person.is_member else []
        record = SearchRecord(link, labels("Person"), person.name, 10, people, [])
        yield _with_person(person, record, labels)


def _with_person(person: Person, record: SearchRecord, labels: Labels) -> SearchRecord:
    """Add to a record what a person's card or profile says of them."""
    now = labels("now {place}", place=person.now) if person.now else ""
    interests = ", ".join(person.interests) if person.is_researcher else ""
    untranslated = [] if person.original_name in ("", person.name) else [person.original_name]
    return record._replace(
        texts=[person.native_name, person.role, person.affiliation, now, interests, *record.texts],
        names=[person.name, person.native_name, *person.aliases, *untranslated],
    )


def _paper_texts(paper: Paper, catalog: Catalog, style: HouseStyle) -> list[str]:
    venue = style.details(paper).plain
    return [
        venue,
        "" if paper.abbr in venue else paper.abbr,
        paper.award_name,
        paper.abstract.plain,
        *(catalog.say(each.text) for each in catalog.summaries_by_paper.get(paper.key, ())),
        *(text.plain for text in (paper.award, paper.note, paper.annotation)),
        ", ".join(paper.tags),
        paper.doi,
        "" if paper.arxiv in venue else f"arXiv:{paper.arxiv}",
    ]


def _page_texts(page: Page, catalog: Catalog) -> list[str]:
    text = catalog.say(catalog.facts[page.docname].text)
    return [page.summary, text, ", ".join(page.tags), _guest_names(page, catalog)]


def _entry_texts(entry: Entry, catalog: Catalog, labels: Labels) -> list[str]:
    values = plain_values(entry, catalog, labels)
    values.pop("title", "")
    place = [values.pop(name, "") for name in ("role", "at", "where")]
    return [
        ", ".join(filter(None, (*place, format_when(entry.when, labels)))),
        *values.values(),
        catalog.say(entry.body),
        _guest_names(entry, catalog),
    ]


def _guest_names(item: Entry | Page, catalog: Catalog) -> str:
    """Name the non-members in an item's ``people``, who may be in no other record."""
    return ", ".join(p.name for p in catalog.people_in(item.people) if not p.is_member)
