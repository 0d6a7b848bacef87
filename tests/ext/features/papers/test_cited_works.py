"""{cite}, {footcite} and {bibliography} follow the site's style, on pages and in documents."""

import re

import pytest
from pypdf import PdfReader
from support import CONF, build, differences, run_cli, write_files

OWN = """
@article{tides, author={Okafor, Ada and Wen, Li and Park, Jo}, title={Tides}, journal={Notes}, year=2024}
@article{winter, author={Okafor, Ada}, title={Winter}, journal={Notes}, year=2023}
@article{spring, author={Okafor, Ada}, title={Spring}, journal={Notes}, year=2023}
"""
CITED = """
@book{moon, author={van der Berg, Jan and Marsh, Edda}, title={The Moon}, publisher={Press}, year=1990}
@book{sun, author={Ames, Al}, title={The Sun}, publisher={Press}}
"""
LIST = "\n\n```{bibliography}\n```\n"
SITE = {"index.md": "---\nname: Ada Okafor\n---\n", "refs.bib": OWN, "cited.bib": CITED}
NOTES = """# Notes

- {cite:p}`winter,tides,spring`
- {cite:t}`moon`
- {cite:p}`{see}moon{p. 5}`
- {cite:p}`sun`
"""
EXPECTED = {
    "": (
        "[Okafor, 2023b; Okafor et al., 2024; Okafor, 2023a]", "van der Berg and Marsh [1990]",
        "[see van der Berg and Marsh, 1990, p. 5]", "[Ames, n.d.]",
        "Al Ames. The Sun.", "Ada Okafor. Spring. Notes, 2023a.",
    ),
    "apa": (
        "(Okafor, 2023a, 2023b; Okafor et al., 2024)", "van der Berg and Marsh (1990)",
        "(see van der Berg & Marsh, 1990, p. 5)", "(Ames, n.d.)",
        "Ames, A. (n.d.). The Sun.", "Okafor, A. (2023a). Spring.",
    ),
    "chicago": (
        "(Okafor 2023b; Okafor et al. 2024; Okafor 2023a)", "van der Berg and Marsh (1990)",
        "(see van der Berg and Marsh 1990, 5)", "(Ames, n.d.)",
        "Ames, Al. n.d. The Sun.", "Okafor, Ada. 2023a. “Spring.”",
    ),
    "ieee": (
        "[1], [2], [3]", "van der Berg and Marsh [4]", "see [4, p. 5]", "[5]",
        "[1] A. Okafor, “Winter,”", "[2] A. Okafor, L. Wen, and J. Park, “Tides,”",
    ),
    "vancouver": (
        "(1–3)", "van der Berg and Marsh (4)", "(see 4 (p. 5))", "(5)",
        "[1] Okafor A. Winter.", "[2] Okafor A, Wen L, Park J. Tides.",
    ),
    "nature": (
        "1–3", "van der Berg and Marsh4", "see 4 (p. 5)", "5",
        "[1] Okafor, A. Winter.", "[2] Okafor, A., Wen, L. & Park, J. Tides.",
    ),
}  # fmt: skip
REFERENCES = ".sf-cited-work, .citation"


@pytest.fixture
def cite(make_site):
    def make(pages, style="", builder="html", **settings):
        return make_site(
            SITE | pages,
            builder,
            scholarfolio_style=style,
            bibtex_bibfiles=["cited.bib"],
            **settings,
        )

    return make


def exported(site, page, *flags):
    write_files(site.root, {"conf.py": CONF + 'bibtex_bibfiles = ["cited.bib"]\n'})
    done = run_cli("export", page, site.root.parent / "out.html", *flags, cwd=site.root)
    assert done.returncode == 0, done.stderr
    return " ".join(site.page(site.root.parent / "out.html").body.get_text().split())


@pytest.mark.parametrize("style", EXPECTED)
def test_a_page_and_its_document_have_the_styles_citations_and_list(cite, style):
    site = cite({"notes.md": NOTES + LIST}, style)
    *citations, first, second = EXPECTED[style]
    assert site.problems == []
    assert site.dead_links() == []
    assert site.texts("notes.html", ".bibtex-citation") == citations
    listed = site.texts("notes.html", REFERENCES)
    assert [listed[0][: len(first)], listed[1][: len(second)], len(listed)] == [first, second, 5]
    document = exported(site, "notes.md", "--style", style or "house")
    assert [text for text in EXPECTED[style] if text not in document] == []


