"""Work that is not accepted yet is never taken for a publication, and co-authors are not merged."""

import csv
import json

import pytest
from support import CONF, run_cli, write_files

ADA = "---\nname: Ada Okafor\n---\n\n:::{position} Lecturer\n:when: 2020 - present\n:::\n"


def entry(key, fields, coauthor="Li Wen"):
    return f"@article{{{key}, title={{{key}}}, author={{Ada Okafor and {coauthor}}}, {fields}}}\n"


BIB = (
    entry("Pending", "journal={Tides}, year=2026, note={under review}")
    + entry("Printed", "journal={Tides}, year=2025")
    + entry("Posted", "journal={bioRxiv}, year=2024, note={submitted}")
    + entry("Promised", "journal={Tides}, year={in press}")
    + "@article{Strange, title={Strange}, author={Ilse Brandt}, year=2020, people={-ada-okafor}}"
)


def test_a_manuscript_is_no_article_anywhere(make_site):
    pages = {
        f"{name}.md": f"# All\n\n:::{{publications}}\n{option}\n:::"
        for name, option in (("type", ":group-by: type"), ("year", ""), ("only", ":type: journal"))
    }
    site = make_site(
        {"index.md": ADA, "refs.bib": BIB, **pages}, html_baseurl="https://example.org/"
    )
    assert site.problems == []

    def outline(name):
        return [text.rstrip("#") for text in site.texts(name, "main h2, .sf-paper-title")]

    last = ["Manuscripts in progress", "Pending"]
    assert outline("type.html") == ["Journal articles", "Promised", "Printed", "Preprints", "Posted", *last]  # fmt: skip
    assert outline("year.html") == ["Forthcoming", "Promised", "2025", "Printed", "2024", "Posted", *last]  # fmt: skip
    assert "Pending" not in outline("only.html")
    names = [each["name"] for each in json.loads(site.read("resume.json"))["publications"]]
    assert names == ["Promised", "Printed", "Posted"]
    for key in ("pending", "printed", "posted", "promised"):
        page, is_out = site.read(f"papers/{key}/index.html"), key != "pending"
        assert (key in site.read("feed.xml")) == is_out
        assert ("citation_title" in page) == (key in ("printed", "posted"))  # which have a date
    assert "datePublished" not in site.read("papers/pending/index.html")
    assert "Strange" not in site.read("feed.xml")


@pytest.mark.parametrize("style", ["apa", "ieee", "vancouver", "chicago", "nature"])
def test_each_style_says_that_a_manuscript_is_under_review(make_site, style):
    site = make_site({"index.md": ADA, "refs.bib": BIB}, scholarfolio_style=style)
    row = site.texts("index.html", ".sf-paper")[-1]
    assert "Pending" in row and "under review" in row.lower()


def export(root, name, file, files):
    write_files(root, {"conf.py": CONF, "index.md": ADA, **files})
    result = run_cli("export", name, f"_build/{file}", cwd=root)
    assert result.returncode == 0, result.stderr
    return (root / "_build" / file).read_text("utf-8-sig"), result.stdout + result.stderr


def test_a_short_cv_selects_no_manuscript(tmp_path):
    text, _ = export(tmp_path, "short-cv", "short.md", {"refs.bib": BIB})
    assert "Promised" in text and "Pending" not in text


def test_namesakes_get_a_row_each_and_no_date_is_invented(tmp_path):
    places = {"a": "North", "b": "South", "c": "East; North"}
    bib = "".join(
        entry(key, f"year={year}, doi={{10.5555/{key}}}", "Wei Wang")
        for key, year in zip(places, (2096, 2097, 2098), strict=True)
    )
    bib += entry("soon", "year={in prep}", "Jo Park")
    bib += entry("sent", "year=2020, note={submitted}", "Eva Brandt")
    papers = {
        f"https://doi.org/10.5555/{key.upper()}": {
            "citations": 1, "openalex": "W1", "institutions": {"Wei Wang": place}
        }
        for key, place in places.items()
    }  # fmt: skip
    saved = json.dumps({"source": "openalex", "date": "2026-01-01", "papers": papers})
    text, said = export(
        tmp_path, "coauthors", "a.csv", {"refs.bib": bib, "sync-citations.json": saved}
    )
    assert [(row[1], row[2], row[4]) for row in csv.reader(text.splitlines())][1:] == [
        ("Brandt, Eva", "", "2020"),
        ("Park, Jo", "", ""),
        ("Wang, Wei", "East; North", "2098"),
        ("Wang, Wei", "South", "2097"),
    ]
    assert "one person who moved" in " ".join(said.split())
