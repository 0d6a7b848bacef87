import pytest
from pypdf import PdfReader
from support import CONF, build, differences, write_files

NOTES = """
    ---
    downloads: pdf
    ---

    # Notes

    [Down](#lectures)

    ## Offprints

    :::{publications}
    :::

    [Every offprint](publications.md)

    ## Doings

    ### Lectures

    :::{entries} talk
    :::

    ### Prizes

    :::{entries} award
    :::

    ::::{band} Banded
    :::{publications}
    :::

    [Every banded one](publications.md)
    ::::

    ## Openings

    :::{entries} news
    :::

    [Write to me](index.md)

    ## Worded

    None yet.

    :::{posts}
    :::

    ## Alone
    """
LISTED = "---\nhide_if_empty: true\n---\n# Publications\n\n:::{publications}\n:::\n"
SITE = {
    "conf.py": CONF + 'html_baseurl = "https://example.org/"\n',
    "index.md": "---\nname: Ada Okafor\n---\nSee [these](notes.md#lectures).\n",
    "notes.md": NOTES,
    "publications.md": LISTED,
    "cv.md": "---\nhide_if_empty: true\n---\n# CV\n% Nothing yet\n",
}
PAPER = "@article{k, title={Tides}, author={Ada Okafor}, year=2020}"
EMPTY = ("Offprints", "Every", "Doings", "Lectures", "Prizes", "Banded")
SHOWN = ("Openings", "Write to me", "Worded", "Alone")


@pytest.mark.parametrize("builder", ["html", "dirhtml"])
def test_an_empty_section_is_in_no_output(tmp_path, builder):
    write_files(tmp_path, SITE)
    built = build(tmp_path, builder)
    assert (built.problems, built.dead_links()) == ([], [])
    page = built.page("notes.html" if builder == "html" else "notes/index.html").get_text()
    pdf = " ".join(page.extract_text() for page in PdfReader(built.out / "notes.pdf").pages)
    search = " ".join(path.read_text("utf-8") for path in built.out.glob("_search/**/*.json"))
    for text in (page, pdf, search):
        assert [words for words in EMPTY + SHOWN if words in text] == list(SHOWN)
    assert not [*built.out.glob("publications*/"), *built.out.glob("cv*")]
    assert "publications" not in built.read("sitemap.xml")
    assert not (built.out / "publications.html").exists()


@pytest.mark.parametrize("theme", ["furo", "classic"])
def test_another_themes_contents_lack_it_too(tmp_path, theme):
    write_files(tmp_path, SITE)
    built = build(tmp_path, html_theme=theme)
    assert built.problems == []
    text = built.page("notes.html").get_text()
    assert text.count("Worded") == 2 and not any(words in text for words in EMPTY)


def test_sections_and_pages_come_and_go_as_in_a_cold_build(tmp_path):
    write_files(site := tmp_path / "site", SITE)
    talk = SITE["cv.md"] + "\n:::{talk} On teacups\n:::\n"
    for n, change in enumerate(({}, {"refs.bib": PAPER, "cv.md": talk}, SITE | {"refs.bib": ""})):
        write_files(site, change)
        built, cold = build(site), build(site, out=tmp_path / str(n))
        assert (built.problems, built.dead_links()) == ([], [])
        assert [name for name in differences(built.out, cold.out) if name[0] != "."] == []
        text = built.text("notes.html")
        assert {words in text for words in EMPTY if words != "Prizes"} == {n == 1}
        assert "Prizes" not in text
        assert {(built.out / f"{name}.html").exists() for name in ("cv", "publications")} == {
            n == 1
        }


@pytest.mark.parametrize(
    "change",
    [
        {"more.md": "# More\n\nSee [my CV](cv.md)."},
        {"more.md": "# More\n\n```{toctree}\ncv\n```"},
        {"index.md": "---\nname: Ada Okafor\nlinks:\n  cv: cv.md\n---\n"},
        {"cv.md": SITE["cv.md"] + "\n::::{only} cv\n:::{award} Spoon\n:::\n::::\n"},
        {"cv.md": "# CV\n"},
    ],
)
def test_a_page_that_is_wanted_stays(tmp_path, change):
    write_files(tmp_path, SITE | change)
    built = build(tmp_path)
    assert (built.problems, built.dead_links()) == ([], [])
    assert (built.out / "cv.html").exists()


