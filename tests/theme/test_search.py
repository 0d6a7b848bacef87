"""Search, typed into the real box."""

import pytest
from playwright.sync_api import expect
from samples import ADA, LAB
from support import CONF, build, write_files

HITS = ".sf-results li"
STATUS = ".sf-results [role=status]"


def search(page, words):
    page.get_by_role("searchbox", name="Search").fill(words)
    expect(page.locator(".sf-results [aria-busy]")).to_have_count(0, timeout=20_000)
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
    for words, title in (("茶园", "山区茶园的雾水收集"), ("fogs", "Fog Harvesting")):
        page.get_by_role("searchbox").fill(words)
        expect(page.locator(f"{HITS} a")).to_have_text([title], timeout=20_000)


def test_a_site_in_german_has_german_stems(visit, make_site):
    bib = "@misc{k, title={Alte Häuser}}\n@misc{j, title={Hausaufgaben}}"
    page = visit(
        make_site({"index.md": ADA, "refs.bib": bib}, language="de"), "search.html?q=Hauses"
    )
    expect(page.locator(f"{HITS} a")).to_have_text(["Alte Häuser"], timeout=20_000)


@pytest.mark.parametrize(
    "words", ["insulin", "banana", "cooking recipes", "retrieval insulin", "?!"]
)
def test_what_the_site_lacks_finds_nothing(visit, example, words):
    page = visit(example)
    expect(search(page, words)).to_have_count(0)
    expect(page.locator(STATUS)).to_have_text("Nothing found.")


def test_a_mistyped_word_is_named_and_the_nearest_offered(visit, example):
    page = visit(example, "search.html")
    expect(search(page, "Hauwei Lin")).to_have_count(0)
    hints = ["Not on this site: Hauwei", "Did you mean Huawei Lin?"]
    expect(page.locator(".sf-hint > span")).to_have_text(hints)
    page.get_by_role("button", name="Huawei Lin").click()
    expect(page.locator(f"{HITS} a").first).to_contain_text("Huawei Lin")
    assert page.url.endswith("?q=Huawei+Lin")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """Li Wen's native name is on many papers, and some people have no page."""
    root = tmp_path_factory.mktemp("lab")
    papers = "".join(
        f"@misc{{n{n}, title={{文丽与潮汐 {n}}}, author={{文丽}}}}\n" for n in range(15)
    )
    published = "@article{pub, title={Neap}, journal={J}, doi={10.5555/a-b_3}, eprint={2402.01234}, archivePrefix={arXiv}}"
    files = {
        **LAB,
        "conf.py": CONF,
        "refs.bib": LAB["refs.bib"] + papers + published,
        "people/li-wen/index.md": "---\nname: Li Wen\nnative_name: 文丽\n---\n" + "Words. " * 500,
        "people/kit.md": "---\nname: Kit Orrin-Vale\nuntil: 2023\nnow: at Example Labs\n---\n",
        "people/soren.md": "---\nname: Søren Møller\nnative_name: 苏仁\nrole: Student\n---\n",
        "people/unlisted.md": "---\nname: Una Listed\ngroup: none\n---\n",
        "people/shy.md": "---\nname: Shy Violet\nnosearch: true\n---\n",
        "people/noor.md": "---\nname: Noor Quill\ngroup: none\n---\n",
        "grants.md": "# Grants\n\n:::{grant} Big Wave\n:people: noor\n:::\n",
        "print.md": "# Print\n\n::::{only} cv\n:::{people}\n:people: unlisted\n:::\n::::\n",
        "long.md": "# Long\n\n"
        + "Before, x-ray 10.5 潮汐. " * 60
        + "The *multi-modal* kelp. "
        + "After. " * 99,
    }
    write_files(root, files)
    return build(root)


def test_everyone_and_everything_is_found_first(visit, lab):
    page = visit(lab, "search.html")
    for title, queries in {
        "Kit Orrin-Vale": ["orrin", "Kit Orrin Vale", "example labs"],
        "Søren Møller": ["Moller", "苏仁"],
        "Li Wen": ["文丽", "Wen Li"],
        "Big Wave": ["Noor Quill"],
        "Neap": [
            "2402.01234",
            "arXiv:2402.01234v2",
            "https://arxiv.org/abs/2402.01234",
            "10.5555/a-b_3",
            "https://doi.org/10.5555/A-B_3",
        ],
    }.items():
        for words in queries:
            assert title in search(page, words).first.locator("a").inner_text(), words
    expect(search(page, "Una Listed")).to_have_count(0)
    expect(search(page, "Shy Violet")).to_have_count(0)
    search(page, "orrin").first.locator("a").click()
    expect(page.locator(".sf-person", has_text="Kit Orrin-Vale")).to_be_visible()


def test_the_count_is_the_number_of_hits(visit, lab):
    page = visit(lab, "search.html")
    hits = search(page, "与潮汐")
    expect(page.locator(STATUS)).to_have_text("Results: 15")
    page.get_by_role("button", name="Show more").click()
    expect(hits).to_have_count(15)
    expect(page.get_by_role("button", name="Show more")).to_be_hidden()


def test_an_excerpt_marks_the_words_found(visit, lab):
    hit = search(visit(lab, "search.html"), "multimodal kelp")
    expect(hit.locator("mark")).to_have_text(["multi-modal", "kelp."])


def test_chinese_words_that_stand_apart_are_offered(visit, lab):
    page = visit(lab, "search.html")
    expect(search(page, "潮汐文丽")).to_have_count(0)
    page.locator(".sf-hint button").click()
    expect(page.locator(STATUS)).to_have_text("Results: 15")


def test_whichever_request_fails_it_says_so_and_the_next_try_recovers(visit, lab):
    page = visit(lab, "search.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    search(page, "neap")
    needed = [url for url in requests if "/_search/" in url]
    assert len(needed) >= 4
    for number, url in enumerate(needed):
        page.goto(page.url.partition("?")[0])
        page.route(url, lambda route: route.abort(), times=1)
        search(page, "neap")
        expect(page.locator(STATUS)).to_have_text("Search could not be loaded.")
        if number % 2:
            page.get_by_role("button", name="Try again").click()
        else:
            page.get_by_role("searchbox").press("Backspace")
        expect(page.locator(f"{HITS} a")).to_have_text(["Neap"])


def test_a_slow_index_is_shown_as_loading(visit, lab):
    page, held = visit(lab), []
    page.route("**/index.json", lambda route: held.append(route))
    with page.expect_request("**/index.json"):
        page.get_by_role("searchbox").fill("neap")
    expect(page.locator(STATUS)).to_have_text("Loading…")
    held[0].continue_()
    expect(page.locator(STATUS)).to_have_text("Results: 1")


def test_a_kind_in_the_address_outlasts_typing(visit, example):
    page = visit(example, "search.html?kind=Talk")
    hits = search(page, "retrieval")
    assert set(hits.locator(".sf-badge").all_inner_texts()) == {"Talk"}
    assert page.url.endswith("?q=retrieval&kind=Talk")
