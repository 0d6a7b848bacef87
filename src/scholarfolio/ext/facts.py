"""Recording, from a page's finished doctree, the facts that the Catalog is made of."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from scholarfolio.content.slugs import slugify, unused
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.maths import unreadable_maths
from scholarfolio.ext.nodes import CardNode, EntryNode, ListNode, body_of, part_of
from scholarfolio.ext.roles import ref_of
from scholarfolio.model.entry import Entry
from scholarfolio.model.facts import Facts, Summary
from scholarfolio.model.problems import Problem
from scholarfolio.model.refs import Phrase, Ref

_OURS = (EntryNode, CardNode, ListNode)
_SILENT = (*_OURS, nodes.Invisible, nodes.system_message, nodes.docinfo, nodes.footnote_reference)
_TAG = re.compile(r"<(script|style)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)|<[^<>]*>", re.DOTALL | re.I)


def _record(app: Sphinx, doctree: nodes.document) -> None:
    env = app.env
    # Navigation comes from the tree, so no page needs a toctree to hold it.
    env.metadata[env.docname].setdefault("orphan", "")
    ours = [node for node in doctree.findall(nodes.Element) if isinstance(node, _OURS)]
    problems = [problem for node in ours for problem in node.attributes.pop("problems", ())]
    entries = [_entry(node, doctree) for node in ours if isinstance(node, EntryNode)]
    summaries = [_summary(node, doctree) for node in ours if isinstance(node, CardNode)]
    title = next(iter(doctree.findall(nodes.section)))[0]
    lead = (p for p in title.parent.children if isinstance(p, nodes.paragraph))
    domain_of(env).facts[env.docname] = Facts(
        title=phrase([title]),
        text=phrase(doctree.children, skip=title),
        lead=phrase(list(lead)[:1]),
        entries=tuple(entries),
        summaries=tuple(summaries),
        queries=tuple(node["query"] for node in ours if isinstance(node, ListNode)),
        mentions=tuple(ref for node in doctree.findall(nodes.Element) if (ref := ref_of(node))),
        problems=(*problems, *_bad_nesting(ours), *_bad_maths(env, doctree)),
    )


def _holders(node: nodes.Element) -> Iterator[nodes.Element]:
    while (node := node.parent) is not None:
        if isinstance(node, EntryNode | CardNode):
            yield node


def _anchor(node: nodes.Element, name: str, doctree: nodes.document) -> str:
    anchor = node["anchor"] = unused(name, doctree.ids)
    node["ids"].insert(0, anchor)
    doctree.ids[anchor] = node
    return anchor


def _entry(node: EntryNode, doctree: nodes.document) -> Entry:
    """Parents come first in the doctree, so a nested entry finds its parent complete."""
    entry: Entry = node["entry"]
    title, at, note = (phrase([part_of(node, name)]) for name in ("title", "at", "note"))
    body = phrase(body_of(node))
    words = "".join(part if isinstance(part, str) else part.target for part in title or body)
    name = slugify(words if title else " ".join(words.split()[:6])) or entry.kind
    entry = replace(
        entry, anchor=_anchor(node, name, doctree), title=title, at=at, note=note, body=body
    )
    if holder := next((each for each in _holders(node) if isinstance(each, EntryNode)), None):
        parent: Entry = holder["entry"]
        entry = replace(
            entry, parent=parent.anchor, at=at or parent.at, where=entry.where or parent.where
        )
    node["entry"] = entry
    return entry


def _summary(node: CardNode, doctree: nodes.document) -> Summary:
    anchor = _anchor(node, slugify(node["ref"].target) or "paper", doctree)
    return Summary(node["ref"], anchor, phrase(node.children))


def _bad_nesting(ours: Iterable[nodes.Element]) -> Iterator[Problem]:
    for node in ours:
        depth = len(list(_holders(node)))
        if isinstance(node, EntryNode) and depth > 1:
            message = "entries nest only one level; close the entry above, or move this one out"
            yield Problem(node["entry"].location, message, "page")
        if isinstance(node, ListNode) and depth and node["query"].name == "entries":
            message = "{entries} cannot stand inside an entry or a card; move it out"
            yield Problem(node["query"].location, message, "page")
            node.parent.remove(node)  # it could list the very entry that holds it


def _bad_maths(env: BuildEnvironment, doctree: nodes.document) -> Iterable[Problem]:
    return unreadable_maths(env, doctree) if env.config.html_math_renderer == "scholarfolio" else ()


def phrase(found: Iterable[nodes.Node | None], skip: nodes.Node | None = None) -> Phrase:
    """The words of these nodes, with a line break after each paragraph."""
    pieces = [piece for node in found if node is not None for piece in _pieces(node, skip)]
    merged: list[str | Ref] = []
    for is_text, run in groupby(pieces, key=lambda piece: isinstance(piece, str)):
        items = list(run)
        merged += ["".join(map(str, items))] if is_text else items
    if merged and isinstance(merged[-1], str):
        merged[-1] = merged[-1].rstrip()
    return tuple(piece for piece in merged if piece)


def _pieces(node: nodes.Node, skip: nodes.Node | None) -> Iterator[str | Ref]:
    if isinstance(node, nodes.Text):
        yield node.astext().replace("\n", " ")
    elif isinstance(node, nodes.raw):
        yield html.unescape(_TAG.sub(" ", node.astext())) if node["format"] == "html" else ""
    elif isinstance(node, nodes.Element) and not isinstance(node, _SILENT) and node is not skip:
        if (ref := ref_of(node)) and not node["refexplicit"]:
            yield ref
            return
        for child in node.children:
            yield from _pieces(child, skip)
        if isinstance(node, nodes.TextElement) and not isinstance(node, nodes.Inline):
            yield "\n"


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _record, priority=900)
