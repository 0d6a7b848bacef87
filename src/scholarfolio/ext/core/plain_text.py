"""The plain words of a doctree's nodes, for search, feeds, cards and descriptions."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.util import docname_join

from scholarfolio.ext.core.nodes import (
    CardNode,
    EntryNode,
    ListNode,
    is_invisible,
    latex_of,
    ref_of,
)
from scholarfolio.maths.plain import as_plain_text
from scholarfolio.model.html_syntax import COMMENT, TAG, whole_element
from scholarfolio.model.links import Phrase, Ref
from scholarfolio.model.problems import Location
from scholarfolio.model.typed_text import ESCAPE_CODE

_SILENT = (
    *(EntryNode, CardNode, ListNode),
    *(nodes.Invisible, nodes.system_message, nodes.docinfo, nodes.footnote_reference),
)
_TAG = re.compile(rf"{whole_element('script|style')}|{COMMENT}|{TAG}|<[^<>]*>", re.DOTALL | re.I)
#: Tags that can stand inside a word, as in H<sub>2</sub>O.
_WITHIN_WORD = re.compile(
    r"</?(?:abbr|b|code|em|font|i|ins|mark|s|small|strong|sub|sup|u|var|wbr)[\s/>]", re.I
)


def phrase(found: Iterable[nodes.Node | None], skip: nodes.Node | None = None) -> Phrase:
    """Return the words of these nodes, with a line break after each paragraph."""
    pieces = [piece for node in found if node is not None for piece in _pieces(node, skip)]
    merged: list[str | Ref] = []
    for is_text, run in groupby(pieces, key=lambda piece: isinstance(piece, str)):
        items = list(run)
        merged += ["".join(map(str, items))] if is_text else items
    if merged and isinstance(merged[-1], str):
        merged[-1] = merged[-1].rstrip()
    return tuple(piece for piece in merged if piece)


def heading_text(node: nodes.Node) -> str:
    """Return the words of a heading whose links are resolved."""
    if is_invisible(node) or isinstance(node, nodes.math | nodes.raw):
        return "".join(map(str, _pieces(node, None)))
    return "".join(map(heading_text, node.children)) if node.children else node.astext()


def _pieces(node: nodes.Node, skip: nodes.Node | None) -> Iterator[str | Ref]:
    if is_invisible(node):
        return
    if isinstance(node, nodes.Text):
        yield ESCAPE_CODE.sub("", node.astext()).replace("\n", " ")
    elif isinstance(node, nodes.raw):
        yield _without_tags(node.astext()) if node["format"] == "html" else ""
    elif isinstance(node, nodes.math | nodes.math_block):
        yield as_plain_text(latex_of(node)) + ("\n" if isinstance(node, nodes.math_block) else "")
    elif isinstance(node, pending_xref) and not ref_of(node) and not node.get("refexplicit"):
        yield _stand_in(node)
    elif isinstance(node, nodes.Element) and not isinstance(node, _SILENT) and node is not skip:
        if (ref := ref_of(node)) and not node["refexplicit"]:
            yield ref
            return
        for child in node.children:
            yield from _pieces(child, skip)
        if isinstance(node, nodes.TextElement) and not isinstance(node, nodes.Inline):
            yield "\n"


def _without_tags(raw: str) -> str:
    return html.unescape(_TAG.sub(lambda tag: "" if _WITHIN_WORD.match(tag[0]) else " ", raw))


def _stand_in(link: pending_xref) -> str | Ref:
    """Give stand-in words for a link, whose own words are known only once it is resolved."""
    if link["refdomain"] == "cite":
        return str(link.get("words", "[…]"))
    here, target = link.get("refdoc", ""), link["reftarget"]
    if "doc" not in (link["refdomain"], link["reftype"]):
        return link.astext()
    page = docname_join(here, target) if link["reftype"] == "doc" else target
    return Ref("page", page, Location(here), here)