def test_each_citation_leads_to_its_own_reference(cite):
    page = cite({"notes.md": NOTES + LIST}, "apa").page("notes.html")
    targets = {a.text: page.select_one(a["href"]).text for a in page.select(".bibtex-citation a")}
    assert "Winter" in targets["2023b"]
    assert "Spring" in targets["Okafor, 2023a"]


def test_every_role(cite):
    roles = {
        "ps": "(Okafor, Wen, & Park, 2024)", "ts": "Okafor, Wen, and Park (2024)",
        "alp": "Okafor et al., 2024", "author": "Okafor et al.", "authorpar": "(Okafor et al.)",
        "authors": "Okafor, Wen, and Park", "year": "2024", "yearpar": "(2024)",
        "label": "Okafor et al., 2024", "labelpar": "(Okafor et al., 2024)", "empty": "",
    }  # fmt: skip
    typed = " ".join(f"{{cite:{role}}}`tides`" for role in roles)
    site = cite({"notes.md": f"# N\n{typed} {{cite:ct}}`moon` {{cite}}`sun`{LIST}"}, "apa")
    others = ["Van der Berg and Marsh (1990)", "(Ames, n.d.)"]
    assert site.texts("notes.html", ".bibtex-citation") == [*roles.values(), *others]


def test_a_style_with_no_years_tells_works_apart_by_their_titles(cite):
    typed = "{cite}`winter` {cite}`spring{12}` {cite}`sun` {cite:t}`sun`"
    site = cite({"a.md": f"# A\n{typed}{LIST}"}, "modern-language-association")
    expected = ["(Okafor, “Winter”)", "(Okafor, “Spring” 12)", "(Ames)", "Ames"]
    assert site.texts("a.html", ".bibtex-citation") == expected


def test_two_pages_cite_one_work_and_each_counts_its_own_list(cite):
    own_list = "\n\n```{bibliography}\n:filter: docname in docnames\n```\n"
    pages = {"a.md": "# A\n{cite}`sun` {cite}`moon`", "b.md": "# B\n{cite}`moon` {cite}`sun`"}
    site = cite({name: text + own_list for name, text in pages.items()}, "ieee")
    assert site.problems == []
    for name, first in (("a.html", "The Sun"), ("b.html", "The Moon")):
        assert site.texts(name, ".bibtex-citation") == ["[1]", "[2]"]
        assert first in site.texts(name, REFERENCES)[0]
        assert {a["href"][0] for a in site.page(name).select(".bibtex-citation a")} == {"#"}


def test_a_number_is_cited_only_where_its_list_can_be_found(cite):
    site = cite({"a.md": "# A\n{cite}`tides`"}, "ieee")
    assert site.texts("a.html", ".bibtex-citation") == ["[Okafor et al., 2024]"]
    assert site.page("a.html").select_one(".bibtex-citation a")["href"].startswith("papers/tides/")
    site = cite({"works.md": f"# Works{LIST}"}, "ieee")
    assert site.texts("a.html", ".bibtex-citation") == ["[1]"]
    assert "[Okafor et al., 2024]" in exported(site, "a.md", "--style", "ieee")


def test_a_letter_means_one_paper_in_all_of_a_page_or_document(cite):
    autumn = "@book{autumn, author={Okafor, Ada}, title={Autumn}, year=2023}"
    text = "{cite}`winter` {cite}`spring`\n\n"
    pages = {
        "refs.bib": OWN + autumn,
        "index.md": SITE["index.md"] + text,
        "cv.md": f"# CV\n{text}:::{{publications}}\n:papers: winter\n:::\n",
        "plain.md": f"# Plain\n{text}",
        "works.md": f"# Works{LIST}",
    }
    site = cite(pages, "apa")
    assert site.texts("index.html", ".bibtex-citation") == ["(Okafor, 2023c)", "(Okafor, 2023b)"]
    assert "(2023c). Winter" in site.text("index.html")
    assert site.texts("plain.html", ".bibtex-citation") == ["(Okafor, 2023b)", "(Okafor, 2023a)"]
    assert "(2023b). Winter" in site.text("works.html")
    cv = " ".join(PdfReader(site.out / "cv.pdf").pages[0].extract_text().split())
    wanted = ("(Okafor, 2023c) (Okafor, 2023b)", "(2023c). Winter", "(2023b). Spring")
    assert [text for text in wanted if text not in cv] == []


