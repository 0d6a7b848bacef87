"""The extension's table of contents."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from scholarfolio import __version__
from scholarfolio.ext import config, domain, link
from scholarfolio.ext.compat import bibtex
from scholarfolio.ext.read import directives, facts, numbering, rebuilds, roles, sources, titles
from scholarfolio.ext.write import generated_links, maths, page_context, placeholders, publish


def set_up(app: Sphinx) -> ExtensionMetadata:
    app.require_sphinx("9.0")
    for name in ("myst_parser", "sphinxcontrib.bibtex", "sphinx_design"):
        app.setup_extension(name)
    # Read
    config.setup(app)
    domain.setup(app)
    rebuilds.setup(app)
    sources.setup(app)
    directives.setup(app)
    roles.setup(app)
    titles.setup(app)
    numbering.setup(app)
    facts.setup(app)
    # Link
    link.setup(app)
    bibtex.setup(app)
    # Write
    placeholders.setup(app)
    generated_links.setup(app)
    maths.setup(app)
    page_context.setup(app)
    publish.setup(app)
    return {
        "version": __version__,
        "env_version": 1,
        "parallel_read_safe": True,
        "parallel_write_safe": True,
    }
