"""``scholarfolio new``: a page to fill in."""

import datetime
import os
import re
from pathlib import Path
from typing import Annotated, Literal

import typer

from scholarfolio.cli.site import Offline, find_site

PageKind = Literal["entry", "person", "project", "post", "document", "private"]


def new(
    kind: Annotated[
        PageKind,
        typer.Argument(metavar="KIND", help="entry, person, project, post, document or private."),
    ],
    title: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="TITLE",
            help="A name or title; for an entry, first its kind; for a document, short-cv, "
            "report or publications.",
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
    when: Annotated[
        str | None,
        typer.Option(
            metavar="DATE",
            help="An entry's date. Give its other options alike, such as --at, and its --text.",
        ),
    ] = None,
    private: Annotated[
        bool, typer.Option("--private", help="Put an entry into _private, which is not published.")
    ] = False,
) -> None:
    """Add an entry, or start a person, a project, a post, a document or a private folder.

    Run in a researcher's folder, it makes the entry or the page theirs. It never overwrites a file.

    \b
    Examples:
      scholarfolio new entry talk "Tides in teacups" --when "Mar 2027" --at "Example Society"
      scholarfolio new entry grant "Deep tides" --status pending --private
      scholarfolio new person "Li Wen"
      scholarfolio new person --orcid 0000-0002-1825-0097
      scholarfolio new person --cv ~/Downloads/li-wen.docx
      scholarfolio new project "Late-interaction retrieval"
      scholarfolio new post "We are hiring"
      scholarfolio new document report
      scholarfolio new private
    """
    from scholarfolio.starter import pages

    title, options = _take_options(title or [])
    options |= {"when": when} if when else {}
    if kind != "entry" and (unfit := [*options, *["private"] * private]):
        raise typer.BadParameter("only an entry has such an option", param_hint=f"--{unfit[0]}")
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
    root, words = find_site(), " ".join(title)
    if orcid is not None:
        from scholarfolio.cli import from_orcid

        from_orcid.create_member(root, orcid, words)
        return
    if cv:
        from scholarfolio.cli import from_cv

        from_cv.create_member(root, cv, words, offline=offline)
        return
    if kind == "entry":
        from scholarfolio.cli.new_entry import create_entry

        create_entry(root, title, options, private=private)
        return
    if kind == "person":
        path = pages.create_person(root, words)
    elif kind == "document":
        path = pages.create_document(root, words, Path.cwd(), datetime.date.today())
    else:
        path = pages.create_page(root, kind, words, Path.cwd(), datetime.date.today())
    print(f"Created {os.path.relpath(path)}")


def _take_options(typed: list[str]) -> tuple[list[str], dict[str, str]]:
    """Part the words of a title from an entry's options, which the table of fields declares."""
    words, options, rest = [], dict[str, str](), iter(typed)
    for word in rest:
        if not (option := re.fullmatch(r"--?([a-z][\w-]*)(?:=(.*))?", word, re.DOTALL)):
            words.append(word)
        elif option[1] in options:
            raise typer.BadParameter("it is given twice", param_hint=word)
        elif (value := option[2] or next(rest, "--")).startswith("--"):
            raise typer.BadParameter("it is unknown, or lacks its value", param_hint=word)
        else:
            options[option[1]] = value
    return words, options
