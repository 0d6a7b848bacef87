"""Converting the MathML that publishers send to LaTeX."""

from scholarfolio.bibliography.latex.escaping import escape
from scholarfolio.bibliography.latex.tags import Element

#: MathML's layouts, each with the LaTeX that its children go into.
_LAYOUTS = {
    "msub": "{%s}_{%s}",
    "msup": "{%s}^{%s}",
    "msubsup": "{%s}_{%s}^{%s}",
    "munder": "{%s}_{%s}",
    "munderover": "{%s}_{%s}^{%s}",
    "mfrac": r"\frac{%s}{%s}",
}
_ACCENTS = {
    "¯‾―_\u0304\u0305": "overline",
    "^ˆ\u0302": "hat",
    "~˜∼\u0303": "tilde",
    "→\u20d7": "vec",
}
_IN_MATH = {
    **{ord(c): "\\" + c for c in "#$%&_"},
    **dict.fromkeys(range(0x2061, 0x2065), ""),  # invisible operators
    ord("{"): r"\lbrace ",
    ord("}"): r"\rbrace ",
    ord("\\"): r"\backslash ",
    ord("^"): r"\wedge ",
    ord("~"): r"\sim ",
}


def mathml_to_latex(node: Element | str, *, in_latex: bool = False) -> str:
    """Convert MathML to LaTeX. Pass ``in_latex`` if it is from a field, and so already escaped."""
    if isinstance(node, str):
        return node.strip() if in_latex else node.strip().translate(_IN_MATH)
    if node.name.startswith("annotation"):
        return ""
    if node.name == "mtext" and node.text.strip():
        return rf"\text{{{node.text if in_latex else escape(node.text)}}}"
    children = [child for child in node.children if isinstance(child, Element) or child.strip()]
    parts = [mathml_to_latex(child, in_latex=in_latex) for child in children]
    if not node.elements:
        text = "".join(parts)
        return rf"\mathrm{{{text}}}" if len(text) > 1 and text.isalpha() else text
    if node.name in _LAYOUTS and _LAYOUTS[node.name].count("%s") == len(parts):
        return _LAYOUTS[node.name] % tuple(parts)
    if node.name == "mroot" and len(parts) == 2:
        return rf"\sqrt[{parts[1]}]{{{parts[0]}}}"
    if node.name == "mover" and len(parts) == 2:
        mark = node.elements[-1].text.strip()
        accent = next((name for marks, name in _ACCENTS.items() if mark and mark in marks), "")
        return f"\\{accent}{{{parts[0]}}}" if accent else _LAYOUTS["msup"] % tuple(parts)
    if node.name == "mmultiscripts":
        return _scripts(parts, [getattr(child, "name", "") for child in children])
    if node.name == "mfenced":
        return f"({','.join(parts)})"
    return rf"\sqrt{{{''.join(parts)}}}" if node.name == "msqrt" else "".join(parts)


def _scripts(parts: list[str], names: list[str]) -> str:
    """Convert ``mmultiscripts``: a base, the scripts after it, then the scripts before it."""

    def written(scripts: list[str]) -> str:
        return "".join(f"{{}}{'_^'[n % 2]}{{{s}}}" for n, s in enumerate(scripts) if s)

    split = names.index("mprescripts") if "mprescripts" in names else len(names)
    return written(parts[split + 1 :]) + parts[0] + written(parts[1:split])
