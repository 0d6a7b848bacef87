from support import build

OWN_PAPERS = """\
@inproceedings{okafor2024late,
  title = {Late Interaction},  author = {Okafor*, Ada and Wen*, Li},
  booktitle = {Example Conference}, year = 2024,
  pdf = {late.pdf}, preview = {late.png}, selected = {true}
}
"""
EINSTEIN = "@book{sample, title={Relativity}, author={Einstein, Albert}, year={1920}}\n\n"

OLDER = {
    "_config.yml": """
        title: blank
        first_name: Ada
        last_name: Okafor
        email: ada@example.org
        url: https://example.org
        baseurl: /ada
        lang: de
        github_username: aokafor
        orcid_id: 0000-0002-1825-0097
        mastodon_username: example.org/@ada
        kaggle_id: aokafor
        spotify_id: abc123
        disqus_shortname: al-folio
        permalink: /blog/:year/:title/
        scholar:
          last_name: [Okafor, Eze]
          first_name: [Ada, A.]
        collections:
          news:
            permalink: /news/:path/
        """,
    "_bibliography/papers.bib": f"---\n---\n\n{EINSTEIN}{OWN_PAPERS}",
    "_pages/about.md": """
        ---
        permalink: /
        subtitle: <b>Assistant Professor</b> | Example University
        profile:
          image: prof_pic.jpg
          address: >
            <p>Room 12</p>
            <p>Example Street 3</p>
        news: true
        selected_papers: true
        ---
        I study retrieval; see [my projects]({{ site.baseurl }}/projects/) and [CV](/ada/cv/).

        Put your address / P.O. box / other info right below your picture.
        """,
    "_pages/publications.md": """
        ---
        permalink: /publications/
        title: publications
        years: [2024, 2023]
        nav: true
        nav_order: 1
        ---
        <div class="publications">
        {%- for y in page.years %}
          <h2 class="year">{{y}}</h2>
          {% bibliography -f papers -q @*[year={{y}}]* %}
        {% endfor %}
        </div>
        """,
    "_pages/projects.md": """
        ---
        permalink: /projects/
        title: projects
        nav: true
        ---
        Things that we build.
        <div class="projects">
        {%- assign sorted = site.projects | sort: "importance" -%}
          <div class="grid">
            {%- for project in sorted -%}
              {% include projects.html %}
            {%- endfor %}
          </div>
        </div>
        """,
    "_pages/cv.md": "---\nlayout: cv\npermalink: /cv/\nnav: true\ncv_pdf: okafor.pdf\n---\n",
    "_pages/_secret.md": "---\npermalink: /secret/\n---\nNot yet.",
    "_data/cv.yml": """
        - title: General Information
          type: map
          contents:
            - name: Languages
              value: English, Igbo
        - title: Education
          type: time_table
          contents:
            - title: PhD
              institution: Example University
              year: 2015 - 2020
              description:
                - Thesis on ranking.
                - title: Committee
                  contents: [Li Wen]
        - title: Honors and Awards
          type: time_table
          contents:
            - year: 2021
              items: [Thesis Prize, Teaching Prize]
        """,
    "_data/coauthors.yml": """
        wen:
          - firstname: ["Li", "L."]
            url: https://example.org/li
        planck:
          - firstname: ["Max"]
            url: https://example.org/max
        """,
    "_news/grant.md": "---\ndate: 2024-03-01 15:59:00-0400\ninline: true\n---\nWon $5,000 :tada:",
    "_news/announcement_1.md": "---\ndate: 2015-10-22\ninline: true\n---\nA simple inline announcement.",
    "_news/announcement_2.md": "---\ndate: 2023-01-02\ntitle: We moved\n---\nTo the second floor.",
    "_projects/1_project.md": """
        ---
        title: Quick Search
        description: Search that is quick
        img: assets/img/1.jpg
        importance: 2
        github: https://example.org/code
        related_publications: okafor2024late
        funder: Example Foundation
        ---
        <div class="row">
            <div class="col-sm mt-3">
                {% include figure.html path="assets/img/plot.png" title="Speed" class="img-fluid" %}
            </div>
        </div>
        <div class="caption">
            Speed, as in {% cite okafor2024late %}.
        </div>
        """,
    "_projects/2_project.md": "---\ntitle: project 2\ndescription: a project with a background\n---\n",
    "_posts/2023-05-06-first-steps.md": """
        ---
        layout: distill
        title: First steps
        tags: search ranking
        bibliography: steps.bib
        ---
        Others did it first<d-cite key="wen2001"></d-cite>.<d-footnote>By a *year*.</d-footnote>
        """,
    "_posts/2015-03-15-formatting-and-links.md": "---\ntitle: a post with formatting and links\n---\n",
    "_posts/2023-06-01-later.md": "---\ntitle: Later\npublished: false\n---\n",
    "assets/bibliography/steps.bib": "@book{wen2001, title={Old Ideas}, author={Li Wen}, year=2001}",
    "assets/css/main.scss": "---\n---\n",
    **{f"assets/img/{name}": ... for name in ("prof_pic.jpg", "1.jpg", "2.jpg", "plot.png")},
    "assets/img/publication_preview/late.png": ...,
    **{f"assets/pdf/{name}.pdf": ... for name in ("late", "okafor", "unlinked")},
}

