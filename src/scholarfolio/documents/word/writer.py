"""A Document's letterhead and blocks as Word paragraphs, lists and tables."""

from dataclasses import replace

from docx.shared import Pt

from scholarfolio.documents import model
from scholarfolio.documents.content import joined, wrap
from scholarfolio.documents.fitting import fit_head
from scholarfolio.documents.layout import legend_line, name_line
from scholarfolio.documents.model import Document, Node
from scholarfolio.documents.word import tables
from scholarfolio.documents.word.items import ItemWriter
from scholarfolio.documents.word.paragraphs import FootnoteHolder, Place, is_block
from scholarfolio.documents.word.xml import element


def write(document: Document) -> bytes:
    return _Writer(document).write()


class _Writer(ItemWriter):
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

    def block(self, node: Node, place: Place) -> None:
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
                self.paragraph([], replace(place, style="Rule"))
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
                self._paper(node, place)
            case model.Reference():
                self._reference(node.label, node.body, place)
            case model.Legend():
                self.paragraph(wrap("small", legend_line(node)), place).keep_with_next = True

    def _section(self, node: model.Section, place: Place) -> None:
        heading = replace(place, style=f"Heading {min(node.level, 6)}", left=place.column, align="")
        if place.column and node.level == 1:
            self.paragraph([*wrap("bar", ["\t"]), "\t", *node.title], heading, place.column)
        else:
            self.paragraph(node.title, heading)
        self.blocks(node.body, place)

    def _list(self, node: model.ItemList, place: Place) -> None:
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
            end = next((n for n, each in enumerate(item) if is_block(each)), len(item))
            layout = self.numbered(item[:end], replace(inside, style=style), list_id)
            if item is node.items[0] and place.style == "Normal":
                layout.space_before = Pt(self._styles["text"].before)
            self.blocks(item[end:], replace(inside, style="Entry Text"))

    def _table(self, node: model.Table, place: Place) -> None:
        if node.caption:
            self.paragraph(node.caption, replace(place, style="Caption")).keep_with_next = True
        if isinstance(place.holder, FootnoteHolder):  # where python-docx makes no table
            for row in node.head + node.rows:
                self.blocks(joined((cell.body for cell in row), "\t"), place)
            return
        fitted, space = self.measures.fit_table(node), Pt(self._styles["text"].before)
        left = place.left - (place.column if sum(fitted.widths) > self.measures.line + 1 else 0)
        scale = min(1, (place.width - left) / sum(fitted.widths))
        fitted = fitted._replace(widths=[width * scale for width in fitted.widths])
        if self._last is None or self._starts_page:  # an entry may end in a table too
            self._gap(place)
        if not self._is_under_heading():
            self._last.space_after = Pt(self._styles["detail"].before) if node.caption else space
        table = tables.add_table(place.holder, node, fitted, left)
        for target, cell, width, is_head in tables.cells_to_fill(table, node, self.document.accent):
            inside = Place(
                target, width - 2 * self.measures.padding, "Table Text", align=cell.align
            )
            self._last = None
            self.blocks(wrap("strong", cell.body) if is_head else cell.body, inside)
            if self._last is None:
                self.paragraph([], inside)
            if is_head:
                self._last.keep_with_next = True
        self._gap(place)
