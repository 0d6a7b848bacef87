"""scholarfolio serve follows edits, shows problems and survives them."""

import io
import os
import re
import signal
import time

import pytest
from PIL import Image
from playwright.sync_api import expect
from samples import ADA, OWN_BIB
from support import CONF, not_on_windows, start_preview, write_files

PATIENT = {"timeout": 90_000}


def picture(width):
    Image.new("RGB", (width, 10)).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


@pytest.fixture
def ctrl_c():
    """A run in the background ignores SIGINT, and so would the commands that it starts."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def preview(tmp_path, browser, ctrl_c):
    home = f"{ADA}First words.\n\n![Dot](dot.png)\n"
    write_files(
        tmp_path, {"conf.py": CONF, "index.md": home, "refs.bib": OWN_BIB, "dot.png": picture(10)}
    )
    with start_preview(tmp_path) as server:
        try:
            address = next(
                m[0] for line in server.stdout if (m := re.search(r"http://127.0.0.1:\S+", line))
            )
            page = browser.new_page()
            page.goto(address)
            yield page, server
            page.close()
        finally:
            server.terminate()
            assert server.communicate(timeout=60)[1] == ""


@not_on_windows("SIGINT for one process")
def test_edits_reach_the_open_page(preview, tmp_path):
    page, server = preview
    write_files(tmp_path, {"refs.bib": OWN_BIB + "@misc{new, title={Brand New Brine}, year=2026}"})
    expect(page.locator(".sf-paper-title").first).to_have_text("Brand New Brine", **PATIENT)
    assert "Built." in server.stdout.readline()
    page.get_by_role("searchbox").fill("brine")
    page.locator(".sf-results li a").click()
    expect(page.locator("h1")).to_have_text("Brand New Brine")
    page.go_back()
    write_files(tmp_path, {"dot.png": picture(77)})
    expect(page.get_by_alt_text("Dot")).to_have_js_property("naturalWidth", 77, **PATIENT)
    server.send_signal(signal.SIGINT)
    assert server.wait(60) == 0


def test_problems_are_shown_and_survived(preview, tmp_path):
    page, _ = preview
    write_files(tmp_path, {"index.md": f"{ADA}Second words, {{paper}}`<b>shard`."})
    expect(page.get_by_role("alert")).to_contain_text(
        'index.md:4: unknown paper "<b>shard"', **PATIENT
    )
    expect(page.locator("main")).to_contain_text("Second words", **PATIENT)
    write_files(tmp_path, {"conf.py": f"{CONF}project = (\n"})
    expect(page.get_by_role("alert")).to_contain_text("conf.py:2", **PATIENT)
    write_files(tmp_path, {"conf.py": CONF, "index.md": f"{ADA}Third words."})
    expect(page.locator("main")).to_contain_text("Third words", **PATIENT)
    expect(page.get_by_role("alert")).to_have_count(0, **PATIENT)


def test_notes_are_shown_and_the_panel_folds(preview, tmp_path):
    page, server = preview
    summary, note = page.locator("#problems summary"), page.get_by_text("Adaeze Okafor is on 1")
    write_files(tmp_path, {"refs.bib": "@misc{new, title={New}, author={Adaeze Okafor}}"})
    expect(summary).to_have_text("1 note", **PATIENT)
    expect(note).to_be_hidden()
    assert server.stdout.readline().startswith("Note: index.md:2: Adaeze Okafor is on 1 paper")
    write_files(tmp_path, {"index.md": f"{ADA}Second words, {{paper}}`shard`."})
    expect(page.locator("main")).to_contain_text("Second words", **PATIENT)
    expect(summary).to_have_text("1 problem, 1 note", **PATIENT)
    expect(note).to_be_visible()
    summary.click()
    page.reload()
    expect(summary).to_be_visible()
    expect(note).to_be_hidden()
    box = page.locator("#problems").bounding_box()
    assert box["height"] < 50 and box["width"] < 300


PAUSE = "import sys, time\ndef pause(*_):\n    print('paused', flush=True)\n    time.sleep(60)\n"
PAUSES = {
    "while a build starts": {
        "tools/sitecustomize.py": f"{PAUSE}if '--multiprocessing-fork' in sys.orig_argv: pause()"
    },
    "where nothing can catch it": {
        "conf.py": f"{CONF}{PAUSE}type('A', (), {{'__del__': pause}})()"
    },
}


@not_on_windows("a signal for a group of processes")
@pytest.mark.parametrize("moment", PAUSES)
def test_ctrl_c_shows_no_traceback(tmp_path, ctrl_c, monkeypatch, moment):
    write_files(tmp_path, {"conf.py": CONF, "index.md": ADA, **PAUSES[moment]})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "tools"), prepend=os.pathsep)
    with start_preview(tmp_path, start_new_session=True) as server:
        lines = [server.stdout.readline(), server.stdout.readline()]
        server.send_signal(signal.SIGSTOP)  # so that the build has time to print a traceback
        os.killpg(server.pid, signal.SIGINT)  # to each process, as a terminal does
        time.sleep(1)
        server.send_signal(signal.SIGCONT)
        assert server.communicate(timeout=30)[1] == ""
    assert lines == ["Building...\n", "paused\n"]
