"""LaTeX mathematics as MathML Core, so that pages need no script or font from another host."""

import re
from functools import lru_cache
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from scholarfolio.maths import tex
from scholarfolio.maths.converter import convert
from scholarfolio.maths.respelling import respell
from scholarfolio.maths.tex import TexError

MAX_DEPTH = 30
_TOO_DEEP = f"it is over the limit of {MAX_DEPTH} levels of nesting; split it into parts"
#: The tags allowed. With ``_UNSAFE``, they keep links and ids out, whatever the converter writes.
_TAG = re.compile(r"m(?!eta|arquee)[a-z]+|none|b|i|code|span")
_UNSAFE = re.compile(r"href|id|src|on.*")
_UNSEEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\u200b\ud800-\udfff\ufeff\ufffe\uffff]")
_LINE, _VECTOR, _WIDE_HAT = "\u0332", "\u20d7", "\u0302"
#: The signs that Chromium cannot stretch in our font, by the stylesheet's names for its drawings.
_DRAWN = {
    "→": "right", "↔": "both", "↦": "maps", "⇌": "harpoons", "⇄": "pair", "~": "tilde",
    "ˇ": "check",
}  # fmt: skip
#: A relation, an arrow, or an operator that stands between two operands.
SIGN = re.compile("[-−+=<>±∓×÷·⋅∘∈-∍∝∣-∪∼-⊋⊕-⊙⊢-⊯←-⇿⟵-⟿⩽⩾⪅-⪌⪯⪰]")
#: A formula of more symbols than this may be wider than a phone's line.
_MAX_UNBROKEN = 14
_STACKED = ("mfrac", "mover", "munder", "munderover", "mtable")


def typeset(latex: str, *, block: bool) -> Element:
    """Convert a formula to a ``math`` element with no namespace, or raise TexError."""
    if tex.depth(latex) > MAX_DEPTH:
        raise TexError(_TOO_DEEP)
    try:
        math = ElementTree.fromstring(_converted(latex, block))
    except (ElementTree.ParseError, RecursionError):
        raise TexError("it is too intricate; split it, or simplify its LaTeX") from None
    if _height(math) > 3 * MAX_DEPTH:  # as without braces, or in tables within tables
        raise TexError(_TOO_DEEP)
    for element in math.iter():
        if not _TAG.fullmatch(element.tag):
            element.tag = "mrow"
        element.attrib = {k: v for k, v in element.attrib.items() if not _UNSAFE.fullmatch(k)}
    return math


@lru_cache(maxsize=256)  # A formula is wanted as plain text and as MathML in quick succession.
def _converted(latex: str, block: bool) -> str:
    text = convert(respell(_UNSEEN.sub("", latex), block=block), block=block)
    return text.replace("&ApplyFunction;", "\u2061")


def _height(math: Element) -> int:
    level, height = [math], 0
    while level := [child for element in level for child in element]:
        height += 1
    return height


@lru_cache(maxsize=4096)
def to_mathml(latex: str, *, block: bool = False) -> str | None:
    """Convert a formula to MathML for a page, or return None if it cannot be typeset."""
    try:
        math = typeset(latex, block=block)
    except TexError:
        return None
    _adapt_to_chromium(math)
    _keep_valid(math)
    _name_colours(math)
    math.set("xmlns", "http://www.w3.org/1998/Math/MathML")
    if not block and _length(math) > _MAX_UNBROKEN:
        math = _fitted_to_line(math)
    elif r"\tag" in latex and [child.tag for child in math] == ["mtable"]:
        _set_numbers_at_margin(math[0])
    return ElementTree.tostring(math, encoding="unicode", short_empty_elements=False)


def _keep_valid(math: Element) -> None:
    """Move the attributes that MathML 3 does not allow, since HTML checkers still hold to it."""
    for element in math.iter():
        if element.tag == "mrow" and {"displaystyle", "scriptlevel"} & element.attrib.keys():
            element.tag = "mstyle"
        elif element.tag == "mtable" and (level := element.attrib.pop("scriptlevel", None)):
            element.set("style", f"math-depth:{level};{element.get('style', '')}")


def _name_colours(math: Element) -> None:
    """Repeat each colour as a property, from which the stylesheet makes each theme's."""
    for element in math.iter():
        if colour := colour_of(element):
            element.set("style", f"{element.get('style')}--sf-typed-colour:{colour};")


def colour_of(element: Element) -> str:
    found = re.match(r"color:(#\w{6})", element.get("style", ""))
    return found[1] if found else ""


def _length(element: Element) -> float:
    """Estimate the width of a formula, or of a part of one, in symbols."""
    lengths = [_length(child) for child in element]
    if element.tag in _STACKED:
        return max(lengths, default=0)
    return len(element.text or "") + sum(lengths) + ems(element.get("width", ""))


