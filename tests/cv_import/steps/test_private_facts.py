"""Invented private facts, as CVs state them, stay out of all that is published."""

import pytest
from imported_cv import import_cv, import_section

JOB = "## Employment\n\nLecturer, Example University, 2020 - 2024\n"
#: A line, and the words of it that must not be published.
FACTS = [
    ("Mobile: +44 7700 900123", "7700 900123"),
    ("(555) 010-4477", "010-4477"),
    ("Tel. 0151 23456789", "23456789"),
    ("06 39 98 12 34", "39 98 12"),
    ("Cell 5550104477", "5550104477"),
    ("Home address: Rose Cottage, Little Snoring", "Rose Cottage"),
    ("14 Larkspur Lane, Sampleton", "Larkspur"),
    ("Lindenstraße 12, 12345 Beispielstadt", "Lindenstraße"),
    ("12 rue des Lilas, 75000 Exempleville", "Lilas"),
    ("Date of birth: 3 March 1984", "March 1984"),
    ("Born 3 March 1984 in Sampleton", "March 1984"),
    ("Geburtsdatum: 03.04.1984", "1984"),
    ("Née le 3 mars 1984", "1984"),
    ("Nationality: Ruritanian", "Ruritanian"),
    ("Citizenship: Ruritania and Freedonia", "Freedonia"),
    ("Ruritanian citizen", "Ruritanian"),
    ("Visa status: F-1", "F-1"),
    ("US permanent resident", "permanent resident"),
    ("Married, two children", "two children"),
    ("Familienstand: verheiratet", "verheiratet"),
    ("Children: Mia (2016) and Tom (2019)", "Mia"),
    ("Maternity leave, 2016 - 2017", "aternity"),
    ("2019: Elternzeit", "Elternzeit"),
    ("Referees: Prof. Li Wen, li.wen@example.edu", "li.wen@"),
]
PLACES = {
    "head": "# Ada Okafor\n\n{}\n\n" + JOB,
    "contact": "# Ada Okafor\n\n" + JOB + "\n## Contact\n\n{}",
    "personal": "# Ada Okafor\n\n" + JOB + "\n## Personal details\n\n{}",
    "unknown heading": "# Ada Okafor\n\n" + JOB + "\n## Miscellaneous\n\n- {}",
    "under a job": "# Ada Okafor\n\n" + JOB + "\n- {}",
}


@pytest.mark.parametrize("place", PLACES)
def test_a_private_line_is_private_wherever_it_stands(tmp_path, place):
    leaked, lost = [], []
    for number, (line, secret) in enumerate(FACTS):
        (folder := tmp_path / str(number)).mkdir()
        site = import_cv(folder, PLACES[place].format(line))
        leaked += [line] * (secret in site.public)
        lost += [line] * (secret not in site.public and secret not in site.private)
        assert site.entries()[0]["title"] == "Lecturer"
    assert (leaked, lost) == ([], [])


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        (
            "Postdoc, Example University, 2015 - 2018 (including 9 months of parental leave)",
            "Example University",
        ),
        (
            "Postdoc, Example University, 2015 - 2018; on parental leave for 9 months",
            "Example University",
        ),
        (
            "Postdoc, Example University, 2015 - 2018. I took parental leave. I built a tank.",
            "I built a tank",
        ),
    ],
)
def test_a_private_remark_leaves_its_entry_public(tmp_path, line, kept):
    site = import_section(tmp_path, "Employment", line)
    assert [(entry["title"], entry["when"]) for entry in site.entries()] == [
        ("Postdoc", "2015 - 2018")
    ]
    assert kept in site.public
    assert "parental" not in site.public
    assert "parental leave" in site.private


