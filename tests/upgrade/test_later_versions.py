"""A site of today, upgraded by versions that do not exist yet."""

from types import SimpleNamespace

import pytest
from stand_in_github import git
from support import write_files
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
from scholarfolio.starter import installation, originals, running_copy
from scholarfolio.starter.installation import WHEEL
from scholarfolio.starter.originals import ORIGINALS
from scholarfolio.starter.tool_files import tool_files

FORM, LABS_FORM = ".github/ISSUE_TEMPLATE/tide.yml", ".github/ISSUE_TEMPLATE/crew.yml"
STEPS = "name: Tides\nsteps:\n  - run: a\n  - run: b\n  - run: c\n  - run: d\n"
CHANGELOG = "# Changelog\n\nHow to read this.\n\n## Next\n\n- Tides *rise*.\n"
COMMIT = "0123456789abcdef0123456789abcdef01234567"


@pytest.fixture
def version(monkeypatch):
    """What the running scholarfolio has. A test changes it to get another version."""
    has = SimpleNamespace(files={FORM: STEPS}, changelog=CHANGELOG, time=0, origin={})
    has.pins = "emoji==2.1\nrich==14.0\nsix==1.0 ; python_version < '3.12'\nsix==1.1 ; python_version >= '3.12'\ntyper==0.26\n"

    def files(*, lab):
        more = has.files | ({LABS_FORM: "name: Crew\n"} if lab else {})
        return tool_files(lab=lab) | {path: text.encode() for path, text in more.items()}

    monkeypatch.setattr(originals, "tool_files", files)
    monkeypatch.setattr(starter.site, "tool_files", files)
    monkeypatch.setattr(installation, "verbatim", lambda name: has.pins.encode())
    monkeypatch.setattr(running_copy, "changelog", lambda: has.changelog)
    monkeypatch.setattr(running_copy, "commit_time", lambda: has.time)
    monkeypatch.setattr(running_copy, "_origin", lambda: has.origin)
    monkeypatch.setattr(running_copy, "PACKAGE", running_copy.PACKAGE / "storage")  # a small wheel
    return has


@pytest.fixture
def site(tmp_path, version):
    starter.create_site(tmp_path / "site", starter.site_files("Ada Okafor", lab=False))
    return tmp_path / "site"


def test_a_new_site_has_nothing_to_upgrade(site):
    before = contents(site)
    assert "nothing was changed" in upgrade(site)
    assert contents(site) == before


def test_edits_last_through_several_versions(site, version):
    edit(site / FORM, "run: a", "run: mine")
    (site / WORKFLOWS / "sync.yml").unlink()
    for letter in "cd":
        version.files[FORM] = version.files[FORM].replace(f"run: {letter}", f"run: {letter}2")
        version.files[f"{WORKFLOWS}/sync.yml"] = f"name: {letter}\n"
        printed = upgrade_twice(site)
        assert f"Merged: {FORM}" in printed
        assert f"Still deleted: {WORKFLOWS}/sync.yml" in printed
    assert (site / FORM).read_text() == version.files[FORM].replace("run: a", "run: mine")
    assert not (site / WORKFLOWS / "sync.yml").exists()


def test_a_left_file_gets_all_it_missed_once_the_edit_is_undone(site, version):
    edit(site / FORM, "run: a", "run: mine")
    for letter in "ad":
        version.files[FORM] = version.files[FORM].replace(f"run: {letter}", f"run: {letter}2")
        assert f"Left: {FORM}" in upgrade_twice(site)
        assert (site / FORM).read_text() == STEPS.replace("run: a", "run: mine")
    edit(site / FORM, "run: mine", "run: a")
    upgrade(site)
    assert (site / FORM).read_text() == version.files[FORM]


@pytest.mark.parametrize(
    ("path", "original", "ours", "users"),
    [
        (FORM, STEPS, "on: push\n" + STEPS, STEPS + "on: issues\n"),
        (
            "x.py",
            "a = 1\nb = 2\n",
            "def f():\n    pass\na = 1\nb = 2\n",
            "a = 1\nb = 2\ndef f():\n    go()\n",
        ),
    ],
)
def test_a_merge_that_would_define_a_name_twice_is_not_made(
    site, version, path, original, ours, users
):
    version.files[path] = original
    upgrade(site)
    write_files(site, {path: users})
    version.files[path] = ours
    assert f"Left: {path}" in upgrade(site)
    assert (site / path).read_text() == users


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_retired_file_is_removed_unless_it_was_edited(site, version, is_edited):
    edit(site / FORM, "", "# mine\n" * is_edited)
    del version.files[FORM]
    assert f"{'Left' if is_edited else 'Removed'}: {FORM}" in upgrade_twice(site)
    assert (site / FORM).exists() == is_edited


def test_a_site_gains_a_labs_forms_with_its_first_member_and_keeps_them(site):
    write_files(site, {"people/jo.md": "---\nname: Jo Park\ngroup: none\n---\n"})
    assert LABS_FORM not in upgrade(site)
    write_files(site, {"people/li/index.md": "---\nname: Li Wen\n---\n"})
    assert f"Added: {LABS_FORM}" in upgrade(site)
    (site / "people/li/index.md").unlink()
    assert "nothing was changed" in upgrade(site)


