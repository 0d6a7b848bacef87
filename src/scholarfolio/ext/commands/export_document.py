"""The document that ``export`` writes: gathering it, holding it to its pages, and its bytes."""

from collections.abc import Iterator
from dataclasses import is_dataclass, replace

from scholarfolio.bibliography.bibtex_out import bibtex_file
from scholarfolio.documents import content, model
from scholarfolio.documents.formats import write_document
from scholarfolio.documents.pdf.compiler import Result
from scholarfolio.documents.pdf.fonts import missing_font_notice
from scholarfolio.documents.tally import undated_note
from scholarfolio.ext.commands.export_request import PAGED, ExportRequest
from scholarfolio.ext.commands.export_result import Made
from scholarfolio.ext.documents.funders import FUNDERS_LISTS
from scholarfolio.ext.documents.maker import DocumentMaker
from scholarfolio.ext.gathering.gatherer import Overrides
from scholarfolio.model.dates import Date, Window
from scholarfolio.model.page import Page
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location, Problem, UserError, counted
from scholarfolio.references.ris import ris

#: The shares of its lists that a short CV tries, until it fits.
_SHARES = (1, 0.85, 0.7, 0.55, 0.4, 0.25, 0)
#: The endings of files that hold only a document's papers.
_LIBRARIES = (".bib", ".ris")
_SHORTER = "try --design compact, a smaller --size or --margins, or a later --since"


class DocumentExport:
    """One export of a ``page``, or with None of a funder's list or the ``person``'s CV."""

    def __init__(
        self,
        maker: DocumentMaker,
        request: ExportRequest,
        page: Page | None,
        person: Person | None,
        overrides: Overrides,
    ) -> None:
        self.maker, self.request, self.page = maker, request, page
        self.person, self.overrides = person, overrides
        self._pdf: Result | None = None
        if request.ending != ".pdf":  # whose pages are counted in our layout, and not the site's
            maker.template = ""

    def run(self) -> Made:
        catalog, window = self.maker.site.catalog.for_print, self.overrides.window
        if self.request.name == "short-cv":
            self._gather_to_fit()
        else:
            self._gather()
        self._refuse_if_too_long()
        data, gatherer = self._write(), self._gatherer
        if self.request.name == "report":
            last_year = Date(catalog.today.year - 1)
            window = window or Window(last_year, last_year)
        papers = [catalog.papers_by_key[key] for key in gatherer.shown_papers]
        entries = [catalog.entry(*place) for place in gatherer.shown_entries]
        counts = [
            counted(len(papers), "paper", "papers") if papers or not self._is_funders else "",
            counted(len(entries), "entry", "entries"),
        ]
        undated = (undated_note(where, title) for where, title in gatherer.undated.items())
        notes = (*undated, *gatherer.tally.notes, *self._own_short_cv())
        of_pdf = self._pdf.problems if self._pdf else ()
        of_pdf = tuple(p for p in of_pdf if p.kind != "note" or self.request.ending == ".pdf")
        problems = [*self.maker.problems, *of_pdf, *notes]
        is_library = self.request.ending in _LIBRARIES
        words = data.decode() if is_library else " ".join(_strings_in(self._document))
        return Made(data, counts, window, problems, papers, entries, words)

    @property
    def _is_funders(self) -> bool:
        return self.request.name in FUNDERS_LISTS

    def _gather(self, share: float = 1) -> None:
        overrides, self._pdf = replace(self.overrides, share=share), None
        if self._is_funders:
            listed = FUNDERS_LISTS[self.request.name](self.maker.edition, self.person, overrides)
            self._document, self._gatherer = self.maker.gather_with(listed, listed.document)
        else:
            self._document, self._gatherer = self.maker.gather(self.page, self.person, overrides)

    def _gather_to_fit(self) -> None:
        """Gather the short CV, cutting its lists until the PDF is short enough."""
        assert self.page and self.page.max_pages
        usual = self.page.max_pages[0]
        pages = self.request.flags.pages or usual
        for share in _SHARES:
            self._gather(share * (pages if pages > usual else 1))
            if self._set().pages <= pages:
                return
        message = f"the short CV has {self._set().pages} pages even with its shortest lists"
        self.maker.problems.append(Problem(Location(""), f"{message}; {_SHORTER}", "cv"))

    def _set(self) -> Result:
        """Return the PDF of what was last gathered. Its pages are a Word file's too."""
        self._pdf = self._pdf or self.maker.start_pdf(self._document, self._gatherer)()
        return self._pdf

    def _whole_pdf(self) -> Result:
        if (result := self._set()).missing:
            raise UserError(missing_font_notice({self._document.letterhead.name: result.missing}))
        if not result.pdf:
            raise UserError("\n".join(map(str, result.problems)))
        return result

    def _refuse_if_too_long(self) -> None:
        most = self.request.flags.pages
        if most and self.request.ending in PAGED and (pages := self._whole_pdf().pages) > most:
            raise UserError(
                f"the document has {pages} pages, and --pages is {most}, so nothing was written; "
                + _SHORTER
            )

    def _own_short_cv(self) -> list[Problem]:
        """Note a short-cv.md, whose editor may think that this export is made from that file."""
        file = self.person.path("short-cv.md") if self.person else "short-cv.md"
        if self.request.name != "short-cv" or not (self.request.root / file).is_file():
            return []
        message = f'this page is not the standard short CV; to export it, write "export {file}"'
        return [Problem(Location(file), message, "note")]

    def _write(self) -> bytes:
        ending, catalog = self.request.ending, self.maker.site.catalog
        if ending in _LIBRARIES:
            outline = content.outline(self._document.body)
            items = (each for each in outline if isinstance(each, model.PaperItem))
            papers = [catalog.papers_by_key[item.bib_key] for item in items]
            return (ris(papers) if ending == ".ris" else bibtex_file(papers)).encode()
        if ending != ".pdf":
            if ending == ".docx":
                self.maker.check_word_font(self._gatherer)
            return write_document(self._document, ending)
        result = self._whole_pdf()
        if not (self.request.flags.pages or self.request.name == "short-cv"):
            self.maker.check_length(self.page, result)
        return result.pdf or b""


def _strings_in(value: object) -> Iterator[str]:
    """Yield every string of a document, at any depth."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple):
        yield from (string for each in value for string in _strings_in(each))
    elif isinstance(value, dict) or is_dataclass(value):
        parts = value if isinstance(value, dict) else getattr(value, "__dict__", {})
        yield from _strings_in([*parts.values()])
