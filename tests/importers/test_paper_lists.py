"""al-folio's lists show the papers that they showed, and its papers keep their files and anchors."""

import pytest

PAPERS = """\
@article{tides, author={Okafor, Ada}, title={Tides}, journal={J}, year=2024, selected={true},
  keywords={sea, cups}, pdf={tide%20tables.pdf}, slides={caf%C3%A9.pdf}}
@inproceedings{foam, author={Okafor, Ada}, title={Foam}, booktitle={C}, year=2023, keywords={cups},
  pdf={tide\\%20tables.pdf}, supp={tide%20tables.pdf#page=2}}
@article{rain, author={Okafor, Ada}, title={Rain}, journal={J}, year=2020, pdf={lost%20notes.pdf}}
"""
LISTS = {
    "-q @*[key=tides]*": "Tides",
    "--query @*[key=tides || key=rain]": "Tides Rain",
    '-f papers -q "@*[key^=fo]"': "Foam",
    "-f {{ site.scholar.bibliography }} -q @*[keywords~=cups]* --group_by none": "Tides Foam",
    "-q @article[year<=2023]": "Rain",
    "-q @*[year>=2023 && keywords!~sea]": "Foam",
    "-f papers -q !@article": "Foam",
    "-q @*[selected=true]*": "Tides",
    "-f papers --max 2": "Tides Foam",
    "-q @*[key=gone]": "",
    "-q @*[title~=(]": "",
    "-f reading": "",
    "-q @*[year=2023]*": "Foam",
    "-f archive": "Storms",
    "-f archive -q @*[key=tides]": "Storms",
}
LOOPS = {
    "{% for y in page.years %}## {{y}}\n{% bibliography -f archive -q @*[year={{y}}]* %}{% endfor %}": "Storms",
    "{% for k in page.keys %}{% bibliography -q @*[key={{ k }}]* %}{% endfor %}": "Rain Foam",
    "{% bibliography -q @*[key=rain] %}\n{% bibliography -q @*[key=tides] %}": "Rain Tides",
}
TEXTS = {f"{{% bibliography {options} %}}": shown for options, shown in LISTS.items()} | LOOPS


@pytest.fixture(scope="module")
def moved(move_in):
    front = "---\ntitle: P\nyears: [2024, 2023]\nkeys: [rain, foam]\n---\nWords.\n\n"
    return move_in(
        {
            "_config.yml": "first_name: Ada\nlast_name: Okafor\nscholar: {bibliography: papers.bib}",
            "_pages/about.md": "---\npermalink: /\n---\nSee [rain](/publications/#rain) and [storms](/old/#tides).",
            "_pages/publications.md": "---\npermalink: /publications/\n---\n{% bibliography %}",
            "_pages/old.md": "---\npermalink: /old/\n---\n{% bibliography -f archive %}",
            "_bibliography/papers.bib": PAPERS,
            "_bibliography/archive.bib": "@misc{tides, author={Okafor, Ada}, title={Storms}, year=2024}",
            "_bibliography/reading.bib": "@book{wen, author={Wen, Li}, title={Old}, year=2001}",
            "assets/pdf/tide tables.pdf": ...,
            "assets/pdf/café.pdf": ...,
        }
        | {f"_projects/p{n}.md": front + text for n, text in enumerate(TEXTS)}
    )


@pytest.mark.parametrize(("number", "text"), list(enumerate(TEXTS)))
def test_a_list_shows_the_papers_that_it_showed(moved, number, text):
    page = moved.built.page(f"projects/p{number}.html")
    assert [title.text for title in page.select(".sf-paper-title")] == TEXTS[text].split()
    assert len(page.select(".sf-publications")) == bool(TEXTS[text])
    assert TEXTS[text] or any(f"_projects/p{number}.md:" in str(note) for note in moved.notes)


def test_a_list_takes_later_papers_if_an_option_can_say_its_query(moved):
    assert ":::{publications}\n:type: journal\n:until: 2023\n:::" in moved.read("projects/p4.md")
    assert ":::{publications}\n:::" in moved.read("publications.md")


def test_the_default_file_keeps_a_shared_key(moved):
    assert moved.built.problems == []
    titles = {key: paper.title.plain for key, paper in moved.papers.items()}
    assert (titles["tides"], titles["tides-2"]) == ("Tides", "Storms")
    assert any("now tides-2" in note for note in moved.reported("DOUBT"))


def test_a_file_is_found_by_its_encoded_name(moved):
    assert moved.reported("MISSING") == ["_bibliography/papers.bib:5: assets/pdf/lost notes.pdf"]


def test_a_link_to_a_key_in_a_list_leads_to_that_paper(moved):
    assert "See {paper}`rain <rain>` and [storms](old.md)." in moved.read("index.md")
    assert moved.follow("/publications/") == "publications.html"
