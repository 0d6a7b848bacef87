"""What a lab's pages can list: its members, citations, posts, other collections and data files."""

import posixpath
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from scholarfolio.importers.jekyll.site import Jekyll, undated
from scholarfolio.importers.old import lab_samples, samples
from scholarfolio.importers.old.data_files import OldFields, OldPage, as_text, read_data
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.problems import quoted

_DATA_SUFFIXES = (".yaml", ".yml", ".json")
_PEOPLE = re.compile(r"alum|member|people|team|staff|student|faculty|former|collaborator")
#: The files from which the template's script writes the citations.
_SCRIPT_INPUT = re.compile(r"(sources|orcid|pubmed|google-scholar).*|research(-input)?")


@dataclass(eq=False)
class Item:
    """A member, a post, or a row of a data file."""

    source: str  #: the name of the collection or data file
    page: OldPage
    values: dict[str, Any]  #: what Liquid sees
    #: The keys whose values the lab's own loop showed, where one of our lists now stands.
    listed_keys: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        keys = ("name", "title") if _PEOPLE.search(self.source) else ("title", "name")
        return next(filter(None, (as_text(self.values.get(key)) for key in keys)), "")

    def is_named(self, wanted: str) -> bool:
        """Tell whether a page means this item: by its slug, its id or a part of its title."""
        if self.page.url:
            return wanted in (self.values["slug"], self.title)
        return wanted == self.values.get("id") or wanted in self.title

    def leave_out(self, fate: Fate, why: str = "") -> None:
        words = quoted(self.title or as_text(self.values.get("id")) or self.page.stem)
        self.page.skip(fate, f"{words}, {why}" if why else words, next(iter(self.page.fields), ""))