NEWER = {
    "_config.yml": "first_name: Ada\nlast_name: Okafor\ntheme: al_folio_core\nal_folio:\n  api: 1\n",
    "_bibliography/papers.bib": ("\ufeff" + OWN_PAPERS.replace("\n", "\r\n")).encode(),
    "_data/socials.yml": """
        email: ada@example.org
        scholar_userid: qc6CJjYAAAAJ
        bluesky_url: https://bsky.app/profile/ada.example.org
        rss_icon: true
        custom_social:
          title: Lab wiki
          url: https://example.org/wiki
        """,
    "_pages/about.md": "---\npermalink: /\nannouncements:\n  enabled: true\n  limit: 3\n---\nHello.",
    "_pages/cv.md": "---\nlayout: cv\npermalink: /cv/\ncv_format: rendercv\n---\n",
    "_pages/profiles.md": """
        ---
        layout: profiles
        permalink: /people/
        title: people
        profiles:
          - image: li.jpg
            content: about_li.md
          - image: prof_pic.jpg
            content: about_einstein.md
        ---
        """,
    "_pages/about_li.md": "## Li Wen\n\nLi is a student.",
    "_pages/about_einstein.md": "Write your biography here. Tell the world.",
    "_pages/teaching.md": "---\npermalink: /teaching/\ntitle: teaching\n---\n{% include courses.liquid %}",
    "_teachings/ir.md": """
        ---
        title: Information Retrieval
        description: From indexes to rankers.
        year: 2025
        term: Fall
        schedule:
          - week: 1
            topic: Indexes
            materials:
              - name: Notes
                url: /assets/pdf/late.pdf
        ---
        """,
    "_data/cv.yml": """
        cv:
          name: Ada Okafor
          label: Professor
          sections:
            Education:
              - institution: Example University
                area: Computing
                degree: PhD
                start_date: 2015-09
                end_date: 2020-06
            Experience:
              - company: Example Labs
                position: Scientist
                start_date: 2020-07-01
                highlights: [Built a ranker]
            Publications:
              - title: Late Interaction
            Skills:
              - label: Programming
                details: Python, Rust
        """,
    "assets/json/resume.json": '{"basics": {"name": "Albert Einstein"}}',
    "assets/img/li.jpg": ...,
    "assets/img/publication_preview/late.png": ...,
    "assets/pdf/late.pdf": ...,
}


def test_both_layouts_build_with_no_problem(older, newer):
    assert older.built.problems == []
    assert newer.built.problems == []


def test_redirects_suit_the_dirhtml_builder_too(older):
    assert build(older.root, "dirhtml").problems == []


def test_a_list_of_nothing_leaves_no_heading(move_in):
    site = move_in({**OLDER, "_bibliography/papers.bib": OWN_PAPERS.replace("{true}", "{false}")})
    assert "Selected" not in site.read("index.md")


def test_the_home_page_reads_as_if_typed(older):
    assert older.read("index.md") == (
        "---\nname: Ada Okafor\nrole: Assistant Professor · Example University\n"
        "photo: assets/img/prof_pic.jpg\nemail: ada@example.org\n"
        "aliases:\n  - Ada Eze\n  - A. Eze\n"
        "links:\n  github: aokafor\n  orcid: 0000-0002-1825-0097\n"
        "  mastodon: https://example.org/@ada\n  Kaggle: https://www.kaggle.com/aokafor\n"
        "  cv: /assets/pdf/okafor.pdf\n---\n\n"
        "I study retrieval; see [my projects](projects.md) and [CV](cv.md).\n\n"
        "## Neuigkeiten\n\n:::{entries} news\n:::\n\n"
        "## Ausgewählte Publikationen\n\n:::{publications}\n:selected:\n:group-by: none\n:::\n\n"
        "## Kontakt\n\nRoom 12\\\nExample Street 3\n"
    )


def test_settings_come_over(older):
    assert 'language = "de"\nhtml_baseurl = "https://example.org/ada/"' in older.read("conf.py")


def test_the_bib_file_is_kept_byte_for_byte_but_for_samples(older, newer):
    assert older.read("refs.bib") == f"---\n---\n\n{OWN_PAPERS}"
    assert (newer.root / "refs.bib").read_bytes() == NEWER["_bibliography/papers.bib"]


def test_loops_become_one_list(older):
    assert older.read("publications.md").endswith("# Publications\n\n:::{publications}\n:::\n")
    assert older.read("projects.md").endswith("Things that we build.\n\n:::{projects}\n:::\n")


def test_a_real_project_in_a_file_with_a_sample_name(older):
    page = older.read("projects/project.md")
    assert "papers:\n  - okafor2024late\n" in page
    assert page.endswith(
        "# Quick Search\n\n![Speed](/assets/img/plot.png)\n\nSpeed, as in {cite:p}`okafor2024late`.\n"
    )
    assert older.counts["Projects"] == 1


