"""Converting the nodes of ordinary Markdown, such as tables and links, to a document's content."""

import base64
import contextlib
import re
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote_to_bytes

from docutils import nodes
from sphinx import addnodes
from sphinx.locale import admonitionlabels
from sphinx.util import logging

from scholarfolio.content.reading.site_files.files import Unusable, find_image
from scholarfolio.content.reading.site_files.heic import HEIC_SUFFIXES
from scholarfolio.documents import model
from scholarfolio.documents.content import from_spans, joined, link, words, wrap
from scholarfolio.documents.model import Content
from scholarfolio.documents.page_breaks import is_page_break
from scholarfolio.documents.pdf.stage import OURS
from scholarfolio.ext.compat import bibtex
from scholarfolio.ext.core.fragments import resolved
from scholarfolio.ext.core.nodes import PageBreakNode, latex_of, ref_of
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.files.named import admit
from scholarfolio.ext.files.pointing import link_address, linked_file
from scholarfolio.ext.gathering.walker import Walker
from scholarfolio.ext.markdown.formulas.completion import uses_our_maths
from scholarfolio.ext.markdown.notebooks import work_folder
from scholarfolio.maths.mathml import to_mathml
from scholarfolio.maths.tree import formula
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import FileMissing, Location
from scholarfolio.model.typed_text import ESCAPE_CODE
from scholarfolio.outputs.gate import Copy, Withheld
from scholarfolio.outputs.pictures import Picture, printable
from scholarfolio.references.style import linked_citation
from scholarfolio.storage.scratch import scratch_folder

_NUMBERINGS = {"loweralpha": "a.", "upperalpha": "A.", "lowerroman": "i.", "upperroman": "I."}
_POINTS = {"": 0.75, "px": 0.75, "pt": 1, "em": 10.5, "mm": 2.835, "cm": 28.35, "in": 72}


