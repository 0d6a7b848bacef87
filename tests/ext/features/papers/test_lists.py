"""Publication lists, citations, and builders other than HTML."""

import json

import pytest
from samples import ADA, BIB, LAB, many_papers
from support import CONF, build

TOGETHER, ALONE, EBB = "Tides Together", "Tides Alone", "Ebb"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", ["2024#", TOGETHER, "2023#", EBB, "2021#", ALONE]),
        (
            ":group-by: type",
            ["Journal articles#", TOGETHER, "Conference papers#", ALONE, "Preprints#", EBB],
        ),
        (":group-by: none\n:limit: 2", [TOGETHER, EBB]),
        (":group-by: none\n:selected:", [TOGETHER]),
        (":papers: ada, shared", [ALONE, TOGETHER]),
        (":group-by: none\n:type: preprint, conference", [EBB, ALONE]),
        (":group-by: none\n:since: 2022\n:people: ada-okafor", [TOGETHER]),
        (":group-by: none\n:people: li-wen, ada-okafor", [TOGETHER, EBB, ALONE]),
        (":group-by: none\n:tags: SEA, moon", [TOGETHER]),
        (":since: 2100", []),
    ],
)
def test_options(make_site, options, expected):
    site = make_site({**LAB, "index.md": f"# Lab\n:::{{publications}}\n{options}\n:::"})
    assert site.problems == []
    assert site.texts("index.html", "h2, .sf-paper-title") == expected


def test_a_row(make_site):
    site = make_site(LAB)
    page = "people/li-wen/index.html"
    assert site.texts(page, ".sf-authors")[0] == "Ada Okafor*, Li Wen*†, Dana Pellow"
    assert site.texts(page, ".sf-paper:has(sup) .sf-authors a strong") == ["Ada Okafor", "Li Wen"]
    assert site.texts(page, ".sf-venue")[0] == "Tide Notes 3, 10–19, 2024"
    assert site.texts(page, ".sf-legend") == ["* Equal contribution † Corresponding author"]


def test_forthcoming_work_comes_first_and_undated_last(make_site):
    bib = "@book{a, title={Never}}\n@book{b, title={Done}, year=2020}\n@book{c, title={Soon}, year={in press}}"
    site = make_site({"index.md": ADA, "refs.bib": bib})
    assert site.texts("index.html", "h3") == ["Forthcoming#", "2020#", "Undated#"]
    assert site.texts("index.html", ".sf-contents a") == ["Forthcoming", "2020", "Undated"]


def test_three_thousand_authors_stay_one_short_row(make_site):
    names = [f"Given{n} Family{n}" for n in range(3000)]
    names[1500] = "Ada Okafor"
    bib = f"@article{{big, title={{Muons}}, author={{{' and '.join(names)}}}, year=2020}}"
    site = make_site({"index.md": ADA, "refs.bib": bib})
    [row] = site.texts("index.html", ".sf-paper")
    assert "Ada Okafor" in row and len(row) < 400
    assert "Family2222" in site.text("papers/big/index.html")
    files = [path for path in site.out.rglob("*") if path.is_file()]
    holders = {f.relative_to(site.out).as_posix() for f in files if b"Family2222" in f.read_bytes()}
    assert holders == {"papers/big/index.html", "publications.json", "publications.bib"}
    page = site.page("papers/big/index.html")
    assert len(page.select("[name=citation_author]")) == 3000
    schema = json.loads(page.select_one("[type='application/ld+json']").text)
    assert [author["name"] for author in schema["author"]] == [*names[:100], "Ada Okafor"]


def test_formatting_in_titles(make_site):
    bib = r"@misc{k, title={CO\textsubscript{2} in \emph{Salix} at $\alpha^2$}, year=2020}"
    site = make_site({"index.md": ADA, "refs.bib": bib})
    title = site.page("index.html").select_one(".sf-paper-title")
    assert (title.sub.text, title.i.text, title.math.msup.mi.text) == ("2", "Salix", "α")


