"""Completing a translation from its original, so that both state the same facts."""

from collections.abc import Iterator
from dataclasses import dataclass

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from scholarfolio.ext.compat import myst_names
from scholarfolio.ext.core.nodes import EntryNode, add_problem, ancestors
from scholarfolio.ext.core.state import Edition, edition_of
from scholarfolio.ext.features.inheritance.homes import Homes
from scholarfolio.ext.features.inheritance.items import Items
from scholarfolio.ext.features.inheritance.pairing import Pairing, name_of, outlines
from scholarfolio.ext.features.inheritance.sections import (
    holding_item,
    items_in,
)
from scholarfolio.ext.features.inheritance.ties import inherited_blocks
from scholarfolio.ext.markdown import typed_blocks
from scholarfolio.i18n.languages import tag_of
from scholarfolio.model.outline import Block, Item
from scholarfolio.model.problems import Location, Problem, ProblemKind

DIRECTIVE = typed_blocks.LAST_DIRECTIVE


def ask_for_original(edition: Edition, source: list[str]) -> None:
    """Append to a translation's text the directive that completes it."""
    if outlines(edition):
        file = edition.current_source.file
        if file.endswith(".rst"):
            source[0] += f"\n\n.. {DIRECTIVE}::\n"
        elif file.endswith((".md", ".markdown")):
            source[0] += typed_blocks.ENDING


class OriginalDirective(SphinxDirective):
    """The directive that completes a translation. It runs last, while the parser is at hand."""

    def run(self) -> list[nodes.Node]:
        edition, document = edition_of(self.env), self.state.document
        if (seen := outlines(edition)) and not edition.reading.is_completed:
            edition.reading.is_completed = True
            _Merge(self, Pairing(edition, document, seen)).run()
        return []


def add_original_anchors(edition: Edition, doctree: nodes.document) -> None:
    """Let each link to a heading of the original lead to the heading that translates it."""
    if not (seen := outlines(edition)):
        return
    doctree["original_macros"] = seen[0].macros
    if not edition.reading.is_completed:  # a notebook, which takes no directive at its end
        pairing = Pairing(edition, doctree, seen)
        _note_originals(pairing)
        retyped = {pairing.their_items[n][1].key for n in pairing.items.values()}
        if retyped != pairing.shown_items.keys() or len(retyped) < len(pairing.own_items):
            message = f"this page has other entries or lists than {edition.current_page.files[0]}"
            where = Location(edition.current_source.file)
            add_problem(doctree, Problem(where, f"{message}; type the same in both", "page"))
    for section in doctree.findall(nodes.section):
        anchors = section.attributes.pop("original_anchors", ())
        for anchor in anchors:
            myst_names.add_anchor(doctree, section, anchor)
        if anchors and anchors[0] in section["ids"][1:]:
            section["classes"].append(f"sf-original-{anchors[0]}")  # for the switcher


def _note_originals(pairing: Pairing) -> None:
    for own, their in pairing.sections.items():
        pairing.own_sections[own].node["original_anchors"] = pairing.their_headings[their].anchors


@dataclass
class _Piece:
    """Nodes that stand for a block of the original, or for one item of that block."""

    made: list[nodes.Element]
    box: int | None = None
    is_placed: bool = False
    is_moved: bool = False  #: it stands where the translation has typed it


