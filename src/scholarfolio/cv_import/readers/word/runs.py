"""The text that a paragraph shows, with its emphasis and links."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from scholarfolio.cv_import.readers.appearance import DINGBAT_FONT, symbol_of
from scholarfolio.cv_import.readers.word import styles
from scholarfolio.cv_import.readers.word.styles import Properties, Styles, is_on, properties_of
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.styled_text import Style, StyledText
from scholarfolio.model.typed_text import PRIVATE_USE, without_controls

#: Stands for a page number, so that a header's line with one can be told.
PAGE_NUMBER = "\x00"
_LEFT_OUT = ("del", "moveFrom", "pPr", "rPr", "sdtPr", "sdtEndPr", "rt", "Fallback")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_HYPERLINK = re.compile(r'\s*HYPERLINK\s+"?([^"\s\\][^"\s]*)"?(?:\s+\\l\s+"([^"]*)")?')
_PAGE_FIELD = re.compile(r"\s*(?:PAGE|NUMPAGES|SECTIONPAGES)\b")
_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")
#: What stands before, between and after the parts of a formula's structure.
_FORMULAS = {"f": ("", "/", ""), "rad": ("√", "", ""), "d": ("(", ", ", ")")}
_OPERANDS = ("e", "num", "den")


@dataclass
class Content:
    """What one paragraph holds."""

    pieces: list[StyledText] = field(default_factory=list)
    sizes: list[float] = field(default_factory=list)  #: of each character, in points
    boxes: list[Element] = field(default_factory=list)
    notes: list[tuple[str, str, str]] = field(default_factory=list)  #: kind, id and mark
    has_rule: bool = False
    is_hidden: bool = False  #: some of it is


@dataclass
class _Field:
    code: list[str] = field(default_factory=list)
    is_shown: bool = False
    url: str = ""


@dataclass
class Tally:
    """What has been met in the whole file."""

    pictures: int = 0
    white_letters: int = 0
    notes: int = 0


def shown_children(element: Element) -> Iterator[Element]:
    """Give an element's children, without deletions and without a second form of a drawing."""
    if element.tag == "AlternateContent":
        forms = [each for each in element if each.find(".//txbxContent") is not None]
        has_text = [each for each in element if each.find(".//t") is not None]
        for form in (forms or has_text or list(element))[:1]:
            yield from form
    else:
        yield from (child for child in element if child.tag not in _LEFT_OUT)