@pytest.mark.parametrize(
    ("heading", "line"),
    [
        ("Talks", "The effects of parental leave on wages, Example Seminar, 2021"),
        ("Teaching", "Gender: An Introduction, Example University, 2021"),
        ("Grants", "Dual citizenship and the modern state, Example Trust, 2021"),
        ("Outreach", "Citizen science day, Harbour Museum, 2021"),
        ("Employment", "Resident, Example Children's Hospital, 2019 - 2021"),
        ("Service", "Referee: Estuary Letters, 2021"),
        (
            "Publications",
            "Okafor, A. (2021). Married women and maternity leave. *Coasts*, 1, 4-5. doi:10.5555/0123-456-7890",
        ),
    ],
)
def test_work_on_such_subjects_is_public(tmp_path, heading, line):
    site = import_section(tmp_path, heading, line)
    assert len(site.entries() + site.papers) == 1
    assert not (site.root / "_private/index.md").exists()


def test_a_value_below_its_label_is_private(tmp_path):
    text = "Ada Okafor\n\nNationality\nRuritanian\nSpouse\nProfessor Li Wen\n\nEDUCATION\nPhD, 2019\n\nOTHER\n\nCitizenship:\n\nFreedonia\n"
    site = import_cv(tmp_path, text, ".txt")
    for secret in ("Ruritanian", "Li Wen", "Freedonia"):
        assert secret not in site.public
        assert secret in site.private


def test_a_biography_loses_only_its_private_sentences(tmp_path):
    text = "I study the tides of the sea and the creeks of the coast. I live with my wife and our two children. I like tea."
    site = import_section(tmp_path, "About me", text)
    assert "of the coast. I like tea." in site.read("index.md")
    assert "wife" not in site.public
    assert "my wife" in site.private


@pytest.mark.parametrize(
    "heading", ["## References", "## Referees", "References:", "## Referenzen"]
)
def test_referees_are_private_with_all_that_is_said_of_them(tmp_path, heading):
    text = f"# Ada Okafor\n\n{JOB}\n{heading}\n\n### Li Wen\n\nDean since 2019, Harbour College\n\nJo Moss, Sample Institute"
    site = import_cv(tmp_path, text)
    for secret in ("Li Wen", "Harbour College", "Jo Moss"):
        assert secret not in site.public
        assert secret in site.private


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("- Secret waves, Example Trust, 2026 - 2029 (pending)", "pending"),
        ("- Secret current in the ocean, Example Trust, submitted, 2026", "pending"),
        ("- Secret waves, Example Trust, 2024, not funded", "unfunded"),
        ("### Pending\n\n- Secret waves, Example Trust, 2026", "pending"),
        ("### Under review\n\n- Secret waves, Example Trust, 2026", "pending"),
        ("## Under review\n\n- Secret waves, Example Trust, 2026", "pending"),
        ("Pending: Other waves, 2026\n\nSecret waves, Example Trust, 2026", "pending"),
        ("## Current and pending support\n\n- Secret waves, Example Trust, 2045 - 2048", "pending"),
    ],
)
def test_a_proposal_is_a_private_grant(tmp_path, text, status):
    site = import_section(tmp_path, "Grants", f"- Open waves, Example Trust, 2019 - 2022\n\n{text}")
    assert [entry["title"] for entry in site.entries()] == ["Open waves"]
    assert "Secret" not in site.public
    secret = site.entries("_private/index.md")[-1]
    assert (secret["kind"], secret["title"][:6], secret["status"]) == ("grant", "Secret", status)


def test_a_proposal_with_no_date_is_private_too(tmp_path):
    site = import_section(tmp_path, "Grants", "### Submitted\n\n- Secret waves, Example Trust")
    assert "Secret" not in site.public
    assert "Secret waves" in site.private


def test_the_phone_and_the_address_join_the_private_profile(tmp_path, capsys):
    site = import_cv(
        tmp_path,
        f"# Ada Okafor\n\n14 Larkspur Lane, Sampleton | +1 555 010 4477 | ada@example.edu\n\n{JOB}",
    )
    assert site.front("_private/index.md") == {
        "address": "14 Larkspur Lane, Sampleton",
        "phone": "+1 555 010 4477",
    }
    assert site.front()["email"] == "ada@example.edu"
    assert site.read("_private/.gitignore").endswith("\n*\n")
    assert "_private: address, phone number." in capsys.readouterr().out
