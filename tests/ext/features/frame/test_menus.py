"""Which look a page has, and what its menus and links hold."""

import posixpath
import re

import pytest
from samples import many_papers
from support import CONF, build, write_files

ADA = "---\nname: Ada Okafor\n{}---\n"


def look(site, name):
    return site.page(name).select_one(".sf-page")["class"][1].removeprefix("sf-look-")


def test_the_nearest_look_wins(make_site):
    site = make_site(
        {
            "index.md": "# Lab",
            "guide/index.md": "---\nlook: Sidebar\n---\n# Guide",
            "guide/deep/one.md": "# One",
            "guide/plain.md": "---\nlook: classic\n---\n# Plain",
            "guidelines.md": "---\nlook: modern\n---\n# Guidelines",
        }
    )
    [problem] = site.problems
    assert re.search(r'guidelines.md:2.*there is no look "modern"', problem)
    names = ("index", "guide/index", "guide/deep/index", "guide/deep/one", "guide/plain")
    assert [look(site, f"{name}.html") for name in (*names, "guidelines")] == [
        *("classic", "sidebar", "sidebar", "sidebar", "classic", "classic")
    ]


def test_an_unknown_look_in_the_settings_is_a_problem(make_site):
    site = make_site({"index.md": "# Lab", "conf.py": f'{CONF}scholarfolio_look = "furo"'})
    [problem] = site.problems
    assert "conf.py:2" in problem and 'write "classic" or "sidebar"' in problem
    assert look(site, "index.html") == "classic"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("menus")
    files = {
        "conf.py": f'{CONF}scholarfolio_look = "sidebar"',
        "index.md": ADA.format("links:\n  github: ada\n  cv: https://www.example.org/me\n"),
        "refs.bib": many_papers(2),
        "cv.md": "# CV",
        "guide/a.md": "---\ntitle: <b>A</b> & B\n---\n",
        "hidden.md": "---\nnav: false\n---\n# Hidden",
        "posts/2020-01-01-a.md": "# Older",
        "posts/2021-01-01-b.md": "# Tomorrow",
        "people/li/index.md": "---\nname: Li Wen\n---\n",
        "people/li/talks.md": "# Talks",
    }
    write_files(root, files)
    return build(root)


def test_the_person_is_beside_every_page(site):
    assert site.problems == [] and site.dead_links() == []
    paper = next(site.out.glob("papers/*/index.html")).relative_to(site.out)
    for name in ("cv.html", "search.html", paper):
        assert site.texts(name, ".sf-beside a") == ["Ada Okafor", "CV (example.org)", "GitHub"]
    assert site.texts("people/li/talks.html", ".sf-beside-name") == ["Li Wen"]


def test_the_tree_opens_at_the_page(site):
    assert site.texts("posts/index.html", ".sf-tree [open] a") == ["Tomorrow", "Older"]
    assert site.texts("guide/a.html", ".sf-tree [aria-current]") == ["Guide", "<b>A</b> & B"]
    assert site.texts("people/li/talks.html", ".sf-tree > ul:first-child a") == ["Profile", "Talks"]


def test_previous_and_next_follow_the_tree_and_stay_with_one_person(site):
    def neighbours(name):
        return site.texts(f"{name}.html", ".sf-neighbours a")

    assert neighbours("guide/index") == ["Previous People", "Next <b>A</b> & B"]
    assert neighbours("cv") == ["Previous Posts"]
    assert neighbours("people/li/talks") == ["Previous Li Wen"]
    assert neighbours("hidden") == []


def test_a_researcher_with_papers_links_to_their_bibtex(site):
    assert site.page("guide/a.html").select('.sf-footer a[href="../publications.bib"]')
    assert not site.page("people/li/talks.html").select('a[href$=".bib"]')


def test_menus_stop_growing_and_still_reach_every_page(make_site):
    names = [f"big/p{n:02}" for n in range(45)] + [f"f{n % 8}/p{n}" for n in range(80)]
    site = make_site(
        {"index.md": "# Lab", **{f"{name}.md": f"# {name}" for name in names}},
        scholarfolio_look="sidebar",
    )
    links, waiting = {}, ["index.html"]
    while waiting:
        if (name := waiting.pop()) not in links:
            found = (a["href"] for a in site.page(name).select(".sf-tree a"))
            links[name] = [posixpath.normpath(f"{name}/../{each}") for each in found]
            waiting += links[name]
    assert {f"{name}.html" for name in names} <= links.keys()
    assert len(links["f0/p0.html"]) < 80
    shown = site.texts("big/p40.html", ".sf-tree [open] a")
    assert shown[29:] == ["big/p29", "big/p39", "big/p40", "big/p41", "Show all"]
