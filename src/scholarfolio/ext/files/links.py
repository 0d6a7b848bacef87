"""Markdown links to files. MyST would make each a download, and drop its fragment."""

import contextlib
from dataclasses import dataclass, field, replace
from posixpath import dirname

from docutils import nodes
from sphinx import addnodes

from scholarfolio.content.reading.site_files.files import Unusable, find_address
from scholarfolio.ext.compat import myst_names
from scholarfolio.ext.core.nodes import locate
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.files.named import admit, unlink
from scholarfolio.model.facts import LinkedFile, MissingFile
from scholarfolio.model.links import Link
from scholarfolio.model.problems import Location, Problem
from scholarfolio.outputs.gate import Withheld


@dataclass
class NamedFiles:
    """The files that the links and raw HTML of the current page name."""

    edition: Edition
    files: list[LinkedFile] = field(default_factory=list)
    missing: list[MissingFile] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def add(self, path: str, where: Location) -> bool:
        """Have a file published, and return False if the gate withholds the file."""
        self.edition.env.note_dependency(self.edition.root / path)
        try:
            admit(self.edition, path, self.edition.env.docname)
        except Withheld as cause:
            self.problems.append(Problem(where, str(cause), "link"))
            return False
        self.files.append(LinkedFile(path, where))
        return True


def find_linked_files(named: NamedFiles, doctree: nodes.document) -> None:
    """Leave ``file``, a Link, on each Markdown link to a file.

    The link stays a download node, so that Sphinx still publishes it under ``_downloads``.
    """
    env, tree = named.edition.env, named.edition.tree
    for node in list(doctree.findall(nodes.Element)):
        is_download = isinstance(node, addnodes.download_reference)
        typed = myst_names.typed_address(node)
        if typed and (is_download or myst_names.is_markdown_link(node)):
            # A missing file is reported by MyST, and one outside the site stays a download.
            with contextlib.suppress(Unusable):
                link = find_address(tree.root, node["reftarget"], dirname(env.docname), tree.pages)
                if is_download:
                    link = replace(link, fragment="".join(typed.partition("#")[1:]))
                if is_download or not env.path2doc(link.target):
                    node["file"] = link
        is_link = isinstance(node, nodes.reference | addnodes.pending_xref) or is_download
        file = node.get("file") if is_link else None  # a {video} has set its own
        if file and not named.add(file.target, locate(env, node.source, node.line)):
            unlink(node)


def link_to_no_page(link: Link, where: Location) -> Problem:
    return Problem(where, f'"{link.target}" is a draft or makes no page; remove the link', "link")
