"""The invented files in cases/, each against the values in the .json beside it."""

import json
from pathlib import Path

import pytest

from scholarfolio.bibliography.library import read_library

CASES = Path(__file__).parent / "cases"
NAMES = sorted(path.stem for path in CASES.glob("*.bib"))


def test_every_case_is_found():
    assert len(NAMES) == 28


@pytest.mark.parametrize("name", NAMES)
def test_case(name):
    expected = json.loads((CASES / f"{name}.json").read_text("utf-8"))
    library = read_library(CASES, [f"{name}.bib"])

    assert [p.location.line for p in library.problems] == [p["line"] for p in expected["problems"]]
    for problem, wanted in zip(library.problems, expected["problems"], strict=True):
        assert wanted["mentions"] in problem.message

    # A broken entry that the case does not list may be shown or not.
    optional = {p["mentions"] for p in expected["problems"]} - {
        e["id"] for e in expected["entries"]
    }
    papers = [paper for paper in library.papers if paper.key not in optional]
    seen = set()
    for paper, entry in zip(papers, expected["entries"], strict=True):
        key = entry.pop("id")
        assert paper.key == (f"{key}-2" if key in seen else key)
        seen.add(key)
        for piece in entry.pop("title_contains", []):
            assert piece in paper.title.plain
        assert entry.pop("venue_contains", "") in paper.venue.plain
        actual = {
            "title": paper.title.plain,
            "authors": [author.display for author in paper.authors],
            "families": [author.family for author in paper.authors],
            "year": paper.year,
            "month": paper.date and paper.date.month,
            "venue": paper.venue.plain,
            "doi": paper.doi,
            "url": paper.url,
            "arxiv": paper.arxiv,
        }
        assert {field: actual[field] for field in entry} == entry
