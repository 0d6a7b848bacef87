"""{hero}: a page's opening, edge to edge, in place of its heading."""

from docutils import nodes

from scholarfolio.ext.compat.myst_names import div
from scholarfolio.ext.core.canvas import Canvas, Nodes
from scholarfolio.ext.features.landing.pieces import (
    TypedBlock,
    around,
    make_buttons,
    take,
    take_picture,
)

OPTIONS: tuple[str, ...] = ("image", "alt", "focus")


def read(typed: TypedBlock) -> Nodes:
    words = typed.inline(typed.argument) if typed.argument else []
    headline = [nodes.rubric("", "", *words, part="headline")] if words else []
    return [*headline, *typed.picture(or_video=True), *typed.body]


def draw(block: nodes.Element, canvas: Canvas) -> None:
    section = next((n for n in canvas.document.children if isinstance(n, nodes.section)), None)
    page = canvas.catalog.pages.get(canvas.docname)
    if section is None or canvas.document.get("sf_landing") or (page and page.kind == "paper"):
        return  # where the page has an opening already, this one stays plain
    canvas.document["sf_landing"] = True
    block.parent.remove(block)
    # The page's own title node is moved, since only a section's child is written as a heading.
    title = next(child for child in section.children if isinstance(child, nodes.title))
    stand_in: Nodes = []
    if headline := take(block, "headline"):
        if page and page.kind == "profile":  # the name stays by the photo
            stand_in = [nodes.paragraph("", "", *title.children, classes=["sf-title"])]
        title[:] = headline.children
    section.replace(title, stand_in)
    backdrop: Nodes = []
    if picture := take_picture(block, "100vw"):
        picture["loading"] = "eager"
        backdrop = [div("sf-hero-picture", picture)]
    make_buttons(block)
    block["classes"] = ["sf-hero-body"]
    text = around(canvas, "hero_text", [title, block])
    section[:0] = around(canvas, "hero", [*backdrop, *text], bool(backdrop))
