"""Tables that are made from the code's declarations, for this manual alone."""

import re
from collections.abc import Callable, Iterable
from dataclasses import fields

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from typer.main import get_group

from scholarfolio.bibliography import limits as bib
from scholarfolio.bibliography.fields.links import LINK_FIELDS
from scholarfolio.bibliography.fields.venues import TYPE_OF_ENTRY
from scholarfolio.cli.app import app as cli
from scholarfolio.content.link_kinds import SERVICES
from scholarfolio.content.reading import frontmatter, pages, tree, when
from scholarfolio.cv_import.adding import sheet_rows
from scholarfolio.cv_import.readers import limits as cv
from scholarfolio.ext.core.settings import PREFIX, Settings
from scholarfolio.ext.features.landing.blocks import BLOCKS
from scholarfolio.ext.features.lists import LISTS
from scholarfolio.ext.features.papers import paper_card
from scholarfolio.ext.markdown import limits as page
from scholarfolio.i18n.labels import catalogue
from scholarfolio.maths import mathml
from scholarfolio.model.entry import ENTRY_KINDS, FIELDS, Field
from scholarfolio.outputs import decoding
from scholarfolio.outputs.cleaning import svg
from scholarfolio.sources import arxiv, crossref, doi, http, openalex, orcid, pubmed