def test_only_the_changelogs_new_items_are_printed(site, version):
    table = (
        "| Change | Step |\n|---|---|\n| **Ebb** is `a\\|b`. | [Wait](x.md). |\n| Foam | None. |\n"
    )
    version.changelog = CHANGELOG.replace("## Next", f"## Later\n\n### Seas\n\n{table}\n## 1.0")
    news = "Later: Seas\n-----------\n- Ebb is `a|b`.\n  Step: Wait.\n- Foam\n"
    assert upgrade_twice(site).startswith(f"{news}\nThe text above")
    assert (site / "_build/upgrade/changes.txt").read_text() == news


@pytest.mark.parametrize("sign", ["changelog", "time", "number"])
def test_an_older_version_is_refused_unless_forced(site, version, monkeypatch, sign):
    with monkeypatch.context() as later:
        later.setattr(version, "files", {FORM: STEPS + "# later\n"})
        later.setattr(version, "changelog", CHANGELOG + "- More.\n" * (sign == "changelog"))
        if sign == "time":
            version.time = 1
            later.setattr(version, "time", 2)
        if sign == "number":
            later.setattr(originals, "__version__", "99")
        upgrade(site)
    before = contents(site)
    with pytest.raises(UserError, match="older than the site's"):
        upgrade(site)
    assert contents(site) == before
    upgrade(site, "--force")
    assert (site / FORM).read_text() == STEPS


def test_damaged_originals_cost_no_edit(site):
    edit(site / "noxfile.py", "", "# mine\n")
    before = contents(site)
    (site / ORIGINALS).write_bytes(before[ORIGINALS][:500])
    assert "was damaged" in upgrade(site)
    assert (site / "noxfile.py").read_bytes() == before["noxfile.py"]


def test_pins_follow_the_version_unless_the_user_chose_them(site, version):
    file = site / "pyproject.toml"
    edit(file, '"emoji==2.1",', '"Emoji == 2.1",  # for :tada:')
    edit(file, '"rich==14.0",', '"rich==14.5",')
    edit(file, '  "typer==0.26",\n', "")
    edit(file, "  # Add any", '  "numpy<2", "attrs",\n  # Add any')
    for pins in ("emoji==2.2", "emoji==2.3"):
        version.pins = f"attrs==25\n{pins}\nidna==3\nnumpy==2.5\nrich==15.0\ntyper==0.27\n"
        assert "your own choice of version stays for numpy, rich" in upgrade_twice(site)
        assert dependencies(site)[1:] == [
            "numpy<2",
            "attrs",
            "attrs==25",
            pins,
            "rich==14.5",
            "idna==3",
        ]
        assert f'"{pins}",  # for :tada:' in file.read_text()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            b"rich==14.0",
            b"rich==9.0",
            'pyproject.toml:12: .* "rich==9.0"; change that to "rich==14.0"',
        ),
        (b'"rich==14.0",', b'"rich==14.0"', "pyproject.toml:13: .*; check the quotes, commas"),
        (b"rich==14.0", b"rich>=9,<14", "pyproject.toml:12: .* cannot be installed with"),
        (b"rich==14.0", b"rich==13.*", "pyproject.toml:12: .* cannot be installed with"),
        (b"rich==14.0", b"rich=14", "pyproject.toml:12: this is not a dependency"),
        (b'"rich==14.0",', b'"rich==14.0", # Andr\xe9', "pyproject.toml:12: this is not UTF-8"),
        (b'"scholarfolio @', b'"other @', "does not list scholarfolio"),
    ],
)
def test_a_mistake_in_pyproject_is_named_and_nothing_changes(site, version, old, new, message):
    version.files[FORM] += "# later\n"
    (file := site / "pyproject.toml").write_bytes(file.read_bytes().replace(old, new))
    before = contents(site)
    with pytest.raises(UserError, match=message):
        upgrade(site)
    assert contents(site) == before


@pytest.mark.parametrize("line", ["rich", "rich>14", "rich!=14,<15", "rich~=14.1", "rich==14.*"])
def test_a_range_that_leaves_a_version_is_kept(site, line):
    edit(site / "pyproject.toml", "rich==14.0", line)
    upgrade(site)
    assert line in dependencies(site)


def test_missing_originals_and_files_that_git_ignores_are_named(site):
    git(site, "init")
    edit(site / ".gitignore", "", "*.zip\n")
    (site / ORIGINALS).unlink()
    said = upgrade(site)
    assert "damaged or missing" in said and f"git ignores {ORIGINALS}," in said