def test_another_pages_number_is_not_cited_beside_a_numbered_list(cite):
    site = cite({"index.md": SITE["index.md"] + "{cite}`spring`", "w.md": f"# W{LIST}"}, "ieee")
    assert site.texts("index.html", ".bibtex-citation") == ["[Okafor, 2023a]"]


@pytest.mark.parametrize(
    ("style", "expected"),
    [("apa", "(J. Smith, 1991; K. Smith, 1995)"), ("", "[J. Smith, 1991; K. Smith, 1995]")],
)
def test_two_people_with_one_family_name(cite, style, expected):
    books = "@book{j, author={Smith, John}, title=1, year=1991} @book{k, author={Smith, Kay}, title=2, year=1995}"
    site = cite({"cited.bib": books, "a.md": "# A\n{cite}`j,k`" + LIST}, style)
    assert site.texts("a.html", ".bibtex-citation") == [expected]


def test_any_of_a_papers_keys_leads_to_its_one_reference(cite):
    bib = CITED.replace("{sun,", "{sun, ids={star},")
    site = cite({"cited.bib": bib, "a.md": "# A\n{cite}`Star` {cite}`SUN`" + LIST}, "ieee")
    assert site.problems == []
    assert site.texts("a.html", ".bibtex-citation, .citation .label") == ["[1]"] * 3


def test_pages_are_labelled_as_the_style_asks(cite):
    typed = "# A\n{cite}`sun{p.~3}` {cite}`sun{3--5}` {cite}`sun{ch. 2}`" + LIST
    places = {"apa": ("p. 3", "pp. 3–5", "ch. 2"), "chicago": ("3", "3–5", "ch. 2")}
    for style, expected in places.items():
        cited = cite({"a.md": typed}, style).texts("a.html", ".bibtex-citation")
        assert cited == [f"(Ames, n.d., {place})" for place in expected]


def test_a_work_in_no_list_is_still_named(cite):
    site = cite({"a.md": "# A\nAs {cite:t}`sun` shows.{footcite}`moon`"})
    (problem,) = site.problems
    assert re.search(r"a.md:2: .*add a \{bibliography\}", problem)
    assert "As Ames [n.d.] shows.[1]" in site.text("a.html")
    assert "The Moon" in site.texts("a.html", ".footnote")[0]


def test_plain_text_has_a_citations_words_also_in_a_rebuild(cite):
    post = {"posts/2025-01-02-a.md": "# On {cite:t}`moon`\n\nIt rises {cite}`sun`." + LIST}
    cite(post)
    site = cite({"cited.bib": CITED.replace("1990", "1991")})
    listed = site.text("posts/index.html")
    assert "On van der Berg and Marsh (1991)" in listed
    assert "It rises (Ames, n.d.)." in listed


def test_numbers_run_on_through_a_pages_lists(cite):
    lists = "".join(
        f'```{{bibliography}}\n:filter: cited and type == "{kind}"\n```\n'
        for kind in ("book", "article")
    )
    site = cite({"a.md": f"# A\n{{cite}}`tides` {{cite}}`sun`\n\n{lists}"}, "ieee")
    assert site.texts("a.html", ".bibtex-citation") == ["[2]", "[1]"]
    assert site.texts("a.html", ".citation .label") == ["[1]", "[2]"]


