"""The starter's templates, and the names that are filled into them."""

import json
import re
from importlib import resources
from string import Template

from scholarfolio.i18n.labels import Labels
from scholarfolio.model.problems import UserError

#: The documents that come with the package: Markdown pages, to export or to copy and edit.
DOCUMENTS = ("short-cv", "report", "publications")


def verbatim(template: str) -> bytes:
    """Read a template as it is."""
    # The suffix keeps Sphinx, git and the linters from taking these for this repository's own.
    return (resources.files(__package__) / "files" / f"{template}.in").read_bytes()


def fill(template: str, /, **values: str) -> bytes:
    return Template(verbatim(template).decode()).substitute(values).encode()


def document_page(name: str, labels: Labels, year: int) -> str:
    """Write one of DOCUMENTS, with headings in the labels' language. A report is for ``year``."""
    text = re.sub(r"\$\[(.+)\]", lambda label: labels(label[1]), verbatim(f"{name}.md").decode())
    return text.replace("$year", str(year))


def tidy_title(typed: str) -> str:
    """Put a name or title on one line, and refuse one that is empty or is not text."""
    title = " ".join(typed.split())
    if not title:
        raise UserError('the name is empty; give one in quotes, such as "Ada Okafor"')
    if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", title):
        raise UserError(f"the name {title!a} has a character that is not text; type it again")
    return title


def as_code(value: object) -> str:
    """Write text, or lists and mappings of text, as Python. TOML reads such a string alike."""
    return json.dumps(value, ensure_ascii=False)
