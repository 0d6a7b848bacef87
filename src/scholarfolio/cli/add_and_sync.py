"""``scholarfolio add`` and ``scholarfolio sync``."""

import os
from pathlib import Path
from typing import Annotated

import typer

from scholarfolio.cli.site import Offline, find_site
from scholarfolio.ext.core.garbage import collecting_seldom

DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would change, and save nothing.")]
Update = Annotated[
    bool, typer.Option("--update", help="Upgrade a listed preprint to its published version.")
]


def add(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE...",
            help="A DOI, an arXiv or PubMed id, its URL, or a file.",
        ),
    ],
    update: Update = False,
    dry_run: DryRun = False,
    offline: Offline = False,
) -> None:
    """Add papers by DOI, arXiv id or PubMed id, or papers and entries from a file.

    A file may be a .bib, .ris or .nbib export, a CV, references pasted into a .txt file, or a
    .xlsx or .csv sheet of entries. What the site already has is not added again.

    \b
    Examples:
      scholarfolio add 10.1371/journal.pone.0033693
      scholarfolio add arXiv:1707.08567 https://doi.org/10.1145/3184558.3186235
      scholarfolio add pmid:37189997 PMC1373603
      scholarfolio add ~/Downloads/citations.bib --dry-run
      scholarfolio add ~/Documents/cv.docx
      scholarfolio add --update 10.1145/3395363.3397376
    """
    root = find_site()
    with collecting_seldom():
        documents = [typed for typed in dict.fromkeys(sources) if _is_document(typed)]
        for typed in documents:
            from scholarfolio.cli.from_cv import add_file

            add_file(root, Path(typed), offline=offline, dry_run=dry_run)
        if others := [typed for typed in sources if typed not in documents]:
            _add_papers(root, others, update=update, dry_run=dry_run)


def _add_papers(root: Path, sources: list[str], *, update: bool, dry_run: bool) -> None:
    from scholarfolio.bibedit.add import add_papers
    from scholarfolio.bibedit.plan import Plan
    from scholarfolio.cli.plan_report import conclude
    from scholarfolio.cli.progress import connect
    from scholarfolio.content.reading.tree import read_people

    plan = Plan(root, read_people(root)[0], update, dry_run)
    with connect() as lookup:
        add_papers(plan, sources, Path.cwd(), lookup)
    conclude(plan, name_listed=True)


def _is_document(typed: str) -> bool:
    """Tell a CV, a sheet or pasted references from an id and from a reference manager's export."""
    from scholarfolio.cv_import.readers import DOCUMENT_ENDINGS
    from scholarfolio.sources.exported_file import is_export
    from scholarfolio.sources.lookup import recognise

    if "://" in typed or not typed.lower().endswith(DOCUMENT_ENDINGS):
        return False
    return not is_export(Path(typed)) if os.path.isfile(typed) else not recognise(typed)  # noqa: PTH113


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
    from scholarfolio.bibedit.plan import Plan
    from scholarfolio.bibedit.sync import sync_papers
    from scholarfolio.bibliography.citations_file import CITATIONS_FILE
    from scholarfolio.cli.plan_report import conclude
    from scholarfolio.cli.progress import connect, say
    from scholarfolio.content.reading.tree import read_people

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
