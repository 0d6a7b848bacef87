"""Leading the copies that Sphinx itself makes through the gate, under every builder."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from scholarfolio.ext.compat import sphinx_names
from scholarfolio.ext.core.log import report
from scholarfolio.ext.core.nodes import locate
from scholarfolio.ext.core.state import Edition, edition_of
from scholarfolio.ext.core.templates import THEME
from scholarfolio.model.problems import Problem
from scholarfolio.outputs.gate import Withheld


def admitted_copy(edition: Edition, file: Path) -> Path | None:
    """Return the file that Sphinx may copy in place of this one, if any."""
    env, gate = edition.env, edition.shared.gate
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(file.parts)
    if is_installed or file.is_relative_to(THEME):  # a theme's
        return file
    if file == env.doctreedir / sphinx_names.ENVIRONMENT_FILE:
        return None  # the json and pickle builders would publish the cache
    try:
        return gate.admit(file)
    except Withheld as cause:
        where = locate(env, file, 1)
        if where.file not in env.images:  # else reported where it is named
            # A setting names a whole folder, in which a draft is no mistake.
            report([Problem(where, str(cause), "note" if gate.is_draft(file) else "link")])
        return None


def withhold_source(
    app: Sphinx,
    docname: str,
    template: str,
    context: dict[str, Any],
    doctree: nodes.document | None,
) -> None:
    """Offer no link to a page's source if the gate withholds it from ``html_copy_source``."""
    if context.get("sourcename") and docname in app.env.all_docs:
        file = app.env.doc2path(docname)
        if cause := edition_of(app.env).shared.gate.refusal(file):
            context["sourcename"] = ""
            report([Problem(locate(app.env, file, 1), cause, "note")])
