"""A link or frame to a local file publishes that file at its own path, and opens it."""

import hashlib
from urllib.parse import urljoin

import pytest
from pypdf import PdfReader
from support import CONF, build, write_files

BASE = "https://example.org/site/"
ADA = "---\nname: Ada Okafor\n---\n"
LINKS = {
    "../files/notes.pdf#page=3": "files/notes.pdf#page=3",
    "/files/demo.html?speed=2&x=a%20b#start": "files/demo.html?speed=2&x=a%20b#start",
    "../files/demo.html#/2/1": "files/demo.html#/2/1",
    "<../files/my notes.pdf#page=2>": "files/my%20notes.pdf#page=2",
    "../files/100%.pdf": "files/100%25.pdf",
    "../files/C%23.pdf#page=4": "files/C%23.pdf#page=4",
    "../files/marée.csv": "files/mar%C3%A9e.csv",
    "../book/": "book/index.html",
    "../book#two": "book/index.html#two",
    "../cv.pdf#page=1": "cv.pdf#page=1",
}
LOADED = ["files/lib/app.js", "files/lib/style.css", "files/lib/more.css", "files/font.woff2"]
LOADED += ["files/back.png", "book/two.html", "book/fig.png", "slides/index.html", "slides/s.png"]
EMBEDDED = ["plot.html", "poster.pdf", "dark.png", "a b.png", "2x.png", "clip.mp4", "still.png"]
EMBEDDED += ["words.vtt", "tile.png", "raw.pdf"]
FILES = {
    "conf.py": CONF + f'html_baseurl = "{BASE}"\nhtml_extra_path = ["extra"]\n',
    "index.md": ADA + "\n:::{entries} talk\n:::\n\n[bib](publications.bib)",
    "refs.bib": "@misc{k, title={Tides}, author={Ada Okafor}, year=2020}",
    "publications.bib": "% my own",
    "work/talks.md": "# Talks\n\n:::{talk} Waves\n:when: 2024\n:papers: k\n:slides: /slides/?print#/2\n\n"
    + " ".join(f"[link]({typed})" for typed in LINKS)
    + ' <a href="../files/raw.pdf#page=5">link</a>\n:::',
    "frames.md": """
        # Frames

        <iframe src="files/plot.html#top"></iframe>
        <object data='files/poster.pdf' type="application/pdf"></object>
        <picture><source media="(prefers-color-scheme: dark)" srcset="files/dark.png">
        <img alt="a &amp; b" srcset="files/a%20b.png 1x,files/2x.png 2x" src=files/2x.png></picture>
        <video controls poster="files/still.png"><source src="files/clip.mp4#t=5"><track src="files/words.vtt"></video>
        <div style="background: url('files/tile.png')"></div>
        <iframe src="cv.pdf"></iframe><iframe src="work/talks.html"></iframe><iframe src="/given.html"></iframe>
        <!-- <img src="files/unused.png"> -->

        <a id="page" href="work/talks.md#waves">Talks</a> [folder](work) {download}`files/notes.pdf`
    """,
    "extra/given.html": "",
    "files/demo.html": """
        <link rel=stylesheet href="lib/style.css?v=2"><script src="lib/app.js"></script>
        <style>p { background: url(back.png) }</style><a href="../secret.txt">up</a>
        <script>"<img src='unused.png'>"</script>
        <img src="gone.png"><img src="../.env">
    """,
    "files/lib/style.css": '@import "more.css"; /* url(../unused.png) */',
    "files/lib/more.css": "@import url(style.css); @font-face { src: url('../font.woff2#x') }",
    "book/index.html": '<a href="two.html">2</a> <a href="draft.md">source</a>',
    "book/two.html": '<a href="index.html">1</a> <img src="fig.png">',
    "book/draft.md": "---\ndraft: true\n---\n",
    "slides/index.html": '<img data-src="s.png">',
    **dict.fromkeys(
        ("files/lib/app.js", "files/font.woff2", "files/back.png", "book/fig.png"), "x"
    ),
    **dict.fromkeys(("slides/s.png", "secret.txt", ".env", "files/unused.png"), "x"),
    **{f"files/{n}": n for n in ("notes.pdf", "my notes.pdf", "100%.pdf", "C#.pdf", "marée.csv")},
    **{f"files/{name}": name for name in EMBEDDED},
}


