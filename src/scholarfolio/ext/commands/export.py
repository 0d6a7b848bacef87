"""Reading the site for ``export``, and making the one file."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from scholarfolio.content.reading.site_files.files import Unusable
from scholarfolio.content.reading.site_files.private import is_private
from scholarfolio.content.reading.window import read_window
from scholarfolio.ext.build.editions import translation
from scholarfolio.ext.build.patches import patched
from scholarfolio.ext.commands.export_document import DocumentExport
from scholarfolio.ext.commands.export_privacy import (
    count_private_facts,
    exposure_notes,
    refuse_published_place,
)
from scholarfolio.ext.commands.export_request import PAGED, SHEETS, ExportRequest
from scholarfolio.ext.commands.export_result import Made
from scholarfolio.ext.commands.export_sheet import export_sheet
from scholarfolio.ext.commands.hidden_entries import hidden_entries
from scholarfolio.ext.commands.runner import read_site, run_on_site
from scholarfolio.ext.core.state import BuildRequest, Edition
from scholarfolio.ext.documents.maker import DocumentMaker
from scholarfolio.ext.features.papers.styles import style_called
from scholarfolio.ext.gathering.gatherer import Overrides
from scholarfolio.ext.markdown.notebook_places import in_its_cell
from scholarfolio.i18n.formats import format_window
from scholarfolio.i18n.labels import Labels
from scholarfolio.i18n.languages import split_code
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.page import Page
from scholarfolio.model.problems import Location, Problem, UserError, counted
from scholarfolio.outputs.pictures import make_pictures
from scholarfolio.references.house import HouseStyle
from scholarfolio.starter.templates import DOCUMENTS, document_page
from scholarfolio.storage.scratch import scratch_folder

_PAGE_NAME = "scholarfolio-export"
#: The kinds of entry that each list for a funder is made from.
_KINDS_OF = {
    "support": ("grant",),
    "trainees": ("mentoring",),
    "coauthors": ("grant", "mentoring", "education"),
    "entries": (*ENTRY_KINDS,),
}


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
            private=not request.flags.public,
        )
    if not made:
        raise UserError("\n".join(map(str, result.problems)))
    # A mistake anywhere in the site may have cost the document a fact. No build shows the notes
    # on private files, so they come here too.
    own = {in_its_cell(problem, request.root) for problem in made[0].problems}
    own.update(note for note in result.notes if is_private(note.location.file))
    return made[0]._replace(problems=[*result.problems, *sorted(own - {*result.problems})])


def _export_in_its_language(first: Edition, request: ExportRequest, scratch: Path) -> Exported:
    languages, (original, code) = first.languages, split_code(request.page)
    language = request.flags.language
    if languages.listed(code) in languages.later:
        request, language = replace(request, page=original), language or code
    code = languages.listed(language)
    language = "" if code in languages.later else language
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
        self.edition, self.request = edition, request
        self.overrides = self._overrides()
        page = self._read()
        self.person = edition.site.catalog.people.get(request.person.id) if request.person else None
        is_cv = page and self.person and page.docname == self.person.path("cv")
        self.page = None if is_cv else page

    def _overrides(self) -> Overrides:
        flags = self.request.flags
        language = self.edition.app.config.language
        window, complaints, _ = read_window(flags.dates, language, self.edition.today)
        if complaints:
            raise UserError("\n".join(f"--{name} {why}" for name, why in complaints.items()))
        house = HouseStyle(self.edition.labels)
        try:
            style = style_called(flags.style, self.edition, house) if flags.style else None
        except Unusable as cause:
            raise UserError(str(cause)) from None
        whose = bool(flags.person) or self.request.name in DOCUMENTS
        return Overrides(window, style, whose=whose, tallied=True, design=self.request.design)

    def _read(self) -> Page | None:
        """Read and link the site, with the page to export, even if that is a draft."""
        request, source = self.request, self.edition.shared.request.exported_file
        if request.name in DOCUMENTS:
            text = document_page(request.name, self.edition.labels, self.edition.today.year - 1)
            Path(source).write_text(text, "utf-8")
        site = read_site(self.edition)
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
        edition, file = self.edition, self.request.file
        made = self._make()
        private = count_private_facts(edition, made, self.page, self.person)
        refuse_published_place(edition, file, holds_private=bool(private))
        parts = (
            self.person.name if self.person else edition.site.title,
            format_window(made.window, Labels()),
            *made.counts,
            counted(private, "private fact", "private facts") if private else "",
        )
        notes = [*self._unused_flags(), *(exposure_notes(edition, file) if private else ())]
        if kinds := _KINDS_OF.get(self.request.name):
            notes += hidden_entries(edition, self.person, kinds)
        return Exported(made.data, ", ".join(filter(None, parts)), [*made.problems, *notes])

    def _unused_flags(self) -> list[Problem]:
        flags, ending = self.request.flags, self.request.ending
        cuts = self.request.name == "short-cv"
        if ending in PAGED or not (flags.design or flags.pages) or cuts:
            return []
        message = f"a {ending} file has no pages and no design, so those flags change nothing"
        return [Problem(Location(""), message, "note")]

    def _make(self) -> Made:
        if self.request.ending in SHEETS:
            return export_sheet(self.edition, self.request, self.person, self.overrides.window)
        with closing((maker := DocumentMaker(self.edition)).queue):
            return DocumentExport(maker, self.request, self.page, self.person, self.overrides).run()
