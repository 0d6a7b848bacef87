from functools import cache, cached_property
from typing import NamedTuple

import pytest
from pypdf import PdfReader, mult

from scholarfolio.documents.pdf.compiler import Compiler


class Piece(NamedTuple):
    """Some words in one font, and where they start."""

    text: str
    font: str
    size: float
    page: int
    x: float
    y: float


class Pdf(PdfReader):
    @property
    def page_texts(self):
        return [" ".join(page.extract_text().split()) for page in self.pages]

    @property
    def text(self):
        return " ".join(self.page_texts)

    @property
    def links(self):
        notes = (note.get_object() for page in self.pages for note in page.get("/Annots", []))
        return {note["/A"]["/URI"] for note in notes if "/URI" in note.get("/A", {})}

    @property
    def headings(self):
        return [item.title for item in self.outline if not isinstance(item, list)]

    @cached_property
    def pieces(self):
        found = []

        def visit(text, matrix, text_matrix, font, size):
            if font and text.strip():
                x, y = mult(text_matrix, matrix)[4:]
                found.append(Piece(text.strip(), font["/BaseFont"], size, page.page_number, x, y))

        for page in self.pages:
            page.extract_text(visitor_text=visit)
        return found

    def set_in(self, face):
        """The words in fonts whose name holds this."""
        return [piece.text for piece in self.pieces if face in piece.font]

    @property
    def length(self):
        """How many pages the text fills, with the last as a fraction."""
        heights = sorted(piece.y for piece in self.pieces if piece.page == len(self.pages) - 1)
        lowest = next(y for y in heights if y > heights[0] + 1)  # above the page's number
        return len(self.pages) - lowest / self.pages[0].mediabox.height

    @property
    def colours(self):
        """The colours of the text, each as red, green and blue."""
        steps = (step for page in self.pages for step in page.get_contents().operations)
        fills = (tuple(values) for values, name in steps if name in (b"scn", b"rg", b"g"))
        return {fill * 3 if len(fill) == 1 else fill for fill in fills}


@pytest.fixture(scope="session")
def read_pdf():
    return cache(Pdf)


@pytest.fixture(scope="session")
def read_cv():
    return lambda site, folder="": Pdf(site.out / folder / "cv.pdf")


@pytest.fixture
def make_cv(make_site, read_cv):
    """Ada Okafor's own site, with this cv.md. It must have no problems unless some are expected."""

    def make(markdown=None, files=None, problems=0, **settings):
        page = {} if markdown is None else {"cv.md": markdown}
        site = make_site(
            {"index.md": "---\nname: Ada Okafor\n---\n", **page, **(files or {})}, **settings
        )
        assert len(site.problems) == problems, site.problems
        return site, read_cv(site) if (site.out / "cv.pdf").exists() else None

    return make


@pytest.fixture
def compiled(monkeypatch):
    """The names of those whose CV Typst has been run for."""
    names, run = [], Compiler.run

    def spy(self, job):
        names.append(job.document.letterhead.name)
        return run(self, job)

    monkeypatch.setattr(Compiler, "run", spy)
    return names