_TYPES = {
    "markdown": "one line of Markdown",
    "text": "text, exactly as typed",
    "date": "a [date](profile.md#write-a-date)",
    "status": "`pending` or `unfunded`",
    "names": "names, joined by `and`",
    "people": "ids, separated by commas",
    "papers": "keys, separated by commas",
    "projects": "ids, separated by commas",
    "link": "a web address, a file or a page",
    "links": "Markdown links",
    "image": "a picture's file",
    "tags": "words, separated by commas",
}
_MB = 1_000_000
#: What is limited, with each of its limits and that limit's unit.
_LIMITS = {
    "A page": {
        "MB": tree.MAX_PAGE_BYTES // _MB,
        "tags": pages.MAX_TAGS,
        "includes": page.MAX_INCLUDES,
    },
    "Front matter": {
        "characters": frontmatter.MAX_CHARACTERS,
        "values": frontmatter.MAX_VALUES,
        "levels": frontmatter.MAX_DEPTH,
    },
    "A date": {"characters": when.MAX_LENGTH},
    "A table": {"rows": page.MAX_ROWS, "columns": page.MAX_COLUMNS, "cells": page.MAX_CELLS},
    "One thing inside another": {
        "levels of lists and blocks": page.MAX_DEPTH,
        "of emphasis": page.MAX_EMPHASIS_DEPTH,
        "in a formula": mathml.MAX_DEPTH,
        "of HTML": page.MAX_HTML_DEPTH,
    },
    "A picture": {"megapixels": decoding.MAX_PIXELS // _MB},
    "A notebook as a page": {"MB": frontmatter.MAX_NOTEBOOK_BYTES // _MB},
    "A notebook as a download, or an unpacked SVG picture": {"MB": svg.MAX_UNPACKED_BYTES // _MB},
    "A `.bib` file": {"MB": bib.MAX_FILE_BYTES // _MB},
    "All `.bib` files": {
        "papers": bib.MAX_ENTRIES,
        "characters added by macros": bib.MAX_EXPANSION_CHARS,
    },
    "One paper": {"fields": bib.MAX_FIELDS, "steps of `crossref` or of macros": bib.MAX_CHAIN},
    "One field of a paper": {
        "characters": bib.MAX_FIELD_CHARS,
        "levels of braces": bib.MAX_BRACE_DEPTH,
        "characters in a formula": bib.MAX_FORMULA_CHARS,
    },
    "A CV to import": {
        "MB": cv.MAX_BYTES // _MB,
        "pages": cv.MAX_PAGES,
        "characters": cv.MAX_CHARACTERS,
    },
    "A spreadsheet to add": {"rows": sheet_rows.MAX_ROWS, "columns": sheet_rows.MAX_COLUMNS},
    "Looking up a paper": {
        "attempts": http.ATTEMPTS,
        "seconds for each": int(http.REPLY_SECONDS),
        "MB in a reply": http.REPLY_BYTES // _MB,
    },
}


def _table(head: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    head = list(head)
    lines = (head, ["---"] * len(head), *rows)
    return "".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |\n" for line in lines
    )


def _codes(names: Iterable[str], pattern: str = "{}") -> str:
    return ", ".join(f"`{pattern.format(name)}`" for name in names)


def _commands() -> str:
    """Give each command a paragraph from its --help, and a table of what may follow it."""
    parts = []
    for name, command in get_group(cli).commands.items():
        summary = " ".join((command.help or "").partition("\n\n")[0].split())
        rows = []
        for each in command.params:
            flag = each.opts[0] if each.param_type_name == "option" else ""
            value = "" if getattr(each, "is_flag", False) else each.metavar or "N"
            meaning = re.sub(r"--[\w-]+", r"`\g<0>`", each.help)  # or two hyphens become a dash
            rows.append((f"`{f'{flag} {value}'.strip()}`", meaning))
        parts.append(f"**`{name}`**: {summary}\n\n{_table(('Followed by', 'Meaning'), rows)}")
    return "\n".join(parts)


def _blocks() -> str:
    rows = (
        (f"`{{{name}}}`", _codes(module.OPTIONS) or "none", _codes(getattr(module, "LAYOUTS", ())))
        for name, module in {**LISTS, "paper": paper_card, **BLOCKS}.items()
    )
    return _table(("Block", "Options", "Layouts, the default first"), rows)


def _fields() -> str:
    return _table(("Field", "Value", "Meaning", "Kinds", "Translated"), map(_field_row, FIELDS))


def _field_row(field: Field) -> tuple[str, ...]:
    meaning = f"{field.help} An inner entry shares it." if field.inherited else field.help
    translated = f"`{field.name}-de`" if field.translated else ""
    return f"`{field.name}`", _TYPES[field.type], meaning, _codes(field.kinds) or "all", translated


def _settings() -> str:
    rows = (
        (f"`{PREFIX}{each.name}`", f"`{getattr(Settings(), each.name)!r}`", each.metadata["help"])
        for each in fields(Settings)
    )
    return _table(("Setting", "Default", "Meaning"), rows)


def _paper_types() -> str:
    rows = (
        (
            _codes((name for name in TYPE_OF_ENTRY if TYPE_OF_ENTRY[name] == kind), "@{}"),
            f"`{kind}`",
        )
        for kind in dict.fromkeys(TYPE_OF_ENTRY.values())
    )
    return _table(("You type one of", "The paper's type is"), rows)


def _limits() -> str:
    rows = (
        (what, "; ".join(f"{most:,} {unit}" for unit, most in limits.items()))
        for what, limits in _LIMITS.items()
    )
    return _table(("What", "At most"), rows)


def _mirrors() -> str:
    rows = (
        (
            f"`{api.variable}`",
            f"`{api.url}`",
            _codes(filter(None, [api.path])),
            f"{api.interval:g} s",
        )
        for api in (source.API for source in (doi, crossref, arxiv, orcid, pubmed, openalex))
    )
    return _table(("Variable", "Default", "Added path", "Between requests"), rows)


_DECLARED: dict[str, Callable[[], str]] = {
    "blocks": _blocks,
    "commands": _commands,
    "fields": _fields,
    "kinds": lambda: _codes(ENTRY_KINDS, "{{{}}}"),
    "labels": lambda: " · ".join(f"`{label}`" for label in catalogue("en")),
    "limits": _limits,
    "mirrors": _mirrors,
    "paper-links": lambda: _codes(LINK_FIELDS),
    "paper-types": _paper_types,
    "services": lambda: _codes(SERVICES),
    "settings": _settings,
}


class Declared(SphinxDirective):
    """A directive that lists what the code declares, so that the reference cannot drift."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()
        return self.parse_text_to_nodes(_DECLARED[self.arguments[0]]())


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("declared", Declared)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
