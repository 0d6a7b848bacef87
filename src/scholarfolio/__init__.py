"""Portfolio sites for researchers and labs, from Markdown and one refs.bib."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.util.typing import ExtensionMetadata

__all__ = ["__version__", "setup"]
__version__ = "0.1.0"


def setup(app: Sphinx) -> ExtensionMetadata:
    """Add the extension to Sphinx. The import is late so that commands start without Sphinx."""
    from scholarfolio.ext.core.garbage import collecting_seldom

    with collecting_seldom():
        from scholarfolio.ext.setup import set_up

        return set_up(app, __version__)
