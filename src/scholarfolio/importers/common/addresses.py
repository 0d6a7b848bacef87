"""Where each of the old site's addresses leads in the new one, for links and for redirects."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal
from unicodedata import normalize
from urllib.parse import quote, unquote

from scholarfolio.bibliography.keys import slug_for
from scholarfolio.importers.common.new_site import NewEntry, NewPage, NewSite
from scholarfolio.importers.markup import myst
from scholarfolio.importers.markup.conversion import is_remote
from scholarfolio.importers.old.data_files import OldPage
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.links import has_scheme, is_allowed_url
from scholarfolio.model.problems import quoted
from scholarfolio.model.slugs import slugify, unused

_BARE_ADDRESS = re.compile(r"www\.[\w-]+\.|[\w.-]+\.(com|org|net|edu|gov|io)(/|$)")
_BARE_EMAIL = re.compile(r"[\w.+-]+@[\w-]+(\.[\w-]+)+")
_FILE = re.compile(r"\.(?!html?$|md$)[A-Za-z]\w{0,5}$")


@dataclass(frozen=True)
class Place:
    """The place in the new site to which an old address leads."""

    kind: Literal["web", "page", "paper", "file", "nowhere"]
    name: str = ""  #: an address, a page's name, a paper's key or a file's path
    fragment: str = ""


def paper_path(key: str) -> str:
    return f"papers/{slug_for(key)}/"


def _url_key(path: str) -> str:
    """Give one spelling to /cv, /cv/, /cv.html and /cv/index.html, which hosts serve alike."""
    return re.sub(r"(/_?index)?(\.html?|\.md|\.markdown)?$", "", path.rstrip("/")).lower() or "/"


def _as_target(path: str) -> str:
    """Write a file's path for a link, where a few characters would mean something else."""
    return "/" + re.sub(r"[%#?<>]", lambda found: quote(found[0]), path)


