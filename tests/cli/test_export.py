"""scholarfolio export, and scholarfolio new document."""

import csv
import re

import docx
import openpyxl
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from paperwork import LAB, TODAY
from pypdf import PdfReader
from support import CONF, REPO, run_cli, write_files
from typer.testing import CliRunner

from scholarfolio.bibliography.library import parse_library
from scholarfolio.cli.app import app
from scholarfolio.model.problems import UserError


@pytest.fixture
def root(tmp_path, monkeypatch):
    write_files(tmp_path / "site", {**LAB, "conf.py": CONF})
    monkeypatch.chdir(tmp_path / "site")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", TODAY)
    return tmp_path / "site"


def pdf_text(file):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(file).pages).split())


def test_a_labs_report_counts_a_shared_paper_once_and_names_the_undated(root, export):
    before = sorted(root.rglob("*"))
    file, said = export("report", "r.docx")
    lines = docx.Document(file).paragraphs
    assert [each.text for each in lines if each.style.name in ("Title", "Subtitle", "Heading 1")] == [
        "Tide Lab", "Activity report, 2025", "Journal articles (1)", "Conference papers (1)",
        "Positions (1)", "Grants (1)", "Talks (1)", "Teaching (1)",
    ]  # fmt: skip
    assert "Tides 001" not in " ".join(each.text for each in lines)
    assert re.search(r'refs.bib:\d+: "Undated Musings" has no date', said)
    assert re.search(r'people/ada/cv.md:\d+: "Dateless chat" has no date', said)
    assert "Tide Lab, 2025, 2 papers, 4 entries" in said
    assert sorted(root.rglob("*")) == before


def test_a_paper_in_two_members_files_is_counted_once_and_named(root, export):
    copies = """
    @article{doi, author={Wen, L.}, title={Tides of willow}, journal={T. N.}, year=2025, doi={10.5555/A25}}
    @inproceedings{alike, author={Wen, L. and Pellow, D.}, title={Ebb and flow}, booktitle={Shore}, year=2025}
    @article{preprint, author={Wen, L. and Pellow, D.}, title={Ebb and flow}, journal={bioRxiv}, year=2025}
    @inproceedings{other, author={Wen, L.}, title={Ebb and flow}, booktitle={Cliffs}, year=2025}
    """
    write_files(root, {"people/li/refs.bib": copies})
    file, said = export("report", "r.md")
    assert "2025, 4 papers" in said and "Journal articles (1)" in file.read_text("utf-8")
    pairs = re.findall(r'"(\w+)" looks the same as "(\w+)"', said)
    assert sorted(map(sorted, pairs)) == [["a25", "doi"], ["alike", "b25"]]


def test_a_paper_dated_too_roughly_for_the_period_is_named(root, export):
    _, said = export("report", "r.md", "--since", "Feb 2024", "--until", "30 June 2025")
    assert "3 papers" in said and re.findall(r'"(\w+)" is dated only', said) == ["b25"]
    _, said = export("report", "r.md", "--since", "2024-02-01", "--until", "2024-02-29")
    assert "1 paper," in said and "dated only" not in said


def test_a_page_as_markdown_keeps_formulas_and_footnotes_and_no_unseen_text(root, export):
    page = (
        '# Notes\n\nSeen[^a] <span hidden>one *two*</span><b style="color:red; DISPLAY: none">three</b>.\n\n'
        "<div hidden>\n\nfour\n\n<div>five</div>\n\nsix\n\n</div>\n\n$$a$$\n\n$$b<c$$\n\n"
        "| h |\n|---|\n| $\\|x\\|$ |\n\n[^a]: First.\n\n    Second.\n"
    )
    write_files(root, {"notes.md": page})
    assert export("notes.md", "n.md")[0].read_text("utf-8").partition("# Notes\n\n")[2] == (
        "Seen[^1] .\n\n$$a$$\n\n$$b<c$$\n\n| h |\n| --- |\n| $\\|x\\|$ |\n\n[^1]: First.\n\n    Second.\n"
    )


