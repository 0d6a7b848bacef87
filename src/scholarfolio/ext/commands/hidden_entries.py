"""Naming the entries that are typed but reach no document, since a funder may expect them."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from scholarfolio.content.reading.site_files.private import is_private, private_folders
from scholarfolio.content.reading.site_files.visibility import Visibility, is_of_repository
from scholarfolio.content.reading.translations import is_beside_original
from scholarfolio.content.reading.tree import MAX_PAGE_BYTES
from scholarfolio.ext.core.private_reader import reads_private
from scholarfolio.ext.core.state import Edition
from scholarfolio.model.person import Person, member_folder
from scholarfolio.model.problems import Location, Problem
from scholarfolio.model.text import shorten
from scholarfolio.starter.templates import verbatim

#: The templates whose comments show an entry as an example.
_HINTS = ("profile.md", "private.md")
_OPENING = re.compile(r"[\s>%]*(?::{3,}|`{3,}|~{3,}) ?\{(\w+)\}(.*)")


def hidden_entries(
    edition: Edition, person: Person | None, kinds: Collection[str]
) -> Iterator[Problem]:
    """Note each of a person's entries that is in a draft, a comment or ``{only} html``."""
    first = edition.original or edition
    catalog = first.site.catalog.for_print
    read = {entry.location for entry in catalog.entries}
    manual = {
        page.location.file for name, page in catalog.pages.items() if name.startswith("docs/")
    }
    hints = {line for name in _HINTS for line in verbatim(name).decode().splitlines()}
    for file in _markdown_files(first.tree.visibility, with_private=reads_private(first.app)):
        text = "" if file in manual else _text(first.root / file)
        if person and member_folder(file) != person.folder and not _shares_with(person, text):
            continue
        advice = "" if is_private(file) else "; to have it in documents alone, move it to _private/"
        for number, line in enumerate(text.split("\n"), 1):
            found, where = line not in hints and _OPENING.match(line), Location(file, number)
            if found and (kind := found[1].lower()) in kinds and where not in read:
                message = (
                    f'the {{{kind}}} "{shorten(found[2].strip(), 80)}" is in a draft, hidden text '
                    f"or a file that is not read, so it is left out{advice}"
                )
                yield Problem(where, message, "note")


def _shares_with(person: Person, text: str) -> bool:
    names = "|".join(map(re.escape, (person.id, person.name)))
    return bool(re.search(rf"(?i):people:.*(?<![\w-])({names})(?![\w-])", text))


def _markdown_files(visibility: Visibility, *, with_private: bool) -> Iterator[str]:
    """Yield the pages and drafts that are no translations."""
    root = visibility.root
    starts = ("", *(private_folders(root) if with_private else ()))
    files = (file for start in starts for file in visibility.files_and_drafts(start))
    return (f for f in files if _may_hold_entries(f) and not is_beside_original(root, f))


def _may_hold_entries(file: str) -> bool:
    if is_private(file):
        return file.lower().endswith((".md", ".markdown", ".txt"))
    return file.endswith(".md") and not is_of_repository(file)


def _text(path: Path) -> str:
    with suppress(OSError), path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(MAX_PAGE_BYTES)
    return ""
