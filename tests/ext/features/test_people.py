"""Profiles, whose papers are whose, the directory and navigation."""

import json

from samples import ADA, BIB, LAB, LI, OWN_BIB


def test_a_shared_paper_is_on_both_lists_with_one_page(make_site):
    site = make_site(LAB)
    assert site.problems == []
    for person in ("ada-okafor", "li-wen"):
        links = site.page(f"people/{person}/index.html").select(".sf-paper-title a")
        assert "../../papers/shared/index.html" in [link["href"] for link in links]
    assert sorted(path.name for path in (site.out / "papers").iterdir()) == ["ada", "li", "shared"]
    people = site.texts("papers/shared/index.html", "#people .sf-card-title")
    assert people == ["Ada Okafor", "Li Wen"]


def test_exports(make_site):
    site = make_site(LAB)
    items = {item["id"]: item for item in json.loads(site.read("publications.json"))}
    assert items["shared"]["custom"]["people"] == ["ada-okafor", "li-wen"]
    assert items["shared"]["custom"]["page"] == "papers/shared/"
    bib = site.read("people/li-wen/publications.bib")
    assert "{shared," in bib and "{li," in bib and "{ada," not in bib


def test_a_personal_site_needs_only_a_name(make_site):
    site = make_site(
        {"index.md": "---\nname: Ada Okafor\n---\n## Bio\n\nHello.", "refs.bib": OWN_BIB}
    )
    assert site.problems == []
    assert site.texts("index.html", "title") == ["Ada Okafor"]
    assert site.texts("index.html", "h1") == ["Ada Okafor#"]
    assert len(site.texts("index.html", "#publications .sf-paper")) == 3
    assert "{li," in site.read("publications.bib")


def test_a_professor_with_a_group(make_site):
    site = make_site(
        {
            "index.md": ADA,
            "people/li-wen/index.md": LI,
            "refs.bib": BIB,
            "all.md": "# All\n:::{publications}\n:people: all\n:::",
            "mine.md": "# Mine\n:::{publications}\n:::",
        }
    )
    assert site.problems == []
    assert site.texts("mine.html", ".sf-paper-title") == ["Tides Together", "Tides Alone"]
    assert len(site.texts("all.html", ".sf-paper")) == 3
    assert site.texts("index.html", ".sf-paper") == []
    assert site.texts("people/index.html", ".sf-card-title") == ["Ada Okafor", "Li Wen"]


def test_profile_header(make_site):
    profile = """
        ---
        name: Ada Okafor
        native_name: 奥卡福
        role: no
        email: ada@example.edu
        interests: tides, 2022.10
        links:
          orcid: 0000000218250097
          Google Scholar: abc123
          mastodon: "@ada@example.org"
          Lab wiki: www.example.edu/wiki
        ---
        Biography first.

        # Education
    """
    site = make_site({"index.md": profile})
    assert site.problems == []
    assert site.texts("index.html", "h1") == ["Ada Okafor 奥卡福#"]
    assert site.texts("index.html", ".sf-role") == ["no"]
    assert site.texts("index.html", ".sf-interests li") == ["tides", "2022.10"]
    links = {
        a.text: a["href"] for a in site.page("index.html").select(".sf-profile a:not(.headerlink)")
    }
    assert links == {
        "Email": "mailto:ada@example.edu",
        "ada@example.edu": "mailto:ada@example.edu",
        "ORCID": "https://orcid.org/0000-0002-1825-0097",
        "Google Scholar": "https://scholar.google.com/citations?user=abc123",
        "Mastodon": "https://example.org/@ada",
        "Lab wiki": "https://www.example.edu/wiki",
    }


def test_the_directory(make_site):
    def person(name, more):
        return f"---\nname: {name}\n{more}\n---\n"

    site = make_site(
        {
            "index.md": "# Lab\n:::{people}\n:::",
            "people/a/index.md": person("Abe Student", "group: PhD students"),
            "people/z/index.md": person("Zoe Prof", "group: Faculty"),
            "people/o.md": person("Old Hand", "until: 2001\nnow: Acme\nurl: https://example.org/o"),
            "people/s.md": person("Soon Gone", "group: PhD students\nuntil: 2999"),
            "people/c.md": person("Co Author", "group: none"),
        }
    )
    assert site.problems == []
    assert site.texts("index.html", "h2, .sf-card-title") == [
        *("Faculty#", "Zoe Prof", "PhD students#", "Abe Student", "Soon Gone"),
        *("Alumni#", "Old Hand"),
    ]
    assert "until 2001 · now Acme" in site.text("index.html")
    assert site.page("index.html").select('a[href="https://example.org/o"]')
    assert not (site.out / "people/o.html").exists()


def test_navigation_comes_from_the_tree(make_site):
    site = make_site(
        {
            **LAB,
            "README.md": "# Read me",
            "join.md": "---\norder: 1\ntitle: Join\n---\n# Join the lab",
            "untitled-page.md": "## Part\n\nText",
            "hidden.md": "---\nnav: false\n---\n# Hidden",
            "draft.md": "---\ndraft: true\n---\n# Draft",
            "people/ada-okafor/talks.md": "# Talks",
            "people/ada-okafor/notes/deep/one.md": "# One",
        }
    )
    assert site.problems == []
    assert site.texts("index.html", ".sf-top > ul > li > a") == ["Join", "People", "Untitled page"]
    talks = "people/ada-okafor/talks.html"
    assert site.texts(talks, ".sf-section > ul > li > a") == ["Ada Okafor", "Talks", "Notes"]
    assert site.texts(talks, ".sf-row > ul > li > [aria-current]") == ["People", "Talks"]
    assert site.texts(talks, "title") == ["Talks · Ada Okafor"]
    assert site.texts("people/ada-okafor/notes/deep/index.html", "main a:not(.headerlink)") == [
        "One"
    ]
    assert (site.out / "hidden.html").exists()
    assert not (site.out / "draft.html").exists() and not (site.out / "README.html").exists()


def test_navigation_stays_short_with_many_people(make_site):
    people = {f"people/p{n}/index.md": f"---\nname: Person No{n}\n---\n" for n in range(40)}
    site = make_site({"index.md": "# Lab", **people})
    assert site.texts("people/p7/index.html", ".sf-top a") == ["People"]
    assert len(site.texts("people/p7/index.html", "nav a")) < 25
    assert len(site.texts("people/index.html", ".sf-person")) == 40


def test_a_toctree_never_leads_into_another_person(make_site):
    toctree = "# Lab\n```{toctree}\npeople/ada-okafor/index\npeople/ada-okafor/x\npeople/li-wen/index\n```"
    site = make_site({**LAB, "index.md": toctree, "people/ada-okafor/x.md": "# X"})
    page = site.page("people/ada-okafor/x.html")
    assert page.select("a[rel=prev]") and not page.select("[rel=next]")