def test_what_follows_a_title_starts_with_a_capital_unless_it_is_a_name(root, export):
    bib = """
    @book{a, author={Homer}, translator={Wen, Li}, title={Odyssey}, year=2025}
    @book{b, author={Wen, Li}, title={Screens}, publisher={eBooks}, year=2025}
    @article{c, author={Wen, Li}, title={Cells}, journal={npj Tides}, year=2025}
    """
    write_files(root, {"refs.bib": bib})
    text = pdf_text(export("cv", "c.pdf")[0])
    assert all(words in text for words in ("Odyssey. Translated by Li Wen", "Screens. eBooks", "Cells. npj"))  # fmt: skip


def test_flags_apply_to_everything_in_a_cv(root, export, monkeypatch):
    monkeypatch.chdir(root / "people/ada")
    file, _ = export("cv", "c.pdf", "--since", "2024", "--until", "2024", "--style", "nature", "--language", "de")  # fmt: skip
    text = pdf_text(file)
    assert all(words in text for words in ("Lebenslauf", "2018 – heute", "Big Wave", "Okafor, A., Orrin, K."))  # fmt: skip
    assert not any(words in text for words in ("Tides 101", "keynote", "Brine", "Salix"))


@pytest.mark.parametrize("setting", ["html_extra_path", "html_static_path", "scholarfolio_files"])
def test_a_folder_that_a_setting_publishes_is_refused(root, setting):
    write_files(root, {"conf.py": f'{CONF}{setting} = ["public/"]', "public/a.txt": "a"})
    with pytest.raises(UserError, match=f"part of the site, through {setting}"):
        CliRunner().invoke(app, ["export", "cv", "public/new/cv.docx"], catch_exceptions=False)
    assert [path.name for path in (root / "public").iterdir()] == ["a.txt"]
    CliRunner().invoke(app, ["export", "cv", "public-not/cv.docx"], catch_exceptions=False)
    assert (root / "public-not/cv.docx").is_file()


def test_a_list_as_markdown_html_bibtex_and_ris(root, export):
    flags = ("--person", "Li Wen")
    html = BeautifulSoup(export("publications", "p.html", *flags)[0].read_text("utf-8"), "html.parser")  # fmt: skip
    assert [each.text for each in html.select("h1, h2")] == ["Publications", "Journal articles", "Conference papers"]  # fmt: skip
    assert [each.text for each in html.select(".paper strong")] == ["Li Wen"] * 2
    markdown = export("publications", "p.md", *flags)[0].read_text("utf-8")
    shown = BeautifulSoup(MarkdownIt().render(markdown), "html.parser").text
    assert "[1] Ada Okafor*, Li Wen, Dana Q. Pellow. Tides of Salix at $x^2$." in shown
    bib = export("publications", "p.bib", *flags)[0].read_text("utf-8")
    assert [paper.key for paper in parse_library({"": bib}).papers] == ["a25", "b25"]
    ris = export("publications", "p.ris", *flags)[0].read_text("utf-8")
    assert ris.count("ER  - \n") == 2
    assert "TY  - JOUR\nID  - a25\nAU  - Okafor, Ada\n" in ris and "SP  - 10\nEP  - 19\n" in ris


def test_the_table_of_coauthors(root, export):
    file, said = export("coauthors", "t.xlsx", "--person", "ada")
    sheet = openpyxl.load_workbook(file).active
    rows = [[cell.value or "" for cell in row] for row in sheet]
    assert rows == [
        [
            "4",
            "Name:",
            "Organizational Affiliation",
            "Optional  (email, Department)",
            "Last Active",
        ],
        ["A:", "=Cmd, Evil", "", "", ""],
        ["A:", "Moss, Jay", "", "", ""],
        ["A:", "Orrin, Kit", "", "", "2024-02"],
        ["A:", "Pellow, Dana Q.", "", "", "2025-05-12"],
        ["A:", "Wen, Li", "Example University", "", "2025-05-12"],
        ["C:", "Vale, Noor", "Example Labs", "", "2026-06"],
    ]
    assert sheet["B2"].data_type == "s"
    assert '"never" has no date' in said and 'the team "Tide Consortium"' in said


