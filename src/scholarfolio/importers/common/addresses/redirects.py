"""Redirects from the old addresses. Each leads to one place, and none hides a page or a file."""

import posixpath
from collections.abc import Iterable, Iterator

from scholarfolio.bibliography.keys import quoted
from scholarfolio.importers.common.addresses.old_urls import paper_path
from scholarfolio.importers.common.data_files import OldPage
from scholarfolio.importers.common.new_site import NewEntry, NewPage, NewSite
from scholarfolio.importers.common.old_site import Fate
from scholarfolio.importers.markup import myst
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.slugs import slugify, unused


class OldRedirects:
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

    def __len__(self) -> int:
        return len(self.others) + sum(map(len, self.of_page.values()))

    def _collect(self) -> None:
        pages = self.new.pages.values()
        if self.new.old_folder:
            self._add(["/"], "index", None)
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
                self.of_page[name] += self._claim([url], name, None)
            elif is_allowed_url(name):
                self._add([url], name, None)

    def _add(self, urls: list[str], target: str, origin: OldPage | None) -> None:
        self.others |= dict.fromkeys(self._claim(urls, target, origin), target)

    def _claim(self, urls: Iterable[str], target: str, origin: OldPage | None) -> list[str]:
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
