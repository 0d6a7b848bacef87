"""export support, trainees and entries, NSF's advisers, and --pages."""

import csv
import re

import docx
import openpyxl
import pytest
from paperwork import TODAY
from pypdf import PdfReader
from support import CONF, run_cli, write_files

from scholarfolio.model.problems import UserError


def entry(kind, title, **options):
    lines = "".join(f":{name.rstrip('_')}: {value}\n" for name, value in options.items())
    return f":::{{{kind}}} {title}\n{lines}:::\n\n"


def paper(key, authors, year=2025):
    return f"@article{{{key}, author={{{authors}}}, title={{Paper {key}}}, journal={{J}}, year={year}}}\n"


@pytest.fixture
def site(tmp_path, monkeypatch):
    def write(*entries, **files):
        profile = "---\nname: Ada Okafor\naffiliation: Example University\n---\n"
        base = {"conf.py": CONF, "index.md": profile, "work.md": "# Work\n\n" + "".join(entries)}
        write_files(tmp_path / "site", base | files)
        monkeypatch.chdir(tmp_path / "site")

    monkeypatch.setenv("SOURCE_DATE_EPOCH", TODAY)
    return write


def rows_of(file):
    return list(csv.DictReader(file.read_text("utf-8-sig").splitlines(keepends=True)))


def noted(said):
    """The first quoted words of each note."""
    return sorted(re.findall(r'(?m)^Note: [^"\n]*"([^"]+)"', said))


GRANTS = (
    entry("grant", "Running", when="2024 - 2028", amount="$1.2M", share="25%", number="A-1"),
    entry("grant", "Not begun", when="2027 - 2029", amount="£250k", share="£50k"),
    entry("grant", "Ended", when="2010 - 2013", amount="1.200.000 €"),
    entry("grant", "Ended lately", when="2022 - 2024", amount="EUR 50,000"),
    entry("grant", "Proposed", amount="$300,000", status="pending"),
)


def test_support_has_three_parts_each_with_its_total(site, export):
    site(*GRANTS)
    file, said = export("support", "s.csv")
    assert [(row["Status"].split()[0], row["Title"]) for row in rows_of(file)] == [
        ("Current", "Not begun"), ("Current", "Running"),
        ("Current", "Total: £250,000 + $1,200,000; share: £50,000 + $300,000"),
        ("Pending", "Proposed"), ("Pending", "Total requested: $300,000"),
        ("Completed", "Ended lately"), ("Completed", "Ended"), ("Completed", "Total: €1,250,000"),
    ]  # fmt: skip
    assert "Note" not in said and "5 entries" in said
    file, _ = export("support", "s.docx", "--since", "5 years ago")
    text = "\n".join(each.text for each in docx.Document(file).paragraphs)
    order = "Current support.*Running.*Pending support.*Proposed.*Completed support.*€50,000"
    assert re.search(order, text, re.DOTALL) and "1.200.000" not in text


def test_support_names_all_that_it_leaves_out(site, export):
    site(
        entry("grant", "Undated", amount="$1"),
        entry("grant", "Declined", when=2025, status="unfunded"),
        entry("grant", "Unpriced", when=2026),
        entry("award", "Fellowship", when=2025, amount="$9"),
        f"::::{{only}} html\n{entry('grant', 'Web only', when=2025)}::::\n",
        f"<!--\n{entry('grant', 'Commented', when=2025)}-->\n",
        **{
            "next.md": "---\ndraft: true\n---\n" + entry("grant", "Drafted", when=2026),
            "_drafts/old.md": entry("grant", "Among drafts"),
            "_private/x.md": "---\ndraft: true\n---\n" + entry("grant", "Private draft"),
        },
    )
    file, said = export("support", "s.md")
    left_out = ["Among drafts", "Commented", "Declined", "Drafted", "Fellowship", "Private draft"]
    assert noted(said) == [*left_out, "Undated", "Unpriced", "Web only"]
    assert "Unpriced" in (text := file.read_text("utf-8")) and text.count("None") == 2


