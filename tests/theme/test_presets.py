"""The opening, the grid and the lists, in each preset and look."""

from functools import cache

import pytest
from audits import faults, html_errors
from playwright.sync_api import expect
from support import CONF, build, write_files

PRESETS = ["modern", "editorial", "minimal"]
LOOKS = ["classic", "sidebar"]
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 664}
PORTRAIT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 5"><path d="M0 0h4v5H0z" fill="tan"/></svg>'
FACTS = """
role: Associate Professor of Oceanography
affiliation: Example University
email: ada@example.edu
interests: [Tides, Small waves, Teacups]
links: {orcid: 0000-0002-1825-0097, scholar: a, github: a, bluesky: a, linkedin: a, Wiki: "https://example.edu"}
"""
TEXT = "I study tides. " * 20 + "\n\n## News\n\n:::{news} A wave arrived.\n:when: 2024-03\n:::\n"
CV = "# CV\n\n:::{education} PhD\n:at: Example University\n:when: 2017\n:::"
LONG_NAME = "Maximiliane Theodora von Wolkenstein-Brandenburg y Fernández"
PAPERS = "\n".join(
    f"@article{{p{n}, author={{Ada Okafor}}, title={{Tides {n}}}, journal={{{name}}}, year=2024}}"
    for n, name in enumerate(
        ["Nature", "Tide Letters", "Waves", "Foam", "Transactions on Telecommunications at Sea"]
    )
)
FILES = {
    "conf.py": f'{CONF}scholarfolio_footer = "Made by hand."',
    "p.svg": PORTRAIT,
    "index.md": f"---\nname: Ada Okafor\nphoto: p.svg{FACTS}---\n{TEXT}",
    "cv.md": CV,
    "refs.bib": PAPERS,
    "notes.md": "# Notes\n## A\n## B\n## C",
    "join.md": "# Join\n:::{hero}\nCome.\n:::\n:::{band} Why\nTea.\n:::",
    "people/long/index.md": f"---\nname: {LONG_NAME}\nphoto: /p.svg{FACTS}---\n{TEXT}",
    "people/plain/index.md": f"---\nname: Li Wen{FACTS}---\nI study foam.",
    "people/plain/cv.md": CV,
}
FILES["refs.bib"] += """
@article{many, author={Ada Okafor}, title={Links}, year=2023, doi={10.5555/t}, abstract={Words.},
  pdf={https://example.org/a}, code={https://example.org/b}, slides={https://example.org/c}}
"""
#: Lists the rows whose BibTeX button is outside the row, or lower than all else in it.
STRAY_BUTTONS = """(rows) => rows.filter((row) => {
  const [before, button] = [...row.querySelectorAll(".sf-venue, .sf-actions > a, summary")]
    .slice(-2).map((each) => each.getBoundingClientRect());
  const { left, right } = row.getBoundingClientRect();
  return button.top > before.bottom - 4 || button.left < Math.max(left, before.right) || button.right > right + 1;
}).map((row) => row.innerText)"""
PROFILES = ["", "people/long/", "people/plain/"]


@pytest.fixture(scope="module")
def site_in(tmp_path_factory):
    @cache
    def make(preset, look="classic", custom="", **settings):
        root = tmp_path_factory.mktemp(preset)
        write_files(root, {**FILES, **({"_static/custom.css": custom} if custom else {})})
        return build(root, scholarfolio_preset=preset, scholarfolio_look=look, **settings)

    return make


def box(page, selector):
    return page.locator(selector).first.bounding_box()


def style(page, selector, name):
    return page.locator(selector).first.evaluate(f"(each) => getComputedStyle(each).{name}")


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("preset", PRESETS)
def test_an_opening_is_accessible_and_fits(visit, site_in, preset, look):
    for path, viewport in zip(PROFILES, (DESKTOP, PHONE, DESKTOP), strict=True):
        assert faults(visit(site_in(preset, look), path, viewport=viewport)) == []


def test_the_html_is_valid(site_in):
    assert html_errors(site_in("modern").out, site_in("modern", "sidebar").out) == []


@pytest.mark.parametrize("preset", PRESETS)
def test_a_phone_shows_one_row_of_icons_and_the_start_of_the_biography(visit, site_in, preset):
    for path in PROFILES:
        page = visit(site_in(preset), path, viewport=PHONE)
        assert box(page, ".sf-profile-links")["height"] < 48
        assert box(page, ".sf-biography")["y"] < PHONE["height"] - 150


