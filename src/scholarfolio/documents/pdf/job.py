"""A Document as the data that Typst gets."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from scholarfolio.documents import model
from scholarfolio.documents.fitting import entry_style, fit_entry, fit_head
from scholarfolio.documents.layout import name_line, paper_line, reference_line
from scholarfolio.documents.measures import Measures
from scholarfolio.i18n.labels import locale_of
from scholarfolio.i18n.languages import direction_of
from scholarfolio.model.entry import FIELDS


@dataclass(frozen=True)
class Job:
    document: model.Document  #: without its body and papers, since many jobs may be waiting
    widths: Mapping[str, float]
    data: str  #: the document as JSON
    font: str  #: the installed family that serves for the design's font, or ""
    template: str  #: the path of the site's own template, or ""

    @classmethod
    def of(
        cls, document: model.Document, font: str, template: str = "", photo: str | None = None
    ) -> "Job":
        """Make the job for a document. ``photo`` is one of the document's files."""
        locale, measures = locale_of(document.language), Measures(document)
        head = document.letterhead
        data = vars(head) | {
            "language": locale.language,
            "region": locale.territory if len(locale.territory or "") == 2 else None,
            "direction": direction_of(document.language),
            "paper": "us-letter" if document.paper == "letter" else "a4",
            "accent": document.accent,
            "head": {"name": name_line(head), **fit_head(head, measures)._asdict()},
            "title": document.title,
            "photo": photo,
            "body": document.body,
            "papers": document.papers,
        }
        convert = partial(_for_typst, document, measures)
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=convert)
        names = ("column", "gutter", "padding", "label_room", "line")
        widths = {name: getattr(measures, name) for name in names}
        return cls(replace(document, body=[], papers={}), widths, text, font, template)

    @cached_property
    def beyond_ascii(self) -> str:
        """The document's other characters, which alone decide its fonts."""
        return re.sub(r"[\0-\x7f]+", "", self.data)

    def design(self, *, closer: bool = False) -> str:
        """Return the design and its measures as JSON, with lengths in points."""
        design = self.document.design.closer() if closer else self.document.design
        styles = {name: style._asdict() for name, style in design.styles.items()}
        derived = {"styles": styles, "muted": design.muted, "code_size": design.code_size}
        return json.dumps({**vars(design), **self.widths, **derived})


def _for_typst(document: model.Document, measures: Measures, node: object) -> dict[str, Any]:
    """Return what a template gets of a node: its fields, and how it is fitted to the page."""
    match node:
        case model.Entries():
            fitted = [fit_entry(item, measures) for item in node.items]
            items = [_entry(e) | fit._asdict() for e, fit in zip(node.items, fitted, strict=True)]
            return vars(node) | {"items": items, "style": entry_style(fitted)}
        case model.Table():
            return vars(node) | measures.fit_table(node)._asdict()
        case model.PaperItem():
            return vars(node) | {"is_long": measures.is_long(paper_line(document.papers[node.key]))}
        case model.Reference():
            fields = {
                "label": node.label,
                "work": node.body,
                "is_long": measures.is_long(node.body),
            }
            return {"type": "paragraph", "body": reference_line(node), **fields}
    return vars(node)


def _entry(entry: model.EntryItem) -> dict[str, Any]:
    """Return an entry with every shown field, even those that it lacks."""
    fields: dict[str, object] = {}
    for each in FIELDS:
        if each.line:
            value = entry.fields.get(each.name, [])
            fields[each.name] = "".join(map(str, value)) if each.type == "text" else value
    return fields | vars(entry) | {"fields": fields}