def test_an_amount_in_doubt_gives_a_problem_and_no_total(site, export):
    site(GRANTS[0], entry("grant", "Vague", when=2026, amount="$5k a year"))
    file, said = export("support", "s.md")
    assert re.search(r'(?m)^work.md:\d+: a total .*"\$5k a year"', said)
    assert "Total" not in file.read_text("utf-8")


def test_a_members_support_has_shared_grants_and_names_those_of_nobody(site, export):
    site(
        entry("grant", "The lab's", when=2026, amount="$1"),
        **{
            "index.md": "# Lab\n",
            "people/ada/index.md": "---\nname: Ada Okafor\n---\n"
            + entry(
                "grant", "Joint", when=2026, amount="$100", share="$60", role="PI", people="li"
            ),
            "people/li/index.md": "---\nname: Li Wen\n---\n",
        },
    )
    file, said = export("support", "s.csv", "--person", "li")
    joint = rows_of(file)[0]
    assert (joint["Title"], joint["Share"], joint["People"]) == ("Joint", "", "Ada Okafor")
    assert joint["Role"] == "" and noted(said) == ["The lab's"]


TRAINEES = (
    entry("mentoring", "Dana Pellow", degree="PhD", when="2018 - 2023", thesis="*Tides*", now="Lecturer, Harbour College"),
    entry("mentoring", "Postdoc: Orrin, Kit", when="2024 - present"),
    entry("mentoring", "Doctoral student", people="li", when="2020 - present"),
    entry("mentoring", "Jo Moss (MSc)", when=2021),
    entry("mentoring", "Jay Moss, Ph.D. student", when="2025 - present"),
    entry("mentoring", "Five summer students", when=2022),
    entry("mentoring", "Una Lost", degree="PhD", role="Committee member"),
    entry("mentoring", "Mei Ma", when=2019),
)  # fmt: skip
OTHERS = {
    "people/li.md": "---\nname: Li Wen\nuntil: 2025\nnow: Example Labs\n---\n",
    "people/noor.md": "---\nname: Noor Vale\ngroup: Students\n---\n",
    "refs.bib": paper("a", "Pellow, D. and Okafor, Ada and Wen, Li")
    + paper("b", "Pellow, Dana Q. and Orrin, K. and Okafor, Ada", 2024)
    + paper("c", "Moss, J. and Okafor, Ada")
    + paper("d", "Pellow, Derek and Okafor, Ada"),
}


def test_trainees_have_their_degree_years_thesis_place_and_joint_papers(site, export):
    site(*TRAINEES, **OTHERS)
    file, said = export("trainees", "t.csv")
    rows = {row["Name"]: row for row in rows_of(file)}
    columns = ("Degree", "Start", "End", "Thesis", "Now", "Papers")
    assert [rows["Dana Pellow"][each] for each in columns] == [
        "PhD", "2018", "2023", "Tides", "Lecturer, Harbour College", "Paper a (J, 2025)\nPaper b (J, 2024)",
    ]  # fmt: skip
    assert (rows["Li Wen"]["End"], rows["Li Wen"]["Now"]) == ("2025", "Example Labs")
    assert {name: row["Joint papers"] for name, row in rows.items()} == {
        "Dana Pellow": "2", "Kit Orrin": "1", "Li Wen": "1", "Jo Moss": "0", "Jay Moss": "0",
        "Five summer students": "", "Una Lost": "0", "Mei Ma": "0",
    }  # fmt: skip
    assert noted(said) == ["Five summer students", "c"] and "Noor Vale is in no {mentoring}" in said
    file, said = export("trainees", "t.md", "--since", "2023")
    text = file.read_text("utf-8")
    assert re.search(
        r"Dana Pellow.*Harbour College.*Tides.*\[1\].*\[2\].*Joint papers",
        text.replace("\\", ""),
        re.S,
    )
    assert "Jo Moss" not in text and "Paper d" not in text and "Una Lost" in noted(said)


