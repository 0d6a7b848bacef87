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
            metavar="WHAT",
            help="cv, short-cv, report, publications, support, trainees, entries, coauthors, "
            "or a page's path.",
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
    pages: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=9999, help="Cut a short CV to N pages; refuse more."),
    ] = None,
    public: Annotated[
        bool, typer.Option("--public", help="Leave out what is in _private.")
    ] = False,
) -> None:
    """Write a CV, a report, a list or any page as a file. Nothing is published.

    FILE ends in .pdf, .docx, .md or .html; for publications also .bib or .ris; for support and
    trainees also .xlsx or .csv; for entries and coauthors only those two. The file holds what is
    in _private too, unless you give --public.

    \b
    Examples:
      scholarfolio export report ../report.docx --since 2025 --until 2025
      scholarfolio export short-cv ../short.pdf --pages 2 --font Arial --size 11pt
      scholarfolio export support ../support.docx --person ada-okafor --since "5 years ago"
      scholarfolio export publications ../list.docx --style apa
      scholarfolio export coauthors ../coauthors.xlsx
    """
    with collecting_seldom():  # before Sphinx is imported
        from scholarfolio.ext.commands.export import run_export
        from scholarfolio.ext.commands.export_request import Flags, read_request

    dates = _given(since=since, until=until)
    looks = _given(name=design, font=font, size=size, margins=margins)
    flags = Flags(person, dates, style, language, looks, pages, public)
    exported = run_export(read_request(find_site(), what, file, flags))
    write_atomically(file, exported.data)
    for problem in exported.problems:
        print(f"Note: {problem}" if problem.kind == "note" else problem, file=sys.stderr)
    print(f"Wrote {file}: {exported.summary}")


def _given(**typed: str) -> dict[str, str]:
    return {name: text for name, text in typed.items() if text}