class OldUrls:
    """The old site's addresses, with the place that each leads to now."""

    def __init__(self, new: NewSite) -> None:
        self.new = new
        self.linked: dict[str, str] = {}  #: files that something links to: new path -> old place
        self._places: dict[str, Place] = {"/": Place("page", "index")}
        self._by_source: dict[str, Place] = {}
        # macOS spells an accent in a file's name otherwise than a keyboard does.
        self._spelt = {normalize("NFC", path): path for path in new.files}
        for page in new.pages.values():
            self._remember(page.old_urls, page.origin, Place("page", page.name))
            for entry in (*page.entries, *page.moved_entries):
                self._remember(entry.old_urls, entry.origin, Place("page", page.name))
        for paper in new.publications:
            self._remember(paper.origin.old_urls, paper.origin, Place("paper", paper.key))
        for url, names in new.stand_ins.items():
            if name := next((name for name in names if name in new.pages), ""):
                self._places.setdefault(_url_key(url), Place("page", name))

    def _remember(self, urls: list[str], origin: OldPage, place: Place) -> None:
        for url in urls:
            self._places.setdefault(_url_key(url), place)
        if urls:  # {% link %} and {{< ref >}} name a page by its file
            steps = _url_key(origin.path).split("/")
            for start in range(len(steps)):
                self._by_source.setdefault("/".join(steps[start:]), place)

    def find(self, target: str, origin: OldPage) -> Place:
        """Find what a link in ``origin`` led to, and report one that led nowhere."""
        target = f"https:{target}" if target.startswith("//") else target.strip()
        site = re.escape(re.sub(r"^https?://(www\.)?", "", self.new.address))
        own = re.match(rf"(?i)https?://(?:www\.)?{site}(?=[/#]|$)", target) if site else None
        if has_scheme(target) and not own:
            if is_allowed_url(target):
                return Place("web", target.replace(" ", "%20"))
            return self._nowhere(target, origin, "is not a web or mail address")
        path, _, fragment = (f"/{target[own.end() :]}" if own else target).partition("#")
        paths = self._candidates(unquote(path.partition("?")[0]), origin)
        source = _url_key(path).strip("./")
        if place := self._existing(paths, fragment) or self._by_source.get(source):
            return place
        if own or _BARE_ADDRESS.match(target):
            return Place("web", target if own else f"https://{target}")
        if _BARE_EMAIL.fullmatch(target):
            return Place("web", f"mailto:{target}")
        from_root = re.match(r"(uploads|files|assets|media|img|images)/", target)
        return self._missing(target, paths[1 if from_root else 0], origin)

    def _candidates(self, path: str, origin: OldPage) -> list[str]:
        """List the paths that a link may mean: as a browser reads it, then as old themes do."""
        base = self.new.base_path
        if path.startswith("/"):
            paths = [path.removeprefix(base)] if base and f"{path}/".startswith(f"{base}/") else []
            paths.append(path)
            if not (base or self.new.address) and re.match(r"/[^/]+/[^/.]+/?$", path):
                paths.append(path[path.index("/", 1) :])  # the first step may be the site's own
            codes = (each.code for each in (self.new, *self.new.translations))
            for code in filter(None, (self.new.old_folder[1:], *codes)):
                paths += [p[len(code) + 1 :] for p in paths if f"{p}/".startswith(f"/{code}/")]
        else:
            beside = posixpath.join(posixpath.dirname(origin.url), path) if path else origin.url
            paths = [beside, f"/{path}", f"/media/{path}", f"/img/{path}"]
        return [posixpath.normpath("/" + path.lstrip("/")) for path in paths]

    def _existing(self, paths: list[str], fragment: str) -> Place | None:
        for path in paths:
            if moved := self.new.images.get(path[1:]):
                self.linked[moved[1]] = moved[0]
                return Place("file", moved[1])
            for typed in (path[1:], f"{path[1:]}/index.html"):
                name = (
                    typed if typed in self.new.files else self._spelt.get(normalize("NFC", typed))
                )
                if name:
                    self.linked[name] = self.new.files[name]
                    return Place("file", name)
            if fragment and (section := self._places.get(_url_key(f"{path}#{fragment}"))):
                return section
            if place := self._places.get(_url_key(path)):
                if self._lists_paper(place, key := unquote(fragment)):
                    return Place("paper", key)
                return Place(place.kind, place.name, fragment)
        return None

    def _lists_paper(self, place: Place, key: str) -> bool:
        """Tell whether a fragment is a paper's key on a list, where al-folio had an anchor."""
        if place.kind != "page" or key not in self.new.keys:
            return False
        text = "\n".join(prose.text for prose in self.new.pages[place.name].prose)
        lists = re.findall(r"\{publications\}\n(?::papers: (.*))?", text)
        return any(not named or key in named.split(", ") for named in lists)

    def _missing(self, target: str, path: str, origin: OldPage) -> Place:
        if _FILE.search(path):
            origin.note(Fate.MISSING, path[1:], posixpath.basename(target))
            self.new.missing.add(path[1:])
            return Place("file", path[1:])
        if self.new.address and target.startswith("/"):
            # On GitHub Pages, a path may belong to another of the owner's repositories.
            message = f"{quoted(target)} is no page of this site; the link is kept as it was"
            origin.note(Fate.DOUBT, message, target)
            return Place("web", self.new.address.removesuffix(self.new.base_path) + target)
        return self._nowhere(target, origin, "is no page of this site")

    def _nowhere(self, target: str, origin: OldPage, cause: str) -> Place:
        message = f"the link to {quoted(target)} is left out: it {cause}"
        origin.note(Fate.LOST, message, target)
        return Place("nowhere")

    def value(self, target: str, origin: OldPage) -> str:
        """Rewrite a link for a field or option, which takes an address or a file but not a page."""
        place = self.find(target, origin)
        if place.kind in ("page", "paper"):
            path = paper_path(place.name) if place.kind == "paper" else f"{place.name}.html"
            if self.new.address:
                return f"{self.new.address}/{path}"
            self._nowhere(target, origin, "is a page, which this field cannot name")
        return {"web": place.name, "file": f"/{place.name}"}.get(place.kind, "")

    def image(self, target: str, origin: OldPage) -> str:
        """Return an image's new path, or "" if it is not one of the site's files."""
        place = self.find(target, origin)
        if place.kind == "web":
            self._note_remote(target, origin)
        return f"/{place.name}" if place.kind == "file" else ""

    def _note_remote(self, target: str, origin: OldPage) -> None:
        message = f"the image {quoted(target)} is on another host; save a copy to show it"
        origin.note(Fate.LOST, message, target)

    def rewrite(self, text: str, origin: OldPage, page: str) -> str:
        """Make the links and images in the text of ``page`` lead to their new places."""

        def link(found: re.Match[str], within_link: bool = False) -> str:
            label = myst.LINK.sub(lambda inner: link(inner, True), found["label"])
            target = myst.target_of(found)
            place = self.find(target, origin) if target.strip("#") else Place("nowhere")
            if found["image"] and place.kind == "file":
                return f"!{myst.link(label, _as_target(place.name))}{found['size'] or ''}"
            if found["image"]:
                if is_remote(target):
                    self._note_remote(target, origin)
                label = label or self.new.translate("Image")
            return label if within_link else self._link(label, place, page)

        def figure(found: re.Match[str]) -> str:
            path = self.image(found[2], origin)
            # docutils removes the spaces from a figure's address.
            return found[1] + (_as_target(path[1:]).replace(" ", "%20") if path else found[2])

        def banner(found: re.Match[str]) -> str:
            path = self.image(found[2], origin)
            return found[1] + (f"\n:image: {path}" if path else "")

        def change(prose: str) -> str:
            prose = re.sub(r"(?m)^(:{3,}\{(?:hero|band)\}.*)\n:image: (.+)", banner, prose)
            return myst.LINK.sub(link, re.sub(r"(?m)^([ >]*:{3,}\{figure\} )(.+)", figure, prose))

        return myst.outside_code(text, change)

    def _link(self, label: str, place: Place, page: str) -> str:
        if place.kind == "paper":
            words = myst.plain(label).replace("`", "'").replace("<", "\\<")
            return f"{{paper}}`{words} <{place.name}>`" if words else f"{{paper}}`{place.name}`"
        if place.kind == "page":
            path = posixpath.relpath(f"/{place.name}.md", posixpath.dirname(f"/{page}"))
            anchor = self._heading_anchor(place)
            return myst.link(label, anchor if anchor and place.name == page else path + anchor)
        return myst.link(label, _as_target(place.name) if place.kind == "file" else place.name)

    def _heading_anchor(self, place: Place) -> str:
        """Return MyST's anchor for the heading that an old fragment named, if it is still there."""
        if not place.fragment:
            return ""
        for prose in self.new.pages[place.name].prose:
            for level, heading in myst.headings(prose.text):
                if level <= 3 and slugify(words := myst.plain(heading)) == slugify(place.fragment):
                    return "#" + re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-")
        return ""


