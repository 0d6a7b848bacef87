"""What lasts for one build: the request, what all languages share, and each language's edition."""

import datetime
from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol, cast

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from scholarfolio.bibliography.library import Library
from scholarfolio.content import clock
from scholarfolio.content.reading.frontmatter import FrontMatter
from scholarfolio.content.reading.tree import Tree
from scholarfolio.content.zones import site_zone
from scholarfolio.ext.compat import sphinx_names
from scholarfolio.ext.core.domain import PortfolioDomain, domain_of
from scholarfolio.ext.core.fragments import Fragments
from scholarfolio.ext.core.in_print import InPrint
from scholarfolio.ext.core.private_reader import reads_private
from scholarfolio.ext.core.settings import Settings
from scholarfolio.ext.core.site import Site, makes_website
from scholarfolio.ext.core.templates import Templates, View
from scholarfolio.i18n.labels import Labels, load_labels, locale_of
from scholarfolio.i18n.languages import Languages
from scholarfolio.model.page import Page
from scholarfolio.model.problems import Location, Problem
from scholarfolio.model.slugs import tag_slug
from scholarfolio.outputs.folder import OutputFolder
from scholarfolio.outputs.gate import Copy, Gate
from scholarfolio.outputs.resizing import Resizer
from scholarfolio.references.ahead import CitationsAhead
from scholarfolio.storage.cache import Cache
from scholarfolio.storage.spare_cores import SpareCores


@dataclass(frozen=True)
class BuildRequest:
    """A command's wishes for a build. The defaults are sphinx-build's: the whole site."""

    #: Write only these pages and the changed ones. Each name starts with its language's folder.
    only: Set[str] | None = None
    #: The output is thrown away, so search, link cards and full-sized pictures are not made.
    is_trial: bool = False
    exported_file: str = ""  #: a source to read even if it is a draft, or outside the site
    exported_name: str | None = None  #: the page's name, for a source outside the site
    language: str = ""  #: the language of labels and dates, if it is not the site's

    @property
    def is_whole_site(self) -> bool:
        return self.only is None


@dataclass
class SharedBuild:
    """The state that all languages' editions share. The first language's edition fills it."""

    cache: Cache
    library: Library
    request: BuildRequest = field(default_factory=BuildRequest)  #: set before Sphinx reads
    gate: Gate = field(init=False)  #: set once the front matter is read
    folder: OutputFolder = field(init=False)  #: set before the first page is written
    extra_files: Set[str] = frozenset()  #: the site's own files that replace files of ours
    images: Sequence[str] = ()  #: the editions' images so far, in the order of their numbers
    reported: set[tuple[Location | None, str]] = field(default_factory=set)  #: warnings so far

    @property
    def resizer(self) -> Resizer:
        return Resizer(self.cache, self.request.is_trial)


@dataclass
class Reading:
    """One pass over the page that is being read, for one audience."""

    for_print: bool = False
    differs: bool = False  #: the other audience would get another doctree
    skipped: list[str] = field(default_factory=list)  #: the comments and passages left out so far
    is_completed: bool = False  #: a translation has been given what it lacks of its original
    # These hold for this pass and the one before:
    has_noted_pairs: bool = False  #: the pairs of headings have been shown
    cited_keys: set[str] = field(default_factory=set)
    linked_pages: set[str] = field(default_factory=set)

    def for_web(self) -> "Reading":
        """Start the second pass."""
        return replace(self, for_print=False, differs=False, skipped=[], is_completed=False)


class DocumentsInProgress(Protocol):
    """An edition's documents, which Typst sets while the pages are written."""

    linked: list[Copy]  #: the files that the documents link to

    def finish(self) -> None:
        """Wait for the documents, and write them."""

    def close(self) -> None:
        """Stop Typst."""


