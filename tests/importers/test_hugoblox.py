import pytest

OLDEST = {
    "config/_default/config.toml": 'title = "Academic"\nbaseurl = "/"\n',
    "config/_default/params.toml": """
        email = "ada@example.org"
        phone = "888 888 88 88"
        address = {street = "1 Example Road", city = "Lagos"}
        """,
    "content/authors/admin/_index.md": """
        ---
        name: Ada Okafor
        superuser: true
        role: Lecturer
        education:
          courses:
          - course: PhD in Computing
            institution: Example University
            year: 2019
        social:
        - icon: envelope
          link: '#contact'
        - icon: twitter
          link: https://twitter.com/GeorgeCushen
        - icon: cv
          link: files/cv.pdf
        ---
        I rank things. See [my jobs](/#experience).
        """,
    "content/authors/admin/avatar.jpg": ...,
    "content/home/index.md": '+++\ntype = "widget_page"\nheadless = true\n+++\n',
    "content/home/about.md": '+++\nwidget = "about"\nweight = 1\nauthor = "admin"\ntitle = "Biography"\n+++\n',
    "content/home/experience.md": """
        +++
        widget = "experience"
        weight = 2
        title = "Experience"

        [[experience]]
          title = "Lecturer"
          company = "Example University"
          date_start = 2020-01-01
          date_end = ""

        [[experience]]
          title = "CEO"
          company = "GenCoin"
          date_start = "2017-01-01"
        +++
        """,
    "content/home/skills.md": '+++\nwidget = "featurette"\nactive = false\n+++\n',
    "content/home/contact.md": '+++\nwidget = "contact"\nweight = 9\ntitle = "Contact"\n+++\n',
    "content/publication/late/index.md": """
        +++
        title = "Late Interaction"
        authors = ["admin", "Li Wen"]
        date = 2019-07-01T00:00:00Z
        publication_types = ["1"]
        publication = "In *Search Days*"
        publication_short = "In *SD*"
        abstract = "We rank **late**, at 5% of the cost."
        featured = true
        url_code = "#"
        url_dataset = "https://example.org/data"
        projects = ["engine"]
        links = [{name = "Press release", url = "https://example.org/press?a=1&b=2#top"}]
        +++
        {{% alert note %}}
        Click the *Cite* button above to demo the feature.
        {{% /alert %}}
        """,
    "content/publication/late/late.pdf": ...,
    "content/publication/late/featured.png": ...,
    "content/publication/preprint/index.md": '---\ntitle: "An example preprint / working paper"\n---\n',
    "content/publication/preprint/featured.jpg": ...,
    "content/talk/intro.md": """
        ---
        title: Ranking
        event: Search Days
        event_url: https://example.org/days
        date: "2019-07-02T13:00:00Z"
        date_end: "2019-07-03T15:00:00Z"
        url_slides: files/intro.pdf
        ---
        """,
    "content/project/engine/index.md": """
        ---
        title: Engine
        summary: A search engine.
        date: "2016-04-27T00:00:00Z"
        aliases: [/engine/]
        ---
        {{< figure src="parts.png" title="The *parts*" >}}

        {{< figure library="true" src="team.jpg" >}}

        See [the paper]({{< ref "/publication/late/index.md" >}}) and {{% staticref "files/cv.pdf" %}}my CV{{% /staticref %}}.
        """,
    "content/project/engine/parts.png": ...,
    "content/post/hello/index.md": "---\ntitle: Hello\ndate: 2020-02-03\nslug: Hi There\n---\nFirst.",
    "content/post/secret/index.md": "---\ntitle: Secret\ndraft: true\n---\n",
    "content/post/secret/data.pdf": ...,
    "static/img/team.jpg": ...,
    "static/files/cv.pdf": ...,
    "static/files/intro.pdf": ...,
}

