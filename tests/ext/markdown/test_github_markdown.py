"""Markdown means on the site what it means in GitHub's preview."""

from urllib.parse import unquote

import pytest
from pypdf import PdfReader
from support import CONF, build, write_files

ADA = "---\nname: Ada Okafor\ncv: false\n---\n"
FENCES = ["plaintext", "txt", "csv", "json", "console", "C++", "python{1,3}", "{r}", "{python}"]
FENCES += ["{r setup, echo=FALSE}", "{.python}", "geojson", "{json}", "{.cpp}", "{Rcpp}"]
RULES = {
    "footnotes": ("# T\n\nTides.[^1]\n\n---\n\n[^1]: Twice.", 1),
    "footnotes-in-a-section": ("# T\n\n## S\n\nTides.[^a]\n\n***\n\n[^a]: Twice.", 1),
    "first": ("***\n\nText", 1),
    "under-heading": ("# T\n\n***\n\nText", 1),
    "last": ("# T\n\nText\n\n***", 1),
    "three": ("# T\n\nText\n\n***\n***\n***\n\n## S\n\nText", 3),
    "alone-in-sections": ("# T\n\n## A\n\n***\n\n## B\n\nText\n\n***\n\n## C\n\n***", 3),
    "quote-and-list": ("# T\n\n> ***\n\n- a\n\n  ***\n- b", 2),
    "entry": ("# T\n\n:::{talk} A\n:when: 2024\n\n---\n\nOne\n\n---\n\nTwo\n\n---\n:::", 3),
    "entry-first": ("# T\n\n:::{talk} B\n---\nOne\n:::", 1),
    "comment-last": ("# T\n\nText\n\n---\n\n% a comment", 1),
}
FILES = {
    "conf.py": CONF,
    "index.md": ADA + "[a](anchors.md#Deep-One) [b](anchors.md#old) [c](anchors.md#हिन्दी)",
    "auto.md": """
        # Auto

        At https://example.org/tides, (www.example.org/a_(b)) or ada@example.org.
        Not setup.py, refs.bib, run.sh, example.org or `https://example.org/code`.
        [https://example.org/words](https://example.org/target)
    """,
    "emoji.md": """
        # Emoji

        Accepted :tada::+1: at 1:100:1000, :no_such: `:tada:` https://example.org/:tada:/

        :::{news} Won :trophy:
        :when: 2024
        :::
    """,
    "blocks.md": """
        # Blocks

        > [!WARNING]
        > Mind the *tide*.

        - [x] done
        - [ ] ~~dropped~~ Fig.~1 and Eq.~2

        Site | Range
        :--|--:
        a \\| b | 4<br>5
        short

        <details><summary>More</summary>

        **Inside**

        </details>

        ![dark](a.svg#gh-dark-mode-only) ![raw](a.svg?raw=true)
    """,
    "img.md": """
        # Images

        <img src="a.svg" align="middle" width="40"> and <img src=a.svg height=auto>

        <img src="a.svg" width='auto' height="50%" align="absmiddle"/>
    """,
    "a.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "anchors.md": """
        # Anchors

        [1](#deep-one) [2](#Deep-One) [3](#rocket-start) [4](#-go) [5](#notes-1) [6](#1-whats-new)
        [7](#old) [8](#box) [9](#top) [10](#) [11](#हिन्दी) [12](#%E6%BD%AE%E6%B1%90)

        <a name="old"></a>

        <div id="box">Box</div>

        ###### Deep one
        ## :rocket: Start
        ## 🚀 Go
        ## Notes
        #### Notes
        ## 1. What's `new`?
        ## हिन्दी
        ## 潮汐
    """,
    "code.md": "".join(f'```{name}\n{{"n{n}": ...}} $ ?\n```\n\n' for n, name in enumerate(FENCES)),
    "spellings.md": "# S\n\nA[^Note] b[^x] c[^X] [d](//example.org/d) ![e](//example.org/e.png)\n\n"
    "[^note]: One\n[^x]: Two\n[^X]: Three\n",
    "ends.md": "# E\n\nhttps://example.org/a.[^n] www.example.org/b{sup}`2` https://example.org/c。潮"
    "\n\n[^n]: Note\n",
    "diagram.md": "# Diagram\n\n```mermaid\ngraph LR\n  Moon --> Tide\n```\n",
    **{f"rules/{name}.md": text for name, (text, _) in RULES.items()},
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("github")
    write_files(root, FILES)
    return build(root)


def test_nothing_is_a_problem(site):
    assert site.problems == []


def test_addresses_are_links_and_file_names_are_not(site):
    assert [unquote(a["href"]) for a in site.page("auto.html").select("main p a")] == [
        "https://example.org/tides",
        "http://www.example.org/a_(b)",
        "mailto:ada@example.org",
        "https://example.org/target",
    ]


def test_emoji_shortcodes(site):
    text = site.text("emoji.html")
    assert "Accepted 🎉👍 at 1:100:1000, :no_such: :tada: https://example.org/:tada:/" in text
    assert "Won 🏆" in text


def test_alerts_tasks_tables_and_details(site):
    page = site.page("blocks.html")
    assert site.texts("blocks.html", ".admonition.warning p") == ["Warning", "Mind the tide."]
    assert [box.has_attr("checked") for box in page.select("main li input")] == [True, False]
    assert site.texts("blocks.html", "main s") == ["dropped"]
    assert site.texts("blocks.html", "td") == ["a | b", "45", "short", ""]
    assert site.texts("blocks.html", "main details strong") == ["Inside"]


def test_an_image_address_may_have_githubs_endings(site):
    images = site.page("blocks.html").select("main img")
    assert [(i["src"], i.get("class")) for i in images] == [
        ("_images/a.svg", ["only-dark"]),
        ("_images/a.svg", None),
    ]


def test_an_image_is_shown_whatever_html_allows_it(site):
    images = site.page("img.html").select("main img")
    assert [image["src"] for image in images] == ["_images/a.svg"] * 3
    assert "40" in str(images[0])


def test_a_shortcode_in_the_cv_needs_no_emoji_font(make_site):
    site = make_site({"index.md": "---\nname: Ada Okafor\n---\n:::{award} Prize :trophy:\n:::"})
    assert "Prize :trophy:" in PdfReader(site.out / "cv.pdf").pages[0].extract_text()


def test_anchors_as_github_spells_them(site):
    page = site.page("anchors.html")

    def reached(link):
        anchor = link["href"].partition("#")[2]
        found = page.find(id=anchor) if anchor else None
        return found.get_text().split("#")[0].strip() if found else f"#{anchor}"

    assert list(map(reached, page.select("main p a[href]"))) == [
        *("Deep one", "Deep one", "🚀 Start", "🚀 Go", "Notes", "1. What’s new?"),
        *("#old", "Box", "#top", "#", "हिन्दी", "潮汐"),
    ]
    from_elsewhere = site.page("index.html").select("main p a")
    assert list(map(reached, from_elsewhere)) == ["Deep one", "#old", "हिन्दी"]


def test_code_is_shown_in_any_language(site):
    assert site.texts("code.html", "main pre") == [
        f'{{"n{n}": ...}} $ ?' for n in range(len(FENCES))
    ]


def test_a_diagram_names_the_extension_that_draws_it(site):
    assert "note: diagram.md:3: this diagram is shown as its source" in site.log
    assert "Moon --> Tide" in site.text("diagram.html")


@pytest.mark.parametrize("name", RULES)
def test_a_rule_may_stand_anywhere(site, name):
    assert len(site.page(f"rules/{name}.html").select("main hr")) == RULES[name][1]


def test_a_footnotes_case_and_an_address_with_no_scheme(site):
    page = site.page("spellings.html")
    notes = [page.find(id=mark["href"][1:]).p.text for mark in page.select(".footnote-reference")]
    assert notes == ["One", "Two", "Three"]
    assert page.select_one("article a.external")["href"] == "//example.org/d"
    assert page.select_one("article img")["src"] == "https://example.org/e.png"


def test_a_bare_address_ends_before_a_footnote_a_role_or_a_full_stop(site):
    links = site.texts("ends.html", "article a.external")
    assert links == ["https://example.org/a", "www.example.org/b", "https://example.org/c"]
    assert site.texts("ends.html", "article .footnote-reference, article sup") == ["[1]", "2"]


def test_a_metric_or_a_version_is_not_an_email_address(make_site):
    words = "mAP@0.5, AP@0.5:0.95 and pkg@1.2.3. Ask ada@lab2.example.org. Or li@163.example.com"
    site = make_site({"index.md": f"# Home\n\n{words}\n"})
    assert site.texts("index.html", "article p") == [words]
    links = site.texts("index.html", 'article a[href^="mailto:"]')
    assert links == ["ada@lab2.example.org", "li@163.example.com"]
