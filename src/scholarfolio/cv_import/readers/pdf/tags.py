"""What a PDF declares of its structure: the paragraphs of its tags, and its bookmarks."""

import ctypes
from itertools import count, islice
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

_PARAGRAPHS = ("P", "LI", "TD", "TH", "Div", "Caption", "Note", "Title")
_LEVELS = {f"H{level}": level for level in range(1, 7)}
_MAX_DEPTH, _MAX_BOOKMARKS = 40, 5_000


class Tag(NamedTuple):
    paragraph: int = 0  #: from 1 on each page, if the text is tagged
    level: int = 0
    is_in_table: bool = False
    is_artifact: bool = False  #: it is marked as no part of the text, as a running header is


def tags_of(page: Any) -> dict[int, Tag]:
    """Return the tag of each piece of a page's marked content, by its id."""
    tags: dict[int, Tag] = {}
    numbers, buffer = count(1), ctypes.create_string_buffer(64)

    def visit(element: Any, tag: Tag, depth: int) -> None:
        length = pdfium.FPDF_StructElement_GetType(element, buffer, len(buffer))
        kind = buffer.raw[: max(length - 2, 0)].decode("utf-16-le", "replace")
        if kind in _PARAGRAPHS or kind in _LEVELS:
            is_in_table = tag.is_in_table or kind in ("TD", "TH")
            tag = Tag(next(numbers), _LEVELS.get(kind, tag.level), is_in_table)
        for n in range(pdfium.FPDF_StructElement_CountChildren(element)):
            if child := pdfium.FPDF_StructElement_GetChildAtIndex(element, n):
                if depth < _MAX_DEPTH:
                    visit(child, tag, depth + 1)
            elif (key := pdfium.FPDF_StructElement_GetChildMarkedContentID(element, n)) >= 0:
                tags[key] = tag

    if tree := pdfium.FPDF_StructTree_GetForPage(page):
        for n in range(pdfium.FPDF_StructTree_CountChildren(tree)):
            if top := pdfium.FPDF_StructTree_GetChildAtIndex(tree, n):
                visit(top, Tag(), 0)
        pdfium.FPDF_StructTree_Close(tree)
    return tags


def tag_of(text: Any, tags: dict[int, Tag]) -> Tag:
    if not (marks := pdfium.FPDFPageObj_CountMarks(text)):
        return Tag()
    if tag := tags.get(pdfium.FPDFPageObj_GetMarkedContentID(text)):
        return tag
    name, length = (ctypes.c_ushort * 16)(), ctypes.c_ulong()
    last = pdfium.FPDFPageObj_GetMark(text, marks - 1)
    pdfium.FPDFPageObjMark_GetName(last, name, ctypes.sizeof(name), length)
    return Tag(is_artifact=bytes(name).startswith("Artifact\0".encode("utf-16-le")))


def bookmarks_of(document: Any) -> dict[tuple[int, str], int]:
    """Return the level of each bookmark, by its page's number and the key of its title."""
    levels: dict[tuple[int, str], int] = {}
    for bookmark in islice(document.get_toc(), _MAX_BOOKMARKS):
        destination = bookmark.get_dest()
        if destination and (index := destination.get_index()) is not None:
            try:
                levels.setdefault((index + 1, title_key(bookmark.get_title())), bookmark.level + 1)
            except UnicodeDecodeError:
                continue
    return levels


def title_key(title: str) -> str:
    return "".join(filter(str.isalnum, title.casefold())).lstrip("0123456789") or title
