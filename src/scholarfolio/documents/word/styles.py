"""A design as Word's styles."""

from dataclasses import replace
from typing import Any

from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_LINE_SPACING, WD_TAB_ALIGNMENT, WD_UNDERLINE
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor

from scholarfolio.documents.font_metrics import WORD_FONT, metrics_of, usual_spelling
from scholarfolio.documents.measures import Measures
from scholarfolio.documents.word.xml import border, element, twips
from scholarfolio.model.design import Design

#: For each of Word's paragraph styles, the design's style that it is made from.
PARAGRAPHS = {
    "Normal": "text",
    "Title": "name",
    "Position": "post",
    "Letterhead": "letterhead",
    "Subtitle": "title",
    "Heading 1": "section",
    "Heading 2": "subsection",
    **{f"Heading {level}": "subsubsection" for level in range(3, 7)},
    "Entry": "entry",
    "Short Entry": "short_entry",
    "Entry Details": "line",
    "Entry Text": "detail",
    "Bibliography": "reference",
    "List Bullet": "detail",
    "List Number": "detail",
    "Quote": "text",
    "Caption": "text",
    "Rule": "rule",
    "Table Text": "cell",
    "Code": "text",
    "Footer": "footer",
    "footnote text": "footnote",
}
TABLE, BARE_TABLE = "Ruled Table", "Entry Table"
_CODE_FONT = "Consolas"


def for_word(design: Design) -> Design:
    """Return a design as Word sets it: a little closer than the PDF ever is, so never longer."""
    closer = design.closer()
    return replace(closer, leading=closer.leading - 0.01)


def set_styles(styles: Any, design: Design, measures: Measures, accent: str) -> None:
    _set_paragraphs(styles, design)
    _set_headings(styles, design, measures, accent)
    _set_characters(styles, design, accent)
    _set_tables(styles, measures)
    for name in ("Title", "Position", "Letterhead", "Subtitle"):
        styles[name].paragraph_format.keep_with_next = True
        if design.is_centred:
            styles[name].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    for name in ("Entry", "Short Entry", "Entry Details", "Bibliography"):
        styles[name].paragraph_format.keep_together = True
    for name in ("Quote", "Code"):
        _set_border(styles[name], border("left", 1.5, "AAAAAA", space=round(measures.gutter) - 2))
    _set_border(styles["Rule"], border("bottom", 0.5, design.muted))
    styles["Caption"].font.italic = True
    styles["Code"].font.name, styles["Code"].font.size = _CODE_FONT, Pt(design.code_size)
    footer = styles["Footer"]
    footer.font.color.rgb = _colour(design.muted)
    footer.paragraph_format.tab_stops.clear_all()
    footer.paragraph_format.tab_stops.add_tab_stop(Pt(measures.page), WD_TAB_ALIGNMENT.RIGHT)


def _set_paragraphs(styles: Any, design: Design) -> None:
    # An exact height would cut off a picture that is pasted in later, so only a tall font has one.
    fits = metrics_of(design.font).height <= design.leading + 0.001
    texts = design.styles
    for name, own in PARAGRAPHS.items():
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        style, text = styles[name], texts[own]
        for old in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing"):
            old.getparent().remove(old)  # the look of python-docx's template
        style.font.size, layout = Pt(text.size), style.paragraph_format
        layout.space_before, layout.space_after = Pt(text.before), Pt(text.after)
        layout.line_spacing = Pt(text.size * design.leading)
        layout.line_spacing_rule = WD_LINE_SPACING.AT_LEAST if fits else WD_LINE_SPACING.EXACTLY
    normal = styles["Normal"]
    normal.font.name = usual_spelling(design.font) or WORD_FONT
    normal.element.rPr.rFonts.set(qn("w:cs"), normal.font.name)
    normal.element.rPr.sz.addprevious(element('<w:kern w:val="2"/>'))  # as in the PDF
    normal.paragraph_format.widow_control = True


def _set_headings(styles: Any, design: Design, measures: Measures, accent: str) -> None:
    for name in ("Title", "Subtitle", "Heading 1", "Heading 2"):
        styles[name].font.bold = True
    for level in range(2, 7):
        styles[f"Heading {level}"].font.italic = design.has_italics
    for name in ("Heading 1", "Heading 2"):
        styles[name].font.color.rgb = _colour(accent)
    heading = styles["Heading 1"]
    heading.font.small_caps = design.has_small_caps or None
    if not design.has_margin_column:
        _set_border(heading, border("bottom", 0.5, accent, space=1))
        return
    # An underlined tab draws the bar before the heading.
    bar = styles.add_style("Bar", WD_STYLE_TYPE.CHARACTER)
    bar.font.underline = WD_UNDERLINE.THICK
    bar.element.rPr.insert(0, element(f'<w:position w:val="{round(design.size * 0.8)}"/>'))
    for stop in (measures.column - measures.gutter, measures.column):
        heading.paragraph_format.tab_stops.add_tab_stop(Pt(stop))


def _set_characters(styles: Any, design: Design, accent: str) -> None:
    def add(name: str, colour: str = "", size: float = 0) -> Any:
        font = styles.add_style(name, WD_STYLE_TYPE.CHARACTER).font
        if colour:
            font.color.rgb = _colour(colour)
        if size:
            font.size = Pt(size)
        return font

    add("Hyperlink", accent)
    add("Muted", design.muted)
    add("Small", design.muted, design.small)
    add("Small Hyperlink", accent, design.small)
    add("Award", accent).bold = True
    add("Inline Code", size=design.code_size).name = _CODE_FONT
    add("footnote reference").superscript = True


def _set_tables(styles: Any, measures: Measures) -> None:
    rules = "".join(border(side, 0.25, "AAAAAA") for side in ("top", "bottom", "insideH"))
    ruled = f"<w:tblBorders>{rules}</w:tblBorders>"
    for name, borders, padding in ((TABLE, ruled, measures.padding), (BARE_TABLE, "", 0)):
        side = f'w:w="{twips(padding)}" w:type="dxa"'
        margins = f"<w:tblCellMar><w:left {side}/><w:right {side}/></w:tblCellMar>"
        style = styles.add_style(name, WD_STYLE_TYPE.TABLE)
        style.element.append(element(f"<w:tblPr>{borders}{margins}</w:tblPr>"))


def _set_border(style: Any, side: str) -> None:
    style.element.pPr.find(qn("w:spacing")).addprevious(element(f"<w:pBdr>{side}</w:pBdr>"))


def _colour(code: str) -> RGBColor:
    return RGBColor.from_string(code.lstrip("#"))
