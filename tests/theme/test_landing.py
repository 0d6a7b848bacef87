"""The blocks of a landing page, in a browser."""

import io

import pytest
from audits import faults
from PIL import Image
from playwright.sync_api import expect
from samples import LANDING, many_papers
from support import CONF, REPO, build, write_files


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("landing")
    write_files(root, {"conf.py": CONF + 'scholarfolio_accent = "yellow"\n', **LANDING})
    return build(root)


@pytest.mark.parametrize("width", [320, 768, 1920])
def test_a_heros_text_is_legible_over_a_white_picture(visit, site, width):
    page = visit(site, viewport={"width": width, "height": 900})
    assert faults(page) == []
    page.add_style_tag(content=".sf-hero-text > * { visibility: hidden }")
    behind = Image.open(io.BytesIO(page.locator(".sf-hero-text").screenshot())).convert("L")
    assert behind.getextrema()[1] <= 118  # white on this grey has a contrast of 4.5 to 1


@pytest.mark.parametrize("path", ["", "no-headline.html"])
def test_three_cards_make_one_row_and_show_their_figures_whole(visit, site, path):
    page = visit(site, path, viewport={"width": 1366, "height": 900})
    boxes = [cover.bounding_box() for cover in page.locator(".sf-cover").all()]
    assert [box["y"] for box in boxes] == [boxes[0]["y"]] * 3
    assert boxes[0]["width"] / boxes[0]["height"] == pytest.approx(16 / 9, abs=0.02)


def test_a_gallery_opens_large_by_keyboard(visit, site):
    page = visit(site)
    page.locator(".sf-enlarge").first.press("Enter")
    expect(page.locator("dialog figcaption")).to_contain_text("The last day")
    page.keyboard.press("ArrowRight")
    expect(page.locator("dialog figcaption")).to_contain_text("Summer school")
    assert faults(page) == []
    page.keyboard.press("Escape")
    expect(page.locator(".sf-enlarge").nth(1)).to_be_focused()


def test_back_closes_a_large_picture_and_forward_opens_it(visit, site):
    page = visit(site, "labelled.html")
    page.goto(home := page.url.removesuffix("labelled.html"))
    page.locator(".sf-enlarge").first.click()
    page.keyboard.press("ArrowRight")
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    assert page.url == home
    page.go_forward()
    expect(page.locator("dialog figcaption")).to_contain_text("Summer school")
    page.reload()
    expect(page.locator("dialog figcaption")).to_contain_text("Summer school")
    # Closing the picture leaves no step for Back to take.
    page.keyboard.press("Escape")
    page.wait_for_function("history.state?.picture === undefined")
    page.go_back()
    assert page.url.endswith("labelled.html")


def test_a_player_is_loaded_only_after_a_click(visit, site):
    page = visit(site)
    expect(page.locator("iframe")).to_have_count(0)
    cover = page.get_by_role("link", name="A talk")
    # A page of this site stands in for the player.
    cover.evaluate("(link) => (link.href = link.dataset.player = 'labelled.html')")
    cover.click()
    expect(page.locator("iframe")).to_have_attribute("title", "A talk")
    expect(page.frame_locator("iframe").locator("h1")).to_contain_text("A headline")


def test_a_heros_words_are_found_by_search(visit, site):
    page = visit(site, "search.html?q=ripples")
    expect(page.locator(".sf-results li")).to_contain_text(["Tide Lab"], timeout=20_000)


def test_whatever_an_accent_band_holds_is_legible(visit, make_site):
    band = """
        :::::{band} All
        :tone: accent

        > [!NOTE]
        > Press {kbd}`Ctrl`.

        :::{dropdown} More
        Words.
        :::
        ::::{tab-set}
        :::{tab-item} One
        A
        :::
        :::{tab-item} Two
        B
        :::
        ::::
        :::{publications}
        :::
        :::::
        """
    assert faults(visit(make_site({"index.md": band, "refs.bib": many_papers(10)}))) == []


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_blocks_move_only_for_those_who_allow_it(visit, make_site, motion):
    gallery = REPO / "docs/_gallery/lab/pictures"
    blocks = ":::{hero} A\n:image: drops.mp4\n:::\n:::{band} B\n:image: wake.gif\n:::"
    files = {name: (gallery / name).read_bytes() for name in ("drops.mp4", "wake.gif")}
    page = visit(make_site({"index.md": blocks, **files}), reduced_motion=motion)
    video, picture = page.locator(".sf-hero video"), page.locator(".sf-band img")
    # Calm or not, the script has decided once the video has loaded.
    page.wait_for_function("document.querySelector('video').readyState > 0")
    expect(video).to_have_js_property("controls", motion == "reduce")
    expect(video).to_have_js_property("paused", motion == "reduce")
    picture.scroll_into_view_if_needed()
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    assert picture.evaluate("(img) => img.currentSrc").endswith(".gif") == (motion != "reduce")


def test_each_row_of_portraits_is_ruled_to_its_end(visit, make_site):
    groups = ["Faculty", "Staff", *["Students"] * 4]
    files = {f"people/p{n}.md": f"---\nname: P {n}\ngroup: {g}\n---" for n, g in enumerate(groups)}
    page = visit(make_site({"index.md": "# Lab\n:::{people}\n:layout: portraits\n:::", **files}))
    _, second, third = (h.bounding_box() for h in page.locator(".sf-portraits h2").all())
    faces = [face.bounding_box() for face in page.locator(".sf-faces > li").all()]
    assert second["x"] + second["width"] == pytest.approx(third["x"] + third["width"], abs=1)
    assert faces[1]["x"] == pytest.approx(faces[3]["x"], abs=1)
