"""The reader of PDFs. It goes from letters to runs, pieces, columns, bands and blocks."""

import re
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import pypdfium2

from scholarfolio.cv_import.blocks import Block, Cell, Place, Source
from scholarfolio.cv_import.readers import appearance
from scholarfolio.cv_import.readers.limits import MAX_CHARACTERS, MAX_PAGES
from scholarfolio.cv_import.readers.pdf.canvas import Canvas
from scholarfolio.cv_import.readers.pdf.columns import columns_of
from scholarfolio.cv_import.readers.pdf.flow import Flow, blocks_of
from scholarfolio.cv_import.readers.pdf.fonts import UNKNOWN
from scholarfolio.cv_import.readers.pdf.joining import Joiner
from scholarfolio.cv_import.readers.pdf.margins import (
    Page,
    mark_margin_headings,
    take_running_lines,
)
from scholarfolio.cv_import.readers.pdf.pieces import Piece, lines_of, pieces_of
from scholarfolio.cv_import.readers.pdf.runs import RunReader
from scholarfolio.cv_import.readers.pdf.tags import bookmarks_of, title_key
from scholarfolio.model.problems import UserError
from scholarfolio.storage.second_process import SecondProcess

_GIVE_THE_SOURCE = "give the Word or LaTeX file that it was made from"
_LOCKS = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
_MANY_PAGES = 20
_BY_TEX = re.compile(r"TeX|dvipdf|dvips")


def read(path: Path) -> Source:
    try:
        with closing(pypdfium2.PdfDocument(path.read_bytes())) as document:
            if len(document) > MAX_PAGES:
                raise UserError(f"{path} has more than {MAX_PAGES} pages; give the CV alone")
            pages, tally = _all_pages(path, len(document))
            bookmarks, maker = bookmarks_of(document), _maker(document)
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKS:
            raise UserError(
                f"{path} is locked; save a copy without the password, and give that"
            ) from None
        raise UserError(
            f"{path} is damaged, or is not a PDF; make the PDF again, or {_GIVE_THE_SOURCE}"
        ) from None
    _check_text(path, pages, tally)
    notes = _notes(path.name, pages, tally)
    return Source(_blocks(path.name, pages, bookmarks, maker), notes=notes)


def _maker(document: Any) -> str:
    """Return the names of the programs that made a PDF."""
    try:
        return " ".join(document.get_metadata_value(key) for key in ("Producer", "Creator"))
    except UnicodeDecodeError:
        return ""


