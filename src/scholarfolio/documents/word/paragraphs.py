"""Adding paragraphs to a Word file, with the text, links and footnotes in them."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_LINE_SPACING
from docx.oxml.ns import qn
from docx.shared import Pt
from docx.text.paragraph import Paragraph

from scholarfolio.documents import model
from scholarfolio.documents.content import BLOCKS
from scholarfolio.documents.measures import Measures
from scholarfolio.documents.model import Content, Document, Node
from scholarfolio.documents.word import inline
from scholarfolio.documents.word.package import WordFile
from scholarfolio.documents.word.styles import PARAGRAPHS
from scholarfolio.documents.word.xml import element

_ALIGNMENTS = {"center": WD_ALIGN_PARAGRAPH.CENTER, "right": WD_ALIGN_PARAGRAPH.RIGHT}
#: Word takes these from another font, whose lines may be much higher.
_OTHER_SCRIPT = re.compile("[^\x00-\u052f\u1e00-\u206f\u20ac]")


@dataclass(frozen=True)
class Place:
    """The place where the next paragraphs go, and their look. Lengths are in points."""

    holder: Any  #: the document, a cell or a footnote: whatever has ``add_paragraph``
    width: float
    style: str = "Normal"
    left: float = 0
    align: str = ""
    column: float = 0  #: the width of the column for dates and numbers, if ``left`` starts with one

    def indented(self, by: float, style: str = "") -> "Place":
        return replace(self, left=self.left + by, style=style or self.style)


class FootnoteHolder:
    """A holder of paragraphs, as python-docx has for cells."""

    def __init__(self, part: Any, number: int) -> None:
        self.part, self.element = part, element(f'<w:footnote w:id="{number}"/>')
        part.element.append(self.element)

    def add_paragraph(self) -> Paragraph:
        self.element.append(made := element("<w:p/>"))
        if len(self.element) == 1:
            mark = '<w:rPr><w:rStyle w:val="footnotereference"/></w:rPr><w:footnoteRef/>'
            made.append(element(f"<w:r>{mark}</w:r>"))
        return Paragraph(made, self)


class ParagraphWriter(ABC):
    def __init__(self, document: Document) -> None:
        self.document, self.measures = document, Measures(document)
        self.file = WordFile(document, self.measures)
        self._styles, column = self.file.design.styles, self.measures.column
        self._top = Place(self.file.docx, self.measures.page, left=column, column=column)
        self._style_ids = {style.name: style.style_id for style in self.file.docx.styles}
        #: The footnotes that the one being written refers to, or None outside a footnote.
        self._inner_notes: list[model.Footnote] | None = None
        self._last: Any = None  # the latest paragraph, unless a table has followed it
        self._room = self.measures.line  # the width of the paragraph that is being written
        self._starts_page = False  # whether the next paragraph does

    @abstractmethod
    def block(self, node: Node, place: Place) -> None:
        """Write a node that stands on lines of its own."""

    def blocks(self, content: Content, place: Place) -> None:
        for are_blocks, run in groupby(content, is_block):
            if not are_blocks:
                line = list(run)
                if any(not isinstance(node, str) or node.strip() for node in line):
                    self.paragraph(line, place)
                continue
            for node in run:
                assert not isinstance(node, str)
                self.block(node, place)

    def paragraph(self, content: Content, place: Place, hanging: float = 0) -> Any:
        """Add a paragraph, and return its format."""
        made = place.holder.add_paragraph()
        layout = made.paragraph_format
        layout.element.style = self._style_ids[place.style]
        if place.left:
            layout.left_indent, layout.first_line_indent = Pt(place.left), Pt(-hanging)
        if place.align in _ALIGNMENTS:
            layout.alignment = _ALIGNMENTS[place.align]
        if self._starts_page:
            layout.page_break_before, layout.space_before, self._starts_page = True, 0, False
        outer, self._room = self._room, place.width - place.left
        self.inline(content, made)
        self._room = outer
        self._set_line_height(layout, place.style)
        self._last = layout
        return layout

    def _set_line_height(self, layout: Any, style: str) -> None:
        """Let a picture or a formula make its line higher, but not a letter of another font."""
        if next(layout.element.iter(qn("w:drawing"), qn("m:oMath")), None) is not None:
            rule = WD_LINE_SPACING.AT_LEAST
        elif any(_OTHER_SCRIPT.search(each.text or "") for each in layout.element.iter(qn("w:t"))):
            rule = WD_LINE_SPACING.EXACTLY
        else:
            return
        layout.line_spacing = Pt(self._styles[PARAGRAPHS[style]].size * self.file.design.leading)
        layout.line_spacing_rule = rule

    def numbered(self, content: Content, place: Place, list_id: int) -> Any:
        """Add a paragraph to a list, which gives the paragraph its label and its indent."""
        layout = self.paragraph(content, replace(place, left=0))
        numbering = layout.element.get_or_add_pPr().get_or_add_numPr()
        numbering.get_or_add_ilvl().val, numbering.get_or_add_numId().val = 0, list_id
        return layout

    def _gap(self, place: Place) -> None:
        """Add a paragraph of no height after a table. Word would join two tables without one."""
        gap = self.paragraph([], replace(place, style="Entry Details"))
        gap.line_spacing, gap.line_spacing_rule = Pt(1), WD_LINE_SPACING.EXACTLY

    def _is_under_heading(self) -> bool:
        return self._last is not None and bool(self._last.element.style.startswith("Heading"))

    def inline(
        self, content: Content, paragraph: Any, parent: Any = None, styles: tuple[str, ...] = ()
    ) -> None:
        parent = paragraph.paragraph_format.element if parent is None else parent
        for node in content:
            match node:
                case str():
                    if node:
                        inline.add_text(paragraph, parent, node, styles)
                case model.Hyperlink() if "link" not in styles:
                    link = inline.add_link(paragraph, node.url)
                    self.inline(node.body, paragraph, link, (*styles, "link"))
                case model.Hyperlink():
                    self.inline(node.body, paragraph, parent, styles)
                case model.Formula():
                    inline.add_formula(paragraph, node, parent)
                case model.Image():
                    room = Pt(self._room)
                    run = inline.add_text(paragraph, parent, "")
                    inline.add_picture(run, node, self.document.files[node.path], room)
                case model.Footnote():
                    self._footnote(node, paragraph, parent)
                case model.Break():
                    inline.add_text(paragraph, parent, "\u2002" if node.type == "gap" else "\n")
                case model.Styled():
                    self.inline(node.body, paragraph, parent, (*styles, node.type))
                case _:  # a block that raw HTML has put inside a link or a style
                    self.block(node, self._top)

    def _footnote(self, node: model.Footnote, paragraph: Any, parent: Any) -> None:
        """Write a footnote. Word has none within another, so their marks follow the outer one's."""
        if node.body is None or self._inner_notes is not None:
            inline.add_text(paragraph, parent, str(node.number), ("sup",))
            if node.body is not None and self._inner_notes is not None:
                self._inner_notes.append(node)
            return
        run = inline.add_text(paragraph, parent, "").element
        run.style = self._style_ids["footnote reference"]
        run.append(element(f'<w:footnoteReference w:id="{node.number}"/>'))
        holder = FootnoteHolder(self.file.footnotes, node.number)
        self._inner_notes = []
        self.blocks(["\xa0", *node.body], replace(self._top, holder=holder, style="footnote text"))
        inner, self._inner_notes = self._inner_notes, None
        for note in inner:
            inline.add_text(paragraph, parent, ",", ("sup",))
            self._footnote(note, paragraph, parent)


def is_block(node: str | Node) -> bool:
    is_display = isinstance(node, model.Formula) and node.block
    return is_display or (not isinstance(node, str) and node.type in BLOCKS)
