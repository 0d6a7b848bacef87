"""{paper}: one paper, with its writer's own words."""

from docutils import nodes

from scholarfolio.documents import content
from scholarfolio.documents.model import Content
from scholarfolio.ext.compat.myst_names import div
from scholarfolio.ext.components.canvas import Canvas, Nodes, raw
from scholarfolio.ext.components.publications import gather_legend
from scholarfolio.ext.components.templates import HOLE
from scholarfolio.ext.documents.gatherer import Gatherer

OPTIONS = ("title",)


def draw(node: nodes.Element, canvas: Canvas) -> Nodes:
    if not (paper := canvas.catalog.paper(node["ref"].target)):
        return list(node.children)
    if not canvas.site.is_website:
        return [nodes.paragraph("", "", *canvas.citation(paper, canvas.site.style)), *node.children]
    before, after = canvas.render("papers", "card", paper, node["title"], HOLE).split(HOLE)
    card = div("sf-paper-card sd-card", raw(before), *node.children, raw(after))
    card["ids"] = node["ids"]
    return [card]


def gather(node: nodes.Element, into: Gatherer) -> Content:
    body = into.convert(node.children)
    if not (paper := into.catalog.paper(node["ref"].target)):
        return body
    item = into.paper_item(paper, into.style_named(""), None)
    item.body = content.wrap("label", [node["title"]] if node["title"] else []) + body
    return [*gather_legend([paper], into), item]
