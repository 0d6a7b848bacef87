"""The parts of a Word file around its text: page, direction, numbering and footnotes."""

import io
import unicodedata
import zipfile
from copy import deepcopy
from functools import cached_property
from typing import Any

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.parts.story import StoryPart
from docx.shared import Pt

from scholarfolio.documents.measures import PAPER_SIZES, Measures
from scholarfolio.documents.model import Document
from scholarfolio.documents.word.styles import for_word, set_styles
from scholarfolio.documents.word.xml import element, twips
from scholarfolio.i18n.languages import direction_of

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


class WordFile:
    def __init__(self, document: Document, measures: Measures) -> None:
        self.docx: Any = docx.Document()
        self.design = design = for_word(document.design)
        section = self.docx.sections[0]
        section.page_width, section.page_height = map(Pt, PAPER_SIZES[document.paper])
        section.left_margin = section.right_margin = Pt(design.margins)
        section.top_margin = section.bottom_margin = Pt(design.margins)
        footer = design.styles["footer"].size * design.leading
        section.header_distance = section.footer_distance = Pt((design.margins - footer) / 2)
        self._parts: list[Any] = [self.docx.element]  # the elements that hold its text
        self.direction = direction_of(document.language)
        set_styles(self.docx.styles, design, measures, document.accent)
        self._set_properties(document)

    def _set_properties(self, document: Document) -> None:
        head, core = document.letterhead, self.docx.core_properties
        core.title, core.author = f"{head.name} – {head.labels['cv']}"[:255], head.name[:255]
        core.comments, core.language = "", document.language.replace("_", "-")
        for date in core._element.xpath("dcterms:created | dcterms:modified"):  # noqa: SLF001
            date.getparent().remove(date)
        for language in self.docx.styles.element.xpath("w:docDefaults//w:lang"):
            is_east_asian = core.language.startswith(("zh", "ja", "ko"))
            script = "w:bidi" if self.direction == "rtl" else "w:val"
            language.set(qn("w:eastAsia" if is_east_asian else script), core.language)
        # Otherwise Word opens the file in "Compatibility Mode".
        for mode in self.docx.settings.element.xpath(".//*[@w:name='compatibilityMode']"):
            mode.set(qn("w:val"), "15")
        # The template's picture and its second copy of the styles would both be out of date.
        for relations in (self.docx.part.package.rels, self.docx.part.rels):
            for key, relation in list(relations.items()):
                if relation.reltype.endswith(("thumbnail", "stylesWithEffects")):
                    del relations[key]

    def new_list(
        self, pattern: str, start: int, left: float, hanging: float, *, ends_there: bool = False
    ) -> int:
        """Define a list with labels like ``pattern`` ("•", "a." or "[1]"), and return its id.

        A label starts ``hanging`` points before the text, or with ``ends_there`` it ends there.
        """
        numbering = self.docx.part.numbering_part.element
        kind = next((mark for mark in pattern if mark in _FORMATS), "")
        label = pattern.replace(kind, "%1") if kind else pattern
        number = 100 + len(numbering.num_lst)
        definition = element(
            f'<w:abstractNum w:abstractNumId="{number}"><w:lvl w:ilvl="0">'
            f'<w:start w:val="{start}"/><w:numFmt w:val="{_FORMATS.get(kind, "bullet")}"/>'
            f'<w:lvlText w:val="{label}"/><w:lvlJc w:val="{"right" if ends_there else "left"}"/>'
            f'<w:pPr><w:ind w:left="{twips(left)}" w:hanging="{twips(hanging)}"/></w:pPr>'
            f'<w:rPr><w:color w:val="{self.design.muted.lstrip("#")}"/></w:rPr>'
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
        if self.direction == "rtl":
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


def starts_left_to_right(text: str) -> bool:
    return next((k for k in map(unicodedata.bidirectional, text) if k in _STRONG), "") == "L"


def _direct_paragraph(paragraph: Any) -> None:
    letters: list[str] = []
    for run in paragraph.iter(qn("w:r")):
        letters += (own := [k for k in map(unicodedata.bidirectional, run.text) if k in _STRONG])
        if {*own} - {"L"}:
            run.get_or_add_rPr().get_or_add_rtl()
        elif own and run.text.endswith(("?", "!")):
            run.add_t("\u200e")  # keeps the mark at the end of its own words
    if paragraph.style == "Bibliography" and starts_left_to_right(paragraph.text):
        _set_direction(paragraph, "0")
    elif {*letters} == {"L"}:
        paragraph.add_r().text = "\u200e"  # keeps the full stop at the sentence's end


def _set_direction(holder: Any, value: str) -> None:
    mark = OxmlElement("w:bidi", {qn("w:val"): value})
    holder.get_or_add_pPr().insert_element_before(mark, *_AFTER)
