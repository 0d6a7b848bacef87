"""The parts of a Word file around its text: styles, page, direction, numbering and footnotes."""

import io
import unicodedata
import zipfile
from copy import deepcopy
from functools import cached_property
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.parts.story import StoryPart
from docx.shared import Cm, Mm, Pt, RGBColor

from scholarfolio.documents.model import Document
from scholarfolio.i18n.languages import direction_of

MARGIN, DATE_COLUMN, INDENT = Cm(2), Cm(3.9), Cm(0.6)
_FONT = "Cambria"
_PAPERS = {"a4": (Mm(210), Mm(297)), "letter": (Mm(215.9), Mm(279.4))}
_MUTED = "555555"
#: Each paragraph style's size, and its space before and after, in points.
_PARAGRAPHS = {
    "Normal": (10.5, 0, 5),
    "Title": (24, 0, 3),
    "Subtitle": (17, 14, 4),
    "Letterhead": (10.5, 0, 2),
    "Heading 1": (13, 14, 5),
    "Heading 2": (11, 9, 4),
    **{f"Heading {level}": (10.5, 8, 3) for level in range(3, 7)},
    "Entry": (10.5, 5, 2),
    "Entry Text": (10.5, 0, 2),
    "Bibliography": (10.5, 0, 5),
    "List Bullet": (10.5, 0, 2),
    "List Number": (10.5, 0, 2),
    "Quote": (10.5, 0, 5),
    "Caption": (10.5, 5, 3),
    "Code": (9, 0, 5),
    "Footer": (9, 0, 0),
    "footnote text": (9, 0, 2),
}
_FORMATS = {
    "1": "decimal",
    "a": "lowerLetter",
    "A": "upperLetter",
    "i": "lowerRoman",
    "I": "upperRoman",
}

#: The classes of letters in Unicode: left to right, and two that run the other way.
_STRONG = ("L", "R", "AL")
#: What may follow ``w:bidi`` in a paragraph's properties.
_AFTER = ("w:spacing", "w:ind", "w:contextualSpacing", "w:jc", "w:outlineLvl", "w:rPr", "w:sectPr")


def element(xml: str) -> Any:
    """Parse an element from XML whose first tag lacks the namespaces."""
    end = min(xml.index(mark) for mark in (" ", "/>", ">") if mark in xml)
    return parse_xml(f"{xml[:end]} {nsdecls('w', 'r')}{xml[end:]}")


