"""A page that says one thing on the web and another in print works whole in each."""

import pytest
from marked_words import marked, text_in
from support import CONF, build, differences, run_cli, write_files

ADA = "---\nname: Ada Okafor\ndownloads: docx\n---\n"
BASE = f'{CONF}html_baseurl = "https://example.org/"\n'


def only(audience, text):
    return f"::::{{only}} {audience}\n{text}\n::::\n\n"


def printed(site):
    from docx import Document

    return " ".join(each.text for each in Document(site.out / "cv.docx").paragraphs)


def test_each_audience_numbers_its_own_footnotes_and_equations(make_site):
    cv = "# CV\n\n" + only("cv", "One.[^a]\n\n$$a$$ (first)\n\nBy {eq}`first`.")
    cv += "Two.[^b]\n\n$$b$$ (second)\n\nSee {eq}`second`.\n\n[^a]: Private.\n[^b]: Public."
    site = make_site({"index.md": ADA, "cv.md": cv})
    assert site.problems == []
    assert site.texts("cv.html", ".footnote-reference, .eqno") == ["[1]", "(1)"]
    assert "See (1)." in site.text("cv.html")
    assert "By (1)." in printed(site) and "See (2)." in printed(site)


def test_links_in_print_resolve_and_broken_ones_are_reported(make_site):
    passage = "(referees)=\n## Referees\n\nSee {ref}`referees`.\n\n[Gone](gone.md) {person}`nobody`"
    site = make_site({"index.md": ADA, "cv.md": "# CV\n\n" + only("cv", passage)})
    assert "See Referees." in printed(site)
    assert [problem.partition(": ")[0] for problem in site.problems] == ["cv.md:9"] * 2


def test_a_link_on_the_web_does_not_quote_a_heading_that_is_for_print(make_site):
    cv = "# CV\n\n" + only("cv", "(offer)=\n## zqprint")
    site = make_site({"index.md": ADA + "[](#offer) {ref}`offer`", "cv.md": cv})
    assert marked(site.out, "zqprint").keys() == {"cv.pdf", "cv.docx"}
    assert len(site.problems) == 2


def test_the_webs_macros_serve_documents_too(make_site):
    cv = "# CV\n\n" + only("html", r"$\newcommand{\tide}{\omega}$") + r"It is $\tide$."
    site = make_site({"index.md": ADA, "cv.md": cv})
    assert site.problems == [] and "ω" in text_in(site.out / "cv.docx")


def test_a_page_that_is_read_twice_warns_once_on_every_build(make_site):
    cv = "# CV\n\n![a](gone.png)\n\n" + only("cv", "{unknown}`role`")
    site = make_site({"index.md": "# Home", "cv.md": cv})
    assert [problem.partition(": ")[0] for problem in sorted(site.problems)] == [
        "cv.md:3",
        "cv.md:6",
    ]
    assert build(site.root).problems == site.problems


@pytest.mark.parametrize("edit", ["# CV\n\nPlain.", "# CV\n\n" + only("html", "Web."), None])
def test_a_rebuild_follows_what_only_print_has(make_site, tmp_path, edit):
    cv = "# CV\n\n" + only("cv", ":::{include} part.txt\n:::")
    site = make_site({"index.md": ADA, "cv.md": cv, "part.txt": "Old."})
    write_files(site.root, {"cv.md": edit} if edit else {"part.txt": "A new part."})
    again = build(site.root)
    assert "Old." not in printed(again)
    assert differences(again.out, build(site.root, out=tmp_path / "cold").out) == []


def test_pages_that_are_read_in_parallel_keep_both_audiences(tmp_path):
    from sphinx.cmd.build import main

    talk = ":::{talk} zqprint%d\n:when: 2020\n:::"
    pages = {f"p{n}.md": "# Page\n\n" + only("cv", talk % n) for n in range(12)}
    write_files(tmp_path / "site", {"conf.py": BASE, "index.md": ADA, **pages})
    assert main(["-qW", "-j2", str(tmp_path / "site"), str(tmp_path / "out")]) == 0
    words = {f"zqprint{n}" for n in range(12)}
    assert marked(tmp_path / "out", "zqprint") == {"cv.pdf": words, "cv.docx": words}


