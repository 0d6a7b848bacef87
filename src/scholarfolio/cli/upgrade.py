"""``scholarfolio upgrade``: bring a site up to this version."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scholarfolio.cli.check import check_site
from scholarfolio.cli.site import is_site
from scholarfolio.model.problems import UserError
from scholarfolio.storage.editing import editing, save_together

if TYPE_CHECKING:
    from scholarfolio.upgrade.plan import Plan


def upgrade(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The site's folder.")],
    force: Annotated[
        bool, typer.Option("--force", help="Go on even if the site's version is newer.")
    ] = False,
) -> None:
    """Bring a site's scholarfolio, pins, commands, forms and hosting files up to this version.

    Your edits stay: a file that you changed is merged, or else left and named. It prints what has
    changed since the site's version, and ends with check, whose exit status it takes.

    \b
    Examples:
      scholarfolio upgrade ../my-site
    """
    from scholarfolio.upgrade.plan import plan_upgrade

    if not is_site(root := folder.resolve()):
        raise UserError(
            f"{folder} is not a scholarfolio site; give the folder that has the site's conf.py"
        )
    with editing(root):
        plan = plan_upgrade(root, force=force)
        save_together(root, plan.files, plan.removed)
    _report(plan)
    raise typer.Exit(0 if _check(root, plan) else 1)


def _report(plan: Plan) -> None:
    from scholarfolio.upgrade.plan import ASIDE

    if plan.news:
        print(f"{plan.news}\n\nThe text above is also in {ASIDE}/changes.txt.\n")
    for path, outcome in sorted(plan.outcomes.items(), key=lambda pair: pair[1].action == "Left"):
        if outcome.action:
            print(f"{outcome.action}: {path}" + (outcome.reason and f", since {outcome.reason}."))
        if outcome.action == "Left" and path in plan.set_aside:
            print(f"  This version's file is {ASIDE}/{path}. Copy from it what you need.")
    for note in plan.notes:
        print(f"Note: {note}")
    if plan.files or plan.removed:
        print("The site is upgraded. Once the check passes, commit or upload all its changes.\n")
    else:
        print("The site has this version already, so nothing was changed.\n")


def _check(root: Path, plan: Plan) -> bool:
    from scholarfolio.upgrade.environment import check_with_noxfile, is_installed_here

    if is_installed_here(plan.dependencies):
        return check_site(root)
    print("Checking the site with its own packages.")
    if (is_sound := check_with_noxfile(root)) is not None:
        return is_sound
    is_sound = check_site(root)
    print(
        "Note: The site's own commands did not run, so this check lacked the packages that you "
        'added or changed. See any error above, and get "nox -s check" to pass before you publish.'
    )
    return is_sound
