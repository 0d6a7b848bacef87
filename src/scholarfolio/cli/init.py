"""``scholarfolio init`` and ``scholarfolio import``: a new site, blank or from what exists."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from scholarfolio.cli.site import Offline
from scholarfolio.ext.core.garbage import collecting_seldom
from scholarfolio.model.problems import UserError

NewFolder = Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")]


def init(
    folder: NewFolder,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Your name, or the lab's.")
    ] = None,
    orcid: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Your ORCID iD, to fill the site from its public record."),
    ] = None,
    bib: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your publications, copied to refs.bib.")
    ] = None,
    lab: Annotated[bool, typer.Option("--lab", help="Make a site for a group.")] = False,
    language: Annotated[
        str, typer.Option(metavar="CODE", help="The site's language, such as de or zh_CN.")
    ] = "",
) -> None:
    """Start a site for a researcher or a lab.

    \b
    Examples:
      scholarfolio init my-site --orcid 0000-0002-1825-0097
      scholarfolio init my-site --name "Ada Okafor" --bib papers.bib
      scholarfolio init lab-site --name "Okafor Lab" --lab
    """
    from scholarfolio import starter

    starter.require_empty(folder)
    if bib and (not bib.exists() or bib.is_dir()):
        raise UserError(f"{bib} is not a file; give --bib the path of your .bib file")
    papers, language = bib.read_bytes() if bib else None, _code_of(language) if language else ""
    if orcid is None:
        title = _ask_name(lab) if name is None else name
        files = starter.site_files(title, lab=lab, bib=papers, language=language)
        starter.create_site(folder, files)
        print(f"Created a site in {folder}")
    elif lab:
        raise UserError(
            "an ORCID iD is a person's; start the lab without it, "
            'then add each member with "new person --orcid ID"'
        )
    else:
        from scholarfolio.cli.from_orcid import create_own_site

        create_own_site(folder, orcid, name, papers, language)
    if bib:
        with collecting_seldom():
            _report_papers(folder)
    commands = ['new -- person "Ada Okafor"', "serve"] if lab else ["serve"]
    pages = "index.md" if lab else "index.md and cv.md,"
    _show_next_steps(folder, f"edit {pages} and preview the site", commands)


def _code_of(typed: str) -> str:
    from scholarfolio.i18n.labels import language_code
    from scholarfolio.i18n.languages import sphinx_language

    if not (code := language_code(typed)):
        raise UserError(f'"{typed}" is not a language; write a code such as de, ja or pt_BR')
    return sphinx_language(code)


def _ask_name(lab: bool) -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        example = "Okafor Lab" if lab else "Ada Okafor"
        raise UserError(f'the site needs a name; add it as in --name "{example}"')
    return str(typer.prompt("The lab's name" if lab else "Your name"))


def _report_papers(folder: Path) -> None:
    from scholarfolio.bibliography.library import read_library
    from scholarfolio.content.authorship import authorship_hints, match_papers
    from scholarfolio.content.linking import with_files_found
    from scholarfolio.content.reading.tree import read_people

    library = read_library(folder, ["refs.bib"])
    count = len(library.papers)
    print(f"refs.bib has {count} publication{'' if count == 1 else 's'}")
    people, _ = read_people(folder)
    matches = match_papers(library.papers, people)
    for problem in (*library.problems, *matches.problems):
        print(problem, file=sys.stderr)
    if missing := with_files_found(folder, library.papers)[1]:
        print(missing[0], file=sys.stderr)
    if missing[1:]:
        print(f"{len(missing) - 1} more like it; scholarfolio check lists them", file=sys.stderr)
    for note in authorship_hints(library.papers, people, matches):
        print(f"Note: {note}")


def _show_next_steps(folder: Path, task: str, commands: list[str]) -> None:
    """Print what to type next. Each command is a session of the site's noxfile."""
    on_windows = sys.platform == "win32"
    print(f"\nNext, {task}:")
    if not folder.samefile(Path.cwd()):
        print(f'  cd "{folder}"' if on_windows else f"  cd {shlex.quote(str(folder))}")
    for command in commands:
        print(f"  {'py' if on_windows else 'python3'} run.py {command}")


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
      scholarfolio import cv.docx my-site
      scholarfolio import cv.tex my-site --name "Ada Okafor" --offline
      scholarfolio import aokafor.github.io my-site > import-report.txt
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
    _show_next_steps(folder, "check and preview the site", ["check", "serve"])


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
