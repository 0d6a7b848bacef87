"""A Document's blocks as Word paragraphs, lists and tables."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Cm
from docx.text.paragraph import Paragraph

from scholarfolio.documents import model
from scholarfolio.documents.content import BLOCKS, joined, wrap
from scholarfolio.documents.layout import entry_lines, head_lines, legend_line, paper_line
from scholarfolio.documents.model import Content, Document, Node
from scholarfolio.documents.word import inline
from scholarfolio.documents.word.package import DATE_COLUMN, INDENT, WordFile, element

_ALIGNMENTS = {"center": WD_ALIGN_PARAGRAPH.CENTER, "right": WD_ALIGN_PARAGRAPH.RIGHT}
#: A longer date does not fit in the column of dates, and follows its entry's title instead.
_LONGEST_DATE = 23
_NUMBER_COLUMN = Cm(1.05)


def write(document: Document) -> bytes:
    return _Writer(document).write()


@dataclass(frozen=True)
class _Place:
    """The place where the next paragraphs go, and their look."""

    holder: Any  #: the document, a cell or a footnote: whatever has ``add_paragraph``
    style: str = "Normal"
    left: int = 0
    align: str = ""
    dates: int = 0  #: how far left of ``left`` the dates of entries stand

    def indented(self, by: int, style: str = "") -> "_Place":
        return replace(self, left=self.left + by, style=style or self.style)


class _Footnote:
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


class _Writer:
    def __init__(self, document: Document) -> None:
        self.document, self.file = document, WordFile(document)
        self._style_ids = {style.name: style.style_id for style in self.file.docx.styles}
        self._references = (0, -1)  # the list that numbers them, and its last number
        #: The footnotes that the one being written refers to, or None outside a footnote.
        self._inner_notes: list[model.Footnote] | None = None

    def write(self) -> bytes:
        head, top = self.document.letterhead, _Place(self.file.docx)
        name, *lines = head_lines(head)
        self.paragraph(name, replace(top, style="Title"))
        for line in lines:
            self.paragraph(line, replace(top, style="Letterhead"))
        if self.document.title:
            self.paragraph(self.document.title, replace(top, style="Subtitle"))
        self.blocks(self.document.body, top)
        footer = self.file.docx.sections[0].footer.paragraphs[0]
        self.inline([f"{head.name} · {head.labels['cv']}\t"], footer)
        number = '<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
        footer.paragraph_format.element.append(element(number))
        return self.file.data()

    def paragraph(self, content: Content, place: _Place, hanging: int = 0) -> Any:
        made = place.holder.add_paragraph()
        layout = made.paragraph_format
        layout.element.style = self._style_ids[place.style]
        if place.left:
            layout.left_indent, layout.first_line_indent = place.left, -hanging
        if place.align in _ALIGNMENTS:
            layout.alignment = _ALIGNMENTS[place.align]
        self.inline(content, made)
        return made

    def numbered(self, content: Content, place: _Place, list_id: int) -> None:
        """Add a paragraph to a list, which gives the paragraph its label and its indent."""
        made = self.paragraph(content, replace(place, left=0))
        numbering = made.paragraph_format.element.get_or_add_pPr().get_or_add_numPr()
        numbering.get_or_add_ilvl().val, numbering.get_or_add_numId().val = 0, list_id

    def blocks(self, content: Content, place: _Place) -> None:
        for is_block, run in groupby(content, _is_block):
            if not is_block:
                line = list(run)
                if any(not isinstance(node, str) or node.strip() for node in line):
                    self.paragraph(line, place)
                continue
            for node in run:
                assert not isinstance(node, str)
                self.block(node, place)

    def block(self, node: Node, place: _Place) -> None:
        match node:
            case model.Styled("label", body):
                self.paragraph(wrap("strong", body), place).paragraph_format.keep_with_next = True
            case model.Styled("quote", body):
                self.blocks(body, place.indented(INDENT, "Quote"))
            case model.Styled("figure", body):
                self.blocks(body, replace(place, align="center"))
            case model.Styled(_, body):
                self.blocks(body, place)
            case model.Formula():
                self.paragraph([node], replace(place, align="center"))
            case model.Break():
                self.paragraph(["* * *"], replace(place, align="center"))
            case model.Section():
                self.paragraph(node.title, _Place(place.holder, f"Heading {min(node.level, 6)}"))
                self.blocks(node.body, place)
            case model.ItemList():
                self._list(node, place)
            case model.Definition():
                self.block(model.Styled("label", node.title), place)
                self.blocks(node.body, place.indented(INDENT))
            case model.Table():
                self._table(node, place)
            case model.Listing():
                self.paragraph([node.text], place.indented(INDENT, "Code"))
            case model.Entries():
                self._entries(node.items, place)
            case model.PaperItem():
                self._paper(node, place)
            case model.Legend():
                made = self.paragraph(wrap("muted", legend_line(node)), place)
                made.paragraph_format.keep_with_next = True

    def _list(self, node: model.ItemList, place: _Place) -> None:
        is_bullets = node.start is None
        pattern, inside = "•" if is_bullets else node.numbering, place.indented(INDENT)
        list_id = self.file.new_list(pattern, node.start or 0, inside.left, INDENT)
        for item in node.items:
            end = next((n for n, each in enumerate(item) if _is_block(each)), len(item))
            style = "List Bullet" if is_bullets else "List Number"
            self.numbered(item[:end], replace(inside, style=style), list_id)
            self.blocks(item[end:], inside)

    def _entries(self, entries: list[model.EntryItem], place: _Place) -> None:
        """Write entries with their dates in a column on the left, which nested entries share."""
        if place.style == "Entry Text":
            place = replace(
                place.indented(INDENT), dates=place.dates + INDENT if place.dates else 0
            )
        if not place.dates and any(entry.when for entry in entries):
            place = replace(place.indented(DATE_COLUMN), dates=DATE_COLUMN)
        for entry in entries:
            lines, body, related = entry_lines(entry)
            if 0 < len(entry.when) <= _LONGEST_DATE:
                text, hanging = [f"{entry.when}\t", *joined(lines, "\n")], place.dates
            else:
                text, hanging = joined([*lines[:1], [entry.when], *lines[1:]], "\n"), 0
            made = self.paragraph(text, replace(place, style="Entry"), hanging)
            if body or related:
                made.paragraph_format.keep_with_next = True
            closing = wrap("paragraph", wrap("muted", related))
            self.blocks(body + closing, replace(place, style="Entry Text"))

    def _paper(self, node: model.PaperItem, place: _Place) -> None:
        line = paper_line(self.document.papers[node.key])
        inside = place.indented(_NUMBER_COLUMN if node.number else INDENT, "Bibliography")
        if node.number:
            list_id, last = self._references
            if node.number != last + 1:  # Word cannot count down, so each then starts a list
                list_id = self.file.new_list("[1]", node.number, inside.left, _NUMBER_COLUMN)
            self._references = list_id, node.number
            self.numbered(line, inside, list_id)
        else:
            self.paragraph(line, inside, INDENT)
        self.blocks(node.body, replace(inside, style=place.style))

    def _table(self, node: model.Table, place: _Place) -> None:
        if node.caption:
            made = self.paragraph(node.caption, replace(place, style="Caption"))
            made.paragraph_format.keep_with_next = True
        rows = node.head + node.rows
        if isinstance(place.holder, _Footnote):  # where python-docx makes no table
            for row in rows:
                self.blocks(joined((cell.body for cell in row), "\t"), place)
            return
        table, taken = place.holder.add_table(len(rows), node.columns), set[tuple[int, int]]()
        table.style = "Table Grid"
        for y, row in enumerate(rows):
            is_head, cells = y < len(node.head), table.rows[y].cells
            free = (x for x in range(node.columns) if (y, x) not in taken)
            for cell, x in zip(row, free, strict=False):
                target, last = cells[x], (y + cell.rows - 1, x + cell.columns - 1)
                if last != (y, x):
                    target = target.merge(table.cell(*last))
                taken.update((y + j, x + i) for j in range(cell.rows) for i in range(cell.columns))
                body = wrap("strong", cell.body) if is_head else cell.body
                self.blocks(body, _Place(target, "Entry Text", align=cell.align))
                if len(target.paragraphs) > 1:  # the empty one that a new cell has
                    empty = target.paragraphs[0].paragraph_format.element
                    empty.getparent().remove(empty)
            if is_head:
                table.table._tbl.tr_lst[y].get_or_add_trPr().append(element("<w:tblHeader/>"))  # noqa: SLF001
        self.paragraph([], replace(place, style="Entry Text"))

    def inline(
        self, content: Content, paragraph: Any, parent: Any = None, styles: tuple[str, ...] = ()
    ) -> None:
        parent = paragraph.paragraph_format.element if parent is None else parent
        for node in content:
            match node:
                case str():
                    if node:
                        inline.add_text(paragraph, parent, node, styles)
                case model.Hyperlink() if "Hyperlink" not in styles:
                    link = inline.add_link(paragraph, node.url)
                    self.inline(node.body, paragraph, link, (*styles, "Hyperlink"))
                case model.Hyperlink():
                    self.inline(node.body, paragraph, parent, styles)
                case model.Formula():
                    inline.add_formula(paragraph, node, parent)
                case model.Image():
                    room = self.file.width - (paragraph.paragraph_format.left_indent or 0)
                    run = inline.add_text(paragraph, parent, "")
                    inline.add_picture(run, node, self.document.files[node.path], room)
                case model.Footnote():
                    self._footnote(node, paragraph, parent)
                case model.Break():
                    inline.add_text(paragraph, parent, "\n")
                case model.Styled():
                    self.inline(node.body, paragraph, parent, (*styles, node.type))
                case _:  # a block that raw HTML has put inside a link or a style
                    self.block(node, _Place(self.file.docx))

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
        holder = _Footnote(self.file.footnotes, node.number)
        self._inner_notes = []
        self.blocks(["\xa0", *node.body], _Place(holder, "footnote text"))
        inner, self._inner_notes = self._inner_notes, None
        for note in inner:
            inline.add_text(paragraph, parent, ",", ("sup",))
            self._footnote(note, paragraph, parent)


def _is_block(node: str | Node) -> bool:
    is_display = isinstance(node, model.Formula) and node.block
    return is_display or (not isinstance(node, str) and node.type in BLOCKS)
