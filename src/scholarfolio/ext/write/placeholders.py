"""Replacing our placeholders from the Catalog, as each page is written."""

from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform

from scholarfolio.content.lists import select_entries
from scholarfolio.ext.components.canvas import HtmlPainter, Painter
from scholarfolio.ext.components.entry import lay_out_entries
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.nodes import CardNode, ListNode
from scholarfolio.ext.read.html_files import point_html_at_files
from scholarfolio.ext.read.roles import ref_of
from scholarfolio.ext.write.automatic import add_to_page
from scholarfolio.model.query import Query


class Fill(SphinxPostTransform):
    default_priority = 4  # before sphinxcontrib-bibtex (5) and MyST (9) resolve what we copy in

    def run(self, **kwargs: Any) -> None:
        site, docname = domain_of(self.env).site, self.env.docname
        painter = (HtmlPainter if site.is_website else Painter)(site, docname, self.document)
        if isinstance(painter, HtmlPainter) and self.document.get("source") != docname:
            add_to_page(painter)
        for node in self._find(ListNode):
            query: Query = node["query"]
            if query.name == "entries":
                found = [entry for entry in select_entries(site.catalog, query) if entry.on_web]
                _swap(node, [site.fragments.copy(e.docname, e.anchor, docname) for e in found])
        for node in self._find(ListNode):
            _swap(node, painter.list(node["query"]))
        for node in self._find(CardNode):
            _swap(node, painter.card(node))
        lay_out_entries(self.document, painter)
        if site.is_website:
            point_html_at_files(self.document, site.views.at(docname).file)
        for node in self._find(pending_xref):
            if ref := ref_of(node):
                _swap(node, [painter.mention(ref, node.children if node["refexplicit"] else None)])
            elif node["reftype"] == "myst" and (address := painter.generated_address(node)):
                _swap(node, [painter.link(address, *node.children)])

    def _find(self, kind: type[nodes.Element]) -> list[nodes.Element]:
        return list(self.document.findall(kind))


def _swap(old: nodes.Element, new: list[nodes.Node]) -> None:
    """Replace a node, keeping any label that points at it."""
    if old["ids"] and not (
        new and isinstance(new[0], nodes.Element) and new[0]["ids"] == old["ids"]
    ):
        new = [nodes.target(ids=old["ids"]), *new]
    old.parent.replace(old, new)


def setup(app: Sphinx) -> None:
    app.add_post_transform(Fill)
