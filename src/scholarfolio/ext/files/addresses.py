"""Files that are named by a bare address, which Sphinx would leave unpublished.

Raw HTML has such addresses, and so do cards, buttons, badges and reStructuredText's links.
"""

from posixpath import dirname, join

from docutils import nodes
from docutils.utils import get_source_line

from scholarfolio.content.reading.site_files.addresses import (
    Address,
    addresses_in,
    change_addresses,
    is_local,
)
from scholarfolio.content.reading.site_files.files import Unusable, find_address, split_address
from scholarfolio.ext.core.nodes import locate, set_text
from scholarfolio.ext.files.links import NamedFiles, link_to_no_page
from scholarfolio.model.facts import MissingFile
from scholarfolio.model.links import Link
from scholarfolio.model.problems import Location, Problem

#: What is written in place of the address of a file that is withheld.
_NO_LINK, _NO_FILE = "#", "data:,"


def find_html_files(named: NamedFiles, doctree: nodes.document) -> None:
    """Leave ``files`` on each node with bare addresses: each address's source file, or None."""
    for node in doctree.findall(nodes.Element):
        if isinstance(node, nodes.raw):
            addresses = addresses_in(node.astext())
        elif _has_bare_address(node):
            addresses = [Address(node["refuri"], 0, is_loaded=False, is_link=True)]
        else:
            continue
        source, line = get_source_line(node)
        files, withheld = {}, {}
        for address in addresses:
            where = locate(named.edition.env, source, (line or 1) + address.line)
            try:
                files[address] = _file_at(named, address, where)
            except _IsWithheld:
                withheld[address] = _NO_LINK if address.is_link else _NO_FILE
        if files:
            node["files"], node["folder"] = files, dirname(named.edition.env.docname)
        if withheld and isinstance(node, nodes.raw):
            html = change_addresses(node.astext(), lambda each: withheld.get(each, ""))  # noqa: B023
            set_text(node, html)
        elif withheld:
            node["refuri"] = _NO_LINK


class _IsWithheld(Exception):
    pass


def _has_bare_address(node: nodes.Element) -> bool:
    is_link = isinstance(node, nodes.reference) and "file" not in node
    return is_link and is_local(node.get("refuri", ""))


def _file_at(named: NamedFiles, address: Address, where: Location) -> Link | None:
    """Find the file to publish, or None for a page or for what the build may yet make."""
    env, name = named.edition.env, split_address(address.typed)[0]
    folder, tree = dirname(env.docname), named.edition.tree
    try:
        link = find_address(tree.root, address.typed, folder, tree.pages)
    except Unusable as cause:
        env.note_dependency(env.srcdir / join(folder, name.replace("\0", "")).lstrip("/"))
        if (address.is_loaded or address.is_link) and "_static/" not in name:
            # From the top of the host, a link may mean another site there.
            kind = "note" if address.is_link and name.startswith("/") else "link"
            named.missing.append(MissingFile(name, Problem(where, str(cause), kind)))  # type: ignore[arg-type]
        return None
    if address.is_download or not link.target.endswith((".md", ".rst")):
        if not named.add(link.target, where):
            raise _IsWithheld
        return link
    env.note_dependency(env.srcdir / link.target)
    if env.path2doc(link.target) not in tree.pages:
        named.problems.append(link_to_no_page(link, where))
        raise _IsWithheld
    return None
