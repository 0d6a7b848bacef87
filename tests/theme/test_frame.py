"""The header, menus and sidebar of both looks, on a site with long names and many pages."""

import pytest
from audits import faults, html_errors
from playwright.sync_api import expect
from samples import many_papers
from support import CONF, build, write_files

LOOKS = ["classic", "sidebar"]
TITLES = [
    *("About", "Join the Lab", "Software and Data", "WWW MEMO", "研究成果の紹介", "Outreach"),
    "Wissenschaftskommunikation und Öffentlichkeitsarbeit",
    *(f"Seminar {n}" for n in range(13)),
]
PERSON = """
---
name: Maximiliane Wolkenstein-Rodenegg de la Fuente
role: Distinguished Professor of Computational Oceanography
email: maximiliane.wolkenstein-rodenegg@oceanography.example.edu
---
:::{talk} First
:when: 2023-12-28 to 2024-01-02
:::
:::{talk} Second
:when: 2022-12-28 to 2023-01-02
:::
"""
WIDE = "---\nnav: false\n---\n# Wide\n:::{div} sf-bleed\nEdge\n:::\n:::{div} sf-wide\nWide\n:::"
PHONE = {"width": 390, "height": 800}


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    root = tmp_path_factory.mktemp("frame")
    files = {
        "conf.py": f'{CONF}project = "Coastal and Estuarine Dynamics Laboratory"',
        "index.md": "# Tides",
        "refs.bib": many_papers(1),
        "wide.md": WIDE,
        "guide/index.md": "---\norder: -1\n---\n# Guide",
        "people/m/index.md": PERSON,
        **{f"guide/g{n}.md": f"# Step {n}\n## A\n## B\n## C" for n in range(9)},
        **{f"p{n}.md": f"---\norder: {n}\n---\n# {title}" for n, title in enumerate(TITLES)},
    }
    write_files(root, files)
    return {look: build(root, out=root / "_build" / look, scholarfolio_look=look) for look in LOOKS}


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("width", [320, 768, 1366])
def test_open_menus_are_accessible_and_fit(visit, sites, look, width):
    for path in ("guide/g8.html", "people/m/"):
        page = visit(sites[look], path, viewport={"width": width, "height": 800})
        assert faults(page) == []
    if (button := page.get_by_role("button", name="Menu")).is_visible():
        button.click()
        assert faults(page) == []


def test_the_html_is_valid(sites):
    assert html_errors(*(site.out for site in sites.values())) == []


def test_the_bar_is_one_row_and_offers_each_page_once(visit, sites):
    page = visit(sites["classic"], java_script_enabled=False)
    page.locator(".sf-overflow summary").press("Enter")
    tabs, counts = page.locator(".sf-top > ul > li > a:visible"), set()
    for width in range(768, 1500, 61):
        page.set_viewport_size({"width": width, "height": 800})
        more = page.locator(".sf-overflow a:visible").all_inner_texts()
        assert tabs.all_inner_texts() + more == ["Guide", *TITLES, "People"]
        assert page.locator(".sf-header").bounding_box()["height"] < 64
        assert tabs.evaluate_all("(all) => all.every((a) => a.scrollWidth <= a.clientWidth)")
        counts.add(tabs.count())
    assert len(counts) > 2


def test_a_folder_is_a_menu_that_the_keyboard_opens_and_closes(visit, sites):
    page = visit(sites["classic"])
    opener, first = page.locator(".sf-top").get_by_label("Pages in Guide"), ".sf-top details a"
    opener.press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator(first).first).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(first).first).to_be_hidden()
    expect(opener).to_be_focused()


@pytest.mark.parametrize("look", LOOKS)
def test_a_phone_has_a_menu_button_that_needs_no_script(visit, sites, look):
    page = visit(sites[look], "p0.html", viewport=PHONE, java_script_enabled=False)
    link = page.get_by_role("link", name="Step 3")
    expect(page.locator(".sf-header").get_by_role("link", name="Guide")).to_have_count(0)
    assert page.get_by_label("Menu").first.bounding_box()["y"] < 20
    page.get_by_role("button", name="Menu").press("Enter")
    for _ in ("Close", "Home", "Guide", "its arrow"):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    link.press("Enter")
    expect(page.locator("h1")).to_contain_text("Step 3")


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("width", [390, 1280])
def test_search_results_hang_from_a_box_with_room_to_type(visit, sites, look, width):
    page = visit(sites[look], viewport={"width": width, "height": 800})
    page.get_by_role("searchbox").click()
    page.keyboard.type("seminar")
    expect(page.locator(".sf-results li").first).to_be_visible()
    box, panel = (page.locator(each).bounding_box() for each in (".sf-find input", ".sf-results"))
    assert box["width"] > (300 if width == 390 else 170)
    assert 0 < panel["y"] - box["y"] - box["height"] < 12
    assert 0 <= panel["x"] <= box["x"]
    assert box["x"] + box["width"] <= panel["x"] + panel["width"] <= width


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("direction", ["ltr", "rtl"])
def test_a_block_can_run_edge_to_edge(visit, sites, look, direction):
    page = visit(sites[look], "wide.html")
    page.evaluate(f"document.dir = '{direction}'")
    for width in (390, 1366, 1920):
        page.set_viewport_size({"width": width, "height": 800})
        area, bleed, wide, text = (
            page.locator(each).bounding_box()
            for each in (".sf-frame", ".sf-bleed", ".sf-wide", ".sf-bleed p")
        )
        assert (bleed["x"], bleed["width"]) == pytest.approx((area["x"], area["width"]), abs=1)
        assert (text["x"], text["width"]) == pytest.approx((wide["x"], wide["width"]), abs=1)
        assert page.evaluate("document.body.scrollWidth <= innerWidth")


