"""What machines read: metadata, feeds, redirects, images, and the hosts' settings."""

import io
import json
import subprocess
from unittest.mock import Mock
from xml.etree import ElementTree

import pytest
from PIL import Image
from samples import ADA, BIB, LAB, OWN_BIB
from support import CONF, build, write_files

from scholarfolio.ext.build.write import paper_frame

BASE = "https://example.org/lab/"
FILES = {
    **LAB,
    "refs.bib": BIB.replace("selected = {true}", "pdf = {tides.pdf}"),
    "assets/pdf/tides.pdf": b"%PDF",
    "posts/hello.md": "---\ndate: 2025-02-03\nredirect_from: [/blog/hi/, /old.html]\n---\n# Hello\n\nFirst post.",
    "news.md": "# News\n:::{news}\n:when: 2025-03\n\nWe moved.\n:::",
}


def metas(page, name):
    return [tag["content"] for tag in page.select(f'meta[name="{name}"], meta[property="{name}"]')]


def schema(page):
    return json.loads(page.select_one('script[type="application/ld+json"]').text)


@pytest.mark.parametrize("builder", ["html", "dirhtml"])
def test_a_paper_page_is_ready_for_google_scholar(make_site, builder):
    site = make_site(FILES, builder, html_baseurl=BASE.rstrip("/"))
    assert site.problems == [] and site.dead_links() == []
    page = site.page("papers/shared/index.html")
    expected = {
        "citation_title": ["Tides Together"],
        "citation_author": ["Okafor, Ada", "Wen, Li", "Pellow, Dana"],
        "citation_publication_date": ["2024/5/12"],
        "citation_journal_title": ["Tide Notes"],
        "citation_firstpage": ["10"],
        "citation_lastpage": ["19"],
        "citation_pdf_url": [f"{BASE}papers/shared/tides.pdf"],
        "description": ["Two people watch the water."],
        "og:url": [f"{BASE}papers/shared/"],
    }
    assert {name: metas(page, name) for name in expected} == expected
    assert [link["href"] for link in page.select("link[rel=canonical]")] == [
        f"{BASE}papers/shared/"
    ]
    assert site.read("papers/shared/tides.pdf") == site.read("assets/pdf/tides.pdf") == "%PDF"
    article = schema(page)
    assert (article["@type"], article["datePublished"]) == ("ScholarlyArticle", "2024-05-12")
    assert article["author"][0]["url"] == f"{BASE}people/ada-okafor/"
    assert article["isPartOf"]["isPartOf"] == {"@type": "Periodical", "name": "Tide Notes"}
    assert schema(site.page("people/li-wen/index.html"))["mainEntity"]["name"] == "Li Wen"


def scholar_notes(site):
    return [line.partition("note: ")[2] for line in site.log.splitlines() if "Scholar" in line]


def test_only_authors_are_scholars_authors_and_no_tag_lacks_its_date(make_site):
    bib = """
    @book{edited, title={Shores}, editor={Ada Okafor}, year=2020}
    @book{turned, title={Ebb}, author={Li Wen}, translator={Ada Okafor}, year=2020, abstract={A}}
    @article{due, title={Mud}, author={Ada Okafor}, journal={J}, year={in press}, abstract={A}}
    @article{dated, title={Foam}, author={Ada Okafor}, journal={J}, year=2027, pubstate={inpress},
      abstract={A}, pages={EGU22-4051}}
    """
    site = make_site({"index.md": "---\nname: Ada Okafor\n---\n", "refs.bib": bib})

    def tags(key, *names):
        return [metas(site.page(f"papers/{key}/index.html"), f"citation_{name}") for name in names]

    assert tags("edited", "author", "editor") == [[], ["Okafor, Ada"]]
    assert tags("turned", "author") == [["Wen, Li"]]
    assert tags("dated", "publication_date", "firstpage") == [["2027"], ["EGU22-4051"]]
    assert tags("due", "title", "author", "publication_date") == [[], [], []]
    (note,) = scholar_notes(site)
    assert note.startswith("refs.bib:3: Google Scholar does not index a paper with no year (due)")