def test_a_very_long_list_is_split_and_loses_nothing(make_site, monkeypatch):
    monkeypatch.setattr("scholarfolio.content.lists.PART_SIZE", 10)
    site = make_site({"index.md": ADA, "refs.bib": many_papers(25)}, "dirhtml")
    pages = ["index.html", "index-part-2/index.html", "index-part-3/index.html"]
    titles = [title for page in pages for title in site.texts(page, ".sf-paper-title")]
    assert titles == [f"Study number{n}x" for n in range(25)]
    assert site.dead_links() == []


CITING = {
    **LAB,
    "conf.py": f'{CONF}bibtex_bibfiles = ["cited.bib"]\n',
    "cited.bib": "@book{old, author = {Ødegård, Åse}, title = {100% Brine & Co}}",
    "index.md": "# Lab\n\n{cite:t}`shared` and {cite:p}`old`.\n\n```{bibliography}\n:filter: key == 'old'\n```",
    "foot.md": "# Foot\n\nText{footcite}`ada`.\n\n```{footbibliography}\n```",
}


def test_citations_use_the_same_entries(make_site, monkeypatch):
    monkeypatch.setattr("sphinxcontrib.bibtex.bibfile.parse_bibdata", pytest.fail)
    site = make_site(CITING)
    assert site.problems == []
    assert site.texts("index.html", "main p") == [
        "Okafor et al. [2024] and [Ødegård, n.d.].",
        "Åse Ødegård. 100% Brine & Co.",
    ]
    assert site.page("index.html").select('.bibtex-citation a[href^="papers/shared/"]')
    assert "A. Okafor. Tides Alone. Shore, 2021." in site.text("foot.html")
    assert not (site.out / "papers/old").exists()
    assert site.dead_links() == []


def test_a_bib_edit_reaches_every_list_and_citation(make_site):
    root = make_site(CITING).root
    edited = BIB.replace("Tides Together", "Tides Renamed").replace("2024-05", "2019-05")
    (root / "refs.bib").write_text(edited.replace("Tides Alone", "Tides Apart"))
    site = build(root)
    for page in (
        "people/ada-okafor/index.html",
        "people/li-wen/index.html",
        "papers/shared/index.html",
    ):
        assert "Tides Renamed" in site.text(page)
    assert "[2019]" in site.text("index.html")
    assert "Tides Apart" in site.text("foot.html")


def test_an_old_key_keeps_working(make_site):
    bib = "@book{new, ids={Old:1}, author={Ada Okafor}, title={Brine}, year=2020}"
    site = make_site({"index.md": f"{ADA}{{paper}}`Old:1` {{cite:p}}`Old:1`", "refs.bib": bib})
    assert site.problems == []
    assert "Brine [Okafor, 2020]" in site.text("index.html")
    [old] = site.out.glob("papers/old-1-*/index.html")
    assert "url=../../papers/new/index.html" in old.read_text()


@pytest.mark.parametrize(
    ("builder", "file"), [("text", "index.txt"), ("latex", "lab.tex"), ("singlehtml", "index.html")]
)
def test_other_builders_get_plain_lists(make_site, builder, file):
    home = """
        # Lab
        {cite:t}`ada` by {person}`li-wen`
        :::{talk} Waves
        :papers: li
        :::
        :::{publications}
        :::
        :::{people}
        :::
    """
    site = make_site({**LAB, "index.md": home}, builder, project="Lab")
    assert site.problems == []
    assert all(
        words in " ".join(site.read(file).split()) for words in (TOGETHER, "Waves", "Li Wen")
    )


def test_another_theme_still_gets_the_components(make_site):
    site = make_site({**LAB, "conf.py": f'{CONF}html_theme = "alabaster"\n'})
    assert site.problems == []
    assert site.page("papers/ada/index.html").select(
        '.sphinxsidebar, link[href*="components.css"]'
    )[1:]
