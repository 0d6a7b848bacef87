"""Keeping a typed page's file while all that it is made from stays the same."""

from collections import Counter
from collections.abc import Callable, Set
from itertools import chain
from typing import cast

from sphinx.builders.html import StandaloneHTMLBuilder

from scholarfolio.ext.build.write.stamps import Stamps
from scholarfolio.ext.compat import html_builder
from scholarfolio.ext.core.log import collecting_reports
from scholarfolio.ext.core.state import Edition


class KeptPages:
    def __init__(self, edition: Edition, stamps: Stamps, file_of: Callable[[str], str]) -> None:
        self._edition, self._folder, self._file_of = edition, edition.shared.folder, file_of
        self._stamps = stamps
        self._builder = cast("StandaloneHTMLBuilder", edition.app.builder)

    def write_unless_kept(self, docnames: Set[str], write: Callable[[Set[str]], None]) -> None:
        """Pass the pages that cannot be kept to ``write``, Sphinx's own way to write pages."""
        folder, stamp_of = self._folder, self._stamps.of_page
        uses = Counter(map(self._file_of, docnames))  # two pages at one address are both written
        files = {name: file for name in docnames if uses[file := self._file_of(name)] == 1}
        cache = self._edition.shared.cache
        key = cache.key("images of kept pages", self._edition.languages.current)
        before: dict[str, list[str]] = cache.load(key) or {}
        earlier = (name for name in before.keys() & files if folder.was_stamped(files[name]))
        kept = {n: before[n] for n in earlier if folder.keep(files[n], stamp_of(n))}
        html_builder.copy_images_too(self._builder, chain(*kept.values()))
        rest = docnames - kept.keys()
        quiet = self._write_and_watch(rest, write) if rest else {}
        for name in quiet.keys() & files:
            folder.stamp(files[name], stamp_of(name))
        cache.store(key, kept | quiet)

    def _write_and_watch(
        self, names: Set[str], write: Callable[[Set[str]], None]
    ) -> dict[str, list[str]]:
        """Write pages, and return the images of each page that drew no warning.

        A kept page would repeat no warning. A page is resolved before it is noted, and written
        before the next page is noted.
        """
        images: dict[str, list[str]] = {}
        counts = [0]

        def note(name: str, files: list[str]) -> None:
            images[name] = files
            counts.append(len(reports))

        html_builder.watch_pages(self._builder, note)
        with collecting_reports() as reports:
            write(names)
        counts.append(len(reports))
        if reports and html_builder.writes_in_parallel(self._builder):  # whose warnings come last
            return {}
        return {name: images[name] for n, name in enumerate(images) if counts[n] == counts[n + 2]}
