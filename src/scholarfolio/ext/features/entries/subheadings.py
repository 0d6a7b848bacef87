"""The headings that entries were typed under, for lists that sort entries by kind."""

import re
from collections.abc import Iterable, Iterator

from docutils import nodes

from scholarfolio.content.catalog import Catalog, fold
from scholarfolio.content.lists.selection import Groups
from scholarfolio.ext.core.fragments import Fragments
from scholarfolio.ext.core.nodes import ancestors
from scholarfolio.ext.core.plain_text import phrase
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.entry import ENTRY_KINDS, Entry

#: Like the names of the kinds, these words tell no entry from another of its kind.
_GENERAL = (
    "academic activities and appointments career courses curriculum cv employment experience "
    "funding honors honours latest presentations prizes professional recent selected vitae work"
)
_WORD = re.compile(r"[^\W\d_]+")


def by_subheading(
    entries: Iterable[Entry], fragments: Fragments, catalog: Catalog, labels: Labels
) -> Groups[Entry]:
    """Group entries of one kind by headings such as "Reviewer". Entries with none come first."""
    names = [name for kind in ENTRY_KINDS.values() for name in (kind.name, kind.heading)]
    general = {*_WORD.findall(fold(" ".join((_GENERAL, *names, *map(labels, names)))))}
    groups: dict[str, tuple[str, list[Entry]]] = {"": ("", [])}
    for entry in entries:
        typed = _headings_over(entry, fragments, catalog)
        heading = ": ".join(each for each in typed if {*_WORD.findall(fold(each))} - general)
        groups.setdefault(fold(heading), (heading, []))[1].append(entry)
    return [(heading, found) for heading, found in groups.values() if found]


def _headings_over(entry: Entry, fragments: Fragments, catalog: Catalog) -> Iterator[str]:
    """Yield the headings above an entry, from the outermost, without its page's title."""
    if entry.parent and catalog.entry(entry.docname, entry.parent).kind != entry.kind:
        return  # the headings are about its parent
    tops = [n for n in fragments.doctree(entry.docname).children if isinstance(n, nodes.section)]
    is_titled = len(tops) == 1 or len(tops[0]) == 1 or catalog.pages[entry.docname].kind != "page"
    for node in reversed([*ancestors(fragments.original(*entry.place))]):
        if isinstance(node, nodes.section) and not (is_titled and node is tops[0]):
            yield catalog.say(phrase([node[0]]))
