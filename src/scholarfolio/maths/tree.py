"""A formula as a small tree, from which the PDF, Word and plain text are written."""

import re
import unicodedata
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from scholarfolio.maths.mathml import colour_of, ems, is_arrow_label, typeset
from scholarfolio.maths.tex import TexError

#: A symbol, a row, or a construction with its ``type``.
Part = str | list["Part"] | dict[str, Any]

LARGE_OPERATORS = frozenset("∑∏∐⋀⋁⋂⋃⨀⨁⨂⨄⨆∫∬∭⨌∮∯∰")
#: The sign of each shape of "spanned" that is not a line.
BRACES = {
    "overbrace": "⏞", "underbrace": "⏟", "overbracket": "⎴", "underbracket": "⎵",
    "overparen": "⏜", "underparen": "⏝",
}  # fmt: skip
_ACCENTS = {
    **dict(zip("ˆ^˜~¯˙¨→←↔ˇ˘´`˚", "̂̂̃̃̄̇̈⃗⃖⃡̌̆́̀̊", strict=True)),
    **{mark: mark for mark in "\u0302\u0303\u030c\u20d7\u20db\u20dc"},
}
_ACCENTS_BELOW = {"~": "\u0330", "→": "\u20ef", "←": "\u20ee", "↔": "\u034d"}
_STRETCHED = {
    "\u0332": "line", "‾": "line", "⏞": "brace", "⏟": "brace", "⎴": "bracket", "⎵": "bracket",
    "⏜": "paren", "⏝": "paren",
}  # fmt: skip
_SCRIPTS = {
    "msub": ("below",),
    "msup": ("above",),
    "msubsup": ("below", "above"),
    "munder": ("below",),
    "mover": ("above",),
    "munderover": ("below", "above"),
}
_TEXT_STYLES = {"b": "bold", "i": "italic", "code": "monospace"}
_PRIMES = "′″‴⁗"
_NO_FENCE = "\u2063"
#: A symbol with the marks that combine with it.
CLUSTER = re.compile(".[\u0300-\u036f\u20d0-\u20ff\ufe00-\ufe0f]*")


@lru_cache(maxsize=4096)
def formula(latex: str, *, block: bool) -> Part | None:
    """Read a formula as a tree, or return None if it cannot be typeset."""
    try:
        return _row(typeset(latex, block=block))
    except (TexError, RecursionError):
        return None


def _part(element: Element) -> Part:
    part = _bare(element)
    if colour := colour_of(element):
        return {"type": "colour", "body": part, "value": colour}
    return part


def _bare(element: Element) -> Part:
    tag, children = element.tag, list(element)
    if tag == "mtext":
        styles = [_TEXT_STYLES[each.tag] for each in element.iter() if each.tag in _TEXT_STYLES]
        text = "".join(element.itertext()).replace("\xa0", " ")
        return {"type": "text", "text": text, "styles": styles}
    if tag in ("mi", "mo", "mn"):
        return _token(element)
    if tag in _SCRIPTS:
        return _scripts(tag, *children)
    if tag == "mmultiscripts":
        return _multiscripts(children)
    if tag == "mfrac":
        above, below = map(_part, children)
        is_stack = ems(element.get("linethickness", "1em")) == 0
        return {"type": "stack" if is_stack else "fraction", "above": above, "below": below}
    if tag == "mroot":
        body, index = map(_part, children)
        return {"type": "root", "body": body, "index": index}
    if tag == "mtable":
        return _table(element)
    if tag == "mspace":
        return _space(element.get("width") or element.get("style", ""))
    body = _row(element)
    if tag == "msqrt":
        return {"type": "root", "body": body, "index": None}
    if tag == "menclose":
        is_struck = "strike" in element.get("notation", "")
        return {"type": "cancel" if is_struck else "box", "body": body}
    if tag == "mpadded" and element.get("width") == "0" and element.find("mphantom") is not None:
        return []
    return {"type": "phantom", "body": body} if tag == "mphantom" else body


