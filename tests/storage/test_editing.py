"""Commands that run at once, are killed, or meet a file that they may not change."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from loopback import Reply, csl, work
from service_fixtures import clock, server, site
from support import not_on_windows, run_cli

from scholarfolio import starter
from scholarfolio.model.problems import UserError
from scholarfolio.storage.editing import editing, save_together

__all__ = ["clock", "server", "site"]

#: Runs a command, and does something else just before it renames a draft onto a given file.
INTERRUPTED = """
import os, sys, time
from scholarfolio.cli.app import main
def hook(event, args):
    if event == "os.rename" and str(args[1]).endswith({file!r}):
        {action}
sys.addaudithook(hook)
main()
"""
SITE = {"conf.py": b"conf", "index.md": b"index", "posts/a.md": b"post"}


def interrupted(root, file, action, *args):
    command = [sys.executable, "-c", INTERRUPTED.format(file=file, action=action), *args]
    return subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def is_killed(job, step):
    """Run a job in a child process, which gets SIGKILL before its nth use of the disk."""
    if not (child := os.fork()):
        steps = count()

        def hook(event, _):
            uses_disk = event in ("open", "os.rename", "os.remove", "os.rmdir", "os.mkdir")
            if uses_disk and next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)

        try:
            sys.addaudithook(hook)
            job()
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


def save(root, files, delete=()):
    with editing(root):
        save_together(root, files, delete)


def test_two_adds_answered_at_once_both_save(site, server):
    both = threading.Barrier(2, timeout=60)
    dois = ["10.5555/owls", "10.5555/bats"]
    for doi in dois:
        server.on(f"/{doi}", Reply(csl(doi, f"All about {doi[-4:]}"), before=both.wait))
    names = set(site.snapshot())
    with ThreadPoolExecutor() as pool:  # each lingers, so that without a lock one paper is lost
        runs = list(
            pool.map(
                lambda doi: interrupted(site.root, "refs.bib", "time.sleep(1)", "add", doi), dois
            )
        )
    assert [run.returncode for run in runs] == [0, 0], runs
    assert {paper.doi for paper in site.papers} == set(dois)
    assert set(site.snapshot()) == names | {site.root / "sync-ignore.txt"}


def test_a_read_only_file_is_refused(site, server):
    (site.root / "refs.bib").chmod(0o444)
    before = site.snapshot()
    result = site.run("add", server.doi(csl()))
    assert (result.status, site.snapshot()) == (1, before)
    assert "refs.bib is read-only, so nothing was saved" in result.err


@not_on_windows("fork or SIGKILL")
def test_the_next_command_finishes_a_killed_sync(site, server):
    server.orcid(work(1, doi=server.doi(csl())))
    names = set(site.snapshot())
    killed = interrupted(site.root, "sync-ignore.txt", "os.kill(os.getpid(), 9)", "sync")
    assert (killed.returncode, len(site.papers)) == (-9, 1)
    site.ok("sync")
    assert set(site.snapshot()) == names | {site.root / "sync-ignore.txt"}
    site.write({"refs.bib": ""})
    site.ok("sync")
    assert site.bib == ""


def test_a_file_that_cannot_be_replaced_undoes_the_others(site, server, monkeypatch):
    def replace(path, target):
        if target.name == "sync-ignore.txt":
            raise PermissionError(13, "Access is denied")
        return os.replace(path, target)  # noqa: PTH105

    server.orcid(work(1, doi=server.doi(csl())))
    before = site.snapshot()
    monkeypatch.setattr(Path, "replace", replace)
    result = site.run("sync")
    assert (result.status, site.snapshot()) == (1, before)
    assert "sync-ignore.txt cannot be written (Access is denied)" in result.err


@not_on_windows("fork or SIGKILL")
def test_a_save_killed_at_any_step_ends_whole_or_not_at_all(tmp_path):
    old, new = {"a": b"1", "b": b"2", "gone": b"6"}, {"a": b"3", "b": b"4", "c/d": b"5"}
    ends = []
    for step in count():
        save(root := tmp_path / str(step), old)
        if not is_killed(lambda root=root: save(root, new, ["gone"]), step):
            break
        save(root, {})
        ends.append(contents(root))
    assert all(end in (old, new) for end in ends)
    assert (ends[0], ends[-1]) == (old, new)


@not_on_windows("fork or SIGKILL")
def test_an_edit_made_after_a_kill_is_kept(tmp_path):
    for step in count():
        save(root := tmp_path / str(step), {"a": b"1", "b": b"2"})
        if not is_killed(lambda root=root: save(root, {"a": b"3", "b": b"4"}), step):
            break
        (root / "b").write_bytes(b"mine")
        save(root, {})
        assert contents(root) in ({"a": b"1", "b": b"mine"}, {"a": b"3", "b": b"mine"})


@pytest.mark.parametrize("exists", [False, True])
@not_on_windows("fork or SIGKILL")
def test_a_new_site_killed_at_any_step_is_whole_or_can_be_repeated(tmp_path, exists):
    save(tmp_path / "warm", {})
    for step in count():
        folder = tmp_path / str(step) / "site"
        (folder if exists else folder.parent).mkdir(parents=True)
        if not is_killed(lambda folder=folder: starter.create_site(folder, SITE), step):
            break
        if not exists:
            assert not folder.exists() or contents(folder) == SITE
        if (folder / "conf.py").exists():
            assert contents(folder).items() >= SITE.items()
        with suppress(UserError):  # it was whole already
            starter.create_site(folder, SITE)
        assert contents(folder.parent) == {f"site/{name}": data for name, data in SITE.items()}
    assert step > len(SITE)


@not_on_windows("fork or SIGKILL")
def test_a_killed_init_is_repeated_unless_its_files_were_edited(tmp_path):
    init = ("init", ".", "--name", "Ada Okafor")
    assert interrupted(tmp_path, "conf.py", "os.kill(os.getpid(), 9)", *init).returncode == -9
    text = (tmp_path / "index.md").read_bytes()
    (tmp_path / "index.md").write_bytes(b"Mine")
    assert "is not empty" in run_cli(*init, cwd=tmp_path).stderr
    (tmp_path / "index.md").write_bytes(text)
    assert run_cli(*init, cwd=tmp_path).returncode == 0
    assert contents(tmp_path) == starter.site_files("Ada Okafor", lab=False)
