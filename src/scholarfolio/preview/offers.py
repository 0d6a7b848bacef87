"""What the panel offers to export. This names private pages, so it is private too."""

import os
from collections.abc import Iterator
from pathlib import Path
from posixpath import basename, dirname
from typing import Any

from scholarfolio.content.reading.site_files.private import is_private, private_folders
from scholarfolio.content.reading.site_files.visibility import (
    SOURCE_SUFFIXES,
    Visibility,
    is_of_repository,
)
from scholarfolio.content.reading.translations import is_beside_original
from scholarfolio.content.reading.tree import read_people
from scholarfolio.ext.commands.export_request import ENDINGS, OF_A_PAGE, PAGED
from scholarfolio.i18n.labels import catalogues, is_language_code
from scholarfolio.i18n.languages import own_name, split_code
from scholarfolio.model.design import DESIGN_NAMES
from scholarfolio.model.person import distinct_names, member_folder
from scholarfolio.references.styles import SHORT_NAMES

#: The words for an export or an ending. One that is not here is shown by its own name.
_LABELS = {
    "cv": "CV",
    "short-cv": "Short CV",
    "report": "Activity report",
    "coauthors": "Co-authors",
    "support": "Current and pending support",
    "entries": "All entries",
    ".pdf": "PDF",
    ".docx": "Word",
    ".md": "Markdown",
    ".html": "HTML",
    ".bib": "BibTeX",
    ".ris": "RIS",
    ".xlsx": "Excel",
    ".csv": "CSV",
}
#: The flags that mean something for only some endings, with those endings.
_ONLY_FOR = {
    **dict.fromkeys(("design", "font", "size", "margins", "pages"), PAGED),
    **dict.fromkeys(("style", "language"), OF_A_PAGE),
}


def offers(root: Path, built_page: str) -> dict[str, Any]:
    """List the form's choices, for the page that is built as ``built_page``, such as de/talks."""
    people = [person for person in read_people(root)[0] if person.is_researcher]
    owners = {person.folder: person.id for person in people}
    visibility = Visibility(root)
    files = sorted(f for f in visibility.files_and_drafts() if _is_typed_page(basename(f)))
    shown = _source_of(root, built_page)

    def offer(what: str, label: str, group: str = "") -> dict[str, Any]:
        endings = ENDINGS.get(what, OF_A_PAGE)
        return {
            "value": what,
            "label": label,
            "group": group,
            "formats": [{"value": ending, "label": _label(ending)} for ending in endings],
            "owner": owners.get(member_folder(shown if what in ENDINGS else what), "all"),
            "isPage": what not in ENDINGS,
            "isPrivate": is_private(what),
        }

    private = (file for each in private_folders(root) for file in _private_pages(root, root / each))
    drafts = (file for file in files if _is_draft_page(visibility, file))
    codes = {*catalogues(), *(split_code(f)[1] for f in files if is_beside_original(root, f))}
    names = {**distinct_names(people), "all": "Everyone"} if any(p.folder for p in people) else {}
    return {
        "what": [
            *(offer(name, _label(name)) for name in ENDINGS),
            *([offer(shown, f"This page ({shown})")] if shown else []),
            *(offer(file, file, "Private pages") for file in sorted(private)),
            *(offer(file, file, "Drafts") for file in drafts),
        ],
        "person": [{"value": value, "label": name} for value, name in names.items()],
        "design": [{"value": name, "label": _label(name)} for name in DESIGN_NAMES],
        "style": [{"value": name, "label": name} for name in ("house", *SHORT_NAMES)],
        "language": [{"value": code, "label": own_name(code)} for code in sorted(codes)],
        "onlyFor": _ONLY_FOR,
    }


def _label(name: str) -> str:
    return _LABELS.get(name) or name.replace("-", " ").capitalize()


def _source_of(root: Path, built_page: str) -> str:
    """Find the file that a page is built from, or "" if it has none, as a paper's page may not."""
    code, _, rest = built_page.partition("/")
    places = [(built_page, "")]
    if rest and is_language_code(code.replace("-", "_")):
        places += [(rest, f".{code}"), (rest, "")]
    files = (
        f"{stem}{language}{suffix}"
        for name, language in places
        for stem in (name, name.removesuffix("/index"))
        for suffix in (*SOURCE_SUFFIXES, ".ipynb")
    )
    visibility = Visibility(root)
    # Path.is_file would raise for a name that is too long.
    return next((f for f in files if os.path.isfile(root / f) and visibility.is_page(f)), "")  # noqa: PTH113


def _is_typed_page(name: str) -> bool:
    return name.endswith((".md", ".rst")) and not name.startswith(".")


def _is_draft_page(visibility: Visibility, file: str) -> bool:
    is_of_hidden_member = dirname(file) and visibility.hides(member_folder(file))
    return visibility.is_draft(file) and not (is_of_hidden_member or is_of_repository(file))


def _private_pages(root: Path, folder: Path) -> Iterator[str]:
    """Yield the pages of one private folder. Its index.md is a part of the profile, and no page."""
    for path in folder.rglob("*"):
        file = path.relative_to(root).as_posix()
        if _is_typed_page(path.name) and path != folder / "index.md" and not is_of_repository(file):
            yield file
