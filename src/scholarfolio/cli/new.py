"""``scholarfolio new``: a page to fill in."""

import datetime
import os
from pathlib import Path
from typing import Annotated, Literal

import typer

from scholarfolio.cli.site import Offline, find_site
from scholarfolio.starter import pages

PageKind = Literal["person", "project", "post", "document", "private"]


def new(
    kind: Annotated[
        PageKind, typer.Argument(metavar="KIND", help="person, project, post, document or private.")
    ],
    title: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="TITLE",
            help="A name or title; for a document, short-cv, report or publications.",
        ),
    ] = None,
    orcid: Annotated[
        str | None,
        typer.Option(metavar="ID", help="A person's ORCID iD, to fill their pages from it."),
    ] = None,
    cv: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A person's CV, to fill their pages from it."),
    ] = None,
    offline: Offline = False,
) -> None:
    """Start a page for a person, a project, a post or a document, or a private folder.

    Run in a researcher's folder, it makes the page theirs. It never overwrites a file.

    \b
    Examples:
      scholarfolio new person "Li Wen"
      scholarfolio new person --orcid 0000-0002-1825-0097
      scholarfolio new person --cv ~/Downloads/li-wen.docx
      scholarfolio new project "Late-interaction retrieval"
      scholarfolio new post "We are hiring"
      scholarfolio new document report
      scholarfolio new private
    """
    if orcid is not None and kind != "person":
        raise typer.BadParameter("only a person has an ORCID iD", param_hint="--orcid")
    if cv and (kind != "person" or orcid is not None):
        raise typer.BadParameter(
            "it fills a person's pages, in place of --orcid", param_hint="--cv"
        )
    if kind == "private" and title:
        raise typer.BadParameter("a private folder has none", param_hint="TITLE")
    if kind == "private":
        for made in pages.create_private(find_site(), Path.cwd()):
            print(f"Created {os.path.relpath(made)}")
        return
    if orcid is None and not (title or cv):
        raise typer.BadParameter("it is missing", param_hint="TITLE")
    root, words = find_site(), " ".join(title or ())
    if orcid is not None:
        from scholarfolio.cli import from_orcid

        from_orcid.create_member(root, orcid, words)
        return
    if cv:
        from scholarfolio.cli import from_cv

        from_cv.create_member(root, cv, words, offline=offline)
        return
    if kind == "person":
        path = pages.create_person(root, words)
    elif kind == "document":
        path = pages.create_document(root, words, Path.cwd(), datetime.date.today())
    else:
        path = pages.create_page(root, kind, words, Path.cwd(), datetime.date.today())
    print(f"Created {os.path.relpath(path)}")