def test_a_page_may_be_empty_in_one_language_alone(tmp_path):
    conf = CONF + 'scholarfolio_languages = ["en", "de"]\n'
    write_files(tmp_path, SITE | {"conf.py": conf, "cv.de.md": "# Lebenslauf\n\nBald mehr.\n"})
    built = build(tmp_path)
    assert (built.problems, built.dead_links()) == ([], [])
    assert "Bald mehr" in built.text("de/cv.html") and "refresh" in built.read("cv.html")
    assert not list(built.out.rglob("publications.html"))


def test_every_way_of_leading_to_a_page_keeps_it(tmp_path):
    ways = {
        "label": "[x](#to-label)",
        "bare": "[x](to-bare)",
        "role": "{ref}`to-role`",
        "any": "{any}`any`",
        "anchor": "[x](anchor.md#list)",
        "raw": '<a href="raw.html#list">x</a>',
        "source": '<a href="source.md">x</a>',
        "slash": "[x](/slash/)",
        "folder/index": "[x](folder/)",
        "whole": "<https://example.org/whole.html>",
        "card": ":::{card} x\n:link: to-card\n:link-type: ref\n:::",
        "button": ":::{button-link} button.html\nx\n:::",
        "included": "```{include} part.txt\n```",
        "printed": ":::{only} cv\n[x](printed.md)\n:::",
        "german": '<a href="https://example.org/de/german.html">x</a>',
        **dict.fromkeys(("footer", "moved", "bar", "old", "paper", "courses/index"), ""),
    }
    body = "# List\n\n:::{entries} talk\n:::\n"
    files = {
        f"{name}.md": f"---\nhide_if_empty: true\n---\n(to-{name})=\n{body}"
        for name in (*ways, "unwanted")
    }
    files["old.md"] = files["old.md"].replace("---", "---\nredirect_from: /older/", 1)
    write_files(tmp_path, files | {
        "conf.py": SITE["conf.py"] + 'scholarfolio_languages = ["en", "de"]\n',
        "index.md": "---\nname: Ada Okafor\n---\n",
        "links.md": "\n\n".join(["# Links", *ways.values()]),
        "part.txt": "[x](included.md)",
        "courses/tides.md": "# Tides",
        "refs.bib": PAPER.replace("year", "slides={paper.md}, year"),
    })  # fmt: skip
    built = build(
        tmp_path,
        scholarfolio_footer="[x](footer.md)",
        scholarfolio_redirects={"/gone/": "moved"},
        html_theme_options={"announcement": '<a href="https://example.org/bar.html">x</a>'},
    )
    assert (built.problems, built.dead_links()) == ([], [])
    for name in ways:
        for folder in ("", "de/"):
            assert built.texts(f"{folder}{name}.html", "h1")[0].startswith("List"), name
    assert [*built.out.rglob("*.md"), *built.out.rglob("unwanted*")] == []


def test_contents_and_toctrees_lack_it_too(tmp_path):
    notes = NOTES.replace("[Down](#lectures)", ":::{contents}\n    :::")
    local = "# Local\n\n:::{contents} Overview\n:local:\n:::\n\n## Prizes\n\n:::{posts}\n:::\n"
    tree = "# Tree\n\n```{toctree}\nnotes\n```"
    write_files(tmp_path, SITE | {"notes.md": notes, "local.md": local, "tree.md": tree})
    built = build(tmp_path)
    assert (built.problems, built.dead_links()) == ([], [])
    pdf = " ".join(page.extract_text() for page in PdfReader(built.out / "notes.pdf").pages)
    assert pdf.count("Worded") == 2 and "Overview" not in built.text("local.html")
    for text in (pdf, built.texts("notes.html", ".contents")[0], built.text("tree.html")):
        assert "Worded" in text and [words for words in EMPTY if words in text] == []
