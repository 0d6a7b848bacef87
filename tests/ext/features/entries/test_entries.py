"""Entries: what is typed is shown, here and on other pages."""

import pytest
from samples import ADA, BIB, LAB

from scholarfolio.model.entry import ENTRY_KINDS

CV = "people/ada-okafor/cv.md"
CV_PAGE = "people/ada-okafor/cv.html"


def test_every_kind_and_option(make_site):
    entries = "".join(f":::{{{kind}}} A {kind}\n:::\n" for kind in ENTRY_KINDS)
    full = """
:::{grant} *Deep* water, $2M
:at: Award #2045678
:where: "Hello" Harbour
:when: Dec 2024 - present
:role: > PI
:amount: $500,000 and $20
:note: With {person}`li-wen`, from $5 to 10$
:people: li-wen
:papers: shared
:slides: deck one.pdf
:url: https://example.org/grant
:links: [Report](https://example.org/r), [Data](https://example.org/d)

Body with $x^2$.
:::
"""
    site = make_site(
        {**LAB, CV: f"# CV\n{entries}{full}", "people/ada-okafor/deck one.pdf": b"%PDF"}
    )
    assert site.problems == []
    assert site.texts(CV_PAGE, ".sf-entry-title")[:-1] == [f"A {kind}" for kind in ENTRY_KINDS]
    assert site.texts(CV_PAGE, ".sf-entry:last-child p") == [
        "Dec 2024 – present",
        "Deep water, $2M",
        '> PI · Award #2045678 · "Hello" Harbour · $500,000 and $20',
        "With Li Wen, from $5 to 10$",
        "Body with x2.",
        "With Li Wen",
        "Paper Tides Together",
        "Link Slides Report Data",
    ]
    assert site.page(CV_PAGE).select("math msup")
    assert site.page(CV_PAGE).select('a[href="../../people/ada-okafor/deck%20one.pdf"]')
    assert site.read("people/ada-okafor/deck one.pdf") == "%PDF"


@pytest.mark.parametrize(
    "typed",
    [
        "```{talk} Waves\n:when: 2020\n:at: Shore\n```",
        ":::{talk} Waves\n---\nwhen: 2020\nat: 'Shore'\n---\n:::",
        ":::{Talk}   Waves  \n  :When:2020\n:at:\u00a0Shore \n:::",
        "> :::{talk} Waves\n> :when: 2020\n> :at: Shore\n> :::",
        "```{eval-rst}\n.. talk:: Waves\n   :when: 2020\n   :at: Shore\n```",
    ],
)
def test_other_ways_to_type_an_entry(make_site, typed):
    site = make_site({"index.md": f"# Home\n\n{typed}\n"})
    assert site.problems == []
    assert site.texts("index.html", ".sf-entry p") == ["2020", "Waves", "Shore"]


def test_nested_entries_inherit_their_place(make_site):
    cv = """
        # CV
        ::::{position} Lecturer
        :at: Example University
        :where: Leeds
        :::{course} Tides 101
        :when: Fall 2020
        :::
        ::::
        ::::{position} Tutor
        :::{course} Waves
        :::
        ::::
    """
    teaching = "# Teaching\n:::{entries} course\n:::"
    site = make_site({"index.md": ADA, "cv.md": cv, "teaching.md": teaching})
    assert site.problems == []
    assert site.texts("cv.html", ".sf-entry .sf-entry") == ["Fall 2020 Tides 101", "Waves"]
    assert site.texts("teaching.html", ".sf-entry") == [
        "Fall 2020 Tides 101 Example University · Leeds",
        "Waves",
    ]


def test_a_list_of_entries_is_newest_first_and_marks_the_future(make_site):
    whens = {"Old": "2001", "None": "", "Long": "1999 - 2010", "Now": "2005 -", "Soon": "2999"}
    talks = "".join(f":::{{talk}} {title}\n:when: {when}\n:::\n" for title, when in whens.items())
    lists = (
        "# Home\n:::{entries} talk\n:::\n## Recent\n:::{entries} talk\n:since: 2005\n:limit: 2\n:::"
    )
    site = make_site({**LAB, CV: f"# CV\n{talks}", "index.md": lists})
    titles = site.texts("index.html", ".sf-entry-title")
    assert titles == ["Now", "Soon", "Long", "Old", "None", "Now", "Soon"]
    assert site.texts("index.html", ".sf-when:has(.sf-badge)") == ["2999 Upcoming"] * 2
    assert site.page("index.html").select('.sf-entry-title a[href$="cv.html#old"]')


