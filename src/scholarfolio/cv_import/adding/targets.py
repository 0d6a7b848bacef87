"""Fitting a sheet's entry to a site, which may lack the people, papers and files that it names."""

import os
import re
from dataclasses import replace
from pathlib import Path

from scholarfolio.content.catalog import Catalog
from scholarfolio.cv_import.outcome import Part
from scholarfolio.model.links import Ref, is_allowed_url
from scholarfolio.model.problems import Location
from scholarfolio.model.slugs import fold
from scholarfolio.starter.entries import EntryDraft

_LINK = re.compile(r"\[[^\[\]]*\]\(<?([^()<>]*)>?\)")
_ROLE = re.compile(r"\{\w+\}`[^`]*`")


def drop_missing_targets(part: Part, catalog: Catalog, root: Path, folder: str) -> None:
    """Move unknown people to ``with``, and leave out whatever else the site lacks, with a doubt."""
    if not isinstance(draft := part.result, EntryDraft):
        return
    options, missing = dict(draft.options), list[str]()

    def exists(target: str) -> bool:
        path = (root / folder if target[:1] != "/" else root) / target.partition("#")[0].lstrip("/")
        return is_allowed_url(target) or os.path.isfile(path)  # noqa: PTH113 (never raises)

    for name, value in draft.options.items():
        match draft.field_of(name).type:
            case "people":
                options |= _people(value, options.get("with", ""), catalog)
                continue
            case "papers" | "projects" as type:
                items = {k: _has(catalog, type, k) for k in re.findall(r"[^\s,;]+", value)}
            case "link":
                items = {value: exists(value)}
            case "links" if _ROLE.search(value) or not all(map(exists, _LINK.findall(value))):
                items = {each[0]: exists(each[1]) for each in _LINK.finditer(value)}
                items |= dict.fromkeys(_ROLE.findall(value), False)
            case _:
                continue
        options[name] = ", ".join(item for item, is_there in items.items() if is_there)
        missing += (f'"{item}"' for item, is_there in items.items() if not is_there)
    part.result = replace(draft, options=options)
    if missing:
        part.doubts.append(f"The site lacks {', '.join(missing)}, so the entry does not link that.")


def _people(typed: str, others: str, catalog: Catalog) -> dict[str, str]:
    """Give the options ``people`` and ``with``. A name with a comma is one, between semicolons."""
    names = [name.strip() for name in re.split(";" if ";" in typed else ",| and ", typed)]
    found = {name: catalog.person(Ref("person", name, Location(""), "")) for name in names if name}
    unknown = [name for name, person in found.items() if not person]
    return {
        "people": ", ".join(person.id for person in found.values() if person),
        "with": " and ".join(filter(None, [*unknown, others])),
    }


def _has(catalog: Catalog, type: str, id: str) -> bool:
    if type == "papers":
        return bool(catalog.paper(id))
    projects = (page for page in catalog.projects_and_posts if page.kind == "project")
    return fold(id.rpartition("/")[2]) in (fold(page.name) for page in projects)
