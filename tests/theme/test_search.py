"""Search, typed into the real box."""

import re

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
        ("quickdrop talk", "Talk", "QuickDrop"),
        ("papers by Leijie Wu on unlearning", "Paper", "QuickDrop"),
        ("Lin et al. 2024", "Paper", "PreFLMR: Scaling Up"),
        ("Weizhe Lin CV", "Person", "Weizhe Lin"),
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


def test_a_name_finds_that_persons_own_page_or_entry_first(visit, example):
    page = visit(example, "search.html")
    for words, link in {
        "Leijie Wu CV": "people/leijie-wu/cv.html",
        "Huawei Lin bronze medal": "people/huawei-lin/cv.html#bronze-medal",
    }.items():
        assert link in search(page, words).first.locator("a").get_attribute("href")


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
    expect(page.locator(".sf-hint")).to_contain_text("Hidden by the chosen kind or person: 2")
    page.get_by_role("button", name="Show all").click()
    expect(hits.locator(".sf-badge")).to_have_text(["Paper", "Talk"])
    expect(page.locator(".sf-hint")).to_be_empty()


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
        "people/soren.md": "---\nname: Søren Møller\nnative_name: 苏仁\nrole: Student\n"
        "group: Deckhands\nemail: unshown@example.org\n---\n",
        "people/wei-a/index.md": "---\nname: Wei Xu\nrole: Postdoc\nemail: wxu7@example.org\n"
        "links:\n  github: wxu-example\n---\n:::{award} Bronze medal\n:::\n",
        "people/wei-b/index.md": "---\nname: Wei Xu\n---\n:::{award} Gold medal\n:::\n",
        "money.md": "# Geld\n\nForderung, Forderung und Förderung.\n",
        "people/unlisted.md": "---\nname: Una Listed\ngroup: none\n---\n",
        "people/shy.md": "---\nname: Shy Violet\nnosearch: true\n---\n",
        "people/noor.md": "---\nname: Noor Quill\ngroup: none\n---\n",
        "grants.md": "# Grants\n\n:::{grant} Big Wave\n:people: noor\n:::\n",
        "prizes.md": "# Prizes\n\n:::{award} Small Wave\n:people: shy\n:::\n",
        "print.md": "# Print\n\n::::{only} cv\n:::{people}\n:people: unlisted\n:::\n::::\n",
        "long.md": "# Long\n\n"
        + "Before, x-ray 10.5 潮汐. " * 60
        + "The *multi-modal* kelp. "
        + "After. " * 99,
        "far.md": "# Far\n\nA limpet.\n\n"
        + "Filler.\n\n" * 150
        + "Limpets graze on limpet-free 海藻 in C++.\n\n"
        + "Filler.\n\n" * 50
        + ":::{dropdown} More\nA whelk.\n:::\n\n"
        + "::::{tab-set}\n:::{tab-item} A\nOne.\n:::\n:::{tab-item} B\nA cockle.\n:::\n::::\n\n"
        + ":::{talk} Shells\n"
        + "Padding.\n\n" * 60
        + "A razor clam.\n:::\n",
    }
    write_files(root, files)
    return build(root)


def test_everyone_and_everything_is_found_first(visit, lab):
    page = visit(lab, "search.html")
    for title, queries in {
        "Kit Orrin-Vale": ["orrin", "Kit Orrin Vale", "example labs", "alumni kit"],
        "Wei Xu": ["wxu7@example.org", "https://github.com/wxu-example/", "xu github"],
        "Bronze medal": ["Wei Xu bronze medal", "Xu's awards bronze"],
        "Søren Møller": ["Moller", "Moeller", "苏仁", "deckhand"],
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
    expect(search(page, "unshown@example.org")).to_have_count(0)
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


def test_only_a_word_that_is_being_typed_stands_for_those_that_it_starts(visit, lab):
    page = visit(lab, "search.html")
    hint = page.locator(".sf-hint > span")
    expect(search(page, "limp")).to_have_count(1)
    expect(hint).to_have_text(["Showing results for limpet, limpets"])
    expect(search(page, "limp ")).to_have_count(0)
    expect(search(page, "limp graze")).to_have_count(0)
    search(page, "limp")
    page.keyboard.press("Enter")
    expect(hint).to_have_text(["Not on this site: limp", "Did you mean limpet?"])
    expect(page.locator(HITS)).to_have_count(0)
    expect(search(page, "grazing")).to_have_count(1)
    expect(hint).to_have_text(["Showing results for graze"])
    search(page, "limpet")
    expect(hint).to_have_count(0)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("Fördrung", "Förderung"), ("fordrung", "forderung"), ("Mølelr", "Møller")],
)
def test_a_suggestion_keeps_its_accents(visit, lab, typed, offered):
    page = visit(lab, f"search.html?q={typed}")
    expect(page.locator(".sf-hint button")).to_have_text(offered)