class _Merge:
    def __init__(self, directive: SphinxDirective, pairing: Pairing) -> None:
        self.directive, self.document = directive, directive.state.document
        self.edition, self.pairing = edition_of(directive.env), pairing
        self.original_file = self.edition.current_page.files[0]
        keys = {own: pairing.their_items[their][1].key for own, their in pairing.items.items()}
        retyped = {key: pairing.own_items[own][1] for own, key in keys.items()}
        shown = {key: node for key, node in retyped.items() if key in pairing.shown_items}
        self.items = Items(directive, pairing.outline, shown)
        self.homes = Homes(directive, pairing, self.items.discard)
        #: By the id of a retyped node, the node that keeps its place.
        self.places: dict[int, nodes.Element] = {}
        self.spare_lists: list[nodes.Element] = []
        self.used_lists: set[int] = set()

    def run(self) -> None:
        pairing = self.pairing
        add_problem(self.document, *pairing.problems)
        _note_originals(pairing)
        self._note_guesses()
        self._lift_own_items()
        untranslated = {n for n in pairing.shown if self.homes.is_untranslated(n)}
        inherited = inherited_blocks(pairing, untranslated)
        for number, section in pairing.shown.items():
            blocks = [block for block in section.blocks if id(block) in inherited]
            self._fill(number, blocks, is_whole=number in untranslated)
        for place in self.places.values():
            place.parent.remove(place)
        self._report_spare_lists()
        self.homes.settle()

    def _say(self, where: Location, message: str, kind: ProblemKind = "page") -> None:
        add_problem(self.document, Problem(where, message, kind))

    def _note_guesses(self) -> None:
        reading = self.edition.reading
        if (pairs := self.pairing.guesses()) and not reading.has_noted_pairs:
            reading.has_noted_pairs = True
            taken = ", ".join(f'"{a.words}" is "{b.words}" {name_of(b)}' for a, b in pairs)
            message = (
                f"only order or spelling pairs these headings with those of {self.original_file}: "
                f"{taken}; to confirm or change a pair, end your heading with its original's name"
            )
            self._say(pairs[0][0].location, message, "note")

    def _lift_own_items(self) -> None:
        """Take out the translation's items. Those that the audience may see are put back later."""
        pairing, kept = self.pairing, {id(node) for node in self.items.retyped.values()}
        blocks = (block for section in pairing.shown.values() for block in section.blocks)
        outermost = {id(self.items.retyped.get(i.key)) for block in blocks for i in block.items}
        for number, (_, node) in reversed([*enumerate(pairing.own_items)]):
            if id(node) in outermost and holding_item(node) is None:
                node.parent.replace(node, self.places.setdefault(id(node), nodes.comment()))
            elif id(node) in kept:
                node.parent.remove(node)
            elif number in pairing.items:
                self.items.discard(node)
            elif isinstance(node, EntryNode):
                self._report_stray_entry(node, number)
                self.items.discard(node)
            elif self._is_in_doubt(number):
                message = f"this is left out, since it could be several of {self.original_file}"
                self._say(node["typed"].location, f"{message}; give it its original's options")
                self.items.discard(node)
            else:
                self.spare_lists.insert(0, node)

    def _is_in_doubt(self, number: int) -> bool:
        return not self.pairing.scores[number].keys() <= {*self.pairing.items.values()}

    def _report_stray_entry(self, node: nodes.Element, number: int) -> None:
        entry, file = node["entry"], self.original_file
        if self._is_in_doubt(number):
            cause = f"it is not clear which {{{entry.kind}}} of {file} it translates"
        else:
            cause = f"{file} has no such {{{entry.kind}}}, or none with this date"
        self._say(
            entry.location,
            f"this entry is left out, since {cause}; give it its original's title, with your "
            f'words in ":title-{self.edition.languages.current}:", or add it to {file}',
        )
        add_problem(self.document, *node.get("problems", ()))

    def _fill(self, number: int, blocks: list[Block], *, is_whole: bool) -> None:
        """Give the translation all that it must have of one section of the original."""
        pieces = [piece for block in blocks for piece in self._pieces(block)]
        if is_whole and number not in self.homes.nodes:
            self.homes.home(number)
        for index, piece in enumerate(pieces):
            if not piece.is_placed:
                self._place(number, piece, reversed(pieces[:index]), iter(pieces[index + 1 :]))

    def _pieces(self, block: Block) -> Iterator[_Piece]:
        items = [item for item in block.items if item.is_visible]
        if any(map(self.items.is_retyped, items)):
            yield from map(self._piece_of, items)
        elif made := self.items.parse(block.typed):
            for node in () if items or block.ties.lists else made:  # a list has its own language
                node["classes"].append(f"language-{tag_of(self.edition.languages.first)}")
            yield _Piece(made)

    def _piece_of(self, item: Item) -> _Piece:
        place = self.places.get(id(self.items.retyped.get(item.key)))
        node = self.items.make(item)
        if place is not None:
            place.parent.insert(place.parent.index(place), node)
        return _Piece([node], item.box, is_placed=place is not None, is_moved=place is not None)

    def _place(
        self, number: int, piece: _Piece, before: Iterator[_Piece], after: Iterator[_Piece]
    ) -> None:
        """Put a piece after all that it follows in the original, or before all that it precedes.

        A piece that has no such neighbours goes at the end of its section.
        """
        piece.is_placed, home = True, self.homes.nodes.get(number)
        for neighbours, step in ((before, 1), (after, 0)):
            in_box, in_section = list[nodes.Element](), list[nodes.Element]()
            for other in (each for each in neighbours if each.is_placed):
                node = other.made[-1]
                outer = next(n for n in (node, *ancestors(node)) if _is_section(n.parent))
                if home is None or outer.parent is home:
                    in_section.append(outer)
                    in_box += [node] if piece.box is not None and piece.box == other.box else []
                    if not other.is_moved:  # so it already stands beyond all further ones
                        break
            if in_section:
                node = (max if step else min)(in_box or in_section, key=_position)
                node.parent.insert(node.parent.index(node) + step, piece.made)
                return
        if home is None and (beside := self._list_for(piece)) is not None:
            beside.parent.insert(beside.parent.index(beside), piece.made)
        else:
            home = self.homes.home(number)
            inner = (n for n, child in enumerate(home.children) if _has_section(child))
            home.insert(next(inner, len(home)), piece.made)

    def _list_for(self, piece: _Piece) -> nodes.Element | None:
        """Find an {entries} that only the translation has, which asks for this piece's kind."""
        kinds = {n["entry"].kind for node in piece.made for n in items_in(node) if "entry" in n}
        for node in self.spare_lists:
            if "query" in node and not kinds.isdisjoint(node["query"].types):
                self.used_lists.add(id(node))
                return node
        return None

    def _report_spare_lists(self) -> None:
        for node in self.spare_lists:
            if id(node) not in self.used_lists:
                message = f"only this language shows this; add it to {self.original_file} too"
                self._say(node["typed"].location, message, "note")


def _position(node: nodes.Element) -> list[int]:
    return [n.parent.index(n) for n in (node, *ancestors(node)) if n.parent is not None][::-1]


def _is_section(node: nodes.Node) -> bool:
    return isinstance(node, nodes.section | nodes.document) and "part" not in node


def _has_section(node: nodes.Node) -> bool:
    """Tell whether a node is a section or holds one, other than a band's."""
    return any(map(_is_section, node.findall(nodes.section)))
