"""The frozen Site: everything that writing needs, complete before any page is drawn."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from urllib.parse import unquote

from sphinx.builders import Builder

from scholarfolio.content.calendar_entries import CALENDAR
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.downloads import Download, downloads
from scholarfolio.content.lists import ListPart, paper_lists, select_papers, split_long_lists
from scholarfolio.content.navigation import Navigation
from scholarfolio.content.tags import Tag, post_neighbours, site_tags
from scholarfolio.content.urls import Urls, paper_page
from scholarfolio.ext.core.settings import Settings
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.facts import Query
from scholarfolio.model.links import Link
from scholarfolio.model.page import ERROR_PAGE, Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person
from scholarfolio.outputs.fonts.head import Fonts
from scholarfolio.outputs.media import AllMedia
from scholarfolio.outputs.pictures import Pictures
from scholarfolio.references.citing import Lettering
from scholarfolio.references.house import HouseStyle
from scholarfolio.references.style import Style
from scholarfolio.storage.cache import digest


def makes_website(builder: Builder) -> bool:
    """Tell whether a builder makes the whole site. Others, such as latex, get plain lists."""
    return builder.name in ("html", "dirhtml")


@dataclass(frozen=True)
class Site:
    is_website: bool
    title: str
    catalog: Catalog
    settings: Settings
    labels: Labels
    style: HouseStyle
    urls: Urls
    edit_base: str
    styles: Mapping[str, Style] = field(default_factory=dict)  #: all that it names, as typed
    footer_files: Mapping[str, Link] = field(default_factory=dict)  #: by address, as typed
    first_labels: Labels | None = None  #: in a translation, those of the first language
    translated_now: tuple[str, ...] = ()  #: the people whose ``now`` is typed in this language
    cited: Mapping[str, Sequence[Paper]] = field(default_factory=dict)  #: by the page that cites
    has_calendar: bool = False  #: the build makes calendar.ics
    # The prepare step makes a new Site that has these as well.
    pictures: Pictures = field(default_factory=dict)
    media: AllMedia = field(default_factory=dict)
    fonts: Fonts = field(default_factory=Fonts)
    cards: Mapping[str, str] = field(default_factory=dict)  #: for link previews, by person
    documents: Container[str] = frozenset()  #: the paths of those that are published

    @cached_property
    def stamp(self) -> str:
        """A digest of all that a paper's row or page may show, except papers and pages' text.

        A field that is added to ``Site`` is part of it, unless it is named here.
        """
        catalog, urls = self.catalog, self.urls
        shorter = {
            "catalog": (catalog.today, catalog.people, catalog.pages),
            "urls": (urls.base, urls.languages, sorted(urls.own_files)),
            "style": self.style.stamp,
            "styles": {name: style.stamp for name, style in self.styles.items()},
            "pictures": {whose: picture.path for whose, picture in self.pictures.items()},
            "cited": None,  # it is in the stamp of each page that cites
            "documents": None,  # only a page's frame links to them
        }
        parts = (shorter.get(each.name, getattr(self, each.name)) for each in fields(self))
        addresses = map(urls.uri, (*catalog.pages, "papers/slug/index"))
        return digest(*map(repr, parts), *addresses)

    def now_of(self, person: Person) -> tuple[str, Labels]:
        """Return the phrase for where a person is now, with the labels of its one language."""
        place, labels = self.labels.typed(person.now), self.labels
        if self.first_labels and person.id not in self.translated_now and place == person.now:
            labels = self.first_labels
        return labels("now {place}", place=place), labels

    def lettering(self, docname: str) -> Lettering:
        if docname not in self._letterings:
            lists = paper_lists(self.catalog, docname)
            listed = [paper for query in lists for paper in select_papers(self.catalog, query)]
            self._letterings[docname] = Lettering(listed, self.cited.get(docname, ()))
        return self._letterings[docname]

    @cached_property
    def _letterings(self) -> dict[str, Lettering]:
        return {}

    def style_named(self, name: str) -> Style:
        """Return a style, or for "" the site's. The house style replaces a broken one."""
        return self.styles.get(name or self.settings.style, self.style)

    @cached_property
    def downloads(self) -> Mapping[str, Download]:
        return {each.docname: each for each in downloads(self.catalog)}

    @cached_property
    def navigation(self) -> Navigation:
        return Navigation(self.catalog, self.labels)

    @cached_property
    def list_parts(self) -> Mapping[Query, Sequence[ListPart]]:
        return split_long_lists(self.catalog, self.labels) if self.is_website else {}

    @cached_property
    def folder_pages(self) -> Mapping[str, str]:
        """The page made for each folder that has no index of its own, with that folder."""
        landings = {self.navigation.landing(folder): folder for folder in self.navigation.folders}
        return {name: folder for name, folder in landings.items() if name not in self.catalog.pages}

    @cached_property
    def tags(self) -> Mapping[str, Tag]:
        return site_tags(self.catalog)

    @cached_property
    def tags_by_page(self) -> Mapping[str, Tag]:
        return {tag.docname: tag for tag in self.tags.values()}

    @cached_property
    def tag_pages(self) -> Mapping[str, Tag]:
        """The page made for each tag, unless a page, redirect or listed file has its address."""
        olds = [old for page in self.catalog.pages.values() for old, _ in page.redirects]
        paths = (unquote(path) for path in (*olds, *self.settings.redirects, *self.settings.files))
        taken = {path.removesuffix("index.html").strip("/") + "/index" for path in paths}
        taken |= {*self.catalog.pages, *self.folder_pages}
        return {name: tag for name, tag in self.tags_by_page.items() if name not in taken}

    @cached_property
    def post_neighbours(self) -> Mapping[str, tuple[Page | None, Page | None]]:
        return post_neighbours(self.catalog)

    @cached_property
    def page_names(self) -> frozenset[str]:
        """The names of all the site's pages, typed or generated."""
        papers = map(paper_page, self.catalog.papers)
        parts = (part.docname for parts in self.list_parts.values() for part in parts)
        made = (*self.folder_pages, *self.tag_pages, *papers, *parts, "search", ERROR_PAGE)
        return frozenset((*self.catalog.pages, *made))

    @cached_property
    def file_names(self) -> frozenset[str]:
        """The exports that a page may link to, though no source file has their names."""
        names = {"publications.json", "feed.xml", *([CALENDAR] if self.has_calendar else [])}
        for person in self.catalog.researchers:
            names.add(person.path("publications.bib"))
            if person.cv:
                names.add(person.path("resume.json"))
        names.update(each.path(form) for each in self.downloads.values() for form in each.forms)
        return frozenset(names)

    def makes(self, path: str) -> bool:
        """Tell whether a page or export needs this path. A user's cv.pdf replaces ours."""
        if path.endswith(".html"):
            return path in self._page_files
        is_export = path in self.file_names or path in ("sitemap.xml", "robots.txt")
        return is_export and not path.endswith("cv.pdf")

    @cached_property
    def _page_files(self) -> frozenset[str]:
        paths = (unquote(self.urls.path(name)) for name in self.page_names)
        files = (f"{path}index.html" if f"/{path}".endswith("/") else path for path in paths)
        return frozenset(files)
