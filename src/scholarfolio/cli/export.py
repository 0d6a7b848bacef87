"""``scholarfolio export``: one document, written to a file."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from scholarfolio.cli.site import find_site
from scholarfolio.ext.core.garbage import collecting_seldom
from scholarfolio.storage.atomic import write_atomically


def export(
    what: Annotated[
        str,
        typer.Argument(
            metavar="WHAT", help="cv, short-cv, report, publications, coauthors, or a page's path."
        ),
    ],
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="The file to write. Its ending picks the format.")
    ],
    person: Annotated[
        str,
        typer.Option(metavar="ID", help='Whose, or "all". By default, whose folder you are in.'),
    ] = "",
    since: Annotated[str, typer.Option(metavar="DATE", help="Leave out what is earlier.")] = "",
    until: Annotated[str, typer.Option(metavar="DATE", help="Leave out what is later.")] = "",
    style: Annotated[
        str, typer.Option("--style", metavar="STYLE", help="A citation style, such as apa or ieee.")
    ] = "",
    language: Annotated[
        str, typer.Option(metavar="CODE", help="The language of headings and dates, such as de.")
    ] = "",
    design: Annotated[
        str, typer.Option(metavar="NAME", help="classic, compact, margin or plain.")
    ] = "",
    font: Annotated[str, typer.Option(metavar="NAME", help="A font, such as Arial.")] = "",
    size: Annotated[str, typer.Option(metavar="PT", help="The text's size, such as 11pt.")] = "",
    margins: Annotated[
        str, typer.Option(metavar="LENGTH", help="The page's margins, such as 1in or 2cm.")
    ] = "",
) -> None:
    """Write a CV, a report, a list or any page as a file. Nothing is published.

    FILE ends in .pdf, .docx, .md or .html; for publications also .bib or .ris; for coauthors
    .xlsx or .csv.

    \b
    Examples:
      scholarfolio export report report.docx --since 2025 --until 2025
      scholarfolio export short-cv short.pdf --person ada-okafor
      scholarfolio export publications list.docx --style apa
      scholarfolio export coauthors coauthors.xlsx
    """
    with collecting_seldom():  # before Sphinx is imported
        from scholarfolio.ext.commands.export import run_export
        from scholarfolio.ext.commands.export_request import read_request

    dates = {name: text for name, text in (("since", since), ("until", until)) if text}
    looks = {"name": design, "font": font, "size": size, "margins": margins}
    looks = {name: text for name, text in looks.items() if text}
    request = read_request(find_site(), what, file, person, dates, style, language, looks)
    exported = run_export(request)
    write_atomically(file, exported.data)
    for problem in exported.problems:
        print(f"Note: {problem}" if problem.kind == "note" else problem, file=sys.stderr)
    print(f"Wrote {file}: {exported.summary}")
