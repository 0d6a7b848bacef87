"""A new site depends on the source that scholarfolio came from."""

import json
import subprocess
import sys
import tomllib
import zipfile

import pytest
from support import REPO, run_cli, write_files

COMMIT = "0123456789abcdef0123456789abcdef01234567"
GIT = {"vcs_info": {"vcs": "git", "commit_id": COMMIT, "requested_revision": "main"}}


def init_as_installed_from(tmp_path, origin):
    info = "lib/scholarfolio-1.dist-info"
    write_files(tmp_path, {f"{info}/METADATA": "Name: scholarfolio\nVersion: 1\n"})
    if origin:
        write_files(tmp_path, {f"{info}/direct_url.json": json.dumps(origin)})
    env = {"PYTHONPATH": str(tmp_path / "lib")}
    return run_cli("init", "site", "--name", "Ada Okafor", cwd=tmp_path, env=env)


@pytest.mark.parametrize(
    ("url", "details", "expected", "notice"),
    [
        ("https://example.org/s.git", GIT, f"git+https://example.org/s.git@{COMMIT}", ""),
        ("https://example.org/s.whl", {"archive_info": {}}, "https://example.org/s.whl", ""),
        (
            "https://example.org/all",
            {**GIT, "subdirectory": "tools/s"},
            f"git+https://example.org/all@{COMMIT}#subdirectory=tools/s",
            "",
        ),
        ("file:///srv/s", GIT, f"git+file:///srv/s@{COMMIT}", "this computer"),
        ("file:///my%20s", {"dir_info": {"editable": True}}, "file:///my%20s", "this computer"),
        ("file:///C:/s.whl", {"archive_info": {}}, "file:///C:/s.whl", "this computer"),
        ("ssh://git@example.org/s", GIT, f"git+ssh://git@example.org/s@{COMMIT}", "SSH key"),
        ("ssh://git:SECRET@example.org/s", GIT, f"git+ssh://git@example.org/s@{COMMIT}", "SSH"),
        ("https://SECRET@example.org/s", GIT, f"git+https://example.org/s@{COMMIT}", "login"),
        ("https://a:SECRET@example.org:8/s.whl", {}, "https://example.org:8/s.whl", "login"),
        ("https://example.org/s.whl?token=SECRET", {}, "https://example.org/s.whl", "query"),
    ],
)
def test_the_source_is_written_once(tmp_path, url, details, expected, notice):
    result = init_as_installed_from(tmp_path, {"url": url, **details})
    files = {p.name: p.read_text("utf-8") for p in (tmp_path / "site").rglob("*") if p.is_file()}
    project = tomllib.loads(files["pyproject.toml"])["project"]
    assert project["dependencies"] == [f"scholarfolio @ {expected}"]
    assert [name for name, text in files.items() if expected in text] == ["pyproject.toml"]
    assert "SECRET" not in "".join([result.stdout, result.stderr, *files.values()])
    assert ("cannot reach" in result.stdout) == bool(notice)
    assert notice in result.stdout


def test_an_unknown_source_never_becomes_a_bare_name(tmp_path):
    result = init_as_installed_from(tmp_path, None)
    assert result.returncode == 1
    assert result.stderr.startswith("cannot tell where scholarfolio was installed from")
    assert not (tmp_path / "site").exists()


def test_the_wheel_holds_every_file_of_the_package(tmp_path):
    # By way of the sdist, as a release is made.
    command = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, REPO]
    subprocess.run(command, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    source = {
        path.relative_to(REPO / "src").as_posix()
        for path in (REPO / "src" / "scholarfolio").rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert packed == source
    assert "scholarfolio/starter/files/readthedocs.yaml.in" in packed
