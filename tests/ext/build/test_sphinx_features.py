"""What Sphinx, MyST and sphinx-design offer still works, also inside entries."""

import os

import pytest
from samples import ADA, BIB, LAB, OWN_BIB
from support import CONF, build

SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>'


@pytest.mark.parametrize("numfig", [False, True])
def test_numbered_things_in_an_entry_shown_elsewhere(make_site, numfig):
    talks = """
        # Talks
        ::::{talk} Waves
        :papers: shared

        $$
        a = b
        $$ (law)

        :::{figure} wave.svg
        A wave
        :::
        ::::

        By {eq}`law`.
    """
    lists = "# Lab\n:::{entries} talk\n:::\n:::{entries} talk\n:::"
    site = make_site({**LAB, "talks.md": talks, "wave.svg": SVG, "index.md": lists}, numfig=numfig)
    assert site.problems == []
    assert site.texts("talks.html", ".eqno, main section > p") == ["(1)", "By (1)."]
    assert ("Fig. 1" in site.text("talks.html")) == numfig
    ids = [tag["id"] for tag in site.page("index.html").select("[id]")]
    assert len(ids) == len(set(ids))


def test_an_amsmath_environment_gives_the_same_bytes(make_site, tmp_path):
    site = make_site({"index.md": "# T\n\n\\begin{align}\na &= b\n\\end{align}\n"})
    assert site.page("index.html").select("mtable")
    assert build(site.root, out=tmp_path / "again").read("index.html") == site.read("index.html")


@pytest.mark.parametrize("builder", ["html", "dirhtml"])
def test_links_to_pages_anchors_and_files(make_site, builder):
    page = """
        # Links
        {doc}`projects/index`, {doc}`papers/ada/index`, [](talks.md#waves), {ref}`genindex`.

        :::{card} Projects
        :link: projects/index
        :link-type: doc
        :::

        <p align="center"><img src="wave.svg" alt="Wave"></p>

        :::{entry} Mine
        :url: talks.md
        :slides: deck.pdf#page=2
        :::

        :::{glossary}
        tide
          A slow wave.
        :::
    """
    files = {
        "talks.md": ":::{talk} Waves\n:::",
        "projects/done/p.md": "# P",
        "wave.svg": SVG,
        "deck.pdf": "%PDF",
    }
    site = make_site({"index.md": ADA, "refs.bib": OWN_BIB, "links.md": page, **files}, builder)
    assert site.problems == [] and site.dead_links() == []
    name = "links.html" if builder == "html" else "links/index.html"
    assert site.texts(name, "main p")[0] == "Projects, Tides Alone, Waves, Index."
    assert site.page(name).select('a[href$="deck.pdf#page=2"]')
    assert site.texts("projects/index.html", ".sf-card") == ["P"]
    assert not (site.out / "talks.md").exists()


def test_an_included_file_counts_once_and_is_never_stale(make_site):
    files = {
        "index.md": f"{ADA}```{{include}} part.md\n```",
        "part.md": ":::{talk} Waves\n:::",
        "all.md": "# All\n:::{entries} talk\n:::",
    }
    site = make_site(files)
    assert site.texts("all.html", ".sf-entry") == ["Waves"]
    assert site.texts("all.html", ".sf-top a") == ["All"]
    (site.root / "part.md").write_text(":::{talk} Tides\n:::")
    os.utime(site.root / "part.md", (1, 1))
    assert build(site.root).texts("all.html", ".sf-entry") == ["Tides"]


def test_what_is_only_for_the_cv_stays_off_the_web(make_site):
    cv = "# CV\n::::{only} cv\n:::{news} Secret\n:papers: ada\n:::\n::::"
    files = {"index.md": f"{ADA}:::{{entries}} news\n:::", "cv.md": cv, "refs.bib": BIB}
    site = make_site(files, html_baseurl="https://example.org/")
    pages = [*site.out.rglob("*.html"), site.out / "feed.xml"]
    assert [path for path in pages if "Secret" in path.read_text("utf-8")] == []


@pytest.mark.parametrize(
    ("page", "headings"),
    [
        ("---\ntitle: Mine\n---\n# One\n# Two", ["h1 Mine", "h2 One", "h2 Two"]),
        ("Text.\n\n# One\n# Two", ["h1 Page", "h2 One", "h2 Two"]),
        ("---\ntitle: Short\n---\n# One\n### Two", ["h1 One", "h2 Two"]),
        ("One\n===\n\nTwo\n---", ["h1 One", "h2 Two"]),
    ],
)
def test_which_heading_is_the_title(make_site, page, headings):
    site = make_site({"index.md": ADA, "page.md": page})
    assert site.problems == []
    found = site.page("page.html").select("h1, h2, h3")
    assert [f"{tag.name} {tag.text.rstrip('#')}" for tag in found] == headings


def test_a_profile_headed_otherwise_still_names_its_person(make_site):
    site = make_site({**LAB, "people/li-wen/index.md": "---\nname: Li Wen\n---\n# Welcome"})
    page = "people/li-wen/index.html"
    assert site.texts(page, "title, h1, .sf-role strong") == [
        "Li Wen · Tide Lab",
        "Welcome#",
        "Li Wen",
    ]


def test_a_draft_person_takes_their_papers_along(make_site):
    draft = {
        "people/kit/index.md": "---\nname: Kit Orrin\ndraft: true\n---\n",
        "people/kit/refs.bib": BIB,
    }
    site = make_site({"index.md": ADA, **draft})
    assert site.problems == [] and not (site.out / "papers").exists()


def test_pybtex_styles_read_biblatex_entries(make_site):
    site = make_site(
        {
            "conf.py": f'{CONF}bibtex_default_style = "unsrt"\n',
            "index.md": "# T\n```{bibliography}\n:all:\n```",
            "refs.bib": "@article{a, author={A B}, title={T}, journaltitle={Tide Notes}, date={2020}}\n@online{b, title={U}}",
        }
    )
    assert site.problems == [] and "Tide Notes, 2020" in site.text("index.html")
