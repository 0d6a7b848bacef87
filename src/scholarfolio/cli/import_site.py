"""``scholarfolio import``: a new site from one that another generator made."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scholarfolio.model.problems import UserError

if TYPE_CHECKING:
    from scholarfolio.importers import Imported


def import_site(
    old_site: Annotated[
        Path, typer.Argument(metavar="OLD_SITE", help="The old site's source. It is only read.")
    ],
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
) -> None:
    """Convert an al-folio, academicpages or HugoBlox site.

    Old addresses keep working. Whatever is left out is listed by file and line.

    \b
    Examples:
      scholarfolio import aokafor.github.io my-site
      scholarfolio import aokafor.github.io my-site > import-report.txt
    """
    from scholarfolio import starter
    from scholarfolio.importers import convert_site

    starter.require_empty(folder)
    _require_apart(old_site, folder)
    imported = convert_site(old_site)
    starter.create_site(folder, imported.files)
    _list_notes(imported)
    _show_counts(imported, folder)
    _show_next_steps(folder)
    if notice := starter.source_notice():
        print(f"\n{notice}")


def _require_apart(old_site: Path, folder: Path) -> None:
    if folder.resolve().is_relative_to(old_site.resolve()):
        raise UserError(
            f"{folder} is inside the old site, which is never changed; name a folder outside it"
        )


def _list_notes(imported: "Imported") -> None:
    from scholarfolio.importers.common.old_site import Fate

    for fate in Fate:
        if notes := [note for note in imported.notes if note.fate is fate]:
            print(f"{fate.value} ({len(notes)})", *(f"  {note}" for note in notes), "", sep="\n")


def _show_counts(imported: "Imported", folder: Path) -> None:
    print(f"Imported from {imported.generator} into {folder}")
    for kind, count in imported.counts.items():
        print(f"  {kind:<18}{count:>5}")


def _show_next_steps(folder: Path) -> None:
    print("\nNext, check and preview the site with nox (pipx install nox):")
    print(f"  cd {shlex.quote(str(folder))}\n  nox -s check\n  nox -s serve")