def test_what_keeps_papers_out_of_scholar_is_said_once(make_site):
    def entry(key, more="", type="article"):
        return f"@{type}{{{key}, title={{On {key}}}, author={{Ada Okafor}}, year=2020, {more}}}\n"

    bib = entry("small", "abstract={A}, pdf={small.pdf}") + entry(
        "big", "abstract={A}, pdf={big.pdf}"
    )
    bib += "".join(map(entry, "abcde")) + entry("written") + entry("tool", type="software")
    files = {"index.md": "---\nname: Ada Okafor\n---\n", "papers/written.md": "We watch tides."}
    files |= {"small.pdf": b"%PDF".ljust(5_000_000), "big.pdf": b"%PDF".ljust(5_000_001)}
    site = make_site(files | {"refs.bib": bib + entry("sent", "pubstate={submitted}")})
    assert site.problems == []
    size, abstracts = scholar_notes(site)
    assert size.startswith("refs.bib:2: ") and "a PDF of over 5 MB (big)" in size
    assert abstracts.startswith("refs.bib:3: ") and "no abstract (a, b, c and 2 more)" in abstracts
    (site.root / "big.pdf").write_bytes(b"%PDF")
    assert scholar_notes(build(site.root)) == [abstracts]


def test_sitemap_feed_redirects_and_404(make_site):
    redirects = {"/publication/x": "papers/shared/", "/talk/y/": "news#we-moved"}
    site = make_site(FILES, html_baseurl=BASE, scholarfolio_redirects=redirects)
    assert site.problems == []
    listed = {
        each.text for each in ElementTree.fromstring(site.read("sitemap.xml")).iterfind(".//{*}loc")
    }
    assert {BASE, f"{BASE}papers/ada/", f"{BASE}people/", f"{BASE}posts/hello.html"} < listed
    assert not [address for address in listed if "search" in address or "blog" in address]
    assert f"Sitemap: {BASE}sitemap.xml" in site.read("robots.txt")
    entries = ElementTree.fromstring(site.read("feed.xml")).findall("{*}entry")
    titles = [entry.findtext("{*}title") for entry in entries]
    assert titles == ["We moved.", "Hello", "Tides Together", "Ebb", "Tides Alone"]
    assert entries[1].findtext("{*}updated") == "2025-02-03T00:00:00Z"
    for file, target in {
        "blog/hi/index.html": "../../posts/hello.html",
        "old.html": "posts/hello.html",
        "publication/x/index.html": "../../papers/shared/index.html",
        "talk/y/index.html": "../../news.html#we-moved",
    }.items():
        assert site.page(file).select_one("meta[http-equiv]")["content"] == f"0; url={target}"
    lost = site.page("404.html")
    assert (lost.base["href"], lost.form["action"]) == ("/lab/", "search.html")


def test_without_a_base_url_there_is_nothing_that_needs_one(make_site):
    site = make_site(LAB)
    assert [
        name for name in ("sitemap.xml", "robots.txt", "feed.xml") if (site.out / name).exists()
    ] == []
    assert (
        site.page("index.html").select("link[rel=canonical], .sf-footer a, .sf-footer div p") == []
    )
    assert "documentation" not in site.page("index.html").title.text


@pytest.mark.parametrize(
    ("environment", "edit"),
    [
        (
            {
                "SCHOLARFOLIO_BASE_URL": BASE,
                "GITHUB_REPOSITORY": "ada/site",
                "GITHUB_REF_NAME": "master",
            },
            "https://github.com/ada/site/edit/master/",
        ),
        (
            {
                "READTHEDOCS_CANONICAL_URL": BASE,
                "READTHEDOCS_GIT_CLONE_URL": "https://me:token@gitlab.com/ada/site.git",
            },
            "https://gitlab.com/ada/site/-/edit/main/",
        ),
    ],
)
def test_the_host_supplies_the_addresses(make_site, monkeypatch, environment, edit):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    site = make_site(LAB)
    assert site.page("index.html").select_one("link[rel=canonical]")["href"] == BASE
    assert site.page("index.html").select(".sf-footer a")[-1]["href"] == f"{edit}index.md"
    assert (
        site.page("papers/ada/index.html").select(".sf-footer a")[-1]["href"]
        == f"{edit}refs.bib#L8"
    )