def ems(length: str) -> float:
    found = re.search(r"-?\d*\.?\d+", length)
    return float(found[0]) if found else 0


def _set_numbers_at_margin(table: Element) -> None:
    """Give the spare width to a table's last column, which has the numbers, and to a new first."""
    table.set("class", "sf-numbered-rows")
    for row in table:
        row.insert(0, Element("mtd"))


def _fitted_to_line(math: Element) -> Element:
    """Group a formula into rows, each up to a sign after which a line may end.

    If a row is still long, the formula comes back in a box that can scroll.
    """
    while len(math) == 1 and _is_bare_group(math[0]):
        math[:] = list(math[0])
    rows = [Element("mrow")]
    for child in math:
        follows_operand = len(rows[-1]) and not _awaits_operand(rows[-1][-1])
        rows[-1].append(child)
        sign = child.text or ""
        if child.tag == "mo" and follows_operand and (SIGN.fullmatch(sign) or sign in (",", ";")):
            child.set("form", "infix")  # at the end of a row, it would lose its spaces
            rows.append(Element("mrow"))
        elif any(len(each) > 1 and is_arrow_label(each[1]) for each in child):
            rows.append(Element("mrow"))
    math[:] = [row for row in rows if len(row)]
    math.set("class", "sf-long-formula")
    if max(map(_length, rows)) <= _MAX_UNBROKEN:
        return math
    box = Element("span", {"class": "sf-wide-formula"})
    ElementTree.SubElement(box, "span").append(math)  # Firefox finds a baseline only in a line
    return box


def _is_bare_group(element: Element) -> bool:
    """Tell whether an element is a row with no style, and no bracket that grows with it."""
    return element.tag == "mrow" and not element.attrib and element[0].tag != "mo"


def _awaits_operand(element: Element) -> bool:
    return element.tag == "mo" and element.text not in tuple(")]}⟩|‖!")


def complaint(latex: str, *, block: bool = False) -> str:
    """Return the reason why a formula cannot be typeset, with a remedy, or "" if it can be."""
    try:
        if to_mathml(latex, block=block) is None:
            typeset(latex, block=block)
    except TexError as error:
        return str(error)
    return ""


def _adapt_to_chromium(math: Element) -> None:
    """Change what Chromium would draw badly. The stylesheet has the other half."""
    for element in list(math.iter()):
        if element.tag in ("mover", "munder") and element[1].tag == "mo":
            _adapt_mark(element, *element)
        elif element.tag in ("mover", "munder", "munderover") and is_arrow_label(element[1]):
            _have_drawn(element, 0)
        elif element.tag in ("msup", "msubsup"):
            for sign in [element[-1], *element[-1][:1]]:
                if sign.tag == "mo" and sign.text in ("′", "″", "‴", "⁗"):
                    sign.set("class", "sf-prime")
        if element.tag in ("msub", "msup", "msubsup") and "minsize" in element[0].attrib:
            _wrap(element, 0)  # only a row gives a bracket its size


def is_arrow_label(script: Element) -> bool:
    """Recognise an arrow's label by the space that the converter stacks on it."""
    return script.tag in ("munder", "mover") and script[1].tag == "mspace"


def _have_drawn(holder: Element, place: int) -> None:
    """Have the stylesheet draw a child as wide as its holder, if Chromium cannot stretch it."""
    if name := _DRAWN.get(holder[place].text or ""):
        holder.set("class", f"sf-stretched sf-stretched-{name}")
        _wrap(holder, place).append(Element("mspace", {"class": "sf-drawing"}))


def _wrap(holder: Element, place: int) -> Element:
    """Put a child into a row of its own, and return the row."""
    row = Element("mrow")
    row.append(holder[place])
    holder[place] = row
    return row


def _adapt_mark(holder: Element, base: Element, mark: Element) -> None:
    """Swap a combining mark for a spacing one, since Chromium sets the former off centre."""
    if mark.text == _LINE:
        mark.text = "‾"
        mark.set("class", "sf-line")
    elif mark.text == _VECTOR:
        mark.text = "→"
        mark.set("class", "sf-vector")
    elif mark.text == "→" and holder.get("accent"):
        mark.text = _VECTOR  # of the two, only this one stretches
        mark.set("stretchy", "true")
    elif mark.text == _WIDE_HAT and len("".join(base.itertext())) == 1:
        mark.text = "ˆ"
        mark.set("stretchy", "false")
    elif mark.get("stretchy") != "false" and len("".join(base.itertext())) > 1:
        holder.set("accent" if holder.tag == "mover" else "accentunder", "true")
        _have_drawn(holder, 1)
