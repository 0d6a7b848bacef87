"""A Document's blocks as Word paragraphs, lists and tables."""

import re
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_LINE_SPACING, WD_TAB_ALIGNMENT
from docx.oxml.ns import qn
from docx.shared import Pt
from docx.text.paragraph import Paragraph

from scholarfolio.documents import model
from scholarfolio.documents.content import BLOCKS, joined, wrap
from scholarfolio.documents.fitting import DOT, FittedEntry, entry_style, fit_entry, fit_head
from scholarfolio.documents.layout import legend_line, name_line, paper_line
from scholarfolio.documents.measures import Measures
from scholarfolio.documents.model import Content, Document, Node
from scholarfolio.documents.word import inline, tables
from scholarfolio.documents.word.package import WordFile
from scholarfolio.documents.word.styles import PARAGRAPHS
from scholarfolio.documents.word.xml import element

_ALIGNMENTS = {"center": WD_ALIGN_PARAGRAPH.CENTER, "right": WD_ALIGN_PARAGRAPH.RIGHT}
#: Word takes these from another font, whose lines may be much higher.
_OTHER_SCRIPT = re.compile("[^\x00-\u052f\u1e00-\u206f\u20ac]")


def write(document: Document) -> bytes:
    return _Writer(document).write()


@dataclass(frozen=True)
class _Place:
    """The place where the next paragraphs go, and their look. Lengths are in points."""

    holder: Any  #: the document, a cell or a footnote: whatever has ``add_paragraph``
    width: float
    style: str = "Normal"
    left: float = 0
    align: str = ""
    column: float = 0  #: the width of the column for dates and numbers, if ``left`` starts with one

    def indented(self, by: float, style: str = "") -> "_Place":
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
        self.document, self.measures = document, Measures(document)
        self.file = WordFile(document, self.measures)
        self._styles, column = self.file.design.styles, self.measures.column
        self._top = _Place(self.file.docx, self.measures.page, left=column, column=column)
        self._style_ids = {style.name: style.style_id for style in self.file.docx.styles}
        self._references = (0, -1)  # the list that numbers them, and its last number
        #: The footnotes that the one being written refers to, or None outside a footnote.
        self._inner_notes: list[model.Footnote] | None = None
        self._last: Any = None  # the latest paragraph, unless a table has followed it
        self._room = self.measures.line  # the width of the paragraph that is being written
        self._starts_page = False  # whether the next paragraph does

    def write(self) -> bytes:
        head = self.document.letterhead
        self._letterhead(head)
        self.blocks(self.document.body, self._top)
        if self._last is None:
            self._gap(self._top)
        footer = self.file.docx.sections[0].footer.paragraphs[0]
        for words, field in ((f"{head.name} · {head.labels['cv']}\t", "PAGE"), (" / ", "NUMPAGES")):
            self.inline([words], footer)
            number = f'<w:fldSimple w:instr="{field}"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
            footer.paragraph_format.element.append(element(number))
        return self.file.data()

    def _letterhead(self, head: model.Letterhead) -> None:
        (name, native, pronouns), fitted = name_line(head), fit_head(head, self.measures)
        beside = wrap("light", [f" {native}"] if native else [])
        beside += wrap("light", wrap("small", [f"\u2002{pronouns}"] if pronouns else []))
        for style, content in (
            ("Title", [name, *beside]),
            ("Position", joined(fitted.post, "\n")),
            ("Letterhead", joined(fitted.contacts, "\n")),
            ("Subtitle", self.document.title),
            ("Entry", fitted.interests),
        ):
            if content:
                self.paragraph(content, replace(self._top, style=style))

    def paragraph(self, content: Content, place: _Place, hanging: float = 0) -> Any:
        """Add a paragraph, and return its format."""
        made = place.holder.add_paragraph()
        layout = made.paragraph_format
        layout.element.style = self._style_ids[place.style]
        if place.left:
            layout.left_indent, layout.first_line_indent = Pt(place.left), Pt(-hanging)
        if place.align in _ALIGNMENTS:
            layout.alignment = _ALIGNMENTS[place.align]
        if self._starts_page:
            layout.page_break_before, self._starts_page = True, False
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

    def numbered(self, content: Content, place: _Place, list_id: int) -> Any:
        """Add a paragraph to a list, which gives the paragraph its label and its indent."""
        layout = self.paragraph(content, replace(place, left=0))
        numbering = layout.element.get_or_add_pPr().get_or_add_numPr()
        numbering.get_or_add_ilvl().val, numbering.get_or_add_numId().val = 0, list_id
        return layout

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
        indent = self.measures.gutter
        match node:
            case model.Styled("label", body):
                self.paragraph(wrap("strong", body), place).keep_with_next = True
            case model.Styled("quote", body):
                self.blocks(body, place.indented(indent, "Quote"))
            case model.Styled("figure", body):
                self.blocks(body, replace(place, align="center"))
            case model.Styled(_, body):
                self.blocks(body, place)
            case model.Formula():
                self.paragraph([node], replace(place, align="center"))
            case model.Break("pagebreak"):
                self._starts_page = self._inner_notes is None
            case model.Break():
                self.paragraph(["* * *"], replace(place, align="center"))
            case model.Section():
                self._section(node, place)
            case model.ItemList():
                self._list(node, place)
            case model.Definition():
                self.block(model.Styled("label", node.title), place)
                self.blocks(node.body, place.indented(indent, "Entry Text"))
            case model.Table():
                self._table(node, place)
            case model.Listing():
                self.paragraph([node.text], place.indented(indent, "Code"))
            case model.Entries():
                self._entries(node.items, place)
            case model.PaperItem():
                inside = self._reference(
                    node.label, _paper_line(self.document.papers[node.key]), place
                )
                self.blocks(node.body, replace(inside, style="Entry Text"))
            case model.Reference():
                self._reference(node.label, node.body, place)
            case model.Legend():
                self.paragraph(wrap("small", legend_line(node)), place).keep_with_next = True

    def _section(self, node: model.Section, place: _Place) -> None:
        heading = replace(place, style=f"Heading {min(node.level, 6)}", left=place.column, align="")
        if place.column and node.level == 1:
            self.paragraph([*wrap("bar", ["\t"]), "\t", *node.title], heading, place.column)
        else:
            self.paragraph(node.title, heading)
        self.blocks(node.body, place)

    def _list(self, node: model.ItemList, place: _Place) -> None:
        is_bullets, size = node.start is None, self.file.design.size
        digits = len(str((node.start or 0) + len(node.items)))
        hanging = size * (0.9 if is_bullets else 0.8 + 0.55 * digits)
        pattern, inside = (
            "•" if is_bullets else node.numbering,
            place.indented(hanging + 0.3 * size),
        )
        list_id = self.file.new_list(pattern, node.start or 0, inside.left, hanging)
        style = "List Bullet" if is_bullets else "List Number"
        for item in node.items:
            end = next((n for n, each in enumerate(item) if _is_block(each)), len(item))
            layout = self.numbered(item[:end], replace(inside, style=style), list_id)
            if item is node.items[0] and place.style == "Normal":
                layout.space_before = Pt(self._styles["text"].before)
            self.blocks(item[end:], replace(inside, style="Entry Text"))

    def _entries(self, entries: list[model.EntryItem], place: _Place) -> None:
        fitted = [fit_entry(entry, self.measures) for entry in entries]
        style = "Entry" if entry_style(fitted) == "entry" else "Short Entry"
        if place.style == "Entry Text":
            place = place.indented(self.measures.gutter)
        for entry, fit in zip(entries, fitted, strict=True):
            self._entry(entry.when, fit, replace(place, style=style))

    def _entry(self, when: str, fit: FittedEntry, place: _Place) -> None:
        lines, closing = list(fit.opening), wrap("small", fit.closing)
        if when and not fit.date_room:
            lines.append([when])
        if fit.closing_joins:
            last = lines.pop() if lines else []
            lines, closing = [*lines, joined([last, closing], model.Styled("muted", [DOT]))], []
        first, *others = lines or [[]]
        made = self._dated(first, when if fit.date_room else "", fit.date_room, place)
        kept = len(made) if others else 0
        if others:
            made.append(self.paragraph(joined(others, "\n"), replace(place, style="Entry Details")))
        for n, layout in enumerate(made):
            if fit.is_long:
                layout.keep_together = False
            elif fit.rest or n < kept:
                layout.keep_with_next = True
        self.blocks(fit.rest + wrap("paragraph", closing), replace(place, style="Entry Text"))

    def _dated(self, line: Content, when: str, room: float, place: _Place) -> list[Any]:
        """Add an entry's first line with its date, and return the formats of its paragraphs."""
        gutter = self.measures.gutter
        if not when:
            return [self.paragraph(line, place)]
        if place.column:
            layout = self.paragraph(["\t", *wrap("muted", [when]), "\t", *line], place, place.left)
            layout.tab_stops.add_tab_stop(Pt(place.column - gutter), WD_TAB_ALIGNMENT.RIGHT)
            layout.tab_stops.add_tab_stop(Pt(place.left))
            return [layout]
        beside = place.width - place.left - room - gutter
        if self.measures.width(line) <= beside or isinstance(place.holder, _Footnote):
            layout = self.paragraph([*line, f"\t{when}"], place)
            layout.tab_stops.add_tab_stop(Pt(place.width), WD_TAB_ALIGNMENT.RIGHT)
            return [layout]
        # Words that wrap would run into a tab's date, and LibreOffice hides one beyond an indent.
        is_under_heading, widths = self._is_under_heading(), [max(beside, room), room + gutter]
        first, second = tables.add_row(place.holder, widths, place.left)
        made = [
            self.paragraph(line, _Place(first, widths[0], place.style)),
            self.paragraph([when], _Place(second, widths[1], place.style, align="right")),
        ]
        for layout in made if is_under_heading else ():
            layout.space_before = 0
        self._last = None
        return made

    def _is_under_heading(self) -> bool:
        return self._last is not None and bool(self._last.element.style.startswith("Heading"))

    def _reference(self, label: str, line: Content, place: _Place) -> _Place:
        """Add a reference with a hanging indent, and return the place of its text."""
        measures, number = self.measures, re.fullmatch(r"\[([1-9][0-9]{0,5})\]", label)
        in_margin = bool(number and place.column) and self.file.direction == "ltr"
        has_room = label and not in_margin
        hanging = measures.label_room + measures.gutter / 3 if has_room else measures.gutter
        inside = place.indented(0 if in_margin else hanging, "Bibliography")
        if number:
            list_id, last = self._references
            if (
                count := int(number[1])
            ) != last + 1:  # Word cannot count down, so each starts a list
                list_id = self.file.new_list(
                    "[1]", count, inside.left, hanging, ends_there=in_margin
                )
            self._references = list_id, count
            layout = self.numbered(line, inside, list_id)
        else:
            layout = self.paragraph(
                joined([wrap("muted", [label] if label else []), line], "\t"), inside, hanging
            )
        if measures.is_long(line):
            layout.keep_together = False
        return inside

    def _table(self, node: model.Table, place: _Place) -> None:
        if node.caption:
            self.paragraph(node.caption, replace(place, style="Caption")).keep_with_next = True
        if isinstance(place.holder, _Footnote):  # where python-docx makes no table
            for row in node.head + node.rows:
                self.blocks(joined((cell.body for cell in row), "\t"), place)
            return
        fitted, space = self.measures.fit_table(node), Pt(self._styles["text"].before)
        left = place.left - (place.column if sum(fitted.widths) > self.measures.line + 1 else 0)
        scale = min(1, (place.width - left) / sum(fitted.widths))
        fitted = fitted._replace(widths=[width * scale for width in fitted.widths])
        if self._last is None:  # as after an entry whose title wraps
            self._gap(place)
        if not self._is_under_heading():
            self._last.space_after = Pt(self._styles["detail"].before) if node.caption else space
        table = tables.add_table(place.holder, node, fitted, left)
        for target, cell, width, is_head in tables.cells_to_fill(table, node, self.document.accent):
            inside = _Place(
                target, width - 2 * self.measures.padding, "Table Text", align=cell.align
            )
            self._last = None
            self.blocks(wrap("strong", cell.body) if is_head else cell.body, inside)
            if self._last is None:
                self.paragraph([], inside)
            if is_head:
                self._last.keep_with_next = True
        self._gap(place)

    def _gap(self, place: _Place) -> None:
        """Add a paragraph of no height after a table. Word would join two tables without one."""
        gap = self.paragraph([], replace(place, style="Entry Details"))
        gap.line_spacing, gap.line_spacing_rule = Pt(1), WD_LINE_SPACING.EXACTLY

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
                    inline.add_text(paragraph, parent, "\n")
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
        holder = _Footnote(self.file.footnotes, node.number)
        self._inner_notes = []
        self.blocks(["\xa0", *node.body], replace(self._top, holder=holder, style="footnote text"))
        inner, self._inner_notes = self._inner_notes, None
        for note in inner:
            inline.add_text(paragraph, parent, ",", ("sup",))
            self._footnote(note, paragraph, parent)


def _paper_line(paper: model.ListedPaper) -> Content:
    """Style a paper's line as the PDF does. A page of coloured titles would be hard to read."""
    title, award, links = wrap("unmarked", paper.title), paper.award, wrap("small", paper.links)
    return paper_line(replace(paper, title=title, award=wrap("award", award), links=links))


def _is_block(node: str | Node) -> bool:
    is_display = isinstance(node, model.Formula) and node.block
    return is_display or (not isinstance(node, str) and node.type in BLOCKS)
