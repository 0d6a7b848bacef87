"""Windows, tags, numbers, marks and styles are the same on a page and in its documents."""

import re

import docx
import pytest
from paperwork import LAB, TODAY
from pypdf import PdfReader
from support import CONF, build, write_files

TITLES = ["Salix", "Ebb", "Neap", "Brine", "Musings", "Soon", "Professor", "Tides 101", "Tides 001", "keynote", "Gap years", "Dateless", "Dana Pellow, PhD"]  # fmt: skip
LISTS = {
    "{publications}\n:since: 2024\n:until: 2025": "Salix|Ebb|Neap",
    "{publications}\n:since: June 2025": "Soon|Ebb",
    "{publications}\n:until: Jan 2024": "Brine",
    "{publications}\n:since: 2026\n:until: 2026": "Soon",
    "{publications}\n:while-members:": "Soon|Salix|Ebb|Neap",
    "{publications}\n:selected: or-latest\n:limit: 1": "Soon",
    "{entries} talk\n:since: 2025\n:until: 2025": "keynote",
    "{entries} talk\n:since: 2025-03-04": "Gap years",
    "{entries} talk\n:tags: Invited": "keynote",
    "{entries} mentoring\n:until: 2000": "Dana Pellow, PhD",
    "{entries} position\n:brief:": "Professor",
    "{entries} course, position\n:since: 2025\n:group-by: type": "Tides 101|Professor",
}
PAGES = {
    "marks": "{publications}\n:people: all\n:mark: Students, mentees\n:numbered: down\n:counted:\n:until: 2025",
    "ieee": "{publications}\n:style: ieee\n:mark: Students\n:papers: a25, d19",
    "house": "{publications}\n:style: house\n:papers: d19",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    pages = {f"list{n}": text for n, text in enumerate(LISTS)} | PAGES
    files = {
        f"{name}.md": f"---\ndownloads: pdf, docx\n---\n# List\n:::{text}\n:::\n"
        for name, text in pages.items()
    }
    root = tmp_path_factory.mktemp("lists")
    write_files(root, {**LAB, **files, "conf.py": CONF + 'scholarfolio_style = "apa"'})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SOURCE_DATE_EPOCH", TODAY)
        built = build(root)
    assert built.problems == []
    return built


def forms(site, name):
    """The words of the page, its PDF and its Word file."""
    page = site.page(f"{name}.html").main
    for hidden in page.select("details, .sf-filter"):
        hidden.decompose()
    pdf = " ".join(page.extract_text() for page in PdfReader(site.out / f"{name}.pdf").pages)
    word = " ".join(each.text for each in docx.Document(site.out / f"{name}.docx").paragraphs)
    return [" ".join(text.split()) for text in (page.get_text(), pdf, word)]


@pytest.mark.parametrize(("number", "expected"), list(enumerate(LISTS.values())), ids=list(LISTS))
def test_what_a_list_holds(site, number, expected):
    for text in forms(site, f"list{number}"):
        assert "|".join(re.findall("|".join(TITLES), text)) == expected


def test_marks_numbers_and_counts(site):
    page, pdf, word = forms(site, "marks")
    for text in (page, pdf, word):
        assert "Okafor, A.*, Wen, L.‡, & Pellow, D. Q.§ (2025)" in text
        assert "Orrin, K.‡" in text
        assert "* Equal contribution ‡ Students § Mentee" in text
        assert "2025 (2)" in text
    assert re.findall(r"\[(\d)\]", page) == re.findall(r"\[(\d)\]", pdf) == list("4321")


def test_a_style_keeps_people_italics_mathematics_and_links(site):
    row = site.page("ieee.html").select_one(".sf-paper")
    assert [each.text for each in row.select("a strong")] == ["A. Okafor", "L. Wen"]
    assert row.select_one(".sf-paper-title a i").text == "Salix"
    assert row.select(".sf-paper-title math")
    for text in forms(site, "ieee")[:2]:
        assert re.search(r"\[1\] ?A. Okafor\*, L. Wen‡, and D. Q. Pellow, “Tides of Salix", text)
        assert re.search(
            r"\[2\] ?A. Okafor, K. Orrin‡, and O. Ames, Brine. Salt Press, 2019.", text
        )
    assert all("Ada Okafor, Kit Orrin, Old Ames" in text for text in forms(site, "house"))


def test_the_sites_style_is_in_the_cv_and_on_a_papers_page(site):
    cited = "Okafor, A., Orrin, K., & Ames, O. (2019). Brine. Salt Press."
    pages = PdfReader(site.out / "people/ada/cv.pdf").pages
    assert cited in " ".join(" ".join(page.extract_text() for page in pages).split())
    assert site.texts("papers/d19/index.html", ".sf-citation p") == [cited]


def test_mistakes_name_their_line_and_the_choices(make_site):
    options = ":since: soonish\n:style: apaa\n:mark: Studnets\n:numbered: sideways"
    page = (
        f"# A\n:::{{publications}}\n{options}\n:::\n:::{{posts}}\n:since: 2025\n:until: 2024\n:::"
    )
    problems = "\n".join(make_site({**LAB, "a.md": page}).problems)
    for expected in (
        'a.md:3: .*"soonish" is not a date',
        'a.md:4: .*did you mean "apa"',
        'a.md:2: .*did you mean "Students"',
        "a.md:6: .*up, down",
        'a.md:10: .*"2024" is before "2025"',
    ):
        assert re.search(expected, problems)
