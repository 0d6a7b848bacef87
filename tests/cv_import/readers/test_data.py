import json

import pytest
from markup_cvs import lines, read_typed, urls, words_with

from scholarfolio.model.problems import UserError

RENDERCV = """\
cv:
  name: Ada Okafor
  location: 1 Salt Lane
  phone: +47 555 01 234
  social_networks: [{network: GitHub, username: ada}]
  sections:
    education:
      - {institution: Brine, area: Oceans, degree: PhD, start_date: 2015-09, highlights: [On **salt**], mentor: Marsh, citations: -1}
    skills:
      - {label: Code, details: "R, C"}
      - bullet: Rowing
      - Plain words
    publications:
      - {title: Tides & co, authors: ["***Ada Okafor***", B. Marsh], journal: Sea, date: 2021-03, doi: 10.1000/tides}
design: {theme: classic}
"""


def test_rendercv(tmp_path):
    source = read_typed(tmp_path, "cv.yaml", RENDERCV)
    assert lines(source)[:-1] == [
        "name=Ada Okafor", "address=1 Salt Lane", "phone=+47 555 01 234", "GitHub",
        "# Education", "title=PhD, Oceans|at=Brine|when=2015-09 - present", "• On salt", "Mentor: Marsh",
        "# Skills", "Code|R, C", "• Rowing", "Plain words", "# Publications",
    ]  # fmt: skip
    assert (urls(source), words_with(source, "bold")) == (["https://github.com/ada"], ["salt"])
    assert source.blocks[-1].place.number == 14
    assert source.blocks[-1].paper.fields == {
        "author": "Ada Okafor and B. Marsh", "title": r"Tides \& co", "journal": "Sea",
        "year": "2021", "month": "March", "doi": "10.1000/tides",
    }  # fmt: skip


def test_json_resume(tmp_path):
    resume = {
        "basics": {"name": "Ada Okafor", "phone": "555", "location": {"address": "1 Lane", "city": "Oslo"}, "birthDate": "1990"},
        "work": [{"name": "Brine", "position": "Fellow", "startDate": "2020", "url": "https://example.org"}],
        "awards": [{"title": "Medal", "date": "2019", "awarder": "Society", "summary": "For salt"}],
        "publications": [{"name": "Tides", "publisher": "Sea"}],
        "references": [{"name": "B. Marsh", "reference": "Good"}],
        "meta": {"version": "1"},
    }  # fmt: skip
    source = read_typed(tmp_path, "resume.json", json.dumps(resume, indent=1))
    assert lines(source) == [
        "name=Ada Okafor", "phone=555", "address=1 Lane, Oslo", "Birth date: 1990",
        "# Experience", "title=Fellow|at=Brine|when=2020 - present|url=https://example.org",
        "# Awards", "title=Medal|at=Society|when=2019", "For salt",
        "# Publications", "Tides. Sea.", "# References", "B. Marsh", "Good",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.json", '{"name": "x"}', "neither RenderCV's file"),
        ("a.yaml", "- 1", "neither RenderCV's file"),
        ("a.json", '{\n"basics": }', r"a\.json:2: this file cannot be read"),
        ("a.yaml", "cv: &a {name: *a}", "cannot be read"),
        (
            "a.yaml",
            "a0: &a0 [x]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12)),
            "aliases repeat too much",
        ),
    ],
)
def test_other_data_is_refused(tmp_path, name, text, message):
    with pytest.raises(UserError, match=message):
        read_typed(tmp_path, name, text)


@pytest.mark.parametrize(
    ("summary", "field"), [("In press", "note"), ("On salt. " * 30, "abstract")]
)
def test_a_papers_summary_is_in_its_record(tmp_path, summary, field):
    resume = {
        "basics": {},
        "publications": [{"name": "Tides", "publisher": "Sea", "summary": summary}],
    }
    *_, block = read_typed(tmp_path, "resume.json", json.dumps(resume)).blocks
    assert block.paper.fields[field] == summary.strip()


@pytest.mark.parametrize(
    ("authors", "field"),
    [
        (["Okafor", "Ada", "and Wen", "Li"], "Okafor, Ada and Wen, Li"),
        (["Okafor", "A.", "M{ö}ss", "J."], "Okafor, A. and Möss, J."),
        (["Okafor", "Wen", "Moss", "Orrin"], "Okafor and Wen and Moss and Orrin"),
    ],
)
def test_names_that_were_split_at_each_comma_are_whole_again(tmp_path, authors, field):
    cv = {"cv": {"sections": {"Papers": [{"title": "Tides", "authors": authors}]}}}
    *_, block = read_typed(tmp_path, "cv.yaml", json.dumps(cv)).blocks
    assert block.paper.fields["author"] == field
