"""The filter, the chart and the buttons on a paper."""

import re

import pytest
from playwright.sync_api import expect
from samples import ADA, LAB, many_papers
from support import CONF, build, write_files

LIST = "people/weizhe-lin/publications.html"
SHOWN = ".sf-paper:visible"
STATUS = ".sf-filter [role=status]"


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
    monkeypatch.setattr("scholarfolio.content.lists.PART_SIZE", 10)
    page = visit(make_site({"index.md": ADA, "refs.bib": many_papers(25)}, "dirhtml"))
    page.get_by_label("All tags").select_option("odd")
    expect(page.locator(SHOWN)).to_have_count(12)
    page.get_by_label("Filter publications").fill("number23x")
    expect(page.locator(".sf-publications h3:visible")).to_have_text(["2007"])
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
    page.locator("main summary").first.click()
    expect(page.locator(".sf-bibtex pre").first).to_be_visible()


def test_print_shows_content_only_and_in_light_colours(visit, example):
    page = visit(example, LIST, color_scheme="dark")
    page.emulate_media(media="print")
    expect(page.locator(".sf-tools:visible, nav:visible, .sf-actions:visible")).to_have_count(0)
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator(".sf-paper-title a").first).to_have_css("color", "rgb(28, 30, 33)")


def bars(page):
    """The chart's numbers, by year."""
    pairs = page.locator(".sf-chart button").evaluate_all(
        "(bars) => bars.map((bar) => [bar.value, bar.firstElementChild.textContent])"
    )
    return {year: int(count) for year, count in pairs if count}


def headings(page):
    """Each heading that is shown, with the years of the rows shown under it."""
    return page.locator(".sf-publications section:visible").evaluate_all(
        """(sections) => sections.map((section) => [
          section.firstElementChild.firstChild.textContent,
          [...section.querySelectorAll(".sf-paper:not([hidden])")].map((row) => row.dataset.year),
        ])"""
    )


def assert_all_agree(page, count, total, *, has_contents=True):
    expect(page.locator(STATUS)).to_have_text(f"{count} of {total} publications")
    expect(page.locator(SHOWN)).to_have_count(count)
    shown = headings(page)
    assert all(set(years) == {heading} for heading, years in shown)
    assert bars(page) == {heading: len(years) for heading, years in shown}
    if has_contents:
        links = page.locator(".sf-contents a:visible")
        assert links.all_inner_texts() == [heading for heading, _ in shown]
        assert all(
            page.locator(f'[id="{a.get_attribute("href")[1:]}"]').is_visible() for a in links.all()
        )


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download BibTeX").click()
    return download.value.path().read_text("utf-8")


def keys(bibtex):
    return re.findall(r"^@\w+\{(.+),", bibtex, re.MULTILINE)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """26 papers in one list, and split in three in another. Li Wen wrote every fifth."""
    root = tmp_path_factory.mktemp("lab")
    bib = re.sub(r"(p\d?[05], author = \{Ada Okafor)", r"\1 and Wen, L.", many_papers(25))
    crowd = " and ".join(f"Given{n} Family{n}" for n in range(120))
    bib += f"@article{{crowd, author = {{{crowd} and Li Wen}}, title = {{Crowd}}, year = 2005}}"
    page = "# Papers\n\n:::{publications}\n:::\n"
    write_files(root, {**LAB, "conf.py": CONF, "refs.bib": bib, "all.md": page})
    whole = build(root)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("scholarfolio.content.lists.PART_SIZE", 10)
        return {"whole": whole, "split": build(root, "dirhtml")}


LISTS = [
    ("whole", "all.html"),
    ("split", "all/"),
    ("split", "all-part-2/"),
    ("split", "all-part-3/"),
]


@pytest.mark.parametrize(("site", "path"), LISTS)
def test_a_labs_list_filters_by_member_and_all_agrees(visit, lab, site, path):
    page = visit(lab[site], path)
    before, has_contents = (bars(page), headings(page)), "part" not in path
    page.locator(".sf-filter").get_by_label("All people").select_option("Li Wen")
    assert_all_agree(page, 6, 26, has_contents=has_contents)
    assert page.url.endswith("?person=li-wen")
    page.reload()
    assert_all_agree(page, 6, 26, has_contents=has_contents)
    assert downloaded(page) == lab[site].read("people/li-wen/publications.bib")
    page.locator('.sf-chart [value="2009"]').click()
    assert_all_agree(page, 1, 26, has_contents=has_contents)
    assert keys(downloaded(page)) == ["p20"]

    page.get_by_label("Filter publications").fill("zzz")
    assert_all_agree(page, 0, 26, has_contents=has_contents)
    expect(page.get_by_text("No publication matches.")).to_be_visible()
    page.get_by_role("button", name="Clear the filter").click()
    expect(page.locator(STATUS)).to_have_text("26 of 26 publications")
    assert (bars(page), headings(page)) == before
    assert page.url.endswith(path)
    assert len(keys(downloaded(page))) == 26
    expect(page.locator(".sf-pager:visible")).to_have_count(2 * (site == "split"))


