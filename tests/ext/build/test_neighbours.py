"""Other extensions, themes and builders work, or a note says what is left out."""

import json
import re
import subprocess
import sys

import pytest
from support import Built, write_files

BASE = "https://example.org/site/"
SITE = {
    "index.md": "---\nname: Ada Okafor\ncv: false\n---\nI study [tides](tides.csv?x).",
    "tides.csv": "",
    "talks.md": "# Talks\n\n:::{talk} Waves\n:when: 2024\n:::",
    "refs.bib": "@misc{k, title={Tides}, author={Ada Okafor}, year=2020}",
}
OTHERS = ["ablog", "sphinx_sitemap", "sphinxext.opengraph", "sphinxcontrib.mermaid", "myst_nb"]
DIAGRAM = "---\nconfig:\n  theme: forest\n---\ngraph LR\n  Moon --> Tide"


@pytest.fixture(scope="module", params=[[*OTHERS, "scholarfolio"], ["scholarfolio", *OTHERS]])
def site(request, tmp_path_factory):
    """Built in a process of its own, since ABlog keeps its posts between builds."""
    root = tmp_path_factory.mktemp("others")
    files = {
        "conf.py": f'extensions = {request.param}\nhtml_baseurl = "{BASE}"\n',
        "posts/a.md": "---\ntitle: Spring\ndate: 2024-03-02\ntags: [sea, sky]\nblogpost: true\n---\nText",
        "posts/b.md": "---\ndate: 2024-01-02\ntags: sea\nblogpost: true\n---\n# Neap\nText",
        "sea.md": "# Sea\n\n```{postlist}\n:tags: sea\n:date: %Y-%m-%d\n:format: {date} {title}\n```",
        "diagram.md": f"# D\n\n```mermaid\n{DIAGRAM}\n```\n\n```{{code-block}} mermaid\npie\n```",
    }
    write_files(root, {**SITE, **files})
    command = [sys.executable, "-m", "sphinx", "-W", ".", "_build"]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return Built(root, root / "_build", [], done.stdout)


def test_ablog_lists_posts_by_date_and_tag(site):
    assert site.texts("sea.html", "main li") == ["2024-03-02 Spring", "2024-01-02 Neap"]
    assert site.texts("posts/a.html", "h1") == ["Spring#"]


@pytest.mark.parametrize("name", ["blog.html", "blog/tag.html", "blog/tag/sky.html"])
def test_ablogs_archives_have_the_sites_navigation(site, name):
    assert "Spring" in site.text(name)
    assert "Talks" in site.texts(name, "nav a")


def test_another_sitemap_has_the_right_addresses(site):
    addresses = re.findall("<loc>(.*?)</loc>", site.read("sitemap.xml"))
    assert {f"{BASE}talks.html", f"{BASE}papers/k/index.html"} <= set(addresses)


def test_open_graph_tags_come_once_and_are_right(site):
    page = site.page("talks.html")
    tags = page.select('[property="og:url"], [property="og:site_name"]')
    assert sorted(tag["content"] for tag in tags) == ["Ada Okafor", f"{BASE}talks.html"]


def test_a_plain_mermaid_fence_is_drawn(site):
    drawn = site.page("diagram.html").select("main .mermaid")
    assert [each.get_text().strip() for each in drawn] == [DIAGRAM]
    assert "note:" not in site.log


def test_another_theme_gets_a_note(make_site):
    site = make_site({**SITE, "conf.py": 'extensions = ["scholarfolio"]\nhtml_theme = "alabaster"'})
    assert site.problems == []
    assert 'note: conf.py:2: the theme "alabaster" shows none of' in site.log


@pytest.mark.parametrize("builder", ["latex", "singlehtml", "man", "json", "text", "dummy"])
def test_another_builder_says_what_it_leaves_out(make_site, builder):
    site = make_site(SITE, builder)
    assert site.problems == []
    assert (f"note: the {builder} builder leaves out" in site.log) == (builder != "dummy")
    assert ("no {toctree} lists" in site.log) == (builder in ("latex", "singlehtml", "man"))
    if builder == "json":
        assert "Waves" in json.loads(site.read("talks.fjson"))["body"]
