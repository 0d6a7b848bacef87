"""{logos}: funders and partners, at one height."""

from pathlib import PurePosixPath

from docutils import nodes

from scholarfolio.ext.core.canvas import Canvas, Nodes
from scholarfolio.ext.features.landing.pieces import TypedBlock, around, split_pictures, take
from scholarfolio.model.slugs import humanize

OPTIONS: tuple[str, ...] = ()


def read(typed: TypedBlock) -> Nodes:
    if typed.argument:
        typed.complain(
            f'{{logos}} takes nothing after its name, so "{typed.argument}" is not shown; '
            "put a heading above it, and images on the lines below"
        )
    pictures, rest = split_pictures(typed.body)
    row = nodes.paragraph(part="logos")
    for each in pictures:
        image = each.image
        image["alt"] = image.get("alt") or humanize(PurePosixPath(image["uri"]).stem)
        for name in ("width", "scale", "align"):
            image.attributes.pop(name, None)
        image["height"] = "40px"
        row += [nodes.inline("", "", each.picture, *each.caption), nodes.Text(" ")]
    return [*rest, row] if pictures else rest


def draw(block: nodes.Element, canvas: Canvas) -> None:
    if not (row := take(block, "logos")):
        return
    for image in row.findall(nodes.image):
        del image["height"]
        image["sizes"] = "12rem"
    logos = (child for child in row.children if isinstance(child, nodes.inline))
    block += around(canvas, "logos", [n for each in logos for n in around(canvas, "logo", [each])])