def test_what_lasts_until_a_future_date_has_begun(make_site):
    whens = {"Chair": "until 2999", "Editor": "until 2990, 2995", "Dean": "2998 - 2999"}
    posts = "".join(f":::{{position}} {name}\n:when: {when}\n:::\n" for name, when in whens.items())
    site = make_site({**LAB, CV: f"# CV\n{posts}"})
    page = CV.replace(".md", ".html")
    assert site.texts(page, ".sf-when:has(.sf-badge)") == ["2998 – 2999 Upcoming"]


@pytest.mark.parametrize("builder", ["html", "dirhtml"])
def test_a_body_works_on_other_pages(make_site, builder):
    cv = """
        # CV
        (top)=
        ## Talks
        :::{talk} Waves
        :papers: shared

        See {doc}`index`, [me](index.md), [here](#talks), {ref}`top`, {cite:t}`ada`,
        [the notes](notes.txt) and a footnote[^1].

        ![A wave](<my wave.svg>)
        :::

        [^1]: Small print.
    """
    files = {
        "people/ada-okafor/notes.txt": "notes",
        "people/ada-okafor/my wave.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
        "index.md": "# Lab\n:::{entries} talk\n:::",
    }
    site = make_site({**LAB, CV: cv, **files}, builder)
    assert site.problems == []
    assert site.dead_links() == []
    for page in ("index.html", "papers/shared/index.html"):
        assert "See Ada Okafor, me, here, Talks, Okafor [2021], the notes" in site.text(page)
        assert site.page(page).select(".sf-entry img")


def test_links_show_from_both_ends(make_site):
    project = "---\nsummary: Salt.\npeople: li-wen\npapers: shared\n---\n# Brine\n"
    cv = ":::{talk} Waves\n:papers: shared\n:projects: brine\n:::\n:::{paper} shared\nIn *short*.\n:::"
    site = make_site({**LAB, CV: cv, "people/ada-okafor/projects/brine.md": project})
    assert site.problems == []
    paper = "papers/shared/index.html"
    assert site.texts(paper, "#projects .sf-card-title") == ["Brine"]
    assert site.texts(paper, "#talks .sf-entry-title") == ["Waves"]
    assert site.texts(paper, ".sf-summary") == ["In short. From the pages of Ada Okafor"]
    brine = "people/ada-okafor/projects/brine.html"
    assert site.texts(brine, ".sf-byline") == ["Ada Okafor, Li Wen"]
    assert site.texts(brine, ".sf-paper-title, .sf-entry-title") == ["Tides Together", "Waves"]


def test_the_nearest_project_wins(make_site):
    site = make_site(
        {
            **LAB,
            "people/ada-okafor/projects/thesis.md": "# Hers",
            "people/li-wen/projects/thesis.md": "# His",
            CV: "# CV\n\n{project}`thesis`, {project}`li-wen/thesis`, {paper}`this <SHARED>`.",
            "index.md": "# Lab\n\n{project}`thesis`",
        }
    )
    assert site.texts(CV_PAGE, "main p") == ["Download PDF", "Hers, His, this."]
    [problem] = site.problems
    assert problem.startswith("index.md:3:") and '"ada-okafor/thesis" or "li-wen/thesis"' in problem


def test_people_on_a_project_replace_the_root_researcher(make_site):
    site = make_site(
        {
            "index.md": f"{ADA}:::{{projects}}\n:::",
            "people/li-wen/index.md": "---\nname: Li Wen\n---\n:::{projects}\n:::",
            "projects/hers.md": "# Hers",
            "projects/his.md": "---\npeople: li-wen\n---\n# His",
            "refs.bib": BIB,
        }
    )
    assert site.texts("index.html", ".sf-card-title") == ["Hers"]
    assert site.texts("people/li-wen/index.html", ".sf-card-title") == ["His"]
    assert site.texts("projects/index.html", ".sf-card-title") == ["Hers", "His"]


def test_posts_are_newest_first(make_site):
    site = make_site(
        {
            "index.md": "# Lab\n:::{posts}\n:tags: sea\n:::",
            "posts/a.md": "---\ndate: 2020-01-02\ntags: sea\n---\n# Early\n\nFirst words.",
            "posts/2024-03-04-b.md": "---\ntags: [Sea]\n---\n# Late",
            "posts/c.md": "---\ndate: 2025\n---\n# Untagged",
        }
    )
    assert site.texts("index.html", ".sf-card") == [
        "Late Mar 4, 2024 Sea",
        "Early Jan 2, 2020 First words. sea",
    ]
