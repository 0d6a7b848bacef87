"""A formula as Office Math Markup, which Word shows and edits as an equation of its own."""

import re
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from scholarfolio.maths.tree import BRACES, LARGE_OPERATORS, Part, formula

_NAMESPACE = "http://schemas.openxmlformats.org/officeDocument/2006/math"
_LITERAL = frozenset("|()[]&#%_")
#: Where the operand of a sum or an integral ends.
_ENDS_OPERAND = tuple("=≠<>≤≥≈≡∼∈→⇒⟹+−±,;")


def to_omml(latex: str, *, block: bool) -> str | None:
    """Convert a formula to an ``m:oMath`` element, or return None if it cannot be typeset."""
    if (parts := formula(latex, block=block)) is None:
        return None
    return f'<m:oMath xmlns:m="{_NAMESPACE}">{_Writer(block).part(parts)}</m:oMath>'


def _tag(name: str, *content: str, **settings: object) -> str:
    """Write an element, with any settings in its first child."""
    inner = "".join(f"<m:{key} m:val={quoteattr(str(value))}/>" for key, value in settings.items())
    return f"<m:{name}>{_tag(name + 'Pr', inner) if inner else ''}{''.join(content)}</m:{name}>"


def _run(text: str, **settings: object) -> str:
    text = re.sub("[\ufe00-\ufe0f]", "", text)  # Word draws a variation selector as a box
    return _tag("r", f'<m:t xml:space="preserve">{escape(text)}</m:t>', **settings)


def _large_operator(part: Part) -> dict[str, Any] | None:
    if isinstance(part, str):
        part = {"type": "scripts", "body": part, "limits": False}
    if isinstance(part, dict) and part["type"] == "scripts" and isinstance(part["body"], str):
        return part if part["body"] in LARGE_OPERATORS else None
    return None


class _Writer:
    def __init__(self, block: bool) -> None:
        self.block = block

    def part(self, part: Part | None) -> str:
        if isinstance(part, str):
            # Unless it is marked as text, LibreOffice takes "|" for "or", and refuses "[0, 1)".
            return _run(part, nor=1) if part in _LITERAL else _run(part)
        if isinstance(part, dict) and not _large_operator(part):
            return self.construction(part)
        return self.row([part] if isinstance(part, dict) else part or [])

    def slot(self, name: str, part: Part | None) -> str:
        # Word marks an empty place with a dotted box.
        return _tag(name, self.part(part) or _run("\u200b"))

    def row(self, parts: list[Part]) -> str:
        made, position = "", 0
        while position < len(parts):
            part, position = parts[position], position + 1
            if not (operator := _large_operator(part)):
                made += self.part(part)
                continue
            ends = (n for n in range(position + 1, len(parts)) if parts[n] in _ENDS_OPERAND)
            end = next(ends, len(parts))
            made += self.nary(operator, parts[position:end])
            position = end
        return made

    def nary(self, node: dict[str, Any], operand: list[Part]) -> str:
        has_limits = self.block if node["limits"] is None else node["limits"]
        return _tag(
            "nary",
            _tag("sub", self.part(node.get("below"))),
            _tag("sup", self.part(node.get("above"))),
            self.slot("e", operand),
            chr=node["body"],
            limLoc="undOvr" if has_limits else "subSup",
            subHide=int("below" not in node),
            supHide=int("above" not in node),
        )

    def construction(self, node: dict[str, Any]) -> str:
        match node["type"]:
            case "text":
                style = "".join(name[0] for name in ("bold", "italic") if name in node["styles"])
                return _run(node["text"], sty=style) if style else _run(node["text"], nor=1)
            case "upright":
                return _run(node["text"], sty="p")
            case "space":
                ems, rest = divmod(min(max(node["width"], 0), 20), 1)
                return _run("\u2003" * int(ems) + "\u2009" * round(rest * 5))
            case "fraction" | "stack" as kind:
                halves = self.slot("num", node["above"]), self.slot("den", node["below"])
                return _tag("f", *halves, type="bar" if kind == "fraction" else "noBar")
            case "scripts":
                return self.scripts(node)
            case "fenced":
                return _tag(
                    "d", self.slot("e", node["body"]), begChr=node["open"], endChr=node["close"]
                )
            case "aligned":
                return self.aligned(node["rows"])
            case "matrix":
                return self.matrix(node)
            case "colour" | "big" | "middle" | "long":
                return self.part(node["body"])
        return self.around(node, self.slot("e", node["body"]))

    def around(self, node: dict[str, Any], body: str) -> str:
        match node["type"]:
            case "root":
                index = self.part(node["index"])
                return _tag("rad", _tag("deg", index), body, degHide=int(not index))
            case "accent":
                return _tag("acc", body, chr=node["mark"])
            case "primes":
                return _tag("sSup", body, self.slot("sup", "′" * node["count"]))
            case "spanned":
                side, other = ("top", "bot") if node["shape"].startswith("over") else ("bot", "top")
                if mark := BRACES.get(node["shape"]):
                    return _tag("groupChr", body, chr=mark, pos=side, vertJc=other)
                return _tag("bar", body, pos=side)
            case "cancel":
                hidden = dict.fromkeys(("hideTop", "hideBot", "hideLeft", "hideRight"), 1)
                return _tag("borderBox", body, **hidden, strikeBLTR=1)
            case "phantom":
                return _tag("phant", body, show=0)
        return _tag("borderBox", body)

    def scripts(self, node: dict[str, Any]) -> str:
        placed = {
            name: node[side] for name, side in (("sub", "below"), ("sup", "above")) if side in node
        }
        if placed and not node["limits"]:
            name = "s" + "".join(map(str.title, placed))
            scripts = (self.slot(*each) for each in placed.items())
            return _tag(name, self.slot("e", node["body"]), *scripts)
        made = self.part(node["body"])
        for name, script in placed.items():
            kind = "limLow" if name == "sub" else "limUpp"
            made = _tag(kind, _tag("e", made), self.slot("lim", script))
        return made

    def aligned(self, rows: list[list[Part]]) -> str:
        """Write aligned rows as a matrix, since LibreOffice prints the "&" of Word's own form."""
        width = max(map(len, rows), default=0)
        nothing: Part = {"type": "upright", "text": "\u200b"}  # an operand for a leading "="
        cells = [[[nothing, cell] for cell in row] + [[]] * (width - len(row)) for row in rows]
        return self.matrix({"rows": cells, "sides": (["right", "left"] * width)[:width]})

    def matrix(self, node: dict[str, Any]) -> str:
        if not node["sides"]:
            return ""
        columns = _tag("mcs", *(_tag("mc", count=1, mcJc=side) for side in node["sides"]))
        rows = (_tag("mr", *(self.slot("e", cell) for cell in row)) for row in node["rows"])
        return _tag("m", _tag("mPr", columns), *rows)
