"""``scholarfolio init``: a new site, blank or from an ORCID record."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from scholarfolio.cli.new_site import NewFolder, show_next_steps
from scholarfolio.ext.core.garbage import collecting_seldom
from scholarfolio.model.problems import UserError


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
      scholarfolio init ../my-site --orcid 0000-0002-1825-0097
      scholarfolio init ../my-site --name "Ada Okafor" --bib papers.bib
      scholarfolio init ../lab-site --name "Okafor Lab" --lab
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
    commands = ['new person "Ada Okafor"', "serve"] if lab else ["serve"]
    pages = "index.md" if lab else "index.md and cv.md,"
    show_next_steps(folder, f"edit {pages} and preview the site", commands)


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
