"""The blocks of a landing page and the layouts of lists, as they are built."""

import pytest
from pypdf import PdfReader
from samples import LANDING, picture
from support import CONF, build, write_files


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("landing")
    write_files(root, {"conf.py": CONF, **LANDING})
    return build(root)


def test_it_has_no_problem_and_no_dead_link(site):
    assert site.problems == []
    assert site.dead_links() == []


@pytest.mark.parametrize(
    ("name", "heading", "title", "description"),
    [
        ("index", "Small waves", "Tide Lab", "We measure ripples."),
        ("untitled", "Only a headline", "Only a headline · Tide Lab", "Under a heading."),
        ("labelled", "A headline", "Label · Tide Lab", "Words."),
        ("no-headline", "Typed", "Typed · Tide Lab", "Words."),
        ("people/ada/index", "Ada's waves", "Ada Okafor · Tide Lab", "I am Ada."),
    ],
)
def test_a_hero_stands_in_place_of_the_heading(site, name, heading, title, description):
    page = site.page(f"{name}.html")
    (h1,) = page.select("h1")
    assert h1.find_parent(class_="sf-hero")
    assert h1.get_text().rstrip("#").replace("’", "'") == heading
    assert page.title.get_text() == title
    assert description in page.select_one("meta[name=description]")["content"]


def test_a_hero_loses_no_other_heading_or_name(site):
    assert site.texts("untitled.html", "h2") == ["A section#"]
    assert "Ada Okafor" in site.text("people/ada/index.html")


def test_only_a_last_paragraph_of_links_becomes_buttons(site):
    assert site.texts("index.html", ".sf-buttons a") == ["People", "More", "Write"]
    assert site.texts("index.html", ".sf-buttons") == ["People More", "Write"]


def test_a_band_is_a_section_unless_its_list_is_empty(site):
    assert site.texts("index.html", ".sf-band h2") == ["People#", "Papers#", "Work#", "Photos#"]
    assert site.page("index.html").select_one(".sf-band.sf-tint #people .sf-faces")


def test_a_gallery_has_the_typed_pictures_and_then_the_folders(site):
    figures = site.page("index.html").select(".sf-gallery figure")
    captions = [figure.figcaption and figure.figcaption.get_text().strip() for figure in figures]
    assert captions == ["The last day", "Summer school", "Retreat 2024", None]
    assert figures[-1].a["aria-label"] == "Picture 4"
    assert "Words among pictures." in site.text("index.html")


def test_what_is_hidden_stays_hidden(site):
    names = [path.name for path in site.out.rglob("*")]
    assert [name for name in names if "secret" in name] == []
    assert site.texts("hidden.html", "h1") == ["Hidden#"]
    assert "Secret" not in site.read("hidden.html")


def test_the_layouts(site):
    assert site.texts("index.html", ".sf-showcase .sf-selected .sf-summary") == ["In short."]
    assert len(site.page("index.html").select(".sf-showcase .sf-teaser")) == 1
    assert len(site.page("labelled.html").select(".sf-compact > li")) == 2
    assert site.texts("labelled.html", ".sf-rows .sf-card-title") == ["A", "B", "C"]


def test_a_document_has_the_plain_forms(site):
    (first, *others) = PdfReader(site.out / "index.pdf").pages
    text = " ".join(" ".join(page.extract_text() for page in (first, *others)).split())
    for words in ("Small waves", "We measure ripples.", "Photos", "Summer school", "A talk"):
        assert words in text
    assert "Nothing yet" not in text
    assert first.images


@pytest.mark.parametrize(("builder", "file"), [("text", "index.txt"), ("latex", "*.tex")])
def test_other_builders_have_the_plain_forms(site, builder, file):
    built = build(site.root, builder)
    assert built.problems == []
    text = next(built.out.glob(file)).read_text("utf-8")
    for words in ("Small", "We measure ripples.", "Ada Okafor", "Summer school", "A talk"):
        assert words in text


