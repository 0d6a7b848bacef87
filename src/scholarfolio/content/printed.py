"""Which pages and entries a site's PDF and Word files hold.

A file that is linked only in ``{only} cv`` is published for the sake of those, and else not at all.
"""

from collections.abc import Iterator
from functools import cached_property

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.downloads import Download, downloads
from scholarfolio.content.lists.selection import select_entries
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.facts import LinkedFile


class Printed:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def shows_entry(self, entry: Entry) -> bool:
        """Whether a page or a document does."""
        return entry.on_web or (entry.in_documents and entry.place in self._places)

    def shows_link(self, docname: str, file: LinkedFile) -> bool:
        """Whether a page or a document shows this link, which is typed on that page."""
        return file.on_web or not self._places.isdisjoint({(docname, ""), (docname, file.entry)})

    @cached_property
    def _places(self) -> set[tuple[str, str]]:
        """Those of entries, and with no anchor, those of whole pages."""
        catalog = self._catalog
        documents = [each for each in downloads(catalog) if {"pdf", "docx"} & {*each.forms}]
        places = {(each.docname, "") for each in documents if each.page}
        places |= {entry.place for each in documents for entry in self._listed_in(each)}
        return places | {
            entry.place
            for entry in catalog.entries
            if not places.isdisjoint({(entry.docname, ""), (entry.docname, entry.parent)})
        }

    def _listed_in(self, document: Download) -> Iterator[Entry]:
        catalog = self._catalog
        if document.cv_of:
            theirs = catalog.entries_by_person.get(document.cv_of.id, [])
            yield from (entry for entry in theirs if ENTRY_KINDS[entry.kind].cv_rank)
        if document.page:
            yield from catalog.entries_by_project.get(document.docname, [])
            for query in catalog.facts[document.docname].queries:
                if query.name == "entries":
                    yield from select_entries(catalog, query, on_web=False)
