"""Showing on one page what was typed on another: an entry, or a paper's summary."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from docutils import nodes
from markupsafe import Markup
from sphinx import addnodes
from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.errors import NoUri
from sphinx.util import docname_join
from sphinx.util.docutils import new_document
from sphinxcontrib.bibtex.nodes import bibliography

from scholarfolio.ext.compat import html_builder, myst_names
from scholarfolio.ext.core.nodes import CardNode, EntryNode


class Fragments:
    def __init__(self, builder: Builder, load: Callable[[str], nodes.document]) -> None:
        """Take the function ``load``, which gives a page's doctree for one audience."""
        self.builder = builder
        self._load = lru_cache(maxsize=16)(load)  # for a page, such as a lab's news, in many CVs
        self._doctrees: dict[str, nodes.document] = {}
        self._copies: Counter[str] = Counter()

    def doctree(self, docname: str) -> nodes.document:
        """Return a page's doctree as it was read. Callers share it, and must not change it."""
        if docname not in self._doctrees:
            self._doctrees[docname] = self._load(docname)
        return self._doctrees[docname]

    def forget_doctrees(self) -> list[str]:
        """Free the doctrees that were loaded so far, and return their pages' names."""
        loaded, self._doctrees = self._doctrees, {}
        return sorted(loaded)

    def original(self, docname: str, anchor: str) -> nodes.Element:
        return self.doctree(docname).ids[anchor]

    def copy(self, docname: str, anchor: str, onto: str) -> nodes.Element:
        """Copy an entry or card, with its links made to work from the page ``onto``."""
        fragment = self.original(docname, anchor).deepcopy()
        self.transplant(fragment, docname, onto)
        return fragment

    def transplant(self, fragment: nodes.Element, origin: str, onto: str) -> None:
        for node in list(fragment.findall(nodes.Element)):
            node["ids"], node["names"], node["backrefs"] = [], [], []
            if node.get("block") == "hero":  # it opens its own page alone
                del node["block"]
            numbered = nodes.figure | nodes.table | nodes.math_block | nodes.section
            if isinstance(node, numbered) or node.get("literal_block"):
                # Sphinx insists that what could be numbered has an id.
                self._copies[onto] += 1
                node["ids"], node["number"] = [f"copy-{self._copies[onto]}"], None
            if isinstance(node, EntryNode | CardNode):
                node["elsewhere"] = True
            elif isinstance(node, nodes.footnote | bibliography):  # marks link to the original
                node.parent.remove(node)
            elif isinstance(node, nodes.footnote_reference):
                mark = nodes.superscript("", node.astext())
                node.parent.replace(node, self._link(origin, node.get("refid", ""), onto, mark))
            elif isinstance(node, nodes.reference) and "refid" in node:
                node.parent.replace(node, self._link(origin, node["refid"], onto, *node.children))
            elif isinstance(node, addnodes.pending_xref):
                self._retarget(node, origin, onto)

    def _retarget(self, node: addnodes.pending_xref, origin: str, onto: str) -> None:
        node["refdoc"], node["origin"] = onto, origin
        page = docname_join(origin, node["reftarget"])
        is_bare_name = node["reftype"] in ("myst", "any") and not node["refdomain"]
        if anchor := myst_names.local_anchor(node):
            node.parent.replace(node, self._link(origin, anchor, onto, *node.children))
        elif node["reftype"] == "doc" or (is_bare_name and page in self.builder.env.all_docs):
            node["reftarget"] = f"/{page}"

    def _link(self, docname: str, anchor: str, onto: str, *children: nodes.Node) -> nodes.Element:
        try:
            address = f"{self.builder.get_relative_uri(onto, docname)}#{anchor}"
        except NoUri:
            return nodes.inline("", "", *children)
        return nodes.reference("", "", *children, refuri=address, internal=True)


def resolved(builder: Builder, content: list[nodes.Node], docname: str) -> nodes.document:
    """Make a finished document of these nodes, for a page that has no doctree of its own."""
    document = new_document(docname)
    document.settings.env = builder.env
    document.extend(content)
    builder.env.resolve_references(document, docname, builder)
    return document


def html_of(builder: Builder, content: list[nodes.Node], docname: str) -> Markup:
    assert isinstance(builder, StandaloneHTMLBuilder)
    html_builder.start_page(builder, docname)
    return Markup(html_builder.body_html(builder, resolved(builder, list(content), docname)))
