"""``scholarfolio add``"""

from pathlib import Path
from typing import Annotated

import typer

from scholarfolio.cli.additions import DryRun, Update, conclude, connect
from scholarfolio.cli.site import find_site


def add(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="SOURCE...", help="A DOI, an arXiv id, its URL, or a .bib file."),
    ],
    update: Update = False,
    dry_run: DryRun = False,
) -> None:
    """Add papers by DOI or arXiv id, or from an exported .bib file.

    A paper that the site already has is not added again.

    \b
    Examples:
      scholarfolio add 10.1371/journal.pone.0033693
      scholarfolio add arXiv:1707.08567 https://doi.org/10.1145/3184558.3186235
      scholarfolio add ~/Downloads/citations.bib --dry-run
      scholarfolio add --update 10.1145/3395363.3397376
    """
    root = find_site()

    from scholarfolio.bibedit.add import plan_add
    from scholarfolio.content.reading.tree import read_people

    people, _ = read_people(root)
    with connect() as services:
        run = plan_add(root, Path.cwd(), sources, people, services, update=update)
    conclude(run, people, dry_run=dry_run, name_listed=True)
