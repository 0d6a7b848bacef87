"""Pointing links and raw HTML at the files and generated pages that Sphinx does not know."""

import posixpath
from functools import partial

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.util import docname_join
from sphinx.util.nodes import make_refnode

from scholarfolio.content.reading.site_files.addresses import Address, change_addresses
from scholarfolio.content.reading.site_files.files import page_name_at, path_at, split_address
from scholarfolio.content.urls import paper_page
from scholarfolio.ext.compat import myst_names
from scholarfolio.ext.core.site import Site
from scholarfolio.ext.core.state import Edition
from scholarfolio.model.links import Link
from scholarfolio.model.slugs import humanize


def linked_file(site: Site, link: nodes.Element) -> Link | None:
    """Return the file that a Markdown link opens, or None if the link stays a download."""
    file: Link | None = link.get("file")
    return None if file is None or (link.get("filename") and site.makes(file.target)) else file


def html_with_addresses(site: Site, docname: str, node: nodes.raw) -> str:
    """Give the node's HTML addresses that work from this page."""
    if "files" not in node:
        return node.astext()
    return change_addresses(node.astext(), partial(_address_from_page, site, docname, node))


def link_address(site: Site, docname: str, link: nodes.Element) -> str:
    """Give the address from this page of what a card, a button or the like links to."""
    pointed = _address_from_page(site, docname, link, *link["files"]) if "files" in link else ""
    return pointed or str(link.get("refuri", ""))


def _address_from_page(site: Site, docname: str, node: nodes.Element, address: Address) -> str:
    if file := node["files"].get(address):
        urls = site.urls.on(docname)
        return urls.file(file.target) + urls.ending(file)
    return made_address(site, docname, node["folder"], address.typed)


def resolve_doc_role(
    edition: Edition, node: pending_xref, words: nodes.TextElement
) -> nodes.reference | None:
    site, here = edition.site, node.get("refdoc", edition.env.docname)
    name = docname_join(here, node["reftarget"])
    if node["reftype"] != "doc" or not site.is_website or name not in site.page_names:
        return None
    if not node["refexplicit"]:
        titles = {paper_page(paper): paper.title.plain for paper in site.catalog.papers}
        titles |= {page: site.navigation.item(f).label for page, f in site.folder_pages.items()}
        words = nodes.inline("", titles.get(name) or humanize(posixpath.basename(name)))
    return make_refnode(edition.app.builder, here, name, None, words)


def address_of_generated_target(edition: Edition, link: nodes.Element) -> str:
    """Return the address of the generated page or file that a Markdown link names, or ""."""
    env, site, target = edition.env, edition.site, str(link["reftarget"])
    origin, name = link.get("origin", env.docname), split_address(target)[0]
    # A bare word is first of all a label or a typed page's name, which MyST resolves.
    is_known = name.lower() in env.domains.standard_domain.anonlabels
    is_known = is_known or docname_join(origin, target) in env.all_docs
    is_a_path = "/" in name or "." in name or (myst_names.is_markdown_link(link) and not is_known)
    if link["refdomain"] or not is_a_path or myst_names.local_anchor(link):
        return ""
    return made_address(site, env.docname, posixpath.dirname(origin), target)


def made_address(site: Site, docname: str, folder: str, typed: str) -> str:
    """Return the address from ``docname`` of a page or export named in ``folder``, or ""."""
    name, path = page_name_at(folder, typed), path_at(folder, typed)
    ending, urls = split_address(typed)[1], site.urls.on(docname)
    for page in (name, posixpath.join(name, "index")):
        if page in site.page_names:
            return urls.page(page) + ending
    return urls.file(path) + ending if path in site.file_names else ""