def _all_pages(path: Path, count: int) -> tuple[list[Page], Counter[str]]:
    """Read the pages. A second process, which needs time to start, takes a long file's last."""
    if count < _MANY_PAGES:
        return _pages(path, range(count))
    first = (count + _MANY_PAGES // 2) // 2
    read_last = partial(_pages, path, range(first, count))
    process = SecondProcess(read_last)
    (own, tally), (last, more) = _pages(path, range(first)), process.result() or read_last()
    return own + last, tally + more


def _pages(path: Path, indexes: range) -> tuple[list[Page], Counter[str]]:
    tally: Counter[str] = Counter()
    with closing(pypdfium2.PdfDocument(path.read_bytes())) as document:
        return [_page(path, document, index, tally) for index in indexes], tally


def _page(path: Path, document: Any, index: int, tally: Counter[str]) -> Page:
    with closing(document[index]) as page, closing(page.get_textpage()) as letters:
        tally["characters"] += letters.count_chars()
        if tally["characters"] > MAX_CHARACTERS:
            raise UserError(
                f"{path} has more than {MAX_CHARACTERS:,} characters; give the CV alone"
            )
        canvas = Canvas(document, page)
        runs = RunReader(page, letters, canvas, tally).read()
    tally["pictures"] += len(canvas.pictures)
    pieces = pieces_of(runs, canvas, index + 1)
    return Page(pieces, canvas.rules, canvas.panels, canvas.width, canvas.height)


def _check_text(path: Path, pages: list[Page], tally: Counter[str]) -> None:
    text = "".join(piece.text.plain for page in pages for piece in page.pieces)
    if tally["unknown"] > 0.2 * len(text) or (
        len(text) > 200 and sum(map(str.isalpha, text)) < 0.3 * len(text)
    ):
        raise UserError(
            f"{path} does not say which letters its fonts show, so its text would be garbled; "
            f"{_GIVE_THE_SOURCE}, or make the PDF again with “Save as PDF” and not by printing"
        )
    # The unseen text over a scan is guessed, and would put wrong names and DOIs on a site.
    is_stamped = tally["pictures"] >= len(pages) and len(text) < 60 * len(pages)
    if not text or is_stamped or (tally["pictures"] and tally["unpainted"] > 5 * len(text)):
        if tally["turned"] > len(text):
            raise UserError(f"{path} has its text on its side; turn the pages, and save it again")
        raise UserError(
            f"{path} is a scan, or has only pictures of its text; {_GIVE_THE_SOURCE}, "
            "or have Word convert the PDF, check the result, and give that .docx"
        )


def _blocks(
    name: str, pages: list[Page], bookmarks: dict[tuple[int, str], int], maker: str
) -> list[Block]:
    header, footer = (_as_blocks(name, each) for each in take_running_lines(pages))
    pieces = [piece for page in pages for piece in page.pieces]
    _set_levels(pieces, bookmarks)
    columns = columns_of(pages)
    mark_margin_headings([piece for each in columns if not each.side for piece in each.pieces])
    drawn = sorted(pieces, key=lambda piece: (piece.page, piece.order))
    joiner = Joiner((piece.text.plain for piece in drawn), bool(_BY_TEX.search(maker)))
    body = blocks_of(Flow(columns, "Typst" in maker), pages, joiner, name)
    blocks = [*appearance.letterhead(header, footer, body, is_running=True), *body]
    return appearance.finished(blocks)


def _as_blocks(name: str, pieces: list[Piece]) -> list[Block]:
    return [
        Block(tuple(Cell(piece.text) for piece in line), Place(name, "page", 1), size=line[0].size)
        for line in lines_of(pieces)
    ]


def _set_levels(pieces: list[Piece], bookmarks: dict[tuple[int, str], int]) -> None:
    """Take headings' levels from the bookmarks, or if those name none of the text from the tags."""
    named: dict[tuple[int, str], list[Piece]] = {}
    for piece in pieces if bookmarks else ():
        if (
            len(piece.text) < 150
            and (key := (piece.page, title_key(piece.text.plain))) in bookmarks
        ):
            named.setdefault(key, []).append(piece)
    by_tag = {}
    for key, alike in named.items():
        chosen = max(alike, key=lambda piece: (piece.size, appearance.is_strong(piece.text)))
        chosen.level = by_tag[chosen.tag.level] = bookmarks[key]
    for piece in pieces:
        if piece.tag.level and not piece.level:
            piece.level = by_tag.get(piece.tag.level, 0) if named else piece.tag.level


def _notes(name: str, pages: list[Page], tally: Counter[str]) -> list[str]:
    notes = appearance.picture_notes(name, tally["pictures"])
    if empty := [str(n) for n, page in enumerate(pages, 1) if not page.pieces]:
        listed = f"page {empty[0]}" if len(empty) == 1 else f"pages {', '.join(empty)}"
        notes.append(f"{name} has no text on {listed}; type in anything that is scanned there.")
    if tally["unknown"]:
        notes.append(
            f"{name} does not name some of its characters; look for {UNKNOWN}, and mend each."
        )
    if tally["turned"]:
        notes.append(f"{name} has text that is slanted or on its side, which is left out.")
    if tally["hidden"] + tally["unpainted"]:
        notes.append(f"{name} has text that its pages do not show, which is left out.")
    return notes
