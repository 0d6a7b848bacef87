"""The outline of a page that has translations: its sections, and their blocks and facts."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from scholarfolio.model.problems import Location

#: A place in a file, and how often the page has included that place so far.
Key = tuple[Location, int]


class Typed(NamedTuple):
    """A piece of a page as it was typed, which a translation can parse again."""

    text: str
    location: Location
    #: In an included file, the options of {include} that change where its addresses lead.
    addressing: tuple[tuple[str, Any], ...] = ()


@dataclass(frozen=True, slots=True)
class Heading:
    location: Location
    words: str = ""
    markup: str = ""
    anchors: tuple[str, ...] = ()  #: all that a link can call it, its id first
    named: str = ""  #: the name in ``## Words {#name}``
    parent: int = 0  #: the number of the section above; the page itself is section 0


@dataclass(frozen=True, slots=True)
class Item:
    """An entry, a list or a ``{paper}`` card."""

    key: Key
    record: Any  #: its Entry, its Query, or the Ref of a card's paper
    typed: Typed
    opening: str  #: ``typed`` without its body
    anchor: str
    box: int  #: the same for items that stand in one tab, dropdown or the like
    is_visible: bool
    nested: tuple["Item", ...]

    def walk(self) -> Iterator["Item"]:
        yield self
        for each in self.nested:
            yield from each.walk()


class Ties(NamedTuple):
    """What a block has that other blocks depend on, and what it depends on."""

    lists: tuple[str, ...]  #: the names of Sphinx's lists in the block, such as "bibliography"
    labels: frozenset[tuple[str, str]]  #: each with the role that shows its number
    references: frozenset[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, a directive or the like that stands straight in a section."""

    typed: Typed
    items: tuple[Item, ...]  #: the outermost that it holds
    is_visible: bool
    ties: Ties


@dataclass(frozen=True, slots=True)
class Section:
    key: Key
    heading: Heading
    blocks: tuple[Block, ...]
    is_visible: bool

    @property
    def items(self) -> list[Item]:
        return [each for block in self.blocks for item in block.items for each in item.walk()]


@dataclass(frozen=True, slots=True)
class Outline:
    """A page as one audience sees it, with its includes and {only} passages resolved."""

    sections: tuple[Section, ...]
    footnotes: Mapping[str, Typed] = field(default_factory=dict)
    links: Mapping[str, Any] = field(default_factory=dict)  #: the ``[label]: address`` lines
    #: The kinds and years of the entries that are commented out or the like.
    hidden: Counter[tuple[str, int]] = field(default_factory=Counter)
    #: Each place that defines a macro, with all of the page's macros that hold from there on.
    macros: tuple[tuple[Location, Mapping[str, Any]], ...] = ()
