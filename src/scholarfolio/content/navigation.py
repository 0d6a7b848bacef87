"""Navigation, from the tree of folders alone."""

from collections import defaultdict
from dataclasses import dataclass
from posixpath import basename, dirname

from scholarfolio.content.catalog import Catalog, fold
from scholarfolio.content.lists import directory
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.person import member_folder
from scholarfolio.model.slugs import humanize

#: Where a page without ``order`` stands.
DEFAULT_ORDER = 100

_FIRST = ("about", "research", "people", "publications", "projects", "talks", "teaching")
_LAST = ("news", "posts", "cv", "contact", "docs")
_RANK = {name: n - len(_FIRST) for n, name in enumerate((*_FIRST, "", *_LAST))}
_FOLDER_LABELS = {"people": "People", "projects": "Projects", "posts": "Posts"}


@dataclass(frozen=True)
class MenuItem:
    label: str
    docname: str
    path: str  #: the page or folder that it stands for

    def holds(self, docname: str) -> bool:
        return docname == self.docname or bool(self.path and docname.startswith(f"{self.path}/"))


class Navigation:
    """The top bar is the root's pages and folders; a second bar is one person's or folder's."""

    def __init__(self, catalog: Catalog, labels: Labels) -> None:
        self._catalog, self._labels = catalog, labels
        self._inside: dict[str, set[str]] = defaultdict(set)
        self._children: dict[str, list[MenuItem]] = {}
        for docname, page in catalog.pages.items():
            if page.nav and not catalog.facts[docname].included:
                self._add(docname.removesuffix("/index") if docname != "index" else "")
        if any(person is not catalog.root_researcher for person in directory(catalog)):
            self._add("people")

    def _add(self, path: str) -> None:
        while path:
            self._inside[dirname(path)].add(path)
            path = dirname(path)

    def landing(self, path: str) -> str:
        """The page that stands for a page or folder."""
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
            return MenuItem(page.label or self._catalog.title(page), docname, path)
        name = basename(path)
        known = _FOLDER_LABELS.get(name)
        return MenuItem(self._labels(known) if known else humanize(name), docname, path)

    def children(self, folder: str) -> list[MenuItem]:
        if folder not in self._children:
            items = [self.item(path) for path in self._inside.get(folder, ())]
            shown = [i for i in items if not (p := self._catalog.pages.get(i.docname)) or p.nav]
            self._children[folder] = sorted(shown, key=self._position)
        return self._children[folder]

    def _position(self, item: MenuItem) -> tuple[float, int, str, str]:
        page = self._catalog.pages.get(item.docname)
        order = DEFAULT_ORDER if page is None or page.order is None else page.order
        return order, _RANK.get(basename(item.path), 0), fold(item.label), item.path

    def section(self, docname: str) -> list[MenuItem]:
        """The second bar for a page: its person or folder, then what that holds."""
        folder = member_folder(docname) or docname.partition("/")[0]
        if not self.has_bar(folder):
            return []
        head = self.item(folder)
        return [MenuItem(head.label, head.docname, ""), *self.children(folder)]

    def has_bar(self, folder: str) -> bool:
        """Whether a folder has a second bar. People, projects and posts would be too many."""
        if folder in _FOLDER_LABELS or folder not in self._inside:
            return False
        return dirname(folder) in ("", "people") and bool(self.children(folder))