def _token(element: Element) -> Part:
    text = "".join(element.itertext())
    if text in ("", _NO_FENCE, "\u2061"):
        return _space(element.get("lspace", ""))
    if size := ems(element.get("minsize", "")):
        return {"type": "big", "body": text, "size": size}
    symbols: list[Part] = list(CLUSTER.findall(text))
    if element.tag == "mn" or element.get("mathvariant") or len(symbols) > 1:
        return {"type": "upright", "text": text, "body": symbols}
    return text


def _space(typed: str) -> Part:
    return {"type": "space", "width": width} if (width := ems(typed)) else []


def _row(row: Element) -> Part:
    children = list(row)
    if len(children) > 1 and _is_fence(children[0]) and _is_fence(children[-1]):
        opening, closing = ((end.text or "").strip(_NO_FENCE) for end in (row[0], row[-1]))
        inner = [
            {"type": "middle", "body": _part(each)} if _is_fence(each) else _part(each)
            for each in children[1:-1]
        ]
        return {"type": "fenced", "open": opening, "close": closing, "body": inner}
    parts = [part for part in map(_part, children) if part != []]
    return parts[0] if len(parts) == 1 else parts


def _is_fence(element: Element) -> bool:
    """Tell whether an element is a bracket that grows with what it holds."""
    text = element.text or ""
    if element.tag != "mo" or len(text) != 1 or "minsize" in element.attrib:
        return False
    grows = text in f"|‖{_NO_FENCE}" or unicodedata.category(text) in ("Ps", "Pe")
    return element.get("stretchy", "true" if grows else "false") == "true"


def _scripts(tag: str, base: Element, *scripts: Element) -> Part:
    body, mark = _part(base), (scripts[0].text or "")
    if tag in ("mover", "munder") and mark in _STRETCHED:
        return {"type": "spanned", "shape": tag[1:] + _STRETCHED[mark], "body": body}
    accents = {"mover": _ACCENTS, "munder": _ACCENTS_BELOW}.get(tag, {})
    is_stacked_sign = base.tag == "mo" and mark in tuple("→←↔")
    if mark in accents and scripts[0].tag == "mo" and not is_stacked_sign:
        return {"type": "accent", "body": body, "mark": accents[mark]}
    if tag == "msup" and mark and not mark.strip(_PRIMES):
        return {"type": "primes", "body": body, "count": sum(_PRIMES.index(c) + 1 for c in mark)}
    placed = dict(zip(_SCRIPTS[tag], map(_label, scripts), strict=True))
    limits: bool | None = tag[1] != "s"
    if limits and base.text in LARGE_OPERATORS and base.get("movablelimits") != "false":
        limits = True if base.text in "∫∬∭⨌∮∯∰" else None  # None: only in a display
    if limits and base.tag == "mo" and any(map(is_arrow_label, scripts)):
        body = {"type": "long", "body": body}
    return {"type": "scripts", "body": body, "limits": limits, **placed}


def _label(script: Element) -> Part:
    return _part(script[0] if is_arrow_label(script) else script)


def _multiscripts(children: list[Element]) -> Part:
    split = next((n for n, each in enumerate(children) if each.tag == "mprescripts"), len(children))
    after = dict(zip(("below", "above"), map(_part, children[1:split]), strict=False))
    before = dict(zip(("below", "above"), map(_part, children[split + 1 :]), strict=False))
    return [
        {"type": "scripts", "body": [], "limits": False, **before},
        {"type": "scripts", "body": _part(children[0]), "limits": False, **after},
    ]


def _table(table: Element) -> Part:
    rows = [[_row(cell) for cell in row] for row in table]
    styles = [[cell.get("style", "") for cell in row] for row in table]
    widest = max(styles, key=len, default=[])
    sides = [next((s for s in ("left", "right") if f"align: {s}" in w), "center") for w in widest]
    is_display = table.get("displaystyle") == "true"
    if is_display and sides[:1] == ["right"] and "padding-right: 0" in widest[0]:
        return {"type": "aligned", "rows": rows}
    return {
        "type": "matrix",
        "rows": [row + [[]] * (len(sides) - len(row)) for row in rows],
        "sides": sides,
        "display": is_display,
        "column_rules": [n for n, style in enumerate(widest, 1) if "border-right" in style],
        "row_rules": [n for n, row in enumerate(styles) if row and "border-top" in row[0]],
    }
