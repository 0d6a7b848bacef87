import io
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

import pytest
from blog_samples import build_apart, code_cell, notebook, text_cell
from bs4 import BeautifulSoup
from PIL import Image
from support import CONF, build, write_files

from scholarfolio.ext.build.write import feed_posts

BASE = "https://example.org/lab/"
POST = """
    ---
    date: 2024-01-02
    tags: tides
    downloads: pdf
    ---
    # Spring tides

    First[^1] {cite}`k`, [home](../index.md), [a file](a.txt), $x^2$ {octicon}`rocket` 1 < 2 & `<b>`.

    ## Pictures

    ![A wave](<my wave.png>)

    - [x] done

    :::{note}
    Noted.
    :::

    <p onclick="go()"><a href="javascript:go()">Go</a> <a href="//example.net/x">far</a></p>

    :::{only} html
    <script>zqno()</script><button>zqno</button>
    :::

    % zqno

    :::{only} cv
    zqno
    :::

    :::{publications}
    :::

    [^1]: Last.

    ```{bibliography}
    ```
    """
SITE = {
    "conf.py": f'{CONF}html_baseurl = "{BASE}"\n',
    "index.md": "---\nname: Ada Okafor\n---\n",
    "posts/plain.md": "---\ndate: 2023-01-01\n---\n# Plain\n\nOne.\n\nTwo.\n",
}


def contents(site, feed="feed.xml"):
    """Each post's ``content`` element, or None, by the post's title."""
    entries = ElementTree.fromstring(site.read(feed)).iterfind("{*}entry")
    posts = (each for each in entries if each.find("{*}category").get("term") == "post")
    return {each.findtext("{*}title"): each.find("{*}content") for each in posts}


@pytest.mark.parametrize(("builder", "theme"), [("html", "scholarfolio"), ("dirhtml", "classic")])
def test_a_post_is_whole_and_works_anywhere(tmp_path, builder, theme):
    Image.effect_noise((1700, 90), 40).convert("RGB").save(wave := io.BytesIO(), "PNG")
    paper = "@article{k, title={Tides}, author={Ada Okafor}, journal={J}, year=2020}"
    files = {"posts/a.md": POST, "posts/my wave.png": wave.getvalue(), "posts/a.txt": "A"}
    write_files(tmp_path, SITE | files | {"refs.bib": paper})
    site = build(tmp_path, builder, html_theme=theme)
    assert site.problems == []
    content = contents(site)["Spring tides"]
    assert content.get("type") == "html"
    post = BeautifulSoup(content.text, "html.parser")
    text = " ".join(post.get_text().split())
    for words in ("First[1] [Okafor, 2020]", "1 < 2 & <b>", "☑ done", "Note Noted.", "Last."):
        assert words in text
    assert post.select("math msup") and post.select("img[srcset]")
    assert post.select("h1, script, button, input, svg, [class], [onclick]") == []
    assert "zqno" not in content.text and "#" not in text and "Download" not in text

    addresses = [tag.get("href") or tag["src"] for tag in post.select("[href], [src]")]
    addresses += [each.split()[0] for each in post.img["srcset"].split(",")]
    assert [each for each in addresses if not each.startswith(BASE)] == ["https://example.net/x"]
    for address in (urlsplit(a.removeprefix(BASE)) for a in addresses if a.startswith(BASE)):
        file = site.out / unquote(address.path)
        file = file / "index.html" if file.is_dir() else file
        assert file.is_file()
        assert not address.fragment or site.page(file).find(id=address.fragment)


def test_each_language_has_its_own_words(make_site):
    files = {
        "posts/plain.de.md": "# Schlicht\n\nEins. [Start](../index.md)",
        "posts/b.md": "# B\n\nBe.",
    }
    site = make_site(SITE | files, scholarfolio_languages=["en", "de"])
    german, language = contents(site, "de/feed.xml"), "{http://www.w3.org/XML/1998/namespace}lang"
    assert "Two." in contents(site)["Plain"].text
    assert f'href="{BASE}de/index.html"' in german["Schlicht"].text
    assert (german["Schlicht"].get(language), german["B"].get(language)) == (None, "en")


def test_a_kept_page_gives_the_same_feed(tmp_path):
    write_files(root := tmp_path / "site", SITE | {"posts/b.md": "# B\n\nFirst.\n\nOld."})
    written = (build(root).out / "posts/plain.html").stat().st_mtime_ns
    write_files(root, {"posts/b.md": "# B\n\nFirst.\n\nNew."})
    again = build(root)
    assert (again.out / "posts/plain.html").stat().st_mtime_ns == written
    assert "New." in contents(again)["B"].text
    assert again.read("feed.xml") == build(root, out=tmp_path / "cold").read("feed.xml")


def test_the_newest_posts_share_the_room(make_site, monkeypatch):
    monkeypatch.setattr(feed_posts, "MAX_BYTES", 3000)
    lengths = {2024: 400, 2023: 200, 2022: 200, 2021: 200, 2020: 1}
    posts = {
        f"posts/{year}.md": f"---\ndate: {year}-06-01\n---\n# {year}\n\n{'word ' * length}"
        for year, length in lengths.items()
    }
    site = make_site({name: SITE[name] for name in ("conf.py", "index.md")} | posts)
    found = contents(site)
    assert len(found) == 5
    assert [year for year, content in found.items() if content is not None] == ["2023", "2022"]


def test_a_post_has_what_its_page_shows_and_no_more(make_site):
    posts = {
        "Classes": 'A <b class="x sd-d-none">zqno</b>.\n\n:::{div} sd-d-none\nzqno\n:::\n\n'
        ":::{div} sd-d-none sd-d-md-block\nWide.\n:::\n\n<form><p>By Friday.</p><input></form>",
        "Hero": ":::{hero} Headline\nLead.\n:::",
        "Plain hero": ":::{hero}\nLead.\n:::",
        "Styled": 'Lead.\n\n<style>p.a { color: #fff }</style>\n\n<p class="a">zqno</p>',
        "Spoiler": 'Lead.\n\n<p class="spoiler">zqno</p>',
    }
    files = {f"posts/p{n}.md": f"# {t}\n\n{text}" for n, (t, text) in enumerate(posts.items())}
    css = "/* .x {display: none} */ .x {top: 0} @media screen { .x .spoiler { display: none } }"
    site = make_site(SITE | files | {"_static/custom.css": css})
    words = {
        title: content is not None and BeautifulSoup(content.text, "html.parser").text.split()
        for title, content in contents(site).items()
    }
    assert words == {
        "Plain": ["One.", "Two."],
        "Classes": ["A", ".", "Wide.", "By", "Friday."],
        "Hero": ["Headline", "Lead."],
        "Plain hero": ["Lead."],
        "Styled": False,
        "Spoiler": False,
    }
    assert "zqno" not in site.read("feed.xml")


def test_a_notebook_is_whole_with_its_tables(tmp_path):
    table = "<style scoped>.dataframe th { text-align: right; }</style><table><td>42</td></table>"
    hidden = code_cell("zqno", {"text/plain": "zqno"}) | {"metadata": {"tags": ["remove-cell"]}}
    cells = [text_cell("# Sums\n\nLead."), code_cell("frame", {"text/html": table}), hidden]
    conf = SITE["conf.py"] + 'extensions += ["myst_nb"]\n'
    write_files(tmp_path, SITE | {"conf.py": conf, "posts/sums.ipynb": notebook(*cells)})
    post = BeautifulSoup(contents(build_apart(tmp_path))["Sums"].text, "html.parser")
    assert post.text.split() == ["Lead.", "frame", "42"]
