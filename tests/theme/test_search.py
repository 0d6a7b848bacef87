"""Search, typed into the real box."""

import pytest
from playwright.sync_api import expect
from samples import ADA

HITS = ".sf-results li"


def search(page, words):
    page.get_by_role("searchbox", name="Search").fill(words)
    expect(page.locator(".sf-results [role=status]")).not_to_be_empty(timeout=20_000)
    return page.locator(HITS)


@pytest.mark.parametrize(
    ("words", "kind", "title"),
    [
        ("Adria", "Paper", "An Inner Table Retriever"),
        ("Ecole", "Education", "Visiting Ph.D. Student"),
        ("Zihong He", "Paper", "Human-Inspired Perspectives"),
        ("preflmr", "Paper", "PreFLMR: Scaling Up"),
        ("GPT-2", "Paper", "Knowledge-Aware Graph-Enhanced GPT-2"),
        ("unlearning boosting", "Paper", "Machine Unlearning in Gradient Boosting"),
        ("港研", "Award", "Huawei Hong Kong Research Center Star Award"),
        ("之星", "Award", "Huawei Hong Kong Research Center Star Award"),
        ("林华伟", "Person", "Huawei Lin"),
        ("Leijie Wu", "Person", "Leijie"),
    ],
)
def test_the_right_item_is_in_the_first_three(visit, example, words, kind, title):
    page = visit(example, "people/weizhe-lin/projects/easyeye.html")
    hits = search(page, words).all()[:3]
    [hit] = [
        h
        for h in hits
        if title in h.locator("a").inner_text() and h.locator(".sf-badge").inner_text() == kind
    ]
    hit.locator("a").click()
    expect(page.locator("main")).to_contain_text(title)


def test_a_paper_outranks_its_talk_and_filters_narrow(visit, example):
    page = visit(example, "search.html")
    hits = search(page, "Token-wise Influential Training Data Retrieval")
    expect(hits.first.locator(".sf-badge")).to_have_text("Paper")
    expect(hits.first).to_contain_text("Huawei Lin, Jikai Long")
    page.get_by_label("All kinds").select_option("Talk")
    expect(hits.locator(".sf-badge")).to_have_text(["Talk"])
    page.reload()
    expect(hits.locator(".sf-badge")).to_have_text(["Talk"], timeout=20_000)
    page.get_by_label("All people").select_option("Leijie Wu")
    expect(page.get_by_role("status")).to_have_text("Nothing found.")


def test_by_keyboard_alone(visit, example):
    page = visit(example)
    page.keyboard.press("/")
    page.keyboard.type("preflmr")
    expect(page.locator(HITS).first).to_contain_text("PreFLMR: Scaling", timeout=20_000)
    page.keyboard.press("Escape")
    expect(page.locator(".sf-results")).to_be_hidden()
    page.locator("main").focus()
    page.keyboard.press("Control+k")
    page.keyboard.type("preflmr")
    page.keyboard.press("Enter")
    expect(page.locator("main").locator(HITS).first).to_contain_text(
        "PreFLMR: Scaling", timeout=20_000
    )
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("PreFLMR")


def test_the_slash_is_left_to_read_the_docs(visit, example):
    page = visit(example)
    page.evaluate(
        """document.head.insertAdjacentHTML("beforeend", '<meta name="readthedocs-project-slug">')"""
    )
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).not_to_be_focused()


def test_from_a_file_it_says_how_to_serve(visit, example):
    page = visit(example)
    page.goto((example.out / "index.html").as_uri())
    search(page, "tides")
    expect(page.get_by_role("status")).to_contain_text("nox -s serve")


def test_a_hit_stays_text(visit, make_site):
    bib = r"@misc{k, title={Brine $<$img src=x$>$}, abstract={Brine $<$img src=y$>$ R\&D}}"
    page = visit(make_site({"index.md": ADA, "refs.bib": bib}, "dirhtml"))
    hit = search(page, "brine").first
    expect(hit.locator("a")).to_have_text("Brine <img src=x>")
    expect(hit).to_contain_text("<img src=y> R&D")
    expect(hit.locator("img")).to_have_count(0)
    expect(search(page, "okafor").first.locator("a")).to_have_text("Ada Okafor")
    hit.locator("a").click()
    expect(page.locator("h1")).to_contain_text("Ada Okafor")


def test_a_site_in_chinese(visit, make_site):
    bib = "@misc{k, title={山区茶园的雾水收集}}\n@misc{j, title={Fog Harvesting}}"
    page = visit(make_site({"index.md": ADA, "refs.bib": bib}, language="zh_CN"))
    for words, title in (("茶园", "山区茶园的雾水收集"), ("fog", "Fog Harvesting")):
        page.get_by_role("searchbox").fill(words)
        expect(page.locator(f"{HITS} a")).to_have_text([title], timeout=20_000)
