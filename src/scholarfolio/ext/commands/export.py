"""Reading the site for ``export``, and making the one file."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from scholarfolio.bibliography.bibtex_out import bibtex_file
from scholarfolio.content.reading.directives import read_window
from scholarfolio.content.reading.site_files.files import Unusable
from scholarfolio.documents import content, model
from scholarfolio.documents.coauthors import coauthor_rows, write_csv, write_xlsx
from scholarfolio.documents.formats import write_document
from scholarfolio.documents.pdf.compiler import Result
from scholarfolio.documents.pdf.fonts import missing_font_notice
from scholarfolio.ext.build.editions import translation
from scholarfolio.ext.build.link import today
from scholarfolio.ext.build.patches import patched
from scholarfolio.ext.commands.export_request import ExportRequest
from scholarfolio.ext.commands.runner import run_on_site
from scholarfolio.ext.core.state import BuildRequest, Edition
from scholarfolio.ext.documents.maker import DocumentMaker
from scholarfolio.ext.features.papers.styles import style_called
from scholarfolio.ext.files.copied_files import setting_that_copies
from scholarfolio.ext.gathering.gatherer import Gatherer, Overrides
from scholarfolio.ext.markdown.notebook_places import in_its_cell
from scholarfolio.i18n.formats import format_window
from scholarfolio.i18n.labels import Labels
from scholarfolio.i18n.languages import split_code
from scholarfolio.model.dates import Date, Window
from scholarfolio.model.page import Page
from scholarfolio.model.problems import Location, Problem, UserError
from scholarfolio.model.text import shorten
from scholarfolio.outputs.pictures import make_pictures
from scholarfolio.references.house import HouseStyle
from scholarfolio.references.ris import ris
from scholarfolio.starter.templates import DOCUMENTS, document_page
from scholarfolio.storage.scratch import scratch_folder

_PAGE_NAME = "scholarfolio-export"
#: NSF asks for the co-authors of this many years.
_COAUTHOR_YEARS = 4
#: The shares of its lists that a short CV tries, until it fits.
_SHARES = (1, 0.85, 0.7, 0.55, 0.4, 0.25)


class Exported(NamedTuple):
    data: bytes
    summary: str  #: whose it is, and what it holds
    problems: list[Problem]


def run_export(request: ExportRequest) -> Exported:
    made: list[Exported] = []
    with scratch_folder() as scratch:
        result = run_on_site(
            *(request.root, scratch / "html", scratch / "doctrees"),
            lambda first: made.append(_export_in_its_language(first, request, scratch)),
        )
    if not made:
        raise UserError("\n".join(map(str, result.problems)))
    # A mistake anywhere in the site may have cost the document a fact.
    own = {in_its_cell(problem, request.root) for problem in made[0].problems}
    return made[0]._replace(problems=[*result.problems, *sorted(own)])


def _export_in_its_language(first: Edition, request: ExportRequest, scratch: Path) -> Exported:
    languages, (original, code) = first.languages, split_code(request.page)
    if languages.listed(code) in languages.later:
        request = replace(request, page=original, language=request.language or code)
    code = languages.listed(request.language)
    language = "" if code in languages.later else request.language
    wanted = BuildRequest(only=frozenset(), exported_file=request.page, language=language)
    if request.name in DOCUMENTS:  # whose page is ours, and is written into the scratch folder
        name = request.person.path(_PAGE_NAME) if request.person else _PAGE_NAME
        file = (scratch / "document.md").as_posix()
        wanted = replace(wanted, exported_file=file, exported_name=name)
    first.shared.request = wanted
    with patched(first):
        export = _Export(first, request)  # which reads the site, as a translation needs too
        if code not in languages.later:
            return export.run()
    with translation(first, code) as edition, patched(edition):
        return _Export(edition, request).run()


class _Export:
    def __init__(self, edition: Edition, request: ExportRequest) -> None:
        self.edition, self.app, self.request = edition, edition.app, request
        self.overrides = self._overrides()
        page = self._read()
        self.person = edition.site.catalog.people.get(request.person.id) if request.person else None
        is_cv = page and self.person and page.docname == self.person.path("cv")
        self.page = None if is_cv else page
        self._require_unpublished()
        self.maker = DocumentMaker(edition)

    def _require_unpublished(self) -> None:
        file = self.request.file
        if setting := setting_that_copies(self.edition, file):
            raise UserError(
                f"{file} would become part of the site, through {setting} in conf.py; "
                f'save it outside the site, or in _build/, as in "_build/{file.name}"'
            )

    def _overrides(self) -> Overrides:
        request = self.request
        window, complaints, _ = read_window(request.dates, self.app.config.language)
        if complaints:
            raise UserError("\n".join(f"--{name} {why}" for name, why in complaints.items()))
        house = HouseStyle(self.edition.labels)
        try:
            style = style_called(request.style, self.edition, house) if request.style else None
        except Unusable as cause:
            raise UserError(str(cause)) from None
        whose = request.person_given or request.name in DOCUMENTS
        return Overrides(window, style, whose=whose, tallied=True, design=request.design)

    def _read(self) -> Page | None:
        """Read and link the site, with the page to export, even if that is a draft."""
        request, env = self.request, self.app.env
        source = self.edition.shared.request.exported_file
        if request.name in DOCUMENTS:
            text = document_page(request.name, self.edition.labels, today().year - 1)
            Path(source).write_text(text, "utf-8")
        list(env.check_dependents(self.app, set(self.app.builder.read())))
        site = self.edition.site
        pages = site.catalog.pages.values()
        page = next((p for p in pages if source in (p.location.file, *p.files)), None)
        if source and not page:
            raise UserError(
                f"{source} is not a page that can be read; name a Markdown file of the site"
            )
        if site.settings.cv_template and request.ending == ".pdf":  # which may show the photo
            pictures = make_pictures(request.root, site.catalog, self.edition.shared.cache)
            self.edition.site = replace(site, pictures=pictures)
        return page

    def run(self) -> Exported:
        with closing(self.maker.queue):
            return self._export()

    def _export(self) -> Exported:
        site, person = self.edition.site, self.person
        if self.request.name == "coauthors":
            data, counts, window = self._coauthors()
        else:
            gather = self._fitted if self.request.name == "short-cv" else self._gather
            document, gatherer = gather()
            data, window = self._write(document, gatherer), self.overrides.window
            if self.request.name == "report":
                last_year = Date(site.catalog.today.year - 1)
                window = window or Window(last_year, last_year)
            counts = [
                _count(len(gatherer.shown_papers), "paper", "papers"),
                _count(len(gatherer.shown_entries), "entry", "entries"),
            ]
            self.maker.problems += (
                Problem(where, f'"{shorten(title, 80)}" has no date, so it is left out', "note")
                for where, title in gatherer.undated.items()
            )
            self.maker.problems += (*gatherer.tally.notes, *self._own_short_cv())
        parts = (person.name if person else site.title, format_window(window, Labels()), *counts)
        return Exported(data, ", ".join(filter(None, parts)), self.maker.problems)

    def _own_short_cv(self) -> list[Problem]:
        """Note a short-cv.md, whose editor may think that this export is made from that file."""
        file = self.person.path("short-cv.md") if self.person else "short-cv.md"
        if self.request.name != "short-cv" or not (self.request.root / file).is_file():
            return []
        message = f'this page is not the standard short CV; to export it, write "export {file}"'
        return [Problem(Location(file), message, "note")]

    def _coauthors(self) -> tuple[bytes, list[str], Window]:
        catalog, window = self.edition.site.catalog, self.overrides.window
        end = window.until.last if window.until else catalog.today.timetuple()
        window = replace(window, since=window.since or Date(end[0] - _COAUTHOR_YEARS, end[1]))
        only = catalog.root_researcher if catalog.is_sole(catalog.researchers) else None
        rows, notes = coauthor_rows(catalog.for_print, self.person or only, window)
        self.maker.problems += notes
        write = write_xlsx if self.request.ending == ".xlsx" else write_csv
        return write(rows), [_count(len(rows) - 1, "person", "people")], window

    def _gather(self, share: float = 1) -> tuple[model.Document, Gatherer]:
        return self.maker.gather(self.page, self.person, replace(self.overrides, share=share))

    def _fitted(self) -> tuple[model.Document, Gatherer]:
        """Gather the short CV, cutting its lists until the PDF is short enough."""
        assert self.page and self.page.max_pages
        for share in _SHARES:
            document, gatherer = self._gather(share)
            if self._pdf(document, gatherer).pages <= self.page.max_pages[0]:
                break
        return document, gatherer

    def _pdf(self, document: model.Document, gatherer: Gatherer) -> Result:
        result = self.maker.start_pdf(document, gatherer)()
        self.maker.problems += result.problems
        return result

    def _write(self, document: model.Document, gatherer: Gatherer) -> bytes:
        ending, catalog = self.request.ending, self.edition.site.catalog
        if ending in (".bib", ".ris"):
            outline = content.outline(document.body)
            items = (each for each in outline if isinstance(each, model.PaperItem))
            papers = [catalog.papers_by_key[item.bib_key] for item in items]
            return (ris(papers) if ending == ".ris" else bibtex_file(papers)).encode()
        if ending != ".pdf":
            return write_document(document, ending)
        result = self._pdf(document, gatherer)
        if result.missing:
            raise UserError(missing_font_notice({document.letterhead.name: result.missing}))
        if not result.pdf:
            raise UserError("\n".join(map(str, result.problems)))
        self.maker.check_length(self.page, result)
        return result.pdf


def _count(number: int, one: str, several: str) -> str:
    return f"{number} {one if number == 1 else several}"
