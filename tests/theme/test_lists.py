"""The filter, the chart and the buttons on a paper."""

from playwright.sync_api import expect
from samples import ADA, many_papers

LIST = "people/weizhe-lin/publications.html"
SHOWN = ".sf-paper:visible"


def test_the_filter_and_chart_keep_their_state_in_the_address(visit, example):
    page = visit(example, LIST)
    page.get_by_label("Filter publications").fill("adria TABLE")
    expect(page.locator(SHOWN)).to_have_count(2)
    page.get_by_label("Filter publications").fill("")
    page.locator('.sf-chart [value="2023"]').press("Enter")
    expect(page.locator(SHOWN)).to_have_count(9)
    page.get_by_label("All types").select_option("journal")
    expect(page.locator(".sf-filter [role=status]")).to_have_text("2 of 46 publications")
    assert page.url.endswith("?year=2023&type=journal")
    page.reload()
    expect(page.locator(SHOWN)).to_have_count(2)
    page.locator(".sf-chart [aria-pressed=true]").click()
    expect(page.locator(SHOWN)).to_have_count(5)


def test_the_filter_reaches_every_part_of_a_split_list(visit, make_site, monkeypatch):
    monkeypatch.setattr("scholarfolio.content.list_parts.PART_SIZE", 10)
    page = visit(make_site({"index.md": ADA, "refs.bib": many_papers(25)}, "dirhtml"))
    page.get_by_label("All tags").select_option("odd")
    expect(page.locator(SHOWN)).to_have_count(12)
    page.get_by_label("Filter publications").fill("number23x")
    expect(page.locator(".sf-publications h3:visible")).to_have_count(0)
    page.locator(f"{SHOWN} .sf-paper-title a").click()
    expect(page.locator("h1")).to_have_text("Study number23x")


def test_bibtex_is_copied_by_keyboard(visit, example):
    page = visit(example, LIST, permissions=["clipboard-read", "clipboard-write"])
    row = page.locator(".sf-paper", has_text="PreFLMR")
    row.locator("summary").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(row.locator(".sf-copy")).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "PreFLMR" in copied and copied in example.read("people/weizhe-lin/publications.bib")


def test_without_javascript_all_content_is_there(visit, example):
    page = visit(example, LIST, java_script_enabled=False)
    expect(page.locator(SHOWN)).to_have_count(46)
    expect(page.locator(".sf-filter")).to_be_hidden()
    page.locator("summary").first.click()
    expect(page.locator(".sf-bibtex pre").first).to_be_visible()


def test_print_shows_content_only_and_in_light_colours(visit, example):
    page = visit(example, LIST, color_scheme="dark")
    page.emulate_media(media="print")
    expect(page.locator("header:visible, nav:visible, .sf-actions:visible")).to_have_count(0)
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator(".sf-paper-title a").first).to_have_css("color", "rgb(28, 30, 33)")
