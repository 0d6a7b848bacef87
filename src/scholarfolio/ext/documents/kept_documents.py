"""Keeping a document's files while all that it was gathered from stays the same."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from scholarfolio.content.downloads import Download
from scholarfolio.ext.core.state import Edition
from scholarfolio.outputs.gate import Copy

#: Given a document and the pages that it was gathered from, a digest of all its inputs, or "".
StampOf = Callable[[Download, Sequence[str]], str]


class Gathered(NamedTuple):
    """What the gathering of one document used, and what it gave besides the document."""

    pages: Sequence[str]
    forms: Sequence[str]  #: those that we made
    linked: Sequence[Copy]
    cache_keys: Iterable[str]  #: of its files, for when it is gathered again and comes out the same


class KeptDocuments:
    def __init__(self, edition: Edition, stamp_of: StampOf) -> None:
        self._edition, self._stamp_of, self._cache = edition, stamp_of, edition.shared.cache

    def keep(self, download: Download, forms: Sequence[str]) -> Gathered | None:
        """Keep a document in these forms if that can be done, and return what it was made from."""
        earlier: Gathered | None = self._cache.load(self._key(download))
        if not earlier or earlier.forms != forms:
            return None
        folder, stamp = self._edition.shared.folder, self._stamp_of(download, earlier.pages)
        if not all(folder.keep(path, stamp) for path in self._paths(download, forms)):
            return None
        self._cache.keep(earlier.cache_keys)
        return earlier

    def record(self, download: Download, gathered: Gathered) -> None:
        """Stamp a document's written files. It must have drawn no problem, since none is kept."""
        self._cache.store(self._key(download), gathered)
        stamp = self._stamp_of(download, gathered.pages)
        for path in self._paths(download, gathered.forms):
            self._edition.shared.folder.stamp(path, stamp)

    def _key(self, download: Download) -> str:
        return self._cache.key("gathered", self._edition.languages.current, download.docname)

    def _paths(self, download: Download, forms: Sequence[str]) -> list[str]:
        return [self._edition.site.urls.placed(download.path(form)) for form in forms]
