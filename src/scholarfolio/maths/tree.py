"""A formula as a small tree, for the writers of documents, which read neither LaTeX nor MathML."""

import re
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from scholarfolio.maths.mathml import to_mathml

#: A symbol, a row, or a construction with its ``type``.
Part = str | list["Part"] | dict[str, Any]

_ACCENTS = dict(zip("^~¯˙¨→←↔ˇ˘´`˚\u20db\u20dc", "̂̃̄̇̈⃗⃖⃡̌̆́̀̊\u20db\u20dc", strict=True))
_STRETCHED = {"―": "line", "⏞": "brace", "⏟": "brace"}
_WITH_LIMITS = re.compile(r"lim.*|max|min|sup|inf|det|gcd|Pr|arg\s?m(ax|in)")
_SCRIPTS = {
    "msub": ("below",),
    "msup": ("above",),
    "msubsup": ("below", "above"),
    "munder": ("below",),
    "mover": ("above",),
    "munderover": ("below", "above"),
}
_EMS = {"em": 1.0, "ex": 0.43, "mu": 1 / 18, "pt": 0.1, "mm": 0.28, "cm": 2.8, "in": 7.2}


@lru_cache(maxsize=4096)
def formula(latex: str, *, block: bool) -> Part | None:
    """None if the site cannot read it either."""
    if (mathml := to_mathml(latex, block=block)) is None:
        return None
    try:
        math = fromstring(mathml)
        for element in math.iter():
            element.tag = element.tag.rpartition("}")[2]  # without the namespace
        return _row(list(math))
    except (SyntaxError, ValueError):  # a control character, or a script with nothing to sit on
        return None


def _part(element: Element) -> Part:
    part = _bare(element)
    variant = element.get("mathvariant")
    return {"type": "variant", "name": variant, "body": part} if variant else part


def _bare(element: Element) -> Part:
    tag, children = element.tag, list(element)
    if not children and (element.text or tag == "mtext"):
        return _token(element)
    if tag in _SCRIPTS:
        return _scripts(tag, *children) if children else []
    if tag == "mfrac":
        above, below = map(_part, children)
        is_stack = _length(element.get("linethickness", "1em")) == 0
        return {"type": "stack" if is_stack else "fraction", "above": above, "below": below}
    if tag == "mroot":
        body, index = map(_part, children)
        return {"type": "root", "body": body, "index": index}
    if tag == "mtable":
        return _table(element)
    if tag == "mspace":
        return {"type": "space", "width": _length(element.get("width", ""))}
    body = _row(children)
    if tag == "msqrt":
        return {"type": "root", "body": body, "index": None}
    if tag == "menclose":
        is_struck = "strike" in element.get("notation", "")
        return {"type": "cancel" if is_struck else "box", "body": body}
    return {"type": "phantom", "body": body} if tag == "mphantom" else body


def _token(element: Element) -> Part:
    text = element.text or ""
    if element.tag not in ("mi", "mo") or text.isspace():
        return {"type": "text", "text": text.replace("\xa0", " ")}
    if len(text) > 1:
        return {"type": "operator", "text": text, "limits": bool(_WITH_LIMITS.fullmatch(text))}
    if size := _length(element.get("minsize", "")):
        return {"type": "big", "body": text or [], "size": size}
    return text or []


def _row(children: list[Element]) -> Part:
    parts = [_part(child) for child in children]
    for n, child in enumerate(children[:-1]):
        # \not is a slash of no width, before the sign that it crosses out.
        if "".join(child.itertext()) == "⧸" and isinstance(sign := parts[n + 1], str):
            parts[n : n + 2] = [[], {"type": "negated", "body": sign}]
    if len(children) > 1 and any(end.get("fence") for end in (children[0], children[-1])):
        return {"type": "fenced", "body": parts}
    for n in range(len(children) - 2):
        before, table, after = children[n : n + 3]
        if table.tag == "mtable" and before.tag == after.tag == "mo":  # pmatrix and its kin
            parts[n : n + 3] = [[], {"type": "fenced", "body": parts[n : n + 3]}, []]
    return parts[0] if len(parts) == 1 else parts


def _scripts(tag: str, base: Element, *scripts: Element) -> Part:
    body, mark = _part(base), (scripts[0].text or "") if scripts else ""
    if tag == "mover" and mark in _ACCENTS and scripts[0].tag == "mo":
        return {"type": "accent", "body": body, "mark": _ACCENTS[mark]}
    if tag in ("mover", "munder") and mark in _STRETCHED:
        return {"type": tag[1:] + _STRETCHED[mark], "body": body}
    if tag == "msup" and mark and not mark.strip("′″‴"):
        return {"type": "primes", "body": body, "count": sum("′″‴".index(c) + 1 for c in mark)}
    placed = dict(zip(_SCRIPTS[tag], map(_part, scripts), strict=True))
    is_brace = isinstance(body, dict) and body["type"].endswith("brace")
    return {"type": "scripts", "body": body, "limits": is_brace or tag[1] != "s", **placed}


def _table(table: Element) -> Part:
    rows = [[_row(list(cell)) for cell in row] for row in table]
    sides = [cell.get("columnalign", "center") for row in table[:1] for cell in row]
    if sides[:1] == ["right"] and table.get("displaystyle"):
        return {"type": "aligned", "rows": rows}
    return {"type": "matrix", "rows": rows, "left": set(sides) == {"left"}}


def _length(typed: str) -> float:
    """In ems."""
    if typed.startswith("negative"):
        return -0.17
    found = re.fullmatch(r"([+-]?(?:\d+\.?\d*|\.\d+))\s*([a-z]*)", typed)
    return float(found[1]) * _EMS.get(found[2], 0.1) if found else 0