class RunReader:
    """Reads the paragraphs of one part, in order, since a field may span several."""

    def __init__(self, all_styles: Styles, links: dict[str, str], tally: Tally) -> None:
        self._styles, self._links, self._tally = all_styles, links, tally
        self._fields: list[_Field] = []
        self._content, self._has_ground = Content(), False
        self._inherited: Properties = {}

    def read(self, paragraph: Element, style: str, content: Content, has_ground: bool) -> None:
        """Add a paragraph's runs to ``content``. White letters show only if it has a ground."""
        self._content, self._has_ground = content, has_ground
        self._inherited = self._styles.run_defaults | self._styles.inherited(style, "rPr")
        self._walk(paragraph, Style())
        self._fields = [each for each in self._fields if each.is_shown]  # a damaged field ends

    def _walk(self, parent: Element, outer: Style) -> None:
        for child in shown_children(parent):
            if child.tag == "r":
                self._run(child, outer)
            elif child.tag == "hyperlink":
                url = _url(self._links.get(child.get("id", ""), ""), child.get("anchor"))
                self._walk(child, outer._replace(url=url))
            elif child.tag == "fldSimple":
                self._walk(child, outer._replace(url=self._start_result(child.get("instr", ""))))
            elif child.tag in ("sup", "sub"):
                is_raised = child.tag == "sup"
                self._walk(child, outer._replace(superscript=is_raised, subscript=not is_raised))
            elif child.tag in _FORMULAS:
                self._formula(child, outer)
            else:
                if child.tag == "nary":
                    self._add(styles.value_of(child, "naryPr/chr") or "∫", outer, self._inherited)
                self._walk(child, outer)

    def _formula(self, element: Element, style: Style) -> None:
        before, between, after = _FORMULAS[element.tag]
        before = styles.value_of(element, "dPr/begChr") or before
        after = styles.value_of(element, "dPr/endChr") or after
        for n, part in enumerate(each for each in element if each.tag in _OPERANDS):
            is_compound = element.tag != "d" and not "".join(part.itertext()).isalnum()
            self._add((between if n else before) + "(" * is_compound, style, self._inherited)
            self._walk(part, style)
            self._add(")" * is_compound, style, self._inherited)
        self._add(after, style, self._inherited)

    def _run(self, run: Element, outer: Style) -> None:
        own: Properties = {}
        for element in run.iterfind("rPr"):  # a formula's run has two
            own |= properties_of(element)
        key = own.get("rStyle.val", "")
        look = self._inherited | self._styles.inherited(key, "rPr") | own
        is_hidden = is_on(look, "vanish") or self._styles.name(key) == "placeholder text"
        for child in shown_children(run):
            if child.tag == "fldChar":
                self._mark_field(child.get("fldCharType", ""))
            elif self._fields and not self._fields[-1].is_shown:
                self._fields[-1].code.append(child.text or "")
            elif is_hidden:
                self._content.is_hidden = True
            elif self._is_white(look) and child.tag == "t":
                self._tally.white_letters += len((child.text or "").strip())
            else:
                url = outer.url or (self._fields[-1].url if self._fields else "")
                self._show(child, _style_of(look, outer, url), look)

    def _is_white(self, look: Properties) -> bool:
        if self._has_ground or not styles.is_white(look.get("color.val", "")):
            return False
        return not (styles.is_shaded(look) or is_on(look, "highlight"))

    def _mark_field(self, kind: str) -> None:
        if kind == "begin":
            self._fields.append(_Field(url=self._fields[-1].url if self._fields else ""))
        elif self._fields:
            last = self._fields[-1]
            is_in_code = len(self._fields) > 1 and not self._fields[-2].is_shown
            if not last.is_shown and not is_in_code:
                last.is_shown, last.url = True, self._start_result("".join(last.code)) or last.url
            if kind == "end":
                self._fields.pop()

    def _start_result(self, code: str) -> str:
        """Note a field that is a page number, and return the address of one that is a link."""
        if _PAGE_FIELD.match(code):
            self._add(PAGE_NUMBER, Style(), self._inherited)
        link = _HYPERLINK.match(code)
        return _url(link[1], link[2]) if link else ""

    def _show(self, child: Element, style: Style, look: Properties) -> None:
        if child.tag == "t":
            self._add(_typed(child.text or "", look.get("rFonts.ascii", "")), style, look)
        elif child.tag == "sym" and re.fullmatch("[0-9A-Fa-f]{2,4}", child.get("char", "")):
            self._add(
                _typed(chr(int(child.attrib["char"], 16)), child.get("font", "")), style, look
            )
        elif child.tag in _CHARACTERS:
            is_page_break = child.get("type") in ("page", "column")
            self._add(_CHARACTERS[child.tag] * (1 + is_page_break), Style(), look)
        elif child.tag in ("footnoteReference", "endnoteReference"):
            mark = ""
            if child.get("customMarkFollows") not in ("1", "true"):
                self._tally.notes += 1
                mark = str(self._tally.notes)
            self._add(mark, Style(superscript=True), look)
            kind = child.tag.removesuffix("Reference")
            self._content.notes.append((kind, child.get("id", ""), mark))
        elif child.tag == "ruby":
            self._walk(child, style)
        elif child.tag == "AlternateContent":
            for inner in shown_children(child):
                self._show(inner, style, look)
        else:
            self._drawing(child)

    def _drawing(self, element: Element) -> None:
        if element.tag == "txbxContent":
            self._content.boxes.append(element)
        elif element.tag in ("blip", "imagedata", "chart", "relIds"):
            self._tally.pictures += bool(element.attrib.keys() & {"embed", "link", "id", "dm"})
        elif element.tag == "line" or element.get("hr") == "t" or _is_flat(element):
            self._content.has_rule = True
        else:
            for child in shown_children(element):
                self._drawing(child)

    def _add(self, text: str, style: Style, look: Properties) -> None:
        self._content.pieces.append(StyledText.of(text, style))
        self._content.sizes += [styles.points(look.get("sz.val"), 2) or 10] * len(text)


def _is_flat(element: Element) -> bool:
    """Tell whether a drawing's extent, in 12,700ths of a point, is that of a rule."""
    if element.tag != "extent":
        return False
    return styles.integer(element.get("cx")) > 1_000_000 and len(element.get("cy", "")) < 6


def _url(address: str, anchor: str | None) -> str:
    address = without_controls(address).strip()
    return address + (f"#{anchor}" if anchor else "") if is_allowed_url(address) else ""


def _typed(text: str, font: str) -> str:
    if font == "Symbol" or DINGBAT_FONT.search(font):
        text = "".join(symbol_of(character, font) for character in text)
    return _INVISIBLE.sub("", PRIVATE_USE.sub("", without_controls(text.replace("\n", " "))))


def _style_of(look: Properties, outer: Style, url: str) -> Style:
    position = look.get("vertAlign.val")
    return Style(
        bold=is_on(look, "b"),
        italic=is_on(look, "i"),
        underline=is_on(look, "u") and not url,
        # Capitals that are only a style keep the case in which they were typed.
        small_caps=is_on(look, "smallCaps") or is_on(look, "caps"),
        superscript=outer.superscript or position == "superscript",
        subscript=outer.subscript or position == "subscript",
        url=url,
    )
