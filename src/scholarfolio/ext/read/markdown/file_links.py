"""Markdown links to files. MyST would make each a download, and drop its fragment."""

import contextlib
from dataclasses import replace
from pathlib import Path
from posixpath import dirname

from docutils import nodes
from sphinx import addnodes
from sphinx.environment import BuildEnvironment

from scholarfolio.content.reading.site_files.files import Unusable, find_address
from scholarfolio.ext.compat import myst_names
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.nodes import holding_entry, is_published, on_web
from scholarfolio.ext.read.roles import locate
from scholarfolio.model.facts import LinkedFile


def file_linked_by(env: BuildEnvironment, node: nodes.Element, path: str) -> LinkedFile:
    entry, where = holding_entry(node), locate(env, node.source, node.line)
    return LinkedFile(path, where, on_web(node), entry.anchor if entry else "")


def find_downloads(env: BuildEnvironment, doctree: nodes.document) -> list[LinkedFile]:
    return [
        file_linked_by(env, node, Path(env.relfn2path(node["reftarget"])[0]).as_posix())
        for node in doctree.findall(addnodes.download_reference)
        if "filename" in node
    ]


def find_linked_files(env: BuildEnvironment, doctree: nodes.document) -> list[LinkedFile]:
    """Each such link is left with ``file``, a Link.

    It stays a download node, so that Sphinx still publishes its address under ``_downloads``.
    """
    files, tree = [], domain_of(env).tree
    for node in doctree.findall(nodes.Element):
        if "file" in node and isinstance(node, nodes.reference) and is_published(node):
            files.append(file_linked_by(env, node, node["file"].target))  # a block's
        is_download = isinstance(node, addnodes.download_reference)
        typed = myst_names.typed_address(node)
        if not typed or not (is_download or myst_names.is_markdown_link(node)):
            continue
        # A missing file is reported by MyST, and one outside the site stays a download.
        with contextlib.suppress(Unusable):
            link = find_address(tree.root, node["reftarget"], dirname(env.docname), tree.pages)
            if is_download:
                link = replace(link, fragment="".join(typed.partition("#")[1:]))
            if is_download or not env.path2doc(link.target):
                env.note_dependency(env.srcdir / link.target)
                node["file"] = link
                if is_published(node):
                    files.append(file_linked_by(env, node, link.target))
    return files
