"""What search can find: one record for each paper, person, project, post, entry and page.

Indexing records, not the built pages, means that a list never competes with the paper that it
repeats.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.emptiness import shown_text
from scholarfolio.content.entry_lines import plain_names, plain_values
from scholarfolio.content.link_kinds import link_label
from scholarfolio.content.lists import select_people
from scholarfolio.content.urls import Urls, paper_page
from scholarfolio.i18n.formats import format_when
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.entry import SECTIONS, Entry
from scholarfolio.model.facts import Query
from scholarfolio.model.links import Link
from scholarfolio.model.page import Page
from scholarfolio.model.paper import MANY_AUTHORS, PAPER_TYPES, Paper, chief_authors
from scholarfolio.model.person import Person
from scholarfolio.model.text import shorten
from scholarfolio.outputs.search.words import address_word
from scholarfolio.references.house import HouseStyle

#: The labels by which a reader may ask for each kind of page. A hit shows the first.
_PAGE_KINDS = {
    "page": ("Page",),
    "profile": ("Person", "People", "Profile", "Homepage"),
    "project": ("Project", "Projects"),
    "post": ("Post", "Posts", "Blog"),
}
_PAPER = ("Paper", "Papers", "Publication", "Publications")
_CV = ("CV", "Curriculum Vitae", "Resume")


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
    keywords: Sequence[str] = ()  #: words that find it and are not shown, such as its kind
    links: Sequence[Link] = ()

    @property
    def shown_texts(self) -> list[str]:
        return [text for text in (self.authors, *self.texts) if text]

    @property
    def all_texts(self) -> tuple[str, ...]:
        """The title, names and shown texts, then the unshown names, and then the keywords."""
        shown = " ".join((self.authors.replace(",", ""), *self.names)).split()
        members = (person for person in self.people if person.is_member and not person.nosearch)
        names = (word for person in members for word in " ".join(_names(person)).split())
        unshown = [self.other_authors, *dict.fromkeys(word for word in names if word not in shown)]
        keywords = dict.fromkeys(" ".join(self.keywords).lower().split())
        return self.title, *self.names, *self.shown_texts, " ".join(unshown), " ".join(keywords)

    @property
    def addresses(self) -> list[str]:
        """The web addresses that it links to, each as one word. A DOI or arXiv id is in a text."""
        wanted = (link for link in self.links if link.kind not in ("doi", "arxiv"))
        return [address_word(link.target) for link in wanted if link.target.startswith("http")]


def paper_records(
    catalog: Catalog, urls: Urls, labels: Labels, style: HouseStyle, hidden: Collection[str]
) -> Iterator[SearchRecord]:
    """Yield a record for each paper. ``hidden`` names the pages whose text is left out."""
    for paper in catalog.papers:
        link, texts = urls.uri(paper_page(paper)), _paper_texts(paper, catalog, style)
        kind, links = PAPER_TYPES[paper.type], paper.links
        if (written := catalog.about(paper)) and written.docname not in hidden:
            texts += [
                *_page_texts(written, catalog, labels),
                *(a.name for a in written.affiliations),
            ]
            links += written.links
        title, members = paper.title.plain, catalog.members_on(paper)
        chief = chief_authors(paper.creators, catalog.named_in(paper))
        authors, others = (
            ", ".join([author.display for author in names])
            for names in (chief, paper.creators[MANY_AUTHORS:])
        )
        keywords = [str(paper.year or ""), paper.category, labels.typed(paper.category)]
        keywords += _keywords((*_PAPER, kind.name, kind.heading), paper.tags, links, labels)
        yield SearchRecord(
            link, labels("Paper"), title, 10, members, texts, (), authors, others, keywords, links
        )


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
            yield _page_record(page, catalog, urls, labels)
    typed = (query for facts in catalog.facts.values() for query in facts.queries)
    lists = [q for q in (*directories, *typed) if q.name == "people" and q.docname not in hidden]
    yield from _people_without_a_page(lists, catalog, urls, labels)
    for entry in catalog.entries:
        if entry.docname not in hidden:
            title = catalog.say(entry.title) or shorten(catalog.say(entry.body), 80)
            link = urls.reached_by("").to(entry).removeprefix("./")
            kind, links = SECTIONS[entry.section], [link for link, _ in entry.links]
            people, texts = catalog.people_of(entry), _entry_texts(entry, catalog, labels)
            keywords = _keywords((kind.name, kind.heading), entry.tags, links, labels)
            yield SearchRecord(
                link, labels(kind.name), title, 4, people, texts, keywords=keywords, links=links
            )


def _page_record(page: Page, catalog: Catalog, urls: Urls, labels: Labels) -> SearchRecord:
    person = catalog.owner_of(page.docname) if page.kind == "profile" else None
    link, title, kinds = urls.uri(page.docname), catalog.title(page), _PAGE_KINDS[page.kind]
    # With no page for the CV, the profile is what links to the PDF.
    if page.name == "cv" or (person and person.cv and person.path("cv") not in catalog.pages):
        kinds += _CV
    keywords = _keywords(kinds, page.tags, page.links, labels)
    keywords += [page.label, labels.typed(page.label or title)]  # its name in the menu
    people, texts = catalog.people_of(page), _page_texts(page, catalog, labels)
    record = SearchRecord(
        link, labels(kinds[0]), title, 5, people, texts, keywords=keywords, links=page.links
    )
    return _with_person(person, record, catalog, labels) if person else record


def _keywords(
    kinds: Sequence[str], tags: Sequence[str], links: Sequence[Link], labels: Labels
) -> list[str]:
    """Name an item's kind, tags and links, both as typed and in the site's language."""
    # Search finds a plural with an "s" by itself.
    names = [name for kind in kinds for name in (kind, labels(kind))]
    names = [name for name in names if not (name.endswith("s") and name[:-1] in names)]
    buttons = (link_label(link.kind, labels) for link in links if link.kind not in ("doi", "url"))
    return [*names, *tags, *map(labels.tag, tags), *buttons]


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
        keywords = _keywords(("Person", "People"), (), (), labels)
        record = SearchRecord(
            link, labels("Person"), person.name, 10, people, [], keywords=keywords
        )
        yield _with_person(person, record, catalog, labels)


def _with_person(
    person: Person, record: SearchRecord, catalog: Catalog, labels: Labels
) -> SearchRecord:
    """Add to a record what a person's card, its heading and their profile say of them."""
    texts = [person.native_name, person.role, person.affiliation, labels.typed(person.now)]
    links = [Link("url", person.url)]
    if person.is_researcher:
        texts += [", ".join(person.interests), *(each.text for each in person.contacts)]
        links += person.links
    keywords = [*record.keywords, *_keywords((), (), links, labels)]
    if person.has_left(catalog.today):
        keywords += ["Alumni", labels("Alumni")]
    elif person.group.lower() != "none":
        keywords += [person.group, labels.typed(person.group)]
    return record._replace(
        weight=10,
        texts=[*texts, *record.texts],
        names=_names(person),
        keywords=[*keywords, person.orcid] if person.is_researcher else keywords,
        links=[*record.links, *links],
    )


def _names(person: Person) -> list[str]:
    untranslated = [] if person.original_name in ("", person.name) else [person.original_name]
    return [person.name, person.native_name, *person.aliases, *untranslated]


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


def _page_texts(page: Page, catalog: Catalog, labels: Labels) -> list[str]:
    text = shown_text(catalog, page.docname, labels)
    return [page.summary, text, ", ".join(page.tags), _guest_names(page, catalog)]


def _entry_texts(entry: Entry, catalog: Catalog, labels: Labels) -> list[str]:
    values = plain_values(entry, catalog, labels)
    values.pop("title", "")
    place = [values.pop(name, "") for name in ("role", "at", "where")]
    dates = format_when(entry.when, labels, with_times=entry.shows_time)
    return [
        ", ".join(filter(None, (*place, dates))),
        *values.values(),
        catalog.say(entry.body),
        plain_names(entry, catalog, labels),
        _guest_names(entry, catalog),
    ]


def _guest_names(item: Entry | Page, catalog: Catalog) -> str:
    """Name the non-members in an item's ``people``, who may be in no other record."""
    return ", ".join(p.name for p in catalog.people_in(item.people) if not p.is_member)