@pytest.mark.parametrize(("site", "path"), LISTS[:2])
def test_the_address_and_the_list_agree_through_back_and_forward(visit, lab, site, path):
    page = visit(lab[site], f"{path}?tag=even")
    assert_all_agree(page, 13, 26)
    page.locator(".sf-contents").get_by_role("link", name="2024").click()
    page.get_by_label("Filter publications").fill("number20x")
    assert_all_agree(page, 1, 26)
    assert page.url.endswith("?tag=even&q=number20x")
    page.go_back()
    assert_all_agree(page, 13, 26)
    expect(page.get_by_label("Filter publications")).to_have_value("")
    page.go_forward()
    assert_all_agree(page, 1, 26)


def test_a_choice_that_the_list_lacks_leaves_the_address(visit, lab):
    page = visit(lab["whole"], "all.html?year=1999&tag=odd&from=mail")
    assert_all_agree(page, 12, 26)
    assert page.url.endswith("?tag=odd&from=mail")


def test_a_split_list_says_when_it_is_loading_or_has_failed(visit, lab):
    page, held = visit(lab["split"], "all/"), []
    page.route("**/all-part-3/", lambda route: held.append(route), times=2)
    with page.expect_request("**/all-part-3/"):
        page.get_by_label("Filter publications").fill("number23x")
    expect(page.locator(STATUS)).to_have_text("Loading…")
    expect(page.get_by_text("No publication matches.")).to_be_hidden()
    held[0].abort()
    expect(page.locator(STATUS)).to_have_text("Part of this list could not be loaded.")
    expect(page.locator(".sf-pager:visible")).to_have_count(2)
    with page.expect_request("**/all-part-3/"):
        page.get_by_role("button", name="Try again").click()
    expect(page.locator(STATUS)).to_have_text("Loading…")
    held[1].fulfill(content_type="text/html", body="<p>Sign in to use this network.</p>")
    expect(page.locator(STATUS)).to_have_text("Part of this list could not be loaded.")
    page.get_by_label("Filter publications").fill("number23")
    assert_all_agree(page, 1, 26)


def test_many_matches_in_a_split_list_come_in_steps(visit, make_site, monkeypatch):
    monkeypatch.setattr("scholarfolio.content.lists.PART_SIZE", 150)
    files = {
        "index.md": f"{ADA}:::{{publications}}\n:group-by: none\n:::",
        "refs.bib": many_papers(210),
    }
    page = visit(make_site(files), "index-part-2.html?q=study")
    expect(page.locator(STATUS)).to_have_text("210 of 210 publications")
    assert len(keys(downloaded(page))) == 210
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".sf-paper-title")).to_have_text([f"Study number{n}x" for n in range(210)])


#: Gives a row's distance from the top of the window, once nothing has moved for twenty frames.
AT_REST = """async (row) => {
  let [top, still] = [NaN, 0];
  while (still < 20) {
    await new Promise(requestAnimationFrame);
    const now = row.getBoundingClientRect().top;
    [top, still] = [now, now === top ? still + 1 : 0];
  }
  return top;
}"""


@pytest.fixture(scope="module")
def long(tmp_path_factory):
    """260 papers below a long text, in one list and split in three."""
    root = tmp_path_factory.mktemp("long")
    files = {"conf.py": CONF, "index.md": ADA + "Words.\n\n" * 40, "refs.bib": many_papers(260)}
    write_files(root, files)
    whole = build(root)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("scholarfolio.content.lists.PART_SIZE", 100)
        return {"whole": whole, "split": build(root, "dirhtml")}


@pytest.mark.parametrize(("site", "query"), [("split", "?q=study"), ("whole", "?tag=even")])
def test_a_filtered_list_returns_to_the_readers_place(visit, long, site, query):
    page = visit(long[site], query)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    if site == "split":
        page.locator(".sf-publications .sf-more").click()
    row = page.locator(".sf-paper[data-tag=even]").nth(115)
    row.evaluate(AT_REST)
    row.evaluate("(row) => row.scrollIntoView({ block: 'center', behavior: 'instant' })")
    place = pytest.approx(row.evaluate(AT_REST), abs=3)
    page.reload()
    assert row.evaluate(AT_REST) == place
    # The reader scrolls on, and follows a link before the scroll has ended.
    top = row.evaluate("""(row) => {
      scrollBy({ top: 50, behavior: "instant" });
      row.querySelector("a").click();
      return row.getBoundingClientRect().top;
    }""")
    page.wait_for_url("**/papers/**")
    page.go_back()
    assert row.evaluate(AT_REST) == pytest.approx(top, abs=3)


