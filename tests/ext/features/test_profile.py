"""What the opening of a home page holds."""

import pytest
from support import build, write_files

HOME = "---\nname: Ada Okafor\n---\n"
DEGREES = """
    # CV

    :::{education} BSc in Physics
    :at: Example College
    :when: Sep 2008 - Jun 2011
    :::

    ::::{education} PhD in *Tides* & <Waves>
    :at: Example University
    :when: 2013 - 2017

    :::{education} A term abroad
    :when: 2015
    :::
    ::::

    :::{education} MSc
    :when: 2011 - 2013
    :::

    :::{education} School
    :when: 2008
    :::
"""


def test_the_three_latest_degrees_are_named_with_their_years(make_site):
    site = make_site({"index.md": HOME, "cv.md": DEGREES})
    assert site.texts("index.html", ".sf-degrees li p") == [
        *("PhD in Tides & <Waves>", "Example University · 2017"),
        *("MSc", "2013"),
        *("BSc in Physics", "Example College · 2011"),
    ]


@pytest.mark.parametrize(
    ("when", "shown"),
    [("2021 - present", "2021 – present"), ("2019 - 2020 (expected)", "2019 – 2020 (expected)")],
)
def test_a_degree_that_is_not_finished_does_not_look_finished(make_site, when, shown):
    site = make_site({"index.md": HOME, "cv.md": f"# CV\n:::{{education}} PhD\n:when: {when}\n:::"})
    assert site.texts("index.html", ".sf-degrees .sf-note") == [shown]


@pytest.mark.parametrize(
    "own", [":::{entries} position, education\n:::", ":::{education} Diploma\n:::"]
)
def test_a_page_that_shows_education_does_not_show_it_twice(make_site, own):
    site = make_site({"index.md": f"{HOME}## Education\n{own}", "cv.md": DEGREES})
    assert site.texts("index.html", ".sf-degrees") == []


def test_hidden_degrees_and_a_students_degree_are_not_named(make_site):
    degree = ":::{{education}} {}\n{}:::\n".format
    site = make_site(
        {
            "index.md": "# Lab",
            "people/ada/index.md": HOME,
            "people/ada/cv.md": f"# CV\n{degree('Shown', '')}\n::::{{only}} print\n{degree('Print', '')}::::",
            "people/ada/old.md": f"---\ndraft: true\n---\n# Old\n{degree('Draft', '')}",
            "people/ada/_private/more.md": f"# More\n{degree('Private', '')}",
            "people/li/index.md": "---\nname: Li Wen\n---\n",
            "people/li/cv.md": "# CV\n" + degree("Of Li", ":people: ada\n"),
        }
    )
    assert site.texts("people/ada/index.html", ".sf-degrees li") == ["Shown"]


def test_a_rebuild_shows_a_changed_degree(make_site, tmp_path):
    make_site({"index.md": HOME, "cv.md": DEGREES})
    write_files(tmp_path / "site", {"cv.md": DEGREES.replace("MSc", "MPhil")})
    assert "MPhil" in build(tmp_path / "site").texts("index.html", ".sf-degrees")[0]


@pytest.mark.parametrize(
    "end",
    [
        "## News\nLater",
        ":::{news} Later\n:::",
        ":::{band}\nLater\n:::",
        "---\n\nLater",
        "<blockquote>\n\nLater\n\n## More\n\n</blockquote>",
        '<div class="mine">\n\nLater\n\n## More\n\n</div>',
        "<details>\n\nLater\n\n:::{news} More\n:::\n\n</details>",
    ],
)
def test_the_biography_ends_where_something_else_starts(make_site, end):
    site = make_site({"index.md": f"{HOME}First.\n\n- A list\n\nSecond.\n\n{end}"})
    assert site.texts("index.html", ".sf-biography") == ["First. A list Second."]
    assert "Later" in site.text("index.html")


def test_an_icon_has_a_name_and_any_other_link_has_words(make_site):
    links = "links:\n  Lab wiki: https://example.edu/wiki\n  dblp: 1/2\n  github: ada\n"
    site = make_site({"index.md": f"---\nname: Ada\n{links}---\n"})
    assert site.texts("index.html", ".sf-profile-links a") == ["DBLP", "GitHub"]
    assert site.texts("index.html", ".sf-contacts > p, .sf-contacts li") == ["Links", "Lab wiki"]


def test_recent_items_name_their_kinds_and_news_keeps_its_links(make_site):
    typed = """
        # CV
        :::{grant} Tides
        :when: 2024
        :::
        :::{news}
        :when: 2023

        Our *gauge* is [out](https://example.org).
        :::
    """
    listed = ":::{{entries}} {}\n:layout: compact\n:::".format
    files = {"index.md": HOME + listed("news, grant"), "money.md": f"# Money\n{listed('grant')}"}
    site = make_site({**files, "cv.md": typed})
    assert site.texts("index.html", ".sf-entry-title") == ["Grant Tides", "Our gauge is out."]
    assert site.texts("index.html", '.sf-entry-title [href="https://example.org"]') == ["out"]
    assert site.texts("money.html", ".sf-entry-title") == ["Tides"]


def test_a_bare_name_gets_a_line_about_its_papers_that_stays_true(make_site, tmp_path):
    paper = "@article{{p{0}, author={{Ada Okafor}}, title={{T{0}}}, year={0}, {1}}}\n".format
    bib = paper(2019, "") + paper(2024, "") + paper(2026, "pubstate={submitted}")
    files = {"index.md": f"{HOME}% A hint", "all.md": "# All\n:::{publications}\n:::"}
    site = make_site({**files, "refs.bib": bib})
    assert site.texts("index.html", ".sf-role") == ["2 publications, 2019 – 2024"]
    write_files(tmp_path / "site", {"refs.bib": bib + paper(2025, "")})
    site = build(tmp_path / "site")
    assert site.texts("index.html", ".sf-role") == ["3 publications, 2019 – 2025"]
    assert make_site({"index.md": f"{HOME}I study tides."}).texts("index.html", ".sf-role") == []


def test_a_biography_may_be_wrapped_in_html(make_site):
    site = make_site({"index.md": f'{HOME}<div align="center">\n\nFirst.\n\n</div>\n\nSecond.'})
    assert site.texts("index.html", ".sf-biography") == ["First. Second."]


@pytest.mark.parametrize("degree", ["Ph.D. in Tides", "Dr. rer. nat.", "Doctorat", "理学博士"])
def test_later_courses_do_not_crowd_out_a_degree(make_site, degree):
    titles = [degree, "Summer school", "Teaching certificate", "Leadership masterclass"]
    typed = "".join(f":::{{education}} {t}\n:when: {2005 + n}\n:::\n" for n, t in enumerate(titles))
    site = make_site({"index.md": HOME, "cv.md": f"# CV\n{typed}"})
    assert site.texts("index.html", ".sf-degrees p:first-child")[1:] == [*titles[:1:-1], degree]
