"""Making the elements of a Word file that python-docx has no functions for."""

from typing import Any

from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls


def element(xml: str) -> Any:
    """Parse an element from XML whose first tag lacks the namespaces."""
    end = min(xml.index(mark) for mark in (" ", "/>", ">") if mark in xml)
    return parse_xml(f"{xml[:end]} {nsdecls('w', 'r')}{xml[end:]}")


def twips(points: float) -> int:
    return round(points * 20)


def border(side: str, points: float, colour: str, space: int = 0) -> str:
    """Return the XML of a rule at one side of a paragraph, a table or a cell."""
    look = f'w:sz="{round(points * 8)}" w:space="{space}" w:color="{colour.lstrip("#")}"'
    return f'<w:{side} w:val="single" {look}/>'
