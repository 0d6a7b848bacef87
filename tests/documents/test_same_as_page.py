"""A document says what its page says, in every format."""

import re

import docx
import pytest
from bs4 import BeautifulSoup
from paperwork import TODAY
from pypdf import PdfReader
from support import CONF, write_files
from typer.testing import CliRunner

from scholarfolio.cli.app import app

ADA = "---\nname: Ada Okafor\n---\n"
PEOPLE = {
    "index.md": ADA,
    "people/kit.md": "---\nname: Kit Orrin\nnative_name: 李文\n---\n",
    "people/jo.md": "---\nname: Jo Park\n---\n",
}
BIB = """
@article{tides, author={Okafor, Ada}, title={Tides}, journal={Notes}, year=2025, doi={10.5555/t}}
@misc{foam, author={Okafor, Ada}, title={Foam}, year=2024}
"""


def block(kind, title="", **options):
    lines = "".join(f":{name.replace('_', '-')}: {value}\n" for name, value in options.items())
    return f":::{{{kind}}} {title}\n{lines}:::\n\n"


@pytest.fixture(autouse=True)
def today(monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", TODAY)


@pytest.fixture
def export(tmp_path, monkeypatch):
    """Write a site, export from it, and give the file's words."""

    def run(files, what, ending, *flags):
        write_files(tmp_path / "site", {"conf.py": CONF, "index.md": ADA, **files})
        monkeypatch.chdir(tmp_path / "site")
        file = tmp_path / f"out.{ending}"
        result = CliRunner().invoke(app, ["export", what, str(file), *flags])
        assert result.exit_code == 0, result.output
        if ending == "pdf":
            text = " ".join(page.extract_text() for page in PdfReader(file).pages)
        elif ending == "docx":
            text = " ".join(line.text for line in docx.Document(file).paragraphs)
        elif ending == "html":
            text = BeautifulSoup(file.read_text("utf-8"), "html.parser").main.get_text(" ")
        else:
            text = file.read_text("utf-8")
        return " ".join(text.split())

    return run


@pytest.mark.parametrize("ending", ["pdf", "docx", "md", "html"])
def test_two_lists_both_keep_what_they_share(export, ending):
    grant = ":::{grant} Running\n:when: 2025 - 2028\n\nLarge.[^a]\n:::\n\n[^a]: Very.\n"
    lists = block("entries", "grant", since=2026) + block("publications", since=2025)
    files = {"index.md": ADA + grant, "refs.bib": BIB}
    text = export(files | {"s.md": f"# S\n## One\n{lists}## Two\n{lists}"}, "s.md", ending)
    assert re.search("One.*Running.*Tides.*Two.*Running.*Tides", text)
    assert ending == "docx" or text.count("Very.") == 1  # Word keeps its footnotes apart


def test_a_paper_under_two_keys_is_in_both_members_lists(export):
    lists = (f"## By {who}\n{block('publications', people=who)}" for who in ("ada", "li"))
    files = {
        "index.md": "# Lab\n",
        "people/ada/index.md": ADA,
        "people/ada/refs.bib": BIB.replace("Ada}", "Ada and Wen, L.}", 1),
        "people/li/index.md": "---\nname: Li Wen\n---\n",
        "people/li/refs.bib": "@article{w, author={Wen, Li}, title={Tides}, journal={Notes}, year=2025, doi={10.5555/t}}",
        "s.md": "# S\n" + "".join(lists),
    }
    text = export(files, "s.md", "md")
    assert re.search("By ada.*Tides.*By li.*Tides", text) and text.count("Tides") == 2


SERVICE = (
    f"# CV\n## Professional service\n{block('service', 'Senate', when=2025)}"
    f"### Reviewer\n#### Journals\n{block('service', 'Night Birds', when=2025)}"
    f"## Editor\n{block('service', 'Examples', when='2022 - present')}"
    f"## Honors & Awards\n### 2025\n{block('award', 'Cup', when=2025)}"
    f"## Visits\n::::{{position}} Guest\n:when: 2025\n\n{block('course', 'Logic', when=2025)}::::\n"
)


@pytest.mark.parametrize("ending", ["pdf", "docx", "md", "html"])
def test_a_report_keeps_the_headings_that_tell_entries_apart(export, ending):
    text = export({"cv.md": SERVICE}, "report", ending)
    assert re.search("Senate.*Editor.*Examples.*Reviewer: Journals.*Night Birds", text)
    assert text.count("Visits") == 1
    assert "Honors" not in text and "Professional" not in text


def test_a_cvs_added_sections_and_a_page_by_type_keep_those_headings_too(make_cv):
    page = "# All\n" + block("entries", "service", group_by="type")
    site, pdf = make_cv(files={"work.md": SERVICE, "all.md": page})
    for text in (pdf.text, site.text("all.html")):
        assert re.search("Senate.*Editor.*Examples.*Reviewer: Journals.*Night Birds", text)


@pytest.mark.parametrize(
    "title", ["Kit Orrin", "Dr. Kit J. Orrin, now away", "Orrin, Kit", "{person}`kit`", "李文同学"]
)
def test_a_mentee_in_the_title_is_named_once_and_linked(make_site, export, title):
    files = PEOPLE | {"cv.md": "# CV\n" + block("mentoring", title, people="kit, jo")}
    site = make_site(files)
    for text in (site.texts("cv.html", ".sf-entry")[0], export(files, "cv", "html")):
        assert text.count("Orrin") + text.count("李文") == 1
        assert "Mentee Jo Park" in text and "With" not in text


def test_a_name_in_the_title_or_note_links_to_its_person(make_site):
    page = block("mentoring", "Kit Orrin, PhD", people="kit")
    page += block("education", "PhD", people="kit", note="Supervisor: Kit Orrin")
    page += block("mentoring", "Kit Orrinson", people="kit")
    site = make_site({"index.md": ADA + page, "people/kit/index.md": PEOPLE["people/kit.md"]})
    assert site.texts("index.html", '.sf-entry a[href*="kit"]') == ["Kit Orrin"] * 3
    assert site.texts("index.html", ".sf-related") == ["Mentee Kit Orrin"]


@pytest.mark.parametrize(("language", "label"), [("en", "Advised by"), ("de", "Betreut von")])
def test_an_adviser_is_told_from_the_graduate(make_site, read_cv, language, label):
    files = PEOPLE | {
        "index.md": "# Lab\n" + block("entries", "education"),
        "people/ada/index.md": ADA + block("education", "PhD", people="kit, jo"),
        "degrees.md": "# Degrees\n" + block("education", "MSc", people="jo"),
    }
    site, line = make_site(files, language=language), f"{label} Kit Orrin, Jo Park"
    assert site.texts("people/ada/index.html", ".sf-related") == [line]
    assert site.texts("index.html", ".sf-related") == ["Jo Park", "Ada Okafor", line]
    assert line in read_cv(site, "people/ada").text


def test_an_unnumbered_list_takes_no_numbers_from_the_full_one(make_cv):
    lists = block("publications", papers="foam", numbered="false") + block("publications")
    _, pdf = make_cv(f"# CV\n{lists}", {"refs.bib": BIB})
    assert re.findall(r"\[\d\]|Foam|Tides", pdf.text) == ["Foam", "[1]", "Tides", "[2]", "Foam"]


COURSE = block("course", "Logic", when="Spring 2024, Spring 2025, Spring 2027")


@pytest.mark.parametrize("ending", ["pdf", "docx", "md", "html"])
def test_a_window_trims_a_typed_entrys_terms_but_not_a_range(export, ending):
    page = f"# CV\n{COURSE}{block('grant', 'Long', when='2020 - 2030')}"
    text = export({"cv.md": page}, "cv", ending, "--since", "2026")
    assert "Spring 2027 · Upcoming" in text and text.count("Spring") == text.count("Upcoming") == 1
    assert "2020 – 2030" in text


def test_a_lists_window_trims_terms_on_the_page_and_in_its_download(make_site):
    listed = block("entries", "course", since=2025, until=2025, group_by="year")
    site = make_site({"index.md": ADA + COURSE, "t.md": f"---\ndownloads: pdf\n---\n# T\n{listed}"})
    for text in (site.text("t.html"), PdfReader(site.out / "t.pdf").pages[0].extract_text()):
        assert "Spring 2025" in text and "2024" not in text and "2027" not in text


def test_the_words_that_an_entry_shows_decide_its_comma(export):
    inner = block("course", "Logic", role="Tutor", amount="$5")
    page = f"# CV\n::::{{position}} Guest\n:at: 北京大学\n\n{inner}::::\n\n"
    page += block("grant", "Tides", role="PI", amount="50万元")
    text = export({"cv.md": page}, "cv", "md", "--language", "zh_CN")
    assert "Tutor, " in text and "PI，50万元" in text
