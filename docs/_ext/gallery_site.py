"""Builds the fictional lab in docs/_gallery as a site of its own, inside this one's output."""

import subprocess
import sys
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import ReferenceRole
from sphinx.util.osutil import relative_uri

from scholarfolio.ext.core.site import makes_website
from scholarfolio.ext.core.state import edition_of

SOURCE = Path(__file__).parent.parent / "_gallery"
ADDRESS = "docs/lab/"


class LabLink(ReferenceRole):
    """{lab}`words <page>` links to a page of the fictional lab."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        return [nodes.reference("", self.title, refuri="", lab_page=self.target)], []


def point_links(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for link in list(doctree.findall(nodes.reference)):
        if "lab_page" in link and makes_website(app.builder):
            here, there = map(app.builder.get_target_uri, (docname, ADDRESS + link["lab_page"]))
            link["refuri"] = relative_uri(here, there)
        elif "lab_page" in link:
            link.replace_self(link.children)


def build_lab(app: Sphinx, error: Exception | None) -> None:
    """In a process of its own, since Sphinx keeps its directives and nodes in globals."""
    is_whole_site = makes_website(app.builder) and edition_of(app.env).shared.request.is_whole_site
    if error or not is_whole_site:
        return
    base = app.config.html_baseurl
    command = [sys.executable, "-m", "sphinx", "--quiet", "--builder", app.builder.name]
    command += [
        "--doctree-dir",
        app.doctreedir / "lab",
        "-D",
        f"html_baseurl={base and base + ADDRESS}",
    ]
    done = subprocess.run(
        [*command, SOURCE, app.outdir / ADDRESS],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode or "WARNING" in done.stderr or "ERROR" in done.stderr:
        logging.getLogger(__name__).warning("in the gallery's site:\n%s", done.stderr)


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_role("lab", LabLink())
    app.connect("doctree-resolved", point_links)
    app.connect("build-finished", build_lab, priority=950)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
