"""Which sections and pages have nothing to show."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from posixpath import basename

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.lists import select_entries, select_pages, select_papers, select_people
from scholarfolio.content.tags import site_tags
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.facts import ListSection, Query
from scholarfolio.model.links import Phrase
from scholarfolio.model.page import Page


def is_empty(catalog: Catalog, section: ListSection, labels: Labels) -> bool:
    """Tell whether a section's lists are empty, and it links only to pages of the same lists."""
    if any(_has_items(catalog, query, labels) for query in section.queries):
        return False
    return all(
        any(_lists_the_same(catalog, page, query) for query in section.queries)
        for page, _ in section.links
    )


def _has_items(catalog: Catalog, query: Query, labels: Labels) -> bool:
    if query.name == "people":
        return bool(select_people(catalog, query, labels))
    if query.name == "entries":
        return bool(select_entries(catalog, query))
    return bool((select_papers if query.name == "publications" else select_pages)(catalog, query))


def _lists_the_same(catalog: Catalog, docname: str, query: Query) -> bool:
    """Tell whether a page is one of a list's kind, as the target of "All talks" is."""
    if basename(docname.removesuffix("/index")) == query.name:
        return True
    if not (facts := catalog.facts.get(docname)):
        return False
    alike = [each for each in facts.queries if each.name == query.name]
    if query.name != "entries":
        return bool(alike)
    kinds = {entry.kind for entry in facts.entries}.union(*(each.types for each in alike))
    return not kinds.isdisjoint(query.types)


def empty_sections(catalog: Catalog, docname: str, labels: Labels) -> list[ListSection]:
    return [s for s in catalog.facts[docname].list_sections if is_empty(catalog, s, labels)]


def _unshown_links(sections: list[ListSection]) -> Iterator[tuple[str, Phrase]]:
    """Yield each link of these sections once, though a section has its subsections' too."""
    seen: set[Query] = set()
    for section in sections:
        if seen.isdisjoint(section.queries):
            yield from section.links
        seen.update(section.queries)


def shown_text(catalog: Catalog, docname: str, labels: Labels) -> str:
    """Return a page's prose, without the headings and links of its empty sections."""
    text = catalog.say(catalog.facts[docname].text)
    if not (sections := empty_sections(catalog, docname, labels)):
        return text
    lines = text.split("\n")
    for words in (*(s.heading for s in sections), *(w for _, w in _unshown_links(sections))):
        if (line := catalog.say(words)) in lines:
            lines.remove(line)
    return "\n".join(lines).rstrip()


def without_empty_pages(catalog: Catalog, labels: Labels, wanted: Iterable[str]) -> Catalog:
    """Leave out each page with ``hide_if_empty`` that is empty, unless it is ``wanted``."""
    asking = (page for page in catalog.pages.values() if page.hide_if_empty)
    if not (empty := {page.docname for page in asking if _is_empty_page(catalog, page, labels)}):
        return catalog
    empty -= {*wanted, *(tag.docname for tag in site_tags(catalog).values())}
    # A folder's own page lists the pages in the folder.
    folders = {
        str(up) for name in catalog.pages.keys() - empty for up in PurePosixPath(name).parents
    }
    empty = {name for name in empty if name.removesuffix("/index") not in folders}
    return replace(
        catalog,
        pages={name: page for name, page in catalog.pages.items() if name not in empty},
        facts={name: facts for name, facts in catalog.facts.items() if name not in empty},
        printed_facts={name: f for name, f in catalog.printed_facts.items() if name not in empty},
    )


def _is_empty_page(catalog: Catalog, page: Page, labels: Labels) -> bool:
    if page.kind != "page" or page.summary or page.links or page.papers or page.image:
        return False
    return all(
        (whole := each.facts[page.docname].only_lists) and is_empty(each, whole, labels)
        for each in (catalog, catalog.for_print)
    )


def linked_pages(catalog: Catalog, labels: Labels) -> Iterator[str]:
    """Yield the pages that a shown link or a redirect leads to."""
    yield from (page.docname for page in catalog.pages.values() if page.redirects)
    for docname, facts in catalog.facts.items():
        unshown = _unshown_links(empty_sections(catalog, docname, labels))
        yield from Counter(facts.linked_pages) - Counter(page for page, _ in unshown)
    links = [link for page in catalog.pages.values() for link in page.links]
    links += [link for person in catalog.people.values() for link in person.links]
    links += [link for paper in catalog.papers for link in paper.links]
    unlisted = (entry for facts in catalog.facts.values() for entry in facts.invisible_entries)
    links += [link for entry in (*catalog.entries, *unlisted) for link, _ in entry.links]
    yield from (page.docname for link in links if (page := catalog.page_at(link)))
