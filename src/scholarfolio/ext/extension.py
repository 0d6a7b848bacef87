"""The extension's table of contents."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from scholarfolio import __version__
from scholarfolio.ext import (
    chrome,
    citations,
    config,
    directives,
    domain,
    facts,
    fill,
    link,
    maths,
    numbering,
    publish,
    rebuilds,
    references,
    roles,
    sources,
    titles,
)


def setup(app: Sphinx) -> ExtensionMetadata:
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
    citations.setup(app)
    # Write
    fill.setup(app)
    references.setup(app)
    maths.setup(app)
    chrome.setup(app)
    publish.setup(app)
    return {
        "version": __version__,
        "env_version": 1,
        "parallel_read_safe": True,
        "parallel_write_safe": True,
    }
