"""An item of a CV becomes an entry when its kind and its date are clear."""

import pytest
from imported_cv import import_cv, import_section


@pytest.mark.parametrize(
    ("heading", "line", "entry"),
    [
        ("Education", "PhD in Ecology, Evolution, and Tides, Example University, Sampleton, MN, 2011–2017",
         {"kind": "education", "title": "PhD in Ecology, Evolution, and Tides", "at": "Example University, Sampleton, MN", "when": "2011–2017"}),
        ("Education", "Example University, B.Sc. in Physics, 2009",
         {"kind": "education", "title": "B.Sc. in Physics", "at": "Example University", "when": "2009"}),
        ("Degrees", "MSc Geology (2014 - 2015, Example University)",
         {"kind": "education", "title": "MSc Geology", "at": "Example University", "when": "2014 - 2015"}),
        ("Employment", "2019 - present: Lecturer at Example College",
         {"kind": "position", "title": "Lecturer", "at": "Example College", "when": "2019 - present"}),
        ("Appointments", "07/15 - 03/18: Professor, Example University",
         {"kind": "position", "title": "Professor", "at": "Example University", "when": "07/2015 - 03/2018"}),
        ("Werdegang", "Okt. 2004 - Dez. 2009: Studium der Physik, Universität Beispielstadt",
         {"kind": "education", "title": "Studium der Physik", "at": "Universität Beispielstadt", "when": "Oct 2004 – Dec 2009"}),
        ("Grants and Awards", "Tides in teacups, Example Foundation; Co-PI ($348,416), 2020",
         {"kind": "grant", "title": "Tides in teacups", "at": "Example Foundation", "role": "Co-PI", "amount": "$348,416", "when": "2020"}),
        ("Grants and Awards", "Gold Medal, Example Society, 2018",
         {"kind": "award", "title": "Gold Medal", "at": "Example Society", "when": "2018"}),
        ("Funding", "Tides, Example Trust, No. CS-2027-132 (2021-2024)",
         {"kind": "grant", "title": "Tides", "at": "Example Trust", "number": "CS-2027-132", "when": "2021-2024"}),
        ("Invited talks", "“Waves, tides, and teacups.” Example Conference, Oslo, Norway, 3-5 June 2024 (keynote) [Slides](https://example.org/s)",
         {"kind": "talk", "title": "Waves, tides, and teacups", "at": "Example Conference", "where": "Oslo, Norway", "type": "keynote", "when": "3-5 June 2024", "slides": "https://example.org/s"}),
        ("Presentations", "2023: Northshore, Sampleton, Harbour College, Eastwold, Tide Meeting",
         {"kind": "talk", "title": "Northshore, Sampleton, Harbour College, Eastwold, Tide Meeting", "when": "2023"}),
        ("Talks", "Small waves. Tide Workshop 2019",
         {"kind": "talk", "title": "Small waves", "at": "Tide Workshop 2019", "when": "2019"}),
        ("Talks", "Small waves, Example Seminar, 28/03/22",
         {"kind": "talk", "title": "Small waves", "at": "Example Seminar", "when": "28/03/2022"}),
        ("Talks", "Small waves, Example Seminar, 03/04/22",
         {"kind": "talk", "title": "Small waves", "at": "Example Seminar, 03/04/22", "when": "2022"}),
        ("Teaching", "Teaching Assistant, GEO 110, Coastal Physics, Example University (FA04, SP05)",
         {"kind": "course", "title": "Coastal Physics", "at": "Example University", "role": "Teaching Assistant", "number": "GEO 110", "when": "Fall 2004, Spring 2005"}),
        ("Supervision", "Li Wen, PhD, now Postdoc at Example Labs (2018-2023)",
         {"kind": "mentoring", "title": "Li Wen", "degree": "PhD", "now": "Postdoc at Example Labs", "when": "2018-2023"}),
        ("Professional Societies", "Member, Example Geophysical Union, since 2015",
         {"kind": "membership", "title": "Example Geophysical Union", "role": "Member", "when": "since 2015"}),
        ("Talks", "“Small waves at sea,” Tide Conference 2012, July 16–20, 2012",
         {"kind": "talk", "title": "Small waves at sea", "at": "Tide Conference 2012", "when": "July 16–20, 2012"}),
        ("Talks", "**Coastal Congress** (2019)\\\n  *How small waves move sand*",
         {"kind": "talk", "title": "How small waves move sand", "at": "Coastal Congress", "when": "2019"}),
        ("Education", "BA in History, Example College at Wise (2001)",
         {"kind": "education", "title": "BA in History", "at": "Example College at Wise", "when": "2001"}),
        ("Employment", "Lecturer, Example College, Dublin, Ireland, 2020 - 2022",
         {"kind": "position", "title": "Lecturer", "at": "Example College, Dublin, Ireland", "when": "2020 - 2022"}),
        ("Highlights of a life", "Best Paper Prize, 2019",
         {"kind": "award", "title": "Best Paper Prize", "when": "2019"}),
    ],
)  # fmt: skip
def test_a_line_fills_the_fields_of_its_kind(tmp_path, heading, line, entry):
    assert import_section(tmp_path, heading, f"- {line}").entries() == [entry]


