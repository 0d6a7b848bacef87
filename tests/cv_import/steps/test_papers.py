"""A CV's references become papers, and its talks stay entries."""

import pytest
from imported_cv import import_cv, import_section

TITLES = ["Tides in teacups and other small seas", "How marshes keep up with the rising sea"]


@pytest.mark.parametrize(
    "text",
    [
        "1. Okafor, A., & Wen, L. (2021). {0}. *Estuary Letters*, 3(2), 1-9.\n2. Wen, L., & Okafor, A. (2019). {1}. *Coasts*, 1, 4-5.",
        "### 2021\n\n- A. Okafor and L. Wen. {0}. *Estuary Letters*.\n\n### 2019\n\n- L. Wen and A. Okafor. {1}. *Coasts*.",
        "**{0}**\n\nAda Okafor, Li Wen\n\n*Estuary Letters*, 2021\n\n**{1}**\n\nLi Wen, Ada Okafor\n\n*Coasts*, 2019",
        "“{0}” (with Li Wen), *Estuary Letters*, 2021.\n\n“{1}” (with Li Wen), *Coasts*, 2019.",
        "| | |\n|--|--|\n| 2021 | Okafor A, Wen L. {0}. Estuary Letters. |\n| 2019 | Wen L, Okafor A. {1}. Coasts. |",
        "Okafor A, Wen L. {0}. Estuary Letters. 2021;3:1-9.\\\nWen L, Okafor A. {1}. Coasts. 2019;1:4-5.",
        "Okafor, Ada, and Li Wen. “{0}.” *Estuary Letters* 3 (2021).\n\n. “{1}.” *Coasts* 1 (2019).",
    ],
)
def test_references_are_told_apart_in_each_layout(tmp_path, text):
    site = import_section(tmp_path, "Publications", text.format(*TITLES))
    assert [(p.title.plain, p.year) for p in site.papers] == [
        *zip(TITLES, (2021, 2019), strict=True)
    ]
    assert all({"Okafor", "Wen"} == {a.family for a in p.authors} for p in site.papers)


@pytest.mark.parametrize(
    "text",
    [
        "Asterisks by my name denote that I led the work, when I am not the first of the authors.\n\n1. Okafor, A., & Wen, L. (2021). {0}. *Estuary Letters*, 3.\n2. Wen, L., & Okafor, A. (2019). {1}. *Coasts*, 1.",
        "Okafor, A., & Wen, L. (2021). {0}. *Estuary Letters*, 3.\n\n**Juried**\n\nWen, L., & Okafor, A. (2019). {1}. *Coasts*, 1, 4-5.",
        "“{0}” OWL 2021\n\n- A study of tea, and of the cups that hold it\n\n“{1}” SEA 2019\n\n- A study of mud",
    ],
)
def test_other_lines_among_references_swallow_none_and_are_no_papers(tmp_path, text):
    site = import_section(tmp_path, "Publications", text.format(*TITLES))
    assert [paper.title.plain for paper in site.papers] == TITLES


def test_a_title_may_start_like_a_remark(tmp_path):
    titles = [TITLES[0], "Joint models of tides and marshes", "Abstract tides in concrete cups"]
    text = "\n\n".join(f"*{title}*\n\nA. Okafor, L. Wen\n\nCoasts (2021)" for title in titles)
    site = import_section(tmp_path, "Publications", text)
    assert [paper.title.plain for paper in site.papers] == titles


def test_an_abstract_and_a_legend_are_no_papers(tmp_path):
    text = f"\\* denotes equal contribution\n\n“{TITLES[0]}” (with Li Wen), 2021.\n\nAbstract: We stir the tea."
    site = import_section(tmp_path, "Working papers", text)
    (paper,) = site.papers
    assert "We stir the tea." in site.read("refs.bib").partition("abstract")[2]
    assert paper.title.plain == TITLES[0]
    assert "denotes equal contribution" in site.read("cv.md")


