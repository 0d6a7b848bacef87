"""Opening the gate, and leading through it what Sphinx copies: pictures, downloads and sources."""

import os
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from scholarfolio.content.reading.site_files.heic import HEIC_SUFFIXES
from scholarfolio.content.reading.site_files.private import is_private
from scholarfolio.ext.compat import sphinx_names
from scholarfolio.ext.core.log import report
from scholarfolio.ext.core.nodes import add_problem, locate, retype, set_text
from scholarfolio.ext.core.settings import bib_files
from scholarfolio.ext.core.site import makes_website
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.core.templates import THEME
from scholarfolio.model.links import has_scheme
from scholarfolio.model.problems import Problem
from scholarfolio.outputs.cleaning import CannotClean
from scholarfolio.outputs.cleaning.media import clean_data_addresses
from scholarfolio.outputs.cleaning.svg import clean_if_drawing
from scholarfolio.outputs.gate import Access, Gate, Withheld

#: One transparent pixel. It stands in for a picture, since figures and galleries need an image.
_BLANK = (
    "data:image/png;base64,"
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4nGNgYGBgAAAABQABpfZFQAAAAABJRU5ErkJggg=="
)


def open_gate(app: Sphinx, edition: Edition, config: Config) -> None:
    if edition.original:
        return
    shared = edition.shared
    bibliographies = {
        path: [paper for paper in shared.library.papers if name in paper.files]
        for name, path in bib_files(app).items()
    }
    named = (*config.html_static_path, *config.html_extra_path)
    folders = (Path(os.path.normpath(app.confdir / name)) for name in named)
    # The site's own files stay its own, even if a setting names one or the whole site.
    assets = [
        each
        for each in folders
        if each.name.startswith(".") or (each.is_dir() and not app.srcdir.is_relative_to(each))
    ]
    assets.append(Path(app.doctreedir))  # which holds notebooks' plots
    shared.gate = Gate(
        edition.tree.visibility, shared.cache, bibliographies, assets, Path(app.confdir)
    )


def access_of(edition: Edition, docname: str) -> Access:
    """Say which files a page may use."""
    if is_private(file := edition.tree.pages[docname].location.file):
        return "private"
    is_exported = file == edition.shared.request.exported_file
    return "drafts" if is_exported and edition.shared.gate.is_draft(file) else "public"


def admit(edition: Edition, file: str | Path, docname: str) -> Path:
    """Ask the gate for a file that a page names, and return the file to copy."""
    return edition.shared.gate.admit(file, access=access_of(edition, docname))


def admit_pictures_and_downloads(edition: Edition, doctree: nodes.document) -> None:
    """Take withheld pictures and downloads out of a page, before Sphinx collects them."""
    for node in list(doctree.findall(nodes.Element)):
        try:
            if isinstance(node, nodes.image):
                retype(node, node["uri"], address := _admitted_address(edition, node["uri"]))
                node["uri"] = address
                if address.lower().endswith(HEIC_SUFFIXES):  # which the website has only converted
                    node["classes"].append("no-scaled-link")
                    if node.get("loading") == "embed":
                        del node["loading"]
            elif isinstance(node, addnodes.download_reference):
                _admitted_address(edition, node["reftarget"])
            elif isinstance(node, nodes.raw) and "base64," in node.astext():
                set_text(node, _cleaned(node.astext()))
        except Withheld as cause:
            where = locate(edition.env, node.source, node.line)
            add_problem(doctree, Problem(where, str(cause), "link"))
            if isinstance(node, nodes.image):
                blank(node)
            elif isinstance(node, nodes.raw):
                node.clear()
            else:
                unlink(node)


def blank(image: nodes.image) -> None:
    """Leave only the description of a picture that is withheld."""
    image["uri"], image["alt"], image["withheld"] = _BLANK, image.get("alt", ""), True
    for name in ("loading", "scale"):
        image.attributes.pop(name, None)


def unlink(link: nodes.Element) -> None:
    """Replace a link by its words, or by nothing if it would show only its address."""
    has_words = link.get("refexplicit", True)
    link.replace_self(nodes.inline("", "", *(link.children if has_words else ())))


def _admitted_address(edition: Edition, address: str) -> str:
    if address.startswith("data:"):
        return _cleaned(address)
    if not has_scheme(address):
        env = edition.env
        file = env.relfn2path(address.replace("\0", ""))[1]
        env.note_dependency(file)
        admit(edition, file, env.docname)
    return address


def _cleaned(text: str) -> str:
    """Clean each picture that is held in its own address, as one pasted into a notebook is."""
    try:
        return clean_data_addresses(text, clean_if_drawing)
    except CannotClean as cause:
        raise Withheld(f"this is not published, since {cause}") from None


def admitted_copy(edition: Edition, file: Path) -> Path | None:
    """Return the file that Sphinx may copy in place of this one, if any."""
    env, gate = edition.env, edition.shared.gate
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(file.parts)
    if is_installed or file.is_relative_to(THEME):  # a theme's
        return file
    if file == env.doctreedir / sphinx_names.ENVIRONMENT_FILE:
        return None  # the json and pickle builders would publish the cache
    if _is_only_converted(edition, file):
        return None
    try:
        return gate.admit(file)
    except Withheld as cause:
        where = locate(env, file, 1)
        if where.file not in env.images:  # else reported where it is named
            # A setting names a whole folder, in which a draft is no mistake.
            report([Problem(where, str(cause), "note" if gate.is_draft(file) else "link")])
        return None


def _is_only_converted(edition: Edition, file: Path) -> bool:
    """Tell whether a file is a HEIC photo that pages show, and that nothing offers as it is."""
    if file.suffix.lower() not in HEIC_SUFFIXES or not makes_website(edition.app.builder):
        return False
    name = locate(edition.env, file, 1).file
    is_offered = name in sphinx_names.downloads(edition.env) or edition.shared.gate.is_asset(file)
    return name in edition.env.images and not is_offered


def withhold_source(
    edition: Edition, env: BuildEnvironment, name: str, context: dict[str, Any]
) -> None:
    """Offer no link to a page's source if the gate withholds it from ``html_copy_source``."""
    if context.get("sourcename") and name in env.all_docs:
        file = env.doc2path(name)
        if cause := edition.shared.gate.refusal(file):
            context["sourcename"] = ""
            report([Problem(locate(env, file, 1), cause, "note")])
