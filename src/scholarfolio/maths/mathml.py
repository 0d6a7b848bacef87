"""LaTeX mathematics as MathML, so that pages need no script or font from another host."""

import html
import re
from functools import lru_cache
from xml.etree import ElementTree

_NAME = re.compile(r"m[a-z]+|none")
#: latex2mathml also turns \href, \style and \class into attributes; text must stay text.
_UNSAFE = re.compile(r"href|style|class|id|src|on.*")
_WRAPPER = re.compile(r"\\(?:begin|end)\{(?:equation|displaymath)\*?\}|\\label\{[^}]*\}|\\nonumber")
_ALIGNED = re.compile(r"(\\(?:begin|end)\{)(?:aligned|align|gather|multline|eqnarray)\*?\}")


@lru_cache(maxsize=4096)
def to_mathml(latex: str, *, block: bool = False) -> str | None:
    """None if the formula is malformed or uses a command that the converter does not know."""
    from latex2mathml.converter import convert_to_element

    source = _ALIGNED.sub(r"\1align*}", _WRAPPER.sub("", latex))
    try:
        math = convert_to_element(source, display="block" if block else "inline")
    except Exception:  # its errors share no base class, and include IndexError
        return None
    for element in math.iter():
        # The converter writes characters as references, meaning to serialise without escaping.
        element.text = re.sub(r"&#x\w+;", lambda ref: html.unescape(ref[0]), element.text or "")
        if re.match(r"\\[A-Za-z]", element.text) or not _NAME.fullmatch(element.tag):
            return None
        element.attrib = {k: v for k, v in element.attrib.items() if not _UNSAFE.fullmatch(k)}
    return ElementTree.tostring(math, encoding="unicode", short_empty_elements=False)
