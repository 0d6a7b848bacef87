"""The blocks of a document's body, a header or a note, in reading order."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from xml.etree.ElementTree import Element

from scholarfolio.cv_import.blocks import Block, Cell, Place
from scholarfolio.cv_import.readers.appearance import with_rules
from scholarfolio.cv_import.readers.word.margin import has_margin, under_headings
from scholarfolio.cv_import.readers.word.numbering import Numbering
from scholarfolio.cv_import.readers.word.package import Part
from scholarfolio.cv_import.readers.word.paragraphs import paragraph_blocks
from scholarfolio.cv_import.readers.word.runs import Content, RunReader, Tally, shown_children
from scholarfolio.cv_import.readers.word.styles import (
    Properties,
    Styles,
    integer,
    is_on,
    is_shaded,
    points,
    properties_of,
    value_of,
)
from scholarfolio.cv_import.readers.word.tables import TableCell, row_blocks
from scholarfolio.model.styled_text import Style, StyledText

_MIN_SPACE = 2  #: in points
_MAX_COLUMNS = 63  #: Word's own limit


class Document:
    """What the stories of one file share."""

    def __init__(self, name: str, main: Part) -> None:
        self.name, self.main, self.tally, self.paragraphs = name, main, Tally(), 0
        self.styles = Styles(main.root_of("styles"))
        self.numbering = Numbering(main.root_of("numbering"))
        self.notes = {
            (kind, note.get("id", "")): note
            for kind in ("footnote", "endnote")
            for note in main.root_of(f"{kind}s")
        }
        parts = [main, *main.parts.values()]
        #: A page's colour or a drawing behind the text may lie under any letter.
        self.has_ground = any(_is_ground(each) for part in parts for each in part.root.iter())


def _is_ground(element: Element) -> bool:
    if element.tag == "background":
        return element.get("color", "").upper() != "FFFFFF"
    return element.get("behindDoc") in ("1", "true") or "z-index:-" in element.get("style", "")


class _Setting(NamedTuple):
    """What a table's cell or a text box gives to its paragraphs."""

    left: float = 0
    has_ground: bool = False
    is_in_table: bool = False


@dataclass
class _Flow:
    """The blocks of one container so far, and what the next one needs to know of them."""

    blocks: list[Block] = field(default_factory=list)
    rules: list[int] = field(default_factory=list)
    space: float = 0
    style: str = ""
    content: Content = field(default_factory=Content)


