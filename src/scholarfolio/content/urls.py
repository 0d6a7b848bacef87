"""Where each page is, under either HTML builder and any base URL."""

import posixpath
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote

from scholarfolio.model.entry import Entry
from scholarfolio.model.paper import Paper


def paper_page(paper: Paper) -> str:
    return f"papers/{paper.slug}/index"


@dataclass(frozen=True)
class Urls:
    uri: Callable[[str], str]  #: from a page's name to its quoted address from the site's root
    base: str = ""  #: ends in a slash, or is empty when the site does not know where it is

    def path(self, docname: str) -> str:
        """As ``uri``, in the form that people share: ``papers/x/``, not ``papers/x/index.html``."""
        folder, name = posixpath.split(self.uri(docname))
        return posixpath.join(folder, "" if name == "index.html" else name)

    def absolute(self, docname: str) -> str:
        return self.base + self.path(docname) if self.base else ""

    def absolute_file(self, path: str) -> str:
        return self.base + quote(path) if self.base else ""

    def entry(self, entry: Entry) -> str:
        return f"{self.uri(entry.docname)}#{quote(entry.anchor)}"

    def up(self, docname: str) -> str:
        """The way from a page to the site's root."""
        return "../" * self.uri(docname).count("/")
