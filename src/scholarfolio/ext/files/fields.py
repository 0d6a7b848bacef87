"""Asking the gate about the files that front matter, entries and papers name in their fields."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.reading.site_files.private import is_private
from scholarfolio.ext.files.links import link_to_no_page
from scholarfolio.model.entry import Entry
from scholarfolio.model.facts import Facts
from scholarfolio.model.links import Link
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location, Problem
from scholarfolio.outputs.gate import Gate

Item = TypeVar("Item", Person, Page, Paper)


def without_withheld_files(catalog: Catalog, gate: Gate) -> tuple[Catalog, list[Problem]]:
    """Drop each link and picture whose file is withheld, so that no output names the file."""
    fields = _Fields(catalog, gate)
    return replace(
        catalog,
        people={name: fields.of(person, "photo") for name, person in catalog.people.items()},
        pages={name: fields.of(page, "image") for name, page in catalog.pages.items()},
        papers=tuple(fields.of(paper, "preview") for paper in catalog.papers),
        cited=tuple(fields.of(paper, "preview") for paper in catalog.cited),
        facts=fields.of_entries(catalog.facts),
        printed_facts=fields.of_entries(catalog.printed_facts),
    ), fields.problems


class _Fields:
    def __init__(self, catalog: Catalog, gate: Gate) -> None:
        self._catalog, self._gate = catalog, gate
        self.problems: list[Problem] = []

    def of(self, item: Item, picture_field: str) -> Item:
        links = tuple(link for link in item.links if self._admits_link(link, item.location))
        if links != item.links:
            item = replace(item, links=links)
        if (picture := getattr(item, picture_field)) and not self._admits(picture, item.location):
            item = replace(item, **{picture_field: ""})  # type: ignore[arg-type]
        return item

    def of_entries(self, pages: Mapping[str, Facts]) -> dict[str, Facts]:
        return {name: facts.map_entries(self._of_entry) for name, facts in pages.items()}

    def _of_entry(self, entry: Entry) -> Entry:
        links = tuple(each for each in entry.links if self._admits_link(*each))
        image = entry.image
        # A private entry is on no web page, so its picture is never asked for.
        if image and not is_private(entry.docname) and not self._admits(*image):
            entry = replace(entry, image=None)
        return entry if links == entry.links else replace(entry, links=links)

    def _admits_link(self, link: Link, where: Location) -> bool:
        if not link.is_file or self._catalog.page_at(link):
            return True
        if link.target.endswith((".md", ".rst")):
            self.problems.append(link_to_no_page(link, where))
            return False
        return self._admits(link.target, where)

    def _admits(self, file: str, where: Location) -> bool:
        if cause := self._gate.refusal(file):
            self.problems.append(Problem(where, cause, "link"))
        return not cause