def test_each_players_address(site):
    assert [a["data-player"] for a in site.page("videos.html").select("[data-player]")] == [
        "https://www.youtube-nocookie.com/embed/abcdefghijk?autoplay=1&start=90",
        "https://www.youtube-nocookie.com/embed/abc-efg_ijk?autoplay=1",
        "https://player.vimeo.com/video/123?autoplay=1&dnt=1&h=0a1b",
    ]
    assert site.page("videos.html").select_one("video[controls]")["src"].startswith("my%20film.mp4")


def test_a_picture_added_to_a_folder_is_shown_on_the_next_build(make_site):
    site = make_site({"index.md": "# Home\n\n:::{gallery} a\n:::\n", "a/one.png": picture()})
    write_files(site.root, {"a/two.png": picture()})
    assert build(site.root).texts("index.html", "figcaption") == ["One", "Two"]


def test_blocks_in_an_entry_can_be_listed_on_another_page(make_site):
    entry = "::::{news} N\n:when: 2024\n\n:::{hero} H\n:::\n\n:::{band} B\nWords.\n:::\n::::\n"
    site = make_site({"index.md": "# Home\n\n:::{entries} news\n:::\n", "news.md": entry})
    assert site.problems == []
    assert site.texts("index.html", "h1, .sf-band p") == ["Home#", "Words."]
    assert not site.page("index.html").select(".sf-bleed")


def test_another_extensions_directive_wins(make_site):
    conf = f"""{CONF}
from docutils import nodes
from docutils.parsers.rst import Directive
class Theirs(Directive):
    def run(self):
        return [nodes.paragraph(text="theirs")]
def setup(app):
    app.add_directive("gallery", Theirs)
"""
    site = make_site({"conf.py": conf, "index.md": "# A\n\n:::{gallery}\n:::\n\n:::hero\nB\n:::\n"})
    assert site.problems == []
    assert site.texts("index.html", "main section p") == ["theirs", "B"]


MISTAKES = {
    ":::{hero} A\n:image: no.jpg\n:::": (4, 'the file "no.jpg" is missing'),
    ":::{hero} A\n:::\n\n:::{hero} B\n:::": (6, "only one {hero}"),
    ":::{band} A\n:tone: tnit\nText\n:::": (4, '"tint"'),
    ":::{band} A\n:::{people}\n:::": (3, "give it a longer fence"),
    ":::{gallery} nowhere\n:::": (3, 'the folder "nowhere" is missing'),
    ":::{gallery} _drafts\n:::": (3, "hidden or outside the site"),
    ":::{gallery} ..\n:::": (3, "hidden or outside the site"),
    ":::{gallery} phone\n:::": (3, '"phone/a.HEIC" is not published, since it is damaged'),
    ":::{logos}\n:height: 3\n:::": (4, "this takes none"),
    ":::{video} https://example.org/a.mp4\n:::": (3, "not one video on YouTube or Vimeo"),
    ":::{video} no.mp4\n:::": (3, 'the file "no.mp4" is missing'),
    ":::{video}\n:::": (3, "needs an MP4"),
    ":::{people}\n:layout: wheel\n:::": (4, "cards, portraits, bios, list"),
}


def test_each_mistake_is_reported_once_at_its_line(make_site):
    pages = {f"p{n}.md": f"# P\n\n{text}\n" for n, text in enumerate(MISTAKES)}
    files = {"_drafts/a.png": picture(), "phone/a.HEIC": b"", "phone/b.png": picture()}
    site = make_site({"index.md": "# Home", **files, **pages})
    for name, (line, words) in zip(pages, MISTAKES.values(), strict=True):
        (problem,) = [each for each in site.problems if each.startswith(f"{name}:")]
        assert problem.startswith(f"{name}:{line}:")
        assert words in problem


def test_a_gallery_names_the_videos_that_it_leaves_out(make_site):
    files = {"trip/a.png": picture(), "trip/a.MOV": b"", "trip/b.mp4": b""}
    site = make_site({"index.md": "# Trip\n\n:::{gallery} trip\n:::\n", **files})
    assert site.problems == []
    assert 'leaves out the video "trip/b.mp4"' in site.log and "a.MOV" not in site.log
