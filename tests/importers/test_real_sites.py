"""Three people's real sites, read in place. Their images and PDFs were left out."""

import re

import pytest
from support import corpus

COUNTS = {
    "al-folio": {"Publications": 13, "News items": 6},
    "academicpages": {"Publications": 7, "Talks": 23},
    "hugoblox": {"Publications": 20, "Talks": 2, "News items": 4, "Courses": 6},
}
SAMPLES = (
    r"Einstein|Paper Title Number|GitHub University|Lorem ipsum|Hugo ?Blox|hugo-blox|Blog Post n"
)


@pytest.fixture(scope="module", params=COUNTS)
def site(request, move_in):
    return move_in(corpus("sites") / request.param)


def test_everything_comes_over(site):
    assert site.counts.items() >= COUNTS[site.old.name].items()
    assert len(site.papers) == site.counts["Publications"]
    assert not site.counts.keys() & {"Posts", "Projects"}


def test_no_paper_gains_a_badge_that_it_did_not_have(site):
    badges = sum(bool(paper.abbr) for paper in site.papers.values())
    assert badges == (13 if site.old.name == "al-folio" else 0)


def test_there_is_no_problem_and_each_absent_file_is_a_note(site):
    absent = {note.rpartition("/")[2] for note in site.reported("MISSING")}
    assert site.built.problems == []
    assert set(re.findall(r'note: .*[/"]([^/"]+)" is missing', site.built.log)) == absent


def test_no_sample_or_template_tag_shows(site):
    for path in site.built.out.rglob("*.html"):
        page = site.built.page(path)
        for bibtex in page.select("pre"):
            bibtex.decompose()
        for main in page.select("main"):
            assert not re.search(rf"{SAMPLES}|\{{[{{%:]|\{{style|:::|&[a-z]+;", main.get_text()), (
                path
            )


def test_old_paper_and_talk_addresses_redirect(site):
    pages = [*site.old.glob("_publications/*"), *site.old.glob("_talks/*")]
    urls = [re.search(r"permalink: (\S+)", page.read_text("utf-8"))[1] for page in pages]
    urls += [
        f"/publications/{p.parent.name}/" for p in site.old.glob("content/publications/*/index.md")
    ]
    targets = {site.follow(url) for url in urls}
    assert len(targets) == {"al-folio": 0, "academicpages": 30, "hugoblox": 20}[site.old.name]
    assert site.follow("/publications/") == "publications.html"
