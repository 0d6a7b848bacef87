"""``scholarfolio import``: a new site from one that another generator made."""

from pathlib import Path
from typing import Annotated

import typer

from scholarfolio import starter
from scholarfolio.cli.init import show_next_steps
from scholarfolio.model.problems import UserError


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
    from scholarfolio.importers import convert_site

    starter.require_empty(folder)
    if folder.resolve().is_relative_to(old_site.resolve()):
        raise UserError(
            f"{folder} is inside the old site, which is never changed; name a folder outside it"
        )
    imported = convert_site(old_site)
    starter.create_site(folder, imported.files)
    print(imported.report(folder))
    show_next_steps(folder, "check and preview the site", ["check", "serve"])
