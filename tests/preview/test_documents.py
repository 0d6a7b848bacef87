"""The preview's panel downloads documents, for its own page alone."""

import io
import json
import os
import re
import signal
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from audits import faults
from playwright.sync_api import expect
from pypdf import PdfReader
from samples import ADA, LAB, OWN_BIB
from support import CONF, not_on_windows, start_preview, write_files

from scholarfolio.ext.commands.export_request import ENDINGS

PATIENT = {"timeout": 90_000}
#: While the file .hold exists, an export waits, and keeps touching .held.
HOLDING = """
import os, pathlib, sys, time
while "export" in sys.argv and os.path.exists(".hold"):
    pathlib.Path(".held").touch()
    time.sleep(0.05)
"""
TALKS = "# Talks\n\n:::{talk} Neap\n:when: 2020\n:::\n\n:::{talk} Ebb\n:when: 2024\n:::\n\n:::{talk} A \\<b> c\n:::\n"
SITE = {
    **LAB,
    "conf.py": f'{CONF}scholarfolio_languages = ["en", "de"]{HOLDING}',
    "people/li-wen/talks.de.md": "# Vorträge\n",
    "people/li-wen/talks.md": TALKS,
    "people/li-wen/_private/index.md": "---\nphone: 555 0199\n---\n",
    "people/li-wen/_private/hushplan.md": "# Plan\n\nHushword.\n",
    "report-2025.md": "---\ndraft: true\n---\n# Report\n",
    "_drafts/README.md": "# Read me\n",
    "node_modules/a/b.md": "---\ndraft: true\n---\n",
}


@contextmanager
def previewing(folder, files, **options):
    """Run the preview with a temporary folder of its own. It must print no error."""
    root, temporary = folder / "site", folder / "temporary"
    write_files(root, files)
    temporary.mkdir()
    env = {**os.environ, "TMPDIR": str(temporary)}
    with start_preview(root, env=env, **options) as server:
        try:
            url = next(m[0] for line in server.stdout if (m := re.search(r"http://[^/]+", line)))
            yield SimpleNamespace(root=root, temporary=temporary, url=url, server=server)
        finally:
            server.terminate()
            assert server.communicate(timeout=60)[1] == ""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with previewing(tmp_path_factory.mktemp("lab"), SITE) as preview:
        # An export must not take a file of the site for a library.
        write_files(preview.root, {"typer.py": "raise SystemExit('imported from the site')"})
        next(line for line in preview.server.stdout if "Built" in line)
        yield preview


