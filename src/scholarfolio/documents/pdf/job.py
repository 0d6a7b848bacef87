"""The input of one run of Typst, and its result."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from scholarfolio.documents.layout import entry_lines
from scholarfolio.documents.model import Break, Document, EntryItem
from scholarfolio.i18n.catalogues import locale_of
from scholarfolio.i18n.languages import direction_of
from scholarfolio.model.entry import FIELDS
from scholarfolio.model.problems import Location, Problem


@dataclass(frozen=True)
class Job:
    name: str  #: the name in its letterhead
    location: Location  #: the page that it is made from
    language: str
    data: str  #: JSON
    files: Mapping[str, bytes]  #: the images that the data names, each after its content
    template: str  #: the path of the site's own template, or ""

    @classmethod
    def of(cls, document: Document, template: str = "", photo: str | None = None) -> "Job":
        """Make the job for a document. ``photo`` is one of the document's files."""
        locale = locale_of(document.language)
        data = vars(document.letterhead) | {
            "language": locale.language,
            "region": locale.territory if len(locale.territory or "") == 2 else None,
            "direction": direction_of(document.language),
            "paper": "us-letter" if document.paper == "letter" else "a4",
            "accent": document.accent,
            "title": document.title,
            "photo": photo,
            "body": document.body,
            "papers": document.papers,
        }
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=_for_typst)
        name = document.letterhead.name
        return cls(name, document.location, document.language, text, document.files, template)


def _for_typst(node: object) -> dict[str, Any]:
    """Return what a template gets of a node. An entry has every shown field, and its lines."""
    if not isinstance(node, EntryItem):
        return vars(node)
    fields: dict[str, object] = {}
    for each in FIELDS:
        if each.line:
            value = node.fields.get(each.name, [])
            fields[each.name] = "".join(map(str, value)) if each.type == "text" else value
    return fields | vars(node) | entry_lines(node, Break("gap"))._asdict() | {"fields": fields}


@dataclass(frozen=True)
class Result:
    pdf: bytes | None = None
    problems: tuple[Problem, ...] = ()
    missing: tuple[str, ...] = ()  #: characters that no font has
    installed_fonts: bool = False  #: whether this machine's fonts were used

    @property
    def pages(self) -> int:
        found = re.search(rb"/Type */Pages\s*/Count (\d+)", self.pdf or b"")
        return int(found[1]) if found else 0
