"""Everything that writing needs, gathered once the pages are read."""

from dataclasses import dataclass, field
from functools import cached_property

from sphinx.builders import Builder

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.navigation import Navigation
from scholarfolio.content.urls import Urls, paper_page
from scholarfolio.documents.cv import has_cv
from scholarfolio.ext.components.fragments import Fragments
from scholarfolio.ext.components.templates import Views
from scholarfolio.ext.settings import Settings
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.links import Link
from scholarfolio.outputs.pictures import Pictures


def makes_website(builder: Builder) -> bool:
    """Other builders, such as linkcheck or latex, get plain lists and no generated pages."""
    return builder.name in ("html", "dirhtml")


@dataclass
class Site:
    is_website: bool
    title: str
    catalog: Catalog
    settings: Settings
    labels: Labels
    addresses: Urls
    navigation: Navigation
    edit_base: str
    fragments: Fragments
    pictures: Pictures = field(default_factory=dict)
    #: By person's id, the CV that their profile links to. Filled before pages are written.
    cvs: dict[str, Link] = field(default_factory=dict)
    #: Further parts of very long lists: each page's name, with its title and HTML.
    overflow: dict[str, tuple[str, str]] = field(default_factory=dict)
    #: What users should know, though nothing is wrong with their site.
    notes: list[str] = field(default_factory=list)
    asset_tags: dict[object, str] = field(default_factory=dict)

    @cached_property
    def views(self) -> Views:
        return Views(self.catalog, self.labels, self.addresses, self.pictures, self.cvs)

    @cached_property
    def folder_pages(self) -> dict[str, str]:
        """The page made for each folder that has no index of its own, with that folder."""
        landings = {self.navigation.landing(folder): folder for folder in self.navigation.folders}
        return {name: folder for name, folder in landings.items() if name not in self.catalog.pages}

    @cached_property
    def page_names(self) -> frozenset[str]:
        """Every page of the site, typed or generated."""
        papers = map(paper_page, self.catalog.papers)
        return frozenset((*self.catalog.pages, *self.folder_pages, *papers, "search"))

    @cached_property
    def file_names(self) -> frozenset[str]:
        """The exports that a page may link to, though no source file has their names."""
        names = {"publications.json", "feed.xml"}
        for person in self.catalog.researchers:
            names.add(person.path("publications.bib"))
            if person.cv:
                names.add(person.path("resume.json"))
            if person.cv and has_cv(person, self.catalog):
                names.add(person.path("cv.pdf"))
        return frozenset(names)
