"""The {person}, {project} and {paper} roles."""

import os
from pathlib import Path

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import ReferenceRole

from scholarfolio.model.problems import Location
from scholarfolio.model.refs import Ref, RefKind


def locate(env: BuildEnvironment, source: object, line: int | None) -> Location:
    path = Path(str(source)) if source else Path(env.doc2path(env.docname))
    if not path.is_absolute() and os.path.isfile(path):  # noqa: PTH113 (never raises)
        path = Path(os.path.abspath(path))  # noqa: PTH100 (docutils names includes from the cwd)
    file = path.relative_to(env.srcdir) if path.is_relative_to(env.srcdir) else path
    return Location(file.as_posix(), line or 1)


def ref_of(node: nodes.Node) -> Ref | None:
    ref = node.get("scholarfolio_ref") if isinstance(node, pending_xref) else None
    return ref if isinstance(ref, Ref) else None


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
