"""Letting {doc} and sphinx-design's links reach the pages that the build makes."""

from posixpath import basename

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import docname_join
from sphinx.util.nodes import make_refnode

from scholarfolio.content.urls import paper_page
from scholarfolio.ext.domain import domain_of
from scholarfolio.model.slugs import humanize


def _resolve(
    app: Sphinx, env: BuildEnvironment, node: pending_xref, words: nodes.TextElement
) -> nodes.reference | None:
    site, here = domain_of(env).site, node.get("refdoc", env.docname)
    name = docname_join(here, node["reftarget"])
    if node["reftype"] != "doc" or not site.is_website or name not in site.page_names:
        return None
    if not node["refexplicit"]:
        titles = {paper_page(paper): paper.title.plain for paper in site.catalog.papers}
        titles |= {page: site.navigation.item(f).label for page, f in site.folder_pages.items()}
        words = nodes.inline("", titles.get(name) or humanize(basename(name)))
    return make_refnode(app.builder, here, name, None, words)


def setup(app: Sphinx) -> None:
    app.connect("missing-reference", _resolve)