def test_nsfs_workbook_has_advisers_advisees_and_co_investigators(site, export):
    site(
        *TRAINEES,
        entry("education", "Ph.D. in Tides", at="Old University", when=2005, with_="Prof. Ansel Whitlock and Ravi Quill"),
        entry("education", "M.Sc.", when=2001, with_="Not Listed"),
        entry("grant", "Joint", when="2024 - 2028", with_="Dr. Freya Marrow (PI), Dana Pellow"),
        **OTHERS,
    )  # fmt: skip
    file, said = export("coauthors", "c.xlsx")
    four, three = ([*sheet.values] for sheet in openpyxl.load_workbook(file))
    assert [row[:3] for row in three] == [
        ("3", "Advisor/Advisee Name:", "Organizational Affiliation"),
        ("G:", "Quill, Ravi", "Old University"),
        ("G:", "Whitlock, Ansel", "Old University"),
        ("T:", "Moss, Jay", "Example University"),
        ("T:", "Pellow, Dana", "Lecturer, Harbour College"),
        ("T:", "Wen, Li", "Example Labs"),
    ]
    assert [row[1] for row in four if row[0] == "C:"] == ["Marrow, Freya"]
    assert {"Five summer students", "Mei Ma", "Una Lost"} <= {*noted(said)}
    assert "advisers and advisees are left out; write .xlsx" in export("coauthors", "c.csv")[1]


def test_entries_has_a_row_for_each_entry_and_a_column_for_each_option(site, export):
    talk = entry("talk", "=SUM(1) *tides*", when="Mar 2025", type="invited", tags="a, b",
                 with_="Kit Orrin, Jo Moss", url="https://example.org/x", links="[More](https://example.org/y)")  # fmt: skip
    course = (
        ":::{course} Waves\n:when: Fall 2020, Spring 2022\n:students: 40\n\nSome *text*.\n:::\n"
    )
    site(talk, course, entry("service", "Undated"))
    file, _ = export("entries", "e.xlsx")
    header, *rows = openpyxl.load_workbook(file).active.values
    assert header[:4] == ("kind", "title", "start", "end") and header[-1] == "text"
    assert [{name: cell for name, cell in zip(header, row, strict=True) if cell} for row in rows] == [
        {"kind": "talk", "title": "=SUM(1) tides", "start": "2025-03", "end": "2025-03",
         "when": "Mar 2025", "type": "invited", "with": "Kit Orrin and Jo Moss",
         "url": "https://example.org/x", "links": "[More](https://example.org/y)", "tags": "a, b"},
        {"kind": "course", "title": "Waves", "start": "Fall 2020", "end": "Spring 2022",
         "when": "Fall 2020, Spring 2022", "students": "40", "text": "Some text."},
        {"kind": "service", "title": "Undated"},
    ]  # fmt: skip
    file, said = export("entries", "e.csv", "--since", "2025")
    assert [row["title"] for row in rows_of(file)] == ["'=SUM(1) tides"] and noted(said) == [
        "Undated"
    ]


def test_pages_cuts_a_short_cv_and_refuses_any_other_document(site, export, tmp_path):
    kinds = ("position", "education", "grant", "award")
    bib = "".join(
        paper(f"p{n}", "Okafor, Ada and " + " and ".join(["Moss, Jo"] * 20)) for n in range(40)
    )
    site(
        *(entry(k, f"Item {n}", when=2000 + n, at="Place") for k in kinds for n in range(20)),
        **{"refs.bib": bib},
    )
    counts = []
    for pages in (1, 2, 4):
        file, said = export("short-cv", "s.pdf", "--pages", str(pages))
        assert len(PdfReader(file).pages) <= pages
        counts.append(int(re.search(r"(\d+) entries", said)[1]))
    assert counts[0] < counts[1] < counts[2]
    for name in ("cv.pdf", "cv.docx"):
        with pytest.raises(
            UserError, match=r"has \d+ pages, and --pages is 2, so nothing was written"
        ):
            export("cv", name, "--pages", "2")
        assert not (tmp_path / name).exists()
    assert export("cv", "cv.docx", "--pages", "20")[0].exists()
    assert "has no pages and no design" in export("support", "s.csv", "--pages", "1")[1]


