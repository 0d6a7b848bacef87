"""Sites of the released commits, and helpers to edit and upgrade them."""

import tomllib

import pytest
from support import REPO, write_files
from typer.testing import CliRunner

from scholarfolio.cli import upgrade as command
from scholarfolio.cli.app import app
from scholarfolio.storage.archives import unpack

RELEASES = ("82e52af", "dafdce0")
WORKFLOWS = ".github/workflows"


def released_site(folder, commit, kind="personal"):
    """Unpack a site that tests/upgrade/record.py had that commit make."""
    made = (REPO / f"tests/upgrade/released/{commit}-{kind}.zip").read_bytes()
    write_files(folder, unpack(made))
    return folder


def edit(path, old, new):
    """Replace the first ``old``, or with "" add to the file's end."""
    text = path.read_bytes()
    assert old.encode() in text
    path.write_bytes(text.replace(old.encode(), new.encode(), 1) if old else text + new.encode())


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.is_file() and p.read_bytes() for p in folder.rglob("*")
    }


def project(site):
    return tomllib.loads((site / "pyproject.toml").read_text("utf-8-sig"))


def dependencies(site):
    return project(site)["project"]["dependencies"]


def upgrade(site, *options):
    """Run the command without its closing check, and return what it printed."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(command, "_check", lambda root, plan: True)
        result = CliRunner().invoke(app, ["upgrade", str(site), *options], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def upgrade_twice(site):
    """Upgrade, and require that a second upgrade changes nothing."""
    printed, after = upgrade(site), contents(site)
    assert "nothing was changed" in upgrade(site)
    assert contents(site) == after
    return printed