def test_an_ambiguous_spelling_keeps_its_own_row(root, export):
    file, said = export("coauthors", "t.csv")
    names = [row[1] for row in csv.reader(file.read_text("utf-8-sig").splitlines())]
    assert [name for name in names if "Moss" in name] == ["Moss, J.", "Moss, Jay", "Moss, Jo"]
    assert "'=Cmd, Evil" in names
    assert re.search('"J. Moss", who may be J.+ Moss or J.+ Moss', said)
    assert '"b25" ends in "and others"' in said


def test_a_name_split_elsewhere_is_one_row_and_one_turned_round_is_named(root, export):
    names = ("Di Marco, Ben and Li, Yang", "Marco, Ben Di and Yang, Li")
    bib = "".join(
        f"@misc{{k{n}, title={{T}}, year=2025, author={{{a}}}}}" for n, a in enumerate(names)
    )
    write_files(root, {"refs.bib": bib})
    file, said = export("coauthors", "t.csv", "--person", "all")
    rows = [
        row[1] for row in csv.reader(file.read_text("utf-8-sig").splitlines()) if row[0] == "A:"
    ]
    assert len(rows) == 3 and {"Li, Yang", "Yang, Li"} < set(rows)
    assert '"Li Yang", who may be Yang Li' in said


def test_the_whole_of_a_personal_site_is_its_owner(tmp_path):
    bib = "@misc{k, title={T}, year=2025, author={Ada Okafor and Li Wen}}"
    write_files(
        tmp_path, {"conf.py": CONF, "index.md": "---\nname: Ada Okafor\n---\n", "refs.bib": bib}
    )
    run_cli(
        "export", "coauthors", "_build/t.csv", "--person", "all", "--since", "2025", cwd=tmp_path
    )
    table = (tmp_path / "_build/t.csv").read_text("utf-8-sig")
    assert "Wen, Li" in table and "Okafor" not in table


def test_the_owner_under_a_longer_name_is_no_coauthor(root, export):
    names = ("Okafor, Adaeze and Okafor, Ben", "Okafor, Adaeze", "Okafor, Ada and Okafor, Adam", "Okafor, Adam and Nwosu, Ada")  # fmt: skip
    bib = "".join(f"@misc{{k{n}, title={{T{n}}}, year=2025, author={{{a}}}}}\n" for n, a in enumerate(names))  # fmt: skip
    write_files(root, {"refs.bib": "", "people/ada/refs.bib": bib})
    file, said = export("coauthors", "t.csv", "--person", "ada")
    rows = [
        row[1] for row in csv.reader(file.read_text("utf-8-sig").splitlines()) if row[0] == "A:"
    ]
    assert rows == ["Nwosu, Ada", "Okafor, Adam", "Okafor, Ben"]
    assert said.count('"Adaeze Okafor", who is taken to be Ada Okafor') == 1
    assert re.findall(r'"(\w+)" does not name Ada Okafor', said) == ["k3"]


def test_a_new_document_is_a_draft_that_can_be_edited_and_exported(root, export, monkeypatch):
    monkeypatch.chdir(root / "people/ada")
    assert CliRunner().invoke(app, ["new", "document", "short-cv"]).exit_code == 0
    page = root / "people/ada/short-cv.md"
    assert "draft: true" in page.read_text("utf-8")
    page.write_text(page.read_text("utf-8") + "\n## Referees\n\nOn request.\n")
    text = pdf_text(export("short-cv.md", "s.pdf")[0])
    assert text.startswith("Ada Okafor Professor Short CV Positions") and "On request." in text
    assert "Runs the lab" not in text and "Education" not in text
    assert 'write "export people/ada/short-cv.md"' in export("short-cv", "s.md")[1]


def test_a_short_cv_is_cut_until_it_fits(root, export):
    long = "A very long title " * 30
    entries = "".join(f":::{{{kind}}} {long}\n:when: {2000 + n}\n:::\n" for kind in ("position", "award", "grant") for n in range(9))  # fmt: skip
    write_files(root, {"people/li/career.md": f"# Career\n{entries}"})
    file, _ = export("short-cv", "s.pdf", "--person", "li")
    assert len(PdfReader(file).pages) == 2


