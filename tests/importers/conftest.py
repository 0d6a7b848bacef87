import io
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfWriter
from support import build, write_files

from scholarfolio.bibliography.library import read_library
from scholarfolio.importers.generators import convert_site
from scholarfolio.starter import create_site


def _binary(name):
    """A real image or PDF, as the name asks."""
    buffer = io.BytesIO()
    if name.endswith(".pdf"):
        writer = PdfWriter()
        writer.add_blank_page(200, 200)
        writer.add_metadata({"/Title": name})
        writer.write(buffer)
    else:
        kind = "JPEG" if name.endswith(".jpg") else "PNG"
        Image.new("RGB", (320, 240), (40, 90, len(name) * 5 % 256)).save(buffer, kind)
    return buffer.getvalue()


@dataclass
class Moved:
    old: Path
    root: Path
    counts: dict
    notes: list

    def read(self, name):
        return (self.root / name).read_text("utf-8")

    def has(self, name):
        return (self.root / name).exists()

    def reported(self, fate):
        return [str(note) for note in self.notes if note.fate.name == fate]

    @cached_property
    def papers(self):
        return {paper.key: paper for paper in read_library(self.root, ["refs.bib"]).papers}

    @cached_property
    def built(self):
        return build(self.root)

    def follow(self, url):
        """Where the built site sends a visitor to an old address, from the site's root."""
        name = url.strip("/") + ("" if url.endswith(".html") else "/index.html")
        refresh = self.built.page(name).select_one("meta[http-equiv=refresh]")["content"]
        path, mark, anchor = refresh.partition("=")[2].partition("#")
        target = (self.built.out / name).parent.joinpath(path).resolve()
        file = target / "index.html" if target.is_dir() else target
        page = file.relative_to(self.built.out.resolve()).as_posix()
        assert not anchor or self.built.page(page).find(id=anchor), f"{page} has no #{anchor}"
        assert file.is_file()
        return page + mark + anchor


@pytest.fixture(scope="session")
def move_in(tmp_path_factory):
    """Import a folder, or these files as one. A file whose content is ``...`` is made up."""

    def move(old):
        folder = tmp_path_factory.mktemp("move")
        if isinstance(old, dict):
            write_files(folder / "old", {n: _binary(n) if c is ... else c for n, c in old.items()})
            old = folder / "old"
        imported = convert_site(old)
        create_site(folder / "new", imported.files)
        return Moved(old, folder / "new", imported.counts, imported.notes)

    return move


@pytest.fixture(scope="module")
def older(move_in, request):
    """The test module's site in its generator's older layout."""
    return move_in(request.module.OLDER)


@pytest.fixture(scope="module")
def newer(move_in, request):
    return move_in(request.module.NEWER)
