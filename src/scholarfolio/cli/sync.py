"""``scholarfolio sync``"""

from scholarfolio.cli.additions import DryRun, Update, conclude, connect, say
from scholarfolio.cli.site import find_site


def sync(update: Update = False, dry_run: DryRun = False) -> None:
    """Add new papers from each researcher's ORCID record.

    A paper that you delete afterwards stays deleted: sync lists what it adds in sync-ignore.txt,
    and never adds what is listed there.

    \b
    Examples:
      scholarfolio sync --dry-run
      scholarfolio sync
      scholarfolio sync --update
    """
    root = find_site()

    from scholarfolio.bibedit.sync import plan_sync, syncable
    from scholarfolio.content.reading.tree import read_people

    people, problems = read_people(root)
    for problem in problems:  # a mistyped iD, or a profile that cannot be read, hides a record
        say(str(problem), aside=True)
    if not syncable(people):
        say(
            "No researcher has an ORCID iD, so there is nothing to sync. "
            'To give one, put "orcid: ..." under "links:" in their profile.'
        )
        return
    with connect() as services:
        run = plan_sync(root, people, services, update=update)
    conclude(run, people, dry_run=dry_run, name_listed=False)
