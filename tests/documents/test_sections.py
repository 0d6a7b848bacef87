"""Which facts a CV holds, and where: none added twice, none lost."""

from support import build

BIB = """
@article{one, author={Okafor, Ada and Wen, Li}, title={First finding}, journal={Notes}, year=2024,
  author+an={1=equal; 2=equal,corresponding}, doi={10.1000/one}, award={Best paper}}
@inproceedings{two, author={Wen, Li and Okafor, Ada}, title={Second finding}, booktitle={Meeting},
  year=2023, selected={true}}
@article{three, author={Okafor, Ada}, title={Third finding}, journal={Notes}, year=2020}
"""


def entry(kind, title, **options):
    lines = "".join(f":{name}: {value}\n" for name, value in options.items())
    return f":::{{{kind}}} {title}\n{lines}:::\n\n"


TALKS = "# Talks\n\n" + entry("talk", "Old talk", when=2019) + entry("talk", "New talk", when=2024)
NESTED = """
    # Work
    ::::{position} Lecturer
    :at: Example University

    :::{course} Logic
    :::
    ::::
"""


def in_order(text, *parts):
    return [text.count(part) for part in parts] == [1] * len(parts) and list(parts) == sorted(
        parts, key=text.index
    )


def test_without_cv_md_it_is_every_entry_by_kind(make_cv):
    more = "# More\n\n" + entry("news", "Moved house") + entry("education", "Ph.D.", when=2010)
    files = {"talks.md": TALKS, "work.md": NESTED, "more.md": more, "refs.bib": BIB}
    _, pdf = make_cv(files=files)
    assert pdf.headings == ["Education", "Positions", "Publications", "Talks"]
    assert in_order(pdf.text, "Ph.D.", "Lecturer", "Logic", "First finding", "New talk", "Old talk")
    assert pdf.text.count("Example University") == 1
    assert "Moved house" not in pdf.text


def test_publications_are_numbered_by_type_with_the_owner_stressed(make_cv):
    _, pdf = make_cv("# CV\n\n## Papers\n\n:::{publications}\n:::\n", {"refs.bib": BIB})
    assert pdf.headings == ["Papers"]
    assert in_order(
        pdf.text,
        *("* Equal contribution", "† Corresponding author", "Journal articles"),
        *("[1]", "First finding", "Best paper", "doi:10.1000/one", "[2]", "Third finding"),
        *("Conference papers", "[3]", "Second finding"),
    )
    assert pdf.set_in("-Bold") == ["Ada Okafor"] * 3
    assert "https://doi.org/10.1000/one" in pdf.links


def test_what_cv_md_leaves_out_goes_in_its_customary_place(make_cv):
    page = f"# CV\n\n## Studies\n\n{entry('education', 'Ph.D.')}## Tools\n\n{entry('skills', 'R')}"
    _, pdf = make_cv(page, {"talks.md": TALKS, "refs.bib": BIB})
    assert pdf.headings == ["Studies", "Publications", "Talks", "Tools"]


def test_a_kind_shown_in_part_is_continued(make_cv):
    page = """
        # CV
        ## Selected papers
        :::{publications}
        :selected:
        :::
        ## Latest talk
        :::{entries} talk
        :limit: 1
        :::
        ## Referees
        On request.
    """
    _, pdf = make_cv(page, {"talks.md": TALKS, "refs.bib": BIB})
    assert pdf.headings == [
        *("Selected papers", "Publications (continued)"),
        *("Latest talk", "Talks (continued)", "Referees"),
    ]
    assert in_order(pdf.text, "Second finding", "First finding", "New talk", "Old talk")


def test_a_selection_and_an_entry_use_the_numbers_of_the_full_list(make_cv):
    page = "# CV\n\n:::{publications}\n:selected:\n:::\n\n:::{publications}\n:::\n\n"
    _, pdf = make_cv(page + entry("talk", "A talk", papers="two, one"), {"refs.bib": BIB})
    assert pdf.text.replace("] ", "]").count("[3]Li Wen") == 2
    assert "Papers [1], [3]" in pdf.text


def test_a_nested_entry_is_in_each_typed_list_and_is_not_added_again(make_cv):
    lists = [":::{entries} course\n:::\n\n", ":::{entries} position\n:::\n\n"]
    for order, times in ((lists, 2), (lists[::-1], 2), (lists[:1], 1), (lists[1:], 1)):
        _, pdf = make_cv("# CV\n\n" + "".join(order), {"work.md": NESTED})
        assert (pdf.text.count("Logic"), pdf.text.count("Lecturer")) == (times, 1)


def test_only_html_keeps_things_off_and_only_cv_keeps_them_on(make_cv):
    page = """
        # CV
        :::{only} cv
        Referees on request.
        :::
        ## All talks
        ::::{only} html
        :::{entries} talk
        :::
        :::{publications}
        :::
        :::{award} Fun run
        :::
        ::::
    """
    site, pdf = make_cv(page, {"talks.md": TALKS, "refs.bib": BIB})
    assert pdf.headings == []
    assert "Referees on request." in pdf.text
    assert "Referees" not in site.text("cv.html")


def test_a_heading_goes_only_if_its_list_is_empty(make_cv):
    _, pdf = make_cv("# CV\n\n## Posts\n\n:::{posts}\n:::\n\n## Referees on request\n")
    assert pdf.headings == ["Referees on request"]


