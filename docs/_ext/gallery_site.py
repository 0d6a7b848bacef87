"""Builds the fictional sites in docs/_gallery as sites of their own, inside this one's output."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import ReferenceRole
from sphinx.util.osutil import relative_uri

from scholarfolio.ext.core.site import makes_website
from scholarfolio.ext.core.state import edition_of
from scholarfolio.model.presets import PRESETS

GALLERY = Path(__file__).parent.parent / "_gallery"
#: Each site's address under docs/, with its source and the settings that it is built with.
SITES = {
    "lab": (GALLERY / "lab", []),
    **{
        f"researcher/{name}": (GALLERY / "researcher", ["-D", f"scholarfolio_preset={name}"])
        for name in PRESETS
    },
}


class GalleryLink(ReferenceRole):
    """{lab}`words <page>` and {researcher}`words <preset/page>` link into a fictional site."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        page = f"docs/{self.name}/{self.target}"
        return [nodes.reference("", self.title, refuri="", gallery_page=page)], []


def point_links(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for link in list(doctree.findall(nodes.reference)):
        if "gallery_page" in link and makes_website(app.builder):
            here, there = map(app.builder.get_target_uri, (docname, link["gallery_page"]))
            link["refuri"] = relative_uri(here, there)
        elif "gallery_page" in link:
            link.replace_self(link.children)


def build_site(app: Sphinx, address: str) -> str:
    """Build one site and return its problems. Sphinx has globals, so each needs a process."""
    source, settings = SITES[address]
    base = app.config.html_baseurl
    command = [sys.executable, "-m", "sphinx", "--quiet", "--builder", app.builder.name, *settings]
    command += ["--doctree-dir", app.doctreedir / address]
    command += ["-D", f"html_baseurl={base and f'{base}docs/{address}/'}"]
    done = subprocess.run(
        [*command, source, app.outdir / "docs" / address],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    has_failed = done.returncode or "WARNING" in done.stderr or "ERROR" in done.stderr
    return done.stderr or f"exit code {done.returncode}" if has_failed else ""


def build_sites(app: Sphinx, error: Exception | None) -> None:
    is_whole_site = makes_website(app.builder) and edition_of(app.env).shared.request.is_whole_site
    if error or not is_whole_site:
        return
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for address, problems in zip(SITES, pool.map(partial(build_site, app), SITES), strict=True):
            if problems:
                logging.getLogger(__name__).warning("in the gallery's %s:\n%s", address, problems)


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_role("lab", GalleryLink())
    app.add_role("researcher", GalleryLink())
    app.connect("doctree-resolved", point_links)
    app.connect("build-finished", build_sites, priority=950)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
