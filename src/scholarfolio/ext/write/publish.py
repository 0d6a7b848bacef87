"""All that a build makes beyond the typed pages: generated pages, files, exports and search."""

from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import closing
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.display import status_iterator

from scholarfolio.content.urls import paper_page
from scholarfolio.ext.compat import html_builder
from scholarfolio.ext.components.templates import View
from scholarfolio.ext.documents.files import DocumentFiles
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.report import report
from scholarfolio.ext.styles import prepare_citations
from scholarfolio.ext.write import copied_files
from scholarfolio.ext.write.head import FAVICON
from scholarfolio.ext.write.pages.generated_pages import Generated, generated_pages, paper_context
from scholarfolio.ext.write.pages.kept_pages import KeptPages
from scholarfolio.ext.write.pages.paper_frame import PaperFrame, can_share_frame
from scholarfolio.ext.write.redirects import write_redirects
from scholarfolio.ext.write.search import write_search
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import Problem
from scholarfolio.outputs import feeds
from scholarfolio.outputs.accent import accent_pair, favicon
from scholarfolio.outputs.exports import publication_exports
from scholarfolio.outputs.folder import OutputFolder


def generate_pages(app: Sphinx) -> Iterable[Generated]:
    return publisher.pages() if (publisher := domain_of(app.env).publisher) else ()


def finish(app: Sphinx, error: Exception | None) -> None:
    if publisher := domain_of(app.env).publisher:
        with closing(publisher.documents):
            if error is None:
                publisher.finish()


def close(app: Sphinx, error: Exception | None) -> None:
    domain = domain_of(app.env)
    if error is None and domain.publisher and not domain.first and domain.only is None:
        domain.publisher.close()


class Publisher:
    """``start`` runs before the typed pages are written, ``pages`` after them, and then ``finish``.

    Each language has one. The first's ``close`` runs last, and writes what they share.
    """

    def __init__(
        self, builder: StandaloneHTMLBuilder, folder: OutputFolder, documents: DocumentFiles
    ) -> None:
        self.builder, self.folder, self.domain = builder, folder, domain_of(builder.env)
        self.documents = documents
        self.site, self.root = self.domain.site, Path(builder.srcdir)
        self.view = View(self.site, self.domain.templates, "index")
        self.later: list[Publisher] = []
        untyped = (
            paper for paper in self.site.catalog.papers if not self.site.catalog.about(paper)
        )
        self._unwritten = [paper for paper in untyped if self.domain.wants(paper_page(paper))]
        self._given = copied_files.extra_files(builder)  # which replace ours
        folder.claim(self._given)
        report(self._clashing_pages())
        folder.claim(map(self.file_of, self.site.page_names))

    def start(self) -> None:
        """Write what needs no document, while Typst works on those."""
        if self.domain.only is not None:
            return
        html_builder.wrap_writing(self.builder, self._write_typed_pages)
        if not self.domain.first:
            exports = publication_exports(self.site.catalog, self.site.urls)
            for path, stamp, make in exports:
                if path not in self._given:
                    self.folder.update(path, stamp, make)
        if self.domain.wants_search:
            write_search(self.builder.env, self.folder)

    def pages(self) -> Iterator[Generated]:
        yield from generated_pages(self.builder)
        self._frame_paper_pages()
        prepare_citations(self.domain, self._unwritten)
        yield from (paper_context(self.builder, p) for p in self._counted(self._unwritten))

    def _write_typed_pages(self, names: Set[str], write: Callable[[Set[str]], None]) -> None:
        self._frame_paper_pages()  # first, since a profile has to wait for its CV
        KeptPages(self.builder, self.folder, self.file_of).write_unless_kept(names, write)

    def _frame_paper_pages(self) -> None:
        """Write or keep them without Sphinx, if they can share a frame."""
        if not (self._unwritten and can_share_frame(self.builder)):
            return
        papers, self._unwritten = self._unwritten, []
        frame = PaperFrame(self.builder, papers[0])
        stamps = {p.key: (self.file_of(paper_page(p)), frame.stamp_of(p)) for p in papers}
        stale = [paper for paper in papers if not self.folder.keep(*stamps[paper.key])]
        prepare_citations(self.domain, stale)
        for paper in self._counted(stale):
            self.folder.update(*stamps[paper.key], partial(frame.page_of, paper))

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
        self.documents.finish()
        self._write_unless_given(self._made_files())
        report(self._copy_files())
        self.domain.templates.rows.save()
        self.domain.listed_papers.save()

    def close(self) -> None:
        editions = [self, *self.later]
        if self.site.urls.base:
            addresses = (address for each in editions for address in each.listed_pages())
            self._write_unless_given([("sitemap.xml", feeds.sitemap(addresses))])
        names = {name for each in editions for name in each.site.page_names}
        names |= {"genindex" for each in editions if each.builder.use_index}
        for each in editions:
            report(write_redirects(each.view, each.root, self.folder, each.file_of))
            each.stand_in_for(names)
        for each in editions:
            report(copied_files.missing_files(each.site, self.folder))
        (self.folder.root / ".buildinfo.bak").unlink(missing_ok=True)
        self.folder.sweep()
        report(self.folder.problems())
        self.domain.cache.forget_unused()

    def _write_unless_given(self, files: Iterable[tuple[str, str]]) -> None:
        for path, text in files:
            if path not in self._given:
                self.folder.write(path, text)

    def listed_pages(self) -> set[str]:
        """For the sitemap. A paper is there once, in the first language."""
        urls, papers = self.site.urls, self.site.catalog.papers if self.domain.first else ()
        return {*map(urls.page, self.site.page_names - {"search"})} - {*map(urls.to, papers)}

    def stand_in_for(self, names: set[str]) -> None:
        """The switcher may lead to a generated page that only another language has."""
        for name in sorted(names - self.site.page_names):
            if (file := self.file_of(name)) not in self.folder:
                home = self.site.urls.on(name).page(self.builder.config.root_doc)
                self.folder.write(file, self.view.render("standalone", "redirect", home, ""))

    def file_of(self, docname: str) -> str:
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
                other := taken.setdefault(self.file_of(page.docname), page.location.file)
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
        # It is served at any depth, so its links start from the server's root.
        top = urlsplit(urls.base).path or "/"
        yield "404.html", self.view.render("standalone", "not_found", site.title, top, accent)
        if urls.base:
            yield "robots.txt", feeds.robots(urls)

    def _copy_files(self) -> Iterator[Problem]:
        visibility = self.domain.tree.visibility
        names = [] if self.domain.first else self.site.settings.files
        listed = copied_files.listed_files(visibility, names, self.folder.root)
        made = {*map(self.file_of, self.site.page_names), "404.html", "publications.json"}
        linked = (
            *copied_files.linked_files(self.site, self.builder.env.dlfiles),
            *self.documents.linked,
        )
        gate = self.domain.gate
        for item in (*copied_files.with_loaded_files(self.root, self.site, gate, linked), *listed):
            if isinstance(item, Problem):
                yield item
            elif item.target in made:
                message = f'"{item.target}" would replace a page; rename the file'
                yield Problem(item.location, message, "link")
            elif cause := gate.refusal(item.source):
                yield Problem(item.location, cause, "link")
            elif not (self.domain.first and item.target in self.folder):
                self.folder.copy(gate.admit(item.source), item.target)
