"""Text, links, pictures and formulas inside a Word paragraph."""

import io
from copy import deepcopy
from functools import cache
from typing import Any

import typst
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from docx.shared import Emu, Length, Pt
from docx.text.run import Run
from PIL import Image

from scholarfolio.documents import model
from scholarfolio.documents.word.xml import element
from scholarfolio.maths.omml import to_omml
from scholarfolio.model.typed_text import NOT_XML

#: Each style, as a property of a python-docx font.
_FONTS = {
    "emph": "italic",
    "strong": "bold",
    "title": "bold",
    "sub": "subscript",
    "sup": "superscript",
    "marks": "superscript",
    "smallcaps": "small_caps",
    "underline": "underline",
    "strike": "strike",
}
#: Each other style, as the id of one of Word's. A run has only the innermost.
_CHARACTER_STYLES = {
    "link": "Hyperlink",
    "muted": "Muted",
    "small": "Small",
    "award": "Award",
    "code": "InlineCode",
    "bar": "Bar",
}


def add_text(paragraph: Any, parent: Any, text: str, styles: tuple[str, ...] = ()) -> Any:
    """Add a run to ``parent``, which is the paragraph's element or a link in it."""
    parent.append(made := deepcopy(_empty_run(styles)))
    run = Run(made, paragraph)
    run.text = NOT_XML.sub("\ufffd", text)
    return run


@cache
def _empty_run(styles: tuple[str, ...]) -> Any:
    """Make a run with these styles to copy from, since python-docx is slow to set a style."""
    nowhere: Any = None
    run = Run(made := element("<w:r/>"), nowhere)
    for style in (each for each in styles if each != "link" or "unmarked" not in styles):
        if style in _FONTS:
            # Emphasis within emphasis is upright again, as in print.
            setattr(run.font, _FONTS[style], style != "emph" or styles.count(style) % 2 == 1)
        elif style == "light":
            run.font.bold = False
        elif style in _CHARACTER_STYLES:
            is_small_link = style == "link" and "small" in styles
            made.style = "SmallHyperlink" if is_small_link else _CHARACTER_STYLES[style]
    return made


def add_link(paragraph: Any, url: str) -> Any:
    """Add a link to a paragraph, and return the element that takes the link's runs."""
    link = element("<w:hyperlink/>")
    link.set(
        qn("r:id"), paragraph.part.relate_to(url, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
    )
    paragraph.paragraph_format.element.append(link)
    return link


def add_formula(paragraph: Any, formula: model.Formula, parent: Any) -> None:
    if omml := to_omml(formula.latex, block=formula.block):
        parent.append(parse_xml(omml))
    else:
        add_text(paragraph, parent, formula.latex, ("code",))
    if formula.number:
        add_text(paragraph, parent, f"\u2003({formula.number})")


def add_picture(run: Any, image: model.Image, data: bytes, room: int) -> None:
    """Add a picture to a run, no wider than ``room``, the width of the line."""
    width: Length | None = Pt(image.width) if image.width else None
    if image.share:
        width = Emu(int(image.share * room))
    height = None if width or not image.height else Pt(image.height)
    picture = run.add_picture(io.BytesIO(_bitmap(image.path, data)), width, height)
    if (scale := room / picture.width) < 1:
        picture.width, picture.height = room, int(picture.height * scale)
    run.element.xpath(".//wp:inline")[0].attrib.update({f"dist{side}": "0" for side in "TBLR"})
    run.element.xpath(".//wp:docPr")[0].set("descr", image.alt or "")


def _bitmap(path: str, data: bytes) -> bytes:
    """Return a picture as JPEG or PNG, since older versions of Word cannot show a drawing."""
    if not path.endswith(".svg"):
        return data
    source = b"#set page(width: auto, height: auto, margin: 0pt)\n#image(bytes(sys.inputs.svg))"
    drawing = {"svg": data.decode(errors="replace")}
    with Image.open(
        io.BytesIO(typst.compile(source, format="png", ppi=192, sys_inputs=drawing))
    ) as image:
        image.save(output := io.BytesIO(), "png", dpi=(192, 192))
    return output.getvalue()
