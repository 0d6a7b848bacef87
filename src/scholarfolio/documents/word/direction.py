"""Laying a Word file out from right to left."""

import unicodedata
from copy import deepcopy
from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn

#: The classes of letters in Unicode: left to right, and two that run the other way.
_STRONG = ("L", "R", "AL")
#: What may follow ``w:bidi`` in a paragraph's properties.
_AFTER = ("w:spacing", "w:ind", "w:contextualSpacing", "w:jc", "w:outlineLvl", "w:rPr", "w:sectPr")


def turn_right_to_left(styles: Any, *parts: Any) -> None:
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
