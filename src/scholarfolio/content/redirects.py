"""Old addresses, and the page that each leads to now."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from urllib.parse import quote, unquote, urlsplit

from scholarfolio.bibliography.keys import slug_for
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.urls import Urls, paper_page
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.problems import Location, Problem, did_you_mean


class Redirects:
    """A site's redirects. ``files`` gives each file to write its target, and where it was typed."""

    def __init__(self, urls: Urls, pages: Collection[str], file_of: Callable[[str], str]) -> None:
        self.files: dict[str, tuple[str, Location]] = {}
        self.problems: list[Problem] = []
        self._urls, self._pages = urls, pages
        self._twins: dict[str, tuple[str, Location]] = {}
        self._taken = {file_of(name): urls.uri(name) for name in pages}

    def add_pages(self, catalog: Catalog) -> None:
        for page in catalog.pages.values():
            for old, where in page.redirects:
                self._add(old, self._urls.uri(page.docname), where)

    def add_papers(self, catalog: Catalog) -> None:
        for paper in catalog.papers:
            if (typed := catalog.about(paper)) and not self._urls.languages.is_later:
                # Where the html builder puts any other page of that name, and the folder's index.
                moved = {f"papers/{paper.slug}.html": typed.docname, "papers/index.html": "index"}
                for file, name in moved.items():
                    self._twins[file] = self._urls.uri(name), typed.location
            for key in paper.old_keys:
                new = self._urls.uri(paper_page(paper))
                self._add(f"papers/{quote(slug_for(key))}/", new, paper.location)

    def add_setting(self, redirects: Mapping[str, str], where: Callable[[str], Location]) -> None:
        for old, new in redirects.items():
            if target := new if is_allowed_url(new) else next(self._targets(new), ""):
                self._add(old, target, where(old))
            elif not self._urls.languages.is_later:
                advice = did_you_mean(new, self._pages, "name a page, or give a web address")
                message = f'"{old}" redirects to "{new}", which is not a page; {advice}'
                self.problems.append(Problem(where(old), message, "link"))

    def add_html_twins(self) -> None:
        """Redirect talks/nus.html as well as /talks/nus, since an old host served both."""
        for file, redirect in self._twins.items():
            if file not in self._taken:
                self.files[file] = redirect

    def _targets(self, typed: str) -> Iterator[str]:
        name, mark, anchor = typed.partition("#")
        name = name.strip("/").removesuffix(".md").removesuffix(".html")
        for docname in (name, posixpath.join(name, "index")):
            if docname in self._pages:
                yield (self._urls.uri(docname) or "./") + mark + quote(anchor)

    def _add(self, old: str, target: str, where: Location) -> None:
        """Add a redirect. A later language gets the first's in its folder, if there is room."""
        languages = self._urls.languages
        try:
            path = unquote(urlsplit(old).path)
        except ValueError:
            path = ".."
        if not languages.is_later or languages.of_file(where.file) == languages.current:
            if complaint := self._add_path(path, target, where):
                self.problems.append(Problem(where, f'"{old}" {complaint}', "link"))
        elif path.strip("/").partition("/")[0] not in languages.later:
            self._add_path(f"{languages.folder()}{path}", target, where)

    def _add_path(self, path: str, target: str, where: Location) -> str:
        """Add the redirect of a path, or else return why it cannot have one."""
        parts = [part for part in path.replace("\\", "/").split("/") if part]
        if any(
            p.startswith(".") or not p.isprintable() or ":" in p or len(p) > 80 * 3 for p in parts
        ):
            return "is not an address in this site; write it like /old/page/"
        if not parts or not parts[-1].endswith((".html", ".htm")):
            if parts and not path.endswith("/") and not re.search(r"\.[a-z]{2,4}$", path):
                self._twins.setdefault("/".join(parts) + ".html", (target, where))
            parts.append("index.html")
        file = "/".join(parts)
        current = self._taken.get(file)
        if current is None:
            self.files[file], self._taken[file] = (target, where), target
        elif current.partition("#")[0].lstrip("./") != target.partition("#")[0].lstrip("./"):
            return "cannot redirect, since another page is there; remove it"
        return ""
