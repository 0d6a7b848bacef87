import pytest
from pypdf import PdfReader

from scholarfolio.documents.pdf.compiler import Compiler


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

    def set_in(self, face):
        """The words in fonts whose name holds this."""
        found = []

        def visit(text, matrix, text_matrix, font, size):
            if font and face in font["/BaseFont"] and text.strip():
                found.append(text.strip())

        for page in self.pages:
            page.extract_text(visitor_text=visit)
        return found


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
