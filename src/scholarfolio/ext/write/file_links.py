"""Pointing links and raw HTML at the files that they name, from whichever page shows them."""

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
    """The node's HTML, with addresses that work from this page."""
    files, urls = node.get("files"), site.urls.on(docname)

    def point(address: Address) -> str:
        if file := files.get(address):
            return urls.file(file.target) + urls.ending(file)
        return made_address(site, docname, node["folder"], address.typed)

    return change_addresses(node.astext(), point) if files else node.astext()