@pytest.mark.parametrize(
    ("heading", "line"),
    [
        ("Service", "Reviewer for the Journal of Invented Coasts"),
        ("Service", "Reviewer: TIDE 2023, WAVE 2024"),
        ("Teaching", "ECON 2010 Principles of Economics"),
        ("Awards", "A purse of $2000 from a friend"),
        ("Odds and ends", "Swam round the island, 2019"),
        ("Skills", "Python (since 2012)"),
    ],
)
def test_an_item_with_no_clear_kind_or_date_stays_as_typed(tmp_path, heading, line):
    site = import_section(tmp_path, heading, f"- {line}")
    assert site.entries() == []
    assert f"## {heading}\n\n- {line}" in site.read("cv.md").replace("\\$", "$")


def titles_and_dates(site):
    return [(entry["title"], entry.get("at"), entry["when"]) for entry in site.entries()]


def test_an_empty_cell_for_the_year_means_as_above(tmp_path):
    table = """
        | Year | Prize |
        |---|---|
        | 2021 | Gold Medal |
        | | Silver Medal |
        | | Bronze Medal |
        | 2019 | Tin Medal |
    """
    found = titles_and_dates(import_section(tmp_path, "Awards", table))
    assert [(title[:4], when) for title, _, when in found] == [
        ("Gold", "2021"), ("Silv", "2021"), ("Bron", "2021"), ("Tin ", "2019"),
    ]  # fmt: skip


def test_a_year_as_a_subheading_dates_its_items(tmp_path):
    text = "### 2024\n\n- Small waves\n- Big waves\n\n### 2022\n\n- No waves"
    assert titles_and_dates(import_section(tmp_path, "Talks", text)) == [
        ("Small waves", None, "2024"), ("Big waves", None, "2024"), ("No waves", None, "2022"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "text",
    [
        "**Lecturer**\t2020 - 2024\nExample University\n\n**Postdoc**\t2017 - 2020\nSample Institute",
        "Lecturer\nExample University\t2020 - 2024\n\nPostdoc\nSample Institute\t2017 - 2020",
        "Example University\t2020 - 2024\nLecturer\n\nSample Institute\t2017 - 2020\nPostdoc",
        "2020 - 2024\nLecturer, Example University\n\n2017 - 2020\nPostdoc, Sample Institute",
        "Title: Lecturer\nEmployer: Example University\nPeriod: 2020 - 2024\n\nTitle: Postdoc\nEmployer: Sample Institute\nPeriod: 2017 - 2020",
    ],
)
def test_the_lines_of_an_item_may_come_in_any_order(tmp_path, text):
    site = import_cv(tmp_path, f"Ada Okafor\n\nEMPLOYMENT\n\n{text.replace('**', '')}\n", ".txt")
    assert titles_and_dates(site) == [
        ("Lecturer", "Example University", "2020 - 2024"),
        ("Postdoc", "Sample Institute", "2017 - 2020"),
    ]


def test_jobs_share_the_institution_above_them_and_keep_their_bullets(tmp_path):
    text = """
        **Example University**

        - Professor, 2020 - present
          - Built a wave tank in 2021.
        - Lecturer, 2012 - 2020
    """
    site = import_section(tmp_path, "Experience", text)
    assert titles_and_dates(site) == [
        ("Professor", "Example University", "2020 - present"),
        ("Lecturer", "Example University", "2012 - 2020"),
    ]
    assert site.entries()[0]["text"] == "- Built a wave tank in 2021."


def test_a_line_of_dated_names_becomes_an_entry_each(tmp_path):
    site = import_section(
        tmp_path, "Advising", "Doctoral: Li Wen (2018); Jo Moss (2015); Kit Orrin (2010)"
    )
    assert [(e["title"], e["when"]) for e in site.entries()] == [
        ("Li Wen", "2018"), ("Jo Moss", "2015"), ("Kit Orrin", "2010"),
    ]  # fmt: skip
    assert "Doctoral:" in site.read("cv.md")


def test_a_degree_has_its_thesis_and_its_adviser(tmp_path):
    text = "PhD, Example University, 2019\\\nThesis: “Ebb and flow”\\\nAdvisor: Li Wen"
    (entry,) = import_section(tmp_path, "Education", text).entries()
    assert (entry["thesis"], entry["with"]) == ("Ebb and flow", "Li Wen")


def test_an_institution_over_several_jobs_is_theirs_and_no_heading(tmp_path):
    text = """
        **Example University**

        | | |
        |--|--|
        | 2023-on | Professor |
        | 2019-2023 | Lecturer |
        | 2015-2019 | **Fellow**, Other College |
        """
    site = import_section(tmp_path, "Employment", text)
    assert titles_and_dates(site) == [
        ("Professor", "Example University", "2023-present"),
        ("Lecturer", "Example University", "2019-2023"),
        ("Fellow", "Other College", "2015-2019"),
    ]


def test_an_award_that_its_winner_declined_is_published(tmp_path):
    site = import_section(tmp_path, "Grants and Awards", "- Tide Scholarship (declined), 2021")
    assert [entry["kind"] for entry in site.entries()] == ["award"]
