"""What a site makes of sync-citations.json."""

import csv
import json

import pytest
from support import CONF, build, run_cli, write_files

from scholarfolio.bibliography.citations_file import read_citations

FILE = "sync-citations.json"
BIB = """
    @article{new, title = {New}, author = {Ada Okafor and Z. Marsh}, year = 2025, doi = {10.5555/NEW}}
    @article{none, title = {None}, author = {Ada Okafor}, year = 2024}
    @misc{mid, title = {Mid}, author = {Ada Okafor}, year = 2023, arxiv = {2301.01234}}
    @article{old, title = {Old}, author = {Ada Okafor and Zoe Marsh and Li Wen}, year = 2022,
      doi = {10.5555/old}}
"""
PAPERS = {
    "10.5555/new": {
        "citations": 0,
        "openalex": "W1",
        "retracted": True,
        "institutions": {"Z. Marsh": "New University"},
    },
    "10.5555/old": {
        "citations": 1204,
        "openalex": "W2",
        "open_access": 'https://example.org/"old"',
        "institutions": {"Zoe Marsh": "Old University", "Li Wen": "Old University"},
    },
    "arXiv:2301.01234": {
        "citations": 5,
        "date": "2025-01-02",
        "openalex": "W3",
        "open_access": "https://arxiv.org/pdf/2301.01234",
    },
}
TEXT = json.dumps({"source": "OpenAlex", "date": "2026-03-04", "papers": PAPERS}, indent=2)
SITE = {
    "conf.py": CONF,
    "refs.bib": BIB,
    "index.md": "---\nname: Ada Okafor\n---\n\n```{publications}\n:sort: citations\n```\n",
    "top.md": "# Top\n\n```{publications}\n:sort: citations\n:limit: 2\n:group-by: year\n```\n",
    "card.md": "# Card\n\n```{paper} old\n```\n",
    "people/li-wen.md": "---\nname: Li Wen\naffiliation: Typed College\n---\n",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    write_files(root, {**SITE, FILE: TEXT})
    return build(root)


def test_a_list_is_sorted_before_its_limit(site):
    assert site.texts("index.html", ".sf-paper-title") == ["Old", "Mid", "New", "None"]
    assert site.texts("top.html", ".sf-paper-title") == ["Mid", "Old"]  # under 2023, then 2022


def test_counts_come_with_their_source_and_date(site):
    assert site.texts("index.html", ".sf-cited") == ["Cited by 1,204", "Cited by 5"]
    sources = {
        "index.html": ["Citation counts from OpenAlex, Jan 2, 2025"],
        "card.html": ["Citation counts from OpenAlex, Mar 4, 2026"],
        "papers/old/index.html": ["Cited by 1,204 (OpenAlex, Mar 4, 2026)"],
        "papers/new/index.html": [],
    }
    assert {name: site.texts(name, ".sf-cited-source") for name in sources} == sources


@pytest.mark.parametrize("name", ["index.html", "papers/old/index.html"])
def test_a_free_copy_gets_a_button_unless_it_has_one(site, name):
    links = [a["href"] for a in site.page(name).select("a") if a.text == "Open access"]
    assert links == ['https://example.org/"old"']


def test_a_retraction_and_institutions_are_told_only_to_the_owner(site):
    assert site.problems == []
    assert 'OpenAlex lists "new" as retracted' in site.log
    published = (p for p in site.out.rglob("*") if p.is_file() and ".doctrees" not in p.parts)
    text = b"".join(path.read_bytes() for path in published).lower()
    assert b"retracted" not in text
    assert b"old university" not in text


def test_the_latest_institution_fills_the_table_of_coauthors(site, tmp_path):
    result = run_cli("export", "coauthors", tmp_path / "t.csv", "--since", "2020", cwd=site.root)
    assert result.returncode == 0, result.stderr
    rows = list(csv.reader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines()))
    assert [row[1:3] for row in rows[1:]] == [
        ["Marsh, Zoe", "New University"],
        ["Wen, Li", "Typed College"],
    ]


def test_a_rebuild_follows_the_file(tmp_path):
    def pages(built):
        return {p.relative_to(built.out): p.read_bytes() for p in built.out.rglob("*.html")}

    write_files(root := tmp_path / "site", SITE)
    without = pages(first := build(root))
    assert "there are no counts to sort by" in first.log
    write_files(root, {FILE: TEXT.replace("1204", '"many"')})
    rebuilt = build(root)
    assert [FILE + ":14:" in problem for problem in rebuilt.problems] == [True]
    assert rebuilt.texts("index.html", ".sf-cited") == ["Cited by 5"]
    assert pages(rebuilt) == pages(build(root, out=tmp_path / "cold"))
    (root / FILE).unlink()
    assert pages(build(root)) == without


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('      "citations": 5,', '=======\n      "citations": 5,', 23, "merge"),
        ('"citations": 5,', '"citations": 5', 24, "not valid JSON"),
        ('"citations": 5,', '"citations": 5,\n"citations": 6,', 24, "twice"),
        ('"arXiv:2301.01234"', '"10.5555/new"', 22, "twice"),
        ('"citations": 5,', "", 22, "missing"),
        ('"citations": 5', '"citations": true', 23, "whole number"),
        ("2025-01-02", "2025-02-30", 24, "a date"),
        ('"2026-03-04"', "20260304", 3, "a date"),
        ("https://arxiv.org", "javascript://", 26, "an address"),
        ('"New University"', '"\\ud800"', 9, "institutions"),
    ],
)
def test_damage_is_a_problem_at_its_line(tmp_path, old, new, line, cause):
    write_files(tmp_path, {FILE: TEXT.replace(old, new)})
    _, (problem,) = read_citations(tmp_path)
    assert (problem.location.line, problem.kind) == (line, "bib")
    assert cause in problem.message


def test_a_file_as_windows_saves_it_and_a_file_of_another_program(tmp_path):
    write_files(tmp_path, {FILE: TEXT})
    clean = read_citations(tmp_path)
    write_files(tmp_path, {FILE: TEXT.replace("\n", "\r\n").encode("utf-8-sig")})
    assert read_citations(tmp_path) == clean
    write_files(tmp_path, {FILE: "[1, 2]"})
    assert [problem.kind for problem in read_citations(tmp_path)[1]] == ["note"]
