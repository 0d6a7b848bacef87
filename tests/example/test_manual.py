"""The example site builds cleanly, and the manual's examples work."""

import re

import pytest
from support import EXAMPLE_URL, REPO

from scholarfolio.content.reading.when import read_when
from scholarfolio.ext.features.landing.blocks import BLOCKS
from scholarfolio.ext.features.lists import LISTS
from scholarfolio.i18n.formats import format_when
from scholarfolio.i18n.labels import load_labels
from scholarfolio.model.entry import FIELDS
from scholarfolio.model.presets import PRESETS

EXAMPLE = re.compile(r"^(`{3,})\{code-block\}.*\n:caption: (\S+)\n((?s:.*?))^\1$", re.MULTILINE)
PAGES = {path.name: path.read_text("utf-8") for path in sorted((REPO / "docs").glob("*.md"))}


def test_the_site_has_no_problem_and_no_dead_link(example):
    assert example.problems == []
    assert example.dead_links() == []


def test_each_profile_links_to_its_own_cv_or_else_the_one_that_was_made(example):
    made = [path.relative_to(example.out) for path in example.out.glob("people/*/cv.pdf")]
    assert made
    for cv in made:
        links = example.page(cv.with_name("index.html")).select(".sf-profile a")
        (link,) = [link for link in links if link.get_text().strip().startswith("CV")]
        assert link["href"].startswith("https://") or link["href"].endswith(cv.as_posix())


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if EXAMPLE.search(text)])
def test_a_pages_examples_make_a_sound_site(make_site, name):
    files = {file: text for _, file, text in EXAMPLE.findall(PAGES[name])}
    assert make_site({"index.md": "# Home", **files}).problems == []


def test_the_table_of_dates():
    rows = re.findall(
        r"^\| `(.+)` \| (.+) \|$", PAGES["profile.md"].partition("## Dates")[2], re.MULTILINE
    )
    assert len(rows) > 5
    assert [
        (typed, format_when(read_when(typed)[0], load_labels("en", {}))) for typed, _ in rows
    ] == rows


def test_the_reference_lists_every_option():
    for module in [*LISTS.values(), *BLOCKS.values()]:
        assert ", ".join(f"`{name}`" for name in module.OPTIONS) in PAGES["reference.md"]


def test_the_reference_lists_every_field_of_an_entry(example):
    listed = example.texts("docs/reference.html", "#fields-of-an-entry td:first-child")
    assert listed == [field.name for field in FIELDS]


def test_the_fictional_lab_is_a_site_apart(example):
    assert "Okafor" not in example.read("publications.json")
    assert "Okafor" in example.read("docs/lab/publications.json")
    assert f"{EXAMPLE_URL}docs/lab/people/" in example.read("docs/lab/sitemap.xml")
    assert example.page("docs/gallery.html").select_one("main a[href='lab/index.html']")
    for name in ("index.html", "people/ada-okafor/index.html", "papers/teacups/index.html"):
        assert "fictional" in example.texts(f"docs/lab/{name}", "footer")[0]
    assert "虚构" in example.texts("docs/lab/zh/index.html", "footer")[0]
    assert example.page("docs/lab/papers/teacups/index.html").select_one("meta[content=noindex]")


@pytest.mark.parametrize("preset", PRESETS)
def test_the_fictional_researcher_is_marked_so_in_each_preset(example, preset):
    folder = example.out / "docs/researcher" / preset
    assert example.page("docs/gallery.html").select(f"a[href='researcher/{preset}/index.html']")
    assert PRESETS[preset].text.family in example.read(folder / "index.html")
    for file in folder.rglob("*.html"):
        assert example.page(file).select_one("meta[name=robots][content=noindex]"), file
        assert "fictional" in example.texts(file, "footer")[0], file
    links = example.page(folder / "index.html").select("main a[href^=http]")
    assert {link["href"].split("/")[2] for link in links} == {"example.org"}


def test_each_path_that_the_architecture_names_exists():
    paths = set(re.findall(r"`(\w+/[\w./]*)`", (REPO / "docs/architecture.md").read_text("utf-8")))
    assert "model/entry.py" in paths
    roots = (REPO, REPO / "src/scholarfolio")
    assert [path for path in paths if not any((root / path).exists() for root in roots)] == []
