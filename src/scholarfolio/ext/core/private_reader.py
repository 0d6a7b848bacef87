"""The one kind of Sphinx application that opens the private folders."""

from functools import cached_property
from pathlib import Path

from sphinx.application import Sphinx

from scholarfolio.content.reading.private_facts import PrivateFiles, find_private_files
from scholarfolio.ext.compat.editions import TranslationApp


class PrivateReader(Sphinx):
    """An application that reads private files as pages, for ``export`` and ``check``.

    No setting, flag or variable makes one, so sphinx-build cannot be talked into reading them.
    """

    @cached_property
    def private_files(self) -> PrivateFiles:
        return find_private_files(Path(self.srcdir))

    def build(self, *_: object, **__: object) -> None:
        raise RuntimeError("a site that was read with its private facts is never written")


def reads_private(app: Sphinx) -> bool:
    """Tell whether the first language's application opens the private folders."""
    return isinstance(app, PrivateReader)


def private_files_of(app: Sphinx) -> PrivateFiles:
    """Return the private files that an application reads. A build reads none."""
    first = app.original if isinstance(app, TranslationApp) else app
    return first.private_files if isinstance(first, PrivateReader) else PrivateFiles()
