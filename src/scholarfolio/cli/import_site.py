"""``scholarfolio import``: a new site from a CV, or from another generator's site."""

from pathlib import Path
from typing import Annotated

import typer

from scholarfolio.cli.new_site import NewFolder, show_next_steps
from scholarfolio.cli.site import Offline
from scholarfolio.ext.core.garbage import collecting_seldom
from scholarfolio.model.problems import UserError


def import_site(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="FILE|OLD_SITE",
            help="Your CV's file, or your old site's folder. It is only read.",
        ),
    ],
    folder: NewFolder,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="Your name, in place of the one in the CV."),
    ] = None,
    offline: Offline = False,
) -> None:
    """Make a site from your CV, or from your old site.

    An old site may be made with al-folio, academicpages, HugoBlox or Lab Website Template.

    A CV or a one-page homepage may be .docx, .tex, .pdf, .md, .qmd, .txt, .html, RenderCV's .yaml
    or JSON Resume. Its private facts are not published, and a page shows what each part became.

    An old site's addresses keep working. Whatever is left out is listed by file and line.

    \b
    Examples:
      scholarfolio import cv.docx ../my-site
      scholarfolio import cv.tex ../my-site --name "Ada Okafor" --offline
      scholarfolio import aokafor.github.io ../my-site > import-report.txt
    """
    from scholarfolio import starter

    starter.require_empty(folder)
    if source.is_dir() and name is not None:
        raise typer.BadParameter("an old site has its own name", param_hint="--name")
    if source.is_dir():
        with collecting_seldom():
            _convert_site(source, folder)
    elif source.exists():
        with collecting_seldom():
            from scholarfolio.starter.installation import installation_files
            from scholarfolio.storage.second_process import SecondProcess

            ahead = SecondProcess(installation_files)  # while the readers are loaded
            from scholarfolio.cli.from_cv import create_own_site

            create_own_site(source, folder, name, offline=offline, installation=ahead.result)
    else:
        raise UserError(
            f"{source} was not found; give the path of your CV's file, "
            "or of the folder with your old site's source"
        )
    show_next_steps(folder, "check and preview the site", ["check", "serve"])


def _convert_site(old_site: Path, folder: Path) -> None:
    from scholarfolio import starter
    from scholarfolio.importers.generators import convert_site

    if folder.resolve().is_relative_to(old_site.resolve()):
        raise UserError(
            f"{folder} is inside the old site, which is never changed; name a folder outside it"
        )
    imported = convert_site(old_site)
    starter.create_site(folder, imported.files)
    print(imported.report(folder))