@dataclass(eq=False)
class Edition:
    """The site in one language. Each edition has a Sphinx application of its own."""

    app: Sphinx
    shared: SharedBuild
    languages: Languages
    settings: Settings
    setting_problems: Sequence[Problem]
    original: "Edition | None"  #: for a translation, the first language's edition
    # Set by the read step:
    tree: Tree = field(init=False)
    reading: Reading = field(default_factory=Reading)
    citations_ahead: CitationsAhead | None = None
    pictures_ahead: SpareCores | None = None
    # Set by the link step, through ``use_site``:
    site: Site = field(init=False)
    templates: Templates = field(init=False)
    fragments: Fragments = field(init=False)
    in_print: InPrint = field(init=False)
    # Set by the prepare step, if the builder makes a website:
    documents: DocumentsInProgress | None = None

    @property
    def env(self) -> BuildEnvironment:
        return self.app.env

    @property
    def domain(self) -> PortfolioDomain:
        return domain_of(self.app.env)

    @property
    def root(self) -> Path:
        return Path(self.app.srcdir)

    @property
    def zone(self) -> datetime.tzinfo | None:
        """The site's time zone, if it names one."""
        return site_zone(self.settings.timezone)

    @property
    def today(self) -> datetime.date:
        """The day of the build, in the site's time zone."""
        return clock.today(self.zone)

    @property
    def works_ahead(self) -> bool:
        """Whether this is a cold build of the website, with cores to spare as it reads."""
        app = self.app
        is_idle = app.parallel <= 1  # with -j, Sphinx uses the other cores itself
        is_whole = self.shared.request.is_whole_site and makes_website(app.builder)
        return bool(app.fresh_env_used) and is_idle and is_whole and not reads_private(app)

    @property
    def current_page(self) -> Page:
        """The page that is being read."""
        return self.tree.pages[self.env.docname]

    @property
    def current_source(self) -> FrontMatter:
        """The text and front matter of the page that is being read."""
        return self.tree.sources[self.env.docname]

    @property
    def is_translated(self) -> bool:
        """Whether the page that is being read is an original that has translations."""
        page = None if self.original else self.tree.pages.get(self.env.docname)
        return bool(page and page.files[1:])

    @property
    def labels(self) -> Labels:
        """The labels in the language that was asked for, with the site's own words for them."""
        language = self.app.config.language
        wanted = self.shared.request.language or language
        is_same = locale_of(wanted).language == locale_of(language).language
        own = self.settings.labels if is_same else {}
        labels = load_labels(wanted, own)
        if not self.original:
            return labels
        tag_words = {tag_slug(label): words for label, words in own.items()}
        return replace(labels, typed_words=labels.messages, tag_words=tag_words)

    def use_site(self, site: Site) -> None:
        """Take the linked site, and make what pages and documents are drawn with."""
        app, cache = self.app, self.shared.cache
        self.site = site
        self.templates = Templates(Path(app.confdir), app.config.templates_path, cache)
        self.fragments = Fragments(app.builder, app.env.get_doctree)
        original = self.original.in_print if self.original else None
        self.in_print = InPrint(app.builder, site.catalog, original)

    def view(self, docname: str) -> View:
        return View(self.site, self.templates, docname)

    def writes(self, docname: str) -> bool:
        """Tell whether the request asks for this page."""
        only = self.shared.request.only
        return only is None or self.languages.folder() + docname in only

    def language_of(self, file: str) -> str:
        return self.languages.of_file(file) or str(self.app.config.language)

    def source_line(self, file: str, number: int) -> str:
        """Return a line of the page that is being read or of its original, or else ""."""
        sources = (each.tree.sources[self.env.docname] for each in (self, self.original) if each)
        return next((source.line(number) for source in sources if source.file == file), "")


def attach(edition: Edition) -> None:
    """Keep the edition on its application, which Sphinx does not pickle."""
    vars(edition.app)["scholarfolio_edition"] = edition


def edition_of(env: BuildEnvironment) -> Edition:
    """Find the edition for a directive or a writer, which Sphinx calls without one."""
    return cast("Edition", vars(sphinx_names.app_of(env))["scholarfolio_edition"])
