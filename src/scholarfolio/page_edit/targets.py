"""Fitting a new entry to a site, which may lack the people, papers and files that it names."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.reading.site_files.files import Unusable, find_file
from scholarfolio.content.reading.site_files.private import is_private
from scholarfolio.model.links import Ref, is_allowed_url
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import Location
from scholarfolio.model.slugs import fold
from scholarfolio.page_edit.people import split_names
from scholarfolio.starter.entries import EntryDraft
from scholarfolio.starter.markdown import link

#: A link, a role or a bare address.
_LINK = re.compile(
    r"\[([^\[\]]*)\]\(<?((?:[^()<>]|\([^()]*\))*)>?\)|\{\w+\}`[^`]*`|(https?://[^\s<>,]+)"
)


class Targets(NamedTuple):
    """What an entry in a researcher's ``folder`` can name."""

    catalog: Catalog
    root: Path
    folder: str
    is_private: bool = False  #: only a private entry may name a private paper

    def fit(self, draft: EntryDraft) -> tuple[EntryDraft, list[str]]:
        """Move unknown people to ``with``. Leave out all else that is lacking, and list that."""
        options, missing = dict(draft.options), list[str]()
        for name, value in draft.options.items():
            if (type := draft.field_of(name).type) == "people":
                options |= self._people(value, options.get("with", ""))
            elif items := self._items(type, value):
                options[name] = ", ".join(filter(None, items.values()))
                missing += (f'"{typed}"' for typed, found in items.items() if not found)
        return replace(draft, options=options), missing

    def _items(self, type: str, value: str) -> dict[str, str]:
        """Give each thing that a field names as it is to be written, or "" if the site lacks it."""
        if type in ("link", "image"):
            return {value: self._address(value)}
        if type == "links":
            links = {found[0]: self._link(found) for found in _LINK.finditer(value)}
            words = _LINK.sub("", value).strip(" ,;·")
            return links | {words: ""} if words else links
        ids = re.findall(r"[^\s,;]+", value)
        if type == "papers":
            return {id: id if self._may_name(self.catalog.paper(id)) else "" for id in ids}
        if type == "projects":
            names = [fold(p.name) for p in self.catalog.projects_and_posts if p.kind == "project"]
            return {id: id if fold(id.rpartition("/")[2]) in names else "" for id in ids}
        return {}

    def _may_name(self, paper: Paper | None) -> bool:
        return bool(paper and (self.is_private or not is_private(paper.location.file)))

    def _link(self, found: re.Match[str]) -> str:
        address = self._address(found[2] or found[3] or "")
        return address and (f"<{address}>" if found[3] else link(found[1], address))

    def _address(self, typed: str) -> str:
        """Keep a web address, and name a file from the root, so that any page may hold its link."""
        if is_allowed_url(typed) or not typed:
            return typed
        if typed.startswith("www."):
            return f"https://{typed}"
        name, mark, fragment = typed.partition("#")
        try:
            return f"/{find_file(self.root, name, [self.folder, ''])}{mark}{fragment}"
        except Unusable:
            return ""

    def _people(self, typed: str, others: str) -> dict[str, str]:
        """Give the options ``people`` and ``with``."""
        names = split_names(typed, self.catalog.people.values())
        found = {n: self.catalog.person(Ref("person", n, Location(""), "")) for n in names}
        unknown = [name for name, person in found.items() if not person]
        return {
            "people": ", ".join(person.id for person in found.values() if person),
            "with": " and ".join(filter(None, [*unknown, others])),
        }
