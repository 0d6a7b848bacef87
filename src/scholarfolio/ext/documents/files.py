"""The files of a site's documents: CVs, resume.json, each page's downloads, and link cards."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from sphinx.util.display import status_iterator

from scholarfolio.content.downloads import Download
from scholarfolio.documents.formats import write_document
from scholarfolio.documents.model import Document
from scholarfolio.documents.pdf.card import Card, drawing_stamp
from scholarfolio.documents.pdf.compiler import Result
from scholarfolio.documents.pdf.fonts import missing_font_notice
from scholarfolio.documents.resume import resume
from scholarfolio.ext.core.garbage import collect_now_and_then
from scholarfolio.ext.core.log import collecting_reports, report
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.documents.kept_documents import Gathered, KeptDocuments, StampOf
from scholarfolio.ext.documents.maker import DocumentMaker
from scholarfolio.ext.files.copied_files import authors_file
from scholarfolio.ext.gathering.gatherer import Gatherer, Overrides
from scholarfolio.model.problems import Location, Problem
from scholarfolio.outputs.gate import Copy


class DocumentFiles:
    """The paths of the documents that are published. Asking about a PDF waits for Typst."""

    def __init__(self, edition: Edition) -> None:
        self._edition, self._folder = edition, edition.shared.folder
        self._maker = DocumentMaker(edition)
        self._cards: dict[str, tuple[str, Callable[[], bytes]]] = {}
        self._published: set[str] = set()
        self.linked: list[Copy] = []  #: the files that the documents link to
        self._pdfs: dict[str, tuple[Download, Callable[[], Result]]] = {}
        #: By its name, each document that a later build may keep, unless its PDF has a problem.
        self._to_keep: dict[str, Callable[[], None]] = {}

    def __contains__(self, path: object) -> bool:
        if isinstance(path, str) and path in self._pdfs:
            return bool(self._pdfs[path][1]().pdf)
        return path in self._published

    def start(self, cards: Mapping[str, Card], stamp_of: StampOf) -> None:
        """Set Typst to work on the PDFs and on these cards, by path, and write the other files."""
        site, verbosity = self._edition.site, self._edition.app.config.verbosity
        if not self._edition.shared.request.is_whole_site:
            self._keep_earlier()
            return
        for person in filter(lambda person: person.cv, site.catalog.researchers):
            photo = site.pictures.get(person.id)
            text = resume(person, site.urls, site.labels, photo.path if photo else "")
            self._write(person.path("resume.json"), text)
            self._copy_own(person.path("cv.pdf"))
        if names := site.downloads:
            title, kept = "writing documents... ", KeptDocuments(self._edition, stamp_of)
            for name in status_iterator(names, title, "darkgreen", len(names), verbosity):
                self._start(names[name], kept)
        for path, card in cards.items():
            stamp = drawing_stamp(card, self._maker.queue.typefaces)
            if not self._folder.keep(path, stamp):
                self._cards[path] = stamp, self._maker.queue.card(card)

    def _keep_earlier(self) -> None:
        """Link to the last build's documents, since the preview's quick pass makes none."""
        site, root = self._edition.site, self._folder.root
        paths = [each.path(form) for each in site.downloads.values() for form in each.forms]
        paths += (person.path("cv.pdf") for person in site.catalog.researchers if person.cv)
        self._published = {path for path in paths if (root / site.urls.placed(path)).is_file()}

    def _start(self, download: Download, kept: KeptDocuments) -> None:
        maker, site = self._maker, self._edition.site
        forms = [form for form in download.forms if not self._copy_own(download.path(form))]
        if "embed" in forms and download.page:  # it is written with the page
            self._folder.claim([site.urls.placed(download.path("embed"))])
            self._published.add(download.path("embed"))
        elif "embed" in forms and download.cv_of:
            message = "a CV can be embedded only as a page; add cv.md beside this file"
            maker.problems.append(Problem(download.cv_of.location, message, "note"))
        if not (forms := [form for form in forms if form in ("pdf", "docx")]):
            return
        if earlier := kept.keep(download, forms):
            self._published.update(map(download.path, forms))
            self.linked += earlier.linked
            return
        cache = self._edition.shared.cache
        keys, problems = cache.used_keys(), len(maker.problems)
        with collecting_reports() as reports:
            document, gatherer = self._make(download, forms)
        pages = self._edition.in_print.fragments.forget_doctrees()
        collect_now_and_then()
        # Pictures, fonts and a template are files that no stamp covers.
        has_own_files = document.files or gatherer.design_choice.font or maker.template
        if not (has_own_files or reports or maker.problems[problems:]):
            gathered = Gathered(pages, forms, gatherer.linked, cache.used_keys() - keys)
            self._to_keep[download.docname] = partial(kept.record, download, gathered)

    def _make(self, download: Download, forms: Sequence[str]) -> tuple[Document, Gatherer]:
        """Gather a document, write its Word file and start its PDF."""
        maker, site = self._maker, self._edition.site
        person = download.cv_of or site.catalog.owner_of(download.docname)
        page = None if download.cv_of else download.page
        document, gatherer = maker.gather(page, person, Overrides())
        self.linked += gatherer.linked
        if "docx" in forms:
            make = partial(write_document, document, ".docx")
            data = self._edition.shared.cache.remember(make, "docx", repr(document))
            self._write(download.path("docx"), data)
        if "pdf" in forms:
            self._pdfs[download.path("pdf")] = download, maker.start_pdf(document, gatherer)
        else:
            maker.check_word_font(gatherer)
        return document, gatherer

    def finish(self) -> None:
        """Write the PDFs and cards, and report what went wrong with any document."""
        maker, lacking = self._maker, {}
        for path in list(self._pdfs):
            download, wait = self._pdfs.pop(path)
            result, problems = wait(), len(maker.problems)
            maker.problems += result.problems
            if result.pdf:
                self._write(path, result.pdf)
                maker.check_length(download.page, result)
                if person := download.cv_of:
                    maker.check_length(maker.site.catalog.pages[person.path("index")], result)
            elif result.missing:
                lacking[download.cv_of.name if download.cv_of else path] = result.missing
            if maker.problems[problems:] or result.installed_fonts or not result.pdf:
                self._to_keep.pop(download.docname, None)
        while self._to_keep:
            self._to_keep.popitem()[1]()
        if lacking:  # a note, since a sound site must pass -W and check on any machine
            maker.problems.append(Problem(Location(""), missing_font_notice(lacking), "note"))
        for path in list(self._cards):
            self._folder.update(path, *self._cards.pop(path))
        self.close()
        report(maker.problems)
        maker.problems.clear()

    def close(self) -> None:
        self._maker.queue.close()

    def _write(self, path: str, content: str | bytes) -> None:
        self._folder.write(self._edition.site.urls.placed(path), content)
        self._published.add(path)

    def _copy_own(self, path: str) -> bool:
        """Publish the author's own file of this name, if there is one, in place of ours."""
        maker, gate = self._maker, self._edition.shared.gate
        if not (source := authors_file(maker.root, path, self._edition.languages)):
            return False
        if cause := gate.refusal(source):
            maker.problems.append(Problem(Location(source), cause, "link"))
            return False
        self._folder.copy(gate.admit(source), maker.site.urls.placed(path))
        self._published.add(path)
        return True
