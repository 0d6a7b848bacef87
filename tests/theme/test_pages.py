"""Every kind of page is accessible, valid, and fits the screen."""

import json
import shutil
import subprocess

import pytest
from playwright.sync_api import expect
from samples import LAB, many_papers
from support import node_file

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
    "docs/gallery.html",
    "docs/profile.html",
    "docs/reference.html",
    "search.html?q=learning",
    "no/such/page",
]
LIST = "people/weizhe-lin/publications.html"


AUDIT = """async () => {
  document.querySelectorAll("details").forEach((each) => (each.open = true));
  // Colours are judged at the end of their change from one theme to the other.
  document.getAnimations().forEach((each) => each instanceof CSSTransition && each.finish());
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  const found = violations.map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 120)}`);
  // furo hides the page's overflow, so measure the body rather than look for a scroll bar.
  return document.body.scrollWidth > innerWidth ? [...found, "wider than the screen"] : found;
}"""


def faults(page):
    """What is wrong in light and in dark. One load serves both, since it costs more than a check."""
    page.evaluate(node_file("axe-core/axe.min.js").read_text("utf-8"))
    found = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found += [f"{scheme}, {fault}" for fault in page.evaluate(AUDIT)]
    return found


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


def test_the_keyboard_reaches_everything_in_order(visit, example):
    page = visit(example, "people/huawei-lin/research.html")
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
    page.get_by_role("link", name="scholarfolio").click()
    expect(page.locator(".sf-person")).to_have_count(3)


def test_the_html_is_valid(example):
    if not shutil.which("java"):
        pytest.skip("put java on PATH")
    checker = node_file("vnu-jar/build/dist/vnu.jar")
    command = [
        "java",
        "-jar",
        checker,
        "--errors-only",
        "--skip-non-html",
        "--format",
        "json",
        example.out,
    ]
    report = json.loads(subprocess.run(command, capture_output=True, check=False).stderr)
    assert sorted({(each["message"], each.get("extract")) for each in report["messages"]})[:9] == []
