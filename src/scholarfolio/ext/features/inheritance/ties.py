"""The blocks that a translation needs though they are no entries or lists of ours."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from docutils import nodes
from sphinx import addnodes
from sphinxcontrib.bibtex.nodes import bibliography

from scholarfolio.ext.features.inheritance.pairing import Pairing
from scholarfolio.ext.features.inheritance.sections import holding_item
from scholarfolio.maths.delimiters import REFERENCE
from scholarfolio.model.outline import Block, Ties

_LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")


def ties_of(holders: Iterable[nodes.Element]) -> Ties:
    """Find what ties these nodes to the rest of their page. No transform may have run yet."""
    lists, labels, references = list[str](), set[tuple[str, str]](), set[tuple[str, str]]()
    for node in (each for holder in holders for each in holder.findall(nodes.Element)):
        if isinstance(node, bibliography | addnodes.toctree) and not holding_item(node):
            lists.append(node.tagname)
        elif isinstance(node, nodes.container) and {*map(type, node.children)} == {nodes.footnote}:
            lists.append("footbibliography")
        elif isinstance(node, nodes.math | nodes.math_block):
            typed = filter(None, (node.get("label"), *_LABEL.findall(node.astext())))
            labels |= {("eq", name.strip()) for name in typed}
            references |= {("eq", each[2].strip()) for each in REFERENCE.finditer(node.astext())}
        elif node.get("reftype") in ("eq", "numref"):
            references.add((node["reftype"], node["reftarget"]))
        elif node.get("id_link"):
            references.add(("eq", node["refuri"].removeprefix("#")))
        elif not isinstance(node, nodes.section):
            labels |= {("numref", name) for name in node["names"]}
    return Ties(tuple(lists), frozenset(labels), frozenset(references))


def inherited_blocks(pairing: Pairing, untranslated: set[int]) -> set[int]:
    """Return the ids of the original's blocks that the translation gets.

    These are the items, the untranslated sections, the other lists that the translation does not
    type again, and each equation or figure whose number the page shows.
    """
    blocks = [(n, b) for n, each in pairing.shown.items() for b in each.blocks if b.is_visible]
    own = [ties_of(section.content) for section in pairing.own_sections]
    retyped = {*_retyped_lists(pairing, blocks, own)}
    taken = {
        id(block): block.ties
        for number, block in blocks
        if any(item.is_visible for item in block.items)
        or ((number in untranslated or block.ties.lists) and id(block) not in retyped)
    }
    while True:
        present = [*own, *taken.values()]
        missing = {name for each in present for name in each.references}
        missing -= {name for each in present for name in each.labels}
        if not (more := {id(b): b.ties for _, b in blocks if missing & b.ties.labels}):
            return set(taken)
        taken |= more


def _retyped_lists(
    pairing: Pairing, blocks: list[tuple[int, Block]], own: list[Ties]
) -> Iterator[int]:
    """Yield the id of a block for each list that is typed again, by section and then by order."""
    spare = Counter(
        (kind, pairing.sections.get(n)) for n, each in enumerate(own) for kind in each.lists
    )
    # A {footbibliography} holds only the notes that no earlier one has, so none is too many.
    left = [(k, n, b) for n, b in blocks for k in b.ties.lists if k != "footbibliography"]
    for anywhere in (False, True):
        for kind, number, block in left[:]:
            fitting = (key for key in +spare if key[0] == kind and (anywhere or key[1] == number))
            if key := next(fitting, None):
                spare[key] -= 1
                left.remove((kind, number, block))
                yield id(block)
