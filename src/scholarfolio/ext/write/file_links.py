"""Pointing links and raw HTML at the files that they name, from whichever page shows them."""

from functools import partial

from docutils import nodes

from scholarfolio.content.reading.site_files.addresses import Address, change_addresses
from scholarfolio.ext.site import Site
from scholarfolio.ext.write.generated_links import made_address
from scholarfolio.model.links import Link


def linked_file(site: Site, link: nodes.Element) -> Link | None:
    """The file that a Markdown link opens. One whose path the build needs stays a download."""
    file: Link | None = link.get("file")
    return None if file is None or (link.get("filename") and site.makes(file.target)) else file


def pointed_html(site: Site, docname: str, node: nodes.raw) -> str:
    """Give the node's HTML addresses that work from this page."""
    if "files" not in node:
        return node.astext()
    return change_addresses(node.astext(), partial(_pointed, site, docname, node))


def pointed_link(site: Site, docname: str, link: nodes.Element) -> str:
    """Give the address from this page of what a card, a button or the like links to."""
    pointed = _pointed(site, docname, link, *link["files"]) if "files" in link else ""
    return pointed or str(link.get("refuri", ""))


def _pointed(site: Site, docname: str, node: nodes.Element, address: Address) -> str:
    if file := node["files"].get(address):
        urls = site.urls.on(docname)
        return urls.file(file.target) + urls.ending(file)
    return made_address(site, docname, node["folder"], address.typed)
