"""papers/<slug>.md adds to a paper's own page, at that page's address."""

import pytest
from blog_samples import BASE, BLOG
from support import CONF, build, write_files

WAVE = "papers/wave/index.html"


@pytest.fixture(scope="module", params=["html", "dirhtml"])
def site(request, tmp_path_factory):
    root = tmp_path_factory.mktemp("papers")
    write_files(root, {"conf.py": f'{CONF}html_baseurl = "{BASE}"', **BLOG})
    return build(root, request.param)


def test_the_text_follows_the_abstract_under_the_papers_title(site):
    assert site.problems == site.dead_links() == []
    assert len(site.page(WAVE).select("h1")) == len(site.page(WAVE).select("h1 math")) == 1
    headings = [text.rstrip("#") for text in site.texts(WAVE, "main h2")]
    assert headings == ["Abstract", "Method", "BibTeX", "Projects", "People", "Cite"]
    assert site.texts(WAVE, ".sf-paper-head .sf-actions a") == ["Code", "Demo", "Cite"]
    assert site.texts("papers/big/index.html", "h1, main h2") == ["An Atlas", "Notes#", "Cite"]


def test_no_anchor_comes_twice(site):
    ids = [tag["id"] for tag in site.page(WAVE).select("[id]")]
    assert len(ids) == len(set(ids))
    cite = site.page(WAVE).select(".sf-paper-head .sf-actions a")[-1]["href"]
    assert site.page(WAVE).select_one(f"{cite} pre")


def test_affiliations_go_by_position_even_between_namesakes(site):
    assert site.texts(WAVE, ".sf-paper-head .sf-authors") == ["Ada Okafor*1,2, Bo Li1, Bo Li2"]
    assert site.texts(WAVE, ".sf-affiliations li") == ["1Example University", "2Example <Labs>"]
    assert site.texts("papers/big/index.html", ".sf-affiliations li") == ["Example University"]


def test_the_head_is_a_papers(site):
    tags = {
        t.get("name", t.get("property")): t.get("content") for t in site.page(WAVE).select("meta")
    }
    assert tags["citation_journal_title"] == "Seas"
    assert tags["description"] == "One video gives every wave."
    assert tags["og:url"] == f"{BASE}papers/wave/"
    assert tags["og:image"].endswith(site.page(WAVE).select_one(".sf-paper-teaser img")["src"][5:])
    assert site.read("sitemap.xml").count("papers/wave") == 1


def test_it_is_in_no_menu_and_its_old_addresses_lead_on(site):
    assert site.texts("index.html", "nav a[href*=papers]") == []
    assert "../papers/wave/" in site.read("papers/wave.html")
    assert "refresh" in site.read("papers/index.html")


def test_other_pages_stay_and_a_rebuild_follows_the_bib(make_site):
    page = "---\naffiliations:\n  Here: 1, 4, x\n---\n# Notes\nWords."
    bib = "@misc{Other, title={Tides}, author={Ada Okafor}, year=2020}"
    files = {"index.md": "# Lab", "refs.bib": bib, "papers/foo.md": page, "papers/Other.md": "# O"}
    site = make_site(files)
    assert site.texts("papers/foo.html", "h1") == ["Notes#"]
    assert site.texts("index.html", "nav a[href*=papers]") != []
    assert "rename it to papers/other.md" in site.log
    write_files(site.root, {"refs.bib": bib.replace("Other", "foo")})
    site = build(site.root)
    assert site.texts("papers/foo/index.html", "h1, main h2")[:2] == ["Tides", "Notes#"]
    assert len(site.problems) == 2
    for problem in site.problems:
        assert problem.startswith("papers/foo.md:3") and "not the position of an author" in problem
    write_files(site.root, {"refs.bib": bib})
    site = build(site.root)
    assert site.texts("papers/foo.html", "h1") == ["Notes#"]
    assert not (site.out / "papers/foo").exists()


def test_a_hero_there_is_a_problem_and_keeps_its_words(make_site):
    page = ":::{hero} Headline\nWords.\n:::"
    site = make_site({"index.md": "# Lab", "refs.bib": "@misc{a, title={T}}", "papers/a.md": page})
    assert [p[:43] for p in site.problems] == ["papers/a.md:1: WARNING: a paper's page open"]
    assert site.texts("papers/a/index.html", "h1") == ["T"]
    assert "Headline Words." in site.text("papers/a/index.html")


def test_a_page_in_its_folder_is_reached_from_it_and_makes_no_menu(make_site):
    files = {"papers/a/index.md": "Words.", "papers/a/proofs.md": "# Proofs"}
    site = make_site({"index.md": "# Lab", "refs.bib": "@misc{a, title={T}}", **files})
    assert site.problems == site.dead_links() == []
    assert site.texts("index.html", "nav a[href*=papers]") == []
    assert site.texts("papers/a/index.html", "main a[href*=proofs]") == ["Proofs"]
