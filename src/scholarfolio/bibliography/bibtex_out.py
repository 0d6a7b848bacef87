"""Write BibTeX."""

import re
from collections.abc import Mapping

from scholarfolio.bibliography.syntax.braces import balance
from scholarfolio.model.paper import Paper

MONTH_NAMES = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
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
    """A field value that LaTeX accepts, and that reads back as this text."""
    escaped = _SEAM.sub("{}", _SPECIAL.sub(lambda char: _ESCAPES[char[0]], plain))
    if plain.count("$") > 1:  # Two of "\$" can be an exporter's way of writing a formula.
        escaped = escaped.replace(r"\$", r"\textdollar{}")
    return re.sub(r"(?<=\\textless\{\})(?=/?[A-Za-z])", "{}", escaped)


def bibtex_of(paper: Paper) -> str:
    """The entry that readers are offered."""
    return format_entry(paper.entry_type, paper.key, dict(paper.fields))


def format_entry(type: str, key: str, fields: Mapping[str, str]) -> str:
    """Lay out raw values as one entry, without a final newline. Empty fields are left out."""
    present = {name: value.strip() for name, value in fields.items() if value.strip()}
    width = max(map(len, present), default=0)
    lines = [f"  {name:<{width}} = {_delimited(name, value)}," for name, value in present.items()]
    return "\n".join([f"@{type}{{{key},", *lines, "}"])


def _delimited(name: str, value: str) -> str:
    if name == "month" and value in MONTH_NAMES:
        return value[:3].lower()  # The macro lets a style abbreviate or translate it.
    return "{" + balance(value) + "}"