class OldRedirects:
    """Redirects from the old addresses. Each leads to one place, and none hides a page or file."""

    def __init__(self, new: NewSite) -> None:
        self.new = new
        self.of_page: dict[str, list[str]] = {}  #: each page -> its ``redirect_from``
        self.others: dict[str, str] = {}  #: each other address -> its target, for conf.py
        #: Each file of the built site, under either of Sphinx's HTML builders -> what is there.
        self._taken = {path: path for path in new.files}
        for name in new.pages:
            self._taken |= {f"{name}.html": name, f"{name}/index.html": name}
        for name, page in new.pages.items():  # a folder with no page of its own is given one
            while page.front.get("nav") is not False and (name := posixpath.dirname(name)):
                self._taken.setdefault(f"{name}/index.html", f"{name}/index")
        for key in [*new.keys, *(paper.key for paper in new.publications)]:
            self._taken[f"{paper_path(key)}index.html"] = paper_path(key)
        self._claimed = {f"{name}.html" for name in new.pages}
        self._collect()

    def _collect(self) -> None:
        pages = self.new.pages.values()
        if self.new.old_folder:
            self._add(["/"], "index")
        for page in pages:
            self.of_page[page.name] = self._claim(page.old_urls, page.name, page.origin)
        for paper in self.new.publications:
            self._add(paper.origin.old_urls, paper_path(paper.key), paper.origin)
        for page in pages:
            for entry, anchor in _anchors(page):
                self._add(entry.old_urls, page.name + anchor, entry.origin)
        for url, names in self.new.stand_ins.items():
            name = next((name for name in names if name in self.new.pages or "//" in name), "")
            if name in self.of_page and "#" not in url:
                self.of_page[name] += self._claim([url], name)
            elif is_allowed_url(name):
                self._add([url], name)

    def _add(self, urls: list[str], target: str, origin: OldPage | None = None) -> None:
        self.others |= dict.fromkeys(self._claim(urls, target, origin), target)

    def _claim(self, urls: list[str], target: str, origin: OldPage | None = None) -> list[str]:
        """Return the addresses that can redirect to ``target``, and report any that is taken."""
        claimed = []
        for url in (self.new.old_folder + each for each in urls):
            path = posixpath.normpath(f"/{url.strip('/')}")[1:]
            file = path if path.endswith(".html") else posixpath.join(path, "index.html")
            if self._taken.setdefault(file, target) != target or path in self.new.files:
                if origin:
                    message = f"the address {quoted(url)} now leads to {self._taken[file]}"
                    origin.note(Fate.DOUBT, message, url)
            elif file not in self._claimed and not target.endswith(f"{path}/"):
                self._claimed.add(file)
                claimed.append(f"/{path}/" if url.endswith("/") else f"/{path}")
        return claimed


def _anchors(page: NewPage) -> Iterator[tuple[NewEntry, str]]:
    """Yield each entry with the anchor that the build will give it, after the headings' own."""
    prose = "\n\n".join(part.text for part in page.prose)
    headings = [page.title, *(words for _, words in myst.headings(prose))]
    taken = {slugify(myst.plain(heading)) for heading in headings}
    for entry in (*page.entries, *page.moved_entries):
        slug = slugify(myst.plain(entry.title))
        taken.add(anchor := unused(slug, taken))
        yield entry, f"#{anchor}" if slug else ""