@pytest.mark.parametrize("site", ["whole", "split"])
def test_a_shared_address_opens_at_the_filtered_list_or_its_anchor(visit, long, site):
    page = visit(long[site], "?tag=even")
    expect(page.locator(STATUS)).to_have_text("130 of 260 publications")
    expect(page.locator(STATUS)).to_be_in_viewport()
    last = page.locator(".sf-publications section:visible").last.get_attribute("id")
    heading = visit(long[site], f"?tag=even#{last}").locator(f'[id="{last}"] > h3')
    heading.evaluate(AT_REST)
    expect(heading).to_be_in_viewport()
    expect(visit(long[site]).locator("h1")).to_be_in_viewport()


@pytest.mark.parametrize("site", ["whole", "split"])
def test_a_bibtex_key_as_the_anchor_leads_to_its_row(visit, long, site):
    for number in (50, 230):
        row = visit(long[site], f"#p{number}").locator(".sf-paper", has_text=f"number{number}x")
        expect(row).to_be_in_viewport()


def test_an_old_address_keeps_its_anchor(visit, make_site):
    typed = "---\nredirect_from: /publications/\n---\n# Papers\n\n:::{publications}\n:::\n"
    site = make_site({"index.md": ADA, "publications.md": typed, "refs.bib": many_papers(60)})
    row = visit(site, "publications/#p50").locator(".sf-paper", has_text="number50x")
    expect(row).to_be_in_viewport()


def test_a_tag_is_one_choice_whatever_its_case(visit, make_site):
    bib = many_papers(12).replace("{odd}", "{Odd}", 2)
    page = visit(make_site({"index.md": ADA, "refs.bib": bib}), "?tag=Odd")
    expect(page.locator("[name=tag] option")).to_have_text(["All tags", "even", "odd"])
    expect(page.locator(SHOWN)).to_have_count(6)


def test_a_tag_is_one_choice_whatever_its_spelling(visit, make_site):
    bib = many_papers(12).replace("{odd}", "{Odd one}", 2).replace("{odd}", "{odd-one}")
    page = visit(make_site({"index.md": ADA, "refs.bib": bib}), "?tag=odd+one")
    expect(page.locator("[name=tag] option")).to_have_text(["All tags", "even", "odd-one"])
    expect(page.locator(SHOWN)).to_have_count(6)


def test_namesakes_are_told_apart_in_the_filter(make_site):
    files = {
        "index.md": "# Lab\n\n:::{publications}\n:::\n",
        "people/a.md": "---\nname: Wei Xu\nrole: Postdoc\n---\n",
        "people/b.md": "---\nname: Wei Xu\nrole: Student\n---\n",
        "refs.bib": "".join(
            f"@misc{{k{n}, title={{T{n}}}, people={{{'ab'[n % 2]}}}}}\n" for n in range(10)
        ),
    }
    choices = make_site(files).texts("index.html", ".sf-filter [name=person] option")
    assert choices == ["All people", "Wei Xu (Postdoc)", "Wei Xu (Student)"]


def test_the_filter_knows_a_members_native_name(visit, make_site):
    profile = "---\nname: Ada Okafor\nnative_name: 艾达\n---\n"
    page = visit(make_site({"index.md": profile, "refs.bib": many_papers(12)}), "?q=艾达+number11x")
    expect(page.locator(SHOWN)).to_have_count(1)


def test_a_styled_list_finds_given_names_and_keeps_its_numbers(visit, make_site, monkeypatch):
    monkeypatch.setattr("scholarfolio.content.lists.PART_SIZE", 10)
    typed = f"{ADA}:::{{publications}}\n:style: apa\n:numbered:\n:::"
    bib = many_papers(25).replace("p22, author = {", "p22, author = {Dana Pellow and ")
    page = visit(make_site({"index.md": typed, "refs.bib": bib}), "?q=dana")
    expect(page.locator(f"{SHOWN} .sf-authors")).to_contain_text("Pellow, D.")
    expect(page.locator(f"{SHOWN} .sf-number")).to_have_text("[23]")


@pytest.mark.parametrize("part_size", [10, 1000])
def test_counted_headings_say_how_many_are_shown(visit, make_site, monkeypatch, part_size):
    monkeypatch.setattr("scholarfolio.content.lists.PART_SIZE", part_size)
    typed = f"{ADA}:::{{publications}}\n:group-by: type\n:counted:\n:::"
    page = visit(make_site({"index.md": typed, "refs.bib": many_papers(25)}), "?q=number22x")
    heading = page.locator(".sf-publications h2:visible")
    expect(heading).to_contain_text("(1)")
    page.get_by_label("Filter publications").fill("number2")
    expect(heading).to_contain_text("(6)")
    page.get_by_role("button", name="Clear the filter").click()
    expect(heading).to_contain_text("(25)")


def test_no_choice_is_clipped_on_a_phone(visit, lab):
    page = visit(lab["whole"], "all.html", viewport={"width": 390, "height": 800})
    spare = page.locator(".sf-filter select").evaluate_all(
        """(menus) => menus.map((menu) => {
          const width = menu.offsetWidth;
          menu.style.cssText = "flex: none; max-width: none";
          return width - menu.offsetWidth;
        })"""
    )
    assert len(spare) == 3 and min(spare) >= 0
