"""The subheadings within one kind of entry: the typed headings above it, and its ``type``."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from docutils import nodes

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.lists import Groups
from scholarfolio.ext.core.fragments import Fragments
from scholarfolio.ext.core.nodes import ancestors
from scholarfolio.ext.core.plain_text import phrase
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.slugs import fold

#: Like the names of the kinds, these words tell no entry from another of its kind.
_GENERAL = (
    "academic activities and appointments career courses curriculum cv employment experience "
    "funding honors honours latest presentations prizes professional recent selected vitae work"
)
_WORD = re.compile(r"[^\W\d_]+")


class Subheadings:
    def __init__(self, fragments: Fragments, catalog: Catalog, labels: Labels) -> None:
        self._fragments, self._catalog, self._labels = fragments, catalog, labels
        broad = (kind for kind in ENTRY_KINDS.values() if not kind.is_narrow)
        self._general = _words(_GENERAL) | self._words_of(
            n for k in broad for n in (k.name, k.heading)
        )

    def group(self, entries: Iterable[Entry], *, by_type: bool) -> Groups[Entry]:
        """Group entries of one kind by headings such as "Reviewer". Those with none come first."""
        groups: dict[str, tuple[str, list[Entry]]] = {"": ("", [])}
        for entry in entries:
            # A proposal's status is its heading already.
            typed = "" if entry.status else self.typed_over(entry)
            heading, shown = self._with_type(typed, entry) if by_type else (typed, entry)
            groups.setdefault(fold(heading), (heading, []))[1].append(shown)
        return [(heading, found) for heading, found in groups.values() if found]

    def typed_over(self, entry: Entry) -> str:
        """Join those of the headings above an entry that say more than its kind does."""
        kind = ENTRY_KINDS[entry.kind]
        general = self._general | self._words_of((kind.name, kind.heading))
        typed = _headings_over(entry, self._fragments, self._catalog)
        return ": ".join(each for each in typed if _words(each) - general)

    def _with_type(self, heading: str, entry: Entry) -> tuple[str, Entry]:
        """Move an entry's type into its heading, unless the heading says it already."""
        words = self._labels.typed(self._catalog.say(entry.values.get("type", ())))
        if words and not re.search(rf"(?<![a-z-]){re.escape(fold(words))}", fold(heading)):
            heading = ": ".join(filter(None, (heading, words[0].upper() + words[1:])))
        return heading, replace(
            entry, values={n: v for n, v in entry.values.items() if n != "type"}
        )

    def _words_of(self, names: Iterable[str]) -> frozenset[str]:
        return _words(" ".join(f"{name} {self._labels(name)}" for name in names))


@lru_cache
def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(fold(text)))


def _headings_over(entry: Entry, fragments: Fragments, catalog: Catalog) -> Iterator[str]:
    """Yield the headings above an entry, from the outermost, without its page's title."""
    if entry.parent and catalog.entry(*entry.parent_place).kind != entry.kind:
        return  # the headings are about its parent
    tops = [n for n in fragments.doctree(entry.docname).children if isinstance(n, nodes.section)]
    is_titled = len(tops) == 1 or len(tops[0]) == 1 or catalog.pages[entry.docname].kind != "page"
    for node in reversed([*ancestors(fragments.original(*entry.place))]):
        if isinstance(node, nodes.section) and not (is_titled and node is tops[0]):
            yield catalog.say(phrase([node[0]]))
