"""Placing the sections that cv.md does not show among those that it does."""

from scholarfolio.documents.content import outline
from scholarfolio.documents.model import Content, EntryItem, PaperItem, Section
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.entry import ENTRY_KINDS, PUBLICATIONS_RANK

PAPERS = "publications"
_RANKS = {name: kind.cv_rank for name, kind in ENTRY_KINDS.items() if kind.cv_rank}
#: The kinds of a CV's sections, in the customary order.
ORDER = sorted([*_RANKS, PAPERS], key=lambda name: _RANKS.get(name, PUBLICATIONS_RANK))


def complete(typed: Content, rest: dict[str, Content], labels: Labels) -> Content:
    """Add a section to ``typed`` for each kind in ``rest``, which holds what it left out."""
    parts = [([item], _kinds_in([item])) for item in typed]
    is_sectioned = [isinstance(item, Section) for item in typed]
    # Text before the first heading stays before every heading.
    opening = is_sectioned.index(True) if any(is_sectioned) else len(typed)
    for kind in ORDER:
        if content := rest.get(kind):
            title = labels("Publications") if kind == PAPERS else labels(ENTRY_KINDS[kind].heading)
            shown = [kinds for _, kinds in parts]
            if any(kind in kinds for kinds in shown):
                title = labels("{heading} (continued)", heading=title)
            place = max(opening, _place(kind, shown))
            parts.insert(place, ([Section([title], content, added=True)], {kind}))
    return [item for content, _ in parts for item in content]


def _kinds_in(content: Content) -> set[str]:
    items = (node for node in outline(content) if isinstance(node, EntryItem | PaperItem))
    return {item.kind if isinstance(item, EntryItem) else PAPERS for item in items} & {*ORDER}


def _place(kind: str, shown: list[set[str]]) -> int:
    """Place a section after its own kind, or else after the last that customarily precedes it."""
    for wanted in ({kind}, set(ORDER[: ORDER.index(kind)])):
        if places := [n for n, kinds in enumerate(shown) if kinds & wanted]:
            return places[-1] + 1
    return next((n for n, kinds in enumerate(shown) if kinds), len(shown))