@pytest.mark.parametrize(
    "second",
    [
        entry("grant", "Other (pending)", when=2026, amount="$5"),
        entry("grant", "Other", when=2026, amount="$5", type="Under review"),
        "## Pending grants\n\n" + entry("grant", "Other", when=2026, amount="$5"),
        entry("grant", "Waves", when="Sep 2026 - Aug 2029", amount="$1,000,000"),
        entry("grant", "Renamed", when="Sep 2026 - Aug 2029", amount="$1M", number="A-1"),
    ],
)
def test_a_grant_that_may_be_a_proposal_or_a_repeat_withholds_the_total(site, export, second):
    first = entry("grant", "Waves", when="2026 - 2029", amount="$1M", number="A-1")
    site("## Current and pending support\n\n", first)
    assert "Total: \\$1,000,000" in export("support", "s.md")[0].read_text("utf-8")
    site(first, **{"_private/more.md": f"# More\n\n{second}"})
    file, said = export("support", "s.md")
    assert "a total is not shown" in said and "Total" not in file.read_text("utf-8")


def test_a_finished_part_is_counted_once_and_an_old_proposal_is_still_pending(site, export):
    part = entry("grant", "Phase one", when="2020 - 2023", amount="$500k")
    whole = f"::::{{grant}} Centre\n:when: 2020 - 2030\n:amount: $2M\n\n{part}::::\n"
    site(whole, entry("grant", "Slow", when="Mar 2020", amount="$7", status="pending"))
    file, said = export("support", "s.csv", "--since", "5 years ago")
    titles = [row["Title"] for row in rows_of(file)]
    assert titles == ["Centre", "Total: $2,000,000", "Slow", "Total requested: $7", "Phase one"]
    assert noted(said) == ["Phase one"]


def test_hidden_grants_are_named_wherever_they_lie_but_hints_are_not(site, export):
    commented = "".join(f"% {line}\n" for line in entry("grant", "Commented").splitlines())
    files = {
        "people/li/index.md": "---\nname: Li Wen\n---\n",
        "people/li/_drafts/a.md": entry("grant", "Shared", people="ada-okafor"),
        "people/li/_drafts/b.md": entry("grant", "Not hers"),
        "_private/README.md": entry("grant", "In the readme"),
        "_private/notes.txt": entry("grant", "In a text"),
    }
    site(commented, **files)
    assert run_cli("new", "private", cwd=".").returncode == 0
    assert noted(export("support", "s.csv")[1]) == [
        "Commented",
        "In a text",
        "In the readme",
        "Shared",
    ]


@pytest.mark.parametrize(
    ("heading", "title", "options", "advisees", "is_noted"),
    [
        ("PhD students", "Dana Pellow", {"with_": "Li Wen (co-advisor)"}, ["Pellow, Dana"], False),
        ("PhD students", "Dana Pellow", {"with_": "Li Wen"}, ["Wen, Li"], True),
        ("PhD students", "Bo Chen (2019), Kim Park; Al Fox", {}, ["Chen, Bo", "Fox, Al", "Park, Kim"], True),
        ("PhD students", "Dana Pellow, Harbour College", {}, ["Pellow, Dana"], False),
        ("PhD students", "Ocean Mixing Dynamics", {}, [], True),
        ("PhD and MSc students", "Dana Pellow", {}, [], True),
        ("Students", "Dana Pellow", {"degree": "D.Eng."}, ["Pellow, Dana"], False),
        ("Students", "Dana Pellow", {"degree": "PsyD"}, [], True),
        ("Students", "Mei Ma", {"degree": "MA"}, [], False),
        ("Thesis committees", "Dana Pellow", {"degree": "PhD", "role": "Member"}, [], True),
        ("Thesis committees", "Dana Pellow", {"degree": "PhD", "role": "Chair"}, ["Pellow, Dana"], False),
        ("Postdocs", "Dana Pellow", {"degree": "PhD (Stanford)"}, [], True),
        ("Undergraduates", "Uma Under (now PhD student)", {}, [], False),
    ],
)  # fmt: skip
def test_an_advisee_is_listed_or_named(site, export, heading, title, options, advisees, is_noted):
    site(f"## {heading}\n\n", entry("mentoring", title, when=2020, **options))
    file, said = export("coauthors", "c.xlsx")
    assert [row[1] for row in openpyxl.load_workbook(file)["Table 3"].values][1:] == advisees
    assert noted(said) == [title] * is_noted
