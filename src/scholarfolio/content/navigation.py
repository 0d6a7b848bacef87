"""The site's navigation, which is made from its tree of folders alone, and each page's menus."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from posixpath import basename, dirname
from typing import NamedTuple

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.lists import directory
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.person import member_folder
from scholarfolio.model.slugs import alphabetical, humanize

#: Where a page without ``order`` stands.
DEFAULT_ORDER = 100

_FIRST = ("about", "research", "people", "publications", "projects", "talks", "teaching")
_LAST = ("news", "posts", "cv", "contact", "docs")
_RANK = {name: n - len(_FIRST) for n, name in enumerate((*_FIRST, "", *_LAST))}
_FOLDER_LABELS = {"people": "People", "projects": "Projects", "posts": "Posts"}

#: How many pages are named of the folder that the visitor is in, and of one that lists its own.
_MOST, _MOST_LISTED = 30, 12
#: The other folders of one level share this many, and each gets at least the second number.
_SHARED, _LEAST = 60, 3


def lists_its_pages(folder: str) -> bool:
    """Tell whether a folder holds people, projects or posts, which its own page lists."""
    parent = dirname(folder)
    return basename(folder) in _FOLDER_LABELS and parent == member_folder(parent)


@dataclass(frozen=True)
class MenuItem:
    label: str
    docname: str
    path: str  #: the page or folder that it stands for

    def holds(self, docname: str) -> bool:
        return docname == self.docname or bool(self.path and docname.startswith(f"{self.path}/"))


class Navigation:
    """The pages in their order. The top bar is the root's; a second bar is one folder's."""

    def __init__(self, catalog: Catalog, labels: Labels) -> None:
        self._catalog, self._labels = catalog, labels
        self._inside: dict[str, set[str]] = defaultdict(set)
        self._children: dict[str, list[MenuItem]] = {}
        self._places: dict[str, int] = {}
        listed = [person.docname for person in directory(catalog)]
        listed += [page.docname for page in catalog.projects_and_posts]
        self._listed = {docname: n for n, docname in enumerate(listed, 1)}
        for docname, page in catalog.pages.items():
            if page.nav and not catalog.facts[docname].included:
                self._add(docname.removesuffix("/index") if docname != "index" else "")
        if any(person is not catalog.root_researcher for person in directory(catalog)):
            self._add("people")

    def _add(self, path: str) -> None:
        """Add a page and the folders above it, up to a paper's folder, which is in no menu."""
        while path and not self._is_paper(path):
            self._inside[dirname(path)].add(path)
            path = dirname(path)

    def _is_paper(self, folder: str) -> bool:
        page = self._catalog.pages.get(self.landing(folder))
        return page is not None and page.kind == "paper"

    def landing(self, path: str) -> str:
        """Return the name of the page that stands for a page or folder."""
        index = f"{path}/index".lstrip("/")
        return path if path in self._catalog.pages and index not in self._catalog.pages else index

    @property
    def folders(self) -> list[str]:
        return sorted(
            {path for paths in self._inside.values() for path in paths if self.is_folder(path)}
        )

    def is_folder(self, path: str) -> bool:
        return path in self._inside or path not in self._catalog.pages

    def item(self, path: str) -> MenuItem:
        docname = self.landing(path)
        if page := self._catalog.pages.get(docname):
            label = page.label or self._catalog.title(page)
            is_original = page.languages[:1] == (page.language,)
            return MenuItem(self._labels.typed(label) if is_original else label, docname, path)
        name = basename(path)
        known = _FOLDER_LABELS.get(name)
        return MenuItem(self._labels(known) if known else humanize(name), docname, path)

    def children(self, folder: str) -> list[MenuItem]:
        if folder not in self._children:
            items = [self.item(path) for path in self._inside.get(folder, ())]
            shown = [i for i in items if not (p := self._catalog.pages.get(i.docname)) or p.nav]
            self._children[folder] = sorted(shown, key=self._position)
            self._places |= {item.path: n for n, item in enumerate(self._children[folder])}
        return self._children[folder]

    def _position(self, item: MenuItem) -> tuple[float, int, tuple[str, str], str]:
        """Return an item's sort key. People, projects and posts keep their lists' order."""
        page = self._catalog.pages.get(item.docname)
        order = DEFAULT_ORDER if page is None or page.order is None else page.order
        rank = self._listed.get(item.docname) or _RANK.get(basename(item.path), 0)
        return order, rank, alphabetical(item.label), item.path

    def place(self, folder: str, docname: str) -> int | None:
        """Return the index of the folder's child that is this page, or that holds it."""
        start = f"{folder}/".lstrip("/")
        if not (self.children(folder) and docname.startswith(start)):
            return None
        return self._places.get(start + docname.removeprefix(start).partition("/")[0])

    def look(self, docname: str) -> str:
        """Return the ``look`` of a page, or else of the nearest folder round it that has one."""
        names, path = [docname], docname
        while path:
            names.append(self.landing(path := dirname(path)))
        pages = filter(None, map(self._catalog.pages.get, names))
        return next((page.look for page in pages if page.look), "")

    @cached_property
    def neighbours(self) -> dict[str, tuple[MenuItem | None, MenuItem | None]]:
        """The pages before and after each page. A member's pages have their own sequence."""
        found = {}
        for folder in {"", *(person.folder or "" for person in self._catalog.researchers)}:
            first = self.item(folder) if folder else MenuItem(self._labels("Home"), "index", "")
            items = [first, *self._in_reading_order(folder)]
            for before, item, after in zip([None, *items], items, [*items[1:], None], strict=False):
                found[item.docname] = before, after
        return found

    def _in_reading_order(self, folder: str) -> Iterator[MenuItem]:
        """Yield a folder's pages at any depth, but no posts, which follow each other by date."""
        for item in self.children(folder):
            page = self._catalog.pages.get(item.docname)
            if not (page and page.kind in ("post", "profile")):
                yield item
                yield from self._in_reading_order(item.path)

    def section(self, docname: str) -> str:
        """Return the folder that gives a page its second bar, or "" if the page has none."""
        folder = member_folder(docname) or docname.partition("/")[0]
        return folder if self.has_bar(folder) else ""

    def has_bar(self, folder: str) -> bool:
        """Tell whether a folder has a second bar. People, projects and posts are too many."""
        if folder in _FOLDER_LABELS or folder not in self._inside:
            return False
        return dirname(folder) in ("", "people") and bool(self.children(folder))


class Branch(NamedTuple):
    """One line of a menu, with the lines under it."""

    label: str
    docname: str
    current: str = ""  #: the value of aria-current, if any
    children: tuple["Branch", ...] = ()
    is_rest: bool = False  #: it stands for the pages that were cut, and leads to their folder


@dataclass(frozen=True)
class Menus:
    """The menus of the page ``docname``, cut to a size that does not grow with the site."""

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
