"""The table of landing blocks, and the directive that all blocks share."""

from typing import Protocol

from docutils import nodes

from scholarfolio.ext.compat import myst_names
from scholarfolio.ext.core.canvas import Canvas
from scholarfolio.ext.core.nodes import blocks_in
from scholarfolio.ext.features.landing import band, gallery, hero, logos, video
from scholarfolio.ext.features.landing.pieces import TypedBlock
from scholarfolio.ext.features.own_options import OwnOptionsDirective


class BlockModule(Protocol):
    """The names that the module of a block defines."""

    OPTIONS: tuple[str, ...]

    def read(self, typed: TypedBlock) -> list[nodes.Node]:
        """Make the block's plain form."""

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


class BlockDirective(OwnOptionsDirective):
    def run(self) -> list[nodes.Node]:
        name = self.name.lower()
        argument, options = self.read(BLOCKS[name].OPTIONS)

        def inline(text: str) -> list[nodes.Node]:
            return list(self.state.inline_text(text, options.location.line - 1)[0])

        body = self.parse_content_to_nodes()
        typed = TypedBlock(argument, options, body, inline, self.state.document, self.edition)
        block = myst_names.div("", *BLOCKS[name].read(typed))
        block["block"] = name
        return self.finish(block, options)
