"""A CV's headings are found, and keep their words and their order."""

import pytest
from imported_cv import import_cv

from scholarfolio.model.problems import UserError

BODY = {
    "Teaching": "Coastal Physics, Example University, 2021",
    "Odds and ends": "I keep bees.",
    "Education": "PhD in Physics, Example University, 2019",
    "Awards": "Gold Medal, 2020",
}


@pytest.mark.parametrize(
    ("heading", "ending"),
    [("## {}", ".md"), ("**{}**", ".md"), ("**3. {}:**", ".md"), ("{}\n--------", ".txt")],
)
def test_headings_are_known_by_their_look_and_keep_their_order(tmp_path, heading, ending):
    text = "Ada Okafor\n\n" + "".join(
        f"{heading.format(h)}\n\n{line}\n\n" for h, line in BODY.items()
    )
    site = import_cv(tmp_path, text, ending)
    assert site.headings == [f"## {heading}" for heading in BODY]
    assert [entry["kind"] for entry in site.entries()] == ["course", "education", "award"]


def test_capitals_that_only_styled_a_heading_are_undone(tmp_path):
    text = "ADA OKAFOR\n\nEDUCATION\nPhD, 2019\n\nNIH GRANTS AND FUNDING\nTides, 2020\n"
    site = import_cv(tmp_path, text, ".txt")
    assert site.headings == ["## Education", "## NIH Grants and Funding"]
    assert site.front()["name"] == "Ada Okafor"


def test_a_subheading_in_its_parents_look_keeps_the_parents_kind(tmp_path):
    text = """
        # Ada Okafor
        ## Education
        PhD, 2019
        ## Invited talks
        ## Local
        - Small waves, 2020
        ## International
        - Big waves, 2021
    """
    site = import_cv(tmp_path, text)
    assert site.headings == ["## Education", "## Invited talks", "### Local", "### International"]
    assert [entry["kind"] for entry in site.entries()] == ["education", "talk", "talk"]


def test_a_title_that_is_set_as_a_heading_is_an_entry(tmp_path):
    text = """
        # Ada Okafor
        ## Employment
        ### Lecturer
        Example University, 2020 - 2024
        ### Postdoc
        Sample Institute, 2017 - 2020
    """
    site = import_cv(tmp_path, text)
    assert site.headings == ["## Employment"]
    assert [(e["title"], e["at"]) for e in site.entries()] == [
        ("Lecturer", "Example University"), ("Postdoc", "Sample Institute"),
    ]  # fmt: skip


def test_a_heading_with_nothing_under_it_is_not_lost(tmp_path):
    text = "# Ada Okafor\n## Awards\nGold Medal, 2020\n## Winner of the island swim\n## Skills\nR"
    assert "Winner of the island swim" in import_cv(tmp_path, text).read("cv.md")


def test_the_headings_give_the_site_its_language(tmp_path):
    text = "# Ada Okafor\n## Ausbildung\nPromotion, März 2019\n## Lehre\nWellen, WS 2020/21"
    site = import_cv(tmp_path, text)
    assert 'language = "de"' in site.read("conf.py").splitlines()
    assert [entry["when"] for entry in site.entries()] == ["Mar 2019", "WS 2020/21"]


@pytest.mark.parametrize(
    "top",
    [
        "Curriculum Vitae\n\nDr. Ada Okafor, Ph.D.",
        "Curriculum Vitae of Ada Okafor",
        "Example University\n\nName: Ada Okafor",
        "Ada “Addy” Okafor | ada@example.edu",
        "ada okafor",
        "Ada Okafor (ada@example.edu)",
    ],
)
def test_the_name_is_found_among_titles_and_contacts(tmp_path, top):
    assert (
        import_cv(tmp_path, f"{top}\n\n## Awards\n\nGold Medal, 2020").front()["name"]
        == "Ada Okafor"
    )


def test_a_cv_with_no_name_asks_for_one(tmp_path):
    with pytest.raises(UserError, match=r"no name was found at the top of .*--name"):
        import_cv(tmp_path, "## Awards\n\nGold Medal, 2020")
    assert not (tmp_path / "site").exists()
    assert (
        import_cv(tmp_path, "## Awards\n\nGold Medal, 2020", name="Li Wen").front()["name"]
        == "Li Wen"
    )


def test_the_head_fills_the_profile(tmp_path):
    text = """
        # Ada Okafor (奥卡福)

        Lecturer in Physics, Example University

        ada [at] example.edu | [GitHub](https://github.com/aokafor) | ORCID: 0000-0002-1825-0097 | www.example.org/ada

        Research interests: tides, small waves

        ## About me

        I study how the tides of the sea shape the marshes and the creeks of a coast.

        ## Awards

        Gold Medal, 2020
    """
    site = import_cv(tmp_path, text)
    assert site.front() == {
        "name": "Ada Okafor",
        "native_name": "奥卡福",
        "role": "Lecturer in Physics",
        "affiliation": "Example University",
        "email": "ada [at] example.edu",
        "interests": ["tides", "small waves"],
        "links": {"github": "https://github.com/aokafor", "orcid": "0000-0002-1825-0097", "website": "https://www.example.org/ada"},
    }  # fmt: skip
    assert "\nI study how the tides" in site.read("index.md")
    assert site.headings == ["## Awards"]


def test_a_heading_between_ornaments_is_no_bullet(tmp_path):
    text = "Ada Okafor\n\n" + "".join(f"• {h}\t•\n\n{line}\n\n" for h, line in BODY.items())
    assert "## Education" in import_cv(tmp_path, text, ".txt").headings


def test_an_address_that_a_template_doubled_is_written_once(tmp_path):
    link = "[GitHub](https://github.com/https://github.com/example)"
    site = import_cv(tmp_path, f"# Ada Okafor\n\n{link}\n\n## Awards\n\nGold Medal, 2020")
    assert "github.com/example" in site.public
    assert "com/https" not in site.public


def test_a_large_name_is_found_after_a_sidebar(tmp_path):
    body = r"\section{Skills} Python \section{Languages} Igbo \par{\Huge Ada Okafor}\par\section{Awards} Gold Medal, 2020"
    site = import_cv(
        tmp_path, rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}", ".tex"
    )
    assert site.front()["name"] == "Ada Okafor"