def test_a_preview_on_read_the_docs_links_to_the_default_branch(tmp_path, monkeypatch):
    """The clone is made as Read the Docs makes it for a pull request."""
    write_files(tmp_path / "origin", {"conf.py": CONF, "index.md": "# Home"})
    for folder, command in (
        ("origin", "init --initial-branch master"),
        ("origin", "add --all"),
        ("origin", "-c user.name=Ada -c user.email=ada@example.org commit --message Start"),
        ("origin", "update-ref refs/pull/7/head HEAD"),
        (".", f"clone --depth 1 {(tmp_path / 'origin').as_uri()} site"),
        ("site", "fetch origin --force --prune --prune-tags --depth 50 pull/7/head:external-7"),
        ("site", "checkout --force external-7"),
    ):
        subprocess.run(["git", *command.split()], cwd=tmp_path / folder, check=True)
    monkeypatch.setenv("READTHEDOCS_GIT_CLONE_URL", "https://github.com/ada/site.git")
    monkeypatch.setenv("READTHEDOCS_VERSION_TYPE", "external")
    monkeypatch.setenv("READTHEDOCS_GIT_IDENTIFIER", "7")
    page = build(tmp_path / "site").page("index.html")
    assert page.select('a[href="https://github.com/ada/site/edit/master/index.md"]')


def test_a_photo_is_resized_turned_upright_and_stripped(make_site):
    photo = Image.new("RGB", (3000, 2000), "blue")
    photo.paste("red", (0, 0, 1500, 2000))  # the left half, which is the top once upright
    exif = Image.Exif()
    exif[0x0112] = 6
    exif.get_ifd(0x8825)[1] = "N"
    photo.save(saved := io.BytesIO(), "JPEG", exif=exif, xmp=b"<gps/>")
    site = make_site(
        {
            "index.md": "---\nname: Ada Okafor\nphoto: Me.JPG\n---\n",
            "Me.JPG": saved.getvalue(),
            "refs.bib": "@misc{k, title={T}, preview={Me.JPG}}",
        }
    )
    assert site.problems == []
    avatar, thumbnail = site.page("index.html").select("img")
    assert thumbnail["loading"] == "lazy"
    for tag, size in ((avatar, (640, 800)), (thumbnail, (933, 1400))):
        with Image.open(site.out / tag["src"]) as image:
            assert image.size == size == (int(tag["width"]), int(tag["height"]))
            assert not image.getexif() and "xmp" not in image.info
            assert image.convert("RGB").getpixel((size[0] - 5, 5))[0] > 200
    assert not list(site.out.rglob("Me.*"))


def test_pages_can_link_to_what_the_build_makes(make_site):
    links = "[a](publications.bib) [b](papers/ada/) [c](projects/index.md) [d](/publications.json)"
    site = make_site({"index.md": ADA + links, "refs.bib": OWN_BIB, "projects/p.md": "# P"})
    assert site.problems == [] and site.dead_links() == []


def test_the_users_settings_win(make_site):
    conf = 'extensions = ["scholarfolio"]\nhtml_title = "Mine"\ncopyright = "2024 Ada"\nhtml_extra_path = ["extra"]\n'
    files = {"conf.py": conf, "extra/robots.txt": "mine", "_static/custom.css": "p {}"}
    site = make_site({**LAB, **files}, html_baseurl=BASE)
    assert site.texts("people/li-wen/index.html", "title, .sf-footer div p") == [
        "Li Wen · Mine",
        "© 2024 Ada",
    ]
    assert site.read("robots.txt") == "mine"
    assert site.page("index.html").select('link[href^="_static/custom.css"]')


def test_the_shared_frame_equals_a_page_rendered_alone(make_site, tmp_path, monkeypatch):
    settings = {"html_baseurl": BASE, "scholarfolio_repository": "https://github.com/a/b"}
    framed = Mock(wraps=paper_frame.PaperFrame)
    monkeypatch.setattr("scholarfolio.ext.build.write.publish.PaperFrame", framed)
    site = make_site({**LAB, "refs.bib": BIB.replace("Ebb", 'Ebb \\& "Flow"')}, **settings)
    alone = build(site.root, out=tmp_path / "alone", templates_path=["_templates"], **settings)
    assert framed.call_count == 1
    for key in ("shared", "ada", "li"):
        assert site.read(f"papers/{key}/index.html") == alone.read(f"papers/{key}/index.html")


def test_another_extension_sees_every_paper_page(make_site):
    conf = f"""{CONF}
def mark(app, name, template, context, doctree):
    context["metatags"] = context.get("metatags", "") + f'<meta name="seen" content="{{name}}">'
def setup(app):
    app.connect("html-page-context", mark)
"""
    site = make_site({**LAB, "conf.py": conf})
    for key in ("shared", "ada"):
        assert metas(site.page(f"papers/{key}/index.html"), "seen") == [f"papers/{key}/index"]
