CONFIG = """
    title   : &name "Ada Okafor"
    url     : https://ada.example.org
    author:
      name     : *name
      avatar   : profile.png
      bio      : Assistant Professor
      employer : Example University
      orcid    : "http://orcid.org/yourorcidurl"
      twitter  : aokafor
    publication_category:
      workshops:
        title: Workshop papers
    permalink: /:categories/:title/
    """

OLDER = {
    "_config.yml": CONFIG,
    "_data/navigation.yml": """
        main:
          - title: Talks
            url: /talks/
          - title: Publications
            url: /publications/
          - title: CV
            url: /cv/
          - title: Lab
            url: https://lab.example.org
        """,
    "_pages/about.md": """
        ---
        permalink: /
        title: About me
        redirect_from:
          - /about.html
        ---
        Read [our paper](/publication/late) or [the notes](https://ada.example.org/files/notes.pdf).

        Students
        ======
        {% for student in site.data.students %}
        * [{{ student.name }}]({{ student.url }}){% if student.year %}, since {{ student.year }}{% endif %}
        {%- endfor %}
        """,
    "_data/students.yml": "- {name: Li Wen, url: 'https://example.org/li', year: 2022}\n",
    "_pages/talks.html": """
        ---
        title: Talks and presentations
        permalink: /talks/
        ---
        {% if site.talkmap_link == true %}<p><a href="/talkmap.html">Map</a></p>{% endif %}
        <p>Ask me for <b>slides</b>.</p>
        {% for post in site.talks reversed %}
          {% include archive-single-talk.html %}
        {% endfor %}
        """,
    "_pages/cv.md": """
        ---
        title: CV
        permalink: /cv/
        redirect_from: /resume
        ---
        {% include base_path %}

        Education
        ======
        * Ph.D in Computing, Example University, 2026 (expected)
        * B.S. in GitHub, GitHub University, 2012

        Work experience
        ======
        * Summer 2019: Research Intern
          * Example Labs
          * Supervisor: Li Wen

        Skills
        ======
        * Python

        Talks
        ======
          <ul>{% for post in site.talks %}
            {% include archive-single-talk-cv.html %}
          {% endfor %}</ul>

        Portfolio
        ======
          <ul>{% for post in site.portfolio %}
            {% include archive-single-cv.html %}
          {% endfor %}</ul>
        """,
    "_publications/2009-10-01-paper-title-number-1.md": r"""
        ---
        title: "Late Interaction at 100% of $O(n)$ Cost"
        permalink: /publication/late
        excerpt: 'This paper is about the number 1. The number 2 is left for future work.'
        date: 2024-10-01
        venue: 'Journal of Search &amp; Ranking'
        paperurl: 'https://ada.example.org/files/paper1.pdf'
        citation: '<b>Okafor, A.</b>*, Wen, L.*, &amp; van der Berg, J. (2024). &quot;Late Interaction at 100% of $O(n)$ Cost.&quot; <i>Journal of Search &amp; Ranking</i>. 3(2), 10-19.'
        ---
        **Abstract:** We interact late.

        It took three years.

        [Download paper here](https://ada.example.org/files/paper1.pdf) | [Code](https://example.org/late\_code)

        Recommended citation: Okafor, A. (2024).
        """,
    "_publications/2010-10-01-paper-title-number-2.md": '---\ntitle: "Paper Title Number 2"\n---\n',
    "_publications/odd.md": """
        ---
        title: Odd One
        date: 2021
        venue: arXiv preprint arXiv:2101.01234
        citation: 'Joint work with the search team. "Odd One."'
        ---
        """,
    "_talks/2023-04-05-intro.md": """
        ---
        title: 'Ranking: An Introduction'
        type: Keynote
        permalink: /talks/intro
        venue: "Search Days #3"
        date: 2023-04-05
        location: Lagos
        ---
        For beginners.

        [Slides](/files/intro.pdf) [Handout](../files/notes.pdf){:target="_blank"}
        """,
    "_teaching/ir.md": """
        ---
        title: Information Retrieval
        type: Graduate course
        venue: Example University
        date: 2022-01-01
        ---
        Indexes and rankers.
        """,
    "images/profile.png": ...,
    "images/500x300.png": ...,
    **{f"files/{name}.pdf": ... for name in ("paper1", "paper2", "notes", "intro")},
    "resources/guide.pdf": ...,
    "docs/thesis.pdf": ...,
    "CNAME": "ada.example.org",
    "Gemfile": "",
}

NEWER = {
    "_config.yml": CONFIG,
    "_pages/about.md": "---\npermalink: /\n---\nHello.",
    "_pages/publications.html": """
        ---
        title: Publications
        permalink: /publications/
        ---
        {% if site.publication_category %}
          {% for category in site.publication_category %}
            {% assign title_shown = false %}
            {% for post in site.publications reversed %}
              {% if post.category != category[0] %}{% continue %}{% endif %}
              {% include archive-single.html %}
            {% endfor %}
          {% endfor %}
        {% endif %}
        """,
    "_pages/cv-json.md": "---\npermalink: /cv-json/\n---\n{% include cv-template.html %}",
    "_data/cv.json": """{"basics": {"name": "Ada Okafor"},
        "education": [{"institution": "Example University", "area": "Computing",
                       "studyType": "MSc", "endDate": "2015", "gpa": null}]}""",
    "_publications/fast.md": """
        ---
        title: Fast Ranking
        category: workshops
        date: 2025-06-08
        venue: Ranking Workshop
        slidesurl: /files/fast.pdf
        bibtexurl: https://ada.example.org/files/fast.bib
        ---
        """,
    "files/fast.bib": """@inproceedings{fast25, title={Fast {R}anking}, year=2025,
        author={Okafor, Ada and Wen, Li}, booktitle={Proceedings of the Ranking Workshop}}""",
    "_publications/pasted.md": """
        ---
        title: Pasted
        date: 2020-01-01
        ---
        ## BibTeX
        ```bibtex
        @article{pasted20, title={Pasted}, author={Ada Okafor}, journal={Notes}, year=2020}
        ```
        """,
    "_portfolio/engine.html": """
        ---
        title: Engine
        excerpt: "A search engine<br/><img src='/images/engine.png'>"
        ---
        <h3>Parts</h3>
        <ul>
            <li>An index</li>
            <li>A <i>ranker</i></li>
        </ul>
        """,
    "_posts/2024-02-03-hello.md": "---\ntitle: Hello\ncategories: [Notes]\n---\nFirst post.",
    "files/fast.pdf": ...,
    "images/engine.png": ...,
    "images/profile.png": ...,
}


