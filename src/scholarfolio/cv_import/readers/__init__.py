"""A reader for each format. Its function ``read`` turns a file into a ``Source``."""

from importlib import import_module
from pathlib import Path

from scholarfolio.cv_import.blocks import Source
from scholarfolio.cv_import.readers.limits import MAX_BYTES, refuse_long_text
from scholarfolio.model.problems import UserError, either

#: Each ending, with the name of its reader. A reader is imported only when it is needed.
READERS = {
    ".docx": "word",
    ".tex": "latex",
    ".pdf": "pdf",
    **dict.fromkeys((".md", ".qmd", ".rmd", ".markdown"), "markdown"),
    ".txt": "plain_text",
    **dict.fromkeys((".html", ".htm"), "html"),
    **dict.fromkeys((".yaml", ".yml", ".json"), "data"),
}
_NAMED_ENDINGS = (".docx", ".tex", ".pdf", ".md", ".qmd", ".txt", ".html", ".yaml", ".json")
_WORD_PROCESSORS = (".doc", ".odt", ".rtf", ".pages", ".gdoc", ".docm", ".dotx")
SHEET_ENDINGS = (".xlsx", ".csv", ".tsv")
_OTHER_SHEETS = (".xls", ".ods", ".numbers", ".gsheet", ".xlsm")
#: The endings that ``add`` takes for a document's, and reads or refuses with a remedy.
DOCUMENT_ENDINGS = (*READERS, *_WORD_PROCESSORS, *SHEET_ENDINGS, *_OTHER_SHEETS)


def read_source(path: Path) -> Source:
    """Read a CV's file, or refuse the file with a message that says what to do."""
    ending = path.suffix.lower()
    if ending in _WORD_PROCESSORS:
        raise UserError(f"{path} cannot be read; open it, save it as .docx, and give that file")
    if ending in _OTHER_SHEETS:
        raise UserError(f"{path} cannot be read; open it, save it as .xlsx, and give that file")
    if not path.is_file():
        raise UserError(f"{path} is not a file; check its name and its folder")
    if ending not in READERS:
        raise UserError(f"{path} cannot be read; save it as {either(_NAMED_ENDINGS)}")
    if path.stat().st_size > MAX_BYTES:
        raise UserError(
            f"{path} is larger than {MAX_BYTES // 1_000_000} MB; save a copy without its pictures"
        )
    source: Source = import_module(f"{__name__}.{READERS[ending]}").read(path)
    refuse_long_text(path, sum(len(cell.text) for block in source.blocks for cell in block.cells))
    if not source.blocks:
        raise UserError(f"{path} has no text; give the file in which the CV was typed")
    return source
