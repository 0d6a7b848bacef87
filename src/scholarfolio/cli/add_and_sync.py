"""``scholarfolio add`` and ``scholarfolio sync``."""

from pathlib import Path
from typing import Annotated

import typer

from scholarfolio.cli.site import find_site
from scholarfolio.content.reading.tree import read_people

DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would change, and save nothing.")]
Update = Annotated[
    bool, typer.Option("--update", help="Upgrade a listed preprint to its published version.")
]


def add(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE...",
            help="A DOI, an arXiv or PubMed id, its URL, or a .bib, .ris or .nbib file.",
        ),
    ],
    update: Update = False,
    dry_run: DryRun = False,
) -> None:
    """Add papers by DOI, arXiv id or PubMed id, or from an exported file.

    A paper that the site already has is not added again.

    \b
    Examples:
      scholarfolio add 10.1371/journal.pone.0033693
      scholarfolio add arXiv:1707.08567 https://doi.org/10.1145/3184558.3186235
      scholarfolio add pmid:37189997 PMC1373603
      scholarfolio add ~/Downloads/citations.bib --dry-run
      scholarfolio add --update 10.1145/3395363.3397376
    """
    from scholarfolio.bibedit.add import add_papers
    from scholarfolio.bibedit.shelf import Plan
    from scholarfolio.cli.plan_report import conclude, connect

    root = find_site()
    plan = Plan(root, read_people(root)[0], update, dry_run)
    with connect() as lookup:
        add_papers(plan, sources, Path.cwd(), lookup)
    conclude(plan, name_listed=True)


def sync(
    update: Update = False,
    dry_run: DryRun = False,
    citations: Annotated[
        bool, typer.Option("--citations", help="Also save citation counts from OpenAlex.")
    ] = False,
) -> None:
    """Add new papers from each researcher's ORCID record.

    A paper that you delete afterwards stays deleted: sync lists what it adds in sync-ignore.txt,
    and never adds what is listed there.

    Once --citations has made sync-citations.json, every sync refreshes that file.

    \b
    Examples:
      scholarfolio sync --dry-run
      scholarfolio sync
      scholarfolio sync --update
      scholarfolio sync --citations
    """
    from scholarfolio.bibedit.citations import sync_citations
    from scholarfolio.bibedit.shelf import Plan
    from scholarfolio.bibedit.sync import sync_papers
    from scholarfolio.bibliography.citations_file import CITATIONS_FILE
    from scholarfolio.cli.plan_report import conclude, connect, say

    root = find_site()
    people, problems = read_people(root)
    for problem in problems:  # a mistyped iD, or a profile that cannot be read, hides a record
        say(str(problem), aside=True)
    citations = citations or (root / CITATIONS_FILE).exists()
    plan = Plan(root, people, update, dry_run)
    if not (plan.syncable or citations):
        say(
            "No researcher has an ORCID iD, so there is nothing to sync. "
            'To give one, put "orcid: ..." under "links:" in their profile.'
        )
        return
    with connect() as lookup:
        sync_papers(plan, lookup)
        if citations:
            sync_citations(plan, lookup)
    conclude(plan, name_listed=False)
