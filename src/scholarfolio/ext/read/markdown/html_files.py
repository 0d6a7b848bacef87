"""Files that raw HTML names, such as a centred ``<img>``. Sphinx would leave them unpublished."""

from dataclasses import replace
from posixpath import dirname, join

from docutils import nodes
from sphinx.environment import BuildEnvironment

from scholarfolio.content.reading.site_files.addresses import addresses_in
from scholarfolio.content.reading.site_files.files import Unusable, find_address, split_address
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.nodes import is_published, on_web
from scholarfolio.ext.read.markdown.file_links import file_linked_by
from scholarfolio.ext.read.roles import locate
from scholarfolio.model.facts import LinkedFile, MissingFile
from scholarfolio.model.problems import Problem


def find_html_files(
    env: BuildEnvironment, doctree: nodes.document
) -> tuple[list[LinkedFile], list[MissingFile]]:
    """Each node is left with ``files``: what its addresses name, or None if no source file."""
    files, missing, folder, tree = [], [], dirname(env.docname), domain_of(env).tree
    for node in doctree.findall(nodes.raw):
        for address in addresses_in(node.astext()):
            if not (is_published(node) if address.is_link else on_web(node)):
                continue  # of raw HTML, a document keeps the links and loads nothing
            where = locate(env, node.source, (node.line or 1) + address.line)
            name = split_address(address.typed)[0]
            named = node.attributes.setdefault("files", {})
            node["folder"], named[address] = folder, None
            try:
                link = find_address(tree.root, address.typed, folder, tree.pages)
            except Unusable as cause:
                env.note_dependency(env.srcdir / join(folder, name.replace("\0", "")).lstrip("/"))
                if address.is_loaded and "_static/" not in name:
                    missing.append(MissingFile(name, Problem(where, str(cause), "link")))
                continue
            env.note_dependency(env.srcdir / link.target)
            if address.is_download or not link.target.endswith((".md", ".rst")):
                named[address] = link
                files.append(replace(file_linked_by(env, node, link.target), location=where))
            elif env.path2doc(link.target) not in tree.pages:
                message = f'"{link.target}" is a draft or makes no page; remove the link'
                missing.append(MissingFile(name, Problem(where, message, "link")))
    return files, missing
