"""Writing a labelled reference, such as "[1] …", as an item of its list for screen readers."""

from docutils import nodes
from sphinx.writers.html5 import HTML5Translator


def visit(writer: HTML5Translator, node: nodes.citation) -> None:
    """Replace docutils' role, which ARIA has deprecated and does not allow in a list."""
    type(writer).visit_citation(writer, node)
    writer.body[-1] = writer.body[-1].replace('role="doc-biblioentry"', 'role="listitem"')


def depart(writer: HTML5Translator, node: nodes.citation) -> None:
    type(writer).depart_citation(writer, node)
