"""Escaping plain text for LaTeX."""

import re

_ESCAPES = {
    **{char: "\\" + char for char in "&%$#_"},
    "\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}",
    "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "`": r"\textasciigrave{}",
    "<": r"\textless{}", ">": r"\textgreater{}",
}  # fmt: skip
_SPECIAL = re.compile(r"[&%$#_\\{}~^`<>]")
#: Places where two characters would otherwise be read as a ligature, tag, entity or link.
_SEAM = re.compile(r"(?<=-)(?=-)|(?<=')(?=')|(?<=\\&)(?=(?:\\#)?\w+;)|(?<=\])(?=\(http)|(?=─)")


def escape(plain: str) -> str:
    """Escape a text so that LaTeX accepts it, and so that it reads back from a field unchanged."""
    escaped = _SEAM.sub("{}", _SPECIAL.sub(lambda char: _ESCAPES[char[0]], plain))
    return without_dollar_pairs(re.sub(r"(?<=\\textless\{\})(?=/?[A-Za-z])", "{}", escaped))


def without_dollar_pairs(latex: str) -> str:
    r"""Respell ``\$`` if it occurs twice, since some exporters write a formula in that way."""
    return latex.replace(r"\$", r"\textdollar{}") if latex.count(r"\$") > 1 else latex
