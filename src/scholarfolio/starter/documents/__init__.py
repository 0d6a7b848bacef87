"""The documents that come with the package: Markdown pages, to export or to copy and edit."""

import re
from importlib import resources

from scholarfolio.i18n.labels import Labels

DOCUMENTS = ("short-cv", "report", "publications")


def document_page(name: str, labels: Labels, year: int) -> str:
    """The page, with its headings in the labels' language. A report is for this year."""
    text = (resources.files(__package__) / f"{name}.md.in").read_text("utf-8")
    return re.sub(r"\$\[(.+)\]", lambda label: labels(label[1]), text).replace("$year", str(year))