def test_namesakes_are_two_choices(visit, lab):
    page = visit(lab, "search.html")
    hits = search(page, "medal")
    for name, title in {"Wei Xu (Postdoc)": "Bronze medal", "Wei Xu (wei-b)": "Gold medal"}.items():
        page.get_by_label("All people").select_option(name)
        expect(hits.locator("a")).to_have_text([title])


@pytest.mark.parametrize(
    ("words", "marked"),
    [
        ("limpet grazing", ["Limpets", "graze"]),
        ("海藻 C++", ["海藻", "C++"]),
        ("whelk", ["whelk"]),
        ("cockles", ["cockle"]),
        ("razor clam", ["razor", "clam"]),
    ],
)
def test_a_hit_opens_at_its_words_and_marks_them(visit, lab, words, marked):
    page = visit(lab)
    search(page, words).locator("a").click()
    for word in marked:
        expect(page.locator("main mark").get_by_text(word, exact=True)).to_be_in_viewport()
    assert "?" not in page.url


def test_words_to_mark_stay_text(visit, lab):
    page = visit(lab, "far.html?mark=(%5B%5C+.*+%3Cb%3E+limp+whelk")
    expect(page.locator("main mark")).to_have_text(["whelk"])


@pytest.mark.parametrize("path", ["", "search.html"])
def test_back_restores_the_words_the_choices_and_the_hits(visit, lab, path):
    page = visit(lab, path, viewport={"width": 1200, "height": 500})
    hits = search(page, "与潮汐 pape")
    page.get_by_label("All kinds").select_option("Paper")
    page.get_by_role("button", name="Show more").click()
    link = hits.nth(13).locator("a")
    title = link.inner_text()
    link.click()
    expect(page.locator("h1")).to_contain_text(title)
    page.go_back()
    expect(page.get_by_role("searchbox", name="Search")).to_have_value("与潮汐 pape")
    expect(page.get_by_label("All kinds")).to_have_value("Paper")
    expect(hits).to_have_count(15)
    expect(link).to_be_in_viewport()


def test_back_leaves_closed_hits_closed(visit, lab):
    page = visit(lab)
    search(page, "neap")
    page.locator("main").focus()
    page.get_by_role("link", name="Far").first.click()
    page.go_back()
    expect(page.get_by_role("searchbox", name="Search")).to_have_value("neap")
    expect(page.locator(".sf-results")).to_be_hidden()
    page.get_by_role("searchbox", name="Search").focus()
    expect(page.locator(f"{HITS} a")).to_have_text(["Neap"])


@pytest.mark.parametrize("builder", ["html", "dirhtml"])
def test_labels_and_the_other_languages_pages_are_found(visit, make_site, builder):
    files = {
        "index.md": ADA,
        "cv.md": ":::{talk} Foam\n:tags: tides\n:::\n",
        "people/kit.md": "---\nname: Kit Orrin\ngroup: Students\n---\n",
        "people/max.md": "---\nname: Max Gone\nuntil: 2001\n---\n",
        "notes.md": "# Notes\n\nSeaweed.\n",
        "notes.de.md": "# Notizen\n\nAlte Häuser.\n",
    }
    labels = {"zh_CN": {"Students": "学生"}, "de": {"tides": "Gezeiten"}}
    site = make_site(
        files, builder, scholarfolio_languages=["en", "de", "zh_CN"], scholarfolio_labels=labels
    )
    for folder, words, link in [
        ("de/", "Lebenslauf", "de/cv"),
        ("de/", "Okafor Vorträge Gezeiten", "de/cv"),
        ("de/", "Ehemalige", "de/people/"),
        ("zh_CN/", "学生", "zh_CN/people/"),
        ("", "alumni", "people/"),
        ("de/", "seaweed", "notes"),
        ("", "Hauses", "de/notes"),
    ]:
        page = visit(site, folder)
        page.locator(".sf-search input").fill(words)
        expect(page.locator(f"{HITS} a").first).to_have_attribute(
            "href", re.compile(f"/latest/{link}")
        )
        expect(page.locator(".sf-hint")).not_to_contain_text("Not on this site")
    expect(page.locator(f"{HITS} .sf-badge")).to_have_text(["Seite", "Deutsch"])
    search(page, "Häuser banana ")
    expect(page.locator(".sf-hint")).to_have_text("Not on this site: banana")
