import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from added_files import CV, outline, page, reviewed_lines, save
from loopback import TITLE, csl
from service_fixtures import clock, server, site
from support import not_on_windows

__all__ = ["clock", "server", "site"]

JO = "people/jo-moss"
JOS_CV = CV.replace("Ada Okafor", "Jo Moss").replace("Okafor, A.", "Moss, J.")
#: Each command's arguments before and after the file, and where it puts the CV's pages.
COMMANDS = [
    (["new", "person", "--cv"], [], JO),
    (["import"], ["../made"], "../made"),
]


@pytest.fixture
def cv(site, server):
    server.on("/works", {"message": {"items": [csl(authors=("Jo Moss", "Li Wen"))]}})
    return save(site, "cv.md", JOS_CV)


def test_a_member_is_made_from_a_cv_and_then_lacks_nothing(site, server, cv):
    assert f"Created {Path(JO)}" in site.ok(*COMMANDS[0][0], cv, "--offline").out
    assert "Tides in teacups" in outline(page(site, "cv.md", JO))
    assert ":::{talk} Salt and silt" in reviewed_lines(site, JO)
    assert all("_private" in p.parts for p, data in site.snapshot().items() if b"900123" in data)
    site.ok("check")
    saved = site.snapshot()
    assert "Nothing to add" in site.ok("add", cv, "--offline").out
    assert site.run("new", "person", "--cv", cv).status == 1
    assert site.snapshot() == saved
    assert not server.requests


def test_a_cv_with_no_name_needs_one(site):
    file = save(site, "cv.md", JOS_CV.partition("## Talks")[1] + "\n\n- 2024: Tides, Oslo\n")
    assert 'new person "Li Wen" --cv FILE' in site.run("new", "person", "--cv", file).err
    site.ok("new", "person", "Jo Moss", "--cv", file)
    assert "name: Jo Moss" in page(site, "index.md", JO)


@pytest.mark.parametrize(("before", "after", "folder"), COMMANDS)
def test_crossref_completes_what_is_published(site, server, cv, before, after, folder):
    assert "Crossref confirmed 1 of 1" in site.ok(*before, cv, *after).out
    assert "10.5555/late" in page(site, "refs.bib", folder)
    assert "secret theory" in page(site, "refs.bib", folder)
    (request,) = server.requests
    assert request.query["query.bibliographic"] == f"{TITLE} Moss 2025 Journal of Examples"


@pytest.mark.parametrize(("before", "after", "folder"), COMMANDS)
def test_without_a_network_references_stay_as_typed(site, cv, monkeypatch, before, after, folder):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("SCHOLARFOLIO_CROSSREF_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert (
            "stay as they were typed, since could not connect" in site.ok(*before, cv, *after).err
        )
    assert TITLE in page(site, "refs.bib", folder)


@not_on_windows("pty")
def test_a_terminal_shows_a_bar(site, cv):
    ours, terminal = os.openpty()
    command = [sys.executable, "-m", "scholarfolio", "new", "person", "--cv", cv]
    env = {**os.environ, "TERM": "xterm", "COLUMNS": "100", "PYTHONUTF8": "1"}
    subprocess.run(command, cwd=site.root, env=env, stderr=terminal, check=True)
    shown = os.read(ours, 100_000).decode(errors="replace")
    for each in (ours, terminal):
        os.close(each)
    assert "Asking Crossref" in shown
    assert "━" in shown
    assert "1/1" in shown