@pytest.mark.parametrize("direction", ["ltr", "rtl"])
@pytest.mark.parametrize("preset", PRESETS)
def test_the_bar_the_text_and_the_footer_start_at_one_edge(visit, site_in, preset, direction):
    starts = {}
    for path, text in (("", ".sf-profile"), ("notes.html", "h1"), ("join.html", ".sf-band h2")):
        page = visit(site_in(preset), path)
        page.evaluate(f"document.dir = '{direction}'")
        for width in (900, 1130, 1280, 1920):
            page.set_viewport_size({"width": width, "height": 800})
            for each in (box(page, part) for part in (".sf-brand", text, ".sf-footer")):
                start = each["x"] + each["width"] * (direction == "rtl")
                assert start == pytest.approx(starts.setdefault(width, start), abs=1)
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("preset", PRESETS)
def test_bibtex_has_no_row_of_its_own_and_opens_at_full_width(visit, site_in, preset):
    page = visit(site_in(preset))
    for width in (*range(320, 440, 7), 700, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.locator(".sf-paper").evaluate_all(STRAY_BUTTONS) == []
    for viewport in (DESKTOP, PHONE):
        page = visit(site_in(preset), viewport=viewport)
        row = page.locator(".sf-paper:has(.sf-alone)").first
        row.locator("summary").click()
        assert box(row, ".sf-bibtex")["width"] > box(row, ".sf-paper-main")["width"] - 2


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("preset", PRESETS)
def test_print_names_the_links_and_has_no_tiles(visit, site_in, preset, look):
    page = visit(site_in(preset, look), color_scheme="dark")
    expect(page.get_by_role("link", name="Google Scholar")).to_have_count(1)
    page.emulate_media(media="print")
    assert box(page, '.sf-profile [title="Google Scholar"] span')["width"] > 60
    expect(page.locator(".sf-profile img")).to_be_visible()
    expect(page.locator(".sf-tile, summary").locator("visible=true")).to_have_count(0)
    assert style(page, "body", "backgroundColor") == "rgb(255, 255, 255)"


@pytest.mark.parametrize("preset", PRESETS)
def test_custom_css_and_the_accent_win(visit, site_in, preset):
    custom = """
        body { font-family: Courier; font-size: 20px; background: rgb(1, 2, 3); }
        h1, h2 { font-family: Impact; font-weight: 300; color: rgb(4, 5, 6); letter-spacing: 3px; }
        article h1, article h2 { font-size: 31px; }
        .sf-role { color: rgb(7, 8, 9); } .sf-avatar { border-radius: 3px; } article { max-width: 600px; }
    """
    page = visit(site_in(preset, custom=custom, scholarfolio_accent="#800080"), viewport=DESKTOP)
    assert style(page, ".sf-biography p", "fontFamily") == "Courier"
    assert style(page, ".sf-entry-title", "fontSize") == "20px"
    assert style(page, "body", "backgroundColor") == "rgb(1, 2, 3)"
    for heading in ("h1", "h2"):
        names = ("fontFamily", "fontWeight", "color", "letterSpacing", "fontSize")
        shown = [style(page, heading, name) for name in names]
        assert shown == ["Impact", "300", "rgb(4, 5, 6)", "3px", "31px"]
    assert style(page, ".sf-role", "color") == "rgb(7, 8, 9)"
    assert style(page, ".sf-avatar", "borderRadius") == "3px"
    assert box(page, "article")["width"] == 600
    assert style(page, ".sf-contacts a", "color") == "rgb(128, 0, 128)"


def test_each_preset_has_its_own_accent_face_and_corners(visit, site_in):
    pages = [visit(site_in(preset)) for preset in PRESETS]
    for selector, name in (
        (".sf-contacts a", "color"),
        ("h1", "fontFamily"),
        (".sf-tile", "borderRadius"),
    ):
        assert len({style(page, selector, name) for page in pages}) == len(PRESETS)


def test_an_unknown_preset_is_a_problem_and_the_default_is_used(make_site):
    site = make_site({"conf.py": f'{CONF}scholarfolio_preset = "fancy"', "index.md": "# Tides"})
    [problem] = site.problems
    assert "conf.py:2" in problem
    assert 'write "modern", "editorial" or "minimal"' in problem
    assert site.page("index.html").select('link[href*="presets/modern.css"]')


@pytest.mark.parametrize("builder", ["dirhtml", "singlehtml"])
def test_every_html_builder_gets_the_joined_styles_and_scripts(make_site, builder):
    site = make_site({"index.md": "# Tides"}, builder)
    assert ".sf-opening" in site.read("_static/scholarfolio/components.css")
    assert "sfMatch" in site.read("_static/scholarfolio/components.js")
