"""The reader of web pages: a one-page homepage, or a CV."""

from pathlib import Path

from scholarfolio.cv_import.blocks import Source
from scholarfolio.cv_import.readers.html.page import read_page
from scholarfolio.storage.saved_text import read_saved_text


def read(path: Path) -> Source:
    return read_page(read_saved_text(path, is_html=True), path)
