"""The buttons that lead to a page's PDF and Word files."""

from scholarfolio.ext.components.canvas import Canvas, Nodes
from scholarfolio.ext.site import Site

FORMAT_NAMES = {"pdf": "PDF", "docx": "Word"}


def files_of(site: Site, docname: str) -> list[tuple[str, str]]:
    """The name of each format in which this page was published, and the file's path."""
    found = ((name, f"{docname}.{form}") for form, name in FORMAT_NAMES.items())
    return [(name, path) for name, path in found if path in site.documents]


def draw(canvas: Canvas) -> Nodes:
    files = files_of(canvas.site, canvas.docname)
    return [canvas.html("pages", "downloads", files)] if files else []
