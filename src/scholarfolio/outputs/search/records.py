"""What search can find: one record for each paper, person, project, post, entry and page.

Indexing records, not the built pages, means that a list never competes with the paper that it
repeats, and that indexing can run while the pages are being written.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.urls import Urls, paper_page
from scholarfolio.i18n.dates import format_when
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person
from scholarfolio.model.text import shorten
from scholarfolio.references.style import Style

_PAGE_KINDS = {"page": "Page", "profile": "Person", "project": "Project", "post": "Post"}


class SearchRecord(NamedTuple):
    link: str  #: from the site's root
    kind: str
    title: str
    weight: int  #: of the title: a paper outranks the talk that is named after it
    people: Sequence[Person]
    texts: Sequence[str]


def search_records(
    catalog: Catalog, urls: Urls, labels: Labels, style: Style, hidden: Collection[str]
) -> Iterator[SearchRecord]:
    for paper in catalog.papers:
        link, texts = urls.uri(paper_page(paper)), _paper_texts(paper, catalog, style)
        yield SearchRecord(
            link, labels("Paper"), paper.title.plain, 10, catalog.members_on(paper), texts
        )
    for page in catalog.pages.values():
        if page.docname not in hidden and not catalog.facts[page.docname].included:
            weight = 10 if page.kind == "profile" else 5
            link, kind = urls.uri(page.docname), labels(_PAGE_KINDS[page.kind])
            texts = _page_texts(page, catalog)
            yield SearchRecord(
                link, kind, catalog.title(page), weight, catalog.people_of(page), texts
            )
    for entry in catalog.web_entries:
        if entry.docname not in hidden:
            title = catalog.say(entry.title) or shorten(catalog.say(entry.body), 80)
            link, kind = (
                urls.on("index").to(entry).removeprefix("./"),
                labels(ENTRY_KINDS[entry.kind].name),
            )
            texts = _entry_texts(entry, catalog, labels)
            yield SearchRecord(link, kind, title, 4, catalog.people_of(entry), texts)


def _paper_texts(paper: Paper, catalog: Catalog, style: Style) -> list[str]:
    venue = style.reference(paper, {}).details.plain
    return [
        ", ".join(author.display for author in paper.creators),
        venue,
        "" if paper.abbr in venue else paper.abbr,
        paper.award_name,
        paper.abstract.plain,
        *(catalog.say(each.text) for each in catalog.summaries_by_paper.get(paper.key, ())),
        *(text.plain for text in (paper.award, paper.note, paper.annotation)),
        ", ".join(paper.tags),
        paper.doi,
    ]


def _page_texts(page: Page, catalog: Catalog) -> list[str]:
    texts = [page.summary, catalog.say(catalog.facts[page.docname].text), ", ".join(page.tags)]
    if page.kind == "profile" and (person := catalog.owner_of(page.docname)):
        names = {person.name, person.native_name, *person.aliases} - {catalog.title(page)}
        texts = [
            person.role,
            person.affiliation,
            ", ".join(person.interests),
            *texts,
            *sorted(names),
        ]
    return texts


def _entry_texts(entry: Entry, catalog: Catalog, labels: Labels) -> list[str]:
    facts = (entry.role, catalog.say(entry.at), entry.where, format_when(entry.when, labels))
    return [
        ", ".join(filter(None, facts)),
        entry.amount,
        *map(catalog.say, (entry.note, entry.body)),
    ]