class LabContent:
    """The old site's items. Each file is read once, and only if something asks for it."""

    def __init__(self, site: Jekyll) -> None:
        self.site, self.old = site, site.old
        self._items: dict[str, list[Item]] = {}
        self._data: dict[str, Any] = {}
        self._left_out: list[Item] = []
        #: The data whose list has a filter that could not be applied.
        self.unfiltered: set[str] = set()
        #: The items that came over as a page's text, and not in one of our lists.
        self.named_in_text: set[Item] = set()
        #: A person's second file -> their first, which is the one that is used.
        self.doubles: dict[Item, Item] = {}
        self._by_values: dict[int, Item] = {}
        #: The pictures that came with the template, which stand in for the lab's own.
        self.sample_pictures = lab_samples.sample_pictures(site.old)
        self.collections = {"members", "posts", *site.config.fields.child("collections")}
        #: The collections of people. Some labs add one for alumni, or keep photos in ``_members``.
        self.of_people: set[str] = set()
        self.members: list[Item] = []
        for name in sorted(self.collections, key=lambda name: (name != "members", name)):
            items = [Item(name, page, self._values(page)) for page in site.documents(name)]
            if _are_people(name, items):
                self.of_people.add(name)
            self._keep(name, items)
            self.members += self._items[name] if name in self.of_people else []
        self._items["posts"].sort(key=lambda post: post.values["date"], reverse=True)
        is_early = self._path("research-output") and not self._path("citations")
        self.citations = "research-output" if is_early else "citations"
        self.types: dict[str, Any] = {}  #: what the site says of each role and kind of link
        for name in ("links", "roles", "types"):
            self.types |= known if isinstance(known := self.data(name), dict) else {}

    def _values(self, page: OldPage) -> dict[str, Any]:
        slug = as_text(page.fields.get("slug")) or undated(page)
        added = {"slug": slug, "url": page.url, "date": self.site.date(page), "content": page.body}
        return {**page.fields.values, **added}

    def _keep(self, name: str, items: list[Item]) -> None:
        self._items[name] = [item for item in items if not self._is_left_out(item)]
        self._by_values |= {id(item.values): item for item in self._items[name]}

    def _is_left_out(self, item: Item) -> bool:
        """Report an item that is a sample, a blank form, or marked for removal."""
        everything = f"{item.page.body}\n{item.values}"
        if is_person := item.source in self.of_people:
            is_sample = lab_samples.is_sample_member(item.title, everything)
        else:
            members = [member.title for member in self.members]
            is_sample = samples.is_sample_item(item.title, everything)
            is_sample |= lab_samples.is_sample_citation(item.values, members)
        if is_sample:
            item.leave_out(Fate.DEMO)
        elif is_person and not item.title:
            item.leave_out(Fate.HIDDEN, "a member with no name")
        elif item.page.fields.flag("remove"):
            item.leave_out(Fate.HIDDEN, 'marked "remove: true"')
        else:
            return False
        self._left_out.append(item)
        return True

    def was_left_out(self, source: str, wanted: str) -> bool:
        """Tell whether the report already names the item that a page asks for."""
        left_out = (item for item in self._left_out if item.source == source)
        return wanted == lab_samples.HIGHLIGHT or any(item.is_named(wanted) for item in left_out)

    def report_others(self, shown: Collection[Item], *sources: str) -> None:
        """Report the items that no page showed, from ``sources`` and the shown items' sources."""
        for source in {*sources, *(item.source for item in shown)}:
            for item in self.items(source):
                if item in shown or item in self.named_in_text:
                    continue
                if source in self.unfiltered:
                    item.leave_out(Fate.LOST, "which only a list that is left out may have shown")
                else:
                    item.leave_out(Fate.HIDDEN, "which no list showed")

    def typed_citation(self, given: Mapping[str, str], origin: OldPage) -> Item:
        """Make an item of a citation that is typed into a page."""
        row = OldPage(origin.path, OldFields(self.old, origin.path, dict(given)), url="")
        return Item(self.citations, row, row.fields.values)

    def _path(self, name: str) -> str:
        return self.old.with_stem(f"_data/{name}", *_DATA_SUFFIXES)

    def data(self, name: str) -> Any:
        """Return a data file as Liquid sees it, or None if there is no such file."""
        if name not in self._data:
            file = read_data(self.old, self._path(name))
            values: Any = file.fields.values if file else None
            if file and values and values.keys() == {"items"} and isinstance(values["items"], list):
                rows = [OldPage(file.path, row, url="") for row in file.fields.each("items")]
                self._keep(name, [Item(name, row, row.fields.values) for row in rows])
                values = [i.values for i in self._items[name]] if rows else values["items"]
            self._data[name] = values
        return self._data[name]

    def items(self, name: str) -> list[Item]:
        if name not in self.collections:
            self.data(name)
        return self._items.get(name, [])

    def holds_papers(self, name: str) -> bool:
        """Tell whether some data is the citations, or the lab's own file of papers."""
        rows = [] if name in self.collections else self.items(name)
        are_papers = bool(rows) and all(row.values.keys() >= {"title", "authors"} for row in rows)
        return name == self.citations or are_papers

    def item_with(self, values: object) -> Item | None:
        """Return the item whose values Liquid has in a variable."""
        return self._by_values.get(id(values))

    def has_pages(self, collection: str) -> bool:
        settings = self.site.config.fields.child("collections").child(collection)
        return collection == "posts" or settings.flag("output", default=not settings)

    def source_of(self, include: str) -> str:
        """Return the text of one of the site's includes, which tells the template's version."""
        path = self.old.existing(f"_includes/{include}")
        return self.old.text(path) or "" if path else ""

    def picture(self, typed: str, origin: OldPage) -> str:
        """Return a picture's address from the site's root, or "" for one of the template's own."""
        if (path := posixpath.normpath(typed.lstrip("/"))) in self.sample_pictures:
            origin.note(Fate.DEMO, f"the picture {quoted(path)}", typed)
            return ""
        return "" if typed.endswith("/") or typed.lower() == "none" else from_root(typed)

    def report_unlisted(self) -> None:
        """Report the data files that no page read, and the script's input."""
        for path in self.old.under("_data"):
            name = posixpath.splitext(posixpath.basename(path))[0]
            if path in self.old.handled or not path.endswith(_DATA_SUFFIXES):
                continue
            if _SCRIPT_INPUT.fullmatch(name):
                message = "a script's input; scholarfolio add and sync now bring in new papers"
            else:
                message = "no page lists this file"
            self.old.note(path, Fate.HIDDEN, message)


def _are_people(collection: str, items: list[Item]) -> bool:
    if collection == "members":
        undated_items = (item for item in items if undated(item.page) == item.page.stem)
        return any(undated_items) or any(item.values.get("role") for item in items)
    is_named_so = _PEOPLE.search(collection)
    return bool(items) and all(
        "name" in item.values and (is_named_so or "role" in item.values) for item in items
    )


def from_root(target: str) -> str:
    """Start a path at the site's root, as the template's components do."""
    if re.match(r"www\.|[\w-]+(\.[\w-]+)*\.[a-z]{2,}/", target):
        return f"https://{target}"
    is_whole = re.match(r"[/#]|[a-zA-Z][\w+.-]*:|[\w-]+(\.[\w-]+)+(/|$)|\S+@", target)
    return f"/{target}" if target and not is_whole else target
