"""Walking a doctree for the CV. ``on_<class>`` converts one class of node, and its subclasses.

The doctree is only read, never resolved as a whole: that would repeat Sphinx's warnings, and the
text of every {bibliography}.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from docutils import nodes
from docutils.utils import get_source_line
from sphinx import addnodes
from sphinx.builders import Builder
from sphinx.util.tags import Tags

from scholarfolio.documents import content as tree
from scholarfolio.documents.content import Content, words, wrap
from scholarfolio.documents.links import Links
from scholarfolio.ext.documents.raw_html import Tagged
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.read.roles import locate
from scholarfolio.model.problems import Problem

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
    """Invisible and Admonition are mixed in after Element, which would match first."""
    names: list[str] = [each.__name__ for each in kind.__mro__]
    return sorted(names, key=lambda name: name in ("Element", "Node", "object"))


class Walker:
    def __init__(self, builder: Builder, links: Links) -> None:
        self.builder, self.links, self.env = builder, links, builder.env
        self.catalog, self.labels = links.catalog, domain_of(builder.env).site.labels
        self.docname = ""  #: the page that is being read
        self.problems: list[Problem] = []
        self._doctrees: dict[str, nodes.document] = {}

    def doctree(self, docname: str) -> nodes.document:
        if docname not in self._doctrees:
            self._doctrees[docname] = self.env.get_doctree(docname)
        return self._doctrees[docname]

    def convert(self, children: Iterable[nodes.Node]) -> Content:
        content: Content = []
        tagged = None
        for node in children:
            if isinstance(node, nodes.Text):
                content.append(words(node.astext()))
            elif not isinstance(node, nodes.raw):
                content += self._element(node)
            elif "html" in node["format"].split():  # the site shows no other format either
                tagged = tagged or Tagged(content, lambda to: self.links.typed_on(self.docname, to))
                for tag in tagged.read(node.astext()):
                    self.complain(node, f"the CV cannot show <{tag}>; use Markdown, or {_KEEP_OFF}")
        if tagged:
            tagged.close()
        return self.tidy(content)

    def tidy(self, content: Content) -> Content:
        """Entries that follow one another become one list."""
        result: Content = []
        for item in tree.merged(content):
            last = result[-1] if result else ""
            if (
                isinstance(item, dict)
                and isinstance(last, dict)
                and item["type"] == last["type"] == "entries"
            ):
                last["items"] += item["items"]
            else:
                result.append(item)
        return result

    def _element(self, node: Any) -> Content:
        for name in _lineage(node.__class__):
            if name in _WRAPPED:
                return wrap(_WRAPPED[name], self.convert(node.children))
            if name in _SILENT:
                break
            if rule := getattr(self, f"on_{name}", None):
                return list(rule(node))
        return []

    def complain(self, node: nodes.Element, message: str) -> None:
        source, line = get_source_line(node)
        where = locate(self.env, source or self.env.doc2path(self.docname), line)
        self.problems.append(Problem(where, message, "cv"))

    def withhold(self, node: nodes.Element) -> None:
        """Told of each part that the author keeps off the PDF."""

    def on_Element(self, node: nodes.Element) -> Content:
        """Cards, tabs and the like give up their frames. A childless node was going to be drawn."""
        is_plain = type(node).__module__ == nodes.__name__ or node.get("hidden")
        if not (node.children or is_plain or isinstance(node, nodes.TextElement)):
            self.complain(node, f"the CV cannot show this {node.tagname}; {_KEEP_OFF}")
        content = self.convert(node.children)
        if "sd-card-title" in node["classes"]:
            return wrap("label", content)
        is_block = isinstance(node, nodes.TextElement) and not isinstance(node, nodes.Inline)
        return wrap("paragraph", content) if is_block else content

    def on_only(self, node: addnodes.only) -> Content:
        own = (tag for tag in self.builder.tags if not re.fullmatch(r"(\w+_)?(dir)?html", tag))
        try:
            is_wanted = Tags([*own, "cv"]).eval_condition(node["expr"])
        except Exception:  # Sphinx reports it, and keeps the content
            is_wanted = True
        if not is_wanted:
            self.withhold(node)
        return self.convert(node.children) if is_wanted else []
