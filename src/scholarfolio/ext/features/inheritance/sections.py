"""Reading a doctree as sections that hold blocks, alike for an original and its translation."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile

from docutils import nodes
from sphinx import addnodes

from scholarfolio.content.counterparts import Record
from scholarfolio.ext.core.nodes import (
    CardNode,
    EntryNode,
    ListNode,
    ancestors,
    holding_entry,
    locate,
    part_of,
)
from scholarfolio.ext.core.plain_text import phrase
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.markdown.titles import is_top_level
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.outline import Heading
from scholarfolio.model.problems import Location

ITEMS = (EntryNode, ListNode, CardNode)
#: These nodes show nothing where they stand.
UNSEEN = (nodes.Invisible, nodes.footnote, nodes.system_message, nodes.docinfo, nodes.meta)


@dataclass
class ParsedSection:
    node: nodes.Element
    heading: Heading
    content: list[nodes.Element] = field(default_factory=list)  #: without its subsections


def read_sections(edition: Edition, document: nodes.document) -> list[ParsedSection]:
    """List a page's sections in order. The first is the page itself, with or without a title."""
    page = Heading(Location(edition.current_source.file))
    sections = [ParsedSection(document, page)]
    tops = [node for node in _opened(document) if isinstance(node, nodes.section)]
    title = tops[0] if len(tops) == 1 and is_top_level(tops[0], edition.current_source) else None

    def read(holder: nodes.Element, number: int) -> None:
        for node in _opened(holder):
            if node is title:
                sections[0].node, sections[0].heading = node, _heading(edition, node, 0)
                read(node, 0)
            elif isinstance(node, nodes.section):
                sections.append(ParsedSection(node, _heading(edition, node, number)))
                read(node, len(sections) - 1)
            elif not isinstance(node, nodes.title):
                sections[number].content.append(node)

    read(document, 0)
    return sections


def _opened(holder: nodes.Element) -> Iterator[nodes.Element]:
    """Yield a node's children, with the content of each {only} in its place."""
    for node in holder.children:
        if isinstance(node, addnodes.only):
            yield from _opened(node)
        elif isinstance(node, nodes.Element):
            yield node


def _heading(edition: Edition, section: nodes.Element, parent: int) -> Heading:
    named, title = section.get("named", ""), next(section.findall(nodes.title))
    earlier = takewhile(lambda node: isinstance(node, nodes.Invisible), _earlier(section))
    labels = [name for node in earlier if "refuri" not in node for name in node["ids"]]
    anchors = filter(None, (*section["ids"], section.get("slug"), named, *labels))
    where = locate(edition.env, section.source, section.line)
    return Heading(
        where, title.astext(), title.rawsource, (*dict.fromkeys(anchors),), named, parent
    )


def _earlier(section: nodes.Element) -> Iterator[nodes.Element]:
    """Yield the nodes that end the text above a heading, the last first."""
    above = section.parent.children[: section.parent.index(section)]
    while above and isinstance(above[-1], nodes.section):
        above = above[-1].children
    return (node for node in reversed(above) if isinstance(node, nodes.Element))


def items_in(node: nodes.Element) -> list[nodes.Element]:
    """List the entries, lists and cards that a node is or holds, at any depth."""
    return [each for each in node.findall(nodes.Element) if isinstance(each, ITEMS)]


def holding_item(node: nodes.Node) -> nodes.Element | None:
    return next((each for each in ancestors(node) if isinstance(each, ITEMS)), None)


def is_prose(node: nodes.Node) -> bool:
    return not isinstance(node, (*ITEMS, *UNSEEN))


def record_of(node: nodes.Element) -> Record:
    """Return an item's record. An entry's is not complete yet, so its words are filled in."""
    if not isinstance(node, EntryNode):
        record: Record = node.get("query") or node["ref"]
        return record
    entry: Entry = node["entry"]
    parts = {f.name: phrase([part_of(node, f.name)]) for f in ENTRY_KINDS[entry.kind].shown_fields}
    parts["title"] = phrase([part_of(node, "original")]) or parts["title"]
    parent = holder.kind if (holder := holding_entry(node)) else ""  # it has no anchor yet
    return replace(entry, values={**parts, **entry.values}, parent=parent)