class WordFile:
    def __init__(self, document: Document) -> None:
        self.docx: Any = docx.Document()
        section = self.docx.sections[0]
        section.page_width, section.page_height = _PAPERS[document.paper]
        section.left_margin = section.right_margin = MARGIN
        section.top_margin = section.bottom_margin = MARGIN
        self.width: int = section.page_width - 2 * MARGIN
        self._parts: list[Any] = [self.docx.element]  # the elements that hold its text
        self._direction = direction_of(document.language)
        self._set_styles(document.accent.lstrip("#"))
        self._set_properties(document)

    def _set_styles(self, accent: str) -> None:
        styles = self.docx.styles
        for name, (size, before, after) in _PARAGRAPHS.items():
            if name not in styles:
                styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
            style, is_heading = styles[name], name.startswith("Heading")
            for own in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing"):
                own.getparent().remove(own)  # the look of python-docx's template
            style.font.name = "Consolas" if name == "Code" else _FONT
            style.font.size, style.font.bold = Pt(size), is_heading or name.endswith("itle")
            style.font.italic = name == "Caption" or (is_heading and name != "Heading 1")
            if is_heading or name == "Footer":
                style.font.color.rgb = RGBColor.from_string(accent if is_heading else _MUTED)
            spacing = style.paragraph_format
            spacing.space_before, spacing.space_after = Pt(before), Pt(after)
            spacing.line_spacing = 1.0
        rule = (
            f'<w:pBdr><w:bottom w:val="single" w:sz="4" w:space="1" w:color="{accent}"/></w:pBdr>'
        )
        styles["Heading 1"].element.pPr.find(qn("w:spacing")).addprevious(element(rule))
        for name in ("Entry", "Bibliography"):
            styles[name].paragraph_format.keep_together = True
        styles["Footer"].paragraph_format.tab_stops.clear_all()
        styles["Footer"].paragraph_format.tab_stops.add_tab_stop(self.width, 2)  # right-aligned
        for name, colour in (("Hyperlink", accent), ("Muted", _MUTED)):
            style = styles.add_style(name, WD_STYLE_TYPE.CHARACTER)
            style.font.color.rgb = RGBColor.from_string(colour)
        styles.add_style("footnote reference", WD_STYLE_TYPE.CHARACTER).font.superscript = True

    def _set_properties(self, document: Document) -> None:
        head, core = document.letterhead, self.docx.core_properties
        core.title, core.author = f"{head.name} – {head.labels['cv']}"[:255], head.name[:255]
        core.comments, core.language = "", document.language.replace("_", "-")
        for date in core._element.xpath("dcterms:created | dcterms:modified"):  # noqa: SLF001
            date.getparent().remove(date)
        for language in self.docx.styles.element.xpath("w:docDefaults//w:lang"):
            is_east_asian = core.language.startswith(("zh", "ja", "ko"))
            script = "w:bidi" if self._direction == "rtl" else "w:val"
            language.set(qn("w:eastAsia" if is_east_asian else script), core.language)
        # Otherwise Word opens the file in "Compatibility Mode".
        for mode in self.docx.settings.element.xpath(".//*[@w:name='compatibilityMode']"):
            mode.set(qn("w:val"), "15")
        # The template's picture and its second copy of the styles would both be out of date.
        for relations in (self.docx.part.package.rels, self.docx.part.rels):
            for key, relation in list(relations.items()):
                if relation.reltype.endswith(("thumbnail", "stylesWithEffects")):
                    del relations[key]

    def new_list(self, pattern: str, start: int, left: int, hanging: int) -> int:
        """Define a list with labels like ``pattern`` ("•", "a." or "[1]"), and return its id."""
        numbering = self.docx.part.numbering_part.element
        kind = next((mark for mark in pattern if mark in _FORMATS), "")
        label = pattern.replace(kind, "%1") if kind else pattern
        number = 100 + len(numbering.num_lst)
        definition = element(
            f'<w:abstractNum w:abstractNumId="{number}"><w:lvl w:ilvl="0">'
            f'<w:start w:val="{start}"/><w:numFmt w:val="{_FORMATS.get(kind, "bullet")}"/>'
            f'<w:lvlText w:val="{label}"/><w:lvlJc w:val="left"/><w:pPr>'
            f'<w:ind w:left="{left // 635}" w:hanging="{hanging // 635}"/></w:pPr>'
            "</w:lvl></w:abstractNum>"
        )
        numbering.num_lst[0].addprevious(definition)
        return int(numbering.add_num(number).numId)

    @cached_property
    def footnotes(self) -> Any:
        """The part that holds the footnotes, which python-docx does not make."""
        separators = "".join(
            f'<w:footnote w:type="{kind}" w:id="{n}"><w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>'
            for n, kind in enumerate(("separator", "continuationSeparator"), -1)
        )
        self._parts.append(notes := element(f"<w:footnotes>{separators}</w:footnotes>"))
        name, main = PackURI("/word/footnotes.xml"), self.docx.part
        part = StoryPart(name, CONTENT_TYPE.WML_FOOTNOTES, notes, main.package)
        main.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
        return part

    def data(self) -> bytes:
        """Return the file's bytes, without the time at which it was made."""
        if self._direction == "rtl":
            _turn_right_to_left(self.docx.styles, *self._parts)
        pictures = (picture for part in self._parts for picture in part.iter(qn("wp:docPr")))
        for number, picture in enumerate(pictures, 1):  # python-docx counts in each part alone
            picture.set("id", str(number))
            picture.set("name", f"Picture {number}")
        self.docx.save(saved := io.BytesIO())
        with zipfile.ZipFile(saved) as source, zipfile.ZipFile(out := io.BytesIO(), "w") as target:
            for name in source.namelist():
                member = zipfile.ZipInfo(name)
                member.create_system = 0  # the same on every system
                target.writestr(member, source.read(name), zipfile.ZIP_DEFLATED)
        return out.getvalue()


def _turn_right_to_left(styles: Any, *parts: Any) -> None:
    """Turn a file's text right to left, apart from references in Latin letters.

    Indents and tabs follow by themselves.
    """
    _set_direction(styles["Normal"].element, "1")
    _set_direction(styles["Code"].element, "0")
    for part in parts:
        for paragraph in part.iter(qn("w:p")):
            _direct_paragraph(paragraph)
        for table in part.iter(qn("w:tblPr")):
            table.get_or_add_bidiVisual()
    # Word has a second set of properties for these scripts.
    for root in (styles.element, *parts):
        for own in list(root.iter(*map(qn, ("w:b", "w:i", "w:sz")))):
            if own.getparent().find(f"{own.tag}Cs") is None:
                own.addnext(twin := deepcopy(own))
                twin.tag += "Cs"


def _direct_paragraph(paragraph: Any) -> None:
    letters: list[str] = []
    for run in paragraph.iter(qn("w:r")):
        letters += (own := [k for k in map(unicodedata.bidirectional, run.text) if k in _STRONG])
        if {*own} - {"L"}:
            run.get_or_add_rPr().get_or_add_rtl()
    if paragraph.style == "Bibliography" and letters[:1] == ["L"]:
        _set_direction(paragraph, "0")
    elif {*letters} == {"L"}:
        paragraph.add_r().text = "\u200e"  # keeps the full stop at the sentence's end


def _set_direction(holder: Any, value: str) -> None:
    mark = OxmlElement("w:bidi", {qn("w:val"): value})
    holder.get_or_add_pPr().insert_element_before(mark, *_AFTER)
