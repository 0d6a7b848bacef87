"""Every kind of page is accessible, valid, and fits the screen."""

import pytest
from audits import faults, html_errors
from playwright.sync_api import expect
from samples import LAB, many_papers

KINDS = [
    "",
    "people/",
    "people/huawei-lin/",
    "people/huawei-lin/publications.html",
    "people/huawei-lin/research.html",
    "people/leijie-wu/cv.html",
    "people/leijie-wu/publications.html",
    "people/weizhe-lin/projects/",
    "people/weizhe-lin/projects/fidget-detection.html",
    "papers/lin2024rapidin/",
    "docs/lab/",
    "docs/lab/people/",
    "docs/lab/publications.html",
    "docs/lab/projects/teacups.html",
    "docs/lab/people/ada-okafor/cv.html",
    "docs/profile.html",
    "docs/reference.html",
    "search.html?q=learning",
    "no/such/page",
]
LIST = "people/weizhe-lin/publications.html"


@pytest.mark.parametrize("width", [1280, 390])
@pytest.mark.parametrize("path", KINDS)
def test_no_violation_and_no_sideways_scroll(visit, example, path, width):
    page = visit(example, path, missing=path == KINDS[-1], viewport={"width": width, "height": 900})
    if path == "":
        page.get_by_role("searchbox").fill("learning")
    if path == "" or "?q=" in path:
        expect(page.locator(".sf-results li")).to_have_count(10, timeout=20_000)
    assert faults(page) == []


@pytest.mark.parametrize("path", [f"{LIST}?year=2024", f"{LIST}?q=zzz", "search.html?q=Hauwei"])
def test_no_violation_in_a_filtered_list_or_an_empty_result(visit, example, path):
    page = visit(example, path, viewport={"width": 390, "height": 900})
    expect(page.locator(".sf-reset, .sf-hint button")).to_be_visible(timeout=20_000)
    assert faults(page) == []


def test_a_fault_in_one_theme_is_found(visit, example):
    page = visit(example, "people/")
    page.add_style_tag(content="main h1 { color: #222 }")
    page.add_style_tag(content="@media (prefers-color-scheme: light) { main h1 { width: 200vw } }")
    assert [fault.split(":")[0] for fault in faults(page)] == [
        "light, wider than the screen",
        "dark, color-contrast",
    ]


@pytest.mark.parametrize("accent", ["yellow", "#000", "#f0f"])
def test_any_accent_keeps_its_contrast(visit, make_site, accent):
    site = make_site(
        {**LAB, "refs.bib": many_papers(10).replace("year", "abbr={J}, year")},
        scholarfolio_accent=accent,
    )
    assert faults(visit(site, "people/ada-okafor/")) == []


@pytest.mark.parametrize("path", ["huawei-lin/research.html", "leijie-wu/teaching.html"])
def test_the_keyboard_reaches_everything_in_order(visit, example, path):
    page = visit(example, f"people/{path}")
    controls = "a[href]:visible, button:visible, input:visible, summary:visible"
    wanted = page.locator(controls).evaluate_all("(all) => all.map((each) => each.outerHTML)")
    reached = []
    for _ in wanted:
        page.keyboard.press("Tab")
        reached.append(page.evaluate("document.activeElement.outerHTML"))
    assert reached == wanted
    page.get_by_label("Light or dark theme").press("Enter")
    expect(page.locator("body")).to_have_attribute("data-theme", "dark")


def test_the_error_page_works_at_any_depth(visit, example):
    page = visit(example, "a/b/c/d", missing=True)
    page.locator("main").get_by_role("link", name="scholarfolio").click()
    expect(page.locator(".sf-person")).to_have_count(3)


def test_the_html_is_valid(example):
    assert html_errors(example.out) == []
