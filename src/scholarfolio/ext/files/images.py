"""Writing an image of a page's text with its smaller copies, its size and lazy loading."""

from docutils import nodes
from sphinx.writers.html5 import HTML5Translator

from scholarfolio.ext.core.state import edition_of
from scholarfolio.ext.files.named import blank
from scholarfolio.model.links import has_scheme
from scholarfolio.outputs.media import Media, media_html, pixels

#: The width of the column of text, in pixels.
_COLUMN = 800


def visit_image(writer: HTML5Translator, node: nodes.image) -> None:
    """Write an image's HTML. The node may set ``sizes``, ``focus`` and an eager ``loading``."""
    edition = edition_of(writer.builder.env)
    site = edition.site
    media = site.media.get((node["uri"], "text"))
    if not media and not has_scheme(node["uri"]) and edition.shared.gate.refusal(node["uri"]):
        blank(node)
    if not media or node.get("loading") == "embed" or "controls" in node["classes"]:
        type(writer).visit_image(writer, node)
        return
    size = _size(node, media)
    width = min(int(size["width"]) or _COLUMN, _COLUMN)
    alignment = [f"align-{node['align']}"] if "align" in node else []
    attributes = {
        "id": "".join(node["ids"][:1]),
        "class": " ".join(node["classes"] + alignment),
        "alt": node.get("alt", node["uri"]),
        "sizes": node.get("sizes") or f"(max-width: {width}px) 100vw, {width}px",
        "loading": "lazy" if node.get("loading", "lazy") == "lazy" else "",
        "fetchpriority": "high" if node.get("loading") == "eager" and media.stills else "",
    }
    urls = site.urls.on(writer.builder.current_docname)
    writer.body += [f'<span id="{writer.attval(each)}"></span>' for each in node["ids"][1:]]
    writer.body.append(str(media_html(media, urls, attributes | size, node.get("focus", ""))))
    if not isinstance(node.parent, nodes.TextElement):
        writer.body.append("\n")


def depart_image(writer: HTML5Translator, node: nodes.image) -> None:
    """Write nothing, since an image has no closing tag."""


def _size(node: nodes.image, media: Media) -> dict[str, int | str]:
    """Complete the size that was typed from the picture's proportions."""
    scale = node.get("scale", 100) / 100
    typed = {side: str(node[side]) for side in ("width", "height") if side in node}
    width, height = (pixels(typed.get(side, "")) for side in ("width", "height"))
    if media.width:
        width = width or height * media.width / media.height or media.width
        height = height or width * media.height / media.width
    style = {"width": "auto"} if "height" in typed and not pixels(typed["height"]) else {}
    for side, length in typed.items():
        number = length.rstrip("abcdefghijklmnopqrstuvwxyz% ")
        if unit := length[len(number) :].strip():
            style[side] = f"{float(number) * scale:g}{unit}"
    return {
        "width": round(width * scale),
        "height": round(height * scale),
        "style": " ".join(f"{side}: {length};" for side, length in style.items()),
    }