class Story:
    def __init__(self, document: Document, part: Part) -> None:
        self._document, self._styles = document, document.styles
        self._runs = RunReader(document.styles, part.links, document.tally)
        self._notes: list[Block] = []

    def read(self, container: Element, setting: _Setting | None = None) -> list[Block]:
        flow, setting = _Flow(), setting or _Setting(has_ground=self._document.has_ground)
        elements = list(_children(container, "p", "tbl"))
        for element in elements:
            if element.tag == "tbl":
                self._table(element, flow, setting)
            else:
                self._paragraph(element, flow, setting, is_last=element is elements[-1])
            self._add_notes(flow, setting)
        return with_rules(flow.blocks, flow.rules)

    def _add_notes(self, flow: _Flow, setting: _Setting) -> None:
        """Put notes after the paragraph or row that names them, and so in the same section."""
        if not setting.is_in_table:
            flow.blocks += self._notes
            self._notes = []

    def _layout(self, paragraph: Element) -> Properties:
        own = {"pStyle.val": self._styles.default} | properties_of(paragraph.find("pPr"))
        styled = self._styles.inherited(own["pStyle.val"], "pPr")
        listed = self._document.numbering.layout(styled | own)
        inherited = styled | listed if "numId.val" in own else listed | styled
        return self._styles.paragraph_defaults | inherited | own

    def _paragraph(self, paragraph: Element, flow: _Flow, setting: _Setting, is_last: bool) -> None:
        self._document.paragraphs += 1
        layout, mark = self._layout(paragraph), properties_of(paragraph.find("pPr/rPr"))
        style, content = layout["pStyle.val"], flow.content
        if self._styles.name(style).startswith("toc "):  # it would repeat the headings
            return
        self._runs.read(paragraph, style, content, setting.has_ground or is_shaded(layout))
        if not is_last and (is_on(mark, "del") or is_on(mark, "moveFrom")):
            return  # without its mark, a paragraph runs on into the next
        flow.content = Content()
        if content.is_hidden and not any(content.pieces):
            return
        model = self._model(layout, flow)
        blocks = paragraph_blocks(content, layout, model)
        if not blocks and setting.is_in_table and any(map(str.isdigit, model.marker)):
            blocks = [replace(model, marker="", cells=(Cell(StyledText.of(model.marker)),))]
        if content.has_rule and blocks:
            blocks[0] = replace(blocks[0], is_ruled=True)
        self._place(content, blocks, flow, setting)
        if not blocks and (content.has_rule or model.is_ruled):
            flow.rules.append(len(flow.blocks))
        flow.space, flow.style = _space_after(layout, content, bool(blocks), flow), style

    def _model(self, layout: Properties, flow: _Flow) -> Block:
        """Make a block with no text, that has all which a paragraph's properties say."""
        space = max(flow.space, points(layout.get("spacing.before")))
        if is_on(layout, "contextualSpacing") and flow.style == layout["pStyle.val"]:
            space = flow.space if flow.space > points(layout.get("spacing.after")) else 0
        level = integer(layout.get("outlineLvl.val", "9")) + 1
        return Block(
            (),
            Place(self._document.name, "paragraph", self._document.paragraphs),
            level=level if 0 < level < 10 else 0,
            marker=self._document.numbering.next_marker(layout),
            is_spaced=space >= _MIN_SPACE or is_on(layout, "pageBreakBefore"),
            is_centred=layout.get("jc.val") == "center",
            is_ruled=is_on(layout, "bottom") or is_on(layout, "top") or is_shaded(layout),
        )

    def _place(self, content: Content, blocks: list[Block], flow: _Flow, setting: _Setting) -> None:
        """Add a paragraph's blocks with its text boxes. A box of one line is a label, and leads."""
        boxes = [self.read(box, setting._replace(has_ground=True)) for box in content.boxes]
        blocks = [replace(block, indent=block.indent + setting.left) for block in blocks]
        leading = boxes.pop() if len(boxes) == 1 and len(boxes[0]) == 1 else []
        flow.blocks += [*leading, *blocks, *(block for box in boxes for block in box)]
        for kind, key, mark in content.notes:
            self._notes += self._note(kind, key, mark)

    def _note(self, kind: str, key: str, mark: str) -> list[Block]:
        document = self._document
        if (note := document.notes.pop((kind, key), None)) is None:
            return []
        place = Place(document.name, "paragraph", document.paragraphs)
        read = Story(document, document.main.parts[f"{kind}s"]).read(note)
        blocks, document.paragraphs = [replace(b, place=place) for b in read], place.number
        if blocks and mark:
            (first, *rest), label = blocks[0].cells, StyledText.of(mark, Style(superscript=True))
            cell = Cell(StyledText.joined([label, first.text], " "))
            blocks[0] = replace(blocks[0], cells=(cell, *rest), is_spaced=True)
        return blocks

    def _table(self, table: Element, flow: _Flow, setting: _Setting) -> None:
        own = properties_of(table.find("tblPr"))
        has_ground = is_shaded(own) or self._styles.has_shading(own.get("tblStyle.val", ""))
        inside = _Setting(setting.left, setting.has_ground or has_ground, is_in_table=True)
        grid = [points(each.get("w")) for each in table.findall("tblGrid/gridCol")[:_MAX_COLUMNS]]
        rows, notes = [], []
        for row in _children(table, "tr"):
            if row.find("trPr/del") is None:
                rows.append(self._cells(row, grid, inside))
                notes.append(_Flow())
                self._add_notes(notes[-1], setting)
        read = under_headings if has_margin(rows) else row_blocks
        for cells, below in zip(rows, notes, strict=True):
            if blocks := read(cells):
                if sum(len(c.blocks) for c in cells) == 1 and any(c.is_ruled for c in cells):
                    blocks = [replace(blocks[0], is_ruled=True)]
                is_spaced = blocks[0].is_spaced or flow.space >= _MIN_SPACE
                flow.blocks += [replace(blocks[0], is_spaced=is_spaced), *blocks[1:]]
            flow.space, flow.style = 0 if blocks else _MIN_SPACE, ""
            flow.blocks += below.blocks

    def _cells(self, row: Element, grid: list[float], setting: _Setting) -> list[TableCell]:
        column = integer(value_of(row, "trPr/gridBefore"))
        cells = [TableCell([], 0)] * (column > 0)
        for cell in _children(row, "tc"):
            own = properties_of(cell.find("tcPr"))
            end = column + max(integer(own.get("gridSpan.val")), 1)
            left, has_ground = (
                setting.left + sum(grid[:column]),
                setting.has_ground or is_shaded(own),
            )
            # Word shows nothing of a cell that goes on from the one above.
            is_merged = own.get("vMerge.val", "restart") != "restart"
            start = self._document.paragraphs + 1
            blocks = [] if is_merged else self.read(cell, _Setting(left, has_ground, True))
            if blocks or own.get("hMerge.val", "restart") == "restart":
                is_ruled = bool(blocks) and (is_shaded(own) or is_on(own, "bottom"))
                cells.append(TableCell(blocks, sum(grid[column:end]), start, is_ruled))
            column = end
        return cells


def _children(parent: Element, *tags: str) -> Iterator[Element]:
    """Give the children with these tags, also from inside content controls and the like."""
    for child in shown_children(parent):
        if child.tag in tags:
            yield child
        else:
            yield from _children(child, *tags)


def _space_after(layout: Properties, content: Content, has_text: bool, flow: _Flow) -> float:
    after = points(layout.get("spacing.after"))
    if has_text:
        last = next((piece.plain for piece in reversed(content.pieces) if piece), "")
        return after + 10 * last.endswith("\n")
    is_exact = layout.get("spacing.lineRule") == "exact"
    return max(flow.space, after + (points(layout.get("spacing.line")) if is_exact else 10))
