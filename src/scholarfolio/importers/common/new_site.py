"""The new site as the importers describe it, before the writer turns it into files.

Text here is already MyST, but its links are still as the old site typed them: only the writer
knows where everything has gone.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from scholarfolio.i18n.labels import load_labels
from scholarfolio.importers.old import samples
from scholarfolio.importers.old.data_files import OldPage
from scholarfolio.importers.old.site import OldSite
from scholarfolio.model.slugs import slugify, unused
from scholarfolio.starter.entries import EntryDraft

#: Names that a built site uses for something else.
_RESERVED = {"index", "search", "genindex", "papers", "readme"}


@dataclass
class Prose:
    """A stretch of a page's Markdown, with the old file that it comes from."""

    text: str
    origin: OldPage


@dataclass(kw_only=True)
class NewEntry(EntryDraft):
    """An entry, with the old file that it comes from and its addresses on the old site."""

    origin: OldPage
    old_urls: list[str] = field(default_factory=list)
    has_own_file: bool = False  #: whether it was a page, and not an item in a list


Part = Prose | NewEntry


@dataclass(eq=False)
class NewPage:
    name: str  #: the page's path, with no suffix
    title: str  #: "" for a profile, whose heading is the name
    origin: OldPage
    parts: list[Part] = field(default_factory=list)
    front: dict[str, Any] = field(default_factory=dict)
    old_urls: list[str] = field(default_factory=list)
    #: The old page's own fragments -> the heading that each led to, or "" for the top.
    anchors: dict[str, str] = field(default_factory=dict)
    #: A translated page's entries that have become options of the original's entries.
    moved_entries: list[NewEntry] = field(default_factory=list)
    #: A translated page's headings -> the name of the original's heading that each translates.
    original_headings: dict[str, str] = field(default_factory=dict)

    @property
    def entries(self) -> list[NewEntry]:
        return [part for part in self.parts if isinstance(part, NewEntry)]

    @property
    def prose(self) -> list[Prose]:
        return [part for part in self.parts if isinstance(part, Prose)]

    def write(self, text: str, origin: OldPage | None = None) -> None:
        if text.strip():
            self.parts.append(Prose(text, origin or self.origin))

    def shows(self, text: str) -> bool:
        return any(text in part.text for part in self.prose)


@dataclass
class NewPaper:
    """A paper that the old site kept as a page."""

    key: str
    type: str
    fields: dict[str, str]  #: the values are BibTeX
    origin: OldPage
    links: dict[str, str] = field(default_factory=dict)  #: field -> address or file
    summary: str = ""


@dataclass
class NewSite:
    old: OldSite
    title: str = ""
    address: str = ""  #: where the old site was served, with its sub-path and no final slash
    base_path: str = ""
    language: str = ""
    old_folder: str = ""  #: such as "/en", if the first language was served from one
    copyright: str = ""
    footer: list[Prose] = field(default_factory=list)
    favicon: str = ""  #: a key of ``files``
    logo: str = ""  #: a key of ``files``
    pages: dict[str, NewPage] = field(default_factory=dict)
    bibliography: bytes = b""  #: the old site's own .bib
    publications: list[NewPaper] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)  #: the keys of the entries in ``bibliography``
    titles: set[str] = field(default_factory=set)  #: the titles of all papers, as slugs
    cited: dict[str, str] = field(default_factory=dict)  #: other people's papers, as BibTeX
    #: Files: the path at which the old site served each -> its place in the old folder.
    files: dict[str, str] = field(default_factory=dict)
    #: Images that come over only if a page shows them: old path -> (place, new path).
    images: dict[str, tuple[str, str]] = field(default_factory=dict)
    wanted: set[str] = field(default_factory=set)  #: files that the .bib names
    missing: set[str] = field(default_factory=set)  #: files that are linked to, but not there
    #: Old addresses with no page of their own -> the pages that could stand in, best first.
    stand_ins: dict[str, tuple[str, ...]] = field(default_factory=dict)
    translations: list["NewSite"] = field(default_factory=list)
    # Only a translation has these:
    code: str = ""  #: the language, which is also its folder in both sites
    sources: set[str] = field(default_factory=set)  #: the old files that are in that language
    own_pages: dict[str, str] = field(default_factory=dict)  #: each page to write -> its file
    labels: dict[str, str] = field(default_factory=dict)  #: the translated groups and tags

    def add(self, page: NewPage) -> NewPage:
        """Add a page, and number its name if that is taken."""
        if page.name.startswith("people/") and not page.title:
            # A person's id is the folder's name, so that is what a namesake changes.
            folder = page.name.removesuffix("/index")
            index = page.name.removeprefix(folder)
            owner = self.pages["index"].front.get("name", "") if "index" in self.pages else ""
            taken = {n.removesuffix("/index") for n in self.pages} | {f"people/{slugify(owner)}"}
            page.name = unused(folder, taken) + index
        if page.name in self.pages or page.name in _RESERVED:
            page.name = unused(page.name, self.pages.keys() | (_RESERVED if page.title else set()))
        self.pages[page.name] = page
        return page

    def page(self, name: str, title: str, origin: OldPage) -> NewPage:
        """Return the page of this name, or add it with a title in the site's language."""
        return self.pages.get(name) or self.add(NewPage(name, self.translate(title), origin))

    def translate(self, label: str, **values: str) -> str:
        """Put words that the import adds into the site's language."""
        return load_labels(self.language or "en", {})(label, **values)

    def captioned(self, label: str, text: str) -> str:
        """Write a line such as "Phone: 123", or nothing if there is no text."""
        return f"{self.translate(label)}: {text}" if text else ""

    def set_address(self, address: str, base_path: str = "") -> None:
        """Note where the old site was served, unless that is the template's own address."""
        address = "" if samples.is_filler(address) else address
        found = re.fullmatch(r"(https?://[^/\s]+)(\S*)", address)
        self.base_path = f"/{(base_path or (found[2] if found else '')).strip('/')}".rstrip("/")
        self.address = found[1] + self.base_path if found else ""

    @property
    def is_lab(self) -> bool:
        """Whether the home page is nobody's profile, or ``people/`` has more than co-authors."""
        others = (page.front for name, page in self.pages.items() if name.startswith("people/"))
        has_members = any("name" in front and front.get("group") != "none" for front in others)
        return has_members or "name" not in self.pages["index"].front

    @property
    def entries(self) -> list[NewEntry]:
        return [entry for page in self.pages.values() for entry in page.entries]


def page_name(*parts: str) -> str:
    return "/".join(slugify(part) or "page" for part in parts)