@pytest.mark.parametrize("person", [path.parent.name for path in sorted(REPO.glob("people/*/index.md"))])  # fmt: skip
def test_each_example_researchers_short_cv_is_two_pages_at_most(export, monkeypatch, person):
    monkeypatch.chdir(REPO)
    file, _ = export("short-cv", "s.pdf", "--person", person)
    assert len(PdfReader(file).pages) <= 2
    assert "Selected publications" in pdf_text(file)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("cv old.txt", "end the name in .pdf, .docx, .md or .html"),
        ("coauthors old.pdf", "end the name in .xlsx or .csv"),
        ("reprot old.pdf", 'did you mean "report"'),
        ("cv old.pdf --person adda", "write (ada, li|li, ada) or all"),
        ("cv old.pdf --style mla7x", "apa, ieee"),
        ("cv old.pdf --since 03/04/2025", "--since .* could be day/month"),
        ("cv old.pdf --since 2025 --until 2024", "is before"),
        ("cv old.pdf --language German", "not the code of a language"),
        ("people/kit.md old.pdf", "not a page"),
        ("publications refs.bib", "would become part of the site"),
        ("publications Refs.BIB", "Refs.BIB would become part of the site"),
        ("cv INDEX.MD", "would become part of the site"),
        ("report _static/report.docx", "would become part of the site"),
        ("cv people/ada/cv.md", "would become part of the site"),
        ("cv people/li/cv.pdf", "would become part of the site"),
    ],
)
def test_a_mistake_gets_the_choices_and_changes_no_file(root, arguments, message):
    write_files(root, {"old.pdf": "old"})
    before = {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}
    with pytest.raises(UserError, match=message):
        CliRunner().invoke(app, ["export", *arguments.split()], catch_exceptions=False)
    assert {path: path.read_bytes() for path in root.rglob("*") if path.is_file()} == before


def test_a_papers_page_has_its_authors_and_abstract(root, export):
    bib = r"""@article{w, author={Okafor, Ada and Moss, Jo}, title={Tides of \emph{Salix}},
      journal={Seas}, year=2020, doi={10.5555/w}, abstract={We poured.}}"""
    page = "---\nsummary: In short.\naffiliations: {Here: 1, There: 1-2}\n---\n## Method\nStir."
    write_files(root, {"refs.bib": bib, "papers/w.md": page})
    assert export("papers/w.md", "w.md")[0].read_text("utf-8").strip().split("\n\n")[1:] == [
        "# Tides of *Salix*",
        "**Ada Okafor**<sup>1,2</sup>, Jo Moss<sup>2</sup>",
        "<sup>1</sup>Here; <sup>2</sup>There",
        "*Seas*, 2020\\. [doi:10.5555/w](https://doi.org/10.5555/w)",
        "*In short.*",
        "**Abstract**",
        "We poured.",
        "## Method",
        "Stir.",
    ]
    assert "Seas, 2020. doi:10.5555/w In short. Abstract We poured." in pdf_text(
        export("papers/w.md", "w.pdf")[0]
    )


@pytest.mark.parametrize(
    ("page", "name", "title"),
    [("people/ada/index.md", "Ada Okafor", "Profile"), ("index.md", "Tide Lab", "Home")],
)
def test_a_title_does_not_repeat_the_letterhead(root, export, page, name, title):
    lines = [p.text for p in docx.Document(export(page, "p.docx")[0]).paragraphs]
    assert (lines.count(name), lines.count(title)) == (1, 1)


@pytest.mark.parametrize(
    ("language", "one", "two", "comma", "in_list"),
    [("zh_CN", "教授", "大学", "，", "、"), ("ar", "أستاذة", "جامعة", "، ", "، ")],
)
def test_commas_are_those_of_the_words(root, export, language, one, two, comma, in_list):
    profile = (
        f"---\nname: Ada\nrole: {one}\naffiliation: {two}\ninterests: {two}{in_list}{one}\n---"
    )
    entries = f":::{{position}} A\n:at: {one}\n:where: {one}\n:::\n:::{{position}} B\n:at: MIT\n:where: Boston\n:::"
    write_files(root, {"people/ada/index.md": profile, "people/ada/cv.md": entries})
    file, _ = export("cv", "cv.md", "--person", "ada", "--language", language)
    wanted = (one + comma + two, two + in_list + one, one + comma + one, "MIT, Boston")
    assert [each for each in wanted if each not in file.read_text("utf-8")] == []
