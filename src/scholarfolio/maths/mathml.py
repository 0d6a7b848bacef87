"""LaTeX mathematics as MathML Core, so that pages need no script or font from another host."""

import re
from functools import lru_cache
from importlib.metadata import distribution
from pathlib import Path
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
    math.set("xmlns", "http://www.w3.org/1998/Math/MathML")
    return ElementTree.tostring(math, encoding="unicode", short_empty_elements=False)


def _keep_valid(math: Element) -> None:
    """Move the attributes that MathML 3 does not allow, since HTML checkers still hold to it."""
    for element in math.iter():
        if element.tag == "mrow" and {"displaystyle", "scriptlevel"} & element.attrib.keys():
            element.tag = "mstyle"
        elif element.tag == "mtable" and (level := element.attrib.pop("scriptlevel", None)):
            element.set("style", f"math-depth:{level};{element.get('style', '')}")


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
    for element in math.iter():
        if element.tag in ("mover", "munder") and element[1].tag == "mo":
            _adapt_mark(element, *element)
        elif element.tag in ("msup", "msubsup"):
            for sign in [element[-1], *element[-1][:1]]:
                if sign.tag == "mo" and sign.text in ("′", "″", "‴", "⁗"):
                    sign.set("class", "sf-prime")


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


def font_files() -> dict[str, Path]:
    """Return the font in which brackets stretch, and its licence, by the stylesheet's names."""
    font = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    return {
        "STIXTwoMath.ttf": Path(str(font)),
        "STIXTwoMath-OFL.txt": Path(__file__).with_name("STIXTwoMath-OFL.txt"),
    }
