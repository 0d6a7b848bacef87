"""The table that ends ``check``: how many papers, entries and pages each researcher has."""

from rich import box
from rich.console import Console
from rich.table import Column, Table

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.reading.site_files.private import is_private
from scholarfolio.model.problems import one_line


def show_table(catalog: Catalog, with_private: Catalog | None) -> None:
    counts = (Column(name, justify="right") for name in ("Papers", "Entries", "Pages"))
    table = Table("People", *counts, box=box.SIMPLE_HEAD)
    both = (catalog, catalog.for_print)
    for person in catalog.researchers:
        papers = catalog.papers_by_person.get(person.id, ())
        entries = {e.location for each in both for e in each.entries_by_person.get(person.id, ())}
        pages = [page for page in catalog.pages.values() if page.owner == person.id]
        table.add_row(one_line(person.name), *(str(len(each)) for each in (papers, entries, pages)))
    entries = {e.location for each in both for e in each.entries}
    totals = (str(len(each)) for each in (catalog.papers, entries, catalog.pages))
    table.add_row(f"Whole site ({len(catalog.people)})", *totals, style="bold")
    if private := with_private and with_private.for_print:
        files = (
            [each.location.file for each in items]
            for items in (private.papers, private.entries, private.pages.values())
        )
        table.add_row("Private", *(str(sum(map(is_private, each))) for each in files))
    Console(markup=False, highlight=False, emoji=False).print(table)
