"""All that a build makes beyond the typed pages: generated pages, files, exports and search."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import cast
from urllib.parse import urlsplit

from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.display import progress_message, status_iterator

from scholarfolio.content.redirects import Redirects
from scholarfolio.content.urls import paper_page
from scholarfolio.ext.compat import sphinx_names
from scholarfolio.ext.components.templates import View
from scholarfolio.ext.documents.files import write_documents
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.report import report
from scholarfolio.ext.settings import place_in_conf
from scholarfolio.ext.site import makes_website
from scholarfolio.ext.styles import offered_style
from scholarfolio.ext.write import copied_files
from scholarfolio.ext.write.automatic import automatic_directory
from scholarfolio.ext.write.head import FAVICON
from scholarfolio.ext.write.maths import has_formulas
from scholarfolio.ext.write.pages.generated_pages import Generated, generated_pages, paper_context
from scholarfolio.ext.write.pages.paper_frame import can_share_frame, framed
from scholarfolio.ext.write.sharing import publish_cards
from scholarfolio.maths.font import font_files
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import Problem
from scholarfolio.outputs import feeds
from scholarfolio.outputs.accent import accent_pair, favicon
from scholarfolio.outputs.exports import publication_exports
from scholarfolio.outputs.folder import OutputFolder
from scholarfolio.outputs.media.files import publish_media
from scholarfolio.outputs.pictures import make_pictures
from scholarfolio.outputs.search.index import search_files
from scholarfolio.outputs.search.records import search_records


def prepare(app: Sphinx, builder: Builder) -> None:
    """The prepare step: make the pictures and documents, which completes the frozen Site."""
    if not makes_website(builder):
        return
    builder, domain = cast("StandaloneHTMLBuilder", builder), domain_of(app.env)
    first = domain_of(domain.first).publisher if domain.first else None
    folder = first.folder if first else OutputFolder(Path(builder.outdir))
    sphinx_names.keep_index_if_used(builder)
    folder.claim(copied_files.sphinx_assets(builder))
    root, catalog = Path(builder.srcdir), domain.site.catalog
    in_text = sphinx_names.image_copies(builder)
    media, problems = publish_media(
        root, catalog, in_text, domain.cache, folder, first.site.media if first else {}
    )
    report(problems)
    pictures = make_pictures(root, catalog, domain.cache)
    for picture in pictures.values():
        folder.write(picture.path, picture.data)
    for name, path in font_files().items() if has_formulas(domain.site.catalog) else ():
        folder.copy(path, f"_static/scholarfolio/{name}")
    domain.site = replace(domain.site, pictures=pictures, media=media)
    domain.site = replace(domain.site, cards=publish_cards(domain.site, domain.cache, folder))
    domain.site = write_documents(builder, folder)
    domain.publisher = Publisher(builder, folder)


def generate_pages(app: Sphinx) -> Iterable[Generated]:
    return publisher.pages() if (publisher := domain_of(app.env).publisher) else ()


def finish(app: Sphinx, error: Exception | None) -> None:
    if error is None and (publisher := domain_of(app.env).publisher):
        publisher.finish()


def close(app: Sphinx, error: Exception | None) -> None:
    domain = domain_of(app.env)
    if error is None and domain.publisher and not domain.first and domain.only is None:
        domain.publisher.close()


class Publisher:
    """Made before the typed pages are written. ``pages`` runs after them, and then ``finish``.

    Each language has one. The first's ``close`` runs last, and writes what they share.
    """

    def __init__(self, builder: StandaloneHTMLBuilder, folder: OutputFolder) -> None:
        self.builder, self.folder, self.domain = builder, folder, domain_of(builder.env)
        self.site, self.root = self.domain.site, Path(builder.srcdir)
        self.view = View(self.site, self.domain.templates, "index")
        self.later: list[Publisher] = []
        report(self._clashing_pages())
        folder.claim(map(self._file_of, self.site.page_names))

    def pages(self) -> Iterator[Generated]:
        only, papers = self.domain.only, self.site.catalog.papers
        yield from generated_pages(self.builder)
        wanted = [paper for paper in papers if only is None or paper_page(paper) in only]
        wanted = [paper for paper in wanted if not self.site.catalog.about(paper)]
        offered_style(self.site).prepare(wanted)
        pages = (paper_context(self.builder, paper) for paper in self._counted(wanted))
        if can_share_frame(self.builder):
            for name, html in framed(self.builder, self.site, pages):
                self.folder.write(self._file_of(name), html)
        else:
            yield from pages

    def _counted(self, papers: list[Paper]) -> Iterator[Paper]:
        """Shows progress, a hundred at a time."""
        starts, verbosity = range(0, len(papers), 100), self.builder.config.verbosity
        for start in status_iterator(
            starts, "writing paper pages... ", "darkgreen", len(starts), verbosity, str
        ):
            yield from papers[start : start + 100]

    def finish(self) -> None:
        if self.domain.only is not None:
            return
        self._write_unless_given(self._made_files())
        report(self._copy_files())
        if self.domain.wants_search:
            self._write_search()

    def close(self) -> None:
        editions = [self, *self.later]
        if self.site.urls.base:
            addresses = (address for each in editions for address in each.listed_pages())
            self._write_unless_given([("sitemap.xml", feeds.sitemap(addresses))])
        names = {name for each in editions for name in each.site.page_names}
        names |= {"genindex" for each in editions if each.builder.use_index}
        for each in editions:
            report(each.write_redirects())
            each.stand_in_for(names)
        for each in editions:
            report(copied_files.missing_files(each.site, self.folder))
        (self.folder.root / ".buildinfo.bak").unlink(missing_ok=True)
        self.folder.sweep()
        report(self.folder.problems())
        self.domain.cache.forget_unused()

    def _write_unless_given(self, files: Iterable[tuple[str, str]]) -> None:
        theirs = copied_files.extra_files(self.builder)
        self.folder.claim(theirs)
        for path, text in files:
            if path not in theirs:
                self.folder.write(path, text)

    def listed_pages(self) -> set[str]:
        """For the sitemap. A paper is there once, in the first language."""
        urls, papers = self.site.urls, self.site.catalog.papers if self.domain.first else ()
        return {*map(urls.page, self.site.page_names - {"search"})} - {*map(urls.to, papers)}

    def stand_in_for(self, names: set[str]) -> None:
        """The switcher may lead to a generated page that only another language has."""
        for name in sorted(names - self.site.page_names):
            if (file := self._file_of(name)) not in self.folder:
                home = self.site.urls.on(name).page(self.builder.config.root_doc)
                self.folder.write(file, self.view.render("standalone", "redirect", home, ""))

    def _file_of(self, docname: str) -> str:
        """As the builder's ``get_output_path``, which is too slow for thousands of pages."""
        is_flat = self.builder.name == "html" and not self.site.catalog.paper_on(docname)
        is_file = is_flat or docname.rpartition("/")[2] == "index"
        name = docname if is_file else f"{docname}/index"
        return self.domain.languages.folder() + name + self.builder.out_suffix

    def _clashing_pages(self) -> Iterator[Problem]:
        catalog = self.site.catalog
        taken: dict[str, str] = {}
        for page in catalog.pages.values():
            if (
                other := taken.setdefault(self._file_of(page.docname), page.location.file)
            ) != page.location.file:
                yield Problem(
                    page.location, f"this page has the same address as {other}; rename it", "page"
                )

    def _made_files(self) -> Iterator[tuple[str, str]]:
        site, urls = self.site, self.site.urls
        if urls.base:
            feed = feeds.feed(site.catalog, urls, site.style, site.title, site.settings.feed_id)
            yield urls.placed("feed.xml"), feed
        if self.domain.first:
            return
        accent = accent_pair(site.settings.accent)
        yield FAVICON, favicon(site.title, accent[0])
        yield from publication_exports(site.catalog, urls)
        # It is served at any depth, so its links start from the server's root.
        top = urlsplit(urls.base).path or "/"
        yield "404.html", self.view.render("standalone", "not_found", site.title, top, accent)
        if urls.base:
            yield "robots.txt", feeds.robots(urls)

    def _copy_files(self) -> Iterator[Problem]:
        visibility = self.domain.tree.visibility
        names = [] if self.domain.first else self.site.settings.files
        listed = copied_files.listed_files(visibility, names, self.folder.root)
        made = {*map(self._file_of, self.site.page_names), "404.html", "publications.json"}
        linked = copied_files.linked_files(self.site, self.builder.env.dlfiles)
        for item in (*copied_files.with_loaded_files(self.root, self.site, linked), *listed):
            if isinstance(item, Problem):
                yield item
            elif item[0] in made:
                yield Problem(item[2], f'"{item[0]}" would replace a page; rename the file', "link")
            elif visibility.hides_source(item[1]):
                yield Problem(item[2], f'"{item[1]}" is a draft or hidden; remove the link', "link")
            elif not (self.domain.first and item[0] in self.folder):
                self.folder.copy(self.root / item[1], item[0])

    def write_redirects(self) -> list[Problem]:
        site = self.site
        redirects = Redirects(site.urls, site.page_names, self._file_of)
        redirects.add_pages(site.catalog)
        if not self.domain.first:
            redirects.add_papers(site.catalog)
            redirects.add_setting(
                site.settings.redirects, lambda old: place_in_conf(self.root, old)
            )
        redirects.add_html_twins()
        for file, (target, where) in redirects.files.items():
            if taken := next(
                (str(p) for p in PurePosixPath(file).parents if str(p) in self.folder), ""
            ):
                message = f'"{taken}" cannot redirect, since a file is published there; remove it'
                redirects.problems.append(Problem(where, message, "link"))
                continue
            is_web = is_allowed_url(target)
            address = target if is_web else "../" * file.count("/") + target or "./"
            canonical = target if is_web else site.urls.base and site.urls.base + target
            if file not in self.folder:
                self.folder.write(
                    file, self.view.render("standalone", "redirect", address, canonical)
                )
        return redirects.problems

    def _write_search(self) -> None:
        site, metadata = self.site, self.builder.env.metadata
        hidden = {name for name in metadata if {"nosearch", "no-search"} & metadata[name].keys()}
        records = search_records(
            site.catalog, site.urls, site.labels, site.style, hidden, automatic_directory(site)
        )
        with progress_message("indexing for search"):
            stemmer = sphinx_names.stemmer_script(site.labels.language)
            files = search_files(list(records), stemmer, self.domain.cache)
        files = {self.domain.languages.folder() + path: data for path, data in files.items()}
        self.folder.claim(files)
        for path, data in files.items():
            self.folder.write(path, data)
