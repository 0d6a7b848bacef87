"""``scholarfolio check``: list the problems of a site."""

import os
from pathlib import Path
from typing import Annotated

import typer

from scholarfolio.cli.site import find_site
from scholarfolio.model.problems import Problem, one_line


def check(
    links: Annotated[
        bool, typer.Option("--links", help="Also ask each outside address, to find dead links.")
    ] = False,
) -> None:
    """List every problem in the site, and exit with 1 if there is one.

    Builds from nothing in a temporary folder, so it changes no file and finds the same each time.
    It reads _private too, which a build never opens. Only --links uses the network, and that
    asks only for addresses that the published site shows.

    \b
    Examples:
      scholarfolio check
      scholarfolio check --links
    """
    raise typer.Exit(0 if check_site(find_site(), links=links) else 1)


def check_site(root: Path, *, links: bool = False) -> bool:
    """Print a site's problems, notes and counts. Return whether the site has no problem."""
    from scholarfolio.cli.check_table import show_table

    if links:
        from scholarfolio.ext.commands.links.check import run_check_with_links

        build, with_private = run_check_with_links(root, _announce)
    else:
        from scholarfolio.ext.commands.check import run_check

        build, with_private = run_check(root)
    for problem in build.problems:
        print(problem)
        if os.environ.get("GITHUB_ACTIONS") == "true":
            print(_annotation(problem, root))
    for note in build.notes:
        print(f"Note: {note}")
    if build.catalog:
        show_table(build.catalog, with_private)
    count = len(build.problems)
    print(f"{count} {'problems' if count > 1 else 'problem'}." if count else "No problems.")
    return not count


def _announce(count: int) -> None:
    print(f"Asking for {count} outside {'address' if count == 1 else 'addresses'}.", flush=True)


def _annotation(problem: Problem, root: Path) -> str:
    """Write a problem as a GitHub annotation, with its path from the top of the repository."""
    path, top = root / problem.location.file, Path(os.environ.get("GITHUB_WORKSPACE") or root)
    file = path.relative_to(top).as_posix() if path.is_relative_to(top) else problem.location.file
    file = one_line(file).replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
    message = one_line(problem.message).replace("%", "%25")
    return f"::error file={file},line={problem.location.line}::{message}"
