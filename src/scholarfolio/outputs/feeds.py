"""The files that programs read: the sitemap, robots.txt, the Atom feed, CSL-JSON and BibTeX."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from scholarfolio.bibliography.bibtex_out import bibtex_file
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.urls import Urls, paper_page
from scholarfolio.i18n.languages import tag_of
from scholarfolio.model.dates import Date
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.text import shorten
from scholarfolio.model.typed_text import NOT_XML
from scholarfolio.references.csl.item import csl_item
from scholarfolio.references.house import HouseStyle
from scholarfolio.storage.cache import digest

MAX_FEED_PAPERS = 500
_MAX_FEED_AUTHORS = 20


class _FeedItem(NamedTuple):
    date: Date | None
    title: str
    url: str
    authors: list[str]
    summary: str
    category: str
    html: str = ""
    language: str = ""  #: of the HTML, if that is not the feed's


def sitemap(addresses: Iterable[str]) -> str:
    root = Element("urlset", xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
    for address in sorted(set(addresses)):
        SubElement(SubElement(root, "url"), "loc").text = address
    return _serialize(root)


def robots(urls: Urls) -> str:
    return f"User-agent: *\nAllow: /\n\nSitemap: {urls.file('sitemap.xml')}\n"


def feed(
    catalog: Catalog,
    urls: Urls,
    style: HouseStyle,
    title: str,
    first_base: str,
    posts: Mapping[str, str],
) -> str:
    """Write the Atom feed, with the HTML that ``posts`` has under a post's name.

    Its ids use any ``first_base``, and so outlast a change of domain.
    """
    root_id = first_base.rstrip("/") + "/" if first_base else urls.base
    items = list(_items(catalog, urls, style, posts))
    # What is still to come has no date of writing, and a feed cannot be updated in the future.
    today = catalog.today.timetuple()[:3]
    items = [i._replace(date=None) if i.date and i.date.first > today else i for i in items]
    # From the content, not the clock, so that the same sources give the same bytes.
    latest = max((item.date.first for item in items if item.date), default=(1970, 1, 1))
    root = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    home = urls.base + urls.languages.folder()
    if urls.languages:
        root.set("xml:lang", tag_of(urls.languages.current))
    _add(root, id=root_id + urls.languages.folder(), title=title, updated=_timestamp(latest))
    _add(SubElement(root, "author"), name=title)
    SubElement(root, "link", href=home)
    SubElement(root, "link", rel="self", href=urls.file("feed.xml"))
    for item in sorted(items, key=lambda i: i.date.first if i.date else latest, reverse=True):
        entry = SubElement(root, "entry")
        day = item.date.first if item.date else latest
        item_id = root_id + item.url.removeprefix(urls.base)
        _add(entry, id=item_id, title=item.title, updated=_timestamp(day), summary=item.summary)
        SubElement(entry, "link", href=item.url)
        SubElement(entry, "category", term=item.category)
        for name in item.authors[:_MAX_FEED_AUTHORS]:
            _add(SubElement(entry, "author"), name=name)
        if item.html:
            language = {"xml:lang": tag_of(item.language)} if item.language else {}
            SubElement(entry, "content", language, type="html").text = item.html
    return _serialize(root)


def _items(
    catalog: Catalog, urls: Urls, style: HouseStyle, posts: Mapping[str, str]
) -> Iterator[_FeedItem]:
    papers = [paper for paper in catalog.papers if not paper.is_unpublished]
    if catalog.root_researcher:  # A personal site does not announce a stranger's paper.
        papers = [paper for paper in papers if catalog.people_of(paper)]
    for paper in papers[:MAX_FEED_PAPERS]:
        url = urls.page(paper_page(paper))
        names = [author.display for author in paper.creators[:_MAX_FEED_AUTHORS]]
        summary = paper.abstract.plain or style.details(paper).plain
        yield _FeedItem(paper.date, paper.title.plain, url, names, summary, "paper")
    for page in catalog.projects_and_posts:
        if page.kind == "post":
            names = [person.name for person in catalog.people_of(page)]
            url, summary = urls.to(page), catalog.summary(page)
            item = _FeedItem(page.when.start, catalog.title(page), url, names, summary, "post")
            language = "" if page.language == urls.languages.current else page.language
            yield item._replace(html=posts.get(page.docname, ""), language=language)
    for entry in catalog.entries:
        if ENTRY_KINDS[entry.kind].in_feed:
            names = [person.name for person in catalog.people_of(entry)]
            body = catalog.say(entry.body)
            title = catalog.say(entry.title) or shorten(body, 100)
            yield _FeedItem(entry.when.start, title, urls.to(entry), names, body, entry.kind)


def _add(parent: Element, /, **texts: str) -> None:
    for tag, text in texts.items():
        if text or tag == "title":
            SubElement(parent, tag).text = text


def _timestamp(day: tuple[int, int, int]) -> str:
    return "{:04}-{:02}-{:02}T00:00:00Z".format(*day)


def _serialize(root: Element) -> str:
    indent(root)
    text = NOT_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'


def publication_exports(
    catalog: Catalog, urls: Urls
) -> Iterator[tuple[str, str, Callable[[], str]]]:
    """Yield each export's path, a digest of its inputs, and the function that makes it."""
    pages = (urls.path(paper_page(paper)) for paper in catalog.papers)
    stamp = digest(*map(catalog.stamp_of, catalog.papers), *pages)
    yield "publications.json", stamp, partial(_csl_json, catalog, urls)
    for person in catalog.researchers:
        papers = catalog.papers_by_person.get(person.id, [])
        stamp = digest(*map(catalog.stamp_of, papers))
        yield person.path("publications.bib"), stamp, partial(bibtex_file, papers)


def _csl_json(catalog: Catalog, urls: Urls) -> str:
    items = (
        csl_item(paper, urls.path(paper_page(paper)), catalog.matches.people[paper.key])
        for paper in catalog.papers
    )
    lines = ",\n".join(json.dumps(item, ensure_ascii=False) for item in items)
    return f"[\n{lines}\n]\n"