def test_papers_kept_off_the_cv_are_kept_off_its_translation(make_site):
    site = make_site(
        {
            "conf.py": f'{BASE}scholarfolio_languages = ["en", "de"]',
            "index.md": ADA,
            "cv.md": "# CV\n\n" + only("html", ":::{publications}\n:::") + "Words.",
            "cv.de.md": "# Lebenslauf\n\nWorte.",
            "refs.bib": "@misc{k, title={zqweb}, author={Ada Okafor}, year=2020}",
        }
    )
    assert [name for name in marked(site.out, "zqweb") if name.endswith((".pdf", ".docx"))] == []


def test_a_comment_that_never_ends_hides_the_rest_and_says_so(make_site):
    site = make_site({"index.md": "# Home\n\nSeen.\nAlso <!-- zqhush\n\n## zqhush"})
    assert marked(site.out, "zqhush") == {} and "Seen. Also" in site.text("index.html")
    assert [problem[:47] for problem in site.problems] == [
        "index.md:4: WARNING: this comment is not closed"
    ]


def test_comments_still_mark_the_part_to_include_and_part_two_lists(make_site):
    home = (
        "# Home\n\n```{include} a.txt\n:start-after: <!-- start -->\n```\n\n- a\n\n<!-- -->\n\n- b"
    )
    site = make_site({"index.md": home, "a.txt": "zqhush\n<!-- start -->\nSeen."})
    assert site.problems == [] and marked(site.out, "zqhush") == {}
    assert "Seen." in site.text("index.html") and site.texts("index.html", "main ul") == ["a", "b"]


def test_a_formulas_comment_is_dropped_under_mathjax_and_from_a_summary(make_site):
    home = "---\nname: Ada Okafor\n---\nI study $x % zqhush$.\n\n\\begin{align}\na = 2 % zqhush\n\\end{align}"
    site = make_site({"conf.py": f'{BASE}html_math_renderer = "mathjax"', "index.md": home})
    assert marked(site.out, "zqhush") == {}


def test_an_exported_draft_may_use_other_drafts(tmp_path):
    files = {"_drafts/report.md": "# R\n\n```{include} part.txt\n```", "_drafts/part.txt": "Kelp."}
    write_files(tmp_path, {"conf.py": CONF, "index.md": ADA, **files})
    result = run_cli("export", "_drafts/report.md", "_build/r.md", cwd=tmp_path)
    assert result.returncode == 0 and "Kelp." in (tmp_path / "_build/r.md").read_text("utf-8")


def test_a_comment_breaks_no_block_of_html_no_table_and_no_options(make_site):
    home = (
        "# Home\n\n<div>\n    <div>A</div>\n<!-- <div>old\n\n</div> -->\n    <div>B</div>\n</div>\n\n"
        "| a |\n|---|\n<!-- | old | -->\n| C |\n\n:::{talk} T\n# :note: old\n:when: 2020\n:::\n\n"
        "# :wave: Hello"
    )
    site = make_site({"index.md": home})
    assert site.problems == [] and "old" not in site.text("index.html")
    assert site.texts("index.html", "main pre") == [] and site.texts("index.html", "td") == ["C"]
    assert "2020 T" in site.text("index.html") and "Hello" in site.text("index.html")


@pytest.mark.parametrize("option", [":start-after: Part", ":start-line: 2"])
@pytest.mark.parametrize("part", ["<!--\nPart\nzqhush\n-->", only("draft", "Part\nzqhush")])
def test_an_include_may_not_start_inside_hidden_text(make_site, option, part):
    site = make_site({"index.md": f"# Home\n\n```{{include}} a.txt\n{option}\n```", "a.txt": part})
    assert marked(site.out, "zqhush") == {} and "inside hidden text" in site.problems[0]


@pytest.mark.parametrize("hidden", ["<!--\n%s\n-->", only("draft", "%s")])
def test_a_page_that_hidden_text_includes_is_said_to_stay(make_site, hidden):
    site = make_site({"index.md": "# Home\n\n" + hidden % ":::{include} a.md\n:::", "a.md": "# A"})
    assert "note: index.md:3: a.md is still a page of its own" in site.log
