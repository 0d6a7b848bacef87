"""The templates as their owners really use them."""

from urllib.parse import quote, unquote

import pytest

PAGES = {"_config.yml": "author:\n  name: Ada Okafor\n", "_data/navigation.yml": "main: []"}
FOLIO = {"_config.yml": "first_name: Ada\nlast_name: Okafor\n"}
HUGO = {"hugo.toml": "", "content/authors/admin/_index.md": "---\ntitle: Ada Okafor\n---\n"}
#: Old text, and the words that a reader saw.
WORDS = {
    "<p># one</p>": "# one",
    "<p>2020. A year</p>": "2020. A year",
    "<p>- dash</p>": "- dash",
    "<p>&lt;b&gt;tag&lt;/b&gt; &amp;lt;</p>": "<b>tag</b> &lt;",
    "<p>a_b _c_ C:\\#x</p>": "a_b _c_ C:\\#x",
    "<b>Title<br></b>Venue": "Title\nVenue",
    "<p>[2024](soon)</p>": "[2024](soon)",
    "<b>Note:</b>text and <i>Okafor*</i>, <b>Wen*</b>": "Note:text and Okafor*, Wen*",
    "<p><b>注意：</b>文字</p>": "注意：文字",
    "Ada<sup>*</sup> and Li<sup>*</sup>": "Ada* and Li*",
    '<a href="https://example.org">(0, 1] only</a>': "(0, 1] only",
    "1:100:1000, a:b:c, done:tada:": "1:100:1000, a:b:c, done🎉",
    "{x}`code`": "{x}code",
    "(a)=": "(a)=",
    "<marquee>News</marquee>": "News",
}


def page(front="", body=""):
    return f"---\n{front}\n---\n{body}"


@pytest.fixture(scope="module")
def shown(move_in):
    body = "\n\n".join(WORDS)
    site = move_in(PAGES | {"_pages/a.md": page("title: A", body)})
    assert site.built.problems == []
    return [p.get_text() for p in site.built.page("a.html").select("article p")]


@pytest.mark.parametrize("words", WORDS.values())
def test_text_stays_text(shown, words):
    assert words in shown


def test_a_plain_value_is_not_taken_for_a_formula(move_in):
    skills = "title: Ada Okafor\nskills:\n- name: Tools\n  items:\n  - name: $PATH$ [x_1] ~~C~~"
    site = move_in(HUGO | {"content/authors/admin/_index.md": page(skills)})
    assert "$PATH$ [x_1] ~~C~~" in site.built.text("cv.html")


def test_unclosed_items_stay_apart(move_in):
    body = (
        "<ul><li>a<li>b<ul><li>c<li>d</ul><li>e</ul>\n<table><tr><th>f<th>g<tr><td>h<td>i</table>"
    )
    text = move_in(PAGES | {"_pages/a.md": page("title: A", body)}).read("a.md")
    assert "- a\n- b\n  - c\n  - d\n- e\n\n| f | g |\n| --- | --- |\n| h | i |\n" in text


@pytest.mark.parametrize("way", ['style="display: none"', "hidden", 'style="VISIBILITY:hidden"'])
def test_hidden_text_that_now_shows_is_reported(move_in, way):
    site = move_in(PAGES | {"_pages/a.md": page("title: A", f"<p {way}>b</p>")})
    assert ["_pages/a.md:4" in note for note in site.reported("DOUBT")] == [True]


def test_a_disguised_email_is_no_link(move_in):
    settings = "author:\n  name: Ada\n  email: ada(at)example.org"
    site = move_in({"_config.yml": settings, "_talks/a.md": page("title: A")})
    assert site.read("index.md").endswith("---\n\nEmail: ada(at)example.org\n")


def test_images_keep_their_names(move_in):
    names = ["my pic.jpg", "é (1).png", "50% #1.png"]
    body = "".join(
        f"![a](</assets/img/{quote(name, ' ')}>) [b](/assets/img/{quote(names[1])})\n\n"
        f'{{% include figure.html path="assets/img/{quote(name, " ")}" caption="c" %}}\n\n'
        for name in names
    )
    about = page("permalink: /\nprofile:\n  image: my pic.jpg", body)
    site = move_in(FOLIO | {"_pages/about.md": about} | {f"assets/img/{n}": ... for n in names})
    assert (site.notes, site.built.problems, site.has("images")) == ([], [], False)
    article = site.built.page("index.html").article
    used = [image["src"] for image in article.select("img")]
    used += [link["href"] for link in article.find_all("a", string="b")]
    assert len(used) == 10
    assert [url for url in used if not (site.built.out / unquote(url)).is_file()] == []


def test_work_that_resembles_a_sample_comes_over(move_in):
    school = "Albert Einstein College of Medicine"
    cv = f"- title: Education\n  contents:\n  - {{title: PhD, institution: {school}, year: 2019}}"
    folio = move_in(
        FOLIO
        | {
            "_data/cv.yml": cv,
            "_pages/cv.md": page("layout: cv"),
            "_posts/2021-01-01-a.md": page("title: a post with my thoughts", "Mine."),
        }
    )
    hugo = move_in(
        HUGO
        | {"content/post/jupyter/index.md": page("title: A\ntags: [Earth]", "Made with Wowchemy.")}
    )
    assert folio.notes == hugo.notes == []
    assert school in folio.read("cv.md")
    assert "Earth" in hugo.read("posts/jupyter.md")


