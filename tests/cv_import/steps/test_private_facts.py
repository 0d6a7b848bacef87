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
    ("Resident of Sampleton (XY), 20004", "Sampleton"),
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


def assert_private(site, *secrets):
    assert [secret for secret in secrets if secret in site.public] == []
    assert [secret for secret in secrets if secret not in site.private] == []


@pytest.mark.parametrize(
    ("heading", "text", "secret"),
    [
        ("Other", "Passport No. K1234567", "K1234567"),
        ("Other", "SSN 123-45-6789", "6789"),
        ("Other", "Nationality – Ruritanian", "Ruritanian"),
        ("Other", "DOB 12/04/1979", "1979"),
        ("Grants", "Grants that I have applied for:\n\n- Coral, 2024\n- Kelp, 2025", "Kelp"),
        ("Other", "Driving licence no. OKAFO805030", "805030"),
        ("Other", "Authorized to work in Freedonia", "Freedonia"),
        ("Other", "Fecha y lugar de nacimiento: 7/7/1979, Villamuestra", "Villamuestra"),
        ("Other", "Husband’s name: Li Wen", "Li Wen"),
        ("Other", "Ada Okafor · 912 34 567", "912 34 567"),
        ("Other", "Permanent address:\n\nRose Cottage\n\nLittle Snoring", "Snoring"),
        ("Profile", "Sex: F\n\nReligion: none\n\nCategory: Freeholder", "Freeholder"),
        ("Personal details", "| | | |\n|-|-|-|\n| Date of birth | : | 14-08-1985 |", "1985"),
        ("Contact", "Fødselsdato | 14.08.1985", "1985"),
        ("Contact", "12 Elm St\\\nCollege Park, MD 20740", "College Park"),
        ("Contact", "[Home](https://maps.example.com/?q=Larkspur)", "Larkspur"),
        ("Contact", "Placement Director: Li Wen, li@example.edu", "Li Wen"),
        ("Employment", "Lecturer, Example University, 2020; part-time due to childcare", "childc"),
        ("Employment", "- 2017: Full-time parent", "parent"),
        ("Employment", "- 2017: Familienphase", "Familienphase"),
        ("Employment", "- Postdoc, 2022\n  - Wrote an NSF proposal on kelp (pending)", "kelp"),
        ("News", "- 2024-03-01: We submitted our ERC proposal on kelp.", "kelp"),
        ("Awards", "- Kelp Fellowship, 2025, under review", "Kelp"),
        ("Proyectos solicitados", "- Kelp, 2025", "Kelp"),
        ("Teaching", "- Optics, 2021\n\n## Pending\n\n- Kelp, NSF, 2025", "Kelp"),
        ("Grants", "- Kelp, Example Trust, 2025, decision expected in June", "Kelp"),
        ("Grants", "Pending:\n\n- Current trends\n- Kelp, Example Trust, 2025", "Kelp"),
        ("Grants", "| Year | Title | Funded? |\n|-|-|-|\n| 2024 | Kelp | No |", "Kelp"),
        ("Thesis committee and references", "Li Wen (chair)", "Li Wen"),
        ("Skills", "Python\n\nThese people will write on my behalf:\n\nLi Wen", "Li Wen"),
    ],
)
def test_a_fact_is_private_however_it_is_typed(tmp_path, heading, text, secret):
    assert_private(import_section(tmp_path, heading, text), secret)


@pytest.mark.parametrize(
    ("heading", "line"),
    [
        ("Grants", "Errors in submitted manuscripts, Example Trust, 2021"),
        ("Grants", "Why asylum claims are rejected, Example Trust, 2021"),
        ("Awards", "Harbour Fellowship (declined), 2021"),
        ("Service", "Member, Parental Leave Policy Committee, 2021"),
    ],
)
def test_a_private_word_in_a_name_hides_nothing(tmp_path, heading, line):
    site = import_section(tmp_path, heading, line)
    assert len(site.entries()) == 1
    assert not (site.root / "_private/index.md").exists()


def test_referees_with_no_heading_are_known_by_their_contacts(tmp_path):
    cards = "Li Wen, Dean\nHarbour College\nli@example.edu\n\nDr Jo Moss\n(555) 010-4477\nSampleton"
    text = f"Ada Okafor\n\nEDUCATION\nPhD, 2019\n\nSERVICE\n2020  Library committee\n\n{cards}\n"
    site = import_cv(tmp_path, text, ".txt")
    assert_private(site, "Li Wen", "Harbour College", "Jo Moss", "Sampleton")
    assert site.entries()[-1]["title"] == "Library committee"


def test_the_referees_of_one_job_do_not_hide_the_next_job(tmp_path):
    text = "2020 - 2024: Lecturer\n\nReferees: Li Wen\n\nJo Moss\n\n2015 - 2018: Postdoc"
    site = import_section(tmp_path, "Employment", text)
    assert_private(site, "Li Wen", "Jo Moss")
    assert [entry["title"] for entry in site.entries()] == ["Lecturer", "Postdoc"]


def test_a_form_is_private_as_a_whole_if_its_status_is_pending(tmp_path):
    form = "Title: {0}\n\nMajor Goals: To map {0}.\n\nStatus of Support: {1}\n\nNumber: {2}\n\n"
    text = form.format("Kelp", "Pending", "R01-22") + form.format("Coral", "Active", "R01-11")
    site = import_section(tmp_path, "Other Support", text)
    assert_private(site, "Kelp", "R01-22")
    assert "To map Coral" in site.public


def test_a_funder_in_capitals_does_not_end_the_pending_grants(tmp_path):
    grant = "R01 (Okafor)\t2026 - 2031\nNIH/NCI\nKelp forests"
    text = f"Ada Okafor\n\nEDUCATION\n\nPhD, 2019\n\nOTHER SUPPORT\n\nPENDING\n\n{grant}\n"
    assert_private(import_cv(tmp_path, text, ".txt"), "Kelp")