CURRENT = {
    "config/_default/hugo.yaml": "baseURL: https://example.com/\n",
    "config/_default/params.yaml": "hugoblox:\n  identity:\n    name: Ada Okafor\n",
    "data/authors/me.yaml": """
        schema: hugoblox/author/v1
        is_owner: true
        name:
          display: Dr. Ada Okafor
          given: Ada
          family: Okafor
        role: Professor
        bio: |
          I rank *things*.
        affiliations:
          - name: Example University
        links:
          - icon: at-symbol
            url: mailto:ada@example.org
          - icon: brands/github
            url: https://github.com/aokafor
        education:
          - degree: PhD Computing
            institution: Example University
            start: 2015-09-01
            end: 2019-06-30
        experience:
          - role: Professor
            org: Example University
            start: 2020-01-01
        skills:
          - name: Programming
            items:
              - {label: Python, level: 5}
              - {label: Rust, level: 3}
        """,
    "assets/media/authors/me.png": ...,
    "content/_index.md": """
        ---
        type: landing
        sections:
          - block: resume-biography-3
            content:
              username: me
              button: {text: Download CV, url: uploads/resume.pdf}
          - block: markdown
            content:
              title: My research
              text: |-
                > [!TIP]
                > Ask me about ranking.
          - block: collection
            content:
              title: Posts
              filters: {folders: [blog]}
          - block: cta-card
            demo: true
            content: {title: Build your own}
        ---
        """,
    "content/experience.md": "---\ntitle: Experience\nsections:\n  - block: resume-experience\n---\n",
    "content/publications/fast/index.md": """
        ---
        title: Fast Ranking
        authors: [me, Li Wen]
        author_notes: [Equal contribution, Equal contribution]
        date: 2025-03-01
        publication_types: [article-journal]
        publication: "*Journal of Search*"
        summary: Ranking, only faster.
        hugoblox:
          ids:
            doi: 10.5555/fast
        links:
          - {type: code, url: "https://example.org/code"}
          - {type: preprint, provider: arxiv, id: "2501.01234"}
        ---
        """,
    "content/publications/fast/cite.bib": """@article{fast, title={Fast Ranking}, year=2025,
        author={Okafor, Ada and Wen, Li}, journal={arXiv preprint}}""",
    "content/events/keynote/index.md": """
        ---
        title: Keynote
        date: 2017-01-01
        event_name: Search Days
        event_start: 2025-06-01T13:00:00Z
        ---
        """,
    "content/blog/get-started/index.md": "---\ntitle: Easily blog\n---\nWelcome to Hugo Blox!",
    "static/uploads/resume.pdf": ...,
}

LAB = {
    "hugo.yaml": "title: Okafor Lab\npermalinks:\n  event: /talk/:slug/\nremovePathAccents: true\n",
    "content/_index.md": """
        ---
        sections:
          - block: hero
            content: {title: Welcome, text: We rank things.}
        ---
        """,
    "content/people/index.md": "---\ntitle: People\nsections:\n  - block: people\n---\n",
    "content/authors/admin/_index.md": "---\ntitle: Ada Okafor\nsuperuser: true\nuser_groups: [Faculty]\n---\nAda leads.",
    "content/authors/li/_index.md": "---\ntitle: Li Wen\nuser_groups: [Students]\n---\nLi studies.",
    "content/authors/li/avatar.jpg": ...,
    "content/project/engine/index.md": "---\ntitle: Engine\nauthors: [li]\nimage:\n  focal_point: TopLeft\n---\nFast.",
    "content/project/engine/featured.png": ...,
    "content/event/x/index.md": "---\ntitle: 'Café - Talk: Why?'\ndate: 2024-01-02\nauthors: [li]\n---\n",
    "content/publication/one/index.md": "---\ntitle: One\nauthors: [li]\ndate: 2024-01-01\npublication_types: ['3']\n---\n",
}


@pytest.fixture(scope="module")
def oldest(move_in):
    return move_in(OLDEST)


@pytest.fixture(scope="module")
def current(move_in):
    return move_in(CURRENT)


@pytest.fixture(scope="module")
def lab(move_in):
    return move_in(LAB)


@pytest.mark.parametrize("layout", ["oldest", "current", "lab"])
def test_each_layout_builds_and_loses_nothing(layout, request):
    site = request.getfixturevalue(layout)
    assert site.reported("LOST") == site.reported("MISSING") == []
    assert site.built.problems == []


def test_the_home_page_from_widgets(oldest):
    assert oldest.read("index.md") == (
        "---\nname: Ada Okafor\nrole: Lecturer\nphoto: images/admin/avatar.jpg\n"
        "email: ada@example.org\nlinks:\n  cv: /files/cv.pdf\n"
        "redirect_from:\n  - /authors/admin/\n  - /author/ada-okafor/\n---\n\n"
        '<div id="about"></div>\n\nI rank things. See [my jobs](cv.md).\n\n'
        "## Experience\n\n:::{entries} position\n:::\n\n## Contact\n\n1 Example Road, Lagos\n"
    )
    assert 'project = "Ada Okafor"' in oldest.read("conf.py")


def test_the_home_page_from_blocks(current):
    home = current.read("index.md")
    assert (
        "photo: images/authors/me.png\nemail: ada@example.org\naliases:\n  - Ada Okafor\n" in home
    )
    assert "  cv: /uploads/resume.pdf\n" in home
    assert home.endswith(
        "I rank *things*.\n\n## My research\n\n:::{tip}\nAsk me about ranking.\n:::\n"
    )
    assert "html_baseurl" not in current.read("conf.py")


