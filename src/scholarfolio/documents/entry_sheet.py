"""Entries as the cells of a spreadsheet, in plain words."""

from collections.abc import Iterable, Mapping

from scholarfolio.content.catalog import Catalog
from scholarfolio.documents.sheets import Rows
from scholarfolio.model.dates import Date
from scholarfolio.model.entry import ENTRY_KINDS, FIELDS, Entry

_OPTIONS = (*dict.fromkeys(field.name for field in FIELDS if field.name != "title"),)
_HEADER = ("kind", "title", "start", "end", *_OPTIONS, "text")


def entry_rows(
    entries: Iterable[Entry], catalog: Catalog, links: Mapping[tuple[str, str], str]
) -> Rows:
    """Return a header and a row for each entry. ``links`` has each ``links`` option, by place."""
    rows: Rows = [_HEADER]
    for entry in entries:
        cells = {name: cell_of(entry, name, catalog) for name in _HEADER}
        rows.append((*(cells | {"links": links.get(entry.place, "")}).values(),))
    return rows


def cell_of(entry: Entry, name: str, catalog: Catalog) -> str:
    """Return one field of an entry, or its ``kind``, ``start``, ``end`` or ``text``."""
    field = ENTRY_KINDS[entry.kind].fields.get(name)
    match field.type if field else name:
        case "kind":
            return entry.kind
        case "start":
            return _date(entry.when.known_start)
        case "end":
            return "present" if entry.when.ongoing else _date(entry.when.end)
        case "date":
            return entry.when.typed
        case "status" if field:
            return entry.status
        case "people":
            return "; ".join(map(catalog.name_of, entry.people))
        case "names":
            more = ["others"] if entry.more_names else []
            return " and ".join([*(each.display for each in entry.names), *more])
        case "papers" | "projects":
            return ", ".join(ref.target for ref in getattr(entry, name))
        case "tags":
            return ", ".join(entry.tags)
        case "image":
            return entry.image.path if entry.image else ""
        case "link":
            return next((k.target + k.fragment for k, _ in entry.links if k.kind == name), "")
    return catalog.say(entry.body if name == "text" else entry.values.get(name, ()))


def _date(date: Date | None) -> str:
    return "" if not date else f"{date.term} {date.year}" if date.term else date.iso