@pytest.fixture(scope="module", params=["html", "dirhtml"])
def site(request, tmp_path_factory):
    root = tmp_path_factory.mktemp("files")
    write_files(root, FILES)
    return build(root, request.param)


def file_of(site, name):
    return f"{name}.html" if site.out.name == "html" or "index" in name else f"{name}/index.html"


def reached(site, name, selector, attribute="href"):
    tags = site.page(file_of(site, name)).select(selector)
    return [urljoin(BASE + file_of(site, name), tag[attribute]).removeprefix(BASE) for tag in tags]


def test_nothing_is_a_problem(site):
    assert site.problems == []


@pytest.mark.parametrize("name", ["work/talks", "index", "papers/k/index"])
def test_links_open_the_file_from_every_page_that_shows_them(site, name):
    links = 'main a:-soup-contains-own("link"), main a:has(span:-soup-contains-own("link"))'
    assert reached(site, name, links) == [*LINKS.values(), "files/raw.pdf#page=5"]
    assert "slides/index.html?print#/2" in reached(site, name, "main a[href]")
    assert not any(a.has_attr("download") for a in site.page(file_of(site, name)).select(links))
    assert site.read("files/C#.pdf") == "C#.pdf"


def test_the_cv_links_to_the_same_addresses(site):
    notes = [n.get_object() for p in PdfReader(site.out / "cv.pdf").pages for n in p["/Annots"]]
    addresses = {note["/A"]["/URI"].removeprefix(BASE) for note in notes if "/A" in note}
    assert addresses >= {*LINKS.values(), "files/raw.pdf#page=5"}


def test_addresses_under_downloads_keep_working(site):
    folder = hashlib.md5(b"files/my notes.pdf").hexdigest()
    assert site.read(f"_downloads/{folder}/my notes.pdf") == "my notes.pdf"
    assert reached(site, "frames", "main a[download]")[0].startswith("_downloads/")


def test_a_file_whose_path_the_build_needs_stays_a_download(site):
    assert site.read(reached(site, "index", "main a[download]")[0]) == "% my own"
    assert "Tides" in site.read("publications.bib")


def test_frames_pictures_and_videos_are_published(site):
    assert [site.read(f"files/{name}") for name in EMBEDDED] == EMBEDDED
    assert reached(site, "frames", "iframe, video source", "src")[:3] == [
        *("files/plot.html#top", "files/clip.mp4#t=5", "cv.pdf")
    ]
    assert reached(site, "frames", "object", "data") == ["files/poster.pdf"]
    image, up = site.page(file_of(site, "frames")).select_one("picture img"), "../"
    up *= site.out.name == "dirhtml"
    assert image["srcset"] == f"{up}files/a%20b.png 1x,{up}files/2x.png 2x"
    assert image["alt"] == "a & b"


def test_html_that_names_a_source_and_a_bare_folder_lead_to_pages(site):
    talks, work = reached(site, "frames", "main p a:not([download])")
    assert talks in ("work/talks.html#waves", "work/talks/#waves")
    assert work in ("work/index.html", "work/")


def test_an_html_file_brings_what_it_loads_and_nothing_else(site):
    assert [name for name in LOADED if not (site.out / name).is_file()] == []
    kept = ("secret.txt", ".env", "files/unused.png", "book/draft.md", "work/talks.md")
    assert [name for name in kept if (site.out / name).exists()] == []
    assert 'note: files/demo.html:4: the file "gone.png" is missing' in site.log


def test_what_is_missing_is_a_problem_until_it_is_added(make_site):
    page = """
        # Notes

        <div>
        <iframe src="plot.html"></iframe>
        <a href="draft.md">draft</a>
        </div>

        [demo](demo/) [query](a%20b.pdf?x)
    """
    draft = "---\ndraft: true\n---\n"
    site = make_site({"index.md": page, "draft.md": draft, "demo/a.js": ""})
    places = sorted(problem.partition(": ")[0] for problem in site.problems)
    assert places == ["index.md:4", "index.md:5", "index.md:8", "index.md:8"]
    assert not (site.out / "draft.md").exists()
    added = dict.fromkeys(("plot.html", "demo/index.html", "a b.pdf"), "")
    write_files(site.root, {**added, "draft.md": "# Done"})
    site = build(site.root)
    assert (site.problems, site.dead_links()) == ([], [])
