"""The menus as seen from one page. They are cut to a size that does not grow with the site."""

from dataclasses import dataclass
from typing import NamedTuple

from scholarfolio.content.navigation import MenuItem, Navigation, lists_its_pages
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.person import member_folder

#: How many pages are named of the folder that the visitor is in, and of one that lists its own.
_MOST, _MOST_LISTED = 30, 12
#: The other folders of one level share this many, and each gets at least the second number.
_SHARED, _LEAST = 60, 3


class Branch(NamedTuple):
    """One line of a menu, with the lines under it."""

    label: str
    docname: str
    current: str = ""  #: the value of aria-current, if any
    children: tuple["Branch", ...] = ()
    is_rest: bool = False  #: it stands for the pages that were cut, and leads to their folder


@dataclass(frozen=True)
class Menus:
    """The menus of the page ``docname``."""

    navigation: Navigation
    labels: Labels
    docname: str

    def of(self, folder: str) -> tuple[Branch, ...]:
        """Return a folder's menu. It is two levels deep, and deeper on the way to this page."""
        items, rest = self._cut(folder, _MOST)
        folders = sum(self.navigation.is_folder(item.path) for item in items)
        share = min(max(_SHARED // (folders or 1), _LEAST), _MOST)
        return (*(self.branch(item, self._inside(item, share)) for item in items), *rest)

    def branch(self, item: MenuItem, children: tuple[Branch, ...] = ()) -> Branch:
        current = ""
        if item.holds(self.docname):
            current = "page" if item.docname == self.docname else "true"
        return Branch(item.label, item.docname, current, children)

    def _inside(self, item: MenuItem, most: int) -> tuple[Branch, ...]:
        if member_folder(item.path) == item.path:  # a member's pages are a menu of their own
            return ()
        if item.holds(self.docname):
            return self.of(item.path)
        items, rest = self._cut(item.path, most)
        return (*map(self.branch, items), *rest)

    def _cut(self, folder: str, most: int) -> tuple[list[MenuItem], list[Branch]]:
        """Return a folder's first pages and those round this page, and any "Show all" link."""
        items, landing = self.navigation.children(folder), self.navigation.landing(folder)
        if lists_its_pages(folder):
            most = min(most, _MOST_LISTED)
        elif landing == self.docname:
            return items, []
        kept = items[: most + 1] if len(items) <= most + 1 else items[:most]
        if (place := self.navigation.place(folder, self.docname)) is not None:
            kept += items[max(place - 1, len(kept)) : place + 2]
        rest = Branch(self.labels("Show all"), landing, is_rest=True)
        return kept, [rest] if len(kept) < len(items) else []