def test_the_first_of_several_top_headings_is_kept(make_cv):
    _, pdf = make_cv(
        f"# Studies\n\n{entry('education', 'Ph.D.')}# Prizes\n\n{entry('award', 'Cup')}"
    )
    assert pdf.headings == ["Studies", "Prizes"]


def test_news_projects_people_and_cards_come_when_listed(make_cv):
    page = """
        # CV
        :::{entries} news
        :::
        :::{projects}
        :::
        :::{people}
        :::
        :::{paper} one
        What it shows.
        :::
    """
    files = {
        "news.md": "# News\n\n:::{news}\n:when: 2024\n\nMoved house.\n:::\n",
        "projects/atlas.md": "---\nsummary: Maps of things.\nwhen: 2021\n---\n# Atlas\n",
        "people/li-wen.md": "---\nname: Li Wen\nrole: Student\n---\n",
        "refs.bib": BIB,
    }
    _, pdf = make_cv(page, files)
    assert in_order(
        pdf.text,
        *("Moved house.", "Atlas 2021", "Maps of things.", "Li Wen, Student"),
        *("First finding", "What it shows.", "Third finding"),
    )


def test_a_shared_entry_is_on_both_cvs_without_what_is_nested_in_it(make_site, read_cv):
    grant = (
        f"::::{{grant}} Joint grant\n:people: li\n:amount: $5,000\n\n{entry('talk', 'Solo')}::::"
    )
    site = make_site(
        {
            "index.md": "# Lab\n",
            "people/ada/index.md": f"---\nname: Ada Okafor\n---\n{grant}\n",
            "people/li/index.md": "---\nname: Li Wen\n---\n",
        }
    )
    ada, li = read_cv(site, "people/ada").text, read_cv(site, "people/li").text
    assert in_order(ada, "Joint grant", "$5,000", "With Li Wen", "Solo")
    assert in_order(li, "Joint grant", "$5,000", "With Ada Okafor")
    assert "Solo" not in li


def test_who_gets_which_files(make_site):
    award = entry("award", "Cup")
    site = make_site(
        {
            "index.md": "# Lab\n",
            "people/made/index.md": f"---\nname: Ada Okafor\n---\n{award}",
            "people/own/index.md": f"---\nname: Li Wen\n---\n{award}",
            "people/own/cv.pdf": b"%PDF mine",
            "people/off/index.md": f"---\nname: Sam Off\ncv: false\n---\n{award}",
            "people/off/cv.pdf": b"%PDF private",
            "people/bare/index.md": f"---\nname: Kim Bare\n---\n{entry('news', 'Hello')}",
        }
    )

    def having(name):
        return {path.parent.name for path in site.out.glob(f"people/*/{name}")}

    assert having("cv.pdf") == {"made", "own"}
    assert having("resume.json") == {"made", "own", "bare"}
    assert site.read("people/own/cv.pdf") == "%PDF mine"
    for name in ("made", "own", "off", "bare"):
        links = site.page(f"people/{name}/index.html").select('a[href$="cv.pdf"]')
        assert bool(links) == (name in having("cv.pdf"))

    (site.root / "people/made/index.md").write_text("---\nname: Ada Okafor\ncv: false\n---\n")
    build(site.root)
    assert having("cv.pdf") == {"own"}


def test_head_foot_metadata_and_paper(make_cv):
    profile = """
        ---
        name: Ada Okafor
        role: Lecturer
        affiliation: Example University
        email: ada@example.org
        interests: [retrieval]
        links:
          github: aokafor
        ---
    """
    page = "# CV\n\n" + "".join(
        f"## Part {n}\n\n### Detail {n}\n\n{entry('award', f'Prize {n}.') * (1 + n % 3)}"
        for n in range(60)
    )
    _, pdf = make_cv(page, {"index.md": profile}, scholarfolio_cv_paper="Letter")
    assert pdf.text.startswith("Ada Okafor Lecturer, Example University ada@example.org")
    assert pdf.links == {"mailto:ada@example.org", "https://github.com/aokafor"}
    assert (pdf.metadata.title, pdf.metadata.author) == (
        "Ada Okafor – Curriculum Vitae",
        "Ada Okafor",
    )
    assert pdf.metadata.creation_date is None
    assert (pdf.pages[0].mediabox.width, pdf.pages[0].mediabox.height) == (612, 792)
    assert len(pdf.pages) > 5
    for number, text in enumerate(pdf.page_texts, 1):
        # The full stop is a prize's: no page ends with a heading.
        assert text.endswith(f". Ada Okafor · Curriculum Vitae {number} / {len(pdf.pages)}")


def test_labels_and_dates_follow_the_language(make_cv):
    files = {"talks.md": "# Talks\n\n" + entry("talk", "Bonjour", when="2024-02")}
    _, pdf = make_cv(files=files, language="fr", scholarfolio_labels={"Talks": "Causeries"})
    assert pdf.headings == ["Causeries"]
    assert "févr. 2024" in pdf.text
    assert pdf.root_object["/Lang"] == "fr"
    assert round(pdf.pages[0].mediabox.width) == 595


def test_a_few_lines_get_no_page_of_their_own(make_cv):
    def pages(count):
        _, pdf = make_cv("## Skills\n" + "".join(f"- Skill {n}.\n" for n in range(count)))
        assert pdf.text.count("Skill ") == count
        return [text.count("Skill ") for text in pdf.page_texts]

    first, _ = pages(80)
    assert pages(first + 2) == [first + 2]
