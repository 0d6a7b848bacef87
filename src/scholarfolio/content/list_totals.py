"""The total of a list of entries, which is that of the entries that the list shows."""

from dataclasses import replace

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.lists import matching_entries, select_entries, shows_nested
from scholarfolio.content.totals import Total, add_up
from scholarfolio.model.facts import Query
from scholarfolio.model.problems import Problem


def total_of(catalog: Catalog, query: Query) -> Total:
    listed = {entry.place: entry for entry in select_entries(catalog, query)}
    shown, cut = [], []
    for entry in matching_entries(catalog, query):
        parent = listed.get(entry.parent_place)
        is_held = parent is not None and entry.stays_in(parent)
        if entry.place in listed or (is_held and shows_nested(query)):
            shown.append(entry)
        elif not (is_held and parent and parent.money):
            cut.append(entry)
    total = add_up(shown, cut)
    return total._replace(problems=[*total.problems, *_on_same_page(catalog, query)])


def _on_same_page(catalog: Catalog, query: Query) -> list[Problem]:
    """Report the amounts on a list's own page, which no list repeats and so no total holds."""
    everyone = matching_entries(catalog, replace(query, docname="", everyone=True))
    if not any(entry.docname == query.docname and entry.money for entry in everyone):
        return []
    message = (
        "this total leaves out the entries that are typed on this page, as the list does; "
        "move them to another page"
    )
    return [Problem(query.location, message, "page")]
