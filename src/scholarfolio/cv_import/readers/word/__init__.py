"""The reader of Word files."""

from dataclasses import replace
from pathlib import Path

from scholarfolio.cv_import.blocks import Block, Source
from scholarfolio.cv_import.readers.appearance import finished, letterhead, picture_notes
from scholarfolio.cv_import.readers.word.package import damaged, open_document
from scholarfolio.cv_import.readers.word.runs import PAGE_NUMBER
from scholarfolio.cv_import.readers.word.story import Document, Story
from scholarfolio.cv_import.readers.word.styles import is_on, properties_of


def read(path: Path) -> Source:
    document = Document(path.name, open_document(path))
    try:
        body = Story(document, document.main).read(document.main.root.findall("body")[0])
        blocks = _without_page_numbers([*_letterhead(document, body), *body])
    except RecursionError:
        raise damaged(path) from None
    return Source(finished(blocks), notes=_notes(document))


def _letterhead(document: Document, body: list[Block]) -> list[Block]:
    (header, is_running), (footer, _) = (_margin(document, kind) for kind in ("header", "footer"))
    return letterhead(header, footer, body, is_running)


def _margin(document: Document, kind: str) -> tuple[list[Block], bool]:
    """Read the first page's header or footer, and tell whether the next pages have it too."""
    section = document.main.root.find(".//sectPr")
    is_running = not is_on(properties_of(section), "titlePg")
    wanted = f"{kind}Reference[@type='{'default' if is_running else 'first'}']"
    reference = None if section is None else section.find(wanted)
    if reference is None or not (part := document.main.parts.get(reference.get("id", ""))):
        return [], is_running
    blocks = []
    for block in Story(document, part).read(part.root):
        if cells := tuple(cell for cell in block.cells if PAGE_NUMBER not in cell.text.plain):
            place = block.place._replace(unit="page", number=1)
            blocks.append(replace(block, cells=cells, place=place))
    return [block for block in blocks if block.text], is_running


def _without_page_numbers(blocks: list[Block]) -> list[Block]:
    """Drop the marks of page numbers that stand in the body."""
    for n, block in enumerate(blocks):
        if any(PAGE_NUMBER in cell.text.plain for cell in block.cells):
            cells = (cell._replace(text=cell.text.replace(PAGE_NUMBER, "")) for cell in block.cells)
            blocks[n] = replace(block, cells=tuple(cells))
    return [block for block in blocks if block.text]


def _notes(document: Document) -> list[str]:
    name, tally = document.name, document.tally
    notes = picture_notes(name, tally.pictures)
    if tally.white_letters:
        notes.append(f"{name} has white text on a white page, which is left out as hidden.")
    if document.main.root.find(".//altChunk") is not None:
        notes.append(
            f"{name} has a part in another format, which is left out; "
            "open the file in Word, save it again, and import it once more."
        )
    return notes
