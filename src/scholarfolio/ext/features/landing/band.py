"""{band}: a section from edge to edge, with a wider column."""

from docutils import nodes
from sphinx import addnodes

from scholarfolio.ext.compat.myst_names import div
from scholarfolio.ext.core.canvas import Canvas, Nodes
from scholarfolio.ext.core.nodes import ancestors, give_anchor
from scholarfolio.ext.core.plain_text import heading_text
from scholarfolio.ext.features.landing.pieces import TypedBlock, make_buttons, take_picture
from scholarfolio.model.slugs import slugify

OPTIONS: tuple[str, ...] = ("tone", "image", "alt", "focus")
_TONES = ("plain", "tint", "accent")
_OPEN = (nodes.document, nodes.section, addnodes.only)


def read(typed: TypedBlock) -> Nodes:
    text: nodes.Element = div("", *typed.body)
    if typed.argument:
        title = nodes.title("", "", *typed.inline(typed.argument))
        text = nodes.section("", title, *typed.body)
        give_anchor(text, slugify(heading_text(title)) or "band", typed.document)
        text.source, text.line = typed.document["source"], typed.options.location.line
    text["part"], text["tone"] = "text", typed.options.choice("tone", _TONES) or _TONES[0]
    text["has_body"] = any(not isinstance(node, nodes.Invisible) for node in typed.body)
    return [text, *typed.picture(or_video=True)]


def draw(block: nodes.Element, canvas: Canvas) -> None:
    picture = take_picture(block, "(min-width: 48rem) 35rem, 100vw")
    text = next(child for child in block.children if isinstance(child, nodes.Element))
    body = (n for n in text.children if not isinstance(n, nodes.title | nodes.Invisible))
    # A heading typed on its own says something; one whose list came out empty does not.
    if text["has_body"] and not picture and not any(body):
        block.parent["ids"] += [a for node in block.findall(nodes.Element) for a in node["ids"]]
        block.parent.remove(block)
        return
    make_buttons(text)
    text["classes"].append("sf-band-text")
    # Inside an entry, a card or another band it is a box, since it cannot reach the edges.
    is_free = all(isinstance(each, _OPEN) for each in ancestors(block))
    block["classes"] = ["sf-band", f"sf-{text['tone']}"]
    if is_free:
        block["classes"].append("sf-bleed")
    if picture:
        block["classes"].append("sf-pictured")
        picture["classes"] += ["sf-photo"] if picture["focus"] else []  # it then fills a frame
        block += div("sf-band-picture", picture)
