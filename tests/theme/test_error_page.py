import io
from urllib.parse import urlsplit

import pytest
from marked_words import marked
from PIL import Image
from playwright.sync_api import expect
from support import CONF, build, differences, write_files

LOST = """
    # Lost at sea

    zqlost[^1] Try [my notes](notes.md), [a file](a.txt) or <a href="notes.html">these</a>.

    ![A wave](wave.png)

    :::{news} zqlostnews
    :when: 2020
    :people: ada-okafor
    :::

    :::{award} zqlostaward
    :people: ada-okafor
    :::

    [^1]: A note.
    """


def files():
    Image.new("RGB", (900, 40)).save(wave := io.BytesIO(), "PNG")
    return {
        "conf.py": CONF,
        "index.md": "---\nname: Ada Okafor\n---\n:::{talk} Waves\n:::\n",
        "notes.md": "# Notes\n\nTeacups.\n\n:::{entries} all\n:::\n",
        "404.md": LOST,
        "a.txt": "A file",
        "wave.png": wave.getvalue(),
    }


@pytest.mark.parametrize(
    ("builder", "address"),
    [
        ("html", "https://example.org/en/latest/"),
        ("dirhtml", ""),
        ("html", "https://example.org/moved/"),
    ],
)
def test_it_works_at_any_depth(visit, tmp_path, builder, address):
    write_files(tmp_path, files())
    site = build(tmp_path, builder, html_baseurl=address)
    assert (site.problems, site.dead_links()) == ([], [])
    page = visit(site, "a/b%20c/d.html?x=1", missing=True)
    expect(page.locator("h1")).to_contain_text("Lost at sea")
    assert page.locator("main img").evaluate("async (i) => (await i.decode(), i.naturalWidth)")
    assert page.evaluate(
        "Promise.all([...document.fonts].map((f) => f.load())).then((f) => f.length)"
    )
    addresses = page.locator("a[href], link[href], script[src]").evaluate_all(
        "(all) => all.map((each) => each.href || each.src)"
    )
    here = [each for each in addresses if each.startswith(f"{page.url}#")]
    assert here and len(addresses) > len(here) + 10
    assert [each for each in {*addresses} - {*here} if not page.request.get(each).ok] == []
    page.locator("header input[type=search]").press_sequentially("teacups")
    page.locator(".sf-results a").first.click()
    expect(page.locator("h1")).to_contain_text("Notes")


def test_it_is_in_no_other_output(tmp_path):
    write_files(site := tmp_path / "site", files())
    settings = {"html_baseurl": "https://example.org/", "scholarfolio_look": "sidebar"}
    built = build(site, **settings)
    assert set(marked(built.out, "zqlost")) == {"404.html"}
    for name in ("index.html", "notes.html", "sitemap.xml", "feed.xml"):
        assert "404.html" not in built.read(name) and "Lost at" not in built.read(name)
    lost = built.page("404.html")
    assert lost.select("link[rel=canonical], .sf-neighbours") == []
    assert lost.select_one("meta[name=robots]")["content"] == "noindex"

    (site / "404.md").unlink()
    rebuilt, cold = build(site, **settings), build(site, out=tmp_path / "cold", **settings)
    assert rebuilt.texts("404.html", "h1") == ["Page not found"]
    assert [name for name in differences(rebuilt.out, cold.out) if name[0] != "."] == []


@pytest.mark.parametrize("own", [{}, {"404.md": "# Lost"}])
def test_a_finished_page_of_ones_own_stays(make_site, own):
    site = make_site({"index.md": "# Lab", "x/404.html": "Mine", **own}, html_extra_path=["x"])
    assert (site.problems, site.read("404.html")) == ([], "Mine")


def test_it_is_in_the_language_of_the_address(visit, make_site):
    site = make_site(
        {"index.md": "# Lab", "notes.md": "# Notes\n\nTeacups."},
        scholarfolio_languages=["en", "de", "ar"],
        scholarfolio_title={"en": "Tide Lab", "de": "Gezeitenlabor"},
    )
    page = visit(site, "de/no/such.html", missing=True)
    expect(page).to_have_title("Seite nicht gefunden · Gezeitenlabor")
    page.locator("main input").press_sequentially("teacups")
    hit = page.locator(".sf-results a").first
    assert urlsplit(hit.evaluate("(a) => a.href")).path == "/en/latest/de/notes.html"
    assert urlsplit(page.url).path == "/en/latest/de/no/such.html"
    expect(visit(site, "ar/no", missing=True).locator("html")).to_have_attribute("dir", "rtl")
    expect(visit(site, "design", missing=True).locator("h1")).to_have_text("Page not found")


def test_its_text_is_translated(visit, tmp_path):
    write_files(tmp_path, files() | {"404.de.md": "Siehe [Notizen](notes.md)."})
    site = build(tmp_path, "dirhtml", scholarfolio_languages=["en", "de"])
    assert (site.problems, site.dead_links()) == ([], [])
    page = visit(site, "de/no/such/", missing=True)
    expect(page.locator("h1")).to_contain_text("Seite nicht gefunden")
    page.get_by_role("link", name="Notizen").click()
    assert urlsplit(page.url).path == "/en/latest/de/notes/"


@pytest.mark.parametrize("builder", ["text", "epub"])
def test_only_a_website_has_the_error_page(tmp_path, builder):
    write_files(tmp_path, files() | {"404.de.md": "# Verloren"})
    built = build(tmp_path, builder, scholarfolio_languages=["en", "de"])
    assert [each for each in built.problems if "404" in each] == []
    assert list(built.out.glob("notes.*")) and not list(built.out.rglob("404*"))