@pytest.mark.parametrize(
    ("options", "citation", "selector", "reference"),
    [
        (":style: vancouver", "(1)", ".citation", "[1] Ames A. The Sun. Press."),
        (":list: bullet", "(Ames, n.d.)", "main ul li", "Ames, A. (n.d.). The Sun. Press."),
        (":style: ieee\n:list: enumerated\n:start: 7", "[7]", "ol[start='7'] li", "A. Ames, The Sun. Press."),
        (":style: ieee\n:labelprefix: B", "[B1]", ".citation", "[B1] A. Ames, The Sun. Press."),
    ],
)  # fmt: skip
def test_a_lists_options(cite, options, citation, selector, reference):
    site = cite({"a.md": f"# A\n{{cite}}`sun`\n```{{bibliography}}\n{options}\n```"}, "apa")
    assert site.problems == []
    assert site.texts("a.html", ".bibtex-citation") == [citation]
    assert site.texts("a.html", selector) == [reference]


def test_the_styles_of_sphinxcontrib_bibtex_still_work(cite):
    page = "# A\n{cite}`moon`\n```{bibliography}\n:style: alpha\n```"
    site = cite({"a.md": page}, bibtex_reference_style="label")
    assert site.texts("a.html", ".bibtex-citation") == site.texts("a.html", ".citation .label")
    assert site.texts("a.html", ".citation p") == [
        "Jan van der Berg and Edda Marsh. The Moon. Press, 1990."
    ]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("{cite}`sun`\n```{bibliography}\n:style: vancover\n```", 'a.md:3: .*did you mean "vancouver"'),
        ("{cite}`nothing`", "a.md:2: .*nothing"),
        ("{cite}`sun moon`", "a.md:2: .*commas"),
        ("{cite:t}`sun,`", "a.md:2: .*commas"),
    ],
)  # fmt: skip
def test_a_mistake_is_a_problem_at_its_line(cite, typed, message):
    (problem,) = cite({"a.md": f"# A\n{typed}"}).problems
    assert re.search(message, problem)


def test_a_footnote_follows_the_style_and_the_bib_file_in_a_rebuild(cite, tmp_path):
    page = {"a.md": "# A\nSee {footcite:t}`sun`.\n\n```{footbibliography}\n```\n"}
    assert cite(page).texts("a.html", ".footnote p") == ["Al Ames. The Sun. Press."]
    site = cite(page | {"cited.bib": CITED.replace("Ames", "Bell")}, "apa")
    assert site.texts("a.html", ".footnote p") == ["Bell, A. (n.d.). The Sun. Press."]
    cold = build(
        site.root, out=tmp_path / "cold", scholarfolio_style="apa", bibtex_bibfiles=["cited.bib"]
    )
    assert differences(site.out, cold.out) == []
    assert "A. Bell, The Sun." in exported(site, "a.md", "--style", "ieee")


def test_a_translation_cites_in_its_own_language(cite):
    pages = {"a.md": "# A\n{cite:t}`moon` {cite}`sun`" + LIST}
    site = cite(pages | {"a.de.md": pages["a.md"]}, "apa", scholarfolio_languages=["en", "de"])
    cited = site.texts("de/a.html", ".bibtex-citation")
    assert cited == ["van der Berg und Marsh (1990)", "(Ames, o. J.)"]


@pytest.mark.parametrize("builder", ["latex", "singlehtml", "text"])
@pytest.mark.parametrize("style", ["apa", "ieee"])
def test_other_builders(cite, builder, style):
    index = SITE["index.md"] + "{cite}`sun` {cite}`tides`" + LIST
    site = cite({"index.md": index}, style, builder)
    (file,) = site.out.glob({"latex": "*.tex", "singlehtml": "index.html"}.get(builder, "*.txt"))
    assert site.problems == []
    assert {"apa": "Ames, A.", "ieee": "A. Ames"}[style] in file.read_text("utf-8")


def test_a_list_of_publications_has_letters_and_the_papers_page_has_none(cite):
    site = cite({}, "apa")
    years = [text.split()[2] for text in site.texts("index.html", ".sf-reference")[1:]]
    assert years == ["(2023b).", "(2023a)."]
    assert site.texts("papers/winter/index.html", ".sf-citation p, .sf-style-name") == [
        "Okafor, A. (2023). Winter. Notes.",
        "Style: APA Style 7th edition",
    ]
    site = cite(
        {"refs.bib": OWN.replace("Spring}, journal={Notes}, year=2023", "S}, year=2020")}, "apa"
    )
    assert "2023b" not in site.read("index.html")
