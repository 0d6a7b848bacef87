"""Written paper pages, tags' pages and notebooks in a browser; and what moves."""

import base64

import pytest
from audits import faults, html_errors
from blog_samples import BLOG, FIT, build_apart
from playwright.sync_api import expect
from support import write_files

RECORD = """async () => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 320, height: 180 });
  const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: "video/webm" });
  const recorded = new Promise((done) => (recorder.ondataavailable = done));
  recorder.start();
  for (let frame = 0; frame < 30; frame++) {
    canvas.getContext("2d").fillRect(frame, frame, 9, 9);
    await new Promise((done) => setTimeout(done, 40));
  }
  recorder.stop();
  return btoa(String.fromCharCode(...new Uint8Array(await (await recorded).data.arrayBuffer())));
}"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("articles")
    with browser.new_page() as page:
        video = base64.b64decode(page.evaluate(RECORD))
    files = {
        "conf.py": 'extensions = ["myst_nb", "scholarfolio"]',
        "posts/fit.ipynb": FIT,
        "papers/gauges.md": "---\nimage: a.webm\n---\n![Moves](../moves.gif)",
        "papers/a.webm": video,
    }
    write_files(root, BLOG | files)
    return build_apart(root)


@pytest.mark.parametrize("width", [1280, 390])
@pytest.mark.parametrize(
    "path",
    ["papers/wave/", "papers/big/", "papers/gauges/", "tags/tides/", "posts/", "posts/fit.html"],
)
def test_no_violation_and_no_sideways_scroll(visit, site, path, width):
    assert faults(visit(site, path, viewport={"width": width, "height": 900})) == []


def test_the_html_is_valid(site):
    assert html_errors(site.out) == []


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_things_move_unless_the_reader_asks_for_less(visit, site, motion, moves):
    page = visit(site, "papers/gauges/", reduced_motion=motion)
    video, image = page.locator("main video"), page.get_by_alt_text("Moves")
    page.wait_for_function("document.querySelector('main video').readyState > 0")
    if moves:
        page.wait_for_function("!document.querySelector('main video').paused")
    assert video.evaluate("video => video.paused && video.controls") != moves
    assert (video.get_attribute("width"), video.get_attribute("height")) == ("320", "180")
    image.scroll_into_view_if_needed()
    assert (
        image.evaluate("image => image.decode().then(() => image.currentSrc)").endswith(".gif")
        == moves
    )


def test_a_tag_on_a_card_can_be_clicked(visit, site):
    page = visit(site, "posts/")
    page.get_by_role("link", name="C++").click()
    page.wait_for_url("**/tags/c-plus-plus/index.html")


@pytest.mark.parametrize("word", ["breakers", "count waves"])
def test_a_written_paper_is_one_search_hit(visit, site, word):
    page = visit(site, f"search.html?q={word}")
    expect(page.locator(".sf-results li")).to_have_count(1, timeout=20_000)
    assert "papers/wave/" in page.locator(".sf-results li a").first.get_attribute("href")
