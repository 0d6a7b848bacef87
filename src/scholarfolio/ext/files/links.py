"""Finding the files that a page names in Markdown links, and in bare addresses.

MyST would make each link a download and drop its fragment. Sphinx would not publish the file of a
bare address, which raw HTML, cards, buttons, badges and reStructuredText's links have.
"""

import contextlib
from dataclasses import dataclass, field, replace
from posixpath import dirname, join

from docutils import nodes
from docutils.utils import get_source_line
from sphinx import addnodes

from scholarfolio.content.reading.site_files.addresses import (
    Address,
    addresses_in,
    change_addresses,
    is_local,
)
from scholarfolio.content.reading.site_files.files import Unusable, find_address, split_address
from scholarfolio.content.reading.site_files.heic import HEIC_SUFFIXES
from scholarfolio.ext.compat import myst_names
from scholarfolio.ext.core.nodes import locate, set_text
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.files.named import admit, unlink
from scholarfolio.model.facts import LinkedFile, MissingFile
from scholarfolio.model.links import Link
from scholarfolio.model.problems import Location, Problem
from scholarfolio.outputs.gate import Withheld

#: What is written in place of the address of a file that is withheld.
_NO_LINK, _NO_FILE = "#", "data:,"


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
        if address.is_loaded and link.target.lower().endswith(HEIC_SUFFIXES):
            message = (
                "most browsers cannot show a HEIC photo, and one inside HTML is not converted; "
                f"write it as ![]({address.typed})"
            )
            named.problems.append(Problem(where, message, "note"))
        return link
    env.note_dependency(env.srcdir / link.target)
    if env.path2doc(link.target) not in tree.pages:
        named.problems.append(link_to_no_page(link, where))
        raise _IsWithheld
    return None
