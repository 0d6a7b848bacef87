"""The table of blocks."""

from typing import Protocol

from docutils import nodes

from scholarfolio.ext.components.canvas import Canvas
from scholarfolio.ext.components.landing import band, gallery, hero, logos, video
from scholarfolio.ext.components.landing.typed import Typed
from scholarfolio.ext.nodes import blocks_in


class BlockModule(Protocol):
    """What the module of a block has."""

    OPTIONS: tuple[str, ...]

    def read(self, typed: Typed) -> list[nodes.Node]:
        """The block's plain form."""

    def draw(self, block: nodes.Element, canvas: Canvas) -> None:
        """Change the plain form into what the website shows."""


#: In the order in which they are drawn: the last two may hold the others.
BLOCKS: dict[str, BlockModule] = {
    "gallery": gallery,
    "logos": logos,
    "video": video,
    "band": band,
    "hero": hero,
}


def draw_blocks(canvas: Canvas) -> None:
    for name, module in BLOCKS.items():
        for block in blocks_in(canvas.document, name):
            module.draw(block, canvas)