def test_a_copy_that_was_installed_from_a_clone_knows_its_commits_time(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_COMMITTER_DATE", "@1700000000 +0000")
    git(tmp_path, "init")
    git(tmp_path, "commit", "--allow-empty", "--message", "Start")
    monkeypatch.setattr(running_copy, "PACKAGE", tmp_path / "site-packages" / "scholarfolio")
    monkeypatch.setattr(running_copy, "_origin", lambda: {"url": tmp_path.as_uri()})
    assert running_copy.commit_time() == 1700000000


def test_a_lost_pyproject_is_written_again(site):
    before = contents(site)
    (site / "pyproject.toml").unlink()
    assert "Added: pyproject.toml" in upgrade(site)
    assert contents(site) == before


def test_a_users_own_build_settings_stay(tmp_path, version):
    edit(released_site(tmp_path, "82e52af") / "pyproject.toml", "", "py-modules = ['tides']\n")
    assert "clash with yours" in upgrade_twice(tmp_path)
    assert "hatchling" in (tmp_path / "_build/upgrade/pyproject.toml").read_text()
    assert project(tmp_path)["tool"] == {"setuptools": {"packages": [], "py-modules": ["tides"]}}
    assert dependencies(tmp_path)[0].startswith(f"scholarfolio @ file:{WHEEL}#")
    assert len(dependencies(tmp_path)) == 6


@pytest.mark.parametrize("commit", RELEASES)
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", '\n[project.urls]\nHome = "https://example.org"  # mine\n'),
        ("", "\n[[tool.uv.index]]\nurl = 'x'  # mine\n\n[dependency-groups]\ndev = ['ruff']\n"),
        ("[project]", "# mine\n[tool.ruff]\nline-length = 80\n\n[project]"),
        ("\n]\n", "\n]  # mine\n"),
        ("dependencies = [", "dependencies=[ # mine"),
        ("\n]\n", "\n  'attrs' # mine\n]\n"),
        ('version = "0"', 'version = "2"  # mine'),
    ],
)
def test_the_users_tables_and_comments_stay(tmp_path, version, commit, old, new):
    edit(released_site(tmp_path, commit) / "pyproject.toml", old, new)
    before, version.origin = project(tmp_path), from_git("https://example.org/s")
    assert "clash" not in upgrade_twice(tmp_path)
    after = project(tmp_path)
    assert "# mine" in (tmp_path / "pyproject.toml").read_text()
    assert dependencies(tmp_path)[0] == f"scholarfolio @ {{root:uri}}/{WHEEL}"
    assert {*dependencies(tmp_path)[1:]} - {"attrs"} == {*version.pins.splitlines()}
    assert ("attrs" in dependencies(tmp_path)) == ("attrs" in new)
    assert after["tool"].pop("scholarfolio") == {"source": "git+https://example.org/s"}
    for each in (before, after):
        del each["project"]["dependencies"], each["build-system"]
        each["tool"] = {k: v for k, v in each["tool"].items() if k not in ("hatch", "setuptools")}
    assert after == before
    version.origin = from_git("https://example.org/fork")
    upgrade_twice(tmp_path)
    assert project(tmp_path)["tool"]["scholarfolio"] == {"source": "git+https://example.org/fork"}


def from_git(url, commit=COMMIT, **more):
    return {"url": url, "vcs_info": {"vcs": "git", "commit_id": commit, **more}}


@pytest.mark.parametrize(
    ("origin", "remembered"),
    [
        (from_git("https://example.org/s"), "git+https://example.org/s"),
        (
            from_git("https://example.org/s", requested_revision="next"),
            "git+https://example.org/s@next",
        ),
        (
            from_git("https://example.org/s", requested_revision=COMMIT[:7]),
            "git+https://example.org/s",
        ),
        (from_git("https://ada:SECRET@example.org/s"), "git+https://example.org/s"),
        (from_git("https://SECRET@example.org/s"), "git+https://example.org/s"),
        (from_git("ssh://git:SECRET@example.org/s"), "git+ssh://git@example.org/s"),
        (from_git("https://example.org/s?token=SECRET"), None),
        ({"url": "file:///home/ada/s", "dir_info": {}}, None),
    ],
)
def test_a_site_remembers_a_url_with_no_secret_and_keeps_its_wheel(
    site, version, origin, remembered
):
    version.origin = origin
    assert "SECRET" not in upgrade_twice(site) + (site / "pyproject.toml").read_text()
    version.origin = {}  # as from a clone
    upgrade(site)
    assert project(site)["tool"].get("scholarfolio", {}).get("source") == remembered
    assert dependencies(site)[0].endswith(WHEEL)


def test_a_site_from_a_public_url_moves_to_the_new_commit_or_to_a_wheel(tmp_path, version):
    site, url = released_site(tmp_path, "dafdce0"), "git+https://example.org/s.git"
    edit(
        site / "pyproject.toml",
        f"scholarfolio @ {{root:uri}}/{WHEEL}",
        f"scholarfolio[notebooks] @ {url}@{COMMIT}",
    )
    upgrade(site)
    assert dependencies(site)[0] == f"scholarfolio[notebooks] @ {{root:uri}}/{WHEEL}"
    assert project(site)["tool"]["scholarfolio"] == {"source": url}
    edit(site / "pyproject.toml", f"{{root:uri}}/{WHEEL}", f"{url}@{COMMIT}")
    version.origin = from_git("https://example.org/s.git", "f" * 40)
    assert f"Removed: {WHEEL}" in upgrade_twice(site)
    assert dependencies(site)[0] == f"scholarfolio[notebooks] @ {url}@{'f' * 40}"
