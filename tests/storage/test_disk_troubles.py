"""A full disk, a folder that cannot be written, a killed command, and a tab that reloads."""

import errno
import os
import subprocess
import sys
import time

import pytest
from support import CONF, build, not_on_windows, only_on_linux, run_cli, write_files

from scholarfolio.storage.atomic import write_atomically

SITE = {
    "conf.py": CONF,
    "index.md": "---\nname: Ada Okafor\n---\n",
    "cv.md": "# CV\n\n:::{award} Neap\n:when: 2020\n:::\n",
}
#: For conf.py. Permissions would not stop a test that runs as root.
REFUSING = """
import os, sys
def refuse(event, arguments):
    is_writing = event == "os.mkdir" or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
    if is_writing and {folder!r} in str(arguments[0]):
        raise OSError({number}, os.strerror({number}), str(arguments[0]))
sys.addaudithook(refuse)
"""


def sphinx_build(root, *options):
    command = [
        sys.executable,
        "-m",
        "sphinx",
        "-q",
        ".",
        "_build/out",
        "-d",
        "_build/kept",
        *options,
    ]
    return subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8", check=False)


def assert_plain_refusal(result, remedy):
    assert result.returncode and remedy in result.stderr.splitlines()[-1]
    assert "traceback" not in (result.stdout + result.stderr).lower()


@pytest.mark.parametrize(
    ("folder", "number", "remedy"),
    [
        ("out", errno.EACCES, "check its permissions"),
        ("kept", errno.EROFS, "can be written to"),
        ("index.doctree", errno.ENOSPC, "free some space"),
        ("cv.pdf", errno.ENOSPC, "free some space"),
    ],
)
def test_sphinx_build_names_the_file_and_the_remedy(tmp_path, folder, number, remedy):
    name = folder if "." in folder else os.path.join("_build", folder)  # noqa: PTH118
    write_files(tmp_path, SITE | {"conf.py": CONF + REFUSING.format(folder=name, number=number)})
    assert_plain_refusal(result := sphinx_build(tmp_path), remedy)
    assert folder in result.stderr


@only_on_linux("parallel builds")
def test_a_worker_may_meet_the_full_disk(tmp_path):
    conf = CONF + REFUSING.format(folder="page8.doctree", number=errno.ENOSPC)
    write_files(tmp_path, SITE | {"conf.py": conf} | {f"page{n}.md": "# A" for n in range(9)})
    assert_plain_refusal(sphinx_build(tmp_path, "-j2"), "free some space")


def test_a_bug_keeps_its_crash_report(tmp_path):
    bug = "def setup(app): app.connect('builder-inited', lambda app: 1 / 0)"
    write_files(tmp_path, SITE | {"conf.py": CONF + bug})
    assert "Traceback" in sphinx_build(tmp_path).stderr


@pytest.mark.parametrize("command", [["check"], ["export", "cv", "_build/cv.pdf"]])
def test_a_command_names_the_remedy(tmp_path, command):
    conf = CONF + REFUSING.format(folder="scholarfolio-scratch", number=errno.ENOSPC)
    write_files(tmp_path, SITE | {"conf.py": conf})
    assert_plain_refusal(run_cli(*command, cwd=tmp_path, apart=True), "free some space")


WAITING = """
import os, pathlib, time
if "WAIT" in os.environ:
    pathlib.Path("waiting").touch()
    time.sleep(120)
"""


@pytest.mark.parametrize(
    "end", ["kill", pytest.param("terminate", marks=not_on_windows("SIGTERM"))]
)
def test_an_ended_export_leaves_nothing_for_good(tmp_path, end):
    write_files(site := tmp_path / "site", SITE | {"conf.py": CONF + WAITING})
    (scratch := tmp_path / "tmp").mkdir()
    env, export = {"TMPDIR": str(scratch)}, ["export", "cv", "_build/cv.md"]
    command = [sys.executable, "-m", "scholarfolio", *export]
    with subprocess.Popen(command, cwd=site, env={**os.environ, **env, "WAIT": "1"}) as first:
        while not (site / "waiting").exists():
            assert first.poll() is None
            time.sleep(0.05)
        in_use = sorted(scratch.iterdir())
        assert run_cli(*export, cwd=site, env=env).returncode == 0
        assert in_use and sorted(scratch.iterdir()) == in_use
        getattr(first, end)()
    if end == "kill":
        assert run_cli(*export, cwd=site, env=env).returncode == 0
    assert list(scratch.iterdir()) == []


def test_the_draft_of_a_killed_write_is_deleted_by_the_next(tmp_path):
    dying = (
        "import os, pathlib; from scholarfolio.storage.atomic import write_atomically\n"
        "os.fsync = lambda _: os._exit(9); write_atomically(pathlib.Path('cv.pdf'), b'whole')"
    )
    subprocess.run([sys.executable, "-c", dying], cwd=tmp_path, check=False)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"whole"]
    write_atomically(tmp_path / "other.pdf", b"new")
    assert [file.name for file in tmp_path.iterdir()] == ["other.pdf"]


def test_a_rebuild_leaves_the_static_files_alone(make_site):
    site = make_site(SITE | {"cv.de.md": "# Lebenslauf"}, scholarfolio_languages=["en", "de"])

    def times():
        return {file: file.stat().st_mtime_ns for file in site.out.glob("**/_static/**/*.*")}

    before = times()
    assert 'data-theme="dark"' in site.read("_static/pygments.css")  # furo's, and not Sphinx's
    write_files(site.root, {"index.md": SITE["index.md"] + "New words."})
    assert "New words." in build(site.root, scholarfolio_languages=["en", "de"]).text("index.html")
    assert len(before) > 10 and times() == before
