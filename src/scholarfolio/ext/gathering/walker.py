"""Walking a doctree for a document. ``on_<class>`` converts one class of node, and its subclasses.

The doctree is only read, never resolved as a whole: that would repeat Sphinx's warnings, and the
text of every {bibliography}.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

from docutils import nodes
from docutils.utils import get_source_line
from sphinx import addnodes

from scholarfolio.documents.content import merged, words, wrap
from scholarfolio.documents.model import Content
from scholarfolio.ext.compat import extensions
from scholarfolio.ext.core.nodes import locate
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.files.pointing import html_with_addresses
from scholarfolio.ext.gathering.output_html import OutputGatherer
from scholarfolio.ext.gathering.raw_html import HtmlGatherer
from scholarfolio.model.links import Link
from scholarfolio.model.problems import Location, Problem
from scholarfolio.outputs.gate import Copy

_WRAPPED = {
    "paragraph": "paragraph",
    "caption": "paragraph",
    "attribution": "paragraph",
    "emphasis": "emph",
    "title_reference": "emph",
    "strong": "strong",
    "subscript": "sub",
    "superscript": "sup",
    "literal": "code",
    "rubric": "label",
    "title": "label",
    "block_quote": "quote",
    "figure": "figure",
}
#: Notes to the build, and decoration.
_SILENT = {"Invisible", "system_message", "docinfo", "meta", "tabular_col_spec", "fontawesome"}
_KEEP_OFF = "put it in an {only} html block to keep it off the PDF"


@cache
def _lineage(kind: Any) -> list[str]:
    """List the names of a class and its bases, with the most general, such as Element, last."""
    names: list[str] = [each.__name__ for each in kind.__mro__]
    return sorted(names, key=lambda name: name in ("Element", "Node", "object"))


class Walker:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.env, self.fragments = edition, edition.env, edition.in_print.fragments
        self.site, self.labels = edition.site, edition.site.labels
        self.catalog = edition.site.catalog.for_print
        self.docname = ""  #: the page that is being read
        self.problems: list[Problem] = []
        self.linked: list[Copy] = []

    def address(self, typed: str) -> str:
        return self.site.urls.absolute(self.docname, typed)

    def convert(self, children: Iterable[nodes.Node]) -> Content:
        content: Content = []
        tagged = None
        for node in children:
            if isinstance(node, nodes.Text):
                content.append(words(node.astext()))
            elif not isinstance(node, nodes.raw):
                content += self._element(node)
            elif "html" in node["format"].split():  # the site shows no other format either
                self.note_addresses(node)
                kind = OutputGatherer if extensions.is_output_html(node) else HtmlGatherer
                tagged = tagged or kind(content, self.address)
                for tag in tagged.read(html_with_addresses(self.site, self.docname, node)):
                    self._report_lost(node, tag)
        if tagged:
            tagged.close()
        return merged(content)

    def _report_lost(self, node: nodes.raw, tag: str) -> None:
        if not extensions.is_output_html(node):
            self.complain(node, f"the CV cannot show <{tag}>; use Markdown, or {_KEEP_OFF}")
        elif tag != "script":
            message = "documents leave out what an output draws in HTML; have the cell show a PNG"
            self.problems.append(Problem(self.place_of(node), message, "note"))

    def _element(self, node: Any) -> Content:
        for name in _lineage(node.__class__):
            if name in _WRAPPED:
                return wrap(_WRAPPED[name], self.convert(node.children))
            if name in _SILENT:
                break
            if rule := getattr(self, f"on_{name}", None):
                return list(rule(node))
        return []

    def place_of(self, node: nodes.Element) -> Location:
        source, line = get_source_line(node)
        return locate(self.env, source or self.env.doc2path(self.docname), line)

    def complain(self, node: nodes.Element, message: str) -> None:
        self.problems.append(Problem(self.place_of(node), message, "cv"))

    def note_links(self, links: Iterable[tuple[Link, Location]]) -> None:
        """Have the files that these links name published, so that the document's links work."""
        files = (each for each in links if each[0].is_file and not self.catalog.page_at(each[0]))
        self.linked += (Copy(link.target, link.target, where) for link, where in files)

    def note_addresses(self, node: nodes.Element) -> None:
        """Have the files published that a node's bare links name. A document loads no file."""
        files = (
            file for address, file in node.attributes.get("files", {}).items() if address.is_link
        )
        self.linked += (Copy(f.target, f.target, self.place_of(node)) for f in files if f)

    def on_Element(self, node: nodes.Element) -> Content:
        """Convert any other node to its content, and report an extension's node that has none."""
        is_plain = type(node).__module__ == nodes.__name__ or node.get("hidden")
        if not (node.children or is_plain or isinstance(node, nodes.TextElement)):
            self.complain(node, f"the CV cannot show this {node.tagname}; {_KEEP_OFF}")
        content = self.convert(node.children)
        if "sd-card-title" in node["classes"]:
            return wrap("label", content)
        is_block = isinstance(node, nodes.TextElement) and not isinstance(node, nodes.Inline)
        return wrap("paragraph", content) if is_block else content

    def on_only(self, node: addnodes.only) -> Content:
        return self.convert(node.children)
