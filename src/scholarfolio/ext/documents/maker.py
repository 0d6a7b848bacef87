"""From a page or a CV to a Document and its PDF, for a build and for ``export`` alike."""

import posixpath
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from scholarfolio.content.reading.site_files.files import Unusable, find_file
from scholarfolio.documents.model import Document
from scholarfolio.documents.pdf.accessibility import accessibility_notes
from scholarfolio.documents.pdf.asked_font import find_font, note_on_unknown_font
from scholarfolio.documents.pdf.compiler import Result
from scholarfolio.documents.pdf.fonts import missing_font_problems
from scholarfolio.documents.pdf.job import Job
from scholarfolio.documents.pdf.queue import TypstQueue
from scholarfolio.documents.pdf.stage import OURS
from scholarfolio.ext.core.settings import place_in_conf
from scholarfolio.ext.core.site import Site
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.documents.cv import CvGatherer
from scholarfolio.ext.documents.page import PageGatherer
from scholarfolio.ext.gathering.gatherer import Gatherer, Overrides
from scholarfolio.model.design import DESIGN_NAMES, DesignChoice
from scholarfolio.model.page import Page
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location, Problem

_OWN_LAYOUT = (
    "this layout sets the CV's headings, size and margins, so the design's are not used; "
    "change them here, or remove scholarfolio_cv_template from conf.py"
)


class DocumentMaker:
    """A maker of files from pages and CVs, which collects ``problems`` as it works."""

    def __init__(self, edition: Edition) -> None:
        self.edition, self.root = edition, edition.root
        self.problems: list[Problem] = []
        self.template = self._template()
        self.queue = TypstQueue(edition.shared.gate, self.site.catalog.today, edition.shared.cache)

    @property
    def site(self) -> Site:
        return self.edition.site

    def _template(self) -> str:
        """Find the site's own Typst file for CVs, or return "" to use ours."""
        if not (typed := self.site.settings.cv_template):
            return ""
        try:
            path = find_file(self.root, typed, [""])
            if posixpath.splitext(path)[1].lower() != ".typ":
                raise Unusable(f'"{typed}" is not a Typst file; name one that ends in .typ')
        except Unusable as cause:
            where = place_in_conf(Path(self.edition.app.confdir), "scholarfolio_cv_template")
            self.problems.append(Problem(where, str(cause), "cv"))
            return ""
        return path

    def gather(
        self, page: Page | None, person: Person | None, overrides: Overrides
    ) -> tuple[Document, Gatherer]:
        """Gather a page's document, or with no page a person's CV."""
        if page:
            gatherer = PageGatherer(self.edition, person, overrides)
            gatherer.page_design = page.design
            return self.gather_with(gatherer, partial(gatherer.document_of, page))
        cv = CvGatherer(self.edition, person, overrides)
        profile = self.site.catalog.pages.get(person.path("index")) if person else None
        typed, other = (each.design if each else DesignChoice() for each in (cv.page, profile))
        cv.page_design = typed.over(other)
        return self.gather_with(cv, cv.document)

    def gather_with(
        self, gatherer: Gatherer, make: Callable[[], Document]
    ) -> tuple[Document, Gatherer]:
        """Run ``make``, which is the gatherer's, with links resolved as in print."""
        with self.edition.in_print.resolving_links():
            document = make()
        self.problems += gatherer.problems
        return document, gatherer

    def _job(self, document: Document, font: str) -> Job:
        if document.title or not self.template:
            return Job.of(document, font)
        person, path = self.site.catalog.people.get(document.letterhead.id), None
        if photo := person and self.site.pictures.get(person.id):
            path = f"/{OURS}/{posixpath.basename(photo.path)}"
            document = replace(document, files={**document.files, path: photo.data})
        return Job.of(document, font, self.template, path)

    def start_pdf(self, document: Document, gatherer: Gatherer) -> Callable[[], Result]:
        """Start Typst, and return a function that waits for it. Close ``queue`` after the last.

        The result keeps its ``missing`` characters only if they are no problem of the site's.
        """
        choice = gatherer.design_choice
        font, on_font = find_font(choice, self.queue.typefaces, self.root)
        if font is None:
            return lambda: Result(problems=on_font)
        job = self._job(document, font)
        wait, job = self.queue.pdf(job), replace(job, data="")  # not held once Typst has run

        def explained() -> Result:
            if not (result := wait()).missing:
                notes = (*on_font, *accessibility_notes(result, job, gatherer.undescribed))
                is_asked = choice.size or choice.margins or choice.name != DESIGN_NAMES[0]
                if job.template and not result.follows_design and is_asked:
                    notes += (Problem(Location(job.template), _OWN_LAYOUT, "note"),)
                return replace(result, problems=result.problems + notes) if result.pdf else result
            sources = gatherer.sources(job.document.location)
            sources += [Location(job.template)] if job.template else []
            installed = self.queue.typefaces.installed.families()
            problems = missing_font_problems(result.missing, self.root, sources, installed)
            return Result(problems=tuple(problems)) if problems else result

        return cache(explained)

    def check_word_font(self, gatherer: Gatherer) -> None:
        self.problems += note_on_unknown_font(gatherer.design_choice, self.queue.typefaces)

    def check_length(self, page: Page | None, result: Result) -> None:
        if page and page.max_pages and result.pages > page.max_pages[0]:
            most, where = page.max_pages
            message = (
                f"the PDF has {result.pages} pages, and max_pages is {most}; "
                "shorten its lists with :limit:, :since: or :brief:"
            )
            self.problems.append(Problem(where, message, "cv"))