@pytest.mark.parametrize("system", ["light", "dark"])
def test_each_click_changes_the_theme_and_the_error_page_follows(visit, sites, system):
    page = visit(sites["classic"], missing=True, color_scheme=system)
    ground = "getComputedStyle(document.body).backgroundColor"
    seen = [page.evaluate(ground)]
    for _ in range(3):
        page.get_by_label("Light or dark theme").click()
        seen.append(page.evaluate(ground))
    assert seen[0] == seen[2] != seen[1] == seen[3]
    page.goto(f"{page.url}no/such/page")
    assert page.evaluate(ground) == seen[3]


def test_a_date_that_wraps_stands_clear_of_the_next(visit, sites):
    dates = visit(sites["classic"], "people/m/").locator(".sf-when span").all()
    first, second, third = (each.bounding_box() for each in dates[:3])
    assert first["y"] < second["y"]
    assert third["y"] - second["y"] > second["y"] - first["y"] + 8


def test_bibtex_has_the_whole_width_of_a_phone(visit, sites):
    site = sites["classic"]
    paper = next(site.out.glob("papers/*/index.html")).relative_to(site.out).as_posix()
    page = visit(site, paper, viewport=PHONE)
    button, text = (page.locator(f".sf-bibtex {each}").bounding_box() for each in ("button", "pre"))
    assert button["y"] + button["height"] <= text["y"]


@pytest.mark.parametrize("look", LOOKS)
def test_the_advert_of_read_the_docs_covers_nothing(visit, sites, look):
    page = visit(sites[look], "guide/g1.html", viewport={"width": 1366, "height": 768})
    place = page.locator("#ethical-ad-placement")
    place.evaluate("(place) => (place.innerHTML = '<p>An advert</p>')")
    advert, text = place.bounding_box(), page.locator("article").bounding_box()
    assert advert["width"] > 150
    assert advert["x"] + advert["width"] <= text["x"] or advert["x"] >= text["x"] + text["width"]


def test_a_profile_beside_the_sidebar_names_its_person_once(visit, sites):
    page = visit(sites["sidebar"], "people/m/", viewport={"width": 1366, "height": 800})
    for words in ("Maximiliane Wolkenstein", "Distinguished Professor"):
        expect(
            page.locator(".sf-beside, main").get_by_text(words).locator("visible=true")
        ).to_have_count(1)
    expect(page.get_by_role("link", name="Email")).to_have_count(1)


@pytest.mark.parametrize("look", LOOKS)
def test_a_long_announcement_covers_no_heading(visit, make_site, look):
    site = make_site(
        {"index.md": "# Lab\n" + "".join(f"## Part {n}\nWords.\n" for n in range(30))},
        scholarfolio_look=look,
        html_theme_options={"announcement": "We are hiring two students. " * 6},
    )
    page = visit(site, "#part-9", viewport=PHONE, reduced_motion="reduce")
    expect(page.locator("#part-9 h2")).to_be_in_viewport()
    header, heading = (page.locator(each).bounding_box() for each in (".sf-header", "#part-9 h2"))
    assert header["y"] + header["height"] <= heading["y"]
    assert faults(page) == []


@pytest.mark.parametrize("look", LOOKS)
def test_the_contents_mark_the_section_at_the_top(visit, make_site, look):
    parts = "".join(f"## Part {n}\n" + "Words.\n\n" * 12 for n in range(9))
    site = make_site({"index.md": f"# Tides\n{parts}"}, scholarfolio_look=look)
    page = visit(site, viewport={"width": 1366, "height": 800})
    page.evaluate(
        "scrollTo({top: document.querySelector('#part-4').offsetTop + 60, behavior: 'instant'})"
    )
    expect(page.locator(".sf-contents .scroll-current")).to_have_text("Part 4")