def test_dates_in_words_and_names_that_start_with_a_digit(move_in):
    paper = page("title: A\ndate: March 2020\nauthors: Ada Okafor")
    post = page("date: January 6, 2021")
    site = move_in(PAGES | {"_posts/2021-1-5-3d.md": post, "_publications/a.md": paper})
    assert "/2021/01/06/3d.html" in site.read("posts/3d.md")
    assert site.papers["okafor2020"].date.parts == (2020, 3)


def test_all_papers_do_not_land_under_the_heading_for_some(move_in):
    loop = "{% for post in site.publications %}{% include archive-single.html %}{% endfor %}"
    listing = page("title: Publications", f"## Journals\n{loop}\n\n## Workshops\n{loop}")
    paper = page("title: A\ncitation: Ada Okafor<sup>1</sup>. (2020). A.")
    site = move_in(PAGES | {"_pages/publications.md": listing, "_publications/a.md": paper})
    assert site.read("publications.md").endswith("# Publications\n\n:::{publications}\n:::\n")
    assert site.reported("DOUBT") == [
        '_pages/publications.md:4: the lists under "Journals, Workshops" are now one list'
    ]


def test_bibtex_copied_from_another_paper_lends_nothing(move_in):
    other = "@article{other, title = {Sparse retrieval}, doi = {10.5555/other}}\n"
    site = move_in(
        HUGO
        | {
            "content/publication/a/index.md": page("title: Tables\nauthors: [admin*, Li Wen*]"),
            "content/publication/a/cite.bib": other,
            "content/publication/b/index.en.md": page("title: Rows\nauthors: A Roe, B Doe, C Poe"),
            "content/publication/b/cite.bib": other + "@misc{rows, title = {Rows}}",
        }
    )
    assert "10.5555/other" not in site.read("refs.bib")
    assert "{Ada Okafor* and Li Wen*}" in site.read("refs.bib")
    assert [author.family for author in site.papers["rows"].authors] == ["Roe", "Doe", "Poe"]
    assert ["Sparse retrieval" in note for note in site.reported("DOUBT")] == [True]


def test_bibtex_with_a_translated_title_is_used_and_reported(move_in):
    site = move_in(
        HUGO
        | {
            "content/publication/a/index.md": page("title: Rows\ndate: 2020\nauthors: [admin]"),
            "content/publication/a/cite.bib": "@misc{a, title={Zeilen}, year=2020, volume=7}",
        }
    )
    assert (site.papers["a"].title.plain, site.papers["a"].volume) == ("Rows", "7")
    assert ["Zeilen" in note for note in site.reported("DOUBT")] == [True]


def test_blogdown_posts_come_over_with_their_figures(move_in):
    body = '<p>Fit.</p>\n<p><img src="{{< blogdown/postref >}}index_files/f.png" /></p>'
    site = move_in(
        HUGO
        | {
            "content/post/r/index.en.html": page("title: R", body),
            "content/post/r/index_files/f.png": ...,
            "content/post/r/widget.html": "<html></html>",
        }
    )
    assert site.read("posts/r.md").endswith("# R\n\nFit.\n\n![](/images/r/index_files/f.png)\n")
    assert (site.notes, site.has("post/r/widget.html")) == ([], True)


def test_a_section_of_drafts_stays_unpublished(move_in):
    site = move_in(
        HUGO
        | {
            "content/notes/_index.md": page("title: Notes\ncascade:\n  draft: true"),
            "content/notes/A/index.md": page("title: A", "Private."),
            "content/notes/A/a.pdf": ...,
            "content/notes/b.md": page("title: B\ndraft: false", "Public."),
        }
    )
    assert [path.name for path in (site.root / "notes").rglob("*")] == ["b.md"]
    assert "content/notes/A/index.md:1: its section is a draft" in site.reported("HIDDEN")


def test_what_a_citation_adds_is_not_lost_silently(move_in):
    front = "title: Rows\nvenue: EX\ncitation: Ada Okafor. (2020). Rows. EX. Best Paper Award"
    site = move_in(PAGES | {"_publications/a.md": page(front, "Recommended citation: the book.")})
    assert ['"Best Paper Award"' in note for note in site.reported("LOST")] == [True]
    assert "Recommended citation: the book." in site.read("paper-summaries.md")


@pytest.mark.parametrize("name", ["Ada Okafor, Ph.D.", "Prof. Dr. Ada Okafor", "Ada Okafor (艾达)"])
def test_a_decorated_name_gets_the_alias_that_papers_use(move_in, name):
    site = move_in({"_config.yml": f"author:\n  name: {name}", "_talks/a.md": page("title: A")})
    assert "aliases:\n  - Ada Okafor\n" in site.read("index.md")


def test_a_bar_in_a_cell_stays_in_it(move_in):
    body = "<table><tr><th>a</th></tr><tr><td>b | c</td></tr></table>"
    site = move_in(PAGES | {"_pages/a.md": page("title: A", body)})
    assert [cell.get_text() for cell in site.built.page("a.html").select("td")] == ["b | c"]


def test_namesakes_and_a_members_other_pages_all_come_over(move_in):
    site = move_in(
        HUGO
        | {
            "content/authors/li/_index.md": page("title: Li Wen", "First."),
            "content/authors/li/notes.md": page("title: Notes", "Mine."),
            "content/authors/wen/_index.md": page("title: Li Wen", "Second."),
            "content/post/a.md": page("title: A\nbuild: {render: never, list: never}"),
        }
    )
    assert "First." in site.read("people/li-wen/index.md")
    assert "Second." in site.read("people/li-wen-2/index.md")
    assert "Mine." in site.read("people/li-wen/notes.md")
    assert (site.has("posts/a.md"), site.built.problems) == (False, [])
