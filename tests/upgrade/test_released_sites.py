"""Sites that the released commits made, and those of the commits since."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import REPO, build, not_on_windows, run_cli, write_files
from upgraded_sites import (
    RELEASES,
    WORKFLOWS,
    contents,
    dependencies,
    edit,
    project,
    released_site,
    upgrade,
    upgrade_twice,
)

from scholarfolio import starter
from scholarfolio.model.problems import UserError
from scholarfolio.starter.installation import WHEEL
from scholarfolio.starter.originals import ORIGINALS
from scholarfolio.starter.tool_files import INSTALLER, tool_files
from scholarfolio.upgrade.earlier_sites import earlier_states

each_release = pytest.mark.parametrize("commit", RELEASES)
SESSION = (
    '\n\n@nox.session\ndef upload(session):\n    session.run("rsync", "_build/html/", "host:")\n'
)
NEW = tool_files(lab=False)


@each_release
@pytest.mark.parametrize("kind", ["personal", "lab"])
def test_an_edited_site_upgrades_and_builds(tmp_path, commit, kind):
    site = released_site(tmp_path / "my sité", commit, kind)
    edit(
        site / "pyproject.toml",
        '  "scholarfolio @',
        '  "sphinx-sitemap",  # mine\n  "scholarfolio[heic] @',
    )
    edit(site / "pyproject.toml", "", "\n[tool.codespell]\nskip = '*.bib'  # names\n")
    edit(site / WORKFLOWS / "sync.yml", "17 5 * * 1", "0 9 * * 5")
    edit(site / "noxfile.py", "", SESSION)
    edit(site / ".gitignore", "", "notes/\n")
    edit(site / "README.md", "Start with", "Ask Ada first. Start with")
    (site / WORKFLOWS / "pages.yml").unlink()
    own = {name: (site / name).read_bytes() for name in ("conf.py", "index.md", "refs.bib")}

    result = run_cli("upgrade", site.name, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.endswith("No problems.\n")
    assert "A folder named `_private`" in result.stdout
    assert ("Pictures lose their GPS position" in result.stdout) == (commit == "82e52af")
    assert "Left" not in result.stdout
    assert {name: (site / name).read_bytes() for name in own} == own

    fresh = starter.site_files("Ada Okafor", lab=kind == "lab")
    expected = tool_files(lab=kind == "lab") | {WHEEL: fresh[WHEEL]}
    expected["noxfile.py"] += SESSION.encode()
    sync = f"{WORKFLOWS}/sync.yml"
    expected[sync] = expected[sync].replace(b"17 5 * * 1", b"0 9 * * 5")
    ignored = {*expected.pop(".gitignore").decode().split("\n"), "notes/", "_private"}
    assert set((site / ".gitignore").read_text().split("\n")) == ignored
    expected[f"{WORKFLOWS}/pages.yml"] = None
    assert {name: contents(site).get(name) for name in expected} == expected
    readme = fresh["README.md"].decode().replace("Start with", "Ask Ada first. Start with", 1)
    assert (site / "README.md").read_text("utf-8").partition("\n")[2] == readme.partition("\n")[2]

    write_files(tmp_path, {"pyproject.toml": fresh["pyproject.toml"]})
    ours, *pins = dependencies(tmp_path)
    assert dependencies(site) == ["sphinx-sitemap", ours.replace(" @", "[heic] @"), *pins]
    assert project(site)["build-system"] == project(tmp_path)["build-system"]
    assert project(site)["tool"] == {**project(tmp_path)["tool"], "codespell": {"skip": "*.bib"}}
    assert all(note in (site / "pyproject.toml").read_text() for note in ("# mine", "# names"))

    after = contents(site)
    assert upgrade(site) == "The site has this version already, so nothing was changed.\n\n"
    assert contents(site) == after
    built = build(site)
    assert built.problems == []
    assert "Tides in Teacups" in built.text("papers/okafor2024/index.html")


@pytest.mark.parametrize("number", range(len(earlier_states())))
def test_an_unedited_site_of_any_earlier_commit_gets_a_new_sites_files(tmp_path, number):
    fresh = starter.site_files("TITLE", lab=False)
    write_files(tmp_path, {name: fresh[name] for name in ("conf.py", "index.md")})
    write_files(tmp_path, earlier_states()[number])
    upgrade(tmp_path)
    names = [*NEW, "pyproject.toml", "README.md", WHEEL, ORIGINALS]
    assert {name: contents(tmp_path)[name] for name in names} == {
        name: fresh[name] for name in names
    }


def test_an_edit_that_looks_like_an_older_file_is_kept(tmp_path):
    write_files(released_site(tmp_path, "dafdce0"), earlier_states()[-1])
    edit(tmp_path / ".gitignore", "_private\n", "")
    upgrade_twice(tmp_path)
    assert "_private" not in (tmp_path / ".gitignore").read_text()


def test_a_site_that_was_once_upgraded_by_hand_gets_its_workflows(tmp_path):
    site, spare = released_site(tmp_path, "82e52af"), earlier_states()[1]
    write_files(site, {name: spare[name] for name in ("pyproject.toml", "noxfile.py", "run.py")})
    assert "Pictures lose their GPS position" not in upgrade_twice(site)
    assert {name: contents(site)[name] for name in NEW} == NEW


@each_release
def test_windows_line_ends_and_marks_are_no_edits_and_stay(tmp_path, commit):
    plain, windows = (released_site(tmp_path / name, commit) for name in "ab")
    texts = [name for name, data in contents(windows).items() if data and name != WHEEL]

    def as_on_windows(data):
        return b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")

    for site in (plain, windows):
        edit(site / "pyproject.toml", '  "scholarfolio @', '  "emoji",\n  "scholarfolio @')
    write_files(windows, {name: as_on_windows((windows / name).read_bytes()) for name in texts})
    assert upgrade_twice(windows) == upgrade(plain)
    for name in texts:
        assert (windows / name).read_bytes() == as_on_windows((plain / name).read_bytes()), name


@each_release
def test_a_file_that_cannot_be_merged_is_left_and_named_until_the_user_settles_it(tmp_path, commit):
    path = released_site(tmp_path, commit) / (name := f"{WORKFLOWS}/pages.yml")
    edit(path, "${{ steps.pages.outputs.base_url }}", "https://ada.example.org")
    mine = path.read_bytes()
    assert f"Left: {name}, since your changes" in upgrade_twice(tmp_path)
    assert f"Left: {name}" in upgrade(tmp_path)
    assert path.read_bytes() == mine
    assert (tmp_path / "_build/upgrade" / name).read_bytes() == NEW[name]
    path.write_bytes(settled := NEW[name].replace(b"${{ steps.pages.outputs.host }}", b"ada.org"))
    assert "Left" not in upgrade_twice(tmp_path)
    assert path.read_bytes() == settled


def test_the_users_own_file_keeps_its_name(tmp_path):
    write_files(released_site(tmp_path, "82e52af"), {"run.py": "import os\nprint('tides')\n"})
    assert "Left: run.py, since you have a file of your own" in upgrade_twice(tmp_path)
    assert (tmp_path / "run.py").read_text() == "import os\nprint('tides')\n"


def test_a_rewritten_readme_is_left_and_a_rewritten_gitignore_gains_private(tmp_path):
    write_files(released_site(tmp_path, "82e52af"), {"README.md": "# Hi\n", ".gitignore": "*.log"})
    assert "Left: README.md" in upgrade_twice(tmp_path)
    assert (tmp_path / "README.md").read_text() == "# Hi\n"
    assert (tmp_path / ".gitignore").read_text().startswith("*.log\n_private\n")


def test_a_deleted_launcher_stays_deleted(tmp_path):
    for name in ("run.py", "README.md", ".readthedocs.yaml"):
        (released_site(tmp_path / name, "dafdce0") / name).unlink()
        upgrade_twice(tmp_path / name)
        assert not (tmp_path / name / name).exists()


def test_a_deleted_installer_is_added_again(tmp_path):
    upgrade(released_site(tmp_path, "dafdce0"))
    (tmp_path / INSTALLER).unlink()
    upgrade(tmp_path)
    assert (tmp_path / INSTALLER).read_bytes() == NEW[INSTALLER]


def test_a_first_release_noxfile_that_is_left_can_still_install_the_wheel(tmp_path):
    edit(released_site(tmp_path, "82e52af") / "noxfile.py", '"install", *', '"install", "-q", *')
    said = upgrade_twice(tmp_path)
    assert "Left: noxfile.py" in said and "do not work until you replace noxfile.py" in said
    assert "Allow GitHub Actions to create" in said
    digest = hashlib.sha256((tmp_path / WHEEL).read_bytes()).hexdigest()
    assert dependencies(tmp_path)[0] == f"scholarfolio @ file:{WHEEL}#sha256={digest}"
    (tmp_path / "noxfile.py").write_bytes(NEW["noxfile.py"])
    upgrade(tmp_path)
    assert dependencies(tmp_path)[0] == f"scholarfolio @ {{root:uri}}/{WHEEL}"


def test_a_site_in_a_subfolder_changes_nothing_above_it(tmp_path):
    site = released_site(tmp_path / "web", "dafdce0")
    (tmp_path / ".git").mkdir()
    (site / ".github").rename(tmp_path / ".github")
    before = contents(tmp_path / ".github")
    assert "not .github at the top of its repository" in upgrade_twice(site)
    assert (contents(tmp_path / ".github"), (site / ".github").exists()) == (before, False)
    assert (site / "_build/upgrade" / WORKFLOWS / "pages.yml").is_file()


def test_only_our_old_wheels_are_removed(tmp_path):
    wheels = {
        "vendor/scholarfolio-0.0.9-py3-none-any.whl": b"old",
        "vendor/mine-1-py3-none-any.whl": b"x",
    }
    write_files(released_site(tmp_path, "dafdce0"), wheels)
    upgrade_twice(tmp_path)
    assert sorted(contents(tmp_path / "vendor")) == ["mine-1-py3-none-any.whl", Path(WHEEL).name]


def test_a_file_that_cannot_be_replaced_leaves_the_whole_site_as_it_was(tmp_path, monkeypatch):
    def replace(path, target):
        if target.name == ORIGINALS:
            raise PermissionError(13, "Access is denied")
        return os.replace(path, target)  # noqa: PTH105

    before = contents(released_site(tmp_path, "82e52af"))
    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(UserError, match="nothing was saved"):
        upgrade(tmp_path)
    assert contents(tmp_path) == before


@not_on_windows("SIGKILL")
def test_a_killed_upgrade_is_finished_by_the_next(tmp_path):
    killed, whole = (released_site(tmp_path / name, "82e52af") for name in "ab")
    program = (
        "import os, sys; from scholarfolio.cli.app import main\n"
        "sys.addaudithook(lambda e, a: e == 'os.rename' and str(a[1]).endswith('pages.yml') and os.kill(os.getpid(), 9))\n"
        "main()"
    )
    done = subprocess.run([sys.executable, "-c", program, "upgrade", killed], check=False)
    assert done.returncode == -signal.SIGKILL
    upgrade(killed)
    upgrade(whole)
    assert contents(killed) == contents(whole)


def test_problems_fail_the_command_but_the_upgrade_stays(tmp_path):
    edit(released_site(tmp_path, "dafdce0") / "index.md", "", "\n[Gone](gone.md)\n")
    result = run_cli("upgrade", ".", cwd=tmp_path)
    assert (result.returncode, result.stdout.splitlines()[-1]) == (1, "1 problem.")
    assert (tmp_path / "noxfile.py").read_bytes() == NEW["noxfile.py"]


@pytest.mark.parametrize("files", [{}, {"conf.py": 'extensions = ["scholarfolio"]'}])
def test_a_folder_that_installs_no_scholarfolio_is_refused(tmp_path, files):
    write_files(tmp_path, files)
    result = run_cli("upgrade", ".", cwd=tmp_path)
    assert result.returncode == 1
    assert ("has no pyproject.toml" if files else "is not a scholarfolio site") in result.stderr
    assert set(contents(tmp_path)) == set(files)


def test_a_clone_of_an_earlier_commit_is_refused(tmp_path):
    site, clone = released_site(tmp_path / "site", "dafdce0"), tmp_path / "clone"
    shutil.copytree(REPO / "src", clone / "src")
    write_files(
        clone, {name: (REPO / name).read_bytes() for name in ("pyproject.toml", "CHANGELOG.md")}
    )
    git = ["git", "-C", clone, "-c", "user.name=Ada", "-c", "user.email=a@example.org"]
    subprocess.run([*git, "init", "-q"], check=True)
    for year, status in ((2025, 0), (2024, 1)):
        env = {**os.environ, "GIT_COMMITTER_DATE": f"{year}-01-01T00:00:00Z"}
        subprocess.run([*git, "commit", "-qm", "One", "--allow-empty"], env=env, check=True)
        result = run_cli("upgrade", site, cwd=clone, env={"PYTHONPATH": str(clone / "src")})
        assert result.returncode == status
    assert "older than the site's" in result.stderr
