"""Replacing our placeholders from the Catalog, as each page is written."""

from typing import Any

from docutils import nodes
from sphinx.addnodes import download_reference, pending_xref
from sphinx.transforms.post_transforms import SphinxPostTransform

from scholarfolio.ext.build.translations import address_in_other_language, translated_anchor
from scholarfolio.ext.build.write.automatic import add_to_page
from scholarfolio.ext.compat import myst_names
from scholarfolio.ext.core.canvas import Canvas, link
from scholarfolio.ext.core.nodes import CardNode, ListNode, ref_of
from scholarfolio.ext.core.state import Edition, edition_of
from scholarfolio.ext.features.empty_sections import remove_empty_sections
from scholarfolio.ext.features.entries.calendar_link import add_calendar_link
from scholarfolio.ext.features.entries.timeline import draw_timelines
from scholarfolio.ext.features.landing.blocks import draw_blocks
from scholarfolio.ext.features.lists import LISTS
from scholarfolio.ext.features.mentions import draw_mention
from scholarfolio.ext.features.papers import paper_card
from scholarfolio.ext.files.pointing import (
    address_of_generated_target,
    html_with_addresses,
    link_address,
    linked_file,
)


class FillPlaceholders(SphinxPostTransform):
    default_priority = 4  # before sphinxcontrib-bibtex (5) and MyST (9) resolve what we copy in

    def run(self, **kwargs: Any) -> None:
        canvas = Canvas(edition_of(self.env), self.env.docname, self.document)
        site, docname = canvas.site, canvas.docname
        if self.document.get("source") != docname:  # a typed page, and not a piece of one
            remove_empty_sections(canvas)
            if site.is_website:
                add_to_page(canvas)
        while lists := self._find(ListNode):  # the entries of one list may hold another
            for node in lists:
                _swap(node, LISTS[node["query"].name].draw(node["query"], canvas))
        for node in self._find(CardNode):
            _swap(node, paper_card.draw(node, canvas))
        draw_timelines(canvas)
        add_calendar_link(canvas)
        if site.is_website:
            draw_blocks(canvas)
        self._point_at_files(canvas)
        for node in self._find(pending_xref):
            if ref := ref_of(node):
                _swap(node, [draw_mention(node, ref, canvas)])
            elif address := _address(canvas.edition, node):
                _swap(node, [_link_like(node, address)])
            elif anchor := node.get("reftargetid"):
                anchor = myst_names.heading_anchor(self.env, node["reftarget"], anchor)
                node["reftargetid"] = translated_anchor(canvas.edition, node["reftarget"], anchor)

    def _point_at_files(self, canvas: Canvas) -> None:
        site = canvas.site
        for node in self._find(pending_xref) + self._find(download_reference):
            if (file := linked_file(site, node)) and (site.is_website or "filename" not in node):
                _swap(node, [_link_like(node, canvas.urls.to(file) if site.is_website else "")])
        for node in self._find(nodes.Element):
            if site.is_website and "files" in node:
                if isinstance(node, nodes.raw):
                    node[:] = [nodes.Text(html_with_addresses(site, canvas.docname, node))]
                else:
                    node["refuri"] = link_address(site, canvas.docname, node)
                del node["files"]

    def _find(self, kind: type[nodes.Element]) -> list[nodes.Element]:
        return list(self.document.findall(kind))


def _address(edition: Edition, link: nodes.Element) -> str:
    """Return the address of a link that Sphinx and MyST would not resolve rightly, or ""."""
    is_markdown = link["reftype"] == "myst"
    return address_in_other_language(edition, link) or (
        address_of_generated_target(edition, link) if is_markdown else ""
    )


def _link_like(typed: nodes.Element, address: str) -> nodes.Element:
    """Make a finished link with the words, title and classes of a Markdown link."""
    is_empty = not typed.astext() and not typed.next_node(nodes.image)
    made = link(address, *([nodes.literal("", typed["reftarget"])] if is_empty else typed.children))
    made["classes"] = typed["classes"]
    if "reftitle" in typed:
        made["reftitle"] = typed["reftitle"]
    return made


def _swap(old: nodes.Element, new: list[nodes.Node]) -> None:
    """Replace a node, and keep any label that points at that node."""
    if old["ids"] and not (
        new and isinstance(new[0], nodes.Element) and new[0]["ids"] == old["ids"]
    ):
        new = [nodes.target(ids=old["ids"]), *new]
    old.parent.replace(old, new)