@pytest.fixture
def tab(browser):
    """Open an address, in a browser that refuses all but its origin and the others named."""
    contexts, errors = [], []

    def open_page(origin, path="/", others=(), **options):
        contexts.append(context := browser.new_context(**options))
        allowed = tuple(f"{each}/" for each in (origin, *others))
        context.route(lambda url: not url.startswith(allowed), lambda route: route.abort())
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(origin + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


def field(page, name):
    return page.locator(f"#documents [name={name}]")


def open_form(page):
    page.get_by_role("button", name="Documents").click()
    expect(field(page, "what")).to_be_visible(**PATIENT)
    return page


def download(page):
    with page.expect_download(**PATIENT) as started:
        page.get_by_role("button", name="Download").click()
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def get(preview, path, **options):
    return httpx.get(preview.url + path, trust_env=False, timeout=60, **options)


def post(preview, what, fields, changes=(), method="POST"):
    """Ask as the preview's own page does, but for the changed headers. None removes one."""
    secret = get(preview, "/.preview/").json()["secret"]
    own = {"Origin": preview.url, "Sec-Fetch-Site": "same-origin", "X-Preview-Secret": secret}
    headers = {name: value for name, value in {**own, **dict(changes)}.items() if value is not None}
    url, body = f"{preview.url}/.documents/{what}", json.dumps(fields)
    return httpx.request(method, url, content=body, headers=headers, trust_env=False, timeout=90)


@contextmanager
def holding(preview):
    (preview.root / ".held").unlink(missing_ok=True)
    (preview.root / ".hold").touch()
    try:
        yield lambda: wait_until((preview.root / ".held").exists)
    finally:
        (preview.root / ".hold").unlink()


def exports_folders(preview):
    """An export's folder is the one that holds the command's own temporary folder."""
    return list(preview.temporary.glob("scholarfolio-scratch-*/scholarfolio-scratch-*"))


def test_the_form_offers_what_fits_the_page_and_the_format(lab, tab):
    page = open_form(tab(lab.url, "/people/li-wen/talks.html"))
    values = field(page, "what").locator("option").evaluate_all("all => all.map(o => o.value)")
    pages = ["people/li-wen/talks.md", "people/li-wen/_private/hushplan.md", "report-2025.md"]
    assert values == [*ENDINGS, *pages]
    expect(field(page, "person")).to_have_value("li-wen")
    expect(field(page, "design")).to_be_visible()
    field(page, "what").select_option("coauthors")
    expect(field(page, "format").locator("option")).to_have_text(["Excel", "CSV"])
    expect(field(page, "design")).to_be_hidden()
    field(page, "what").select_option("report-2025.md")
    expect(field(page, "person")).to_have_value("all")


@pytest.mark.parametrize("address, file", [
    ("/", "index.md"),
    ("/people/li-wen/", "people/li-wen/index.md"),
    ("/de/people/li-wen/", "people/li-wen/index.md"),
    ("/de/people/li-wen/talks.html", "people/li-wen/talks.de.md"),
    ("/papers/shared/", None),
    ("/report-2025.html", None),
])  # fmt: skip
def test_this_page_is_the_file_that_the_address_is_built_from(lab, address, file):
    page = get(lab, f"/.preview{address}").json()["name"]
    offers = post(lab, "offers", {"page": page}).json()["what"]
    assert next((o["value"] for o in offers if o["label"].startswith("This page")), None) == file


def test_a_download_has_the_chosen_dates_and_shows_its_notes(lab, tab):
    page = open_form(tab(lab.url, "/people/li-wen/talks.html"))
    field(page, "what").select_option("report")
    field(page, "since").fill("2023")
    name, data = download(page)
    text = PdfReader(io.BytesIO(data)).pages[0].extract_text()
    assert name == "li-wen-report.pdf" and "Li Wen" in text and "Ebb" in text and "Neap" not in text
    outcome = page.locator("#outcome")
    expect(outcome).to_contain_text("Wrote li-wen-report.pdf: Li Wen, ")
    expect(outcome.get_by_text('"A <b> c" has no date, so it is left out')).to_be_in_viewport()
    assert [*lab.root.rglob("*report.pdf"), *lab.temporary.rglob("*report.pdf")] == []


def test_private_facts_are_counted_or_left_out(lab, tab):
    page = open_form(tab(lab.url, "/people/li-wen/"))
    field(page, "format").select_option(".md")
    assert b"555 0199" in download(page)[1]
    expect(page.locator("#outcome")).to_contain_text("1 private fact")
    page.get_by_text("More options").click()
    page.get_by_label("Leave out private facts").check()
    assert b"555 0199" not in download(page)[1]
    field(page, "what").select_option("people/li-wen/_private/hushplan.md")
    expect(field(page, "public")).to_be_hidden()
    assert b"Hushword" in download(page)[1]


def test_the_design_reaches_the_file_and_hidden_fields_are_not_sent(lab, tab):
    page = open_form(tab(lab.url, "/people/li-wen/"))
    field(page, "format").select_option(".docx")
    usual = download(page)[1]
    field(page, "design").select_option("plain")
    assert download(page)[1] != usual
    page.get_by_text("More options").click()
    field(page, "size").fill("huge")
    field(page, "pages").fill("2")
    field(page, "size").press("Enter")
    expect(page.locator("#outcome li")).to_contain_text("--size", **PATIENT)
    field(page, "what").select_option("entries")
    assert download(page)[0] == "li-wen-entries.xlsx"
    expect(page.locator("#outcome li")).to_have_count(0)


def test_a_refusal_is_shown_and_typed_text_is_never_an_option(lab, tab):
    page = open_form(tab(lab.url))
    field(page, "what").select_option("publications")
    field(page, "since").press_sequentially("--help/")  # "/" is also the key for search
    field(page, "since").press("Enter")
    expect(page.locator("#outcome")).to_contain_text("No file was made.", **PATIENT)
    expect(page.locator("#outcome li")).to_contain_text('"--help/"')


def test_a_reload_waits_for_a_download_and_keeps_the_form(lab, tab):
    page = open_form(tab(lab.url))
    field(page, "what").select_option("publications")
    field(page, "format").select_option(".bib")
    field(page, "until").fill("2021")
    with page.expect_download(**PATIENT) as started, holding(lab) as wait_until_held:
        field(page, "until").press("Enter")
        page.wait_for_timeout(100)
        wait_until_held()
        write_files(lab.root, {"index.md": "# Tide Lab\n\nNew words.\n"})
        wait_until(lambda: "New words" in get(lab, "/").text)
        page.wait_for_timeout(1000)
    assert Path(started.value.path()).read_text("utf-8").count("@") == 1
    expect(page.locator("main")).to_contain_text("New words", **PATIENT)
    expect(page.locator("#outcome")).to_contain_text("Wrote publications.bib")
    expect(field(page, "format")).to_have_value(".bib")
    expect(field(page, "until")).to_have_value("2021")
    expect(field(page, "until")).to_be_focused()


def test_cancel_ends_the_export_and_deletes_its_files(lab, tab):
    page = open_form(tab(lab.url))
    with holding(lab) as wait_until_held:
        # The last build of an earlier test's edit may reload the page under a click.
        for _ in range(3):
            page.get_by_role("button", name="Download").click()
            if page.locator("#outcome").text_content().startswith("Making"):
                break
        wait_until_held()
        assert exports_folders(lab)
        page.get_by_role("button", name="Cancel").click()
        expect(page.locator("#outcome")).to_have_text("Cancelled.")
        wait_until(lambda: not exports_folders(lab))


def test_the_panel_is_accessible_on_a_phone_and_absent_in_print(lab, tab):
    page = tab(lab.url, viewport={"width": 320, "height": 568})
    button = page.get_by_role("button", name="Documents")
    button.press("Enter")
    expect(field(page, "what")).to_be_visible(**PATIENT)
    page.keyboard.press("Tab")
    expect(field(page, "what")).to_be_focused()
    page.get_by_text("More options").press("Enter")
    box = page.locator("#documents").bounding_box()
    assert min(box["x"], box["y"]) >= 0 and box["x"] + box["width"] <= 320
    assert faults(page) == []
    page.keyboard.press("Escape")
    expect(field(page, "what")).to_be_hidden()
    expect(button).to_be_focused()
    page.emulate_media(media="print")
    expect(button).to_be_hidden()


@pytest.mark.parametrize("changes", [
    {"X-Preview-Secret": None}, {"X-Preview-Secret": ""}, {"X-Preview-Secret": "guess"},
    {"X-Preview-Secret": b"\xe9"}, {"Origin": None}, {"Origin": "null"},
    {"Origin": "http://127.0.0.1"}, {"Origin": "https://example.org"},
    {"Sec-Fetch-Site": "same-site"}, {"Sec-Fetch-Site": "cross-site"},
    {"Host": "example.org", "Origin": "http://example.org"},
], ids=str)  # fmt: skip
def test_each_guard_refuses_by_itself(lab, changes):
    assert "hushplan" in post(lab, "offers", {}).text
    for what in ("offers", "export"):
        assert post(lab, what, {"what": "cv", "format": ".md"}, changes).status_code == 403


def test_nothing_private_is_served_or_shared(lab):
    for method in ("GET", "HEAD", "OPTIONS", "PUT"):
        reply = post(lab, "offers", {}, method=method)
        assert reply.status_code >= 400 and "access-control-allow-origin" not in reply.headers
    assert post(lab, "offers", {}).headers["Cache-Control"] == "no-store"
    assert get(lab, "/.preview/", headers={"Sec-Fetch-Site": "same-site"}).json()["secret"] == ""
    assert get(lab, "/.preview/").json()["secret"] not in get(lab, "/").text
    file = "people/li-wen/_private/hushplan"
    for path in (f"/{file}.md", f"/{file}.html", f"/_sources/{file}.md.txt", f"/{'%2e%2e/' * 3}{file}.md"):  # fmt: skip
        assert get(lab, path).status_code == 404
    assert "hush" not in get(lab, "/.preview/").text.lower()
    built = (path for path in (lab.root / "_build").rglob("*") if path.is_file())
    assert [path for path in built if re.search(rb"Hushword|555 0199", path.read_bytes())] == []


def test_a_page_on_another_port_gets_nothing(lab, tab, tmp_path):
    write_files(tmp_path, {"index.html": f'<iframe src="{lab.url}/"></iframe>'})
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as other:  # fmt: skip
        threading.Thread(target=other.serve_forever, args=(0.01,), daemon=True).start()
        page = tab(f"http://127.0.0.1:{other.server_port}", others=[lab.url])
        other.shutdown()
    (button := page.frames[1].locator("#toggle")).wait_for(state="attached", **PATIENT)
    assert not button.is_visible()
    attempts = """([url, secret]) => Promise.allSettled([
      fetch(`${url}/.preview/`),
      fetch(`${url}/.documents/offers`, { method: "POST", body: "{}", headers: { "X-Preview-Secret": secret } }),
      new Promise((onload, onerror) => document.body.append(
        Object.assign(document.createElement("script"), { src: `${url}/.preview/`, onload, onerror }))),
    ]).then((all) => all.map((each) => each.status))"""
    secret = get(lab, "/.preview/").json()["secret"]
    assert page.evaluate(attempts, [lab.url, secret]) == ["rejected"] * 3


@pytest.mark.parametrize("fields, words", [
    ({"what": "--help", "format": ".md"}, 'there is no "--help" to export'),
    ({"what": "cv", "format": "/../../a.exe"}, 'cannot be written as "cv.a-exe"'),
    ({"what": "cv", "format": ".md", "font": "a\0"}, "not text"),
])  # fmt: skip
def test_odd_choices_are_refused_in_words(lab, fields, words):
    outcome = post(lab, "export", fields).json()
    assert words in outcome["messages"][0] and not outcome["data"]


@pytest.mark.parametrize("body", [[], {"what": 1}, {"what": "a" * 20_000}], ids=len)
def test_a_request_that_the_form_would_not_make_is_refused(lab, body):
    assert post(lab, "export", body).status_code == 400


@not_on_windows("SIGTERM")
def test_stopping_the_preview_stops_an_export(tmp_path, tab):
    files = {"conf.py": CONF + HOLDING, "index.md": ADA, "refs.bib": OWN_BIB}
    with previewing(tmp_path, files) as preview, holding(preview) as wait_until_held:
        page = open_form(tab(preview.url))
        expect(field(page, "person")).to_be_hidden()
        page.get_by_role("button", name="Download").click()
        wait_until_held()
        preview.server.send_signal(signal.SIGTERM)
        assert preview.server.wait(30) == 0
        assert exports_folders(preview) == []
        (preview.root / ".held").unlink()
        page.wait_for_timeout(300)
        assert not (preview.root / ".held").exists()
        expect(page.locator("#outcome")).to_contain_text(re.compile("stopped|does not answer"))
