"""Running ``check`` with the packages that a site lists, which the running copy may lack."""

import os
import subprocess
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from scholarfolio.starter.templates import verbatim
from scholarfolio.upgrade.pins import OURS, name_of, needs


def is_installed_here(dependencies: Sequence[str]) -> bool:
    """Tell whether the running environment has all of a site's dependencies, in their versions."""
    extras = [e for line in dependencies if name_of(line) == OURS for e in Requirement(line).extras]
    others = [Requirement(line) for line in dependencies if name_of(line) != OURS]
    return all(map(_is_met, [*others, *needs(extras)]))


def check_with_noxfile(root: Path) -> bool | None:
    """Run the site's own ``check``, which installs first. Return None if it gave no verdict."""
    if not (root / "noxfile.py").is_file():
        return None
    # Our launcher, since the site's run.py may be deleted, or be another program.
    program = f"import sys; __file__ = sys.argv.pop(1)\n{verbatim('run.py').decode()}"
    command = [sys.executable, "-I", "-c", program, str(root / "run.py"), "check"]
    env = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "PWD")}
    sys.stdout.flush()
    done = subprocess.run(command, cwd=root, env=env, stdout=subprocess.PIPE, check=False)
    print(printed := done.stdout.decode(errors="replace").replace("\r\n", "\n"), end="")
    return done.returncode == 0 if "problem" in printed.rstrip().rpartition("\n")[2] else None


def _is_met(requirement: Requirement) -> bool:
    if requirement.marker and not requirement.marker.evaluate():
        return True
    if requirement.url or requirement.extras:  # only an installer knows
        return False
    try:
        return requirement.specifier.contains(metadata.version(requirement.name), prereleases=True)
    except metadata.PackageNotFoundError:
        return False
