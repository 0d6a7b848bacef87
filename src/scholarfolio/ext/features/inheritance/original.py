"""Recording the outline of a page that has translations, as the first language reads it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from docutils import nodes

from scholarfolio.content.counterparts import Record, hidden_entries
from scholarfolio.ext.core.nodes import is_invisible
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.features.inheritance.sections import (
    UNSEEN,
    ParsedSection,
    holding_item,
    items_in,
    read_sections,
    record_of,
)
from scholarfolio.ext.features.inheritance.ties import ties_of
from scholarfolio.ext.markdown.typed_blocks import BlockMark
from scholarfolio.model.outline import Block, Item, Key, Outline, Section, Ties, Typed
from scholarfolio.model.problems import Location

_RECORDER = "scholarfolio_outline"


def note_sections(edition: Edition, doctree: nodes.document) -> None:
    """Note the page's sections before any transform moves a node, and remove the blocks' marks."""
    if edition.is_translated:
        records = {id(node): record_of(node) for node in items_in(doctree)}
        edition.env.current_document[_RECORDER] = _Recorder(
            read_sections(edition, doctree), records
        )
        for mark in list(doctree.findall(BlockMark)):
            mark.parent.remove(mark)


def record_outline(edition: Edition, doctree: nodes.document) -> None:
    """Add the outline to the page's facts, once its entries are complete."""
    if edition.is_translated:
        facts, env = edition.domain.facts, edition.env
        outline = env.current_document[_RECORDER].outline()
        macros = doctree.attributes.pop("macros", ())
        outline = replace(outline, hidden=hidden_entries(edition.reading.skipped), macros=macros)
        facts[env.docname] = replace(facts[env.docname], outline=outline)


class _Recorder:
    def __init__(self, parsed: list[ParsedSection], records: dict[int, Record]) -> None:
        self._parsed, self._records = parsed, records
        self._ties = {id(node): ties_of([node]) for each in parsed for node in each.content}
        self._places = Counter[Location]()
        self._boxes: dict[int, int] = {}
        self._footnotes: dict[str, Typed] = {}

    def outline(self) -> Outline:
        parsed = self._parsed
        sections = tuple(
            Section(
                self._key(each.heading.location),
                each.heading,
                tuple(self._blocks(each)),
                not is_invisible(each.node),
            )
            for each in parsed
        )
        marks = (node for each in parsed for node in each.content if isinstance(node, BlockMark))
        return Outline(sections, self._footnotes, next((mark["links"] for mark in marks), {}))

    def _blocks(self, section: ParsedSection) -> Iterator[Block]:
        runs: list[tuple[Typed, list[nodes.Element]]] = []
        is_marked = any(isinstance(node, BlockMark) for node in section.content)
        for node in section.content:
            if isinstance(node, BlockMark):
                runs.append((node["typed"], []))
            elif not is_marked:  # reStructuredText keeps the text of our directives alone
                runs += [(n["typed"], [n]) for n in items_in(node) if not holding_item(n)]
            elif runs:
                runs[-1][1].append(node)
        for number, (typed, made) in enumerate(runs):
            if made and isinstance(made[0], nodes.footnote):
                self._footnotes[typed.text.partition("]:")[0].strip()[1:]] = typed
            # A label belongs to what follows it, which may be the next heading.
            following = runs[number + 1 : number + 2]
            is_label = made and isinstance(made[0], nodes.target) and following and following[0][1]
            if is_label or not all(isinstance(node, UNSEEN) for node in made):
                outermost = (n for node in made for n in items_in(node) if not holding_item(n))
                items = tuple(self._item(node, typed) for node in outermost)
                above = runs[number - 1][1] if number else []
                labelled = [*(node for node in above if isinstance(node, nodes.target)), *made]
                ties = [self._ties.get(id(node)) or ties_of([node]) for node in labelled]
                yield Block(typed, items, not any(map(_is_hidden, made)), _joined(ties))

    def _key(self, place: Location) -> Key:
        self._places[place] += 1
        return place, self._places[place]

    def _item(self, node: nodes.Element, block: Typed) -> Item:
        typed = node["typed"]._replace(addressing=block.addressing)
        return Item(
            key=self._key(typed.location),
            record=self._records.get(id(node)) or record_of(node),
            typed=typed,
            opening=node["opening"],
            anchor=node.get("anchor", ""),
            box=self._boxes.setdefault(id(node.parent), len(self._boxes)),
            is_visible=not is_invisible(node),
            nested=tuple(self._item(n, block) for n in items_in(node) if holding_item(n) is node),
        )


def _joined(ties: list[Ties]) -> Ties:
    lists, labels, references = (chain(*each) for each in zip(*ties, strict=True))
    return Ties(tuple(lists), frozenset(labels), frozenset(references))


def _is_hidden(node: nodes.Element) -> bool:
    """Tell whether HTML hides a block. Raw HTML that is hidden in any part has been replaced."""
    is_replaced = isinstance(node, nodes.raw) and not any(node is n for n in node.parent.children)
    return is_replaced or is_invisible(node)
