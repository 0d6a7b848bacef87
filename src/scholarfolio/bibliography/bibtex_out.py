"""Writing entries as BibTeX."""

from collections.abc import Iterable, Mapping

from scholarfolio.bibliography.syntax.braces import balance
from scholarfolio.model.paper import Paper

MONTH_NAMES = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip


def bibtex_of(paper: Paper) -> str:
    """Write the BibTeX entry that readers are offered for a paper."""
    return format_entry(paper.entry_type, paper.key, dict(paper.fields))


def bibtex_file(papers: Iterable[Paper]) -> str:
    return "\n".join(bibtex_of(paper) + "\n" for paper in papers)


def format_entry(type: str, key: str, fields: Mapping[str, str]) -> str:
    """Lay out raw values as one entry, without a final newline. Empty fields are left out."""
    present = {name: value.strip() for name, value in fields.items() if value.strip()}
    width = max(map(len, present), default=0)
    lines = [f"  {name:<{width}} = {delimited(name, value)}," for name, value in present.items()]
    return "\n".join([f"@{type}{{{key},", *lines, "}"])


def delimited(name: str, value: str) -> str:
    """Write a field's value as it stands after the "=": in braces, or as a month's macro."""
    if name == "month" and value in MONTH_NAMES:
        return value[:3].lower()  # The macro lets a style abbreviate or translate it.
    return "{" + balance(value) + "}"