def test_both_layouts_build_with_no_problem(older, newer):
    assert older.built.problems == []
    assert newer.built.problems == []


def test_the_profile_and_its_links(older):
    home = older.read("index.md")
    assert "links:\n  x: aokafor\n  Lab: https://lab.example.org\n" in home
    assert home.endswith(
        "Read {paper}`our paper <okafor2024late>` or [the notes](/files/notes.pdf).\n\n"
        "## Students\n\n* [Li Wen](https://example.org/li), since 2022\n"
    )


def test_a_paper_from_its_citation(older):
    paper = older.papers["okafor2024late"]
    assert [(a.family, a.symbols) for a in paper.authors] == [
        ("Okafor", "*"),
        ("Wen", "*"),
        ("van der Berg", ""),
    ]
    assert [span.source for span in paper.title.spans if span.kind == "math"] == ["O(n)"]
    assert paper.title.plain.startswith("Late Interaction at 100% of")
    assert (paper.type, paper.venue.plain) == ("journal", "Journal of Search & Ranking")
    assert (paper.volume, paper.number, paper.pages) == ("3", "2", "10–19")
    assert paper.abstract.plain == "We interact late."
    assert {link.kind: link.target for link in paper.links} == {
        "pdf": "files/paper1.pdf",
        "code": "https://example.org/late_code",
    }
    assert "It took three years." in older.built.text("papers/okafor2024late/index.html")


def test_doubtful_authors_are_reported(older):
    empty_section, note = older.reported("DOUBT")
    assert 'the section "Portfolio" is left out' in empty_section
    assert note.startswith('_publications/odd.md:5: read the authors as "Joint work with the')


def test_papers_from_their_bibtex(newer):
    fast, pasted = newer.papers["fast25"], newer.papers["pasted20"]
    assert [author.display for author in fast.authors] == ["Ada Okafor", "Li Wen"]
    assert (fast.category, fast.links[0].target) == ("Workshop papers", "files/fast.pdf")
    assert pasted.venue.plain == "Notes"
    assert not newer.has("paper-summaries.md")


def test_talks_take_the_place_of_their_loop(older):
    assert older.read("talks.md") == (
        "---\norder: 1\nredirect_from:\n  - /talks/\n---\n\n# Talks and presentations\n\n"
        "Ask me for **slides**.\n\n"
        ":::{talk} Ranking: An Introduction\n:at: Search Days #3\n:where: Lagos\n"
        ":when: 2023-04-05\n:role: Keynote\n:slides: /files/intro.pdf\n"
        ":links: [Handout](/files/notes.pdf)\n\nFor beginners.\n:::\n"
    )


def test_a_section_that_the_menu_left_out_stays_out_of_it(older):
    assert older.read("teaching.md").startswith("---\nnav: false\n")
    assert ":when: 2022\n:note: Graduate course" in older.read("teaching.md")


def test_the_typed_cv_becomes_entries(older):
    assert older.read("cv.md").partition("# CV\n\n")[2] == (
        "## Education\n\n:::{education} Ph.D in Computing\n:at: Example University\n"
        ":when: 2026 (expected)\n:::\n\n"
        "## Work experience\n\n:::{position} Research Intern\n:at: Example Labs\n"
        ":when: Summer 2019\n\n* Supervisor: Li Wen\n:::\n\n"
        "## Skills\n\n* Python\n\n## Talks\n\n:::{entries} talk\n:::\n"
    )


def test_the_json_cv(newer):
    assert ":::{education} MSc in Computing\n:at: Example University\n:when: 2015\n" in newer.read(
        "cv.md"
    )
    assert newer.follow("/cv-json/") == "cv.html"


def test_a_portfolio_item_in_html(newer):
    assert newer.read("projects/engine.md") == (
        "---\nsummary: A search engine\nimage: /images/engine.png\n"
        "redirect_from:\n  - /portfolio/engine/\n---\n\n"
        "# Engine\n\n## Parts\n\n- An index\n- A *ranker*\n"
    )


def test_old_addresses_work(older, newer):
    assert older.follow("/publication/late") == "papers/okafor2024late/index.html"
    assert older.follow("/talks/intro") == "talks.html#ranking-an-introduction"
    assert older.follow("/teaching/ir/") == "teaching.html#information-retrieval"
    assert older.follow("/resume") == "cv.html"
    assert older.follow("/about.html") == "index.html"
    assert newer.follow("/notes/hello/") == "posts/hello.html"
    for name in ("files/paper1.pdf", "resources/guide.pdf", "docs/thesis.pdf"):
        assert (older.built.out / name).is_file()
    assert older.built.read("CNAME") == "ada.example.org"


def test_sample_files_stay_behind_unless_linked(older):
    assert not older.has("files/paper2.pdf")
    assert not older.has("images/500x300.png")
    assert older.has("images/profile.png")
    assert older.reported("LOST") == older.reported("MISSING") == []
