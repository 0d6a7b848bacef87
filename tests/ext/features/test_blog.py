"""Tags' pages, posts by year and in order, and notebooks with the real myst-nb."""

import pytest
from blog_samples import (
    BLOG,
    FIT,
    build_apart,
    code_cell,
    encoded,
    notebook,
    picture,
    post,
    text_cell,
)
from pypdf import PdfReader
from support import CONF, build, write_files


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("blog")
    files = {
        "conf.py": f'{CONF}scholarfolio_redirects = {{"/tags/moved/": "index"}}',
        "posts/more.md": post("More", "2025-01-01", "own, moved"),
        "tags/own.md": "# My own page",
        "posts/unread.ipynb": notebook(),
        "posts/offered.ipynb": notebook(),
        "offers.md": "# Offers\n[Notebook](posts/offered.ipynb)",
    }
    write_files(root, BLOG | files)
    return build(root)


def links(site, name, selector):
    return [link["href"].lstrip("./") for link in site.page(name).select(selector)]


def test_a_tags_page_lists_all_that_has_it(site):
    assert site.problems == site.dead_links() == []
    titles = site.texts("tags/tides/index.html", ".sf-card-title, .sf-paper-title")
    assert titles[:3] == ["New <b> & bold", "Her own", "Piers"] and "Waves" in titles[3]
    assert site.texts("tags/c/index.html", ".sf-card-title") == ["Old"]
    made = {path.name for path in (site.out / "tags").iterdir() if path.is_dir()}
    assert made == {"tides", "c", "c-plus-plus", "潮", "moved"}


def test_tags_are_links_and_what_was_typed_wins(site):
    assert links(site, "posts/more.html", ".sf-tags a") == [
        "tags/own.html",
        "tags/moved/index.html",
    ]
    assert "refresh" in site.read("tags/moved/index.html")
    assert "tags/tides/index.html" in links(site, "posts/index.html", ".sf-tags a")
    assert links(site, "papers/wave/index.html", ".sf-written > .sf-tags a") == [
        "tags/tides/index.html"
    ]


def test_posts_stand_under_their_years(site):
    found = site.texts("posts/index.html", "main h2, .sf-card-title")
    assert found == ["2025#", "New <b> & bold", "More", "2024#", "Her own", "2023#", "Old"]


def test_previous_and_next_stay_within_one_owners_posts(site):
    assert links(site, "posts/more.html", "main a[rel=prev]") == ["posts/old.html"]
    assert "New <b> & bold" in site.texts("posts/more.html", "main a[rel=next]")[0]
    assert links(site, "posts/new.html", "main a[rel=next]") == []
    assert links(site, "people/ada/posts/own.html", "main a[rel=prev], main a[rel=next]") == []


def test_a_notebook_that_makes_no_page_draws_a_note(site):
    [note] = [line for line in site.log.splitlines() if "scholarfolio[notebooks]" in line]
    assert "posts/unread.ipynb" in note


@pytest.fixture(scope="module", params=[["myst_nb", "scholarfolio"], ["scholarfolio", "myst_nb"]])
def notebooks(request, tmp_path_factory):
    """Built into a folder at the site's root, beside which myst-nb would do its work."""
    root = tmp_path_factory.mktemp("notebooks")
    large = encoded(picture(900, 800, noisy=True))
    files = {
        "conf.py": f"extensions = {request.param}",
        "index.md": "# Lab",
        "posts/fit.ipynb": FIT,
        "posts/large.ipynb": notebook(text_cell("# Large"), code_cell("a", {"image/png": large}), date="2024-01-01"),
        "posts/a.ipynb": notebook(text_cell("---\ndraft: true\n---\n# Hushword")),
        "posts/b.ipynb": notebook(text_cell("# Hushword"), draft=True),
        "posts/c.ipynb": notebook(text_cell("draft: true", "raw"), text_cell("# Hushword"), colab={}),
        "posts/damaged.ipynb": FIT[:200],
        "posts/unrun.ipynb": notebook(code_cell("open('ran', 'w')"), language_info={}),
    }  # fmt: skip
    write_files(root, files)
    if request.param[0] == "myst_nb":
        build_apart(root)  # what the first build leaves must not become pages
    return build_apart(root)


def test_a_notebook_is_a_post_with_its_saved_output(notebooks):
    page = notebooks.page("posts/fit.html")
    assert notebooks.texts("posts/fit.html", "h1, main h2") == ["Fitting a tide#", "The model#"]
    found = notebooks.texts("posts/index.html", "main h2, .sf-card-title")
    assert found == ["2025#", "Fitting a tide", "2024#", "Large", "Undated#", "Unrun"]
    assert "The height is h²" in notebooks.text("posts/index.html")
    assert len(page.select("main math")) == 3 and page.select("main table td")
    assert [image["width"] for image in page.select(".cell_output img")] == ["900", "30"]
    assert page.select_one("img[alt=Pasted]")["src"].startswith("data:image/png")
    assert "tags: tides" not in page.text and "plain table" not in page.text
    assert list(notebooks.root.rglob("ran")) == notebooks.dead_links() == []
    assert {path.name for path in notebooks.root.iterdir()} == {
        "conf.py",
        "index.md",
        "posts",
        "public",
    }


def test_a_notebook_loads_nothing_from_another_host(notebooks):
    assert notebooks.page("posts/fit.html").select("[src^=http], main script") == []
    assert "Slider(3)" in notebooks.text("posts/fit.html")
    assert notebooks.log.count("an interactive output is left out") == 1


def test_draft_and_damaged_notebooks_are_not_published(notebooks):
    files = (path for path in notebooks.out.rglob("*") if path.is_file())
    assert [path for path in files if b"Hushword" in path.read_bytes()] == []
    misplaced, damaged = sorted(notebooks.problems)
    assert "posts/c.ipynb" in misplaced and "posts/damaged.ipynb" in damaged


def test_a_translated_notebook_is_read_and_printed(tmp_path):
    head = "---\ntitle: Tides\ndate: 2020-01-01\ndownloads: pdf\n---"
    pasted = {"a.png": {"image/png": encoded(picture(9, 9))}}
    german = notebook(
        text_cell("---\nsummary: Kurz.\n---", "raw"),
        text_cell("# Gezeiten\n\nWorte. ![Bild](attachment:a.png)", attachments=pasted),
    )
    files = {
        "conf.py": 'extensions = ["myst_nb", "scholarfolio"]\nscholarfolio_languages = ["en", "de"]',
        "index.md": "# Lab",
        "posts/a.ipynb": notebook(text_cell(head, "raw"), text_cell("Words.")),
        "posts/a.de.ipynb": german.replace(b"\n", b""),  # some programs save one long line
    }
    write_files(tmp_path, files)
    site = build_apart(tmp_path)
    assert site.problems == []
    assert "Worte." in site.text("de/posts/a.html")
    assert site.texts("de/posts/index.html", ".sf-card-title") == ["Gezeiten"]
    assert len(PdfReader(site.out / "de/posts/a.pdf").pages[0].images) == 1