def test_a_post_cites_other_peoples_work_without_claiming_it(older):
    assert list(older.papers) == ["okafor2024late"]
    text = older.built.text("posts/first-steps.html")
    assert "Old Ideas" in text
    assert "By a year." in text


def test_news_is_dated_and_newest_first(older):
    assert older.read("news.md").endswith(
        ":::{news}\n:when: 2024-03-01\n\nWon $5,000 🎉\n:::\n\n"
        ":::{news} We moved\n:when: 2023-01-02\n\nTo the second floor.\n:::\n"
    )


def test_the_older_cv(older):
    assert older.read("cv.md").endswith(
        "## General Information\n\n- Languages: English, Igbo\n\n"
        "## Education\n\n:::{education} PhD\n:at: Example University\n:when: 2015 - 2020\n\n"
        "- Thesis on ranking.\n- Committee\n  - Li Wen\n:::\n\n"
        "## Honors and Awards\n\n:::{award} Thesis Prize\n:when: 2021\n:::\n\n"
        ":::{award} Teaching Prize\n:when: 2021\n:::\n"
    )


def test_the_rendercv_cv(newer):
    cv = newer.read("cv.md")
    assert (
        ":::{education} PhD in Computing\n:at: Example University\n:when: 2015-09 - 2020-06" in cv
    )
    assert ":at: Example Labs\n:when: 2020-07 - present\n\n- Built a ranker\n" in cv
    assert "## Publications\n\n:::{publications}" in cv
    assert ":::{skills} Programming\nPython, Rust\n:::" in cv


def test_json_resume_wins_over_the_older_cv(move_in):
    resume = """{"basics": {"name": "Ada Okafor"}, "work": [{"name": "Example Labs",
        "position": "Scientist", "url": "https://example.org/labs", "startDate": "2020-07-01",
        "endDate": "2022-01-31", "salary": "a great deal"}]}"""
    site = move_in({**OLDER, "assets/json/resume.json": resume})
    assert site.read("cv.md").endswith(
        "## Berufserfahrung\n\n:::{position} Scientist\n:at: [Example Labs](https://example.org/labs)\n"
        ":when: 2020-07 - 2022-01\n:::\n"
    )
    assert "_data/cv.yml:1: the CV page showed the other CV file" in site.reported("HIDDEN")
    assert 'assets/json/resume.json:3: salary: "a great deal" has no place here' in site.reported(
        "LOST"
    )


def test_coauthors_and_members(older, newer):
    assert older.read("people/li-wen.md") == (
        "---\nname: Li Wen\ngroup: none\nurl: https://example.org/li\n---\n"
    )
    assert newer.read("people/li-wen/index.md") == (
        "---\nname: Li Wen\nphoto: /assets/img/li.jpg\n---\n\nLi is a student.\n"
    )
    assert older.counts["People"] == newer.counts["People"] == 2


def test_newer_socials(newer):
    assert (
        "links:\n  bluesky: https://bsky.app/profile/ada.example.org\n"
        "  Lab wiki: https://example.org/wiki\n"
    ) in newer.read("index.md")


def test_a_course_with_a_schedule_keeps_a_page(newer):
    assert (
        ":::{course} [Information Retrieval](teaching/information-retrieval.md)\n:when: Fall 2025\n"
    ) in newer.read("teaching.md")
    assert "| 1 |  | Indexes | [Notes](/assets/pdf/late.pdf) |" in newer.read(
        "teaching/information-retrieval.md"
    )


def test_old_addresses_work(older):
    assert older.follow("/blog/2023/first-steps/") == "posts/first-steps.html"
    assert older.follow("/projects/1_project/") == "projects/project.html"
    assert older.follow("/news/announcement_2/") == "news.html#we-moved"
    assert older.follow("/blog/") == "posts.html"
    for name in ("assets/pdf/late.pdf", "assets/pdf/unlinked.pdf"):
        assert (older.built.out / name).read_bytes() == (older.old / name).read_bytes()


def test_everything_left_out_is_reported_by_file_and_line(older):
    assert [note.partition(": ")[0] for note in older.reported("DEMO")] == [
        "_bibliography/papers.bib:4",
        "_news/announcement_1.md:1",
        "_pages/about.md:14",
        "_posts/2015-03-15-formatting-and-links.md:1",
        "_projects/2_project.md:1",
        "assets/img/2.jpg:1",
    ]
    assert [note.partition(": ")[0] for note in older.reported("HIDDEN")] == [
        "_data/coauthors.yml:4",
        "_pages/_secret.md:1",
        "_posts/2023-06-01-later.md:3",
    ]
    assert older.reported("LOST") == [
        '_config.yml:12: spotify_id: add its full address to "links" in index.md',
        '_projects/1_project.md:8: funder: "Example Foundation" has no place here',
    ]
    assert older.reported("MISSING") == older.reported("DOUBT") == []