class Markdown(Walker):
    def __init__(self, edition: Edition) -> None:
        super().__init__(edition)
        self.files: dict[str, bytes] = {}
        self.undescribed: list[Location] = []  #: the pictures that have no description
        self._footnotes: dict[tuple[str, str], int] = {}

    # Blocks

    def on_section(self, node: nodes.section) -> Content:
        title, body = self.convert(node[0].children), self.convert(node.children[1:])
        # A heading typed on its own says something; one whose list came out empty does not.
        is_alone = all(isinstance(child, nodes.target) for child in node.children[1:])
        is_filled = not all(map(is_page_break, body))
        return [model.Section(title, body)] if is_filled or is_alone else body

    def on_transition(self, node: nodes.transition) -> Content:
        return [] if "footnotes" in node["classes"] else [model.Break("rule")]

    def on_PageBreakNode(self, node: PageBreakNode) -> Content:
        return [model.Break("pagebreak")]

    def on_bullet_list(self, node: nodes.Element) -> Content:
        return [model.ItemList(self._items(node))]

    def on_enumerated_list(self, node: nodes.Element) -> Content:
        numbering = _NUMBERINGS.get(node.get("enumtype", ""), "1.")
        return [model.ItemList(self._items(node), int(node.get("start", 1)), numbering)]

    def _items(self, node: nodes.Element) -> list[Content]:
        return [self._unwrapped(item.children) for item in node.children]

    def _unwrapped(self, children: Iterable[nodes.Node]) -> Content:
        content = self.convert(children)
        match content:
            case [model.Styled("paragraph", first), *rest]:
                return [*first, *rest]
        return content

    def on_definition_list_item(self, node: nodes.Element) -> Content:
        terms = [self.convert(term.children) for term in node.children[:-1]]
        body = self.convert(node.children[-1].children)
        return [model.Definition(joined(terms, ", "), body)]

    on_field = on_definition_list_item

    def on_line(self, node: nodes.line) -> Content:
        return [*self.convert(node.children), model.Break()]

    def on_literal_block(self, node: nodes.Element) -> Content:
        return [model.Listing(ESCAPE_CODE.sub("", node.astext()).rstrip("\n"))]

    on_doctest_block = on_literal_block

    def on_Admonition(self, node: nodes.Element) -> Content:
        name = str(admonitionlabels.get(node.tagname, ""))
        return wrap("quote", wrap("label", [name] if name else []) + self.convert(node.children))

    def on_table(self, node: nodes.table) -> Content:
        content: Content = []
        caption = [c for t in node.children if isinstance(t, nodes.title) for c in t.children]
        for group in (child for child in node.children if isinstance(child, nodes.tgroup)):
            rows = {
                part.tagname: [[self._cell(cell) for cell in row.children] for row in part.children]
                for part in group.children
                if isinstance(part, nodes.thead | nodes.tbody)
            }
            head, body = rows.get("thead", []), rows.get("tbody", [])
            content.append(model.Table(group["cols"], self.convert(caption), head, body))
        return content

    def _cell(self, cell: Any) -> model.Cell:
        sides = (name[5:] for name in cell["classes"] if name.startswith("text-"))
        columns, rows = (cell.get(name, 0) + 1 for name in ("morecols", "morerows"))
        return model.Cell(self._unwrapped(cell.children), columns, rows, next(sides, ""))

    # Mathematics and images

    def on_math(self, node: nodes.Element) -> Content:
        latex, is_block = latex_of(node), isinstance(node, nodes.math_block)
        if not latex:  # it only defines macros
            return []
        if (parts := formula(latex, block=is_block)) is not None:
            return [model.Formula(latex, is_block, parts, node.get("number"))]
        if not uses_our_maths(self.env.config) or to_mathml(latex, block=is_block):
            # Otherwise the page has reported it.
            message = "the CV shows this formula as typed; use only standard LaTeX commands"
            self.complain(node, message)
        typed = wrap("code", [words(node.astext())])
        return wrap("paragraph", typed) if is_block else typed

    on_math_block = on_math

    def on_image(self, node: nodes.image) -> Content:
        alt, uri = words(node.get("alt", "")), node["uri"]
        if node.get("withheld"):
            return [alt]
        try:
            picture = self._pasted(uri) if uri.startswith("data:") else self._picture(uri)
        except Withheld:  # found damaged, and reported, when the web's pictures were made
            return [alt]
        except Unusable as cause:
            # Sphinx has looked for the file of its "*" candidate, and reported a missing one.
            if not (isinstance(cause.args[0], FileMissing) and "*" in node.get("candidates", ())):
                self.complain(node, f"the CV leaves out an image: {cause}")
            return [alt]
        name = f"/{OURS}/{Path(picture.path).name}"
        self.files[name] = picture.data
        image = model.Image(
            name, alt if alt.strip() else None, *_size(node), picture.width * _POINTS["px"]
        )
        if not image.alt:
            self.undescribed.append(self.place_of(node))
        is_inline = isinstance(node.parent, nodes.TextElement)
        return [image] if is_inline else wrap("paragraph", [image])

    def _picture(self, uri: str) -> Picture:
        root = Path(self.env.srcdir)
        is_plot = (root / uri).resolve().parent == work_folder(self.edition).resolve()
        is_private = self.edition.shared.gate.is_private(uri)  # and so perhaps behind a link
        if uri.lower().endswith(HEIC_SUFFIXES):  # the web's pictures may have asked for the extra
            admit(self.edition, uri, self.docname)
        path = uri if is_plot or is_private else find_image(root, uri, [""])
        picture = printable(admit(self.edition, path, self.docname), self.edition.shared.cache)
        if not picture:
            raise Unusable(f'"{path}" is damaged or too large; save it as JPEG or PNG')
        return picture

    def _pasted(self, uri: str) -> Picture:
        """Read a picture that is held in its own address, as one pasted into a notebook is."""
        kind, _, typed = uri.partition(",")
        with contextlib.suppress(ValueError), scratch_folder() as folder:
            file = Path(folder, "pasted.svg" if "svg" in kind else "pasted")
            data = unquote_to_bytes(typed)
            file.write_bytes(base64.b64decode(data) if kind.endswith("base64") else data)
            if picture := printable(file, self.edition.shared.cache):
                return picture
        raise Unusable("a pasted picture is damaged or too large; save it as JPEG or PNG")

    def on_inline(self, node: nodes.inline) -> Content:
        # As typed: on a machine with no emoji font, the emoji itself would cost the whole PDF.
        return [node["shortcodes"]] if "shortcodes" in node else self.on_Element(node)

    # Links and notes

    def on_reference(self, node: nodes.Element) -> Content:
        if file := linked_file(self.site, node):
            self.note_links([(file, self.place_of(node))])
            return link(self.site.urls.to(file), self.convert(node.children))
        self.note_addresses(node)
        address = link_address(self.site, self.docname, node) or f"#{node.get('refid', '')}"
        if node.get("filename"):  # a download
            source = self.env.relfn2path(node["reftarget"], self.docname)[0]
            self.linked.append(Copy(f"_downloads/{node['filename']}", source, self.place_of(node)))
            address = f"{self.site.urls.on(self.docname).up}_downloads/{quote(node['filename'])}"
        return link(self.address(address), self.convert(node.children))

    def on_pending_xref(self, node: addnodes.pending_xref) -> Content:
        if "file" in node:
            return self.on_reference(node)
        if not (ref := ref_of(node)):
            # The web page reports a broken link, if it has the link.
            with nullcontext() if node.get("only_in_print") else logging.suppress_logging():
                holder = nodes.inline("", "", node.deepcopy())
                done = resolved(self.edition.app.builder, [holder], self.docname)
            return self.convert(done.children)
        found = self.catalog.find(ref)
        name: Content = [self.catalog.name_of(ref)]
        if node["refexplicit"]:
            name = self.convert(node.children)
        elif isinstance(found, Paper):
            name = from_spans(found.title.spans, links=False)
        return link(self.site.urls.to(found), name)

    def on_footnote_reference(self, node: nodes.footnote_reference) -> Content:
        if (note := self.fragments.doctree(self.docname).ids.get(node.get("refid", ""))) is None:
            return wrap("sup", self.convert(node.children))
        is_new = (key := (self.docname, node["refid"])) not in self._footnotes
        number = self._footnotes.setdefault(key, len(self._footnotes) + 1)
        body = self._unwrapped(note.children[1:]) if is_new else None
        return [model.Footnote(number, body)]

    def on_footnote(self, node: nodes.footnote) -> Content:
        return [] if node["backrefs"] else self.convert(node.children[1:])

    def on_citation(self, node: nodes.citation) -> Content:
        return [model.Reference(f"[{node[0].astext()}]", self._unwrapped(node.children[1:]))]

    def on_bibliography(self, node: nodes.Element) -> Content:
        content: Content = []
        for label, paper in bibtex.entries_of(self.env, node):
            spans = linked_citation(self.site.style, paper, self.labels).spans
            content.append(model.Reference(f"[{label}]", from_spans(spans)))
        return content


def _size(node: nodes.image) -> tuple[float | None, float | None, float | None]:
    """Return an image's width and height in points, and its share of the line."""
    size: dict[str, float | None] = dict.fromkeys(("width", "height", "share"))
    for side in ("width", "height"):
        if found := re.fullmatch(r"(\d+(?:\.\d+)?)\s*(\w*|%)", str(node.get(side, ""))):
            value = float(found[1]) * node.get("scale", 100) / 100
            if found[2] in _POINTS and value:
                size[side] = value * _POINTS[found[2]]
            elif side == "width" and found[2] == "%":
                size["share"] = min(value, 100) / 100
    if (size["width"] or 0) > 450:  # wider than the text
        size["share"] = 1
    return size["width"], size["height"], size["share"]