def test_the_cv_from_widgets_and_profiles(oldest, current):
    assert oldest.read("cv.md") == (
        "# CV\n\n## Experience\n\n:::{position} Lecturer\n:at: Example University\n"
        ":when: 2020-01 - present\n:::\n\n"
        "## Education\n\n:::{education} PhD in Computing\n:at: Example University\n:when: 2019\n:::\n"
    )
    assert ":when: 2015-09 - 2019-06" in current.read("cv.md")
    assert ":::{skills} Programming\nPython, Rust\n:::" in current.read("cv.md")


def test_a_paper_with_no_bibtex(oldest):
    (paper,) = oldest.papers.values()
    assert [author.display for author in paper.authors] == ["Ada Okafor", "Li Wen"]
    assert (paper.type, paper.venue.plain, paper.abbr) == ("conference", "Search Days", "SD")
    assert paper.abstract.plain == "We rank late, at 5% of the cost."
    assert (paper.selected, paper.preview) == (True, "images/late/featured.png")
    assert {link.kind: link.target for link in paper.links} == {
        "pdf": "publication/late/late.pdf",
        "data": "https://example.org/data",
    }
    assert [span.source for span in paper.note.spans] == ["https://example.org/press?a=1&b=2#top"]
    assert not oldest.has("paper-summaries.md")


def test_the_page_wins_over_stale_bibtex(current):
    paper = current.papers["fast"]
    assert (paper.type, paper.venue.plain) == ("journal", "Journal of Search")
    assert (paper.doi, paper.arxiv) == ("10.5555/fast", "2501.01234")
    assert [author.roles for author in paper.authors] == [("equal",), ("equal",)]
    assert current.reported("DOUBT") == [
        'content/_index.md:16: the section "Posts" is left out: its list is empty, or a repeat',
        'content/publications/fast/index.md:7: cite.bib has it in "arXiv preprint"; '
        'the page\'s "Journal of Search" is used',
    ]
    assert "Ranking, only faster." in current.built.text("papers/fast/index.html")


def test_talks_have_the_date_of_the_event(oldest, current):
    assert (
        ":at: [Search Days](https://example.org/days)\n:when: 2019-07-02 - 2019-07-03\n"
        ":slides: /files/intro.pdf\n"
    ) in oldest.read("talks.md")
    assert ":when: 2025-06-01\n" in current.read("talks.md")


def test_a_project_with_shortcodes(oldest):
    assert oldest.read("projects/engine.md") == (
        "---\nsummary: A search engine.\npapers:\n  - okafor2019late\n"
        "redirect_from:\n  - /project/engine/\n  - /engine/\n---\n\n# Engine\n\n"
        ":::{figure} /images/engine/parts.png\nThe *parts*\n:::\n\n![](/img/team.jpg)\n\n"
        "See {paper}`the paper <okafor2019late>` and [my CV](/files/cv.pdf).\n"
    )


def test_old_addresses_work(oldest, current, lab):
    assert oldest.follow("/publication/late/") == "papers/okafor2019late/index.html"
    assert oldest.follow("/post/hi-there/") == "posts/hello.html"
    assert oldest.follow("/talk/intro/") == "talks.html#ranking"
    assert current.follow("/experience/") == "cv.html"
    assert lab.follow("/talk/cafe-talk-why/").endswith("talks.html#cafe-talk-why")
    assert lab.follow("/author/li-wen/") == "people/li-wen/index.html"
    assert (oldest.built.out / "publication/late/late.pdf").is_file()


def test_drafts_and_samples_stay_behind_with_their_files(oldest):
    assert not [
        path for path in oldest.root.rglob("*") if path.name in ("data.pdf", "featured.jpg")
    ]
    assert oldest.reported("HIDDEN") == [
        "content/home/skills.md:3: active: false",
        "content/post/secret/index.md:3: draft: true",
    ]
    assert 'content/home/experience.md:13: "CEO"' in oldest.reported("DEMO")


def test_a_lab_has_members_and_no_owner(lab):
    assert lab.read("index.md").endswith(
        "# Okafor Lab\n\n:::{hero} Welcome\nWe rank things.\n:::\n"
    )
    assert "name: Li Wen\ngroup: Students\nphoto: /images/li/avatar.jpg\n" in lab.read(
        "people/li-wen/index.md"
    )
    assert "people:\n  - li-wen\n" in lab.read("projects/engine.md")
    assert "\nfocus: top\n" in lab.read("projects/engine.md")
    assert ":people: li-wen\n" in lab.read("talks.md")
    assert lab.papers["wen2024one"].type == "preprint"
    assert "One" in lab.built.text("people/li-wen/index.html")
    assert lab.counts["People"] == 2