def test_a_talk_that_is_typed_like_a_paper_is_an_entry(tmp_path):
    line = f"Wen, L., & Okafor, A. (2021, June). {TITLES[0]}. Poster presented at the Example Meeting, Oslo, Norway."
    for heading in ("Posters", "Publications and presentations"):
        (tmp_path / heading).mkdir()
        site = import_section(tmp_path / heading, heading, line)
        (entry,) = site.entries()
        assert (entry["kind"], entry["title"], site.papers) == ("talk", TITLES[0], [])
        assert "Wen, L." in entry["note"]


def test_manuscripts_that_the_owner_refereed_are_no_papers(tmp_path):
    site = import_section(
        tmp_path, "Manuscripts reviewed", f"- {TITLES[0]}. *Estuary Letters*, 2021."
    )
    assert site.papers == []
    assert [entry["kind"] for entry in site.entries()] == ["service"]


def test_a_homepage_saved_as_text_comes_over_whole(tmp_path):
    text = """
        Ada Okafor
        Ph.D. student, Example University

        About Me
        I am a third-year student at Example University, where I work on the ways in which machines read.

        News
        * [2024.05] One paper accepted to ACL 2024!

        Publications
        * [ACL 2024] Ada Okafor*, Jo Moss*, Li Wen. Tides in Teacups: Retrieval at Small Scale. Read
        * [NeurIPS 2023] Jo Moss, Ada Okafor, Li Wen. Do Language Models Dream? A Study of Sleep. Read
        * [EMNLP 2022 Findings] Ada Okafor, Li Wen. iTide: a tiny benchmark. Read

        Education
        * 2021.09 - now, Ph.D. in Computer Science, Example University

        © 2024 Ada Okafor
    """
    site = import_cv(tmp_path, text, ".txt")
    assert [(p.title.plain, p.year, len(p.authors)) for p in site.papers] == [
        ("Tides in Teacups: Retrieval at Small Scale", 2024, 3),
        ("Do Language Models Dream? A Study of Sleep", 2023, 3),
        ("iTide: a tiny benchmark", 2022, 2),
    ]
    assert (site.papers[0].abbr, site.papers[0].authors[0].symbols) == ("ACL", "*")
    assert site.entries("news.md") == [
        {"kind": "news", "title": "One paper accepted to ACL 2024!", "when": "2024.05"}
    ]
    assert [entry["title"] for entry in site.entries()] == ["Ph.D. in Computer Science"]
    assert "machines read" in site.read("index.md")


def test_a_working_paper_stays_a_paper_when_it_lists_where_it_was_presented(tmp_path):
    text = f"1. **{TITLES[0]}** (solo-authored)\\\n   Presented at: Tide Conference; Example University."
    (paper,) = (site := import_section(tmp_path, "Working Papers", text)).papers
    assert (paper.title.plain, site.entries()) == (TITLES[0], [])
    assert "Presented at: Tide Conference; Example University" in site.read("refs.bib")


@pytest.mark.parametrize(
    ("preamble", "body"),
    [
        (r"\AtBeginDocument{\nobibliography{own}}", r"Ranked first --- \bibentry{tides}"),
        ("", r"\nocite{tides}\bibliography{$HOME/papers/own}"),
    ],
)
def test_records_come_from_the_bib_file_beside_a_cv(tmp_path, preamble, body):
    bib = "@article{tides, author={Okafor, Ada}, title={Tides}, journal={Sea}, year=2021}"
    (tmp_path / "own.bib").write_text(bib)
    text = rf"\documentclass{{article}}{preamble}\begin{{document}}\section{{Publications}}{body}\end{{document}}"
    site = import_cv(tmp_path, text, ".tex", name="Ada Okafor")
    assert [paper.title.plain for paper in site.papers] == ["Tides"]


def test_a_title_keeps_the_short_name_with_which_it_opens(tmp_path):
    title = "D++: Structural credit for tides in tightly coupled basins"
    text = f"A. Okafor, J. Moss, K. Wen. {title}. International Conference on Tides (ICT) 2016."
    site = import_section(tmp_path, "Publications", text)
    assert [paper.title.plain for paper in site.papers] == [title]
