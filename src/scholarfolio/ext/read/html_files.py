"""Files that raw HTML names, such as a centred ``<img>``. Sphinx would leave them unpublished."""

import html
import re
from collections.abc import Callable
from pathlib import Path
from posixpath import dirname, join

from docutils import nodes
from sphinx.environment import BuildEnvironment

from scholarfolio.content.reading.files import Unusable, find_file
from scholarfolio.ext.nodes import on_web
from scholarfolio.ext.read.roles import locate
from scholarfolio.model.links import has_scheme
from scholarfolio.model.problems import Location, Problem

_ADDRESS = re.compile(r"""(?<=\s)(src|poster|href)=(["'])([^"'#?<>]+)(?=["'#?])""", re.IGNORECASE)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


def find_html_files(
    env: BuildEnvironment, doctree: nodes.document
) -> tuple[list[tuple[str, Location]], list[Problem]]:
    files, problems, folder = [], [], dirname(env.docname)
    for node in doctree.findall(nodes.raw):
        where = locate(env, node.source, node.line)
        for attribute, _, typed in _ADDRESS.findall(_COMMENT.sub("", node.astext())):
            if has_scheme(typed) or typed.startswith("//") or typed.endswith((".html", "/")):
                continue
            if attribute.lower() != "href" and not on_web(node):  # a document keeps its links
                continue
            name = html.unescape(typed)
            env.note_dependency(env.srcdir / join(folder, name).lstrip("/"))
            try:
                path = find_file(Path(env.srcdir), name, [folder])
            except Unusable as cause:
                # A link may lead to something that the build makes; an image cannot.
                if attribute.lower() != "href" and "_static/" not in name:
                    problems.append(Problem(where, str(cause), "link"))
            else:
                node.attributes.setdefault("files", {})[typed] = path
                files.append((path, where))
    return files, problems


def point_html_at_files(document: nodes.document, address: Callable[[str], str]) -> None:
    for node in document.findall(nodes.raw):
        if files := node.attributes.pop("files", None):
            node[:] = [nodes.Text(_pointed(node.astext(), files, address))]


def _pointed(text: str, files: dict[str, str], address: Callable[[str], str]) -> str:
    return _ADDRESS.sub(
        lambda found: (
            f"{found[1]}={found[2]}{address(files[found[3]])}" if found[3] in files else found[0]
        ),
        text,
    )
