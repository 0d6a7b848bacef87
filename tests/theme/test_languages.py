"""A site in several languages, in a browser and under a sub-path."""

import pytest
from audits import faults, html_errors
from playwright.sync_api import expect
from support import CONF, build, write_files

from scholarfolio.model.page import LOOKS


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    root = tmp_path_factory.mktemp("languages")
    files = {
        "conf.py": f'{CONF}scholarfolio_languages = ["en", "de", "ar"]',
        "index.md": "# Tide Lab",
        "refs.bib": "@misc{a, author={Ada Okafor}, title={Cups}, year=2020, abstract={Tides.}}",
        "talks.md": "# Talks\n:::{talk} Waves\n:title-de: Messungen\n:title-ar: الأمواج\n"
        ":when: 2010 - 2014\n:::",
        "news.md": "# News\n:::{news} Kettle\n:when: 4 Mar 2010 - May 2014\n:::",
        "work.md": "# Work\n\n## Methods\n\nSpoons.",
        "work.de.md": "# Arbeit\n\n## Verfahren\n\nLöffel.",
        "work.ar.md": "# العمل\n\n## الطرق",
    }
    write_files(root, files)
    return {look: build(root, out=root / "_build" / look, scholarfolio_look=look) for look in LOOKS}


@pytest.mark.parametrize(("look", "width"), [("classic", 320), ("sidebar", 1280)])
def test_the_switcher_leads_to_the_same_page_laid_out_right_to_left(visit, sites, look, width):
    page = visit(sites[look], "talks.html", viewport={"width": width, "height": 800})
    page.get_by_label("Language: English").click()
    assert faults(page) == []
    page.get_by_role("link", name="العربية").click()
    expect(page).to_have_url(page.url.partition("/en/latest/")[0] + "/en/latest/ar/talks.html")
    page.wait_for_load_state()
    start, end = (each.bounding_box() for each in page.locator(".sf-when > span").all())
    assert start["x"] > end["x"]
    assert page.locator(".sf-brand").bounding_box()["x"] > width / 3
    page.locator(".sf-languages summary").click()
    menu = page.locator(".sf-languages ul").bounding_box()
    assert 0 <= menu["x"] <= width - menu["width"]
    assert faults(page) == []


def test_search_stays_in_the_language_and_knows_its_words(visit, sites):
    page = visit(sites["classic"], "de/search.html?q=messung")
    page.locator(".sf-results li a").first.click()
    expect(page.locator("#waves")).to_contain_text("Messungen")
    assert page.url.endswith("/en/latest/de/talks.html#waves")


def test_the_switcher_keeps_the_query_and_the_heading(visit, sites):
    page = visit(sites["classic"], "de/work.html?tag=tea#verfahren")
    for name, path in (("العربية", "ar/work.html"), ("English", "latest/work.html")):
        page.locator(".sf-languages summary").click()
        page.get_by_role("link", name=name).click()
        page.wait_for_url(f"**/{path}?tag=tea#methods")
        expect(page.locator(":target")).to_have_count(1)


def test_dates_run_as_the_frame_does_on_an_untranslated_page(visit, sites):
    page = visit(sites["classic"], "ar/news.html")
    expect(page.locator("article")).to_have_attribute("dir", "ltr")
    start, end = page.locator(".sf-when span span").all()
    expect(start).to_have_css("direction", "rtl")
    first, second = start.bounding_box(), end.bounding_box()
    assert (-first["y"], first["x"]) > (-second["y"], second["x"])


def test_the_html_is_valid(sites):
    assert html_errors(sites["classic"].out) == []
