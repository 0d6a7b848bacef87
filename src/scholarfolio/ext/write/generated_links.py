"""Letting links reach the pages and files that the build makes, which Sphinx does not know."""

import posixpath
from urllib.parse import unquote

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import docname_join
from sphinx.util.nodes import make_refnode

from scholarfolio.content.urls import paper_page
from scholarfolio.ext.compat import myst_names
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.site import Site
from scholarfolio.model.slugs import humanize


def resolve_doc_role(
    app: Sphinx, env: BuildEnvironment, node: pending_xref, words: nodes.TextElement
) -> nodes.reference | None:
    site, here = domain_of(env).site, node.get("refdoc", env.docname)
    name = docname_join(here, node["reftarget"])
    if node["reftype"] != "doc" or not site.is_website or name not in site.page_names:
        return None
    if not node["refexplicit"]:
        titles = {paper_page(paper): paper.title.plain for paper in site.catalog.papers}
        titles |= {page: site.navigation.item(f).label for page, f in site.folder_pages.items()}
        words = nodes.inline("", titles.get(name) or humanize(posixpath.basename(name)))
    return make_refnode(app.builder, here, name, None, words)


def generated_address(site: Site, docname: str, link: nodes.Element) -> str:
    """Where a Markdown link on this page goes, if it names such a page or file."""
    target, mark, anchor = str(link["reftarget"]).partition("#")
    folder = posixpath.dirname(link.get("origin", docname))
    path = posixpath.normpath(posixpath.join("/", folder, unquote(target))).lstrip("/")
    name, urls = path.removesuffix(".md").removesuffix(".html"), site.urls.on(docname)
    is_a_path = "/" in target or "." in target  # a bare word may be a label
    if link["refdomain"] or not is_a_path or myst_names.local_anchor(link):
        return ""
    for page in (name, posixpath.join(name, "index")):
        if page in site.page_names:
            return urls.page(page) + mark + anchor
    return urls.file(path) if path in site.file_names else ""
