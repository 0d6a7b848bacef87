"""{paper}: one paper, with its writer's own words."""

from docutils import nodes

from scholarfolio.documents import content
from scholarfolio.documents.model import Content
from scholarfolio.ext.compat.myst_names import div
from scholarfolio.ext.core.canvas import Canvas, Nodes, raw
from scholarfolio.ext.core.nodes import (
    CardNode,
    give_anchor,
)
from scholarfolio.ext.core.plain_text import phrase
from scholarfolio.ext.core.templates import HOLE
from scholarfolio.ext.features.own_options import OwnOptionsDirective
from scholarfolio.ext.features.papers.publications import gather_legend
from scholarfolio.ext.gathering.gatherer import Gatherer
from scholarfolio.model.facts import Summary
from scholarfolio.model.links import Ref
from scholarfolio.model.slugs import slugify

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


class CardDirective(OwnOptionsDirective):
    def run(self) -> list[nodes.Node]:
        key, options = self.read(OPTIONS)
        ref = Ref("paper", key, options.location, self.env.docname)
        node = CardNode("", *self.parse_content_to_nodes(), ref=ref, title=options.text("title"))
        return self.finish(node, options)


def summary_of(node: CardNode, doctree: nodes.document) -> Summary:
    anchor = node["anchor"] = give_anchor(node, slugify(node["ref"].target) or "paper", doctree)
    return Summary(node["ref"], anchor, phrase(node.children))
