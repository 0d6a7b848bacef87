"""The {person}, {project} and {paper} roles."""

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.util.docutils import ReferenceRole

from scholarfolio.ext.core.canvas import Canvas, from_spans
from scholarfolio.ext.core.nodes import locate
from scholarfolio.model.links import Ref, RefKind
from scholarfolio.model.paper import Paper

ROLES: tuple[RefKind, ...] = ("person", "project", "paper")


class Mention(ReferenceRole):
    def __init__(self, kind: RefKind) -> None:
        super().__init__()
        self.kind = kind

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        where = locate(self.env, *self.get_source_info())
        # A pending_xref, since Sphinx knows to take those out of the titles that it copies.
        node = pending_xref(
            self.rawtext,
            nodes.inline(self.title, self.title, support_smartquotes=False),
            refdomain="scholarfolio",
            reftype=self.kind,
            reftarget=self.target,
            refexplicit=self.has_explicit_title,
            scholarfolio_ref=Ref(self.kind, self.target.strip(), where, self.env.docname),
        )
        self.set_source_info(node)
        return [node], []


def draw_mention(role: nodes.Element, ref: Ref, canvas: Canvas) -> nodes.Node:
    found = canvas.catalog.find(ref)
    if role["refexplicit"]:
        return canvas.link_to(found, *role.children)
    if isinstance(found, Paper):
        return canvas.link_to(found, *from_spans(found.title.spans, links=False))
    return canvas.link_to(found, nodes.Text(canvas.catalog.name_of(ref)))
