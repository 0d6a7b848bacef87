"""All that a build makes beyond the typed pages: generated pages, files, exports and search."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import closing
from functools import partial
from typing import cast

from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.display import progress_message, status_iterator

from scholarfolio.content.reading.profiles import NO_SEARCH_KEYS
from scholarfolio.content.urls import paper_page
from scholarfolio.ext.build.write.automatic import automatic_directory
from scholarfolio.ext.build.write.calendar_file import write_calendar
from scholarfolio.ext.build.write.feed_posts import post_contents
from scholarfolio.ext.build.write.generated_pages import (
    Generated,
    error_page,
    generated_pages,
    paper_context,
    write_redirects,
)
from scholarfolio.ext.build.write.kept_pages import KeptPages
from scholarfolio.ext.build.write.paper_frame import PaperFrame, can_share_frame
from scholarfolio.ext.build.write.stamps import Stamps
from scholarfolio.ext.compat import html_builder, sphinx_names
from scholarfolio.ext.core.log import report
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.features.frame.head import FAVICON
from scholarfolio.ext.features.papers.styles import prepare_citations
from scholarfolio.ext.files import copied_files
from scholarfolio.model.page import ERROR_PAGE
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import Problem
from scholarfolio.outputs import feeds
from scholarfolio.outputs.accent import accent_pair, favicon
from scholarfolio.outputs.feeds import publication_exports
from scholarfolio.outputs.gate import Copy
from scholarfolio.outputs.search.index import search_files
from scholarfolio.outputs.search.records import other_records, paper_records


def generate_pages(edition: Edition) -> Iterable[Generated]:
    return Publisher(edition).pages() if edition.documents else ()


def finish(edition: Edition, error: Exception | None) -> None:
    if documents := edition.documents:
        with closing(documents):
            if error is None and edition.shared.request.is_whole_site:
                documents.finish()
                Publisher(edition).finish(documents.linked)


def close(editions: Sequence[Edition]) -> None:
    """Write the files that all languages share, and delete what earlier builds left."""
    first, *_ = publishers = [Publisher(edition) for edition in editions]
    folder = first.folder
    if first.site.urls.base:
        addresses = (address for each in publishers for address in each.sitemap_addresses())
        first.write_unless_site_has([("sitemap.xml", feeds.sitemap(addresses))])
    names = {name for each in publishers for name in each.site.page_names}
    names |= {"genindex" for each in publishers if each.builder.use_index}
    for each in publishers:
        report(write_redirects(each.view, each.edition.root, folder, each.file_of))
        each.redirect_absent_pages(names)
    for each in publishers:
        report(copied_files.dead_addresses(each.site, folder))
    (folder.root / ".buildinfo.bak").unlink(missing_ok=True)
    folder.sweep()
    report(folder.problems())
    first.shared.cache.forget_unused()


class Publisher:
    """The writer of one edition's files. ``start``, ``pages`` and ``finish`` run in that order."""

    def __init__(self, edition: Edition) -> None:
        self.edition, self.shared, self.site = edition, edition.shared, edition.site
        self.builder = cast("StandaloneHTMLBuilder", edition.app.builder)
        self.folder, self.view = edition.shared.folder, edition.view("index")

    def claim_pages(self, stamps: Stamps) -> None:
        report(self._clashing_pages())
        self.folder.claim(map(self.file_of, self.site.page_names))
        html_builder.wrap_writing(self.builder, partial(self._write_typed_pages, stamps))

    def start(self) -> None:
        """Write what needs no document, while Typst works on the documents."""
        if not self.edition.original:
            for path, stamp, make in publication_exports(self.site.catalog, self.site.urls):
                if path not in self.shared.extra_files:
                    self.folder.update(path, stamp, make)
        write_calendar(self.edition)
        if not self.shared.request.is_trial:
            write_search(self.edition)

    def pages(self) -> Iterator[Generated]:
        yield from generated_pages(self.edition)
        is_typed = ERROR_PAGE in self.site.catalog.pages
        if self._makes_error_page and not is_typed and self.edition.writes(ERROR_PAGE):
            yield error_page(self.edition)
        if not can_share_frame(self.builder):
            prepare_citations(self.edition, papers := self._papers_to_write())
            yield from (paper_context(self.edition, paper) for paper in self._with_progress(papers))
        elif not self.shared.request.is_whole_site:  # else they came before the typed pages
            self._frame_paper_pages()

    def _write_typed_pages(
        self, stamps: Stamps, write: Callable[[Set[str]], None], names: Set[str]
    ) -> None:
        names = names & self.site.catalog.pages.keys()  # Sphinx also knows the empty ones
        names -= set() if self._makes_error_page else {ERROR_PAGE}
        if not self.shared.request.is_whole_site:
            write(names)
            return
        if can_share_frame(self.builder):
            self._frame_paper_pages()  # first, since a profile has to wait for its CV
        KeptPages(self.edition, stamps, self.file_of).write_unless_kept(names, write)

    @property
    def _makes_error_page(self) -> bool:
        """Whether the site has no finished 404.html of its own, in ``html_extra_path``."""
        return self.file_of(ERROR_PAGE) not in self.shared.extra_files

    def _papers_to_write(self) -> list[Paper]:
        catalog = self.site.catalog
        untyped = (paper for paper in catalog.papers if not catalog.about(paper))
        return [paper for paper in untyped if self.edition.writes(paper_page(paper))]

    def _frame_paper_pages(self) -> None:
        """Write or keep the papers' pages in one shared frame, without Sphinx."""
        if not (papers := self._papers_to_write()):
            return
        frame = PaperFrame(self.edition, papers[0])
        stamps = {p.key: (self.file_of(paper_page(p)), frame.stamp_of(p)) for p in papers}
        stale = [paper for paper in papers if not self.folder.keep(*stamps[paper.key])]
        prepare_citations(self.edition, stale)
        for paper in self._with_progress(stale):
            self.folder.update(*stamps[paper.key], partial(frame.page_of, paper))

    def _with_progress(self, papers: list[Paper]) -> Iterator[Paper]:
        """Yield the papers, and show the progress after each hundred."""
        starts, verbosity = range(0, len(papers), 100), self.builder.config.verbosity
        for start in status_iterator(
            starts, "writing paper pages... ", "darkgreen", len(starts), verbosity, str
        ):
            yield from papers[start : start + 100]

    def finish(self, linked_by_documents: Iterable[Copy]) -> None:
        self.write_unless_site_has(self._made_files())
        report(self._copy_files(linked_by_documents))
        self.edition.templates.rows.save_with_earlier()

    def write_unless_site_has(self, files: Iterable[tuple[str, str]]) -> None:
        for path, text in files:
            if path not in self.shared.extra_files:
                self.folder.write(path, text)

    def sitemap_addresses(self) -> set[str]:
        """Return the addresses for the sitemap. Papers count only in the first language."""
        urls, papers = self.site.urls, self.site.catalog.papers if self.edition.original else ()
        names = self.site.page_names - {"search", ERROR_PAGE}
        return {*map(urls.page, names)} - {*map(urls.to, papers)}

    def redirect_absent_pages(self, names: set[str]) -> None:
        """Lead home from each page that only another language has, for the switcher's sake."""
        for name in sorted(names - self.site.page_names):
            if (file := self.file_of(name)) not in self.folder:
                home = self.site.urls.on(name).page(self.builder.config.root_doc)
                self.folder.write(file, self.view.render("standalone", "redirect", home, ""))

    def file_of(self, docname: str) -> str:
        """Return a page's file, as ``get_output_path`` does too slowly for thousands of pages."""
        if docname == ERROR_PAGE:
            return f"{self.edition.languages.folder()}{ERROR_PAGE}.html"
        is_flat = self.builder.name == "html" and not self.site.catalog.paper_on(docname)
        is_file = is_flat or docname.rpartition("/")[2] == "index"
        name = docname if is_file else f"{docname}/index"
        return self.edition.languages.folder() + name + self.builder.out_suffix

    def _clashing_pages(self) -> Iterator[Problem]:
        catalog = self.site.catalog
        taken: dict[str, str] = {}
        for page in catalog.pages.values():
            if (
                other := taken.setdefault(self.file_of(page.docname), page.location.file)
            ) != page.location.file:
                yield Problem(
                    page.location, f"this page has the same address as {other}; rename it", "page"
                )

    def _made_files(self) -> Iterator[tuple[str, str]]:
        site, urls = self.site, self.site.urls
        if urls.base:
            posts, first_base = post_contents(self.edition, self.file_of), site.settings.feed_id
            feed = feeds.feed(site.catalog, urls, site.style, site.title, first_base, posts)
            yield urls.placed("feed.xml"), feed
        if self.edition.original:
            return
        accent = accent_pair(site.settings.accent)
        yield FAVICON, favicon(site.title, accent[0])
        if urls.base:
            yield "robots.txt", feeds.robots(urls)

    def _copy_files(self, linked_by_documents: Iterable[Copy]) -> Iterator[Problem]:
        visibility = self.edition.tree.visibility
        names = [] if self.edition.original else self.site.settings.files
        listed = copied_files.listed_files(visibility, names, self.folder.root)
        made = {*map(self.file_of, self.site.page_names), "publications.json"}
        linked = (
            *copied_files.linked_files(self.site, self.builder.env.dlfiles),
            *linked_by_documents,
        )
        gate = self.shared.gate
        for item in (
            *copied_files.with_loaded_files(self.edition.root, self.site, gate, linked),
            *listed,
        ):
            if isinstance(item, Problem):
                yield item
            elif item.target in made:
                message = f'"{item.target}" would replace a page; rename the file'
                yield Problem(item.location, message, "link")
            elif cause := gate.refusal(item.source):
                yield Problem(item.location, cause, "link")
            elif not (self.edition.original and item.target in self.folder):
                self.folder.copy(gate.admit(item.source), item.target)


def write_search(edition: Edition) -> None:
    site, catalog, folder = edition.site, edition.site.catalog, edition.shared.folder
    hidden = {name for name, meta in edition.env.metadata.items() if NO_SEARCH_KEYS & {*meta}}
    hidden.add(ERROR_PAGE)
    with progress_message("indexing for search"):
        parts = [
            list(paper_records(catalog, site.urls, site.labels, site.style, hidden)),
            list(other_records(catalog, site.urls, site.labels, hidden, automatic_directory(site))),
        ]
        stemmer = sphinx_names.stemmer_script(site.labels.language)
        files = search_files(parts, stemmer, edition.languages, edition.shared.cache)
    folder.claim(files)
    for path, data in files.items():
        folder.write(path, data)
