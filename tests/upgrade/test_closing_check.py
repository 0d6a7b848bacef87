"""The check that ends an upgrade has the packages that the site lists."""

import os
import sys

import pytest
from support import not_on_windows, run_cli, write_files
from upgraded_sites import edit, released_site

#: Stands in for the Python that run.py installs nox into.
LAUNCHER = "#!{python}\nimport sys\nprint({printed!r}.format(*sys.argv[1:]))\nsys.exit({status})\n"


def upgrade_with_added_package(site, printed, status):
    edit(
        released_site(site, "dafdce0") / "pyproject.toml",
        "  # Add any",
        '  "tide-tables",\n  # Add any',
    )
    launcher = LAUNCHER.format(python=sys.executable, printed=printed, status=status)
    files = {".nox/nox/bin/python": launcher, ".nox/nox/installed.txt": sys.version}
    write_files(site, {**files, "run.py": "raise SystemExit('The user has rewritten this file.')"})
    (site / ".nox/nox/bin/python").chmod(0o755)
    return run_cli("upgrade", ".", cwd=site)


@not_on_windows("#! line")
@pytest.mark.parametrize(("verdict", "status"), [("No problems.", 0), ("2 problems.", 1)])
def test_the_sites_own_commands_give_the_verdict(tmp_path, verdict, status):
    result = upgrade_with_added_package(tmp_path, "{1} {3} {5}\n" + verdict, status)
    assert (result.returncode, result.stderr) == (status, "")
    assert result.stdout.endswith(f"nox {tmp_path}{os.sep}noxfile.py check\n{verdict}\n")


@not_on_windows("#! line")
def test_a_check_without_the_added_packages_says_so(tmp_path):
    *_, verdict, note = upgrade_with_added_package(tmp_path, "", 1).stdout.splitlines()
    assert verdict == "No problems."
    assert "this check lacked the packages that you added" in note
